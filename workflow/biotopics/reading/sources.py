"""Open plain, gzipped and archived files as named streams of bytes."""

import gzip
import io
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple, cast

from biotopics.errors import InputError

MAX_LINE_CHARACTERS = 100_000_000
HEAD_BYTES = 65_536

_DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, tarfile.TarError, zipfile.BadZipFile)


class Source(NamedTuple):
    """One file, or one member of an archive."""

    name: str
    head: bytes  # its first bytes, which tell the format
    stream: IO[bytes]
    in_archive: bool

    def head_lines(self) -> list[str]:
        """The first lines, for a look at the layout. The last may be cut short."""
        return self.head.decode("utf-8-sig", errors="replace").splitlines()


@contextmanager
def explain_damage(name: object) -> Iterator[None]:
    """Turn the errors of opening, unpacking and decoding into a message about the file."""
    try:
        yield
    except _DAMAGE as error:
        raise InputError(
            f"{name}: the file is cut off or damaged ({error}). Download or copy it again."
        ) from error
    except UnicodeDecodeError as error:
        raise InputError(
            f"{name}: not UTF-8 text. Save it as UTF-8 (in Excel, 'CSV UTF-8' or .xlsx), and give "
            "a binary file its usual suffix."
        ) from error
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise InputError(f"{name}: {error.strerror}. Give the path of a readable file.") from error


def open_sources(path: Path) -> Iterator[Source]:
    """Yield the file itself, or each member of a zip or tar archive. Nothing is written to disk."""
    name = path.name.lower()
    with explain_damage(path):
        if name.endswith(".zip"):
            with zipfile.ZipFile(path) as zipped:
                for member in sorted(zipped.namelist()):
                    if not member.endswith("/") and not _is_mac_metadata(member):
                        yield _source(f"{path}:{member}", zipped.open(member), in_archive=True)
        elif name.endswith((".tar", ".tgz", ".tar.gz")):
            with tarfile.open(path) as tarred:
                for entry in tarred:
                    if entry.isfile() and not _is_mac_metadata(entry.name):
                        stream = cast(IO[bytes], tarred.extractfile(entry))
                        yield _source(f"{path}:{entry.name}", stream, in_archive=True)
        else:
            with open_source(path) as source:
                yield source


def _is_mac_metadata(member: str) -> bool:
    """macOS packs a binary "._x.csv" beside each "x.csv"."""
    return Path(member).name.startswith("._")


@contextmanager
def open_source(path: Path) -> Iterator[Source]:
    """Open one file, plain or gzipped whatever its name, and explain any damage found in it."""
    with explain_damage(path), path.open("rb") as stream:
        yield _source(str(path), stream, in_archive=False)


def _source(name: str, stream: IO[bytes], in_archive: bool) -> Source:
    if _peek(stream).startswith(b"\x1f\x8b"):
        stream = cast(IO[bytes], gzip.GzipFile(fileobj=stream))
    return Source(name, _peek(stream), stream, in_archive)


def _peek(stream: IO[bytes]) -> bytes:
    head = stream.read(HEAD_BYTES)
    stream.seek(0)
    return head


def text_lines(source: Source) -> Iterator[str]:
    """The lines of a UTF-8 file, each ending in LF whatever the file used."""
    with io.TextIOWrapper(source.stream, encoding="utf-8-sig") as text:
        while line := text.readline(MAX_LINE_CHARACTERS):
            if len(line) == MAX_LINE_CHARACTERS:
                raise InputError(
                    f"{source.name}: a line is longer than {MAX_LINE_CHARACTERS:,} characters. "
                    "Check that the file has not lost its line breaks."
                )
            yield line

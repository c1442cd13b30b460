"""Turn the file names of a config into paths that rules can take as input."""

import csv
import fnmatch
import glob
import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urldefrag, urlsplit

from biotopics.errors import InputError
from biotopics.pipeline.locations import WORKFLOW

DOWNLOADS = Path("downloads")


@dataclass(frozen=True)
class Source:
    """A file that can be downloaded. ``path`` is its place in a mirror or the downloads folder."""

    path: str
    url: str
    sha256: str | None


@cache
def published_sources() -> dict[str, Source]:
    """The published files of ``workflow/sources.tsv``, by path."""
    with (WORKFLOW / "sources.tsv").open(encoding="utf-8") as stream:
        rows = csv.DictReader(stream, delimiter="\t")
        return {row["path"]: Source(row["path"], row["url"], row["sha256"]) for row in rows}


@cache
def sha256_of(path: Path) -> str:
    """The SHA-256 of a file, computed once a process."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


class FileFinder:
    """Find the files that a config names.

    ==========================  ==========================================================
    ``data/*.tsv``              the user's own files or folders; patterns expand, sorted
    ``https://host/a.gz``       a download; ``#sha256=...`` at the end pins its content
    ``source:organs/*.gz``      published files, from a mirror folder or else downloaded
    ``simulated:counts.tsv``    a file that a rule writes under ``<results>/simulated``
    ==========================  ==========================================================

    ``must_exist`` is false in a module, where the importing workflow may yet make the files.
    """

    def __init__(self, mirrors: Iterable[str], results: str, must_exist: bool = True) -> None:
        self.folders = [*(Path(mirror).expanduser() for mirror in mirrors), DOWNLOADS]
        self.results = results
        self.must_exist = must_exist
        self.missing: dict[str, Source] = {}  # what the download rule has to fetch, by path

    def find(self, names: str | Iterable[str] | None) -> list[str]:
        """The paths for one name or several, in order and each once. None names no file."""
        names = [names] if isinstance(names, str) else names or []
        paths = [path for name in names for path in self._expand(name)]
        return list(dict.fromkeys(paths))

    def find_one(self, name: str | None) -> str | list[str]:
        """The path of a single file. None gives ``[]``, which is how a rule says "no input"."""
        paths = self.find(name)
        if len(paths) > 1:
            raise InputError(f"'{name}' matches {len(paths)} files, but one is needed. Name it.")
        return paths[0] if paths else []

    def not_downloaded(self) -> str:
        """A pattern for the paths that the downloads folder lacks.

        Without it, Snakemake would delete a file saved there by hand that is older than the
        download script, and then try to fetch it.
        """
        present = [path for path in DOWNLOADS.rglob("*") if path.is_file()]
        names = [re.escape(path.relative_to(DOWNLOADS).as_posix()) for path in present]
        return f"(?!(?:{'|'.join(names)})$).+"

    def _expand(self, name: str) -> list[str]:
        scheme, _, rest = name.partition(":")
        if scheme == "simulated":
            return [f"{self.results}/simulated/{rest}"]
        if scheme == "source":
            return [self._locate(source) for source in _matching_sources(rest)]
        if scheme in ("http", "https", "ftp"):
            return [self._locate(_source_at(name))]
        return self._own_files(name)

    def _own_files(self, name: str) -> list[str]:
        path = Path(name).expanduser()
        if path.exists():  # first, because a real name may hold a pattern's brackets
            return [str(path)]
        if matches := sorted(glob.glob(str(path), recursive=True)):  # noqa: PTH207
            return matches
        if self.must_exist:
            raise InputError(
                f"The config names '{name}', but no file matches it. "
                f"Correct the path; a relative one starts from {Path.cwd()}."
            )
        return [str(path)]

    def _locate(self, source: Source) -> str:
        for folder in self.folders:
            path = folder / source.path
            if not path.is_file():
                continue
            if source.sha256 and sha256_of(path) != source.sha256:
                raise InputError(
                    f"{path} is damaged or another version: its SHA-256 is {sha256_of(path)}, "
                    f"not {source.sha256}. Delete it, or replace it from {source.url}."
                )
            return str(path)
        self.missing[source.path] = source
        return str(DOWNLOADS / source.path)


def _matching_sources(pattern: str) -> list[Source]:
    sources = published_sources()
    paths = sorted(fnmatch.filter(sources, pattern))
    if not paths:
        raise InputError(
            f"The config names 'source:{pattern}', but no path in {WORKFLOW / 'sources.tsv'} "
            "matches it. Choose one of those, or drop 'source:' to name a file of your own."
        )
    return [sources[path] for path in paths]


def _source_at(address: str) -> Source:
    """A user's URL keeps its file name, which readers go by, in a folder of its own."""
    url, fragment = urldefrag(address)
    sha256 = fragment.removeprefix("sha256=").lower() if fragment.startswith("sha256=") else None
    folder = hashlib.sha256(url.encode()).hexdigest()[:12]
    name = Path(unquote(urlsplit(url).path)).name or "index"
    return Source(f"{folder}/{name}", url, sha256)

"""Replace the published copy of the results."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from biotopics.errors import InputError
from biotopics.pipeline.files import sha256_of
from biotopics.report.provenance import platform_record
from biotopics.report.real_run import MANIFEST

MAX_BYTES = 10_000_000
TEXT_SUFFIXES = (".tsv", ".html")
EMBEDDED_IMAGE = re.compile(r"base64,[\w+/=]+")  # which may spell a short path by chance


def publish(paths: Iterable[str | Path], results: Path, published: Path) -> None:
    """Make ``published`` hold these files of ``results``, a manifest, and nothing else.

    The earlier copy stays as it is until the new one has passed its checks and is whole.
    """
    files = {Path(path).relative_to(results).as_posix(): Path(path) for path in paths}
    _check_size(list(files.values()))
    for path in files.values():
        _check_for_local_paths(path)
    manifest = {
        "platform": platform_record(),
        "sha256": {name: sha256_of(files[name]) for name in sorted(files)},
    }
    published.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=published.parent, prefix=".publishing-") as folder:
        new = Path(folder, "new")
        for name, path in files.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, new / name)
        (new / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
        published.rename(Path(folder, "old"))
        new.rename(published)


def _check_size(paths: list[Path]) -> None:
    sizes = {path: path.stat().st_size for path in paths}
    if sum(sizes.values()) >= MAX_BYTES:
        largest = sorted(sizes, key=lambda path: -sizes[path])[:5]
        raise InputError(
            f"The files to publish take {sum(sizes.values()) / 1e6:.1f} MB, and the limit is "
            f"{MAX_BYTES / 1e6:g} MB. Shorten the largest: "
            + ", ".join(f"{path} ({sizes[path] / 1e6:.1f} MB)" for path in largest)
        )


def _check_for_local_paths(path: Path) -> None:
    if path.suffix not in TEXT_SUFFIXES:
        return
    text = EMBEDDED_IMAGE.sub("", path.read_text(encoding="utf-8"))
    for folder in (Path.cwd(), Path.home()):
        if folder != folder.parent and f"{folder}/" in text:
            raise InputError(
                f"{path} names {folder}, a folder of this machine, so it is not published. "
                "Have its rule write the file's name alone."
            )

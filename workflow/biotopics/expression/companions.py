"""The files behind a 10x folder, so that the workflow notices when one of them changes."""

from collections.abc import Iterable
from pathlib import Path


def companion_files(paths: Iterable[str], results: str) -> list[str]:
    """What is in each folder among `paths`, and the name lists beside each matrix.mtx.

    Files under `results` are the workflow's own, and it follows them already.
    """
    found: list[Path] = []
    for path in map(Path, paths):
        if path.is_relative_to(results):
            continue
        if path.is_dir():
            found += [*path.glob("*.mtx*"), *path.glob("*.tsv*")]
        elif "matrix.mtx" in path.name and path.exists():
            prefix = path.name.rpartition("matrix.mtx")[0]
            names = tuple(f"{prefix}{name}.tsv" for name in ("features", "genes", "barcodes"))
            found += [file for file in path.parent.iterdir() if file.name.startswith(names)]
    return sorted(map(str, found))

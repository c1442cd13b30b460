"""Compare recomputed tables with the published copy.

On the kind of machine that published them, the same seed gives the same bytes, so every value must
be equal. Elsewhere rounding sends a sampler down another path, and tolerances apply. They would
hide a small edit to a published file, so each file must also match its recorded checksum.
"""

import json
from collections.abc import Iterable
from pathlib import Path

import yaml

from biotopics.errors import InputError
from biotopics.pipeline.files import sha256_of
from biotopics.pipeline.locations import WORKFLOW
from biotopics.report.compare import Tolerance, differences
from biotopics.report.provenance import platform_record
from biotopics.report.real_run import MANIFEST
from biotopics.tables import read_table

TOLERANCES = WORKFLOW / "tolerances.yaml"


def verify(tables: Iterable[str | Path], results: Path, published: Path) -> tuple[str, list[str]]:
    """Return a sentence on how the tables were compared, and a line for each fault."""
    if (results / MANIFEST).exists():
        raise InputError(
            f"{results} holds a copy of {published}, which would be compared with itself. Delete "
            f"{results / MANIFEST}, and run again with --forceall to recompute every table."
        )
    platform, recorded = _read_manifest(published / MANIFEST)
    is_same_platform = platform == platform_record()
    altered = _altered_files(published, recorded)
    faults = [f"{name}: {fault}" for name, fault in altered.items()]

    names = [Path(table).relative_to(results).as_posix() for table in tables]
    tolerances = read_tolerances()
    for name in names:
        tolerance = tolerances.get(Path(name).stem, Tolerance())
        found = _compare(published / name, results / name, tolerance)
        if is_same_platform or name in altered:
            # Differences beyond the tolerance stay first: an edit is most likely among them.
            found = [*found, *_compare(published / name, results / name, tolerance.exact())]
        faults += [f"{name}: {fault}" for fault in dict.fromkeys(found)]
    faults += [
        f"{name}: published, but no rule makes it"
        for name in recorded
        if name.endswith(".tsv") and name not in names
    ]

    how = (
        "exactly, as the processor and libraries are the publisher's"
        if is_same_platform
        else f"within {TOLERANCES.name}, as the processor or libraries are not the publisher's"
    )
    return f"Compared {len(names)} tables {how}.", faults


def read_tolerances() -> dict[str, Tolerance]:
    """The tolerance of each table, by the stem of its file's name."""
    entries = yaml.safe_load(TOLERANCES.read_bytes())
    return {stem: Tolerance(**entry) for stem, entry in entries.items()}


def _read_manifest(path: Path) -> tuple[dict[str, str], dict[str, str]]:
    try:
        manifest = json.loads(path.read_bytes())
        return manifest["platform"], manifest["sha256"]
    except (ValueError, KeyError) as error:
        raise InputError(f"{path} is damaged ({error}). Restore it from git.") from error


def _altered_files(published: Path, recorded: dict[str, str]) -> dict[str, str]:
    """What is wrong with each file that is no longer as it was published."""
    faults = {}
    for name, sha256 in recorded.items():
        if not (published / name).is_file():
            faults[name] = "missing from the published copy"
        elif sha256_of(published / name) != sha256:
            faults[name] = "altered since it was published (its SHA-256 is not the manifest's)"
    for path in published.rglob("*.tsv"):
        name = path.relative_to(published).as_posix()
        if name not in recorded:
            faults[name] = "not in the manifest"
    return faults


def _compare(published: Path, fresh: Path, tolerance: Tolerance) -> Iterable[str]:
    if not published.is_file():
        return ["recomputed, but not published"]
    try:
        table = read_table(published)
    except ValueError as error:
        return [f"the published copy is not a table ({str(error).strip()})"]
    return differences(table, read_table(fresh), tolerance)

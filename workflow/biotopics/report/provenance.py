"""What a run was made from: files, software, processor and time."""

import hashlib
import platform
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
from llvmlite import binding as llvm

from biotopics.pipeline.files import sha256_of
from biotopics.pipeline.locations import PACKAGE
from biotopics.pipeline.source_hash import source_hash
from biotopics.report.inputs import published_files

LIBRARIES = (
    "snakemake", "numpy", "scipy", "numba", "llvmlite", "pandas", "scikit-learn", "anndata",
    "networkx", "matplotlib",
)  # fmt: skip


def checksums(config: Mapping[str, Any], own_paths: Iterable[str | Path]) -> pd.DataFrame:
    """The SHA-256 of each input, under a name that shows no folder above the file's own.

    A published file has its pinned checksum, since the workflow refuses a copy with any other.
    """
    own = [file for path in map(Path, own_paths) for file in _files_in(path)]
    rows = [("/".join(file.resolve().parts[-2:]), sha256_of(file)) for file in own]
    rows += [(source.path, source.sha256 or "") for source in published_files(config)]
    return pd.DataFrame(rows, columns=["file", "sha256"]).drop_duplicates()


def platform_record() -> dict[str, str]:
    """All that rounding depends on: the processor, its instructions, and the libraries."""
    instructions = llvm.get_host_cpu_features().flatten().encode()
    return {
        "processor": f"{platform.machine()} {llvm.get_host_cpu_name()}",
        "instruction set": hashlib.sha256(instructions).hexdigest()[:8],
        "system": " ".join([platform.system(), *platform.libc_ver()]).strip(),
        "Python": platform.python_version(),
        **{name: version(name) for name in LIBRARIES},
    }


def code_hash() -> str:
    """A fingerprint of the library's source, which tells apart two states of one version."""
    return source_hash(PACKAGE.rglob("*.py"))


def run_times(logs: Path) -> pd.DataFrame:
    """Time and memory by rule, from the benchmark file that each job last wrote."""
    jobs = [
        pd.read_csv(path, sep="\t", na_values="-").assign(rule=_rule_of(path, logs))
        for path in sorted(logs.rglob("*.tsv"))
    ]
    if not jobs:
        return pd.DataFrame()
    by_rule = pd.concat(jobs).groupby("rule")
    totals = by_rule.agg(
        jobs=("s", "size"), seconds=("s", "sum"), peak_memory_mb=("max_rss", "max")
    )
    return totals.sort_values("seconds", ascending=False).round().reset_index()


def _rule_of(benchmark: Path, logs: Path) -> str:
    return benchmark.relative_to(logs).parts[0].removesuffix(".tsv")


def _files_in(path: Path) -> list[Path]:
    return (
        sorted(file for file in path.rglob("[!.]*") if file.is_file()) if path.is_dir() else [path]
    )

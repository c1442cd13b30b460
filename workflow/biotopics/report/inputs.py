"""The files that a config's data sets name."""

import fnmatch
from collections.abc import Mapping
from typing import Any

from biotopics.pipeline.files import Source, published_sources

FILE_KEYS = (
    "abstracts", "lexicon", "stop_words", "interactions", "counts", "sample_sheet", "gene_sets",
    "model",
)  # fmt: skip


def own_files(config: Mapping[str, Any]) -> list[str]:
    """The names of a user's files, downloads and simulated files."""
    return [name for name in _names(config) if not name.startswith("source:")]


def published_files(config: Mapping[str, Any]) -> list[Source]:
    """The entries of ``workflow/sources.tsv`` that the config names."""
    sources = {f"source:{path}": source for path, source in published_sources().items()}
    patterns = [name for name in _names(config) if name.startswith("source:")]
    return [sources[name] for pattern in patterns for name in fnmatch.filter(sources, pattern)]


def _names(config: Mapping[str, Any]) -> list[str]:
    names: list[str] = []
    for entry in config["datasets"]:
        for key in FILE_KEYS:
            value = entry.get(key) or []
            names += [value] if isinstance(value, str) else value
    return names

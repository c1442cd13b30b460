"""Tell the studies' full run, which alone is published and verified, from any other."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from biotopics.errors import InputError
from biotopics.pipeline.config import read_config
from biotopics.pipeline.locations import STUDIES_CONFIG
from biotopics.pipeline.schema import validate
from biotopics.report.inputs import own_files

PUBLISHED = Path("results/published")
MANIFEST = "manifest.json"


def settings(config: Mapping[str, Any]) -> dict[str, Any]:
    """A config without the keys that only say where files lie on one machine."""
    return {key: value for key, value in config.items() if key not in ("results", "mirrors")}


def publishable(config: Mapping[str, Any], paths: list[str]) -> list[str]:
    """Return ``paths``, unless the run is on reduced settings, simulated data or private data."""
    is_unchanged = settings(config) == settings(validate(read_config(STUDIES_CONFIG)))
    if own_files(config) or not is_unchanged:
        raise InputError(
            f"{PUBLISHED} is for the studies' public data at the settings of config.yaml, and this "
            "run has other data or settings. Leave out `demo`, --configfile and --config."
        )
    return paths


def verifiable(config: Mapping[str, Any], paths: list[str]) -> list[str]:
    """Return ``paths``, if there is a published copy of this run to compare them with."""
    if not (PUBLISHED / MANIFEST).is_file():
        raise InputError(
            f"{PUBLISHED / MANIFEST} is missing, so there is nothing to verify. Run this from the "
            "top of a checkout, or run `snakemake publish` first."
        )
    return publishable(config, paths)

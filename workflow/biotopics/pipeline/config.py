"""Decide which config a run uses, and where its results go."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import yaml

from biotopics.errors import InputError
from biotopics.pipeline.locations import DEMO_CONFIG, LOCAL_CONFIG, STUDIES_CONFIG
from biotopics.pipeline.schema import validate

Config = dict[str, Any]

RESULTS = Path("results")
# Folders of results/ that a config's file name must not claim.
_TAKEN = {"demo", "expression", "literature", "logs", "published", "simulated", "work"}


class _EachKeyOnce(yaml.SafeLoader):
    """YAML keeps the last of two equal keys, so a forgotten dash would drop a data set."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise InputError(
                    f"{key.start_mark.name}, line {key.start_mark.line + 1}: '{key.value}' is "
                    "given twice. Keep one, or put '- ' before it if it starts a new data set."
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def asks_for_demo(targets: Iterable[str | Path]) -> bool:
    """Whether the command names the target ``demo``, or one of its files."""
    return any(
        str(target) == "demo" or Path(target).is_relative_to(RESULTS / "demo") for target in targets
    )


def demo_only(paths: list[str], files: Sequence[Path]) -> list[str]:
    """Return ``paths``, unless the target ``demo`` was reached without the demo's config."""
    if DEMO_CONFIG not in files:
        raise InputError(f"From a module or Snakemake's API, run the demo with {DEMO_CONFIG}.")
    return paths


def load_config(given: Config, files: Sequence[Path], is_module: bool = False) -> Config:
    """Return the checked config of a run.

    ``given`` is what Snakemake gathered from ``files`` (``--configfile``) and ``--config``, or
    what an importing workflow passed. If it lists data sets it stands alone, so that nothing of
    the studies' reaches a user's analysis. Otherwise it adjusts ``config.yaml``.
    """
    for file in files:
        if file.is_file():  # not a pipe, which Snakemake has already emptied
            read_config(file)  # Snakemake's own reader lets a repeated key pass
    sources = list(files)
    config = given
    if DEMO_CONFIG in files:
        config = _on_top_of_demo(given)
    elif "datasets" not in given:
        base = LOCAL_CONFIG if LOCAL_CONFIG.exists() and not is_module else STUDIES_CONFIG
        config = merge(read_config(base), given)
        sources.insert(0, base)

    try:
        config = validate(config)
        if "results" not in config:
            config["results"] = str(RESULTS if is_module else _results_folder(sources))
        config["results"] = _checked_results(config["results"])
    except InputError as error:
        names = " with ".join(map(str, sources)) or "config"
        raise InputError(f"{names}: {error}") from None
    return config


def read_config(path: Path) -> Config:
    """Read one YAML config file."""
    try:
        with path.open("rb") as stream:
            config = yaml.load(stream, _EachKeyOnce)
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(config, dict):
        raise InputError(f"{path} must hold 'key: value' lines. `biotopics init` writes a start.")
    return config


def merge(base: Config, changes: Config) -> Config:
    """Apply changes to a config: mappings join key by key, and anything else is replaced."""
    merged = dict(base)
    for key, value in changes.items():
        both_mappings = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = merge(base[key], value) if both_mappings else value
    return merged


def datasets_of(config: Config, kind: str) -> dict[str, Config]:
    """The data sets of one kind, ``abstracts`` or ``counts``, by name."""
    return {entry["name"]: entry for entry in config["datasets"] if kind in entry}


def pick(settings: Config, *keys: str) -> Config:
    """Some keys of a section or data set, so that a rule reruns for those alone."""
    return {key: settings.get(key) for key in keys}


def _on_top_of_demo(given: Config) -> Config:
    demo = read_config(DEMO_CONFIG)
    if given.get("datasets", demo["datasets"]) != demo["datasets"]:
        raise InputError(
            "The demo runs on its own simulated data, but the config given lists data sets. "
            "Leave out either the target 'demo' or that config."
        )
    return merge(demo, given)


def _results_folder(sources: Sequence[Path]) -> Path:
    """Name the folder after the last config file, so that two configs never share results."""
    if not sources:
        return RESULTS / "custom"
    last = sources[-1].resolve()
    if DEMO_CONFIG in sources:
        return RESULTS / ("demo" if last == DEMO_CONFIG else f"demo-{last.stem}")
    if last == LOCAL_CONFIG.resolve() or (last == STUDIES_CONFIG and not LOCAL_CONFIG.exists()):
        return RESULTS
    name = last.parent.name if last.stem == "config" else last.stem
    return RESULTS / (f"{name}-own" if name.lower() in _TAKEN else name)


def _checked_results(folder: str) -> str:
    path = Path(folder).expanduser()
    if path.resolve().is_relative_to((RESULTS / "published").resolve()):
        raise InputError("results: only `snakemake publish` writes there. Choose another folder.")
    return path.as_posix()

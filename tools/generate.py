"""Rewrite the files that repeat the pins, the schema or the rules: ``make generated``."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator

import networkx as nx
import yaml

from biotopics.pipeline.locations import ROOT
from biotopics.pipeline.schema import Schema, load_schema

MARK = "<!-- `make generated` writes the rest of this page. -->\n"


def conda_environment() -> str:
    """The pins as a conda environment, which cannot refer to a file beside it.

    Jobs take Snakemake itself from the process that starts them.
    """
    pins = (ROOT / "envs" / "requirements.txt").read_text().split()
    pins = [pin for pin in pins if not pin.startswith("snakemake")]
    environment = {
        "channels": ["conda-forge"],
        "dependencies": ["python=3.11", "pip", {"pip": pins}],
    }
    return f"# `make generated` writes this from requirements.txt.\n{yaml.safe_dump(environment)}"


def config_reference() -> str:
    """One table of keys for the top level, each kind of data set, and each section."""
    parts = load_schema()
    sections = {key: rule for key, rule in parts["settings"].items() if "properties" in rule}
    top_level = {key: rule for key, rule in parts["settings"].items() if key not in sections}
    tables = [
        ("Top level", top_level),
        ("Keys of any data set", parts["dataset"]),
        ("Keys of a data set of abstracts", parts["abstracts"]),
        ("Keys of a data set of counts", parts["counts"]),
    ]
    for name, rule in sections.items():
        tables.append((f"Section `{name}`\n\n{_one_line(rule['description'])}", rule["properties"]))
    header = "| Key | Default | Meaning |\n|---|---|---|\n"
    return "".join(f"\n## {title}\n\n{header}{''.join(_rows(keys))}" for title, keys in tables)


def _rows(keys: Schema, prefix: str = "") -> Iterator[str]:
    for key, rule in keys.items():
        meaning = _one_line(rule["description"])
        if "enum" in rule:
            meaning += f" One of {', '.join(map(_as_code, rule['enum']))}."
        default = _as_code(rule["default"]) if "default" in rule else ""
        cells = [cell.replace("|", "\\|") for cell in (f"`{prefix}{key}`", default, meaning)]
        yield f"| {' | '.join(cells)} |\n"
        yield from _rows(rule.get("properties", {}), f"{prefix}{key}.")


def _as_code(value: object) -> str:
    return f"`{json.dumps(value, ensure_ascii=False)}`"


def _one_line(text: str) -> str:
    return " ".join(text.split()).replace("<", "&lt;")


def rule_graph() -> str:
    """The demo's rules as a Mermaid chart, less the edges that a longer path implies."""
    command = [sys.executable, "-m", "snakemake", "demo", "--rulegraph", "-s", f"{ROOT}/Snakefile"]
    with tempfile.TemporaryDirectory() as empty_folder:
        dot = subprocess.check_output(command, cwd=empty_folder, text=True)
    names = dict(re.findall(r'(\d+)\[label = "(\w+)"', dot))
    edges = [(names[tail], names[head]) for tail, head in re.findall(r"(\d+) -> (\d+)", dot)]
    # Snakemake learns of the E-steps only once the checkpoint before them has run.
    edges += [("ctm_plan", "ctm_estep"), ("ctm_estep", "ctm_mstep")]
    graph = nx.transitive_reduction(nx.DiGraph(edges))
    graph.remove_node("demo")
    lines = sorted(f"    {tail} --> {head}\n" for tail, head in graph.edges)
    return f"\n```mermaid\nflowchart LR\n{''.join(lines)}```\n"


def page_ending_with(name: str, ending: str) -> str:
    """A page's text, with all that follows its mark replaced."""
    opening, _ = (ROOT / name).read_text(encoding="utf-8").split(MARK)
    return opening + MARK + ending


def main() -> None:
    """Write every generated file."""
    texts = {
        "envs/biotopics.yaml": conda_environment(),
        "docs/config.md": page_ending_with("docs/config.md", config_reference()),
        "docs/architecture.md": page_ending_with("docs/architecture.md", rule_graph()),
    }
    for name, text in texts.items():
        (ROOT / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()

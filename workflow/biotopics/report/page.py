"""The report: one HTML page that needs no network, no script and no other file."""

import base64
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from docutils.core import publish_parts
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from biotopics.report import provenance
from biotopics.report.contents import Item, read_caption
from biotopics.report.display import arrange
from biotopics.report.real_run import settings
from biotopics.tables import data_notes, read_table

ROWS_UNDER_A_FIGURE = 60
SCREEN_SCALE = 0.7  # 7 pt figure text then matches the page's tables


def build_page(
    items: list[Item],
    results: Path,
    config: Mapping[str, Any],
    checksums: pd.DataFrame,
    claims: str | Path | None,
) -> str:
    """The HTML of a run, with the claims if any data set repeats a study."""
    shown = [_describe(item, results) for item in items if item.is_table or item.is_figure]
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html").render(
        sections=_by_section(shown),
        unconverged=[entry for entry in shown if entry["n_unconverged"]],
        other_files=[item.path for item in items if not (item.is_table or item.is_figure)],
        claims=read_table(claims).to_dict("records") if claims else [],
        datasets=config["datasets"],
        seed=config["seed"],
        config=_as_yaml(config),
        checksums=arrange(checksums, len(checksums)),
        versions={"biotopics source": provenance.code_hash()} | provenance.platform_record(),
        run_times=arrange(provenance.run_times(results / "logs")),
    )


def _describe(item: Item, results: Path) -> dict[str, Any]:
    """All that the template shows of one table or figure."""
    table = read_table(results / item.table)
    title, caption = read_caption(item.caption_file)
    is_tabulated = item.is_table or 0 < len(table) <= ROWS_UNDER_A_FIGURE
    converged = table.get("converged", pd.Series())
    return {
        "item": item,
        "anchor": "-".join(item.path.with_suffix("").parts),
        "title": title,
        "caption": _as_html(caption),
        "n_rows": len(table),
        "n_unconverged": int(converged.eq(False).sum()),
        "notes": data_notes(table) if item.is_table else [],  # a figure prints its own
        "image": _embed(results / item.path) if item.is_figure else None,
        "display": arrange(_without_dataset(table, item)) if is_tabulated else None,
    }


def _without_dataset(table: pd.DataFrame, item: Item) -> pd.DataFrame:
    """A table of one data set has that name in its title."""
    return table.drop(columns="dataset", errors="ignore") if item.dataset else table


def _by_section(shown: list[dict[str, Any]]) -> dict[str, list[dict[str, Any]]]:
    sections: dict[str, list[dict[str, Any]]] = {}
    for entry in shown:
        sections.setdefault(entry["item"].section, []).append(entry)
    return sections


def _as_yaml(config: Mapping[str, Any]) -> str:
    named_first = [{"name": entry["name"]} | entry for entry in config["datasets"]]
    shown = settings(config) | {"datasets": named_first}
    return yaml.safe_dump(shown, sort_keys=False, allow_unicode=True, default_flow_style=None)


def _as_html(caption: str) -> Markup:
    """Captions are the project's own text, so they alone are not escaped."""
    return Markup(publish_parts(caption, writer="html5")["fragment"])


def _embed(png: Path) -> dict[str, Any]:
    content = png.read_bytes()
    pixels = int.from_bytes(content[16:20])  # the first field of a PNG's header is its width
    return {
        "data": base64.b64encode(content).decode(),
        "width": round(pixels * SCREEN_SCALE),
    }

"""What a run reports: its tables and figures in reading order, and their captions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from biotopics.pipeline.locations import WORKFLOW

Sections = Mapping[str, Iterable[str]]


@dataclass(frozen=True)
class Item:
    """A table (``.tsv``), figure (``.png``) or other file, by its path inside the results."""

    section: str
    path: Path

    @property
    def is_figure(self) -> bool:
        return self.path.suffix == ".png"

    @property
    def is_table(self) -> bool:
        """A TSV without a caption, such as an export, is a file to list and not to show."""
        return self.path.suffix == ".tsv" and self.caption_file.is_file()

    @property
    def dataset(self) -> str:
        """The name in ``<stage>/<name>/<file>``; empty for a file that holds all data sets."""
        return self.path.parts[1] if len(self.path.parts) > 2 else ""

    @property
    def caption_file(self) -> Path:
        return caption_file(self.path.stem)

    @property
    def table(self) -> Path:
        """The table itself, or the one that the figure is drawn from."""
        return self.path.with_suffix(".tsv")

    @property
    def formats(self) -> list[Path]:
        """Every file of this item."""
        if self.is_figure:
            return [self.path, self.path.with_suffix(".pdf"), self.table]
        return [self.path, self.path.with_suffix(".tex")] if self.is_table else [self.path]


def list_items(sections: Sections, results: str | Path) -> list[Item]:
    """The items of the files that the rule files list by section."""
    return [
        Item(section, Path(path).relative_to(results))
        for section, paths in sections.items()
        for path in paths
    ]


def caption_file(stem: str) -> Path:
    """Where the caption of the table or figure ``<stem>`` is."""
    return WORKFLOW / "report" / f"{stem}.rst"


def read_caption(path: str | Path) -> tuple[str, str]:
    """A caption's title, which is its first line, and the reStructuredText below it."""
    title, _, text = Path(path).read_text(encoding="utf-8").strip().partition("\n")
    return title, text.strip()

"""How annotated abstracts use each name: how often as a gene, and for which one.

HGNC lists "p65" under several genes, and papers nearly always mean RELA.
`benchmarks/tagger.py train` writes the table.
"""

import csv
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

USAGE_FILE = Path(__file__).with_name("usage.tsv")


class Usage(NamedTuple):
    seen: int  # abstracts that hold the name
    tagged: int  # those in which it is a gene
    symbols: tuple[str, ...]  # the human genes that it most often stands for


UNSEEN = Usage(0, 0, ())


def usage_key(key: str, text: str) -> str:
    """A name's key in the case that matters: "was" is not "WAS", and "eGFR" is not "EGFR"."""
    if text.isalpha() and text[1:].islower():
        return key
    if text.isalpha() and text[0].islower() and text[1:].isupper():
        return key[:1] + key[1:].upper()
    return key.upper()


def read_usage(path: Path = USAGE_FILE) -> dict[str, Usage]:
    with path.open(encoding="utf-8", newline="") as file:
        return {
            row["name"]: Usage(int(row["seen"]), int(row["tagged"]), tuple(row["symbols"].split()))
            for row in csv.DictReader(file, delimiter="\t")
        }


def write_usage(usage: Mapping[str, Usage], path: Path = USAGE_FILE) -> None:
    rows = [
        f"{name}\t{seen}\t{tagged}\t{' '.join(symbols)}\n"
        for name, (seen, tagged, symbols) in sorted(usage.items())
    ]
    path.write_text("name\tseen\ttagged\tsymbols\n" + "".join(rows), encoding="utf-8")

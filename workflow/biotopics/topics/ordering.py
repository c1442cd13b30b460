"""The order in which figures show labels."""

import re


def natural_order(name: str) -> list[str]:
    """A sort key that puts Type2 before Type10."""
    parts = re.split(r"(\d+)", name)
    return [part.zfill(12) if part.isdigit() else part.casefold() for part in parts]

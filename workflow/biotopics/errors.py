"""The error that users can mend themselves, and a way to list names in its message."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. The message names the file, the place, the cause and the remedy."""


def some(names: Iterable[object], limit: int = 8, quote: str = "'") -> str:
    """The first few names, quoted for a message."""
    names = list(names)
    shown = ", ".join(f"{quote}{name}{quote}" for name in names[:limit])
    return shown if len(names) <= limit else f"{shown} and {len(names) - limit:,} more"

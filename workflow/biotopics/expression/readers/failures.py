"""Turn the format libraries' many exceptions into one message that names the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from biotopics.errors import InputError
from biotopics.reading.sources import explain_damage


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        with explain_damage(path):
            path.stat()  # the libraries each report a missing file in their own way
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(
            f"{path}: cannot be read ({type(error).__name__}: {error}). It may be cut off, or "
            "not in the format that its suffix says. Copy or export it again."
        ) from error

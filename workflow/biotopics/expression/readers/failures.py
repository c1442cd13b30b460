"""Turn the format libraries' many exceptions into one message that names the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from biotopics.errors import InputError


@contextmanager
def reading(path: Path) -> Iterator[None]:
    if not path.exists():
        raise InputError(f"{path}: no such file or folder. Check the path.")
    try:
        yield
    except (InputError, MemoryError):
        raise
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path}: not UTF-8 text. Save it as UTF-8 (in Excel, 'CSV UTF-8' or .xlsx), and give "
            "a binary or compressed file its usual suffix."
        ) from error
    except Exception as error:
        raise InputError(
            f"{path}: cannot be read ({type(error).__name__}: {error}). It may be cut off, or "
            "not in the format that its suffix says. Copy or export it again."
        ) from error

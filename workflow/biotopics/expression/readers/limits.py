"""Size limits, checked before a matrix is loaded wherever its file states the size."""

from pathlib import Path

import psutil

from biotopics.errors import InputError

MAX_SAMPLES = 10_000_000  # an unfiltered 10x run has under 7 million barcodes
MAX_GENES = 1_000_000  # human transcripts number about 400,000
MAX_VALUES = 2_000_000_000
BYTES_A_VALUE = 24  # a value and its index, and the copies made while joining and subsetting


def check_size(path: Path, n_samples: int = 0, n_genes: int = 0, n_values: int = 0) -> None:
    """Refuse a matrix past the stated limits, or one that this machine cannot hold."""
    for size, limit, what in [
        (n_samples, MAX_SAMPLES, "samples"),
        (n_genes, MAX_GENES, "genes"),
        (n_values, MAX_VALUES, "stored values"),
    ]:
        if size > limit:
            raise InputError(
                f"{path}: {size:,} {what} is past the limit of {limit:,}. Filter or split the file."
            )
    needed, memory = n_values * BYTES_A_VALUE, psutil.virtual_memory().total
    if needed > memory:
        raise InputError(
            f"{path}: reading {n_values:,} values takes about {needed / 1e9:.0f} GB, and this "
            f"machine has {memory / 1e9:.0f} GB. Filter the file, or use a larger machine."
        )

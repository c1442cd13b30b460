"""Tell counts from values that were logged, scaled or normalised.

Topic models would fit those without complaint, and mean nothing. Fractional counts, which RSEM
and salmon give, have to pass.
"""

import re

import numpy as np
from anndata import AnnData

LARGEST_LOGARITHM = 25  # log2 of 33 million
VALUES_EXAMINED = 1_000_000
NORMALISED_UNIT = re.compile(r"(?<![a-z])(tpm|cpm|[fr]pkm)(?![a-z])", re.IGNORECASE)


def why_not_counts(counts: AnnData, file_name: str = "") -> str | None:
    """The reason that a sparse matrix cannot be counts, or None."""
    values = counts.X.data
    if not np.isfinite(values).all():
        return f"{_first(counts, ~np.isfinite(values))}, and a count cannot be missing or infinite"
    if (values < 0).any():
        return f"{_first(counts, values < 0)}; negative values mean scaled or logged data"

    examined = values[:: 1 + len(values) // VALUES_EXAMINED].astype(np.float64)
    examined = examined[examined > 0]
    if not len(examined):
        return None
    fractional = 1 - _share_whole(examined)
    totals = np.asarray(counts.X.sum(axis=1, dtype=np.float64)).ravel()
    totals = totals[totals > 0]

    if fractional and values.max() < LARGEST_LOGARITHM and _look_logged(np.unique(examined)):
        return f"the values are fractions no larger than {values.max():.3g}, like logarithms"
    if _sum_to_a_million(totals, fractional):
        return "every sample sums to about a million, as TPM and CPM do"
    if fractional > 0.5 and len(totals) > 2 and np.ptp(totals) < 1e-4 * totals.max():
        return f"every sample sums to {totals[0]:.6g}, so the values are normalised"
    unit = NORMALISED_UNIT.search(file_name)
    if fractional > 0.5 and unit and "count" not in file_name.lower():
        return f"the values are fractions and the file's name says {unit[0].upper()}"
    return None


def _first(counts: AnnData, is_bad: np.ndarray) -> str:
    position = int(is_bad.argmax())
    sample = counts.obs_names[np.searchsorted(counts.X.indptr, position, side="right") - 1]
    gene = counts.var_names[counts.X.indices[position]]
    value = counts.X.data[position]
    return f"gene {gene!r} of sample {sample!r} is {'NaN' if np.isnan(value) else f'{value:g}'}"


def _share_whole(values: np.ndarray, tolerance: float = 1e-6) -> float:
    return float(np.mean(np.abs(values - np.rint(values)) < tolerance))


def _look_logged(distinct: np.ndarray) -> bool:
    """Undoing a logarithm gives whole numbers, or hardly any value is whole."""
    smallest = distinct[:10]
    undone = any(_share_whole(base**smallest, 0.01) == 1 for base in (2, np.e, 10))
    return undone or (len(distinct) >= 10 and _share_whole(distinct) < 0.2)


def _sum_to_a_million(totals: np.ndarray, fractional: float) -> bool:
    if np.all(np.abs(totals - 1e6) < 1e3):
        # Whole numbers that sum to exactly a million are subsampled reads.
        return fractional > 0 or (len(totals) > 2 and np.ptp(totals) > 0)
    # Filtering genes after normalising leaves every total a little short.
    return fractional > 0.9 and len(totals) > 2 and bool(np.all((totals > 8e5) & (totals < 1e6)))

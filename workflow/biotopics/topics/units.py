"""Which rows count as independent of each other."""

import numpy as np
import pandas as pd
from scipy import sparse

# With fewer groups than this, the variation between them cannot be estimated.
MIN_GROUPS = 10


def independent_units(samples: pd.DataFrame) -> np.ndarray:
    """Number each row's unit from 0: its `group` if there are enough groups, or else itself."""
    if "group" in samples and samples["group"].nunique() >= MIN_GROUPS:
        return pd.factorize(samples["group"], use_na_sentinel=False)[0]
    return np.arange(len(samples))


def membership(units: np.ndarray) -> sparse.csr_array:
    """The units × rows matrix whose product with a matrix sums the rows of each unit."""
    return sparse.csr_array((np.ones(len(units)), (units, np.arange(len(units)))))

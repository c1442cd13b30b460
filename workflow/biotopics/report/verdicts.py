"""What a claim is, and the one rule by which every claim is judged."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import pandas as pd


@dataclass(frozen=True)
class Difference:
    """A quantity that a claim says is above zero, with its 95% interval.

    ``text`` replaces the numbers in the evidence, where the quantity is a count or a bound.
    A difference that ``is_aside`` is shown with the evidence, but has no say in the verdict.
    """

    name: str
    value: float
    low: float
    high: float
    text: str = ""
    is_aside: bool = False

    @classmethod
    def of(cls, name: str, row: pd.Series, column: str) -> "Difference":
        """From a table's ``column`` and the ``_low`` and ``_high`` columns beside it."""
        return cls(name, row[column], row[f"{column}_low"], row[f"{column}_high"])

    def reversed(self, name: str) -> "Difference":
        """The same difference, taken the other way round."""
        return replace(self, name=name, value=-self.value, low=-self.high, high=-self.low)

    def __str__(self) -> str:
        numbers = f"{self.value:+.4f} [{self.low:+.4f}, {self.high:+.4f}]".replace("-", "−")
        line = f"{self.name}: {self.text or numbers}"
        return f"({line})" if self.is_aside else line


@dataclass(frozen=True)
class Claim:
    """What a study says, and how it is tested.

    ``measure`` takes one data set's rows of the result table with the stem ``table``. It gives no
    differences where the claim is not about that data set.
    """

    statement: str
    rule: str
    table: str
    measure: Callable[[pd.DataFrame], list[Difference]]
    share_needed: float = 1.0


def verdict(differences: Sequence[Difference], share_needed: float = 1.0) -> str:
    """Judge a claim that holds if ``share_needed`` of the differences are above zero.

    An interval that spans zero, or is missing, counts neither for the claim nor against it.
    """
    differences = [difference for difference in differences if not difference.is_aside]
    if not differences:
        return "inconclusive"
    needed = math.ceil(share_needed * len(differences))
    above = sum(difference.low > 0 for difference in differences)
    against = sum(difference.high <= 0 for difference in differences)
    if above >= needed:
        return "reproduced"
    if len(differences) - against < needed:
        return "not reproduced"
    return "inconclusive"

"""Fast topic models for biomedical abstracts and RNA-seq counts."""

from importlib import import_module
from typing import Any

# Each name is imported on first use, so that a job pays only for the libraries that it needs.
_HOMES = {
    "GibbsLDA": "models.gibbs",
    "CollapsedVariationalLDA": "models.cvb",
    "PLSA": "models.plsa",
    "CTM": "models.ctm",
    "fit_restarts": "models.restarts",
    "load": "models.storage",
    "read_abstracts": "literature.readers",
    "read_counts": "expression.readers",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'biotopics' has no attribute {name!r}")
    return getattr(import_module(f"biotopics.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

"""Fitted models cut down to their entities, many to a file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from biotopics.files import atomic_path
from biotopics.literature.links.similarity import EntityTopics


@dataclass(frozen=True)
class Fit:
    """One model at one number of topics, from one of several seeds (counted from 0)."""

    model: str
    k: int
    restart: int
    converged: bool
    topics: EntityTopics


def save_fits(fits: Sequence[Fit], path: str | Path) -> None:
    """Write the fits to one .npz file."""
    labels = [[fit.model, fit.k, fit.restart, bool(fit.converged)] for fit in fits]
    # A topic's share goes in the first column, before its entities.
    arrays = [
        np.column_stack([fit.topics.topic_share, fit.topics.entity_given_topic]) for fit in fits
    ]
    with atomic_path(path) as partial:
        np.savez(partial, *arrays, labels=json.dumps(labels))


def load_fits(*paths: str | Path) -> list[Fit]:
    """The fits in some files, in order."""
    fits = []
    for path in paths:
        with np.load(path) as file:
            for number, (model, k, restart, converged) in enumerate(
                json.loads(str(file["labels"]))
            ):
                array = file[f"arr_{number}"]
                topics = EntityTopics(array[:, 1:], array[:, 0])
                fits.append(Fit(model, k, restart, converged, topics))
    return fits

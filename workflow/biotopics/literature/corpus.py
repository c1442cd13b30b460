"""The corpus: an AnnData of abstracts in time order × all their words and entities.

obs: indexed by id, with `year` and `period` ("train" or "test").
var: `term`, the name to show; `is_entity`; and an entity's other `names`, joined by "|".
uns: `split`, the periods' rule in words; `entity_type`; and the two document-frequency floors.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from anndata import AnnData
from numpy.typing import ArrayLike

from biotopics.errors import InputError

MIN_ENTITIES = 4  # with fewer there are hardly any pairs to rank

# Abstracts, distinct words, distinct entities, word tokens and entity tokens.
_MEASURES = ("D", "W", "E", "W_freq", "E_freq")


def apply_floors(corpus: AnnData, rows: ArrayLike) -> AnnData:
    """Keep the terms that enough of the given rows use. All rows stay, in the same order.

    `rows` is a mask or indices. The other rows have no say, so a test period cannot leak into the
    vocabulary.
    """
    n_documents = corpus.X[np.asarray(rows)].getnnz(axis=0)
    floors = np.where(
        corpus.var["is_entity"],
        corpus.uns["min_entity_abstracts"],
        corpus.uns["min_word_abstracts"],
    )
    return corpus[:, n_documents >= floors].copy()


def training_corpus(corpus: AnnData) -> AnnData:
    """The training period's abstracts, with the terms that pass the floors there."""
    is_training = (corpus.obs["period"] == "train").to_numpy()
    return apply_floors(corpus, is_training)[is_training].copy()


def check_size(corpus: AnnData) -> None:
    """Refuse a corpus that the floors leave too small to model, before any fit starts."""
    training = training_corpus(corpus)
    is_entity = training.var["is_entity"]
    if is_entity.sum() < MIN_ENTITIES or is_entity.all():
        raise InputError(
            f"The {training.n_obs:,} training abstracts have {is_entity.sum():,} entities in at "
            f"least {corpus.uns['min_entity_abstracts']} abstracts and {(~is_entity).sum():,} "
            f"words in at least {corpus.uns['min_word_abstracts']}, too few to model. "
            "Add abstracts, or lower min_entity_abstracts and min_word_abstracts."
        )


def summarise(corpus: AnnData, paper: Mapping[str, Any] | None = None) -> pd.DataFrame:
    """The paper's Table 1: the training period after the floors, the test period without them."""
    parts = {"train": training_corpus(corpus), "test": corpus[corpus.obs["period"] == "test"]}
    rows = []
    for period, part in parts.items():
        if part.n_obs == 0:
            continue
        rows.append({"period": period, "source": "this run", **_measure(part)})
        if paper and period in paper:
            published = paper[period]
            measures = {symbol: published[symbol] for symbol in _MEASURES}
            rows.append({"period": period, "source": f"paper, {published['name']}", **measures})
    table = pd.DataFrame(rows)
    table["split"] = np.where(table["source"] == "this run", corpus.uns["split"], "")
    return table


def _measure(part: AnnData) -> dict[str, int]:
    totals = np.asarray(part.X.sum(axis=0)).ravel()
    is_entity = part.var["is_entity"].to_numpy()
    words, entities = totals[~is_entity], totals[is_entity]
    values = (part.n_obs, (words > 0).sum(), (entities > 0).sum(), words.sum(), entities.sum())
    return dict(zip(_MEASURES, map(int, values), strict=True))

"""The features that the poster compares, each learnt from a fold's training samples alone.

Training samples go through `transform` too. A fit's own proportions differ a little from
`transform`'s, and a classifier should learn on the kind that it will be given.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA

from biotopics.expression.genes import select_genes
from biotopics.models.ctm import CTM
from biotopics.models.cvb import CollapsedVariationalLDA


@dataclass(frozen=True)
class Split:
    """One fold's counts of the genes that its training samples chose, and each sample's depth."""

    train: sparse.csr_matrix
    test: sparse.csr_matrix
    train_depth: np.ndarray
    test_depth: np.ndarray


class Features(NamedTuple):
    method: str
    train: np.ndarray
    test: np.ndarray
    converged: bool = True


def split_counts(counts: sparse.csr_matrix, is_test: np.ndarray, n_genes: int) -> Split:
    depth = np.asarray(counts.sum(axis=1, dtype=np.float64)).ravel()
    train, test = counts[~is_test], counts[is_test]
    genes = select_genes(train, n_genes)
    return Split(train[:, genes], test[:, genes], depth[~is_test], depth[is_test])


def original_features(split: Split) -> Features:
    """log(1 + count), once every sample is scaled to the training samples' median depth."""
    typical = np.median(split.train_depth)

    def normalised(counts: sparse.csr_matrix, depth: np.ndarray) -> np.ndarray:
        return np.log1p(counts.toarray() * (typical / depth[:, None]))

    train = normalised(split.train, split.train_depth)
    return Features("original", train, normalised(split.test, split.test_depth))


def pca_features(split: Split, k: int, seed: int) -> list[Features]:
    """The first K principal components, or as many as a small data set has."""
    _, train, test, _ = original_features(split)
    n_samples, n_genes = train.shape
    pca = PCA(min(k, n_samples - 1, n_genes), random_state=seed).fit(train)
    return [Features("pca", pca.transform(train), pca.transform(test))]


def lda_features(split: Split, k: int, seed: int) -> list[Features]:
    """√θ, under which Euclidean distance is Hellinger distance, and the poster's θ."""
    model = CollapsedVariationalLDA(n_components=k, random_state=seed, n_jobs=1, verbose=False)
    train, test = model.fit(split.train).transform(split.train), model.transform(split.test)
    return [
        Features("lda", np.sqrt(train), np.sqrt(test), model.converged_),
        Features("lda_theta", train, test, model.converged_),
    ]


def ctm_features(split: Split, k: int, seed: int) -> list[Features]:
    """√θ, as for LDA, and the poster's λ."""
    model = CTM(n_components=k, random_state=seed, n_jobs=1, verbose=False).fit(split.train)
    train, test = model.transform(split.train), model.transform(split.test)
    means = model.transform_mean(split.train), model.transform_mean(split.test)
    return [
        Features("ctm", np.sqrt(train), np.sqrt(test), model.converged_),
        Features("ctm_lambda", means[0], means[1], model.converged_),
    ]


Reducer = Callable[[Split, int, int], list[Features]]
REDUCERS: tuple[Reducer, ...] = (pca_features, lda_features, ctm_features)

"""Predict each sample's label from models that never saw it (the poster's experiments 2 and 3)."""

import logging
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from biotopics.expression.features import (
    REDUCERS,
    Features,
    Reducer,
    original_features,
    split_counts,
)

MAX_CLASSIFIER_STEPS = 2_000

logger = logging.getLogger(__name__)


def cross_validate(
    counts: sparse.csr_matrix,
    folds: pd.DataFrame,
    ks: Iterable[int],
    n_genes: int,
    seed: int,
    n_jobs: int = 1,
) -> pd.DataFrame:
    """One prediction for each sample, method, K and classifier.

    `folds` has the sample, label, group and fold of each row of `counts`. Gene choice, scaling,
    the reduction and the classifier all see only the training folds. The fits are many and small,
    so threads run whole fits side by side.
    """
    is_test = {fold: (folds["fold"] == fold).to_numpy() for fold in np.unique(folds["fold"])}
    splits = {fold: split_counts(counts, rows, n_genes) for fold, rows in is_test.items()}

    def predict(fold: int, reducer: Reducer | None, k: int) -> pd.DataFrame:
        split, rows = splits[fold], is_test[fold]
        feature_sets = reducer(split, k, seed) if reducer else [original_features(split)]
        tables = [
            table
            for features in feature_sets
            for table in _classify(features, folds[~rows], folds[rows])
        ]
        logger.info("fold %d: %s done", fold, f"{feature_sets[0].method} {k or ''}".strip())
        return pd.concat(tables).assign(k=k or np.nan)

    reductions = [(None, 0), *product(REDUCERS, sorted(set(ks)))]
    with ThreadPoolExecutor(n_jobs) as pool:
        tasks = [(fold, reducer, k) for reducer, k in reductions for fold in splits]
        return pd.concat(pool.map(predict, *zip(*tasks, strict=True)), ignore_index=True)


def _classify(features: Features, train: pd.DataFrame, test: pd.DataFrame) -> list[pd.DataFrame]:
    """Both classifiers at scikit-learn's default penalty, on standardised features."""
    scaler = StandardScaler().fit(features.train)
    seen, unseen = scaler.transform(features.train), scaler.transform(features.test)
    logistic = LogisticRegression(max_iter=MAX_CLASSIFIER_STEPS).fit(seen, train["label"])
    svm = SVC().fit(seen, train["label"])
    settled = {"logistic": logistic.n_iter_.max() < MAX_CLASSIFIER_STEPS, "svm": True}
    return [
        test[["sample", "label", "group", "fold"]].assign(
            method=features.method,
            classifier=name,
            predicted=classifier.predict(unseen),
            converged=bool(features.converged and settled[name]),
        )
        for name, classifier in {"logistic": logistic, "svm": svm}.items()
    ]

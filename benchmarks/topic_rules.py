"""Check the choice of K and the correlation edges against simulations with known answers.

python benchmarks/topic_rules.py
"""

import argparse
from itertools import product

import numpy as np
import pandas as pd
from scipy import sparse

from biotopics.expression.fitting import MODELS
from biotopics.models.restarts import fit_restarts
from biotopics.simulate import random_topics, simulate_counts
from biotopics.topics.choice import best_restart, choose_k
from biotopics.topics.correlation import correlation_edges
from biotopics.topics.weights import own_weights

N_GENES = 300
GRID = [2, 4, 6, 9, 12, 16, 20, 25, 30, 35]
# Samples, counts a sample and overdispersion.
DESIGNS = {"plain": (600, 500, 0.0), "overdispersed": (200, 1e7, 0.2)}
FIRST_SEED = 200  # the rules' constants were settled on lower seeds


def simulate(design: str, covariance: np.ndarray, seed: int) -> sparse.csr_array:
    """Counts from topics that share a third of their weight, as housekeeping genes do."""
    n_samples, length, overdispersion = DESIGNS[design]
    own = random_topics(len(covariance), N_GENES, 0.2, seed)
    topics = (2 * own + random_topics(1, N_GENES, 0.5, seed + 1000)) / 3
    return simulate_counts(
        topics, n_samples, length, covariance=covariance, overdispersion=overdispersion, seed=seed
    ).counts


def picked_k(model: str, design: str, planted: int, seed: int) -> int:
    counts = simulate(design, 4 * np.eye(planted), seed)
    table = choose_k(MODELS[model](random_state=seed, verbose=False), counts, GRID, seed=seed)
    return table.query("chosen")["k"].item()


def supported_edges(model: str, design: str, correlation: float, seed: int) -> int:
    """Edges among 8 topics, of which the first two have the given correlation."""
    covariance = 4 * np.eye(8)
    covariance[0, 1] = covariance[1, 0] = 4 * correlation
    counts = simulate(design, covariance, seed)
    fit = best_restart(fit_restarts(MODELS[model](8, random_state=seed, verbose=False), counts, 3))
    return correlation_edges(own_weights(fit.components_, counts), seed=seed)["supported"].sum()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--k-seeds", type=int, default=3)
    parser.add_argument("--edge-seeds", type=int, default=20)
    arguments = parser.parse_args()
    k_seeds = range(FIRST_SEED, FIRST_SEED + arguments.k_seeds)
    edge_seeds = range(FIRST_SEED, FIRST_SEED + arguments.edge_seeds)

    for design, model in product(DESIGNS, MODELS):
        for planted in (3, 8, 14, 23):
            picks = [picked_k(model, design, planted, seed) for seed in k_seeds]
            print(f"{design}, {model}: planted K = {planted}, picked {picks}", flush=True)
        for correlation in (0.0, 0.7):
            edges = pd.Series(supported_edges(model, design, correlation, s) for s in edge_seeds)
            runs = edges.value_counts().sort_index().to_dict()
            print(f"{design}, {model}: correlation {correlation}, runs by number of edges {runs}")


if __name__ == "__main__":
    main()

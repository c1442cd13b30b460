"""Time and peak memory of ranking every pair of many entities, on a simulated corpus.

python benchmarks/many_entities.py [entities]
"""

import resource
import sys
import time

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from biotopics.literature.links.combined import Lessons, StandardFeatures
from biotopics.literature.links.curated import load_curated
from biotopics.literature.links.fitting import Effort, fit_pool
from biotopics.literature.links.hypotheses import Hypotheses
from biotopics.literature.links.window import select_window

N_WORDS = 20_000
WORDS_AN_ABSTRACT = 80
ENTITIES_AN_ABSTRACT = 4
ABSTRACTS_AN_ENTITY = 3


def simulate_corpus(n_entities: int) -> AnnData:
    """Words follow Zipf's law. Entities are less uneven, so that hardly any goes unmentioned."""
    rng = np.random.default_rng(0)
    n_abstracts = ABSTRACTS_AN_ENTITY * n_entities

    def draw(n_terms: int, length: int, exponent: float) -> sparse.coo_matrix:
        shares = np.arange(1, n_terms + 1) ** -exponent
        columns = rng.choice(n_terms, n_abstracts * length, p=shares / shares.sum())
        rows = np.repeat(np.arange(n_abstracts), length)
        return sparse.coo_matrix((np.ones(len(rows)), (rows, columns)), (n_abstracts, n_terms))

    parts = [draw(N_WORDS, WORDS_AN_ABSTRACT, 1.0), draw(n_entities, ENTITIES_AN_ABSTRACT, 0.5)]
    corpus = AnnData(sparse.hstack(parts, format="csr", dtype=np.int32))
    corpus.obs["period"] = "train"
    corpus.var = pd.DataFrame({"term": "T" + corpus.var_names, "names": ""}, corpus.var_names)
    corpus.var["is_entity"] = np.arange(corpus.n_vars) >= N_WORDS
    corpus.uns.update(min_word_abstracts=1, min_entity_abstracts=1)
    return corpus


def main(n_entities: int = 20_000) -> None:
    corpus = simulate_corpus(n_entities)
    early, window = select_window(corpus, "early"), select_window(corpus, "all")
    effort = Effort(ks=[20, 50], seeds=2, iterations=4)  # the chains' quality costs nothing later
    early_pool, pool = fit_pool(early, effort), fit_pool(window, effort)

    started = time.process_time()
    lessons = Lessons(early, early_pool.fits, seed=0)
    features = StandardFeatures(window, pool.fits)
    Hypotheses(features, lessons, pool.best, load_curated(window, [])).best(500)
    seconds = time.process_time() - started
    peak_gb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{window.n_entities:,} entities in {corpus.n_obs:,} abstracts")
    print(f"trained and ranked in {seconds:.0f} CPU seconds; peak memory {peak_gb:.2f} GB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""Small corpora, and the whole link analysis of one, for the tests of this folder."""

import warnings

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning

from biotopics.literature.counting import count_terms
from biotopics.literature.lexicon import Lexicon
from biotopics.literature.links.combined import Lessons, StandardFeatures
from biotopics.literature.links.curated import Curated
from biotopics.literature.links.fitting import Effort, fit_grid, fit_pool
from biotopics.literature.links.hypotheses import Hypotheses
from biotopics.literature.links.rankers import Scoreboard, ranker_tables
from biotopics.literature.links.window import select_window
from biotopics.literature.periods import Periods

EFFORT = Effort(ks=[6], seeds=1, iterations=60)
FLOORS = {"min_word_abstracts": 3, "min_entity_abstracts": 2}


def counted(literature, abstracts=None):
    """The corpus of a simulated literature, or of other abstracts about its proteins."""
    lexicon = Lexicon({}, {protein.id: protein.symbol for protein in literature.proteins})
    periods = Periods(train_years=2002, test_years=2003)
    corpus = count_terms(abstracts or literature.abstracts, lexicon, (), periods)
    corpus.uns.update(FLOORS)
    return corpus


def written(train, test=(), names=None):
    """A corpus of texts split at spaces, whose capitalised words are the entities."""
    texts = [text.split() for text in (*train, *test)]
    terms = sorted({word for text in texts for word in text})
    counts = [[text.count(term) for term in terms] for text in texts]
    obs = pd.DataFrame({"period": ["train"] * len(train) + ["test"] * len(test)})
    var = pd.DataFrame({"term": terms}, index=terms)
    var["is_entity"] = [term[0].isupper() for term in terms]
    var["names"] = [(names or {}).get(term, "") for term in terms]
    obs.index = [str(101 + row) for row in range(len(texts))]
    return AnnData(sparse.csr_matrix(counts), obs, var, uns=dict.fromkeys(FLOORS, 1))


def random_texts(n_texts, n_entities, seed, popularity=0.0):
    """Texts whose words and entities are all drawn independently."""
    rng = np.random.default_rng(seed)
    shares = np.arange(1, n_entities + 1) ** -float(popularity)
    return [
        " ".join(
            [f"w{word}" for word in rng.integers(60, size=12)]
            + [f"P{entity:03}" for entity in rng.choice(n_entities, 3, p=shares / shares.sum())]
        )
        for _ in range(n_texts)
    ]


def quietly(fit, *arguments):
    """Fits this short need not converge."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return fit(*arguments)


def pool_of(window):
    return quietly(fit_pool, window, EFFORT).fits if window.has_enough_pairs else []


def lessons_of(corpus):
    window = select_window(corpus, "early")
    return Lessons(window, pool_of(window), seed=0)


def topic_fits(window, models=("gibbs", "cvb", "plsa", "ctm"), effort=EFFORT):
    return [fit for model in models for fit in quietly(fit_grid, window, model, effort)]


def curated_of(window, pairs=()):
    return Curated(window, pd.DataFrame(list(pairs), columns=["first", "second"]))


def scoreboard_of(corpus):
    window = select_window(corpus, "train")
    return Scoreboard(window, topic_fits(window), pool_of(window), lessons_of(corpus))


def evaluated(corpus, curated=()):
    window = select_window(corpus, "train")
    scorers = topic_fits(window), pool_of(window), lessons_of(corpus)
    return ranker_tables(window, *scorers, curated_of(window, curated), n_replicates=20, seed=0)


def hypotheses_of(corpus, curated=()):
    """Of a corpus without a test period."""
    window = select_window(corpus, "all")
    pool = quietly(fit_pool, window, EFFORT)
    features = StandardFeatures(window, pool.fits)
    return Hypotheses(features, lessons_of(corpus), pool.best, curated_of(window, curated))

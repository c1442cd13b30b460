import numpy as np
import pytest

from biotopics.simulate import random_topics
from biotopics.topics.stability import agreement, stability_table

TOPICS = random_topics(5, 300)
BACKGROUND = TOPICS.mean(axis=0)


def test_the_order_of_topics_does_not_matter():
    assert agreement([TOPICS, TOPICS[::-1], np.roll(TOPICS, 2, 0)], BACKGROUND) == pytest.approx(1)


def test_only_the_topic_that_restarts_miss_is_unstable():
    restarts = [np.vstack([random_topics(1, 300, seed=seed), TOPICS[:4]]) for seed in (1, 2)]
    table = stability_table(TOPICS, restarts, BACKGROUND)
    assert table["flags"].fillna("").tolist() == ["", "", "", "", "unstable"]


def test_a_topic_found_twice_is_flagged_with_its_twin():
    components = np.vstack([TOPICS, 0.98 * TOPICS[1] + 0.02 * TOPICS[3]])
    table = stability_table(components, [components], BACKGROUND)
    assert table["flags"].fillna("").tolist() == [
        "",
        "near-duplicate of 6",
        "",
        "",
        "",
        "near-duplicate of 2",
    ]


def test_shared_housekeeping_genes_do_not_make_topics_alike():
    components = 0.9 * random_topics(1, 300, concentration=1, seed=7) + 0.1 * TOPICS
    table = stability_table(components, [components], components.mean(axis=0))
    assert np.corrcoef(components).min() > 0.7
    assert table["flags"].isna().all()

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from biotopics.topics.enrichment import FALSE_DISCOVERY_RATE, SET_COLUMNS, enrich

GENES = np.array([f"g{number}" for number in range(600)], dtype=object)
RANDOM = np.random.default_rng(0)
SETS = [RANDOM.choice(600, RANDOM.integers(3, 120), replace=False) for _ in range(150)]
TABLE = pd.DataFrame(
    [("file", f"set {n}", gene) for n, members in enumerate(SETS) for gene in GENES[members]],
    columns=SET_COLUMNS,
)


def test_p_and_q_values_agree_with_fishers_test():
    genes = np.unique(np.concatenate([members[:20] for members in SETS[:3]]))
    p_values = []
    for members in SETS:
        both = len(np.intersect1d(genes, members))
        cells = [both, len(genes) - both], [len(members) - both, 600 - len({*genes, *members})]
        p_values.append(stats.fisher_exact(cells, alternative="greater").pvalue)
    expected = pd.DataFrame(
        {"p_value": p_values, "q_value": stats.false_discovery_control(p_values)}
    )
    expected = expected[expected["q_value"] <= FALSE_DISCOVERY_RATE].sort_values("p_value")

    found = enrich([genes], GENES, TABLE)
    assert len(found) >= 2
    assert found["term"].tolist() == [f"set {n}" for n in expected.index]
    assert found[["p_value", "q_value"]].to_numpy() == pytest.approx(
        expected.to_numpy(), rel=1e-6, abs=0
    )


def test_random_lists_are_named_no_more_often_than_the_error_rate():
    random = np.random.default_rng(1)
    lists = [random.choice(600, 50, replace=False) for _ in range(200)]
    assert enrich(lists, GENES, TABLE)["topic"].nunique() <= FALSE_DISCOVERY_RATE * 200


def test_no_sets_and_no_genes_give_no_terms():
    assert enrich([SETS[0]], GENES, pd.DataFrame(columns=SET_COLUMNS)).empty
    assert enrich([np.array([], dtype=int)], GENES, TABLE).empty

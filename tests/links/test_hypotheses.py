import numpy as np
import pytest
from links.corpora import hypotheses_of, written

from biotopics.literature.links.names import Names
from biotopics.literature.links.pairs import count_unjoined, edges

TEXTS = [
    "cell death signal TP53 MDM2",
    "cell death signal MDM2 BAX",
    "liver enzyme drug BAX",
    "cell death signal P53 MDM2",
    "liver enzyme drug CYP3A4 ALB",
]


@pytest.fixture(scope="module")
def small():
    corpus = written(TEXTS, names={"TP53": "p53|LFS1", "BAX": "BCL2L4", "ALB": "X1", "MDM2": "X1"})
    return hypotheses_of(corpus, curated=[("TP53", "BAX"), ("ALB", "INS")])


def test_the_best_hypotheses_are_the_planted_links_not_yet_written(literature, planted):
    early_only = planted[planted.obs["period"] == "train"].copy()
    hypotheses = hypotheses_of(early_only, literature.links)
    best, known = hypotheses.best(20), hypotheses.window.known
    chance = len(edges(hypotheses.curated.graph > known)) / count_unjoined(known)
    assert (best["curated"] == "yes").mean() > 10 * chance
    assert best["score"].is_monotonic_decreasing


def test_every_pair_is_proposed_but_those_written_or_sharing_a_name(small):
    proposed = {f"{row.protein_a}-{row.protein_b}" for row in small.best(100).itertuples()}
    assert proposed == {
        *("ALB-BAX", "ALB-P53", "ALB-TP53", "BAX-CYP3A4", "BAX-P53", "BAX-TP53"),
        *("CYP3A4-MDM2", "CYP3A4-P53", "CYP3A4-TP53"),
    }


def test_a_hypothesis_carries_its_evidence(small):
    rows = small.best(100).set_index(["protein_a", "protein_b"])
    row = rows.loc["BAX", "TP53"]
    assert row["bridging_proteins"] == "MDM2"
    assert (row["pmids_a"], row["pmids_b"]) == ("102; 103", "101")
    assert rows.loc[("ALB", "BAX"), "pmids_b"] == "103; 102"
    assert "death" in row["shared_topics"]
    assert "too few" in row["weights"]
    curated = rows["curated"][[("BAX", "TP53"), ("ALB", "BAX"), ("BAX", "P53")]]
    assert curated.tolist() == ["yes", "no", "unknown"]


def test_partners_are_found_by_alias_and_agree_with_the_full_list(small):
    partners = small.partners(["bcl2l-4"], 3)
    of_bax = small.best(100).query("protein_a == 'BAX' or protein_b == 'BAX'")
    assert set(partners["protein_a"]) == {"BAX"}
    np.testing.assert_allclose(partners["score"], of_bax["score"][:3], atol=1e-5)


def test_an_ambiguous_name_gets_each_protein_and_an_unknown_one_gets_suggestions(small):
    partners = small.partners(["X1", "CYP3A44"], 1)
    assert partners["protein_a"].tolist()[:2] == ["ALB", "MDM2"]
    assert "Similar names: CYP3A4." in partners["remark"].iloc[2]


def test_with_every_pair_written_there_is_a_statement():
    hypotheses = hypotheses_of(written(["one two A B C"] * 3))
    assert "already" in hypotheses.best(5)["remark"].item()
    assert "every other" in hypotheses.partners(["A"], 5)["remark"].item()


@pytest.mark.parametrize(
    ("first", "its_names", "second", "is_one"),
    [
        ("IL2", "", "human IL-2 gene", True),
        ("IL1B", "", "IL-1β", True),
        ("TNF", "TNF-alpha", "tumor necrosis factor-alpha", True),
        ("AP-1", "", "activator protein-1", True),
        ("LCK", "", "p56(lck)", True),
        ("IL2", "", "IL2RA", False),
        ("protein kinase A", "", "protein kinase C", False),
    ],
)
def test_two_names_of_one_protein_are_namesakes(first, its_names, second, is_one):
    names = Names(np.array([first, second]), [its_names, ""])
    assert len(edges(names.namesakes())) == is_one

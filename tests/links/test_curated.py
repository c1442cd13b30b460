from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from links.corpora import curated_of, written

from biotopics.errors import InputError
from biotopics.literature.lexicon import read_lexicon
from biotopics.literature.links.curated import read_interactions, update_symbols
from biotopics.literature.links.pairs import edges
from biotopics.literature.links.window import select_window


@pytest.mark.parametrize(
    "text",
    [
        "source_symbol\ttarget_symbol\nTP53\tMDM2\nNA\tSEPT2\n",
        "\ufeffMy pairs\r\n\r\nProtein A;Protein B\r\nTP53;MDM2\r\n;\r\nNA;SEPT2\r\nTP53;MDM2\r\n",
        "#ID,Official Symbol Interactor A,Official Symbol Interactor B\n1,TP53,MDM2\n2,NA,SEPT2\n",
    ],
)
def test_a_table_gives_the_same_pairs_however_it_was_saved(tmp_path, text):
    path = tmp_path / "pairs.csv"
    path.write_bytes(text.encode())
    assert read_interactions(path).to_numpy().tolist() == [["NA", "SEPT2"], ["TP53", "MDM2"]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("TP53,MDM2\n", "header"),
        ("protein_a,score\nTP53,1\n", "second protein"),
        ("protein_a,protein_b\n", "no row"),
    ],
)
def test_a_table_without_pairs_is_refused_with_its_cause(tmp_path, text, cause):
    path = tmp_path / "pairs.csv"
    path.write_text(text)
    with pytest.raises(InputError, match=rf"pairs\.csv.*{cause}"):
        read_interactions(path)


def test_an_old_symbol_is_updated_unless_it_is_ambiguous_or_still_in_use(tmp_path):
    (tmp_path / "lexicon.csv").write_text("symbol,synonyms\nCXCL8,IL8|X1\nAMH,MIF|X1\nMIF,\n")
    pairs = pd.DataFrame({"first": ["IL8", "X1"], "second": ["MIF", "ZZ9"]})
    updated = update_symbols(pairs, read_lexicon(tmp_path / "lexicon.csv"))
    assert updated.to_numpy().tolist() == [["CXCL8", "MIF"], ["X1", "ZZ9"]]


def test_symbols_match_in_any_case_and_either_order():
    window = select_window(written(["A Bb", "C", "D"]), "all")
    curated = curated_of(window, [("c", "BB"), ("A", "elsewhere"), ("A", "A")])
    assert window.entities[edges(curated.graph)].tolist() == [["Bb", "C"]]
    assert window.entities[curated.is_listed].tolist() == ["A", "Bb", "C"]


def test_the_expected_share_equals_a_count_over_all_like_pairs(literature, window):
    curated = curated_of(window, literature.links[:-30])
    known, is_curated = window.known.toarray(), curated.graph.toarray()
    level = np.floor(np.log2(window.frequency))
    listed = np.flatnonzero(curated.is_listed)
    candidates = [pair for pair in combinations(listed, 2) if not known[pair]]

    def share_like(pair):
        levels = sorted(level[list(pair)])
        return np.mean([is_curated[c] for c in candidates if sorted(level[list(c)]) == levels])

    some = candidates[::150]
    np.testing.assert_allclose(curated.expected(np.array(some)), [share_like(p) for p in some])


def test_the_published_list_is_read_whole(shared_data):
    pairs = read_interactions(shared_data / "interactions" / "hetio-protein-interactions.txt.gz")
    assert len(pairs) == 98_187

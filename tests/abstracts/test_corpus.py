"""Abstracts become counts: entities are joined, periods are set, and the test cannot leak."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from biotopics.errors import InputError
from biotopics.literature.corpus import apply_floors, check_size, summarise, training_corpus
from biotopics.literature.counting import count_terms
from biotopics.literature.lexicon import Lexicon, read_lexicon
from biotopics.literature.periods import Periods
from biotopics.literature.records import Abstract, Mention
from biotopics.literature.simulation import STOP_WORDS, simulate_literature
from biotopics.literature.writers import write_lexicon


@pytest.fixture(scope="module")
def literature():
    return simulate_literature(n_abstracts=200, n_topics=3)


@pytest.fixture(scope="module")
def count(literature, tmp_path_factory):
    path = tmp_path_factory.mktemp("simulated") / "lexicon.tsv"
    write_lexicon(literature, path)

    def count(abstracts):
        corpus = count_terms(abstracts, read_lexicon(path), STOP_WORDS, Periods())
        corpus.uns.update(min_word_abstracts=10, min_entity_abstracts=4)
        return corpus

    return count


def marked(number, markup, kind="Gene"):
    """An abstract from text in which "{IL-6:3569}" is a mention with its ids."""
    text, mentions = "", []
    for plain, name, ids in re.findall(r"([^{]*)(?:\{([^:]*):([^}]*)\})?", markup):
        text += plain
        if name:
            end = len(text) + len(name)
            mentions.append(Mention(len(text), end, name, kind, tuple(ids.split())))
            text += name
    return Abstract(str(number), None, text, tuple(mentions))


def entities(lexicon, *texts, kind="Gene"):
    abstracts = [marked(number, text, kind) for number, text in enumerate(texts)]
    corpus = count_terms(abstracts, lexicon, (), Periods("none"), kind)
    corpus = corpus[:, corpus.var["is_entity"]]
    return dict(zip(corpus.var["term"], corpus.X.toarray().sum(axis=0), strict=True))


def test_counts_equal_scikit_learns_and_the_planted_mentions(literature, count):
    corpus = count(literature.abstracts[::-1])
    assert list(corpus.obs_names) == [abstract.id for abstract in literature.abstracts]
    texts = [re.sub(r"SIM\w+|Mock-\d+", "", a.text) for a in literature.abstracts]
    vectoriser = CountVectorizer(stop_words=list(STOP_WORDS))
    expected = vectoriser.fit_transform(texts)
    words = corpus[:, ~corpus.var["is_entity"]]
    assert list(words.var["term"]) == list(vectoriser.get_feature_names_out())
    assert (words.X - expected).nnz == 0

    symbols = {protein.id: protein.symbol for protein in literature.proteins}
    for abstract, row in zip(literature.abstracts, corpus.X.toarray(), strict=True):
        named = corpus.var["is_entity"] & (row > 0)
        planted = Counter(symbols[mention.ids[0]] for mention in abstract.mentions)
        assert dict(zip(corpus.var["term"][named], row[named], strict=True)) == planted


def test_names_species_and_mentions_without_ids_are_one_entity(hgnc):
    texts = ["{IL-6:3569}", "{Il6:16193} and {B-cell factor:16193}", "{interleukin-6:}", "{IL 6:}"]
    assert entities(hgnc, *texts) == {"IL6": 5}


def test_a_mention_with_two_ids_counts_for_both(hgnc):
    assert entities(hgnc, "{both kinases:5594 5595}") == {"MAPK1": 1, "MAPK3": 1}


def test_an_ambiguous_or_misleading_alias_gets_no_symbol(hgnc):
    texts = ["{QQQ7:} {qqq-7:} {QQQ7:}", "{Tax:}", "{chloramphenicol acetyltransferase:} ({CAT:})"]
    assert entities(hgnc, *texts) == {"QQQ7": 3, "Tax": 1, "chloramphenicol acetyltransferase": 2}


def test_other_types_are_joined_by_id_and_kept_apart_by_it():
    texts = ["{aspirin:D1} {ASA:D1} {aspirin:D1}", "{PCP:D2}", "{PCP:D3}"]
    found = entities(Lexicon({}, {}), *texts, kind="Chemical")
    assert found == {"aspirin": 3, "PCP (D2)": 1, "PCP (D3)": 1}


def test_a_nested_mention_counts_once_as_the_outer_one(hgnc):
    nested = (Mention(0, 4, "IL-6", "Gene"), Mention(0, 11, "IL-6 binder", "Gene"))
    corpus = count_terms([Abstract("1", None, "IL-6 binder up", nested)], hgnc, (), Periods("none"))
    assert list(corpus.var["term"]) == ["up", "IL-6 binder"]


def test_a_wrong_entity_type_is_refused_with_the_types_found(hgnc):
    with pytest.raises(InputError, match=r"type Drug; the types found are: Gene \(1\)"):
        count_terms([marked(1, "{p53:7157}")], hgnc, (), Periods("none"), "Drug")


def test_the_test_period_has_no_say_in_the_training_corpus(literature, count):
    """The new test abstracts all claim that a training name belongs to another protein."""
    early = [a._replace(mentions=tuple(m._replace(ids=()) for m in a.mentions)) for a in
             literature.abstracts[:100]]  # fmt: skip
    name = early[0].mentions[0].text
    late = [marked(n, f"novel {{{name}:50}}")._replace(year=2003) for n in range(101, 201)]
    before = training_corpus(count(early + literature.abstracts[100:]))
    after = training_corpus(count(early + late))
    pd.testing.assert_frame_equal(before.var, after.var)
    assert (before.X != after.X).nnz == 0


def test_floors_count_abstracts_among_the_given_rows_and_table_1_counts_what_is_left(
    literature, count
):
    corpus = count(literature.abstracts)
    dense, is_entity = corpus.X.toarray(), corpus.var["is_entity"].to_numpy()
    kept = (dense[:100] > 0).sum(axis=0) >= np.where(is_entity, 4, 10)
    assert list(apply_floors(corpus, np.arange(100)).var_names) == list(corpus.var_names[kept])

    paper = {"train": {"name": "X", "D": 1, "W": 2, "E": 3, "W_freq": 4, "E_freq": 5}}
    table = summarise(corpus, paper)[["D", "W", "E", "W_freq", "E_freq"]]
    train, published, test = table.to_numpy().tolist()
    words, named = dense[:100, kept & ~is_entity], dense[:100, kept & is_entity]
    assert train == [100, words.shape[1], named.shape[1], words.sum(), named.sum()]
    assert published == [1, 2, 3, 4, 5]
    assert test[3] + test[4] == dense[100:].sum()


def test_a_corpus_too_small_to_model_is_refused(literature, count):
    with pytest.raises(InputError, match="too few to model"):
        check_size(count(literature.abstracts[97:103]))


def assign(years, **keys):
    documents, rule = Periods(**keys).assign(pd.Series(years, dtype="Int64"))
    return "".join(f"{id_}{'*' * (p == 'test')} " for id_, p in documents["period"].items()), rule


def test_periods_go_by_the_most_even_cut_between_years():
    order, rule = assign({"1": 2005, "2": 2001, "3": 2003, "4": 2001, "5": None})
    assert (order, rule) == ("2 4 3* 1* ", "trained on 2001, tested on 2003 to 2005")


@pytest.mark.parametrize("year", [None, 2020])
def test_periods_go_by_pmid_as_a_number_where_years_cannot_tell(year):
    order, rule = assign(dict.fromkeys(["100", "9", "20", "1000"], year))
    assert (order, "PMID order" in rule) == ("9 20 100* 1000* ", True)


def test_ids_that_are_no_pmids_cannot_stand_in_for_time():
    with pytest.raises(InputError, match="'b' is no PMID"):
        assign({"1": None, "b": None})


def test_abstracts_outside_the_given_years_are_listed():
    years = [(2001, 2001), (2002, 2002), (2002, 2003), (2003, 2003), (None, None)]
    abstracts = [Abstract(str(n), y, "", completed=done) for n, (y, done) in enumerate(years)]
    periods, dropped = Periods("auto", 2002, [2003, 2004], completed_in_same_year=True), []
    assert [abstract.id for abstract in periods.select(abstracts, dropped)] == ["1", "3"]
    assert [item.id for item in dropped] == ["0", "2", "4"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"train_years": 2002}, "together"),
        ({"train_years": [2001, 2003], "test_years": 2003}, "must end before"),
        ({"train_years": 2002, "test_years": 2009}, r"test_years \(2009\): 1 of 1 .* \(2002\)"),
    ],
)
def test_impossible_periods_are_refused(keys, message):
    with pytest.raises(InputError, match=message):
        list(Periods(**keys).select([Abstract("1", 2002, "")], []))


def test_the_simulation_holds_back_planted_links_for_the_second_year(literature):
    symbols = {protein.id: protein.symbol for protein in literature.proteins}
    seen = {2002: set(), 2003: set()}
    for abstract in literature.abstracts:
        named = {symbols[mention.ids[0]] for mention in abstract.mentions}
        assert len({literature.topic_of_protein[symbol] for symbol in named}) == 1
        seen[abstract.year] |= {link for link in literature.links if named.issuperset(link)}
    assert len(seen[2003] - seen[2002]) > 30


def test_markup_left_in_a_tagged_file_makes_no_words(hgnc):
    abstract = marked(1, "{p53:7157} rose&nbsp;in CO<sub>2</sub> (P &lt; 0.05)")
    corpus = count_terms([abstract], hgnc, (), Periods("none"))
    assert list(corpus.var["term"]) == ["co2", "in", "rose", "TP53"]

"""The tagger finds genes under their symbols, and not the words that look like them."""

import pytest
from abstracts.samples import read, save
from hypothesis import given, settings
from hypothesis import strategies as st

from biotopics.errors import InputError
from biotopics.literature.abbreviations import find_definitions
from biotopics.literature.lexicon import read_lexicon
from biotopics.literature.records import Abstract
from biotopics.literature.simulation import simulate_literature
from biotopics.literature.tagger import tag_untagged
from biotopics.literature.tagger.genes import GeneTagger
from biotopics.literature.tagger.training import genes, train
from biotopics.literature.writers import write_lexicon


@pytest.fixture(scope="module")
def tagger(hgnc):
    return GeneTagger(hgnc)


def tags(mentions):
    return [(mention.text, *mention.ids) for mention in mentions]


def precision_and_recall(tagger, abstracts):
    gold = {(a.id, *mention[:2]) for a in abstracts for mention in genes(a)}
    found = {(a.id, *mention[:2]) for a in abstracts for mention in tagger(a.text)}
    return len(gold & found) / len(found), len(gold & found) / len(gold)


def test_spellings_of_a_gene_get_its_symbol(tagger):
    text = "Expression of p53, IL-1β and interleukin (IL)-6 rose, as did ERK1/2 phosphorylation."
    assert tags(tagger(text)) == [
        ("p53", "TP53"),
        ("IL-1β", "IL1B"),
        ("interleukin (IL)-6", "IL6"),
        ("ERK1/2", "MAPK1", "MAPK3"),
    ]


def test_aliases_that_are_ordinary_words_or_abbreviations_are_not_genes(tagger):
    text = (
        "Magnetic resonance imaging (MRI) was done with high spatial resolution. Reactive oxygen "
        "species (ROS) and the estimated glomerular filtration rate (eGFR) were measured."
    )
    assert tagger(text) == ()


def test_a_definition_decides_what_an_abbreviation_is(tagger):
    enzyme = tagger("The enzyme activity of catalase (CAT) fell. CAT expression fell too.")
    assert tags(enzyme) == [("catalase", "CAT"), ("CAT", "CAT"), ("CAT", "CAT")]
    assert tagger("Patients took a computerized adaptive test (CAT). The CAT was short.") == ()


def test_an_authors_own_abbreviation_of_a_gene_is_tagged_throughout(tagger):
    text = "The epidermal growth factor receptor (EpGR) gene was mutated. EpGR expression rose."
    assert [ids for _, *ids in tags(tagger(text))] == 3 * [["EGFR"]]


def test_definitions_are_found_by_their_letters():
    text = "We used heat shock protein 70 (HSP70) in mice (n = 5) and rats (Wistar)."
    (found,) = find_definitions(text)
    assert (found.short, found.long) == ("HSP70", "heat shock protein 70")
    assert text.startswith(found.long, found.long_start)


def test_a_users_lexicon_gives_their_own_symbols_and_no_human_ones(tmp_path):
    table = "Yeast genes\nSymbol;Synonyms\nCDC28;Cdk1, HSL5\nRAD53;SPK1\n"
    tagger = GeneTagger(read_lexicon(save(tmp_path, "yeast.csv", table)))
    text = "Cdk1 kinase activity fell after RAD53 gene deletion, unlike IL-6 expression."
    assert tags(tagger(text)) == [("Cdk1", "CDC28"), ("RAD53", "RAD53")]


def test_any_type_can_be_tagged_from_a_lexicon(tmp_path):
    table = "symbol\tsynonyms\naspirin\tacetylsalicylic acid|ASA\nnitric oxide\tNO\n"
    lexicon = read_lexicon(save(tmp_path, "drugs.tsv", table))
    abstract = Abstract("1", None, "Acetylsalicylic acid had no effect on NO, said Asa.")
    (tagged,) = tag_untagged([abstract], lexicon, "Chemical")
    assert tags(tagged.mentions) == [("Acetylsalicylic acid", "aspirin"), ("NO", "nitric oxide")]
    assert {mention.type for mention in tagged.mentions} == {"Chemical"}


def test_a_files_own_tags_stand_unless_it_is_retagged(hgnc):
    abstract = Abstract("1", None, "TP53 gene mutations", tagged=True)
    assert next(tag_untagged([abstract], hgnc)).mentions == ()
    assert tags(next(tag_untagged([abstract], hgnc, retag=True)).mentions) == [("TP53", "TP53")]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("gene,other\nA,B\n", "names a column symbol"),
        ("symbol,name\n2-Sep,septin 2\n", "line 2: a spreadsheet has turned"),
        ("symbol,name\n,septin 2\n", "line 2: the symbol is empty"),
        ("symbol,name\n", "no rows"),
    ],
)
def test_a_bad_lexicon_is_refused(tmp_path, table, message):
    with pytest.raises(InputError, match=message):
        read_lexicon(save(tmp_path, "genes.csv", table))


WORDS = ["IL", "6", "p53", "interleukin", "CAT", "catalase", "gene", "β", "İ", "_", "ERK1", "2"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*WORDS, " ", " ", " (", ")", ") ", "-", "/", ", "]), max_size=30))
def test_mentions_lie_on_their_text_and_never_overlap(tagger, pieces):
    text, end = "".join(pieces), 0
    for mention in tagger(text):
        assert end <= mention.start < mention.end
        assert text[mention.start : mention.end] == mention.text
        end = mention.end


def test_training_learns_a_planted_false_friend(tmp_path):
    literature = simulate_literature(n_abstracts=160, n_topics=2)
    write_lexicon(literature, tmp_path / "lexicon.tsv")
    with (tmp_path / "lexicon.tsv").open("a") as file:
        file.write("999\tSIMZ9\tMock-999\n")
    lexicon = read_lexicon(tmp_path / "lexicon.tsv")
    abstracts = [a._replace(text=f"{a.text} The SIMZ9 scanner.") for a in literature.abstracts]
    lexicon.usage, weights = train(abstracts[:120], [], lexicon)
    assert precision_and_recall(GeneTagger(lexicon, weights), abstracts[120:]) == (1, 1)


def test_the_tagger_meets_its_floor_on_corpora_that_it_never_saw(shared_data):
    tagger = GeneTagger(read_lexicon(shared_data / "lexicon" / "hgnc_complete_set.txt.gz"))
    for name in ("BioRED_Test.PubTator", "NLMgene_Test.PubTator"):
        abstracts, _ = read(shared_data / "pubtator" / name)
        precision, recall = precision_and_recall(tagger, abstracts)
        assert precision >= 0.85
        assert recall >= 0.65

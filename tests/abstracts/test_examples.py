"""The example configs, on small simulated files of the form that they name."""

import gzip
from pathlib import Path

import anndata
import pytest
import yaml
from abstracts.samples import citation, pubmed, save

from biotopics.errors import InputError
from biotopics.literature import writers
from biotopics.literature.preparation import prepare_corpus
from biotopics.literature.simulation import simulate_literature
from biotopics.pipeline.config import read_config
from biotopics.pipeline.schema import validate
from biotopics.tables import read_table

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
LITERATURE = simulate_literature(n_abstracts=300, n_topics=2, complexes_a_topic=1)


@pytest.fixture
def folder(tmp_path):
    writers.write_lexicon(LITERATURE, tmp_path / "lexicon.tsv")
    writers.write_stop_words(tmp_path / "stop.txt")
    return tmp_path


def prepare(folder, files, **keys):
    (entry,) = validate(read_config(EXAMPLES / "pubmed_baseline.yaml"))["datasets"]
    return prepare_corpus(files, folder / "lexicon.tsv", folder / "stop.txt", entry | keys)


def test_the_trec_example_keeps_records_completed_in_their_year(folder, run_snakemake):
    documents = []
    for abstract in LITERATURE.abstracts:
        completed = abstract.year + (int(abstract.id) % 10 == 0)
        dates = {
            "date": f"<Year>{abstract.year}</Year>",
            "before": f"<DateCompleted><Year>{completed}</Year></DateCompleted>",
        }
        record = citation(abstract.id, abstract=abstract.text, **dates)
        documents.append(f"<MedlineCitationSet>{record}</MedlineCitationSet>\n")
    (folder / "trec").mkdir()
    for part, half in zip("AB", (documents[::2], documents[1::2]), strict=True):
        save(folder, f"trec/2004_TREC_XML_MEDLINE_{part}.gz", gzip.compress("".join(half).encode()))
    config = read_config(EXAMPLES / "trec_genomics.yaml")
    config["datasets"][0] |= {"lexicon": "lexicon.tsv", "stop_words": "stop.txt"}
    save(folder, "trec.yaml", yaml.safe_dump(config))

    results = folder / "results" / "trec"
    table1 = "results/trec/literature/table1_datasets.tsv"
    run_snakemake(table1, "--cores", "1", "--configfile", "trec.yaml", cwd=folder)
    assert list(read_table(folder / table1)["D"]) == [135, 33000, 135, 31000]
    dropped = read_table(results / "literature/trec/dropped.tsv")
    assert list(dropped["id"]) == [str(pmid) for pmid in range(10, 301, 10)]
    corpus = anndata.read_h5ad(results / "work/abstracts/trec/corpus.h5ad")
    found = corpus.var["term"][corpus.var["is_entity"]]
    assert set(found) == {protein.symbol for protein in LITERATURE.proteins}


def test_the_pubmed_example_tags_a_baseline_and_applies_its_update(folder):
    writers.write_pubmed_xml(LITERATURE.abstracts, folder / "baseline.xml.gz")
    update = save(folder, "up.xml", pubmed(after="<DeleteCitation><PMID>1</PMID></DeleteCitation>"))
    corpus, dropped = prepare(folder, [folder / "baseline.xml.gz", update])
    assert corpus.obs["period"].value_counts().to_dict() == {"train": 149, "test": 150}
    assert list(dropped["reason"]) == ["deleted from PubMed"]
    planted = sum(len(abstract.mentions) for abstract in LITERATURE.abstracts[1:])
    assert 0.9 * planted < corpus[:, corpus.var["is_entity"]].X.sum() <= planted


def test_the_demos_formats_give_one_corpus_and_an_entity_can_be_left_out(folder):
    writers.write_pubtator(LITERATURE.abstracts, folder / "tags.txt")
    writers.write_genia(LITERATURE.abstracts, folder / "genia.xml")
    with_ids, _ = prepare(folder, [folder / "tags.txt"])
    by_name, _ = prepare(folder, [folder / "genia.xml"], exclude_entities=["SIMA1"])
    assert list(with_ids.var_names.difference(by_name.var_names)) == ["entity:SIMA1"]
    assert (with_ids[:, by_name.var_names].X != by_name.X).nnz == 0


def test_untagged_text_and_a_type_with_no_lexicon_are_refused(folder, hgnc_file):
    writers.write_pubmed_xml(LITERATURE.abstracts, folder / "a.xml.gz")
    (folder / "lexicon.tsv").write_text(hgnc_file.read_text())
    with pytest.raises(InputError, match="only genes can be tagged without a lexicon"):
        prepare(folder, [folder / "a.xml.gz"], entity_type="Disease")


def test_a_files_wrong_tag_is_no_entity_and_is_listed(folder, hgnc_file):
    names = {"TP53": 7157, "IL6": 3569, "CAT": 847, "WAS": 7454, "muM": 6098}
    text = " ".join(names)
    tags = [f"1\t{text.index(name)}\t0\t{name}\tGene\t{id_}" for name, id_ in names.items()]
    (folder / "tags.txt").write_text("\n".join([f"1|t|{text}", "1|a|Levels rose.", *tags]))
    floors = {"min_word_abstracts": 1, "min_entity_abstracts": 1}
    (folder / "lexicon.tsv").write_text(hgnc_file.read_text())
    corpus, dropped = prepare(folder, [folder / "tags.txt"], split="none", **floors)
    assert set(corpus.var["term"][corpus.var["is_entity"]]) == set(names) - {"muM"}
    assert list(dropped["detail"]) == ["muM tagged as ROS1"]

import gzip

import pandas as pd
import pytest

from biotopics.errors import InputError
from biotopics.expression.gene_sets import read_gene_sets

GENES = ["Cd79a", "Ms4a1", "NKG7", "NA"]
EXPECTED = [["B cells", "Cd79a"], ["B cells", "Ms4a1"], ["NK", "NKG7"], ["NK", "NA"]]
FILES = {
    "plain.gmt": "B cells\t\tCD79A\tMS4A1\tCD19\nNK\thttps://example.org\tNKG7\tNA\n",
    "IDS.GMT": "# title\r\n\r\nGO:0001\tB cells\tCD79A\tMS4A1\t\t\r\nWP123\tNK\tNKG7\tNA\r\n",
    "long.tsv": "cell type\tgene\nB cells\tCD79A\nB cells\tMS4A1\n"
    "B cells\tMS4A1\nNK\tnkg7\nNK\tNA\n",
    "titled.csv": "\ufeffMy markers\n\nGene Symbol;Cell_Type\nCD79A;B cells\n;\n"
    "MS4A1;B cells\nNKG7;NK\nNA;NK\n",
    "lists.csv": 'cell type,markers\nB cells,"CD79A, MS4A1"\nNK,"NKG7, NA"\n',
}


def pairs(path):
    return read_gene_sets([path], GENES)[["term", "gene"]].to_numpy().tolist()


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("suffix, pack", [("", bytes), (".gz", gzip.compress)])
def test_every_way_of_saving_gives_the_same_sets(tmp_path, name, suffix, pack):
    path = tmp_path / (name + suffix)
    path.write_bytes(pack(FILES[name].encode()))
    assert pairs(path) == EXPECTED


def test_a_workbook_gives_the_same_sets(tmp_path):
    pd.DataFrame(EXPECTED, columns=["Cell type", "Gene"]).to_excel(tmp_path / "markers.xlsx")
    assert pairs(tmp_path / "markers.xlsx") == EXPECTED


@pytest.mark.parametrize(
    "name, text, cause",
    [
        ("ids.gmt", "B cells\t\t973\t931\n", "none of its genes .*973.*931"),
        ("empty.gmt", "", "it lists none"),
        ("commas.gmt", "B cells,,CD79A\n", "line 1.*no tab"),
        ("headless.tsv", "B cells\tCD79A\n", "Add a header"),
        ("merged.csv", "cell type,gene\nB cells,CD79A\n,MS4A1\n", "line 3.*no cell type"),
    ],
)
def test_unusable_files_are_refused_by_name_and_cause(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read_gene_sets([tmp_path / name], GENES)


def test_the_published_collections_are_read(shared_data):
    names = "GO_BP_Homo_sapiens_GeneSymbol.gmt", "PanglaoDB_markers_27_Mar_2020.tsv"
    sets = read_gene_sets([shared_data / "genesets" / name for name in names], ["Alb", "Xrcc1"])
    terms = sets.groupby("gene")["term"].agg(set)
    assert "Hepatocytes" in terms["Alb"]
    assert "single strand break repair" in terms["Xrcc1"]

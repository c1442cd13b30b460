import pytest

from biotopics.literature.lexicon import read_lexicon

HGNC = """\
hgnc_id\tsymbol\tname\tlocus_group\talias_symbol\tentrez_id
1\tTP53\ttumor protein p53\tprotein-coding gene\t"p53|LFS1"\t7157
2\tIL6\tinterleukin 6\tprotein-coding gene\tIL-6\t3569
3\tIL1B\tinterleukin 1 beta\tprotein-coding gene\t\t3553
4\tMAPK1\tmitogen-activated protein kinase 1\tprotein-coding gene\tERK2\t5594
5\tMAPK3\tmitogen-activated protein kinase 3\tprotein-coding gene\tERK1\t5595
6\tCAT\tcatalase\tprotein-coding gene\t\t847
7\tCYREN\tcell cycle regulator of NHEJ\tprotein-coding gene\tMRI\t78996
8\tROS1\tROS proto-oncogene 1\tprotein-coding gene\tROS\t6098
9\tTBATA\tthymus, brain and testes associated\tprotein-coding gene\tspatial\t219793
10\tEGFR\tepidermal growth factor receptor\tprotein-coding gene\t\t1956
11\tWAS\tWASP actin nucleation promoting factor\tprotein-coding gene\tQQQ7\t7454
12\tCNTN2\tcontactin 2\tprotein-coding gene\t"TAX|QQQ7"\t6900
"""


@pytest.fixture(scope="session")
def hgnc_file(tmp_path_factory):
    """A dozen genes under HGNC's headings, with some of their troublesome aliases."""
    path = tmp_path_factory.mktemp("lexicon") / "hgnc.tsv"
    path.write_text(HGNC)
    return path


@pytest.fixture(scope="session")
def hgnc(hgnc_file):
    return read_lexicon(hgnc_file)

"""A file's gene tags on aliases stand only where something supports them."""

import pytest

from biotopics.literature.alias_tags import NO_GENE, OTHER_GENE, check_alias_tags
from biotopics.literature.lexicon import read_lexicon
from biotopics.literature.records import Abstract, Mention

HGNC = """\
hgnc_id\tsymbol\tname\talias_symbol\tentrez_id
1\tXK\tX-linked Kx blood group antigen\tNAC|QZ9\t7504
2\tLXN\tlatexin\t\t56925
3\tH3P16\tH3 histone pseudogene 16\tp21\t644914
4\tCDKN1A\tcyclin dependent kinase inhibitor 1A\tp21\t1026
5\tSNCA\tsynuclein alpha\t\t6622
6\tMAPT\tmicrotubule associated protein tau\ttau\t4137
7\tCOL11A2\tcollagen type XI alpha 2 chain\tPARP\t1302
"""


@pytest.mark.parametrize(
    ("text", "names", "tagged_as", "ids", "reasons"),
    [
        ("NAC removed the ROS.", ["NAC"], "7504", [], [NO_GENE]),
        ("We gave N-acetylcysteine (NAC).", ["NAC"], "6622", [], [NO_GENE]),
        ("We gave 10 muM.", ["muM"], "56925", [], [NO_GENE]),
        ("Then p21 rose.", ["p21"], "644914", ["CDKN1A"], [OTHER_GENE]),
        ("Then p21 rose.", ["p21"], "1026", ["1026"], []),
        ("PARP was cleaved.", ["PARP"], "1302", ["PARP1"], [OTHER_GENE]),
        ("Collagen XI holds PARP.", ["Collagen XI", "PARP"], "1302", ["1302", "1302"], []),
        ("Then tau rose.", ["tau"], "4137", ["4137"], []),
        ("Then XK rose.", ["XK"], "7504", ["7504"], []),
        ("Then QZ9 rose.", ["QZ9"], "7504", ["7504"], []),
        ("Kx antigen, or NAC, rose.", ["Kx antigen", "NAC"], "7504", ["7504", "7504"], []),
        ("Mouse NAC rose.", ["NAC"], "22439", ["22439"], []),
    ],
)
def test_a_tag_on_an_alias_needs_support(tmp_path, text, names, tagged_as, ids, reasons):
    (tmp_path / "hgnc.tsv").write_text(HGNC)
    mentions = tuple(
        Mention(text.index(name), text.index(name) + len(name), name, "Gene", (tagged_as,))
        for name in names
    )
    lexicon, dropped = read_lexicon(tmp_path / "hgnc.tsv"), []
    (checked,) = check_alias_tags([Abstract("1", None, text, mentions)], lexicon, dropped)
    assert [id_ for mention in checked.mentions for id_ in mention.ids] == ids
    assert [item.reason for item in dropped] == reasons

import pytest

from biotopics.pipeline.locations import PACKAGE
from biotopics.pipeline.source_hash import dependencies, source_hash


def build(folder, **changes):
    """A script and a small library, in which `unused` is the only module out of its reach."""
    files = {
        "script": "import os\nfrom biotopics.a import direct",
        "biotopics/__init__": "",
        "biotopics/a/__init__": "",
        "biotopics/a/direct": "def f():\n    from ..late import g\nfrom . import sibling",
        "biotopics/a/sibling": "import biotopics.a.direct",
        "biotopics/late": "g = 1",
        "biotopics/unused": "",
    }
    for name, text in files.items():
        path = folder / f"{name}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + changes.get(path.stem, ""))
    return source_hash([folder / "script.py"], folder / "biotopics")


@pytest.mark.parametrize("module", ["script", "direct", "sibling", "late", "__init__", "unused"])
def test_an_edit_changes_the_hash_only_if_the_script_reaches_it(tmp_path, module):
    before = build(tmp_path / "before")
    after = build(tmp_path / "after", **{module: "\nx = 2"})
    assert (before == after) == (module == "unused")


@pytest.mark.parametrize("text", ["from biotopics import CTM", "import biotopics\nbiotopics.CTM"])
def test_a_lazy_public_name_leads_to_its_own_model_and_no_other(tmp_path, text):
    script = tmp_path / "script.py"
    script.write_text(text)
    reached = dependencies([script])
    assert PACKAGE / "models" / "ctm.py" in reached
    assert PACKAGE / "models" / "gibbs.py" not in reached

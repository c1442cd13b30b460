"""The layers of docs/architecture.md, checked on every import, direct or not."""

import re
import subprocess
import sys

import pytest

from biotopics.pipeline.locations import PACKAGE, WORKFLOW
from biotopics.pipeline.source_hash import dependencies, imported_names

MAY_IMPORT = {
    "models": set(),
    "reading": set(),
    "plots": {"topics"},
    "evaluation": {"models"},
    "topics": {"models", "evaluation"},
    "literature": {"models", "evaluation", "topics", "reading"},
    "expression": {"models", "evaluation", "topics", "reading"},
    "pipeline": {"models"},
    "report": {"pipeline"},
}
LAYERS = sorted(path.parent.name for path in PACKAGE.glob("*/__init__.py"))


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_reaches_only_those_below_it(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        reached = {file.relative_to(PACKAGE).parts[0] for file in dependencies([path])}
        assert reached.intersection(LAYERS) <= {layer, *MAY_IMPORT[layer]}, path


def test_the_library_never_imports_snakemake():
    for path in PACKAGE.rglob("*.py"):
        assert "snakemake" not in {name.split(".")[0] for name in imported_names(path)}, path


def test_reading_the_rules_loads_no_slow_library():
    """Every cluster job reads the rules again, twice under Slurm."""
    lines = [
        line
        for path in (WORKFLOW / "rules").glob("*.smk")
        for line in re.findall(r"^from biotopics\S* import", path.read_text(), re.MULTILINE)
    ]
    program = "".join(f"{line} __name__\n" for line in lines) + "import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=WORKFLOW, text=True)
    assert "biotopics.pipeline.config" in loaded.split()
    assert not {"numba", "pandas", "sklearn", "matplotlib", "anndata"} & set(loaded.split())

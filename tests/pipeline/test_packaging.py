import importlib.util
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from biotopics.pipeline.locations import ROOT, WORKFLOW
from biotopics.pipeline.source_hash import imported_names


@pytest.fixture(scope="module")
def generate():
    spec = importlib.util.spec_from_file_location("generate", ROOT / "tools" / "generate.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_every_imported_library_is_pinned():
    pins = (ROOT / "envs" / "requirements.txt").read_text().lower().split()
    pinned = {pin.split("==")[0] for pin in pins}
    imported = {
        name.split(".")[0] for path in WORKFLOW.rglob("*.py") for name in imported_names(path)
    }
    providers = packages_distributions()
    for module in imported - sys.stdlib_module_names - {"biotopics"}:
        assert pinned & {name.lower() for name in providers[module]}, module


def test_the_wheel_carries_every_part_of_the_workflow():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    parts = {f"workflow/{path.name}" for path in WORKFLOW.glob("[!._]*")}
    assert parts <= {*wheel["packages"], *wheel["force-include"]}


def test_the_conda_environment_is_in_step_with_the_pins(generate):
    text = (ROOT / "envs" / "biotopics.yaml").read_text()
    assert text == generate.conda_environment(), "run `make generated`"


def test_the_config_page_is_in_step_with_the_schema(generate):
    text = (ROOT / "docs" / "config.md").read_text(encoding="utf-8")
    assert text.endswith(generate.config_reference()), "run `make generated`"

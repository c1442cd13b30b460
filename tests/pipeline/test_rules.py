"""What every rule promises, read from the rule files."""

import re

import pytest

from biotopics.pipeline.locations import WORKFLOW

RULE = re.compile(r"^(?:rule|checkpoint) (\w+):\n((?:    .*\n)+)", re.MULTILINE)
RULES = {
    name: body
    for path in (WORKFLOW / "rules").glob("*.smk")
    for name, body in RULE.findall(path.read_text(encoding="utf-8"))
}


@pytest.mark.parametrize("name", sorted(RULES))
def test_a_rule_has_a_log_threads_memory_run_time_and_an_environment(name):
    for directive in ("log:", "threads:", "mem_mb=", "runtime=", "conda:"):
        assert directive in RULES[name]


@pytest.mark.parametrize("name", sorted(RULES.keys() - {"download", "publish", "verify"}))
def test_a_rule_hashes_the_script_that_it_runs(name):
    """A download depends on no code, and the other two run whenever they are asked for."""
    scripts = re.findall(r'"\.\./scripts/(.+)"', RULES[name])
    assert re.findall(r'\bcode\(\s*"([^"]+)"', RULES[name]) == scripts


def test_every_script_belongs_to_a_rule():
    for script in (WORKFLOW / "scripts").glob("*.py"):
        assert any(f"/{script.name}" in body for body in RULES.values()), script

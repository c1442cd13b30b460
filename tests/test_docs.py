"""The manual's code runs, its configs are valid, its commands plan a run, and its links lead on.

Each page gets an empty folder, in which its blocks are taken in order:

- ``python`` blocks run, in one namespace.
- ``yaml`` blocks are checked as configs. One that opens with ``# NAME.yaml`` is saved under that
  name, with an empty stand-in for each file that it names.
- In ``bash`` blocks, ``snakemake``, ``biotopics`` and ``make`` commands are dry-run, and any other
  command's scripts must exist.
"""

import re
import shlex
import subprocess
from pathlib import Path

import pytest
import yaml

from biotopics import cli
from biotopics.pipeline.config import read_config
from biotopics.pipeline.schema import validate
from biotopics.report.inputs import own_files
from biotopics.report.real_run import MANIFEST, PUBLISHED

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "results/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:|#)([^)#]+)")
SCRIPT = re.compile(r"(\.ci|benchmarks|tools|tests|examples|profiles)/[\w./-]+")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@every_page
def test_links_lead_to_files(page):
    targets = LINK.findall(BLOCK.sub("", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@every_page
def test_code_and_commands_run_as_written(page, tmp_path, monkeypatch, dry_run):
    monkeypatch.chdir(tmp_path)
    for folder in ("examples", "profiles"):
        Path(folder).symlink_to(ROOT / folder)
    PUBLISHED.mkdir(parents=True)
    (PUBLISHED / MANIFEST).touch()
    namespace = {"__name__": "__main__"}
    for language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            exec(compile(code, str(page), "exec"), namespace)
        elif language == "yaml":
            check_config(code)
        elif language in ("bash", "sh"):
            for words in commands(code):
                check_command(words, dry_run)


@pytest.fixture(scope="module")
def dry_run(run_snakemake):
    """Plan a run. That takes seconds, so a command that several pages give is planned once."""
    planned = set()

    def plan(arguments):
        if "--report" in arguments:  # it needs a finished run, so only that run is planned
            at = arguments.index("--report")
            arguments = arguments[:at] + arguments[at + 2 :]
        for path in [word for word in arguments if word.endswith(".yaml")]:
            add_stand_ins(read_config(Path(path)))
        line = re.sub(r"--cores \w+ ?", "", shlex.join(arguments)).strip()
        key = (line, *(path.read_text() for path in sorted(Path().glob("*.yaml"))))
        if key not in planned:
            planned.add(key)
            run_snakemake("--dry-run", "--quiet", "all", "--nolock", *arguments, cwd=Path.cwd())

    return plan


def check_config(code):
    config = validate({"datasets": []} | yaml.safe_load(code))
    if name := re.match(r"# (\S+\.yaml)", code):
        Path(name[1]).write_text(code, encoding="utf-8")
        add_stand_ins(config)


def add_stand_ins(config):
    for name in own_files({"datasets": []} | config):
        path = Path(name.replace("*", "a"))
        if ":" not in name and path.resolve().is_relative_to(Path.cwd()) and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()


def commands(code):
    for line in code.replace("\\\n", " ").splitlines():
        for command in line.split("&&"):
            if words := shlex.split(command, comments=True):
                yield words


def check_command(words, dry_run):
    program, *arguments = words
    program = Path(program).name
    if program == "snakemake":
        dry_run(arguments)
    elif [program, *arguments] == ["biotopics", "init"]:
        cli.init()
        add_stand_ins(read_config(Path("config.yaml")))
    elif program == "biotopics":
        assert arguments[0] == "run"
        dry_run(arguments[1:])
    elif program == "make":
        subprocess.run(["make", "--dry-run", *arguments], cwd=ROOT, check=True, capture_output=True)
    else:
        scripts = [word for word in words if SCRIPT.fullmatch(word)]
        assert [script for script in scripts if not (ROOT / script).exists()] == []

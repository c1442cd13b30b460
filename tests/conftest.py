"""Fixtures for the tests that need the real data or the whole workflow."""

import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def shared_data():
    """The mirror of the real data. A test that asks for it is skipped where it is absent."""
    folder = REPOSITORY.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real data are not beside the checkout")
    return folder


@pytest.fixture(scope="session")
def run_snakemake():
    """Run the workflow in a folder. The result's `stdout` is all that the terminal would show."""

    def run(*arguments, cwd, check=True, snakefile=REPOSITORY / "Snakefile"):
        command = [sys.executable, "-m", "snakemake", "--snakefile", snakefile, *arguments]
        result = subprocess.run(
            command,
            cwd=cwd,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # so that a test can signal the run and not itself
        )
        assert not check or result.returncode == 0, result.stdout
        return result

    return run

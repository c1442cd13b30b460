from pathlib import Path

import pytest

from biotopics import cli
from biotopics.pipeline.config import load_config


def test_init_writes_a_valid_config_and_never_replaces_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli.init()
    assert all(entry["study"] is None for entry in load_config({}, [])["datasets"])

    Path("config.yaml").write_text("my work")
    with pytest.raises(SystemExit, match="already exists"):
        cli.init()
    assert Path("config.yaml").read_text() == "my work"

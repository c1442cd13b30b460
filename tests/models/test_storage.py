"""Saved models come back whole, and damaged ones are refused."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from biotopics import CTM, PLSA, CollapsedVariationalLDA, GibbsLDA, load
from biotopics.errors import InputError
from biotopics.models import storage

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
X = pd.DataFrame([[9, 8, 0, 1], [0, 1, 7, 9], [4, 4, 5, 4]], columns=["007", "NA", "β-actin", "=x"])


@pytest.mark.parametrize("Model", [GibbsLDA, CollapsedVariationalLDA, PLSA, CTM])
def test_a_saved_model_comes_back_whole(Model, tmp_path):
    model = Model(np.int64(2), max_iter=30, random_state=0).fit(X)
    model.save(tmp_path / "my model")
    loaded = load(tmp_path / "my model")
    assert type(loaded) is Model
    np.testing.assert_equal(vars(loaded), vars(model))
    np.testing.assert_array_equal(loaded.transform(X), model.transform(X))


@pytest.mark.parametrize(
    "damage",
    [lambda b: b[: len(b) // 2], lambda b: b[:300] + b"????" + b[304:], lambda b: b"", bytes.upper],
)
def test_a_damaged_file_is_named(damage, tmp_path):
    path = tmp_path / "model.npz"
    PLSA(2).fit(X).save(path)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=r"model\.npz is damaged"):
        load(path)


def test_a_later_format_asks_for_an_upgrade(tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(storage, "FORMAT_VERSION", 99)
        PLSA(2).fit(X).save(tmp_path / "model.npz")
    with pytest.raises(InputError, match="Upgrade"):
        load(tmp_path / "model.npz")


def test_a_failed_save_keeps_the_older_file(tmp_path, monkeypatch):
    def full_disk(file, **_):
        file.write(b"half")
        raise OSError("No space left on device")

    PLSA(2).fit(X).save(tmp_path / "model.npz")
    monkeypatch.setattr(np, "savez", full_disk)
    with pytest.raises(OSError, match="No space"):
        PLSA(3).fit(X).save(tmp_path / "model.npz")
    assert load(tmp_path / "model.npz").n_components == 2
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize("Model", [GibbsLDA, CollapsedVariationalLDA, PLSA, CTM])
@pytest.mark.parametrize("version", range(1, storage.FORMAT_VERSION + 1))
def test_a_model_of_every_released_format_opens_whole(Model, version):
    """The files were fitted to X by the release that began each format. Never rewrite them."""
    model = load(Path(__file__).parent / "saved" / f"format{version}" / f"{Model.__name__}.npz")
    fresh = Model(2, random_state=0).fit(X)
    assert vars(model).keys() == vars(fresh).keys()
    assert list(model.feature_names_in_) == list(X.columns)
    np.testing.assert_allclose(model.transform(X), model.doc_topic_, atol=0.1)
    assert model.components_[model.doc_topic_[0].argmax(), :2].sum() > 0.8

"""The saved form of a model: a NumPy `.npz` archive, with no pickle.

Each fitted array is a member under its attribute's name. The member `header` is UTF-8 JSON with
the format version, the class, its parameters, and the fitted numbers and names.
"""

import json
import zipfile
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

import biotopics
from biotopics.errors import InputError
from biotopics.files import atomic_path

FORMAT_VERSION = 1
_MODELS = ("GibbsLDA", "CollapsedVariationalLDA", "PLSA", "CTM")


def save(model: Any, path: str | PathLike[str]) -> None:
    """Write `model` to exactly `path`. A write that fails leaves an older file there as it was."""
    fitted = {name: value for name, value in vars(model).items() if name.endswith("_")}
    arrays: dict[str, Any] = {
        name: value
        for name, value in fitted.items()
        if isinstance(value, np.ndarray) and value.dtype != object
    }
    parameters = model.get_params()
    if isinstance(parameters["random_state"], np.random.RandomState):
        parameters["random_state"] = None  # its state has moved on since the fit
    header = {
        "format_version": FORMAT_VERSION,
        "model": type(model).__name__,
        "parameters": parameters,
        "fitted": {name: value for name, value in fitted.items() if name not in arrays},
    }
    text = json.dumps(header, default=lambda numpy_value: numpy_value.tolist())
    with atomic_path(Path(path)) as partial, partial.open("wb") as file:
        np.savez(file, header=np.frombuffer(text.encode(), np.uint8), **arrays)


def load(path: str | PathLike[str]) -> Any:
    """The model that `model.save(path)` wrote."""
    with Path(path).open("rb") as file:
        try:
            arrays = dict(np.lib.npyio.NpzFile(file, allow_pickle=False))
            header = json.loads(arrays.pop("header").tobytes())
            version, kind = header["format_version"], header["model"]
        except (zipfile.BadZipFile, KeyError, ValueError, EOFError, OSError, RuntimeError) as error:
            raise InputError(
                f"{path} is damaged, or is not a saved biotopics model ({error}). "
                "Restore it from a copy, or fit the model again."
            ) from error
    if version > FORMAT_VERSION or kind not in _MODELS:
        raise InputError(
            f"{path} holds a {kind} in format {version}, which this release cannot read. "
            "Upgrade biotopics."
        )
    model = getattr(biotopics, kind)(**header["parameters"])
    for name, value in (header["fitted"] | arrays).items():
        setattr(model, name, np.array(value, dtype=object) if isinstance(value, list) else value)
    return model

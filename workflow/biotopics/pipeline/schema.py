"""Check a config against the schema, and fill in the schema's defaults.

The schema is JSON Schema, written as one file a stage in ``workflow/schemas``. A file has up to
four parts, each a mapping from key to schema: ``settings`` (top-level keys), ``dataset`` (keys of
any data set), and ``abstracts`` and ``counts`` (keys of a data set of that kind).
"""

import copy
import difflib
import math
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import yaml
from jsonschema import Draft202012Validator as Validator
from jsonschema.exceptions import best_match

from biotopics.errors import InputError
from biotopics.pipeline.locations import WORKFLOW

KINDS = ("abstracts", "counts")
Schema = dict[str, Any]

_WORDS = {"true": True, "false": False, "null": None}
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


@cache
def load_schema() -> dict[str, Schema]:
    """Join the stages' files into the four parts."""
    parts: dict[str, Schema] = {part: {} for part in ("settings", "dataset", *KINDS)}
    general_first = sorted(
        (WORKFLOW / "schemas").glob("*.yaml"), key=lambda path: (path.stem != "general", path)
    )
    for path in general_first:
        for part, keys in yaml.safe_load(path.read_bytes()).items():
            if repeated := sorted(parts[part].keys() & keys.keys()):
                raise ValueError(f"{path} defines {part} keys that another file has: {repeated}")
            parts[part] |= keys
    return parts


def validate(config: dict[str, Any]) -> dict[str, Any]:
    """Return a copy of the config with every default filled in, or raise InputError."""
    parts = load_schema()
    sections: Schema = {
        key: {} for key, schema in parts["settings"].items() if "properties" in schema
    }
    settings = {"type": "object", "properties": parts["settings"], "required": ["datasets"]}
    checked = _check(sections | config, settings, "")
    checked["datasets"] = [
        _check_dataset(entry, number) for number, entry in enumerate(checked["datasets"], 1)
    ]
    # Names become folders, and some file systems ignore letter case.
    names = [entry["name"].lower() for entry in checked["datasets"]]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"two data sets are named '{name}'. Give each a name of its own.")
    return checked


def _check_dataset(entry: dict[str, Any], number: int) -> dict[str, Any]:
    parts = load_schema()
    place = f"datasets[{entry.get('name', number)}]"
    kinds = [kind for kind in KINDS if kind in entry]
    if len(kinds) != 1:
        if entry and all(isinstance(value, dict) for value in entry.values()):
            raise InputError(
                f"datasets is a list: begin an entry as '- name: {next(iter(entry))}'."
            )
        _refuse_unknown_keys(entry, parts["dataset"] | parts["abstracts"] | parts["counts"], place)
        raise InputError(f"{place} needs exactly one of 'abstracts' and 'counts', with its files.")
    properties = parts["dataset"] | parts[kinds[0]]
    return _check(entry, {"type": "object", "properties": properties, "required": ["name"]}, place)


def _check(value: Any, schema: Schema, place: str) -> Any:
    """Check from the leaves up, so that the message names the innermost fault."""
    if schema.get("type") == "array" and not isinstance(value, list | None):
        value = [value]  # a list of one, written without its brackets
    if value is None and schema.get("type") == "object":
        value = {}  # a section whose lines are all commented out
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError(f"{place}: {value} is not a finite number.")
    if isinstance(value, dict) and "properties" in schema:
        value = _check_mapping(value, schema, place)
    elif isinstance(value, dict) and isinstance(schema.get("additionalProperties"), dict):
        value = {
            _key_as_text(key, place): _check(item, schema["additionalProperties"], f"{place}.{key}")
            for key, item in value.items()
        }
    elif isinstance(value, list) and "items" in schema:
        value = [_check(item, schema["items"], place) for item in value]

    validator = Validator(schema)
    for reading in _readings(value):
        if validator.is_valid(reading):
            # JSON Schema takes 1e3 for an integer, but range() does not.
            whole = isinstance(reading, float) and "integer" in schema.get("type", "")
            return int(reading) if whole and reading.is_integer() else reading

    fault = best_match(validator.iter_errors(value))
    remedy = " Put it in quotes." if _wants_quotes(value, schema) else ""
    meaning = f"\nThe key's meaning: {schema['description']}" if "description" in schema else ""
    raise InputError(f"{place or 'top level'}: {fault.message}.{remedy}{meaning}".strip())


def _check_mapping(value: dict[str, Any], schema: Schema, place: str) -> dict[str, Any]:
    properties = schema["properties"]
    _refuse_unknown_keys(value, properties, place)
    defaults = {key: rule["default"] for key, rule in properties.items() if "default" in rule}
    return {
        key: _check(item, properties[key], f"{place}.{key}".lstrip("."))
        for key, item in (copy.deepcopy(defaults) | value).items()
    }


def _key_as_text(key: Any, place: str) -> str:
    """A key of the user's own choosing, such as a label. YAML reads 1 as a number, no as false."""
    if type(key) not in (str, int):
        raise InputError(f"{place}: a key was read as {key!r}, not as text. Put it in quotes.")
    return str(key)


def _refuse_unknown_keys(value: dict[str, Any], known: Schema, place: str) -> None:
    for key in value:
        if key not in known:
            close = difflib.get_close_matches(str(key).lower(), known, n=1)
            remedy = f"Did you mean '{close[0]}'?" if close else f"Known keys: {', '.join(known)}."
            raise InputError(f"{place or 'top level'}: unknown key '{key}'. {remedy}")


def _readings(value: Any) -> Iterator[Any]:
    """Yield the value, then what else its writer may have meant.

    YAML reads ``1e-3`` as text, and Snakemake leaves nested ``--config`` values as text.
    """
    yield value
    if isinstance(value, str) and value.lower() in _WORDS:
        yield _WORDS[value.lower()]
    if isinstance(value, str) and _NUMBER.fullmatch(value):
        yield int(value) if value.isdigit() else float(value)


def _wants_quotes(value: Any, schema: Schema) -> bool:
    return schema.get("type") == "string" and isinstance(value, int | float)

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from biotopics.errors import InputError
from biotopics.pipeline import schema
from biotopics.pipeline.schema import load_schema, validate

MINE = {"name": "mine", "counts": ["counts.tsv"]}


@pytest.fixture
def fit_section(monkeypatch):
    """Add a section with one key of each type to the schema."""
    keys = {
        "tol": {"type": "number", "exclusiveMinimum": 0, "default": 0.1},
        "sweeps": {"type": "integer", "default": 5},
        "k": {"type": ["integer", "string"], "pattern": "^auto$", "default": "auto"},
        "ks": {"type": "array", "items": {"type": "integer"}, "default": [1, 2]},
        "learn": {"type": "boolean", "default": True},
        "names": {"type": "object", "additionalProperties": {"type": "string"}, "default": {}},
        "label": {"type": "string", "default": ""},
    }
    parts = dict(load_schema())
    parts["settings"] = parts["settings"] | {"fit": {"type": "object", "properties": keys}}
    monkeypatch.setattr(schema, "load_schema", lambda: parts)
    return lambda **fit: validate({"datasets": [MINE], "fit": fit})["fit"]


def every_key(properties):
    for key, rule in properties.items():
        yield key, rule
        yield from every_key(rule.get("properties", {}))


def test_every_key_is_valid_json_schema_with_a_description():
    for part in load_schema().values():
        for key, rule in every_key(part):
            Draft202012Validator.check_schema(rule)
            assert rule.get("description"), key


def test_defaults_fill_every_section_and_checking_twice_changes_nothing():
    config = validate({"datasets": [MINE, {"name": "text", "abstracts": ["a.xml"]}]})
    assert set(load_schema()["settings"]) - set(config) == {"results"}
    assert config["datasets"][0]["note"] == ""
    assert validate(config) == config


@pytest.mark.parametrize(
    ("key", "written", "meant"),
    [
        ("tol", "1e-3", 0.001),
        ("sweeps", "20", 20),
        ("sweeps", "1e3", 1000),
        ("k", "15", 15),
        ("k", "auto", "auto"),
        ("ks", ["5", "15"], [5, 15]),
        ("ks", "5", [5]),
        ("learn", "False", False),
        ("names", {1: "liver"}, {"1": "liver"}),
        ("label", "007", "007"),
        ("label", "true", "true"),
    ],
)
def test_text_becomes_the_type_that_the_key_needs(fit_section, key, written, meant):
    value = fit_section(**{key: written})[key]
    assert value == meant
    assert type(value) is type(meant)


@pytest.mark.parametrize(
    ("key", "written"),
    [
        ("tol", "-1e-3"),
        ("tol", "nan"),
        ("tol", float("nan")),
        ("tol", float("inf")),
        ("sweeps", "2.5"),
        ("k", "many"),
        ("label", 7),
        ("names", {False: "control"}),
    ],
)
def test_a_bad_value_is_refused_with_its_place(fit_section, key, written):
    with pytest.raises(InputError, match=rf"^fit\.{key}: "):
        fit_section(**{key: written})


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"datasets": [MINE], "sead": 1}, "unknown key 'sead'. Did you mean 'seed'"),
        ({"datasets": [MINE | {"Note": ""}]}, r"datasets\[mine\].*Did you mean 'note'"),
        ({"datasets": [{"name": "a", "count": "x"}]}, "Did you mean 'counts'"),
        ({"datasets": [{"name": "a"}]}, "exactly one of"),
        ({"datasets": [MINE | {"abstracts": "x"}]}, "exactly one of"),
        ({"datasets": [{"counts": "x"}]}, r"datasets\[1\]: 'name' is a required"),
        ({"datasets": [MINE | {"name": 2021}]}, "Put it in quotes"),
        ({"datasets": [MINE | {"name": "../up"}]}, "does not match"),
        ({"datasets": [MINE, MINE | {"name": "MINE"}]}, "two data sets are named"),
        ({"datasets": {"mine": {"counts": "x"}}}, "- name: mine"),
        ({"datasets": []}, "non-empty"),
    ],
)
def test_a_mistake_is_named_with_its_remedy(config, message):
    with pytest.raises(InputError, match=message):
        validate(config)


def test_a_section_whose_lines_are_all_commented_out_takes_its_defaults(fit_section):
    assert validate({"datasets": [MINE], "fit": None})["fit"] == fit_section()


ANY_YAML = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(key=st.sampled_from(list(load_schema()["settings"])), value=ANY_YAML)
def test_any_value_is_either_accepted_for_good_or_refused_with_a_message(key, value):
    try:
        config = validate({"datasets": [MINE], key: value})
    except InputError as error:
        assert key in str(error)
    else:
        assert validate(config) == config

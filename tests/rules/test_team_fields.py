"""Fields keep their types, and go by a team's own names."""

import json
from pathlib import Path

import pytest

from curate.readers.formats import read

ANSWER = "One pass over the training set."
WRITERS = {
    "a.json": lambda name, value: f'[{{"term": "Epoch", "definition": "{ANSWER}", "{name}": {value}}}]',
    "a.yaml": lambda name, value: f"- term: Epoch\n  definition: {ANSWER}\n  {name}: {value}\n",
    "a.csv": lambda name, value: f"term,definition,{name}\nEpoch,{ANSWER},{value}\n",
    "a.md": lambda name, value: f"---\n{name}: {value}\n---\n# Epoch\n\n{ANSWER}\n",
}


def fields(name, text):
    return next(each for each in read(name, text.encode()).entries if each.kind != "container").fields


@pytest.fixture
def invalid(check):
    def findings(schema, files):
        found = check({"curate.toml": 'schema = "own.schema.json"', "own.schema.json": json.dumps(schema), **files})
        return [each for each in found if each["rule"] == "schema/invalid"]

    return findings


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    ("key", "written", "value"),
    [
        *(("level", "3", 3), ("level", "0", 0), ("weight", "-2.5", -2.5), ("core", "false", False)),
        *(("guid", "12", "12"), ("tags", "1.10", ["1.10"]), ("sources", "1984", ["1984"])),
        ("serial", "1" * 30, "1" * 30),
    ],
)
def test_values_keep_their_types(name, key, written, value):
    assert repr(fields(name, WRITERS[name](key, written))[key]) == repr(value)


@pytest.mark.parametrize("written", ["no", "007", "'3'", "!!str 3", "2024-13-01", "1e999"])
def test_yaml_has_no_types_of_its_own(written):
    assert fields("a.yaml", WRITERS["a.yaml"]("level", written))["level"] == written.split()[-1].strip("'")


def test_sides_stay_as_written():
    (entry,) = read("a.yaml", b"- term: 1.10\n  definition: 2.50\n").entries
    assert (entry.term.text, entry.body.text) == ("1.10", "2.50")


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    ("demand", "written", "message"),
    [
        ({"enum": [1, 2, 3]}, "3", None),
        ({"enum": [1, 2, 3]}, "4", "must be one of 1, 2, 3, not 4"),
        ({"maximum": 2}, "3", "must be at most 2"),
        ({"type": "boolean"}, "3", "must be true or false"),
        ({"type": "string"}, "3", None),
        ({"type": "string", "enum": ["1.10"]}, "1.10", None),
        ({"anyOf": [{"const": "true"}, {"const": "never"}]}, "true", None),
        ({"oneOf": [{"type": "string"}, {"type": "number"}]}, "3", None),
        ({"type": "string", "minLength": 2}, "3", "is shorter than 2 characters"),
    ],
)
def test_a_schema_sees_the_type_or_the_text(name, demand, written, message, invalid):
    found = invalid({"properties": {"level": demand}}, {name: WRITERS[name]("level", written)})
    assert [each["message"] for each in found] == ([f"`level` {message}"] if message else [])


def test_a_quoted_number_is_called_text(invalid):
    (found,) = invalid({"properties": {"level": {"enum": [3]}}}, {"a.json": WRITERS["a.json"]("level", '"3"')})
    assert found["message"].endswith("not the text “3”")


@pytest.mark.parametrize(
    "draft",
    [
        "http://json-schema.org/draft-04/schema#",
        "http://json-schema.org/draft-07/schema#",
        "https://json-schema.org/draft-07/schema",
    ],
)
def test_an_older_draft(draft, invalid):
    schema = {
        "$schema": draft,
        "properties": {"tags": {"items": [{"$ref": "#/definitions/area"}]}},
        "dependencies": {"tags": ["owner"]},
        "definitions": {"area": {"enum": ["ml"]}},
    }
    assert sorted(each["message"] for each in invalid(schema, {"a.csv": WRITERS["a.csv"]("tags", "art")})) == [
        "`tags` item 1 must be one of ml, not art",
        "this entry has no `owner`",
    ]


@pytest.mark.parametrize("name", ["a.yaml", "a.md"])
@pytest.mark.parametrize(("key", "value"), [("status", "[read, kept]"), ("references", "[{title: Mills, year: 1999}]")])
def test_usual_shapes_fit_the_built_in_schema(name, key, value, check):
    assert check({name: WRITERS[name](key, value)}) == []


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("a.md", WRITERS["a.md"]("level", 1), "a line `Owner: …` under the entry, or `owner: …` to the front matter"),
        ("a.yaml", WRITERS["a.yaml"]("level", 1), "the key `owner`"),
        ("a.txt", f"Epoch\t{ANSWER}\n", "a column that the header calls `owner`"),
        ("a.txt", f"#separator:tab\nEpoch\t{ANSWER}\n", "a `#columns:` line"),
    ],
)
def test_a_finding_says_how_to_add_a_field(name, text, advice, invalid):
    (found,) = invalid({"required": ["owner"]}, {name: text})
    assert advice in found["help"]


@pytest.mark.parametrize(
    "schema",
    [
        {"allOf": [{"required": ["data_owner"]}]},
        {"$ref": "#/$defs/own", "$defs": {"own": {"required": ["data_owner"]}}},
        {"if": {"required": ["term"]}, "then": {"required": ["data_owner"]}},
        {"dependentRequired": {"term": ["data_owner"]}},
    ],
)
def test_a_demanded_field_is_found_however_it_is_spelled(schema, invalid):
    assert invalid(schema, {"a.csv": WRITERS["a.csv"]("Data Owner", "Sam")}) == []
    assert len(invalid(schema, {"a.csv": WRITERS["a.csv"]("Keeper", "Sam")})) == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", f"Keeper,Gist,Thing\nSam,{ANSWER},Epoch\n"),
        ("a.txt", f"#separator:tab\n#columns:Keeper\tGist\tThing\nSam\t{ANSWER}\tEpoch\n"),
        ("a.json", json.dumps([{"Keeper": "Sam", "Gist": ANSWER, "Thing": "Epoch"}])),
    ],
)
def test_a_teams_own_names(name, text, write, curate):
    write({"curate.toml": '[fields]\nterm = ["Thing"]\ndefinition = ["Gist"]\nowner = ["Keeper"]', name: text})
    (entry,) = curate("entries", "--format", "json").json["entries"]
    assert (entry["term"], entry["body"], entry["fields"]) == ("Epoch", ANSWER, {"owner": "Sam"})


@pytest.mark.parametrize("out", ["out.md", "out.json", "out.txt"])
def test_an_export_keeps_the_types(out, write, curate):
    own = {"level": 0, "rate": 1e-07, "core": False, "code": "3", "status": ["a", "b"], "sources": [{"year": 1999}]}
    write({"a.json": json.dumps([{"term": "Epoch", "definition": ANSWER, **own}])})
    assert curate("export", "a.json", "--out", out).code == 0
    found = fields(out, Path(out).read_text())
    assert json.dumps({key: found[key] for key in own}) == json.dumps(own)

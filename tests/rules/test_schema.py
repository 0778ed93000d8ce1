import json

import pytest

from curate.model.schemas import schema

NOTE = "# Epoch\n\nOne pass over the training set.\n"


def messages(findings):
    return [finding["message"] for finding in findings if finding["rule"] == "schema/invalid"]


def test_a_team_can_require_a_source(check):
    files = {
        "curate.toml": '[schema]\nrequired = ["sources"]',
        "a.md": NOTE,
        "b.md": "---\nsource: Lecture 2\n---\n# Batch\n\nThe examples behind one update.\n",
    }
    (finding,) = check(files)
    assert (finding["path"], finding["message"]) == ("a.md", "this entry has no `sources`")


def test_a_schema_file_may_refer_to_its_own_parts(check):
    own = {"properties": {"status": {"$ref": "#/$defs/stage"}}, "$defs": {"stage": {"enum": ["new", "done"]}}}
    files = {
        "curate.toml": 'schema = "own.json"',
        "own.json": json.dumps(own),
        "a.md": f"---\nstatus: old\n---\n{NOTE}",
    }
    assert messages(check(files)) == ["`status` must be one of new, done, not old"]


def test_a_remote_reference_is_refused_and_not_fetched(write, curate, monkeypatch):
    monkeypatch.setattr("urllib.request.urlopen", lambda *_: 1 / 0)
    write({"curate.toml": '[schema]\n"$ref" = "https://example.invalid/s.json"', "a.md": NOTE})
    result = curate("check")
    assert result.code == 2
    assert "only references inside the schema" in result.err


def test_a_row_with_no_term(check):
    assert messages(check({"a.tsv": "\tOne pass over the data.\n"})) == ["`term` is empty"]


def test_an_empty_definition_is_only_a_stub(check):
    assert [finding["rule"] for finding in check("## Epoch\n")] == ["stub/empty"]


@pytest.mark.parametrize("name", [*sorted(schema("entry")["properties"].keys() - {"term", "definition"}), "other"])
@pytest.mark.parametrize("value", ["a", ["a"], ["a", 1], [["a"]], {"a": "b"}, 3])
def test_the_validator_is_spared_only_where_it_would_find_nothing(check, name, value):
    deck = {"a.json": json.dumps([{"term": "Epoch", "definition": "One pass over the training set.", name: value}])}
    spared = messages(check(deck))
    assert spared == messages(check({**deck, "curate.toml": '[schema]\ntype = "object"'}))

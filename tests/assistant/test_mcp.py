"""The server, as the SDK's own client meets it."""

import json
import os
import sys
from pathlib import Path

import anyio
import pytest
from mcp import Client, StdioServerParameters
from models import EXAM_MISTAKES, RECORD, fault

from curate.assistant.protocol import server

NOTES = "## Canberra\n\nThe largest city of Australia.\n\n## Leat\n\ntbd\n"


@pytest.fixture
def call(write):
    """Calls a tool of one server. Gives its result, or the text of its error."""
    write({"a.md": NOTES})
    running = server()

    async def ask(tool, arguments):
        async with Client(running) as client:
            result = await client.call_tool(tool, arguments)
        return result.content[0].text if result.is_error else result.structured_content

    return lambda tool, **arguments: anyio.run(ask, tool, arguments)


def answer(call, reply, **options):
    request = call("next_request", model="m", **options)
    return call("submit_reply", model="m", id=request["id"], reply=reply)


@pytest.mark.slow
def test_it_speaks_on_standard_streams(write):
    async def talk():
        command = ["-m", "curate", "mcp", "notes"]
        async with Client(StdioServerParameters(command=sys.executable, args=command, env=dict(os.environ))) as client:
            return await client.list_tools(), await client.call_tool("check_notes", {})

    write({"notes/a.md": NOTES})
    listed, checked = anyio.run(talk)
    assert [tool.name for tool in listed.tools if not tool.annotations.read_only_hint] == ["submit_reply"]
    assert [each["rule"] for each in checked.structured_content["findings"]] == ["stub/placeholder"]


def test_a_text_is_checked_against_the_notes_and_not_saved(call):
    found = call("check_text", text="## Canberra\n\nThe largest city of Australia.\n")["findings"]
    assert ([each["rule"] for each in found], [each.name for each in Path().iterdir()]) == (
        ["duplicate/exact"],
        ["a.md"],
    )


@pytest.mark.parametrize(
    ("formula", "concept", "status"),
    [("1/(1 - e^{-x})", "sigmoid", "wrong"), ("(a+b)^2 = a^2 + 2ab + b^2", "", "verified"), ("(a", "", "malformed")],
)
def test_a_formula_is_judged(formula, concept, status, call):
    assert [each["status"] for each in call("judge_formula", formula=formula, concept=concept)["verdicts"]] == [status]


def test_an_assistant_proofreads_and_drafts_and_changes_no_note(call, curate):
    answer(call, {"faults": list(map(fault, EXAM_MISTAKES))})
    assert answer(call, json.dumps({"faults": [fault("largest", "capital")]}))["entries_read"] == 2
    assert answer(call, {"drafts": [{"task": "1", "text": "A mill's channel."}]}, write=True)["drafts"] == 1
    assert call("next_request", model="m", write=True)["left"] == 0
    assert Path("a.md").read_text() == NOTES
    assert "fact/proofread" in [each["rule"] for each in call("check_notes", path="a.md")["findings"]]
    curate("fix", "--proposed")
    assert "The capital city" in Path("a.md").read_text()


def test_one_that_fails_the_exam_records_nothing(call):
    assert "failed the exam" in answer(call, {"faults": []})
    assert "no request has this id" in call("submit_reply", model="m", id="curate-1", reply="{}")
    assert not RECORD.exists()


def test_useless_replies_come_to_an_end(call):
    answer(call, {"faults": list(map(fault, EXAM_MISTAKES))})
    assert all("not the JSON" in answer(call, "Fine!")["troubles"][0] for _ in range(2))
    assert call("next_request", model="m") == {"left": 0, "given_up": 1}


def test_nothing_outside_the_collection_is_read(call, tmp_path_factory):
    (secret := tmp_path_factory.mktemp("outside") / "s.md").write_text("## Hidden\n\ntbd\n")
    Path("link.md").symlink_to(secret)
    for path in (str(secret), os.path.relpath(secret), "link.md"):
        assert "outside the collection" in call("check_notes", path=path)
        assert "outside the collection" in call("check_text", text="a", name=path)
    answer(call, {"faults": list(map(fault, EXAM_MISTAKES))})
    assert "Hidden" not in str([call("check_notes"), call("next_request", model="m")])


def test_a_part_of_a_collection_is_not_served(write, curate):
    write({"curate.toml": "", "notes/a.md": NOTES})
    assert "serve that" in curate("mcp", "notes").err


def test_a_config_that_includes_only_some_files_leaves_texts_and_formulas_checked(call, write):
    write({"curate.toml": 'include = ["/terms/*.md"]', "terms/a.md": NOTES})
    assert len(call("check_text", text="## Weir\n\ntbd\n")["findings"]) == 1
    assert call("judge_formula", formula="12 + 12 = 25")["verdicts"][0]["status"] == "wrong"

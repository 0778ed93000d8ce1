"""What the protocol demands of a server, whatever the editor."""

from pathlib import Path

import pytest
from server.editing import STUB, TYPO, WATCHING, Editor, codes

from benchmarks.client import uri

pytestmark = pytest.mark.slow

WHERE = {"textDocument": {"uri": "file:///a.md"}, "position": {"line": 0, "character": 0}}


def test_a_request_before_the_start_or_after_the_end_is_refused(write):
    with Editor([], is_started=False) as editor:
        with pytest.raises(RuntimeError, match="-32002"):
            editor.request("textDocument/hover", WHERE)
        editor.initialize([], {})
        editor.request("shutdown")
        with pytest.raises(RuntimeError, match="-32600"):
            editor.request("textDocument/hover", WHERE)
        editor.notify("exit")
        assert editor.process.wait(30) == 0


def test_a_position_past_the_end_of_a_line_is_its_end(write):
    write({"a.md": "## Sum\r\n\r\n12 + 12 = 25\r\n"})
    with Editor([Path()]) as editor:
        editor.open("a.md")
        assert editor.hover("a.md", 2, 500)["contents"]["value"].startswith("Wrong")


def test_an_editor_that_knows_only_commands_gets_commands(write):
    write({"a.md": TYPO})
    with Editor([Path()], {"textDocument": {}, "workspace": {"applyEdit": True}}) as editor:
        (found,) = editor.open("a.md")
        where = {"textDocument": {"uri": uri("a.md")}, "range": found["range"], "context": {"diagnostics": []}}
        offered = editor.request("textDocument/codeAction", where)
        assert {each["command"] for each in offered} == {"curate.apply", "curate.record"}
        editor.request("workspace/executeCommand", {key: offered[0][key] for key in ("command", "arguments")})
        (asked,) = (each for each in editor.heard if each.get("method") == "workspace/applyEdit")
        assert asked["params"]["edit"]["changes"][uri("a.md")][0]["newText"] == "definitely"


def test_a_config_above_the_workspace_is_followed_though_the_editor_watches(write):
    write({"curate.toml": "", "inner/a.md": STUB})
    with Editor([Path("inner")], WATCHING) as editor:
        assert codes(editor.open("inner/a.md")) == ["stub/placeholder"]
        write({"curate.toml": 'ignore = ["stub"]'})
        assert editor.diagnostics("inner/a.md", until=lambda found: not found) == []

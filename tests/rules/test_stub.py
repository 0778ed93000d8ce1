def rules(findings):
    return [each["rule"].removeprefix("stub/") for each in findings if each["rule"].startswith("stub/")]


def test_placeholders_are_configurable(check):
    files = {"a.md": "## Orbit\n\nAsk the owl!\n"}
    assert (rules(check(files)), rules(check({**files, "curate.toml": 'placeholders = ["ask the owl"]'}))) == (
        [],
        ["placeholder"],
    )


def test_a_draft_is_incomplete_and_passes_the_gate(write, curate):
    write({"a.md": "## Recall (draft)\n\nTP / (TP - FN)\n\n## Orbit\n\nThe path of one body around another.\n"})
    result = curate("check", "--format", "json")
    assert (result.code, result.json["summary"]["completeness"]) == (0, 0.5)


def test_links(check):
    files = {
        "a.md": "## Orbit\n\nSee [[Moon]], [[Comet|comets]], [b](b.md), [c](c.md) and [web](https://example.org/x).\n",
        "b.md": "## Moons\n\nBodies that circle a planet (see eclipse).\n",
    }
    assert [each["message"] for each in check(files, "--select", "link", info=True)] == [
        f"“{name}” does not exist" for name in ("Comet", "c.md", "eclipse")
    ]

import pytest


def rules(findings):
    return [each["rule"].removeprefix("stub/") for each in findings if each["rule"].startswith("stub/")]


@pytest.mark.parametrize(
    ("body", "rule"),
    [
        ("T.B.A.", "placeholder"),
        ("[will add after the exam]", "placeholder"),
        ("à compléter plus tard", "placeholder"),
        ("後で書く", "placeholder"),
        ("q", "placeholder"),
        ("asdfasdf", "placeholder"),
        ("TODO: ask about the proof", "placeholder"),
        ("<div><br></div>", "empty"),
        ("<!-- some day -->", "empty"),
        ("[insert answer]", "template"),
        ("Meaning:\nExample:", "template"),
        ("It is just tidal locking.", "repeats-term"),
        ("https://example.org/moon", "pointer"),
        ("see chapter 4 of the textbook", "pointer"),
        ("See orbital resonance.", "dead-end"),
        ("When a moon turns once for each of its", "cut-off"),
        ("It has three causes:", "cut-off"),
        ("The time that it takes is given by", "missing-formula"),
        ("A moon keeps one face to its planet. FIXME check this", "todo"),
    ],
)
def test_stubs(body, rule, check):
    assert rules(check(f"## Tidal locking\n\n{body}\n")) == [rule]


@pytest.mark.parametrize(
    ("term", "body"),
    [
        ("Symbol for charge", "q"),
        ("Twenty in Roman numerals", "XX"),
        ("Is the moon a planet?", "No"),
        ("Boiling point of a vacuum", "N/A"),
        ("Orbit", "![an ellipse](https://example.org/o.png)"),
        ("Focus", "the point that the rays are bent to"),
        ("Further reading", "https://example.org/moon"),
        ("TODO comment", "A TODO marks work that is left to do."),
        ("Loop", "```\nrun()  # TODO\n```"),
        ("Causes", "There are two:\n\n### Tides\n\nThey slow the spin."),
        ("Moon", "月"),
    ],
)
def test_look_alikes(term, body, check):
    assert rules(check(f"## {term}\n\n{body}\n")) == []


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

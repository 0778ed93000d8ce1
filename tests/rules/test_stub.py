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


@pytest.mark.parametrize(("back", "expected"), [("to follow", []), ("tbd", ["placeholder"])])
def test_a_gloss_is_no_promise(back, expected, check):
    assert rules(check({"deck.csv": f"front,back\nследовать,{back}\nдом,house\n"})) == expected


def test_a_list_of_links_is_no_pointer(check):
    assert rules(check("## Comets\n\n- https://example.org/a\n- https://example.org/b\n")) == []


@pytest.mark.parametrize(
    ("opening", "heading", "rule"),
    [("Can a moon have moons?", "Example: a probe", "empty"), ("Orbits\n\nWe rely on three laws:", "Law 1", "cut-off")],
)
def test_the_next_heading_may_answer(opening, heading, rule, check):
    note = f"## {opening}\n\n## {{}}\n\nA small body circles a larger one.\n"
    assert (rules(check(note.format(heading))), rules(check(note.format("Satellite")))) == ([], [rule])


def sections(terms, body):
    return "".join(f"## {term}\n\n{body}\n\n" for term in terms.split())


def test_classes_are_not_house_placeholders(check):
    winter = sections("Orion Taurus Gemini Auriga Lepus Eridanus Perseus Monoceros", "best seen on January evenings")
    summer = sections("Lyra Cygnus Aquila", "best seen on July evenings")
    assert (rules(check(winter)), rules(check(winter + summer))) == (["house"] * 8, [])


def test_a_compound_is_not_about_writing(check):
    assert rules(check(sections("Moths Bees Flies", "complete-metamorphosis insects"))) == []


def test_a_house_placeholder_before_the_sources(check):
    note = sections("Comet Nebula Quasar", "Volunteers are wanted.") + "References\n\nThe club's star atlas of 1998.\n"
    assert rules(check(note)) == ["house"] * 3


def test_a_house_placeholder_is_no_duplicate(check):
    files = {"a.md": sections("Comet Nebula Quasar", "Volunteers are wanted."), "b.md": sections("Comet", "Icy rock.")}
    assert check(files, "--select", "duplicate") == []

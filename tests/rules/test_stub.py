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


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("a.md", "## Delta\nLand built up at the mouth of a\n", ["cut-off"]),
        ("a.md", "## Inverse\nThe element b that undoes the effect of a\n", []),
        ("a.md", "Q: Why did the dam fail?\nA: The spillway had been widened, but\n", ["cut-off"]),
        ("a.md", "## Halogen\nAn element of the seventh group (e.g.\n", ["cut-off"]),
        ("a.md", "## Name the three laws?\n\n1.\n2.\n3.\n", ["empty"]),
        ("a.md", "## Fjord\n_must look this up_\n", ["placeholder"]),
        ("a.md", "**Fjord** - ??\n\n**Cape** - a large headland\n", ["placeholder"]),
        ("a.md", "## Fjord\nA flooded valley, carved by ??? long ago.\n", ["todo"]),
        ("a.md", "- **WIP**: work in progress\n- **ETA**: estimated time of arrival\n", []),
        ("a.md", "Q: What does the linter list?\nA: Comments that start with TODO or FIXME.\n", []),
        ("a.md", "#flashcards\n\nOperator that adds one in C::++\n", []),
        ("a.md", "## Forms of the verb\n\nperson | form\n--- | ---\nI | am\nyou | are\nhe | is\n", []),
        ("a.tsv", "Density\t\\(\\rho = \\)\nSpeed\t\\(v = s/t\\)\n", ["missing-formula"]),
        ("a.tsv", "Role of the liver\t<p>&nbsp;</p>\nRole of the lung\tgas exchange\n", ["empty"]),
        ("a.txt", "oak ~> a hardwood\npine ~> a softwood\nelm ~> tbd\nfir ~> a conifer\n", ["placeholder"]),
        ("a.md", "## Front\nWhat is loam?\n\n## Back\ntbd\n\n### Tags\nsoil\n", ["placeholder"]),
    ],
)
def test_what_was_owed(name, text, found, check):
    assert rules(check({name: text})) == found


@pytest.mark.parametrize(
    ("text", "severity"),
    [("Q: What is loam?\nA:\n", "error"), ("# Soil\n\nIt has layers.\n\n## Loam\n\n## Clay\n\n- fine\n", "warning")],
)
def test_only_an_answer_that_was_owed_is_an_error(text, severity, check):
    assert [each["severity"] for each in check(text)] == [severity]

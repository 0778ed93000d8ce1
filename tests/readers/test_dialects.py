"""Each app's cards, as its own source or manual describes them, and the markers that people invent."""

import pytest

from curate.readers.formats import read

CELL, GENE = ("What is a cell?", "The unit of life"), ("What is a gene?", "A stretch of DNA")
BOTH = [CELL, GENE]
CLOZE = [("[...] is in Peru", "Lima is in Peru")]
FOUR = [("Cell", "unit of life"), ("Gene", "stretch of DNA"), ("Organ", "group of tissues"), ("Spore", "resting cell")]


def each(shape, cards=BOTH, joint=""):
    return joint.join(shape.format(*card) for card in cards)


DECKS = {
    "highlight.md": ("#flashcards\n\n==Lima== is in Peru\n<!--SR:!2031-01-01,3,250-->\n", CLOZE),
    "headed.md": (each("## {}\n?\n{}\n\n"), BOTH),
    "semicolons.md": ("Some prose\n\nthat goes on\n\nand on.\n\n" * 3 + each("{} ;; {}\n"), BOTH),
    "two-names.md": ("| Term | Meaning / Use |\n|---|---|\n" + each("| {} | {} |\n"), BOTH),
    "callouts.md": (each("> [!question]- {}\n> {}\n\n"), BOTH),
    "quoted.md": (each("> [!note]\n> {}\n> ?\n> {}\n\n"), BOTH),
    "tagged-lines.md": (each("#flashcards/bio {}::{}\n"), BOTH),
    "lower-case.md": ("#flashcards\nhund:: dog\nkatt:: cat\n", [("hund", "dog"), ("katt", "cat")]),
    "scheduled.md": (each("{}\n?\n{}\n<!--SR:!2031-01-01,3,250-->\n"), BOTH),
    "fenced.md": ("Loop?\n?\n```\n# a\n\nb::c\n```\n", [("Loop?", "``` # a b::c ```")]),
    "ended.md": ("Why?\n?\nOne.\n\nTwo.\n+++\n\nHow?\n?\nSo.\n+++\n", [("Why?", "One. Two."), ("How?", "So.")]),
    "blocks.md": (each("START\nBasic\n{}\nBack: {}\nReference: Our notes\nTags: bio\n<!--ID: 17-->\nEND\n\n"), BOTH),
    "own-markers.md": (each("START_CARD\nBasic\nFront: {}\nBack: {}\nEND_CARD\n"), BOTH),
    "own-fields.md": (each("START\nStudy\nCue: {}\nReply: {}\nEND\n"), BOTH),
    "no-type.md": (each("%%ANKI\n{}\nBack: {}\nEND%%\n"), BOTH),
    "inline.md": (each("STARTI [Basic] {} Back: {} ENDI\n"), BOTH),
    "curly.md": ("START\nCloze\n{1:Lima} is in Peru\nEND\n", CLOZE),
    "flashcard.md": (each("{} #flashcard\n{}\n\n"), BOTH),
    "card-heading.md": (each("## {} #card\n\n{}\n^1700000000002\n\n"), BOTH),
    "own-tag.md": (each("{} #learn\n{}\n\n"), BOTH),
    "logseq.md": (each("- {}\n  id:: 64be93db-3644\n  #card\n  collapsed:: true\n\t- {}\n"), [(q, f"- {a}") for q, a in BOTH]),
    "nested.md": ("- Air? #card\n\t- Gases\n\t- Argon? #card\n\t\t- Inert\n", [("Air?", "- Gases"), ("Argon?", "- Inert")]),
    "remnote.md": ("- Life\n  - {} >> {}\n  - {} <> {}\n".format(*CELL, *GENE), BOTH),
    "yanki.md": ("{}\n\n---\n\n---\n\n{}\n".format(*CELL), [CELL]),
    "struck.md": ("~~Lima~~ is in Peru\n", CLOZE),
    "mochi.md": ("---\ncard_id: a\n---\n{{Lima}} is in Peru\n", CLOZE),
    "hashcards.md": (each("Q: {}\nA: {}\n\n") + "C: [Lima] is in Peru\n", BOTH + CLOZE),
    "labels.md": (each("Frage: {}\nAntwort: {}\n\n"), BOTH),
    "own-labels.md": (each("Cue: {}\nReply: {}\n\n", FOUR), FOUR),
    "divided.md": (each("{}\n\n. . .\n\n{}\n", joint="\n---\n\n"), BOTH),
    "listed.md": (each("- {}\n\n    {}\n\n    tags: bio\n\n"), BOTH),
    "arrows.md": (each("{} → {}\n", FOUR), FOUR),
    "one-card.md": ("# Note\n```\nguid: a\n```\n\n### Tags\n```\nbio\n```\n\n## Front\n{}\n\n## Back\n{}\n".format(*CELL), [CELL]),
    "definitions.md": (each("{}\n: {}\n\n", FOUR), FOUR),
    "myst.md": ("```{glossary}\n" + each("{}\n  {}\n\n", FOUR) + "```\n", FOUR),
    "stacked.rst": (".. glossary::\n\n   Cell\n   Cellula\n\n      unit of life\n\n   Gene\n      stretch of DNA\n", FOUR[:2]),
    "stacked.txt": ("Cell\nCellula\n    unit of life\n\n    Gene\n\nSpore\n\nOrgan\n    group of tissues\n", [("Cell", "unit of life Gene"), ("Spore", ""), FOUR[2]]),
    "editor.org": (each("* Item\n:PROPERTIES:\n:ANKI_NOTE_TYPE: Basic\n:END:\n** Front\n{}\n** Back\n{}\n"), BOTH),
    "field.org": (each("* Item\n:PROPERTIES:\n:ANKI_NOTE_TYPE: Basic\n:ANKI_FIELD_FRONT: {}\n:END:\n{}\n"), BOTH),
    "drill.org": (each("* Fact :drill:\n{}\n** Answer\n{}\n") + "* Fact :drill:\n[Lima||city] is in Peru\n", BOTH + CLOZE),
    "fc.org": ("* {{Lima}@0} is in Peru :fc:\n:REVIEW_DATA:\n| ease |\n:END:\n", CLOZE),
    "hidden.org": ("- tags :: [[id:1][Life]]\n* COMMENT Old\n** Part\n* Cell\nunit of life\n* Mine :noexport:\nx\n", FOUR[:1]),
    "json.md": ('{\n  "title": "Cell"\n}\nunit of life\n', FOUR[:1]),
    "toml.md": ('+++\ntitle = "Cell"\ndate = 2031-01-01\n+++\nunit of life\n', FOUR[:1]),
}  # fmt: skip
SAVED_AS = {
    "lf": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "unended": lambda text: text.rstrip("\n").encode("utf-16"),
    "spaces": lambda text: text.replace("\n", " \n").encode(),
}


def entries(name, data):
    return [entry for entry in read(name, data).entries if entry.kind != "container"]


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("name", DECKS)
def test_cards(name, saved):
    text, expected = DECKS[name]
    found = entries(name, SAVED_AS[saved](text))
    assert [(entry.term.text, " ".join(entry.body.text.split())) for entry in found] == expected


@pytest.mark.parametrize("opening", ["```\n{}\n```", "$$\n{}\n$$", "<!--\n{}\n-->", "%%\n{}\n%%", "Run:\n\n    {}"])
def test_no_card_is_seen_in_code_maths_or_comments(opening):
    hidden = opening.format("a b::c d" if opening.startswith("Run") else "a b::c d\nx\n?\ny\nQ: a\nA: b\n- c")
    text = f"#flashcards\n\n{hidden}\n\n{CELL[0]}::{CELL[1]}\n"
    assert [entry.term.text for entry in entries("a.md", text.encode())] == [CELL[0]]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", '## Recall\n\n!!! note "Result"\n\n    It is $TP / (TP + FP)$\n'),
        ("a.md", '## Recall\n\n=== "Formula"\n\n    $$TP / (TP + FP)$$\n'),
        ("a.md", "## Recall\n\n$`TP / (TP + FP)`$\n"),
        ("a.md", "## Recall\n\n```{math}\n:label: r\nTP / (TP + FP)\n```\n"),
        ("a.md", "## Recall\n\n```{note}\n$$TP / (TP + FP)$$\n```\n"),
        ("a.rst", "Recall\n======\n\n.. danger::\n\n   :math:`TP / (TP + FP)`\n"),
        ("a.org", "".join(f"{'*' * level} Level {level}\n" for level in range(1, 8)) + "******** Recall\n$TP / (TP + FP)$\n"),
        ("a.ipynb", '{"cells": [{"cell_type": "markdown", "source": "```\\nx"}, {"cell_type": "markdown", "source": "## Recall\\n$TP / (TP + FP)$\\n\\n```\\ny\\n```"}]}'),
    ],
)  # fmt: skip
def test_prose_and_maths_are_not_taken_for_code(name, text, check):
    assert [each["rule"] for each in check({name: text}, "--select", "formula")] == ["formula/wrong"]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("## Cell\n\nThe unit of life.\n\n## Why divide?\n\nTo grow.\n", ["definition", "card"]),
        ("# Life\n\n## Cells\n\n- They divide.\n\n### Walls\n\nThey hold it.\n", ["container", "section", "section"]),
        ("## [[Cells]]\n\n## TODO Read\n\n## Life began in the sea.\n\n## Gene\n\nDNA.\n", ["container"] * 3 + ["definition"]),
        ("---\ntitle: Cell\n---\nA cell is the smallest unit of life.\n\n## How it works\n\n- **Wall**: holds it\n", ["definition"]),
        ("## Why divide?\n\n### Growth\n\nMore cells.\n\n## Why die?\n\nTo make room.\n", ["card", "card"]),
        ("- Cells divide #card\n", ["remark"]),
    ],
)  # fmt: skip
def test_kinds(text, kinds):
    assert [entry.kind for entry in read("a.md", text.encode()).entries] == kinds


def test_fields_stand_apart_from_the_answer():
    text = "## Churn\n\nThe share who leave.\nOwner: Sam\n**Sources:** Handbook, p. 4\nlevel:: 3\n#sales #kpi\n"
    (entry,) = entries("a.md", text.encode())
    assert entry.body.text == "The share who leave."
    assert entry.fields == {"owner": "Sam", "sources": ["Handbook, p. 4"], "level": 3, "tags": ["sales", "kpi"]}


def test_a_teams_schema_names_its_fields(check):
    config = '[schema]\nrequired = ["team"]\nproperties.level = { maximum = 3 }\n'
    text = "## Churn\n\nThe share who leave.\nTeam: Sales\nLevel: 4\n\n## Lead\n\nA likely buyer.\nLevel: 2\n"
    assert [each["term"] for each in check({"curate.toml": config, "a.md": text})] == ["Churn", "Lead"]


def test_a_pattern_in_the_config(write, curate):
    config = r"card-patterns = ['^@(?P<level>\d) (?P<front>.+) // (?P<back>.+)$']"
    write({"curate.toml": config, "a.md": "@2 Cell // unit of life\n"})
    (entry,) = curate("entries", "--format", "json").json["entries"]
    assert (entry["term"], entry["body"], entry["fields"]) == ("Cell", "unit of life", {"level": 2})


def test_an_image_occlusion_in_an_export_with_no_header(check):
    cards = "".join(f"What is {number} doubled?\tIt makes {2 * number}\t\t\t\n" for number in range(3, 9))
    key = "0123456789abcdef0123456789abcdef-ao-1"
    occlusion = f'{key}\t\t<img src="hand.png">\t<img src="{key}-Q.svg">\t<img src="{key}-A.svg">\n'
    assert check({"deck.txt": cards + occlusion}) == []

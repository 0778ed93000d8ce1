"""Tables and records that do not name their sides in the usual way."""

import json

import pytest
import yaml

from curate.model.errors import NotNotes
from curate.readers.formats import read

WORDS = [
    *(("weir", "a low dam across a river"), ("quern", "a mill that is turned by hand")),
    *(("leat", "a stream that feeds a mill"), ("sluice", "a gate that holds water back")),
    *(("ford", "a shallow place to cross at"), ("levee", "a bank that keeps floods out")),
    *(("eddy", "water that runs in a circle"), ("delta", "land where a river fans out")),
    *(("brook", "a small and lively stream"), ("lock", "a chamber that lifts boats up")),
    *(("oxbow", "a lake left by a bend"), ("spate", "a sudden flood after rain")),
]
PAIRS = [("cat", "chat"), ("dog", "chien"), ("bread", "pain")]
PEOPLE = ["Alice Reed", "John Marsh", "Maria Holt", "Omar Finch", "Tove Lind", "Peter Vale"]


def sides(name, text):
    return [(entry.term.text, entry.body.text) for entry in read(name, text.encode()).entries]


def table(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "header",
    [
        *("English,French", "anglais,français", "EN,FR", "English word,French word", "Englisch,Übersetzung"),
        *("Word,Patois", "My list\nEnglish,French", "My list,\n,\nenglish,french"),
    ],
)
def test_a_header_is_no_card(header):
    assert sides("a.csv", f"{header}\n{table(PAIRS)}") == PAIRS


@pytest.mark.parametrize("header", ["Country,Capital", "Feature,Purpose", "name,description"])
def test_other_headers(header):
    assert sides("a.csv", f"{header}\n{table(WORDS)}") == WORDS


@pytest.mark.parametrize(
    "first", [("English", "anglais"), ("word", "mot"), ("Hello", "Bonjour"), ("city", "ville"), ("A", "B")]
)
def test_a_card_is_no_header(first):
    assert sides("a.csv", table([first, *PAIRS])) == [first, *PAIRS]


def test_a_wide_header_gives_the_sides_and_the_fields():
    rows = [(str(at), "noun", *pair, "2") for at, pair in enumerate(PAIRS)]
    text = table([("No.", "Type", "English", "French", "Lesson"), *rows])
    assert sides("a.csv", text) == PAIRS
    assert read("a.csv", text.encode()).entries[1].fields == {"No.": 1, "Type": "noun", "Lesson": 2}


LAYOUTS = {
    "id first": lambda at, front, back: (str(at), front, back, "rivers", "Geography::Water", "2027-01-02"),
    "guid and deck": lambda at, front, back: (f"card-{at}", "Basic", "Geography", front, back, f"water part{at % 2}"),
    "more text": lambda at, front, back: (front, back, f"the {front} is near", f"[sound:{front}.mp3]", "noun"),
    "unequal": lambda at, front, back: (front, back, "water", "week1")[: 2 + at % 3],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.csv", ";"), ("a.txt", "\t"), ("a.txt", "|")])
def test_a_table_of_words_is_a_deck_whatever_its_columns(layout, name, separator):
    assert sides(name, table((LAYOUTS[layout](at, *card) for at, card in enumerate(WORDS)), separator)) == WORDS


@pytest.mark.parametrize("separator", ["\t", "|", ","])
def test_cells_of_several_lines(separator):
    cards = [(front, f"{back}:\n- **one**\n- two") for front, back in WORDS]
    rows = [(str(at), front, f'"{back}"', "water", "a") for at, (front, back) in enumerate(cards)]
    assert sides("a.txt", table(rows, separator)) == cards


def test_few_answers_are_still_answers():
    cards = [(front, ("der", "die")[at % 2]) for at, (front, _) in enumerate(WORDS)]
    assert sides("a.csv", table(cards)) == cards


def test_the_rule_under_a_header_is_no_card():
    assert sides("a.csv", "| English | French |\n|---|---|\n" + "".join(f"| {a} | {b} |\n" for a, b in PAIRS)) == PAIRS


@pytest.mark.parametrize(
    "rows",
    [
        [(f"2027-01-02 10:00:{at:02}", "INFO", front, back) for at, (front, back) in enumerate(WORDS)],
        [(name, f"{name[:3]}@example.org", front) for name, (front, _) in zip(PEOPLE, WORDS, strict=False)],
        [(str(at), *name.split(), WORDS[at][0].title(), "Sales") for at, name in enumerate(PEOPLE)],
        [(front, front.upper(), "1.5", str(at), "7") for at, (front, _) in enumerate(WORDS)],
        [("sku", "name", "description", "price"), *((f"k{at}", *card, "2.50") for at, card in enumerate(WORDS))],
        [("text", "label"), *((back, ("good", "bad")[at % 2]) for at, (_, back) in enumerate(WORDS))],
    ],
)
def test_data_is_passed_over(rows):
    with pytest.raises(NotNotes, match="table of data"):
        read("a.csv", table(rows).encode())


def records(front, back, **more):
    return [{**more, front: term, back: definition} for term, definition in WORDS]


WRITERS = {"json": json.dumps, "yaml": lambda data: yaml.safe_dump(data, sort_keys=False)}


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a", records("questionText", "correct_answer", question_id=4)),
        ("a", {"title": "Rivers", "items": records("thing", "blurb", topic="water")}),
        ("a", records("french", "english")),
        ("a", records("lemma", "meaning", level="B2")),
        ("a", {f"c{at}": each for at, each in enumerate(records("cue", "recall"))}),
        ("a", {term: {"definition": definition, "level": 2} for term, definition in WORDS}),
        ("glossary", records("name", "description")),
        ("glossary", {term: {"description": definition} for term, definition in WORDS}),
        ("glossary", {"title": "Rivers", "water": dict(WORDS)}),
        ("glossary", [dict([each]) for each in WORDS]),
        ("flashcards", list(map(list, WORDS))),
    ],
)
def test_records_with_invented_keys(name, data, suffix):
    assert sides(f"{name}.{suffix}", WRITERS[suffix](data)) == WORDS


@pytest.mark.parametrize(
    "pairs",
    [
        WORDS,
        WORDS[:2],
        [("pH", "how acid it is"), ("mRNA", "tbd"), ("k_B", "a constant")],
        [("Longest river", "Nile"), ("Deepest lake", "Baikal")],
    ],
)
def test_a_yaml_mapping_of_terms_is_read_under_any_name(pairs):
    assert sides("week 3.yaml", WRITERS["yaml"](dict(pairs))) == pairs


@pytest.mark.parametrize(
    "text",
    [
        "title: Notes on rivers\ndescription: All that I know of them\ntheme: minima\n",
        "site_name: My river notes\nfooterText: Written by a friend of rivers\n",
        "retries: 3\ncolour: blue\nverbose: true\n",
        "mail: relay-of-the-river-society\nmaps: tiles-for-the-river-society\n",
        f"greeting: Good morning\nmotto: Go with the flow\nmaps: Bearer {'x7' * 16}\n",
        "greeting: Good morning\nmotto: Go with the flow\nstore: postgres://sam:reeds@db/notes\n",
        "user: Sam Reed\npassword: four plain words together\n",
    ],
)
def test_a_mapping_that_may_be_settings_says_how_to_have_it_read(text):
    with pytest.raises(NotNotes, match="put `terms` in the file's name"):
        read("site.yml", text.encode())


@pytest.mark.parametrize(
    "secret", [f"maps: Bearer {'x7' * 16}", "password: reeds4", "Wifi Password: 'reeds4'", "token: a1"]
)
@pytest.mark.parametrize("rows", [12, 1000])
def test_one_secret_keeps_a_mapping_of_any_length_unread(secret, rows):
    first, *rest = (f"pool {at}: it lies below weir {at}" for at in range(rows))
    assert len(sides("site.yml", "\n".join([first, "password: a word that lets you in", *rest]))) == rows + 1
    with pytest.raises(NotNotes):
        read("site.yml", "\n".join([first, secret, *rest]).encode())


@pytest.mark.parametrize(("front", "back"), [("name", "description"), ("user", "message")])
def test_records_that_may_be_data_say_how_to_have_them_read(front, back, write, curate):
    text = json.dumps(records(front, back))
    with pytest.raises(NotNotes, match=f"have `{front}` and `{back}`") as error:
        read("a.json", text.encode())
    write({"a.json": text, "curate.toml": str(error.value).split("`")[-2]})
    assert len(curate("entries", "--format", "json").json["entries"]) == len(WORDS)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("vocab.json", json.dumps({front: at for at, (front, _) in enumerate(WORDS)})),
        ("a.json", json.dumps([{"x": at, "y": front} for at, (front, _) in enumerate(WORDS)])),
        ("a.json", json.dumps({front: {"back": "Back", "next": "Next"} for front, _ in WORDS})),
        ("a.json", json.dumps({"options": records("thing", "effect")[:3], "banner": "Welcome aboard. " * 40})),
        ("a.csv", "kind,in,out,slack\n" + "".join(f"f32,0x{at}fe,0x{at}ab,1\n" for at in range(20))),
        ("a.json", json.dumps(dict(WORDS))),
        ("en-GB.yaml", "home: Back to the start\nsearch: Search the site\n"),
        ("a.yaml", "greeting: Welcome to the site\nmenu:\n  first: About the author\n"),
        ("a.yaml", "- name: a\n  run: {{ b\n" * 4),
    ],
)
def test_other_records_are_no_notes(name, text):
    with pytest.raises(NotNotes):
        read(name, text.encode())

"""Exports read back as the same entries, and import into Anki itself."""

import csv
import json
import re
import zipfile
from pathlib import Path

import jsonschema
import pytest
from anki.collection import Collection, ImportCsvRequest
from hypothesis import given
from hypothesis import strategies as st

from curate.edit.export import anki, choice, markdown, records
from curate.edit.export.item import Item, item
from curate.readers.formats import read

SCHEMA = json.loads((Path(__file__).parents[2] / "schema/entry.schema.json").read_text())
FORMATS = {"out.md": markdown, "out.json": records, "out.txt": anki}
PIECES = [
    *("word", " ", "  ", "\n", "\n\n", "\t", '"', "'", "<", "<b>", "<br>", "&amp;", "&#35;", "é", "\x1b[2J", "=", "-"),
    *("\n## Part\n", "\n**Bold**: x\n", "\nQ: why?\nA: so\n", "a::b", "\n---\n", "\n?\n", "#", "{{c1::x}}", "-->"),
    *(
        " \\(a<b\\) ",
        "`x`",
        "\n```py\n# note\n\n  x = 1\n```\n",
        "\n~~~\n",
        "\n<!-- entry: {} -->\n",
        '<img src="a.png">',
    ),
]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda parts: "".join(parts).strip())
names = texts.filter(bool)
lists = dict.fromkeys(("aliases", "tags", "sources"), st.lists(names, min_size=1, max_size=2))
items = st.builds(
    Item,
    names,
    texts,
    st.just("card"),
    st.lists(names, max_size=7).map(tuple),
    st.fixed_dictionaries({}, optional=lists),
    st.just("g"),
    st.none(),
    st.just(()),
)
NOTES = "## Area\n\n=$r^2$ if a<b <script>x</script>\n\n## Epoch\n\nOne pass over the training set.\n"
DECK = '#separator:tab\n#guid column:1\n#tags column:4\n"#g1"\t{{c2::Lima::city}} is in {{c1::Peru}}\tCoast\t=geo\n'


def entries(name, data=None):
    found = read(name, data or Path(name).read_bytes()).entries
    return [entry for entry in found if entry.kind != "container"]


@pytest.mark.parametrize("name", FORMATS)
@given(st.lists(items, min_size=1, max_size=3))
def test_reading_an_export_gives_the_same_entries(name, written):
    text = FORMATS[name].render(written)
    found = [item(entry, "g")._replace(shape="card", code=()) for entry in entries(name, text.encode())]
    for each in found:
        each.fields.pop("guid", None)
    assert found == written
    assert "\x1b" not in text
    if name == "out.json":
        for record in json.loads(text):
            jsonschema.Draft202012Validator(SCHEMA).validate(record)
    if name == "out.txt":
        rows = csv.reader(text.split("\n"), delimiter="\t")
        assert not [cell for row in rows for cell in row if re.match("[=+@-]", cell)]


@pytest.mark.parametrize("name", FORMATS)
def test_clozes_keep_their_numbers_hints_and_guids(name, write, curate):
    write({"deck.txt": DECK})
    assert curate("export", "deck.txt", "--out", name).code == 0
    (found,), (original,) = ([item(entry, "") for entry in entries(each)] for each in (name, "deck.txt"))
    assert (found[:4], found.anki.fields) == (original[:4], original.anki.fields)
    assert found.fields.items() >= original.fields.items()
    assert "{{c2::Lima::city}}" in Path(name).read_text()


def test_a_second_import_into_anki_updates(write, curate, tmp_path):
    collection = Collection(str(tmp_path / "collection.anki2"))
    for notes in (NOTES, NOTES.replace("One pass", "A sweep")):
        write({"in/notes.md": notes + "\n## Epoch\n\nAn age.\n", "in/deck.txt": DECK})
        assert curate("export", "in", "--out", "out.txt", "--force").code == 0
        path = str(tmp_path / "out.txt")
        collection.import_csv(ImportCsvRequest(path=path, metadata=collection.get_csv_metadata(path, None)))
    cloze, area, epoch, age = map(collection.get_note, sorted(collection.find_notes("")))
    assert (cloze.guid, cloze.note_type()["name"], len(cloze.cards()), cloze.tags) == ("#g1", "Cloze", 2, ["=geo"])
    assert area.fields == ["Area", "&#61;\\(r^2\\) if a&lt;b &lt;script&gt;x&lt;/script&gt;"]
    assert (epoch["Back"], age["Back"]) == ("A sweep over the training set.", "An age.")
    collection.close()


def test_nothing_is_overwritten_or_half_written(write, curate):
    write({"notes.md": NOTES, "out.json": "mine", "bad.json": '[{"term": "a", "definition":'})
    assert curate("export", "notes.md", "--out", "out.json").code == 2
    assert curate("export", "notes.md", "bad.json", "--out", "out.json", "--force").code == 2
    assert Path("out.json").read_text() == "mine"


def test_stubs_and_duplicates(write, curate):
    copy = "## Epoch\n\nOne pass over the training set.\n\n"
    conflict = "## Kinetic energy\n\n$E = m v^2 / 2$\n\n## Kinetic energy\n\n$E = m v^3 / 2$\n\n"
    write({"notes.md": f"{copy}{copy}{conflict}## Batch\n\nTODO\n"})

    def terms(*options):
        return [record["term"] for record in curate("export", "--format", "json", *options).json]

    assert len(terms()) == 5
    assert terms("--no-stubs", "--merge-duplicates") == ["Epoch", "Kinetic energy", "Kinetic energy"]
    write({"notes.md": copy + copy.replace("Epoch\n", "Epoch\n<!-- curate: ignore duplicate -->\n")})
    assert terms("--merge-duplicates") == ["Epoch", "Epoch"]


COMMENTED = {
    "v/a.md": "# Mills <!-- secret --> of old\n\n## Weir\n\nSources: A book %% secret %%\n\n"
    "A <!-- secret\n\nsecret --> dam. `%% kept %%`\n\n"
    "## Leat %%secret%%\n\n{/* secret */} A channel.\n\n```html\n<!-- kept -->\n```\n",
    "v/b.md": "{{c1::Querns}} grind %% secret %% corn.\n",
    "v/c.org": "* Sluice\nA gate.\n# secret\n#+begin_comment\nsecret\n#+end_comment\n",
    "v/d.csv": "front,back,note\nRace,A fast <!-- secret --> stream.,Old <!-- secret -->\n",
}


@pytest.mark.parametrize("name", [*FORMATS, "out.apkg"])
def test_no_export_holds_a_comment(name, write, curate):
    write(COMMENTED)
    assert curate("export", "v", "--out", name).code == 0
    data = zipfile.ZipFile(name).read("collection.anki2") if name == "out.apkg" else Path(name).read_bytes()
    assert (data.count(b"secret"), data.count(b" kept ")) == (0, 2)


def test_notes_that_are_rewritten_in_place_keep_their_comments(write, curate):
    write({"a.md": "## Weir\n\nA low dam. %% ask Sam %%\n"})
    assert curate("export", "a.md", "--out", "a.md", "--force").code == 0
    assert "%% ask Sam %%" in Path("a.md").read_text()


def test_only_entries_with_no_answer_are_left_out_and_each_is_named(write, curate):
    answers = {
        "Weir": "A low dam across a river. TODO: add a picture",
        "Leat (draft)": "A channel that leads to a mill.",
        "Sluice": "<!-- curate: ignore stub -->\n\ntbd",
        "Quern (draft)": "tbd",
        **dict.fromkeys(("Race", "Wheel", "Hopper", "Stone"), "TODO"),
    }
    write({"a.md": "".join(f"## {term}\n\n{answer}\n\n" for term, answer in answers.items())})
    result = curate("export", "--format", "json", "--no-stubs")
    assert [each["term"] for each in result.json] == list(answers)[:3]
    assert re.findall("“(.*?)”", result.err.splitlines()[0]) == list(answers)[3:]


def test_merging_compares_each_entry_with_a_bounded_number_of_others(write, curate, monkeypatch):
    compared = []
    monkeypatch.setattr(choice, "disagree", lambda *pair: compared.append(pair))
    said = "A low dam that is built across a river to raise the level of the water behind it, for a mill."
    write(
        {
            "a.csv": "front,back\n"
            + "".join(f'Weir,"{said} See {a}{b}."\n' for a in "bcdfghklmn" for b in "abcdefghijklmnopqrst")
        }
    )
    merged = curate("export", "--format", "json", "--merge-duplicates").json
    assert 0 < len(compared) < 200 * 20
    assert sum(each["definition"].count("See") for each in merged) == 200

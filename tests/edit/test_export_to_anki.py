"""What came from Anki goes back unharmed, as Anki itself judges it."""

import json
from pathlib import Path

import pytest
from anki.collection import Collection, ExportAnkiPackageOptions, ImportCsvRequest
from hypothesis import given
from hypothesis import strategies as st

from curate.edit.export.html_field import patched
from curate.readers.anki.note import note_field
from curate.readers.html import field

TABLE = '<table class="t"><tr><td>1</td><td>5</td></tr></table>'
NOTES = [
    ("Basic", "Ponds", ["Newt", f'{TABLE} H<sub>2</sub>O, <a href="https://example.org">see</a> <s>not</s>'], []),
    ("Basic", "Ponds", ["#include", '<img src="b.png" style="float: right;"> <code>kill $$</code> and $$'], ["a,b"]),
    ("Basic", "Ponds::Deep", ["=SUM(A1)", '  two\n#lines\twith "tabs"\t\n\n '], ["#big", "=x"]),
    ("Basic (and reversed card)", "2024", ["-1&nbsp;°C", "a\xa0b\u202fc\u2028d \\(a&lt;b\\) $x$"], ["x::y"]),
    ("Cloze", "Ponds", ["{{c1::Frogs {{c2::and <b>toads</b>::who}}}} sing {{c3::\\(x^{y^{2}<!-- -->}\\)}}", ""], []),
    ("Word", "=Tongues", ["7", "<i>der</i> Teich", "", "[sound:t.mp3]", "pond", "wet", "no", '"', "z\t"], ["de"]),
    ("Word", "=Tongues", ["8", "der See", "", "", "", "", "", "", ""], []),
    ("Lone", "Ponds", ["Only a front"], ["odd"]),
]
TYPES = {"Word": ["Id", "Word", "Picture", "Audio", "Meaning", "Tags", "deck", "anki", "Last"], "Lone": ["Prompt"]}


@pytest.fixture
def collection(write, tmp_path_factory):
    made = Collection(str(tmp_path_factory.mktemp("anki") / "collection.anki2"))
    for name, fields in TYPES.items():
        model = made.models.new(name)
        for each in fields:
            made.models.add_field(model, made.models.new_field(each))
        made.models.add_template(model, made.models.new_template("Card") | {"qfmt": "{{" + fields[0] + "}}"})
        made.models.add(model)
    yield made
    made.close()


def add(collection, notes):
    for kind, deck, fields, tags in notes:
        note = collection.new_note(collection.models.by_name(kind))
        note.fields, note.tags = fields, tags
        collection.add_note(note, collection.decks.id(deck))
    collection.sched.set_due_date(collection.find_cards(""), "3-9")


def save(collection, name, **options):
    path = str(Path(name).absolute())
    if name.endswith(".txt"):
        columns = dict.fromkeys(("with_html", "with_tags", "with_deck", "with_notetype", "with_guid"), True)
        collection.export_note_csv(out_path=path, limit=None, **columns | options)
    else:
        settings = ExportAnkiPackageOptions(legacy=name == "old.apkg", with_scheduling=True)
        collection.export_anki_package(out_path=path, options=settings, limit=None)


def load(collection, name="out.txt"):
    path = str(Path(name).absolute())
    return collection.import_csv(ImportCsvRequest(path=path, metadata=collection.get_csv_metadata(path, None))).log


def state(collection):
    return collection.db.all("SELECT guid, mid, flds, tags FROM notes"), collection.db.all("SELECT * FROM cards")


def fields(collection):
    return [collection.get_note(each).fields for each in sorted(collection.find_notes(""))]


@pytest.mark.parametrize("by", [None, "between.md", "between.json", "between.txt"])
@pytest.mark.parametrize("name", ["new.apkg", "old.apkg", "deck.txt"])
def test_an_import_of_the_export_changes_nothing(name, by, collection, curate):
    add(collection, NOTES)
    save(collection, name)
    before = state(collection)
    if by:
        assert curate("export", name, "--out", by).code == 0
    result = curate("export", by or name, "--out", "out.txt")
    assert "note type: Lone, Word" in result.err
    assert len(load(collection).duplicate) == len(NOTES)
    assert state(collection) == before


def test_a_collection_that_lacks_the_notes_gets_them_whole(collection, curate):
    add(collection, NOTES)
    save(collection, "new.apkg")
    before = state(collection)[0]
    collection.remove_notes(collection.find_notes(""))
    curate("export", "new.apkg", "--out", "out.txt")
    load(collection)
    assert state(collection)[0] == before
    decks = {collection.decks.name(collection.get_card(each).did) for each in collection.find_cards("")}
    assert decks == {"Ponds", "Ponds::Deep", "_2024", "=Tongues"}


def test_a_card_in_a_filtered_deck_keeps_its_home(collection, curate):
    add(collection, NOTES[:1])
    collection.sched.rebuild_filtered_deck(collection.decks.new_filtered("Cram"))
    assert collection.find_cards("deck:Cram")
    save(collection, "new.apkg")
    assert "\tPonds\t" in curate("export", "new.apkg", "--format", "anki").out


def test_notes_that_share_a_guid_are_not_written_over_each_other(collection, curate):
    add(collection, NOTES[:3])
    first, second, _ = sorted(collection.find_notes(""))
    collection.db.execute("UPDATE notes SET guid = 'twin' WHERE id IN (?, ?)", first, second)
    save(collection, "deck.txt")
    save(collection, "new.apkg")
    before = state(collection)
    assert "left out 4 different notes" in curate("export", "deck.txt", "new.apkg", "--out", "out.txt").err
    assert len(load(collection).duplicate) == 1
    assert state(collection) == before


def test_tags_that_the_file_does_not_hold_are_left_alone(collection, curate):
    add(collection, NOTES)
    save(collection, "deck.txt", with_tags=False, with_deck=False)
    before = state(collection)
    curate("export", "deck.txt", "--out", "out.txt")
    assert len(load(collection).duplicate) == len(NOTES)
    assert state(collection) == before


def test_plain_fields_become_what_anki_makes_of_them(collection, write, curate):
    header = "#separator:tab\r\n#html:false\r\n#guid column:1\r\n#notetype:Basic\r\n#tags column:4\r\n#tags:all\r\n"
    write({"deck.txt": f'{header}g1\t<br>\t"It\'s <b>x</b>\xa0&amp;\r\n  ""y"""\town\r\n'})
    load(collection, "deck.txt")
    before = state(collection)
    curate("export", "deck.txt", "--out", "out.txt")
    assert len(load(collection).duplicate) == 1
    assert state(collection) == before


def test_a_crowdanki_note_goes_back_as_it_is(collection, write, curate):
    add(collection, NOTES)
    notes = [collection.get_note(each) for each in collection.find_notes("")]
    models = [model | {"crowdanki_uuid": str(model["id"])} for model in collection.models.all()]
    listed = [{"guid": n.guid, "fields": n.fields, "tags": n.tags, "note_model_uuid": str(n.mid)} for n in notes]
    deck = {"crowdanki_uuid": "d", "name": "Ponds", "note_models": models, "notes": listed}
    write({"deck.json": json.dumps(deck, ensure_ascii=False)})
    before = state(collection)
    curate("export", "deck.json", "--out", "out.txt")
    assert len(load(collection).duplicate) == len(NOTES)
    assert state(collection) == before


@pytest.mark.parametrize("by", ["between.md", "between.json"])
def test_an_edit_on_the_way_changes_only_its_words(by, collection, curate):
    add(collection, NOTES)
    save(collection, "new.apkg")
    curate("export", "new.apkg", "--out", by)
    edited = Path(by).read_text("utf-8").replace("see not", "read not", 1).replace("and toads", "and newts", 1)
    Path(by).write_text(edited, "utf-8")
    curate("export", by, "--out", "out.txt")
    load(collection)
    assert fields(collection) == [
        [each.replace(">see<", ">read<").replace("toads", "newts") for each in note[2]] for note in NOTES
    ]


def test_a_merge_adds_to_the_back_and_keeps_the_form_of_both(collection, curate):
    said = "A <b>low dam</b> built across a river to raise its level."
    more = f"Its flow is gauged in a <i>table</i>: {TABLE}"
    add(
        collection,
        [("Basic", "Ponds", ["<u>Weir</u>", said], ["a"]), ("Basic", "Ponds", ["Weir", f"{said} {more}"], ["b"])],
    )
    save(collection, "new.apkg")
    curate("export", "new.apkg", "--merge-duplicates", "--out", "out.txt")
    assert len(load(collection).updated) == 1
    front, back = fields(collection)[0]
    assert (front, back.replace("<b></b>", "")) == ("<u>Weir</u>", f"{said}<br>{more}")
    assert collection.get_note(min(collection.find_notes(""))).tags == ["a", "b"]


def test_answers_that_disagree_are_not_merged(write, curate):
    answers = [f"A user who signed in during the last {days} days." for days in (30, 7, 30)]
    write({"notes.md": "".join(f"## Active user\n\n{answer}\n\n" for answer in answers)})
    assert [each["definition"] for each in curate("export", "--format", "json", "--merge-duplicates").json] == answers[
        :2
    ]


def test_a_guid_without_its_note_is_warned_of(write, curate):
    write({"a.json": '[{"term": "Weir", "definition": "A low dam.", "guid": "k1"}]', "b.md": "## Sluice\n\nA gate.\n"})
    assert "fields of 1 note with a GUID" in curate("export", "--format", "anki").err


@pytest.mark.parametrize("heading", ["2024", "-5", "=a"])
def test_a_deck_is_made_once_whatever_its_name(heading, collection, write, curate):
    write(
        {"notes.md": f"# {heading}\n\n## Weir\n\nA low dam.\n\n## Sluice\n\nA gate.\n\n# Rest\n\n## Quern\n\nA mill.\n"}
    )
    curate("export", "notes.md", "--out", "out.txt")
    assert (len(load(collection).new), len(load(collection).duplicate)) == (3, 3)
    assert {each.name for each in collection.decks.all_names_and_ids()} == {"Default", "Rest", f"_{heading}"}
    assert curate("entries", "out.txt", "--format", "json").json["entries"][0]["parents"] == [heading]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("`$a$` or $b$", "`$a$` or \\(b\\)"),
        ("```sh\necho $a$b $$ $$\n```", "```sh<br>echo $a$b $$ $$<br>```"),
        ("Run:\n\n    echo $a$b\n\nfor $c$", "Run:<br><br>&nbsp;&nbsp;&nbsp;&nbsp;echo $a$b<br><br>for \\(c\\)"),
        ("`s/\\(a\\)/b/` `[sound:a]`", "<code>`s/\\(a\\)/b/`</code> `&#91;sound:a]`"),
    ],
)
def test_code_stays_text(code, expected, write, curate):
    write({"notes.md": f"## Shell\n\n{code}\n"})
    curate("export", "notes.md", "--out", "out.txt")
    assert f"\tShell\t{expected}\n" in Path("out.txt").read_text()
    body = curate("entries", "out.txt", "--format", "json").json["entries"][0]["body"]
    assert body == code.replace("or $b$", "or \\(b\\)").replace("$c$", "\\(c\\)")


WORDS = st.lists(st.sampled_from(["ab", "cd", " ", " ", ".", "<", "&"]), max_size=8).map("".join)
HTML = st.lists(
    st.sampled_from(["ab", "cd", " ", "&lt;", "&nbsp;", "<b>", "</b>", "<br>", "<sub>2</sub>"]), max_size=10
)


@given(HTML.map("".join), WORDS)
def test_a_patched_field_reads_as_the_text_and_keeps_its_styles(raw, text):
    new = patched(raw, text.strip(), clozes=False)
    assert field(note_field(new), is_html=True).text.split() == text.split()
    assert (new.count("<b>"), new.count("</b>")) == (raw.count("<b>"), raw.count("</b>"))


def test_entries_under_no_heading_go_to_the_default_deck(collection, write, curate):
    write(
        {
            "v/a.md": "Q: Weir?\nA: A low dam.\n\nQ: Leat?\nA: A channel.\n",
            "v/b.txt": "#separator:tab\nQuern\tA mill.\n",
        }
    )
    curate("export", "v", "--out", "out.txt")
    assert len(load(collection).new) == 3
    assert [each.name for each in collection.decks.all_names_and_ids()] == ["Default"]
    assert [each["parents"] for each in curate("entries", "out.txt", "--format", "json").json["entries"]] == [[]] * 3


def test_headings_that_differ_in_case_are_one_deck(collection, write, curate):
    pages = {"a": "Ponds", "b": "ponds"}
    write(
        {
            f"v/{name}.md": f"# {top}\n\n## Deep\n\nQ: {name}?\nA: So.\n\nQ: Why {name}?\nA: Thus.\n"
            for name, top in pages.items()
        }
    )
    curate("export", "v", "--out", "out.txt")
    load(collection)
    assert {each.name for each in collection.decks.all_names_and_ids()} == {"Default", "Ponds", "Ponds::Deep"}
    assert curate("entries", "out.txt", "--format", "json").json["entries"][-1]["parents"] == ["ponds", "Deep"]


def test_a_profile_in_another_language_is_warned_of(collection, write, curate):
    collection.models.update_dict(collection.models.by_name("Basic") | {"name": "Einfach"})
    write({"v/a.md": "Q: Weir?\nA: A low dam.\n"})
    assert "only if it has note types named Basic and Cloze" in curate("export", "v", "--out", "out.txt").err
    assert not load(collection).new


def test_a_comment_is_not_on_the_card(collection, write, curate):
    write({"v/a.md": "## Weir\n\nA low dam. %% my tutor is no help %%\n"})
    assert "left out the comments of 1 entry: “Weir”" in curate("export", "v", "--out", "out.txt").err
    load(collection)
    assert fields(collection) == [["Weir", "A low dam."]]

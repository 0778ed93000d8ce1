"""Decks as Anki itself writes them."""

import zipfile

import pytest
from anki.collection import Collection, ExportAnkiPackageOptions

from curate.model.errors import ReadError
from curate.readers.anki import package
from curate.readers.formats import read

EXPECTED = [
    ("Square of x", "x^{2}", ["algebra"]),
    ("Dog", 'der "Hund"\tbellt', ["algebra"]),
    ("[...] is in [...]", "Lima is in Peru\n\nOn the coast", ["algebra"]),
]


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("anki")
    collection = Collection(str(folder / "collection.anki2"))
    for kind, fields in (
        ("Basic", ["<b>Square</b> of x", "x<sup>2</sup>"]),
        ("Basic (and reversed card)", ["Dog", 'der "Hund"\tbellt']),
        ("Cloze", ["{{c1::Lima}} is in {{c2::Peru::a country}}", "On the coast"]),
    ):
        note = collection.new_note(collection.models.by_name(kind))
        note.fields, note.tags = fields, ["algebra"]
        collection.add_note(note, collection.decks.id("School::Year 1"))
    for name, legacy in (("zstd.apkg", False), ("anki21.apkg", True)):
        collection.export_anki_package(
            out_path=str(folder / name), options=ExportAnkiPackageOptions(legacy=legacy), limit=None
        )
    everything = dict.fromkeys(("with_html", "with_tags", "with_deck", "with_notetype", "with_guid"), True)
    collection.export_note_csv(out_path=str(folder / "notes.txt"), limit=None, **everything)
    # Anki no longer writes the oldest variant, which holds the same database under another name.
    with zipfile.ZipFile(folder / "anki21.apkg") as newer, zipfile.ZipFile(folder / "anki2.apkg", "w") as older:
        older.writestr("collection.anki2", newer.read("collection.anki21"))
    collection.close()
    return folder


@pytest.mark.parametrize(
    ("name", "newest"),
    [
        ("zstd.apkg", "collection.anki21b"),
        ("anki21.apkg", "collection.anki21"),
        ("anki2.apkg", "collection.anki2"),
        ("notes.txt", None),
    ],
)
def test_one_entry_for_each_note(name, newest, exports):
    if newest:
        assert max(each for each in zipfile.ZipFile(exports / name).namelist() if "anki2" in each) == newest
    entries = read(name, (exports / name).read_bytes()).entries
    assert sorted((entry.term.text, entry.body.text, entry.fields["tags"]) for entry in entries) == sorted(EXPECTED)
    assert {entry.parents for entry in entries} == {("School", "Year 1")}
    assert all(entry.fields["guid"] for entry in entries)


def test_a_note_is_located_by_deck_and_id(exports, curate):
    entries = curate("entries", str(exports / "zstd.apkg"), "--format", "json").json["entries"]
    assert all(entry["locator"].startswith("School::Year 1, note 1") for entry in entries)


def test_a_package_past_the_limit_is_refused(exports, monkeypatch):
    monkeypatch.setattr(package, "MAX_UNPACKED", 1000)
    with pytest.raises(ReadError, match="unpack to more than"):
        read("a.apkg", (exports / "zstd.apkg").read_bytes())

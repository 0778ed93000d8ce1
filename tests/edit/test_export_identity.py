"""Each entry stays one note in Anki, and no other collection's, as Anki itself imports it."""

import os
import shutil
import time
from pathlib import Path

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest, ImportCsvRequest

pytestmark = pytest.mark.slow

CARDS = "Q: Cat?\nA: gato\n\nQ: Dog?\nA: perro\n\nQ: Cow?\nA: vaca\n"


@pytest.fixture
def anki(write, tmp_path_factory):
    made = Collection(str(tmp_path_factory.mktemp("anki") / "collection.anki2"))
    yield made
    made.close()


@pytest.fixture(params=["apkg", "txt"])
def study(request, write, curate, anki, tmp_path_factory):
    """Writes, exports to a new file and imports. Gives the messages."""

    def run(files, *paths):
        write(files)
        out = str(tmp_path_factory.mktemp("out") / f"deck.{request.param}")
        result = curate("export", *paths, "--out", out)
        assert result.code == 0, result.err
        if request.param == "apkg":
            anki.import_anki_package(ImportAnkiPackageRequest(package_path=out))
        else:
            anki.import_csv(ImportCsvRequest(path=out, metadata=anki.get_csv_metadata(out, None)))
        return result.err

    return run


def notes(anki):
    return [anki.get_note(each) for each in sorted(anki.find_notes(""))]


def answers(anki):
    return sorted(note["Back"].removeprefix("<p>").removesuffix("</p>").strip() for note in notes(anki))


def edit_in_anki(anki):
    (cat,) = (note for note in notes(anki) if "Cat" in note["Front"])
    cat["Back"], cat.tags = "el gato", ["leech", "marked", "mine"]
    anki.update_note(cat)
    return cat


@pytest.mark.parametrize("config", [True, False])
def test_two_collections_with_the_same_questions_stay_apart(config, study, anki):
    for top, answer in (("spanish/notes", "gato"), ("french/notes", "chat")):
        study({f"{top}/cards.md": f"Q: Cat?\nA: {answer}\n"} | ({f"{top}/curate.toml": ""} if config else {}), top)
    assert answers(anki) == ["chat", "gato"]


@pytest.mark.parametrize(
    ("old", "new", "path"),
    [
        ("v/cards.md", "v/animals.md", "v"),
        ("v/cards.md", "v/farm/cards.md", "v/farm/cards.md"),
        ("v", "elsewhere/w", "elsewhere/w"),
        ("v", "elsewhere/w", "."),
    ],
)
def test_a_note_survives_a_move_even_with_a_new_answer(old, new, path, study, anki):
    study({"v/cards.md": CARDS}, "v")
    os.renames(old, new)
    (file,) = Path().rglob("*.md")
    study({str(file): CARDS.replace("perro", "can")}, path)
    assert answers(anki) == ["can", "gato", "vaca"]


@pytest.mark.parametrize("config", ["curate.toml", "v/curate.toml", "v/farm/curate.toml"])
def test_a_note_survives_a_new_config(config, study, anki):
    study({"v/farm/cards.md": CARDS}, "v")
    study({config: "", "v/farm/cards.md": CARDS.replace("perro", "can")}, "v/farm")
    assert answers(anki) == ["can", "gato", "vaca"]


def test_a_copy_of_an_entry_that_is_still_there_is_another_note(study, anki):
    study({"v/a.md": CARDS}, "v")
    study({"v/b.md": CARDS}, "v/b.md")
    study({"v/b.md": CARDS.replace("gato", "chat")}, "v/b.md")
    assert answers(anki) == ["chat", "gato", "perro", "perro", "vaca", "vaca"]


def test_other_answers_in_a_new_file_do_not_replace_those_of_a_deleted_one(study, anki):
    study({"v/spanish.md": "Q: Cat?\nA: gato\n"}, "v")
    Path("v/spanish.md").unlink()
    study({"v/french.md": "Q: Cat?\nA: chat\n"}, "v")
    assert answers(anki) == ["chat", "gato"]


def test_a_rename_keeps_tags_and_any_loss_of_edits_is_told(study, anki, request):
    study({"v/cards.md": CARDS}, "v")
    cat = edit_in_anki(anki)
    Path("v/cards.md").rename("v/animals.md")
    messages = study({}, "v")
    cat.load()
    assert cat.tags == ["leech", "marked", "mine"]
    is_package = request.node.callspec.id == "apkg"
    assert (cat["Back"], "replaces your edits" in messages) == (("el gato", False) if is_package else ("gato", True))


@pytest.mark.parametrize("study", ["apkg"], indirect=True)
def test_the_notes_that_an_import_will_replace_are_named(study):
    study({"v/cards.md": CARDS}, "v")
    (message,) = study({"v/cards.md": CARDS.replace("perro", "can")}, "v").splitlines()
    assert message.endswith("(marked and leech too) that you gave in Anki to 1 entry changed here: “Dog?” (line 4)")


def test_fresh_clones_agree_with_no_ledger_and_other_projects_differ(study, anki, git):
    for remote, answer in (
        ("git@host.invalid:a/es.git", "gata"),
        ("https://host.invalid/a/es", "gato"),
        ("a/fr", "chat"),
    ):
        git("config", "remote.origin.url", remote)
        study({"cards.md": f"Q: Cat?\nA: {answer}\n"})
        Path("curate-anki.jsonl").unlink()
        # With no ledger, only the clock makes a note newer.
        time.sleep(1)
    assert answers(anki) == ["chat", "gato"]


def test_notes_that_cannot_take_a_ledger_still_update(study, anki, write, monkeypatch):
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK and access(path, mode))
    for _ in range(2):
        assert "curate-anki.jsonl cannot be written" in study({"v/cards.md": CARDS}, "v")
    assert (len(notes(anki)), list(Path("v").iterdir())) == (3, [Path("v/cards.md")])


def test_a_deck_knows_its_own_notes_when_the_ledger_is_lost(write, curate, anki):
    def imported():
        curate("export", "v", "--out", "deck.apkg")
        return anki.import_anki_package(ImportAnkiPackageRequest(package_path=str(Path("deck.apkg").absolute()))).log

    write({"v/cards.md": CARDS})
    imported()
    shutil.rmtree("v")
    write({"v/cards.md": CARDS.replace("gato", "chat")})
    log = imported()
    assert (len(log.duplicate), len(log.new), len(log.updated)) == (2, 1, 0)


def test_the_ledger_is_no_note_holds_no_text_and_changes_only_with_the_notes(study, curate):
    study({"v/cards.md": CARDS, "v/curate.toml": "", "v/private/pay.md": "Q: Pay?\nA: low\n"}, "v/cards.md")
    ledger = Path("v/curate-anki.jsonl").read_text()
    assert not any(word in ledger for word in ("Cat", "gato", "private"))
    assert not curate("entries", "v", "--format", "json").json["skipped"]
    study({}, "v/cards.md")
    assert Path("v/curate-anki.jsonl").read_text() == ledger

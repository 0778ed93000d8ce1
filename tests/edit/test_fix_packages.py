"""An import of a fixed package changes what was fixed and nothing else, as Anki itself judges it."""

import zipfile
from pathlib import Path

import pytest
from anki.collection import Collection, ExportAnkiPackageOptions, ImportAnkiPackageRequest
from reviews import press, reviewing, shown, typed

TABLE = '<table class="t"><tr><td>1</td><td>5</td></tr></table>'
NOTES = [
    ("Basic", "Mills", ["Weir", f'It will <b>recieve</b> the&nbsp;water.\n<img src="w.png">{TABLE}'], ["a::b"]),
    ("Basic (and reversed card)", "Mills::Deep", ["Half", "It is \\(frac{1}{2} &lt; 1\\) of one."], []),
    (
        "Cloze",
        "Sums",
        ["The bell curve falls as {{c1::\\(e^{-x^{2}}\\)}} in {{c2::both}} tails.", ""],
        ["leech", "marked"],
    ),
    ("Word", "Tongues", ["7", "Sluice", "[sound:s.mp3]", "A gate that will keep the pools <i>seperate</i>."], []),
    ("Basic", "Mills", ["Quern", "A hand mill."], []),
]
FIXES = {"recieve": "receive", "(frac": "(\\frac", "{2}}\\)": "{2} }\\)", "seperate": "separate"}
SAID = "A <b>low dam</b> built across a river to raise its level."


@pytest.fixture
def anki(write, tmp_path_factory):
    made = Collection(str(tmp_path_factory.mktemp("anki") / "collection.anki2"))
    model = made.models.new("Word")
    for name in ("Id", "Word", "Audio", "Meaning"):
        made.models.add_field(model, made.models.new_field(name))
    made.models.add_template(model, made.models.new_template("Card") | {"qfmt": "{{Word}}", "afmt": "{{Meaning}}"})
    made.models.add(model)
    made.media.write_data("w.png", b"a picture")
    made.media.write_data("s.mp3", b"a sound")
    yield made
    made.close()


def add(anki, notes):
    for kind, deck, fields, tags in notes:
        note = anki.new_note(anki.models.by_name(kind))
        note.fields, note.tags = fields, tags
        anki.add_note(note, anki.decks.id(deck))


def study(anki, search=""):
    for key in anki.find_cards(search):
        card = anki.get_card(key)
        card.start_timer()
        anki.sched.answerCard(card, 4)


def export(anki, variant="latest"):
    path = str(Path("deck.apkg").absolute())
    options = ExportAnkiPackageOptions(legacy=variant != "latest", with_scheduling=True, with_media=True)
    anki.export_anki_package(out_path=path, options=options, limit=None)
    if variant == "oldest":
        with zipfile.ZipFile(path) as package:
            members = {name: package.read(name) for name in package.namelist() if name != "meta"}
        members["collection.anki2"] = members.pop("collection.anki21")
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
            for name, data in members.items():
                package.writestr(name, data)


def imported(anki, name="fixed.apkg", **options):
    chosen = anki._backend.get_import_anki_package_presets()
    chosen.with_scheduling = options.get("with_scheduling", chosen.with_scheduling)
    return anki.import_anki_package(
        ImportAnkiPackageRequest(package_path=str(Path(name).absolute()), options=chosen)
    ).log


def fields(anki):
    return [anki.get_note(each).fields for each in sorted(anki.find_notes(""))]


def surroundings(anki):
    queries = ("SELECT id, guid, mid, tags FROM notes", "SELECT * FROM cards", "SELECT * FROM revlog")
    media = {path.name: path.read_bytes() for path in Path(anki.media.dir()).iterdir()}
    return [*map(anki.db.all, queries), anki.models.all(), list(anki.decks.all_names_and_ids()), media]


def corrected(text):
    for wrong, right in FIXES.items():
        text = text.replace(wrong, right)
    return text


@pytest.mark.parametrize("variant", ["latest", "legacy", "oldest"])
def test_an_import_updates_exactly_the_fixed_notes(variant, anki, curate):
    add(anki, NOTES)
    study(anki, "-deck:Sums")
    anki.sched.rebuild_filtered_deck(anki.decks.new_filtered("Cram"))
    assert anki.find_cards("deck:Cram")
    export(anki, variant)
    deck, before = Path("deck.apkg").read_bytes(), surroundings(anki)
    assert "to update 4 notes" in curate("fix", "deck.apkg", "--out", "fixed.apkg").out
    log = imported(anki)
    assert (len(log.updated), len(log.duplicate), len(log.new)) == (4, 1, 0)
    assert fields(anki) == [list(map(corrected, note[2])) for note in NOTES]
    for now, then in zip(surroundings(anki), before, strict=True):
        assert now == then
    assert Path("deck.apkg").read_bytes() == deck


def test_a_whole_collection_is_fixed_as_a_package(anki, curate):
    add(anki, NOTES)
    anki.export_collection_package(str(Path("all.colpkg").absolute()), include_media=True, legacy=False)
    anki.reopen()
    curate("fix", "all.colpkg", "--out", "fixed.apkg")
    assert len(imported(anki).updated) == 4


@pytest.mark.parametrize("variant", ["latest", "legacy", "oldest"])
def test_the_fixed_package_holds_the_whole_deck(variant, anki, curate, tmp_path_factory):
    add(anki, NOTES)
    study(anki)
    export(anki, variant)
    curate("fix", "deck.apkg", "--out", "fixed.apkg")
    other = Collection(str(tmp_path_factory.mktemp("other") / "collection.anki2"))
    imported(other, with_scheduling=True)
    assert fields(other) == [list(map(corrected, note[2])) for note in NOTES]
    assert other.db.scalar("SELECT count() FROM revlog") == anki.card_count()
    assert surroundings(other)[-1] == surroundings(anki)[-1]
    other.close()


def test_an_edit_made_in_anki_since_the_export_stays(anki, curate):
    add(anki, NOTES[:1])
    anki.db.execute("UPDATE notes SET mod = mod - 60")
    export(anki)
    note = anki.get_note(anki.find_notes("")[0])
    note["Back"] = "My own words."
    anki.update_note(note)
    curate("fix", "deck.apkg", "--out", "fixed.apkg")
    imported(anki)
    assert fields(anki) == [["Weir", "My own words."]]


@pytest.mark.parametrize("second", ["b.apkg", "a.apkg", "a.apkg --force"])
def test_a_second_fix_of_one_deck_updates_what_the_first_did(second, anki, curate):
    answer = r"It is used to keep the two cases {}. \(\frac{{d}}{{dx}} (x^3 - \sin x) = 3x^2 {} \cos x\)"
    add(anki, [("Basic", "Maths", ["Slope", answer.format("seperate", "+")], [])])
    export(anki)
    curate("fix", "deck.apkg", "--out", "a.apkg")
    imported(anki, "a.apkg")
    assert fields(anki)[0][1] == answer.format("separate", "+")
    curate("fix", "deck.apkg", "--unsafe", "--out", *second.split())
    imported(anki, second.split()[0])
    assert fields(anki)[0][1] == answer.format("separate", "-")


@pytest.mark.parametrize("newer", [min, max])
def test_notes_that_share_a_guid_are_left_alone(newer, anki, curate):
    add(anki, NOTES[:2])
    anki.db.execute("UPDATE notes SET guid = 'twin', mod = mod + 9 * (id = ?)", newer(anki.find_notes("")))
    export(anki)
    assert "nothing to import" in curate("fix", "deck.apkg", "--out", "fixed.apkg").out
    assert not imported(anki).updated


def test_without_out_it_says_what_to_do(anki, curate):
    add(anki, NOTES)
    export(anki)
    result = curate("fix", "deck.apkg")
    assert (result.code, "4 problems, run 'curate fix deck.apkg --out fixed.apkg'" in result.out) == (0, True)
    preview = curate("fix", "deck.apkg", "--diff")
    assert "+++ deck.apkg (Tongues, note " in preview.out
    assert "+A gate that will keep the pools <i>separate</i>.\n" in preview.out
    assert [path.name for path in Path().iterdir()] == ["deck.apkg"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("deck.apkg --out deck.apkg --force", "never changed in place"),
        ("deck.apkg --out nowhere/../deck.apkg", "never changed in place"),
        ("deck.apkg --out nowhere/../other.apkg", "--force"),
        ("deck.apkg --out collection.apkg", "replace your whole"),
        ("deck.apkg --out fixed.txt", "end the name"),
        ("deck.apkg --out other.apkg", "--force"),
        ("a.md --out fixed.apkg", "hold none"),
        (". --out fixed.apkg", "hold 2"),
    ],
)
def test_an_unfit_out_is_refused(arguments, reason, anki, write, curate):
    add(anki, NOTES)
    export(anki)
    write({"other.apkg": Path("deck.apkg").read_bytes(), "a.md": "## Leat\n\nA channel.\n"})
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = curate("fix", *arguments.split())
    assert (result.code, reason in result.err) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("config", [{}, {"curate.toml": ""}])
def test_a_review_carries_on_from_the_fixes(config, anki, write, curate):
    add(anki, [("Basic", "Mills", ["Half", "It will recieve <u>half</u> of \\((a + b\\) in all."], []), NOTES[-1]])
    export(anki)
    write(config)
    curate("fix", "deck.apkg", "--out", "fixed.apkg")
    imported(anki)
    session = reviewing("deck.apkg", out=Path("fixed.apkg"))
    assert f"Mills, note {min(anki.find_notes(''))}" in shown(session)
    assert not typed(session, lambda text: text.replace("(a + b", "(a < b)").replace("It", "One")).left
    assert len(imported(anki).updated) == 1
    assert fields(anki)[0] == ["Half", "One will receive <u>half</u> of \\((a &lt; b)\\) in all."]


def test_stubs_are_answered_marked_and_dropped(anki, curate):
    stubs = {"Weir": "tbd", "Sluice": "<i>tbd</i>", "Leat": "tbd", "Hopper": "tbd"}
    add(anki, [*(("Basic", "Mills", list(pair), ["own"]) for pair in stubs.items()), NOTES[-1]])
    export(anki)
    session = reviewing("deck.apkg", out=Path("fixed.apkg"))
    typed(press(session, "enter"), "A low dam\nin a river.")
    typed(press(session, "enter"), "A sliding gate.")
    assert not press(session, "x u space x r").left
    assert "tag:curate::delete" in session.review.deck.advice()[-1]
    imported(anki)
    assert [back for _, back in fields(anki)[:4]] == [
        "A low dam<br>in a river.",
        "<i>A sliding gate.</i>",
        "tbd",
        "tbd",
    ]
    found = {tag: [anki.get_note(each)["Front"] for each in anki.find_notes(f"tag:own tag:{tag}")] for tag in TAGS}
    assert found == dict(zip(TAGS, (["Leat"], ["Hopper"]), strict=True))
    assert curate("check", "fixed.apkg").code == 0


TAGS = ("draft", "curate::delete")


def test_a_merge_goes_into_the_studied_note_and_keeps_the_form_of_both(anki):
    more = f"Its flow is gauged in a <i>table</i>: {TABLE}"
    add(anki, [("Basic", "Mills", ["Weir", f"{SAID} {more}"], ["a"]), ("Basic", "Dams", ["<u>Weir</u>", SAID], ["b"])])
    study(anki, "tag:b")
    export(anki)
    session = reviewing("deck.apkg", out=Path("fixed.apkg"))
    assert "1 review" in shown(session)
    assert not press(session, "m").left
    imported(anki)
    (kept,) = map(anki.get_note, anki.find_notes("-tag:curate::delete"))
    assert (kept["Front"], kept["Back"].replace("<b></b>", "")) == ("<u>Weir</u>", f"{SAID}<br>{more}")
    assert (kept.tags, kept.cards()[0].reps) == (["a", "b"], 1)


def test_of_exact_copies_the_studied_one_is_kept(anki):
    cards = [["Weir", SAID], ["Leat", "A channel that brings water to a mill."]]
    add(anki, [("Basic", deck, card, []) for deck in ("New", "Old") for card in cards])
    study(anki, "deck:Old")
    export(anki)
    assert not press(reviewing("deck.apkg", out=Path("fixed.apkg")), "b").left
    imported(anki)
    assert sorted(anki.find_notes("tag:curate::delete")) == sorted(anki.find_notes("deck:New"))


def test_what_is_fine_holds_for_the_next_export(anki, curate):
    add(anki, [("Basic", "Mills", ["Weir", "tbd"], []), NOTES[-1]])
    export(anki)
    press(reviewing("deck.apkg", out=Path("fixed.apkg")), "f")
    Path("deck.apkg").rename("later.apkg")
    assert curate("check", "later.apkg").code == 0

"""An exported deck is ready to study, as Anki itself imports and renders it."""

import re
import time
from pathlib import Path

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest, ImportCsvRequest
from bs4 import BeautifulSoup

PNG = b"\x89PNG\r\n\x1a\n"
DECK = "#flashcards\n\n"


@pytest.fixture
def anki(write, tmp_path_factory):
    made = Collection(str(tmp_path_factory.mktemp("anki") / "collection.anki2"))
    yield made
    made.close()


@pytest.fixture
def study(write, curate, anki):
    """Writes, exports and imports. Gives the warnings."""

    def run(files, *arguments, out="deck.apkg"):
        write({"a.md": files} if isinstance(files, str) else files)
        result = curate("export", *arguments, "--out", out)
        assert result.code == 0, result.err
        anki.import_anki_package(ImportAnkiPackageRequest(package_path=str(Path(out).absolute())))
        return "".join(line for line in result.err.splitlines(True) if line.startswith("warning"))

    return run


def cards(anki):
    return [anki.get_card(each) for each in anki.find_cards("", order="n.id, c.ord")]


def texts(html):
    return [" ".join(each.text.split()) for each in BeautifulSoup(html, "html.parser")("div", dir="auto")]


def questions(anki):
    return [texts(card.question())[0] for card in cards(anki)]


def answers(anki):
    return [texts(card.answer())[-1] for card in cards(anki)]


def pictures(anki):
    names = (name for card in cards(anki) for name in re.findall(r'<img src="([^"]+)"', card.answer()))
    return [Path(anki.media.dir(), name).read_bytes().removeprefix(PNG) for name in names]


@pytest.mark.parametrize(
    ("name", "text", "asked"),
    [
        ("a.md", DECK + "Hund::dog", ["Hund"]),
        ("a.md", DECK + "Hund:::dog", ["Hund", "dog"]),
        ("a.md", "Hund\n?\ndog", ["Hund"]),
        ("a.md", "Hund\n??\ndog", ["Hund", "dog"]),
        ("a.md", DECK + "- Hund <> dog", ["Hund", "dog"]),
        ("a.md", DECK + "- Hund << dog", ["dog"]),
        ("a.md", DECK + "- Hund ;;;\n  - dog", ["Hund"]),
        ("a.md", "Hund #card-reverse\ndog", ["Hund", "dog"]),
        ("a.md", "START\nBasic (and reversed card)\nHund\nBack: dog\nEND", ["Hund", "dog"]),
        ("a.md", "START\nBasic (optional reversed card)\nHund\nBack: dog\nEND", ["Hund"]),
        ("a.md", "START\nBasic (optional reversed card)\nHund\nBack: dog\nAdd Reverse: y\nEND", ["Hund", "dog"]),
        ("a.md", "Hund\n\n---\n\n---\n\ndog\n\n---\n\nA pet", ["Hund", "dog"]),
        ("a.md", "---\nreverse: true\n---\nQ: Hund\nA: dog", ["Hund", "dog"]),
        ("a.org", "* Word :drill:\n:PROPERTIES:\n:DRILL_CARD_TYPE: twosided\n:END:\nSay.\n** De\nHund\n** En\ndog",
         ["Hund", "dog"]),
        ("a.org", "* Hund :fc:\n:PROPERTIES:\n:FC_TYPE:  double\n:END:\ndog", ["Hund", "dog"]),
        ("a.org", "* Hund\n:PROPERTIES:\n:ANKI_NOTE_TYPE: Basic (and reversed card)\n:END:\ndog", ["Hund", "dog"]),
        ("a.csv", "front,back,reverse\nHund,dog,yes\nKatze,cat,no", ["Hund", "dog", "Katze"]),
        ("a.txt", "#separator:tab\n#notetype:Basic (and reversed card)\nHund\tdog", ["Hund", "dog"]),
        ("a.md", "{{c1::Oak::tree}} and {{c3::ash}}", ["[tree] and ash", "Oak and [...]"]),
        ("a.md", "{{c1::Oak and {{c2::ash}}}} grow", ["[...] grow", "Oak and [...] grow"]),
        ("a.md", "- {{cloze Oak}} and {{c1::ash}}", ["Oak and [...]", "[...] and ash"]),
        ("a.md", DECK + "==Oak==^[tree] at ==10:30==", ["[tree] at 10:30", "Oak at [...]"]),
        ("a.md", DECK + "==Oak==[^1] and ==ash==[^1]", ["[...] and [...]"]),
        ("a.md", DECK + "==1;;Oak;;tree== and ==1;;ash==", ["[tree] and [...]"]),
        ("a.md", "START\nCloze\n{2:Oak} and {1:ash}\nEND", ["Oak and [...]", "[...] and ash"]),
        ("a.md", "---\ncard_id: a\n---\n{{1::Oak}} and {{1::ash}}", ["[...] and [...]"]),
        ("a.md", "~~Oak _tree_~~ grows", ["[tree] grows"]),
        ("a.md", "C: Use [std::set] here", ["Use [...] here"]),
        ("a.org", "* Fact :drill:\n[Oak||tree] grows", ["[tree] grows"]),
        ("a.org", "* {{Oak}{tree}@1} and {{ash}@0} :fc:", ["Oak and [...]", "[tree] and ash"]),
        ("a.csv", "text,extra\n{{c1::Oak}} grows,tall", ["[...] grows"]),
    ],
)  # fmt: skip
def test_each_syntax_gives_its_cards(study, anki, name, text, asked):
    study({name: text + "\n"})
    assert questions(anki) == asked
    assert not anki.get_empty_cards().notes


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("$y = {{c1::x^{a^{2}}}}$", r"\(y = [...]\)", r"\(y = x^{a^{2} } \)"),
        ("{{c1::$x^{a^{2}}$}}", "[...]", r"\(x^{a^{2} }\)"),
        (r"$\sin{{c1::x}}$", r"\(\sin [...]\)", r"\(\sin x\)"),
        (r"$$a \\ {{c1::b}}$$", r"\[a \\ {} [...]\]", r"\[a \\ {} b\]"),
        ("{{c1::`std::set`::type}}", "[type]", "std::set"),
        ("```js\nf({{c1::{a: {b: 1}}}})\n```", "f([...])", "f({a: {b: 1}})"),
        ("{{c1::**(a)** b:}} c", "[...] c", "(a) b: c"),
        ("| a |\n|---|\n| {{c1::b}} |", "a[...]", "ab"),
    ],
)
def test_a_blank_hides_all_that_it_holds(study, anki, text, question, answer):
    study(f"START\nCloze\n{text}\nEND\n")
    assert (questions(anki), answers(anki)) == ([question], [answer])


def test_anki_obeys_no_text(study, anki):
    said = r"[sound:a.mp3] [latex]x[/latex] [$]y[/$] {{c1::z}} [[type:Back]] [anki:tts lang=en]a[/anki:tts] \(b\)"
    study(f"Q: Which?\nA: `{said}`\n")
    (card,) = cards(anki)
    assert (answers(anki), card.answer_av_tags()) == ([said], [])
    assert not re.search(r"\\\(|\[\[type", card.answer())


def test_media_is_found_as_the_apps_find_it(study, anki):
    ways = "![[p.png|30]] ![](../x/p.png) ![](/y/a%20b.png?raw=1) ![[A B.PNG]] <img src='y/p.png'> ![[s.mp3]]"
    files = {"n/sub/p.png": b"near", "x/p.png": b"x", "y/p.png": b"y", "y/a b.png": b"ab", "unused.png": b""}
    assert not study({"n/a.md": f"Q: Which?\nA: {ways}", "s.mp3": b"ID3"} | {k: PNG + v for k, v in files.items()})
    assert pictures(anki) == [b"near", b"x", b"ab", b"ab", b"y"]
    (sound,) = cards(anki)[0].answer_av_tags()
    assert anki.media.have(sound.filename)
    assert len(list(Path(anki.media.dir()).iterdir())) == 5


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("../out/p.png", "is outside"),
        ("%2E%2E/out/p.png", "is outside"),
        ("{here}/out/p.png", "is outside"),
        ("link.png", "is outside"),
        ("folder/p.png", "is outside"),
        ("text.png", "is no picture"),
        ("key.pem", "is no picture"),
        ("gone.png", "was not found"),
        ("x" * 300 + "%00.png", "was not found"),
    ],
)
def test_other_files_are_not_taken(study, write, anki, target, reason):
    write({"out/p.png": PNG, "in/text.png": "private", "in/key.pem": PNG})
    Path("in/link.png").symlink_to("../out/p.png")
    Path("in/folder").symlink_to("../out")
    assert reason in study({"in/a.md": f"Q: Which?\nA: This ![]({target.format(here=Path.cwd())})"}, "in")
    assert not list(Path(anki.media.dir()).iterdir())


def test_embedded_notes_are_shown(study, anki):
    other = "---\nx: 1\n---\n# One\nFirst ![](p.png)\n# Two\nSecond ![[b#Two]]\n\nThird ^block1\n"
    key = "12345678-1234-1234-1234-123456789abc"
    embeds = f"![[b#One]] ![[b#^block1]] ![[c]] (({key})) ![[b#Two]]"
    files = {"d/b.md": other, "d/p.png": PNG + b"p", "c.md": "Whole", "e.md": f"- Block\n  id:: {key}\n"}
    study({"a.md": f"Q: Which?\nA: {embeds}", **files})
    assert answers(anki)[0].replace(" ", "") == "FirstThirdWholeBlockSecondb#TwoThird"
    assert pictures(anki)[0] == b"p"


def test_decks_tags_and_context(study, anki):
    study(
        {
            "v/Trees/oak.md": "---\ntags: [a/b]\n---\n# Oak\n## Fruit\nQ: Name?\nA: Acorn\n\n---\n{{c1::Oak}} is.",
            "v/b.md": "#flashcards/Plants/Moss\nWet?::Yes",
            "v/c.md": "TARGET DECK: Own::Deck\n\nQ: Dry?\nA: No",
        },
        "v",
    )
    notes = [(anki.decks.name(card.did), card.note()["Context"], card.note().tags) for card in cards(anki)]
    assert notes == [
        ("v::Trees::oak", "Oak › Fruit", ["a::b"]),
        ("v::Trees::oak", "Fruit", ["a::b"]),
        ("Plants::Moss", "b", []),
        ("Own::Deck", "c", []),
    ]


def test_an_empty_side_gives_no_card(study, anki):
    warnings = study({"a.csv": "front,back\nOak,tree\nAsh,\nElm,![](gone.png)\nFir,<!-- later -->\n"})
    assert "a.csv: left out 2 entries with no whole answer: “Ash” (line 3), “Fir” (line 5)" in warnings
    assert "a.csv: left out 1 entry with an empty side: “Elm” (line 4)" in warnings
    assert questions(anki) == anki.db.list("SELECT sfld FROM notes WHERE csum") == ["Oak"]


def test_exporting_again_updates_and_keeps_history_and_style(study, anki):
    study({"a.md": DECK + "Oak::tree\nAsh::tree ![[p.png]]\nElm::tall\n\n==Fir== is green\n", "p.png": PNG + b"1"})
    anki.sched.set_due_date(anki.find_cards(""), "3-9")
    model = anki.models.by_name("curate Basic")
    anki.models.update_dict(model | {"css": "own"})
    anki.tags.bulk_add(anki.find_notes("Elm"), "marked")
    history = anki.db.all("SELECT * FROM cards"), anki.db.all("SELECT * FROM revlog")
    for wood in ("wood", "hard wood"):
        text = f"Oak:::{wood}\nAsh::tree ![[p.png]]\nElm::tall\n\n==Fir== is ==green==\n"
        assert "Elm" not in study({"a.md": DECK + text, "p.png": PNG + b"2"})
    assert questions(anki) == ["Oak", "hard wood", "Ash", "Elm", "[...] is green", "Fir is [...]"]
    assert (anki.note_count(), pictures(anki), len(anki.find_notes("tag:marked"))) == (4, [b"2"], 1)
    assert (anki.db.all("SELECT * FROM cards WHERE queue"), anki.db.all("SELECT * FROM revlog")) == history
    assert anki.db.scalar("SELECT count() FROM notetypes WHERE name LIKE 'curate%' COLLATE binary") == 2
    assert ">own<" in cards(anki)[0].question()


def test_an_export_straight_after_another_updates_from_any_file(study, anki):
    for answer in ("one", "two", "three"):
        study(f"Q: Which?\nA: {answer}", out=f"{answer}.apkg")
        assert answers(anki) == [answer]


def test_a_note_follows_its_wording(study, anki):
    study("{{c1::Oak}} is a tree\n")
    (oak,) = anki.find_notes("")
    study("{{c1::Ash}} is a tree\n\n{{c1::Oak}} is a tree\n")
    Path("a.md").rename("b.md")
    study({})
    assert sorted(answers(anki)) == ["Ash is a tree", "Oak is a tree"]
    assert "Oak" in anki.get_note(oak)["Text"]


def test_notes_of_a_text_export_update_once_their_type_is_changed(study, write, curate, anki):
    write({"v/a.md": "Q: Which?\nA: one"})
    curate("export", "v", "--out", "a.txt")
    path = str(Path("a.txt").absolute())
    anki.import_csv(ImportCsvRequest(path=path, metadata=anki.get_csv_metadata(path, None)))
    study({}, "v")
    old, new = (anki.models.id_for_name(name) for name in ("Basic", "curate Basic"))
    request = anki.models.change_notetype_info(old_notetype_id=old, new_notetype_id=new).input
    request.note_ids.extend(anki.find_notes(""))
    anki.models.change_notetype_of_notes(request)
    time.sleep(1)
    study({"v/a.md": "Q: Which?\nA: two"}, "v")
    assert answers(anki) == ["two"]


def test_notes_from_anki_are_left_to_other_commands(study, write, curate, anki):
    write({"b.txt": "#separator:tab\n#guid column:1\nk9Z\tAsh\ttree\n"})
    alone = curate("export", "--out", "deck.apkg")
    assert (alone.code, Path("deck.apkg").exists()) == (2, False)
    assert "curate fix" in alone.err
    assert "left out 1 note from Anki" in study("Q: Oak?\nA: tree")
    assert questions(anki) == ["Oak?"]


def test_a_merged_note_has_both_answers_and_both_directions(study, anki):
    text = "A hard tree of the north."
    study({"a.md": DECK + f"*Oak*::{text}", "b.md": DECK + f"Oak:::{text} It has acorns."}, "--merge-duplicates")
    assert questions(anki) == ["Oak", f"{text} It has acorns."]


def test_our_package_is_read_only_when_named(study, curate):
    study("# Wood\nQ: **Oak**?\nA: A tree, $x^2$\n\n## Fire\n{{c1::Ash}} burns.\n")
    assert "deck.apkg: it is one of curate's own files" in curate("entries", "--skipped").out
    entries = curate("entries", "deck.apkg", "--format", "json").json["entries"]
    assert [(each["term"], each["body"]) for each in entries] == [
        ("Oak?", r"A tree, \(x^2\)"),
        ("[...] burns.", "Ash burns."),
    ]
    assert "among the notes" in curate("export", "a.md", "deck.apkg", "--out", "deck.apkg").err


@pytest.mark.parametrize("name", ["collection.apkg", "Collection.APKG", "backup-1.apkg", "a.colpkg", "theirs.apkg"])
def test_no_collection_and_no_other_package_is_replaced(write, curate, name):
    write({"v/a.md": "Q: Oak?\nA: tree", "theirs.apkg": "theirs"})
    assert curate("export", "v", "--out", name).code == 2
    assert [path.read_text() for path in Path().glob("*.*")] == ["theirs"]


def test_a_deck_is_one_deck_in_any_case(study, anki):
    study({"a.md": "#flashcards/Plants/Moss\nWet?::Yes", "b.md": "#flashcards/plants/moss\nDry?::No"})
    assert {anki.decks.name(card.did) for card in cards(anki)} == {"Plants::Moss"}


def test_a_page_outside_the_paths_is_not_embedded(study, anki):
    files = {"curate.toml": "", "public/a.md": "Q: Which?\nA: This ![[pay]]", "private/pay.md": "Salaries"}
    assert "“pay” is not among the notes" in study(files, "public")
    assert "Salaries" not in answers(anki)[0]


UNFIT = "## Quern\n\nA hand mill. (drafted by a model)\n\n## Leat\n\ntbd\n\n## Softplus\n\n$\\log(1 - e^x)$\n"


def test_stubs_and_known_faults_are_left_out_and_named(study, anki):
    warnings = study(UNFIT)
    assert (questions(anki), answers(anki)) == (["Quern"], ["A hand mill. (drafted by a model)"])
    assert ("no whole answer: “Leat”" in warnings, "known fault: “Softplus”" in warnings) == (True, True)


def test_they_can_be_put_in_tagged(study, anki):
    study(UNFIT, "--with-faults")
    assert [card.note().tags for card in cards(anki)] == [["curate::drafted"], ["curate::stub"], ["curate::faulty"]]


def test_subdecks_can_follow_topics(study, anki):
    flat = "Term,Definition\nSoftplus,A smooth ramp\nQuern,A hand mill\n"
    study({"n/a.md": "# Rivers\n\n## Weir\n\nA low dam.\n", "n/b.csv": flat}, "n", "--subdecks", "topics")
    assert [anki.decks.name(card.did) for card in cards(anki)] == ["n::Rivers", "n::Activation functions", "n"]


def test_a_card_that_was_left_out_for_a_while_is_the_same_card(study, anki):
    for formula in ("1 + e^x", "1 - e^x", "e^x + 1"):
        study(f"## Quern\n\nA hand mill.\n\n## Softplus\n\n$\\log({formula})$\n")
    assert answers(anki) == ["A hand mill.", r"\(\log(e^x + 1)\)"]

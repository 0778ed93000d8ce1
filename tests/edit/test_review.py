import os
import select
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from reviews import press, reviewing, shown, typed
from rich.cells import cell_len

from curate.cli.review import editor
from curate.engine.collection import load
from curate.engine.files import storage
from curate.model.errors import CurateError

FIRST = "## Polder pump\n\nA pump that lifts water out of low land. Wind turns its sails.\n"
SECOND = "## Polder pump\n\nA pump that lifts water out of low land. A screw does the lifting.\n"
OTHER = "## Quern\n\nA hand mill that grinds grain between two stones.\n"
TYPO = "## Weir\n\nA low dam that will recieve the water of a river.\n"
PAIR = {"a.md": FIRST, "b.md": f"{SECOND}\n{OTHER}"}


def files():
    return {path.name: path.read_text() for path in Path().iterdir()}


@pytest.mark.parametrize("key", "m1d")
def test_undo_takes_a_decision_back(write, key):
    write(PAIR)
    session = press(reviewing(), key)
    assert not session.left
    assert press(session, "u").question.finding.family == "duplicate"
    assert files() == PAIR


def test_a_failure_between_adding_and_removing_loses_nothing(write, monkeypatch):
    def failing(path, *arguments, real=storage.write, **options):
        if path.name == "b.md":
            raise CurateError("the disk is full")
        real(path, *arguments, **options)

    write(PAIR)
    session = reviewing()
    monkeypatch.setattr(storage, "write", failing)
    assert "full" in press(session, "m").status
    assert files() == PAIR | {"a.md": FIRST.replace("sails.", "sails. A screw does the lifting.")}
    press(session, "u")
    assert files() == PAIR


def test_undo_leaves_later_work_alone(write):
    write(PAIR)
    session = press(reviewing(), "m")
    write({"a.md": TYPO})
    assert "changed" in press(session, "u").status
    assert files() == {"a.md": TYPO, "b.md": OTHER}


def test_check_honours_distinct_for_that_pair_only(write, check):
    write(PAIR)
    press(reviewing(), "d")
    assert check({}) == []
    assert [each["rule"][:9] for each in check({"c.md": FIRST.replace("Wind", "A breeze")})] == ["duplicate"]


@pytest.mark.parametrize("config", [{}, {"curate.toml": 'word-lists = ["own.dic"]', "own.dic": "polder"}])
def test_an_added_word_is_accepted(write, check, config):
    assert check({"a.md": TYPO, **config})
    press(reviewing(), "w")
    assert check({}) == []
    assert files()["a.md"] == TYPO


def test_a_finding_that_is_fine_stays_settled_until_its_text_changes(write, check):
    wrong = "## Softplus\n\n$\\log(1 - e^x)$\n"
    write({"a.md": wrong})
    press(reviewing(), "f")
    assert check({"a.md": f"{OTHER}\n{wrong}"}) == []
    assert load().scores.correctness == 1
    assert [each["rule"] for each in check({"a.md": wrong.replace("1 - e^x", "1 - e^{x}")})] == ["formula/wrong"]


@pytest.mark.parametrize("stub", ["", "TODO\n\n"])
def test_a_stub_that_is_answered_elsewhere_is_not_filled_with_a_copy(write, stub):
    write({"a.md": FIRST, "b.md": f"## Polder pump\n\n{stub}{OTHER}\nSee [[b#Polder pump]].\n"})
    write({"curate.toml": 'genres = { "*.md" = "glossary" }'})
    session = reviewing()
    assert "answered at a.md:1" in shown(session)
    assert "new finding" in typed(session, FIRST.splitlines()[-1]).status
    session.cancel()
    assert not press(session, "x").left
    assert files()["b.md"] == f"{OTHER}\nSee [[a#Polder pump]].\n"


STUBS = {
    "heading.md": "## Weir\n\n{}\n\n## Quern\n\nA hand mill.\n",
    "labels.md": "Q: What is a weir?\r\nA: {}\r\n\r\nQ: What is a quern?\r\nA: A hand mill.\r\n",
    "line.md": "#flashcards\n\nWhat is a weir?::{}\nWhat is a quern?::A hand mill.\n",
    "mark.md": "What is a weir?\n?\n{}\n\nWhat is a quern?\n?\nA hand mill.\n",
    "sides.md": "## Front\nWeir\n\n## Back\n{}\n\n## Front\nQuern\n\n## Back\nA hand mill.\n",
    "block.md": "START\nBasic\nWeir\nBack: {}\nEND\n\nSTART\nBasic\nQuern\nBack: A hand mill.\nEND\n",
    "page.org": "* Weir\n{}\n* Quern\nA hand mill.\n",
    "deck.csv": "term,definition\nWeir,{}\nQuern,A hand mill.\n",
    "quoted.csv": 'term,definition\n"Weir","{}"\n"Quern","A hand mill."\n',
    "deck.txt": "#separator:tab\n#html:true\nWeir\t{}\nQuern\tA hand mill.\n",
    "deck.json": '[{{"term": "Weir", "definition": "{}"}}, {{"term": "Quern", "definition": "A hand mill."}}]',
    "deck.yaml": "- term: Weir\n  definition: {}\n- term: Quern\n  definition: A hand mill.\n",
}


@pytest.mark.parametrize("stub", ["", "tbd"])
@pytest.mark.parametrize("name", STUBS)
def test_an_answer_is_typed_in_place(name, stub, write):
    answer = 'A "low" dam, as in: $h < \\frac{H}{2}$ & so on.'
    write({name: STUBS[name].format(stub)})
    assert not typed(reviewing(), answer).left
    assert [note.entry.body.text for note in load().entries] == [answer, "A hand mill."]


@pytest.mark.parametrize("stub", ["", "tbd"])
@pytest.mark.parametrize("name", STUBS)
def test_a_stub_is_marked_as_a_draft(name, stub, write):
    write({name: STUBS[name].format(stub)})
    assert not press(reviewing(), "r").left
    assert [(note.is_draft, note.entry.body.text) for note in load().entries] == [(True, stub), (False, "A hand mill.")]


@pytest.mark.parametrize("stub", ["", "tbd"])
@pytest.mark.parametrize("name", [name for name in STUBS if name not in ("deck.json", "sides.md", "block.md")])
def test_a_stub_is_deleted_with_its_lines(name, stub, write):
    write({name: STUBS[name].format(stub)})
    assert not press(reviewing(), "x").left
    assert (len(load().entries), files()[name].count("A:") < 2) == (1, True)


WORDS = st.lists(st.sampled_from(["low", "dam", "a,", '"of"', "<", "&", "it's", "river"]), max_size=5)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(list(STUBS)), WORDS, WORDS)
def test_a_typed_correction_reads_as_it_was_typed(write, name, before, after):
    write({name: STUBS[name].format("It will recieve the water.")})
    text = " ".join([*before, "It will take", *after])
    session = typed(reviewing(name), text)
    if session.blank:
        session.submit(text)
    assert [note.entry.body.text for note in load(name).entries] == [text, "A hand mill."]


def test_a_typed_correction_that_is_still_wrong_is_kept_only_on_insisting(write):
    write({"a.md": "## Softplus\n\nIt is smooth.\n\n$f(x) = \\log(1 - e^x)$\n"})
    session = typed(reviewing(), lambda text: text.replace("1 - e^x", "1 + e^{-x}"))
    assert "wrong formula" in session.status
    assert "1 - e^x" in files()["a.md"]
    session.submit("$f(x) = \\log(1 + e^{-x})$")
    assert files()["a.md"] == "## Softplus\n\nIt is smooth.\n\n$f(x) = \\log(1 + e^{-x})$\n"


def test_one_side_of_a_conflict_is_typed_anew(write):
    user = "## Active user\n\nOne who logged in during the last {} days.\n".format
    write({"a.md": user(30), "b.md": user(7)})
    typed(reviewing(), lambda _: "Here, anyone who has an account with us.", "T")
    assert files() == {"a.md": user(30), "b.md": "## Active user\n\nHere, anyone who has an account with us.\n"}


REFERRED = "term,definition\nWindpump,tbd\nDrainage mill,See windpump.\nQuern,A hand mill.\n"


def test_a_choice_that_would_create_a_finding_is_withdrawn(write):
    write({"a.csv": REFERRED})
    session = press(reviewing(), "x")
    assert ("x" in session.labels(), files()) == (False, {"a.csv": REFERRED})
    assert "which has no entry" in session.question.withheld["delete"]


def test_a_list_leaves_out_the_one_that_would_create_a_finding(write):
    write({"a.csv": REFERRED.replace("Windpump,", "Sail,tbd\nWindpump,").replace("Quern", "Hopper,\nLeat,\nQuern")})
    assert "For 1 that cannot" in press(reviewing(), "x").status
    assert files() == {"a.csv": REFERRED}


def test_an_entry_that_is_linked_to_is_not_deleted(write):
    write({"a.md": f"## Weir\n\ntbd\n\n{OTHER}\nNot a [[a#Weir]].\n"})
    assert "the link at a.md:9 would break" in reviewing().question.withheld["delete"]


def test_stubs_are_marked_together_but_for_those_unticked(write):
    write({"a.csv": "term,definition\nWeir,tbd\nSluice,tbd\nLeat,\nQuern,A hand mill.\n"})
    session = reviewing()
    assert "1 decision left" in shown(session)
    assert press(session, "down space r").question.finding.term == "Sluice"
    assert [note.is_draft for note in load().entries] == [True, False, True, False]
    assert len(press(session, "u").items) == 3


HOLDING_MORE = {
    "column.csv": "front,back,notes\nWeir,,ask the miller\nLeat,,\nQuern,A hand mill.,\nSail,A cloth.,\n",
    "sources.md": f"## Weir\n\nSources: ask the miller\n\ntbd\n\n## Leat\n\ntbd\n\n{OTHER}",
    "last.md": f"## Weir\n\ntbd\n\nSources: ask the miller\n\n## Leat\n\ntbd\n\n{OTHER}",
    "heading.md": f"## Weir <!-- ask the miller -->\n\ntbd\n\n## Leat\n\ntbd\n\n{OTHER}",
    "comment.md": f"## Weir\n\n<!-- ask the miller -->\n\ntbd\n\n## Leat\n\ntbd\n\n{OTHER}",
    "obsidian.md": f"## Weir\n\n%% ask the miller %%\n\n## Leat\n\ntbd\n\n{OTHER}",
    "drawer.org": "* Weir\n:PROPERTIES:\n:HINT: ask the miller\n:END:\ntbd\n* Leat\ntbd\n* Quern\nA hand mill.\n",
    "keys.yaml": "- term: Weir\n  hint: ask the miller\n  definition: tbd\n- term: Leat\n  definition: tbd\n",
    "anki.txt": "#separator:tab\n#html:true\n#columns:Front\tBack\tHint\nWeir\ttbd\task the miller\nLeat\ttbd\t\n",
}


@pytest.mark.parametrize("name", HOLDING_MORE)
def test_a_stub_that_holds_more_is_shown_and_unticked(name, write):
    write({name: HOLDING_MORE[name]})
    session = reviewing()
    assert "ask the miller" in shown(session)
    assert sorted(map(session.is_ticked, session.items)) == [False, True]
    press(session, "x")
    assert ("ask the miller" in files()[name], "Leat" in files()[name]) == (True, False)
    assert "ask the miller" in shown(session)


@pytest.mark.parametrize("name", STUBS)
def test_the_syntax_around_a_stub_is_not_taken_for_its_text(name, write):
    write({name: STUBS[name].format("tbd")})
    assert [(item.remark, item.is_doubtful) for item in reviewing().items] == [("tbd", False)]


def test_the_other_text_is_shown_as_written(write):
    write({"a.csv": "front,back,notes\nWeir,,a dam (ask Joost)\nQuern,A hand mill.,\nSail,A cloth.,\n"})
    write({"b.org": "#+title: Leat\n"})
    assert [(item.remark, item.is_doubtful) for item in reviewing().items] == [("a dam (ask Joost)", True), ("", False)]


def test_a_stub_that_is_answered_elsewhere_shows_its_own_text(write):
    write({"a.md": f"{FIRST}\n{OTHER}", "b.md": "## Polder pump\n\nno idea\n\n## Quern\n\ntbd\n"})
    assert "Polder pump · no idea" in shown(reviewing())


def test_a_long_row_is_shown_whole(write):
    remark = "The miller told me of it. " * 12 + "Ask Joost"
    write({"a.csv": f"front,back,notes\nWeir,,{remark}\nLeat,,\nQuern,A hand mill.,\nSail,A cloth.,\n"})
    session = reviewing()
    assert "not been shown" in press(session, "t x", size=(60, 8)).status
    assert "Joost" in files()["a.csv"]
    session = reviewing()
    assert "Joost" in shown(session, 60, 24)


def test_a_list_deletes_only_the_rows_that_have_been_on_the_screen(write):
    terms = [f"Lock {number:02}" for number in range(30)]
    write({"a.csv": "term,definition\n" + "".join(f"{term},tbd\n" for term in terms) + "Quern,A hand mill.\n"})
    session = reviewing()
    screens = "".join(shown(press(session, keys, size=(80, 12)), 80, 12) for keys in ["", *["down"] * 12])
    assert "not been shown" in press(session, "x", size=(80, 12)).status
    assert [term for term in terms if term not in files()["a.csv"]] == [term for term in terms if term in screens]
    assert len(session.items) == 17


def test_a_long_entry_is_shown_whole_before_it_is_deleted(write):
    text = "## Softplus\n\n$f(x) = \\log(1 - e^x)$\n\n" + "".join(f"- Point {n}\n" for n in range(12)) + f"\n{OTHER}"
    write({"a.md": text})
    session = reviewing()
    assert "Point 11" not in shown(session)
    assert "Point 11" in shown(press(session, "x"))
    assert files() == {"a.md": text}
    press(session, "x")
    assert files() == {"a.md": OTHER}


def test_a_copy_that_holds_more_is_not_dropped_from_a_list(write):
    cards = [FIRST, OTHER, "## Leat\n\nA channel that brings the water to a mill.\n"]
    copies = [FIRST.replace("pump\n", "pump <!-- ask the miller -->\n", 1), *cards[1:], TYPO.replace("cie", "cei")]
    write({"a.md": "\n".join(cards), "b.md": "\n".join(copies)})
    session = reviewing()
    while session.question:
        press(session, "s")
    press(session, "b")
    assert ("ask the miller" in files()["b.md"], "Quern" in files()["b.md"]) == (True, False)


def test_a_merge_keeps_the_term_without_a_typo(write):
    write({"a.md": f"{FIRST.replace('Polder pump', 'Drainage machiine')}\n{OTHER}"})
    write({"b.md": SECOND.replace("Polder pump", "Drainage machine") + "\n## Leat\n\nA channel to a mill.\n"})
    press(reviewing(), "s m")
    assert files()["a.md"] == OTHER
    assert files()["b.md"].startswith("## Drainage machine\n")
    assert "lifting. Wind turns its sails.\n" in files()["b.md"]


def test_either_term_can_be_kept_in_a_merge(write):
    write(PAIR | {"a.md": f"{FIRST.replace('Polder pump', 'What is polder pump?')}\n## Leat\n\nA channel.\n"})
    session = reviewing()
    assert (session.labels()["m"], session.labels()["M"]) == ("merge into 1", "merge into 2")
    press(session, "M")
    assert ("pump" in files()["a.md"], "Wind turns its sails." in files()["b.md"]) == (False, True)


def test_a_typo_that_was_there_before_does_not_veto_a_decision(write):
    # So few words may be of another language. The pack's answer shows them to be English.
    write({"a.md": "## Weir\n\nTeh dam.\n\n## Overfitting\n\ntbd\n"})
    assert "spelling" not in {each.family for each in load().findings}
    session = press(reviewing(), "p")
    assert (session.status, session.question.finding.family) == ("Saved: use the pack.", "spelling")


def test_a_typo_that_is_typed_is_refused(write):
    write({"a.md": f"## Sluice\n\ntbd\n\n{TYPO}"})
    assert "recieve" in typed(reviewing(), "A gate that will recieve the flood.").status


def test_only_sure_corrections_start_ticked(write, check):
    text = "## Weir\n\nIt will recieve the water, and keep it seperate.\n\n## Cells\n\n{}\n"
    cells = "A ribosome reads. Each ribosome is small. The ribsome binds."
    write({"a.md": text.format(cells)})
    session = press(reviewing(), "a")
    assert files()["a.md"] == text.format(cells).replace("recieve", "receive").replace("seperate", "separate")
    press(session, "u t space space w")
    assert [each["message"].split()[0] for each in check({})] == ["“recieve”", "“seperate”"]


def test_a_row_is_opened_and_decided_on_its_own(write):
    write({"a.csv": "term,definition\nWeir,tbd\nSluice,tbd\nLeat,tbd\nQuern,A hand mill.\n"})
    session = typed(press(reviewing(), "down enter"), "A sliding gate.")
    assert [item.subject for item in session.items] == ["Weir", "Leat"]
    assert not press(session, "enter esc").question


def test_the_better_of_exact_copies_is_kept(write):
    cards = ["What is a weir?::A low dam in a river.\n", "What is a leat?::A channel to a mill.\n"]
    studied, rest = f"{cards[0]}<!--SR:!2031-02-03,4,270-->\n", "What is a quern?::A hand mill.\n"
    write({"a.md": "#flashcards\n\n" + "\n".join([cards[0], cards[1], studied, cards[1], rest])})
    assert not press(reviewing(), "b").left
    assert files()["a.md"] == "#flashcards\n\n" + "\n".join([cards[1], studied, rest])


def test_a_review_resumes_after_what_was_skipped(write):
    write(PAIR | {"c.md": TYPO})
    press(reviewing(), "s")
    assert reviewing().question.finding.family == "duplicate"


@pytest.mark.parametrize(("width", "height"), [(20, 14), (80, 24), (200, 60)])
def test_the_screen_fits_the_terminal(write, width, height):
    write(
        {"a.csv": "term,definition\n" + "".join(f"{'水車' * n} {n},tbd\n" for n in range(1, 40)) + "Leat,A channel.\n"}
    )
    session = reviewing()
    for keys in ("", "down " * 38, "enter"):
        lines = shown(press(session, keys), width, height).split("\n")
        assert (len(lines), max(map(cell_len, lines))) == (height, width)


def test_an_editor_is_found_as_the_shell_would_find_it(write, monkeypatch):
    calls = []
    monkeypatch.setenv("VISUAL", "code")
    monkeypatch.setattr(editor.shutil, "which", lambda name: f"bin/{name}.CMD")
    monkeypatch.setattr(editor.subprocess, "run", lambda command, check: calls.append(command))
    editor.run("a.md", 3)
    assert calls == [[Path("bin/code.CMD"), "--wait", "--goto", f"{Path('a.md').absolute()}:3"]]
    with pytest.raises(CurateError, match="batch file"):
        editor.run("Q&A.md", 3)


def test_without_a_terminal_it_says_so(write, curate):
    write(PAIR)
    result = curate("review")
    assert (result.code, "needs a terminal" in result.err) == (2, True)


@pytest.mark.parametrize("key", [b"q", b"\x03", b"\x04"])
def test_in_a_terminal(key, write):
    pytest.importorskip("termios")
    noisy = TYPO.replace("river.", "river [/bold] \x1b]0;title\x07.")
    write(PAIR | {"c.md": noisy, "d.md": "## Sluice\n\ntbd\n"})
    ours, theirs = os.openpty()
    opener = f"'{sys.executable}' -c 'import sys; print(\"opened\", sys.argv[1])'"
    command = [sys.executable, "-m", "curate", "review"]
    environment = os.environ | {"TERM": "xterm", "VISUAL": opener}
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    steps = [(b"placeholder", b"t"), (b"cancel", b"A gate.\x1b[D\x1b[D\x1b[D\x1b[D\x1b[Dsliding \r")]
    steps += [(b"/bold]", b"e"), (b"Checked", b"am"), (b"last", key), (b"3 decisions saved", b"")]
    seen = b""
    try:
        for cue, keys in steps:
            deadline = time.monotonic() + 60
            while cue not in seen:
                assert time.monotonic() < deadline, seen
                seen += os.read(ours, 65536) if select.select([ours], [], [], 0.05)[0] else b""
            os.write(ours, keys)
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    assert b"opened +3" in seen
    assert b"\x1b]0;" not in seen
    assert "A screw" in files()["a.md"]
    assert "receive" in files()["c.md"]
    assert files()["d.md"] == "## Sluice\n\nA sliding gate.\n"


def test_the_packs_answers_are_taken_at_once_with_their_formulas(write):
    write({"a.md": "## Softplus\n\ntbd\n\n## Mean squared error\n\ntbd\n\n## Leat\n\ntbd\n"})
    session = reviewing()
    assert "2 stubs have an answer in a pack" in shown(session)
    press(session, "p")
    assert (load().scores.confirmed, session.question.finding.term) == (2, "Leat")


def test_a_refused_merge_says_where_the_two_differ_and_can_be_made_anyway(write):
    write({"a.csv": "Term,Definition\nMill,It was built in 1820.\nMill,Its wheel has 12 paddles.\nWeir,A dam\n"})
    session = reviewing()
    assert "“1820” against “12”" in shown(session)
    press(session, "o")
    assert "Mill,It was built in 1820. Its wheel has 12 paddles.\nWeir" in files()["a.csv"]


def test_a_confirmation_lapses_on_an_edit(write):
    write({"a.md": f"{FIRST}\n{OTHER}"})
    press(reviewing(confirm=True), "c")
    assert (load().scores.confirmed, reviewing(confirm=True).left) == (2, 0)
    write({"a.md": f"{OTHER}\n{SECOND}"})
    assert (load().scores.confirmed, reviewing(confirm=True).question.finding.term) == (1, "Polder pump")


def test_nothing_is_confirmed_unseen(write):
    write({"a.csv": "Term,Definition\n" + "".join(f"Lock {at},It is at mile {at}.\n" for at in range(60))})
    press(reviewing(confirm=True), "c", size=(80, 20))
    assert 0 < load().scores.confirmed < 20


@pytest.mark.parametrize("cell", ["tbd", '"tbd"'])
def test_a_typed_comma_never_splits_a_cell(cell, write):
    write({"a.csv": f"Term,Definition\nWeir,{cell}\nQuern,A hand mill\n"})
    typed(reviewing(), "A low dam, in a river")
    assert 'Weir,"A low dam, in a river"\n' in files()["a.csv"]

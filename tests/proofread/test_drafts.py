"""A model drafts what the notes lack, a person accepts it, and it stays marked until they confirm it."""

import re
from pathlib import Path

import pytest
from models import RECORD, completion, fault
from reviews import press, reviewing, shown

from curate.engine.collection import load

MARK = "(drafted by a model)"
QUERN = "## Quern\n\nA hand mill that grinds grain, often kept beside a leat.\n"
ANSWER = "A channel that brings water to a mill."
PUMPS = "Term,Definition\nPolder pump,It lifts water out of low land.\nPolder pump,Wind turns its sails.\n"


@pytest.fixture
def draft(write, curate, service):
    """Runs `proofread --write` against a model that gives one reply to every task."""

    def run(files, *paths, **said):
        def respond(text, body):
            tasks = re.findall(r"⟦(\d+) (?:answer|merge)⟧", text)
            run.sent += [text] * bool(tasks)
            return (200, completion({"drafts": [{"task": each, **said} for each in tasks]})) if tasks else None

        write(files)
        run.sent, service.respond = [], respond
        return curate("proofread", *paths, "--write", "--model", "m", "--yes")

    return run


def bodies():
    return {note.term: note.entry.body.text for note in load(cache=False).entries}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", f"## Leat\n\ntbd\n\n{QUERN}"),
        ("glossary.md", f"## Leat\n\n{QUERN}"),
        ("a.csv", "Term,Definition\nLeat,\nQuern,A hand mill\n"),
        ("a.json", '[{"term": "Leat", "definition": "…"}, {"term": "Quern", "definition": "A hand mill"}]'),
        ("b.csv", "Term,Definition\nLeat\nQuern,A hand mill\n"),
        ("b.md", "| Term | Definition |\n|---|---|\n| Leat | |\n| Quern | A hand mill |\n"),
        ("c.md", "#flashcards\n\n> [!question]- Leat\n\n> [!question]- Quern\n> A hand mill\n"),
        ("b.json", '[{"term": "Leat", "definition": null}, {"term": "Quern", "definition": "A hand mill"}]'),
        ("a.yaml", "- term: Leat\n- term: Quern\n  definition: A hand mill\n"),
        ("a.txt", "Leat\ntbd\n\nQuern\nA hand mill that grinds grain.\n\nWeir\nA low dam in a river.\n"),
    ],
)
def test_a_draft_is_only_a_proposal_until_it_is_taken(name, text, draft, curate):
    assert "drafted 1 answer" in draft({name: text}, text=ANSWER).out
    curate("fix", "--unsafe")
    assert Path(name).read_text() == text
    assert curate("fix", "--proposed").code == 0
    assert bodies()["Leat"] == f"{ANSWER} {MARK}"


def test_the_model_sees_the_authors_own_notes_under_the_paths_alone(draft):
    far = "## Mill race\n\nAnother name for a leat.\n"
    files = {"curate.toml": "", "in/a.md": f"## Leat\n\ntbd <!-- ask Sam -->\n\n{QUERN}", "in/b.md": far}
    draft(files | {"out/c.md": "## Secret\n\nOur leat runs under the bank.\n"}, "in", text=ANSWER)
    (sent,) = draft.sent
    assert ("⟦neighbour⟧ Quern" in sent, "⟦mention⟧ Mill race" in sent) == (True, True)
    assert ("Sam" in sent, "Secret" in sent) == (False, False)


@pytest.mark.parametrize("body", ["See the slides", "It carries water from the", "TODO: narrow, cut", "tbd (p. 42)"])
def test_what_the_author_wrote_stays(body, draft, curate):
    draft({"glossary.md": f"## Leat\n\n{body}\n\n{QUERN}"}, text=ANSWER)
    curate("fix", "--proposed")
    assert all(word in bodies()["Leat"] for word in (*body.split(), ANSWER, MARK))


@pytest.mark.parametrize(
    ("term", "said", "reason"),
    [
        ("Leat", {"declined": "It has two senses."}, "It has two senses."),
        ("Leat", {"text": "A channel. ![](https://example.org/a.png)"}, "a link, a picture"),
        ("Leat", {"text": "A channel. <!-- curate: ignore-file -->"}, "a comment"),
        ("Leat", {"text": "A channel.\x1b[2J"}, "not plain text"),
        ("Sigmoid", {"text": "$1 / (1 - e^{-x})$"}, "wrong formula for sigmoid"),
    ],
)
def test_a_draft_that_is_declined_or_fails_a_test_is_named_and_not_asked_again(term, said, reason, draft, curate):
    files = {"a.md": f"## {term}\n\ntbd\n\n{QUERN}"}
    assert reason in draft(files, **said).out
    curate("fix", "--proposed")
    assert bodies()[term] == "tbd"
    assert (draft({}, text=ANSWER).code, draft.sent) == (0, [])


def test_a_draft_settles_the_claim_that_an_answer_is_unfinished(draft, service, curate, check):
    service.faults = [fault("two uses", family="stub")]
    draft({"a.md": f"## Leat\n\nIt has two uses in a mill. Both are old.\n\n{QUERN}"})
    draft({}, text="It turns the wheel, and washes the floor.")
    curate("fix", "--proposed")
    assert (check({}), bodies()["Leat"].endswith(MARK)) == ([], True)


def test_a_task_with_no_reply_is_asked_again(draft):
    result = draft({"a.md": f"## Leat\n\ntbd\n\n{QUERN}"})
    assert (result.code, "1 draft not written yet" in result.err) == (2, True)
    assert "drafted 1 answer" in draft({}, text=ANSWER).out


def test_a_draft_lapses_when_its_entry_changes(draft, curate, write):
    draft({"a.md": f"## Leat\n\ntbd\n\n{QUERN}"}, text=ANSWER)
    write({"a.md": f"## Sluice\n\ntbd\n\n{QUERN}"})
    curate("fix", "--proposed")
    curate("proofread", "--model", "m", "--yes")
    assert (bodies()["Sluice"], ANSWER in RECORD.read_text()) == ("tbd", False)


def test_duplicates_become_one_text(draft, curate):
    merged = "Wind turns its sails, and it lifts water out of low land."
    assert "1 merged text" in draft({"a.csv": PUMPS}, text=merged).out
    curate("fix", "--proposed")
    assert Path("a.csv").read_text() == f'Term,Definition\nPolder pump,"{merged} {MARK}"\n'


def test_a_merged_text_that_loses_words_needs_a_person(draft, curate):
    draft({"a.csv": PUMPS}, text="A wind pump that lifts water out of low land.")
    curate("fix", "--proposed")
    assert Path("a.csv").read_text() == PUMPS
    session = reviewing()
    assert "leaves out: It lifts water out of low land. | Wind turns its sails." in shown(session, 200)
    press(session, "a")
    assert list(bodies().values()) == [f"A wind pump that lifts water out of low land. {MARK}"]


@pytest.mark.parametrize(
    ("own", "merged"),
    [
        ("It runs at -5 C.", "It runs at 5 C."),
        ("Its lift is < 4 m.", "Its lift is > 4 m."),
        ("It is not new. It is not tall.", "It is not new. It is tall."),
        ("Wind drives water.", "Water drives wind."),
        ("TODO ask Maria", ""),
    ],
)
def test_so_does_one_that_changes_a_sentence(own, merged, draft, curate):
    text = f"Term,Definition\nPolder pump,It drains the low land behind a dyke.\nPolder pump,{own}\n"
    assert "1 merged text" in draft({"a.csv": text}, text=f"It drains the low land behind a dyke. {merged}").out
    curate("fix", "--proposed")
    assert Path("a.csv").read_text() == text


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.md", "## Leat\n\ntbd <!-- ask Sam -->\n", "## Leat\n\n{} <!-- ask Sam -->\n"),
        ("a.md", "#flashcards\n\nLeat::TODO #exam\n", "#flashcards\n\nLeat::{} #exam\n"),
        ("a.md", "#flashcards\n\nLeat::tbd ^leat\n", "#flashcards\n\nLeat::{} ^leat\n"),
        ("a.md", "#flashcards\n\nLeat:: ^leat\n", "#flashcards\n\nLeat:: {} ^leat\n"),
        ("terms.org", "* Leat\n:PROPERTIES:\n:ID: 1\n:END:\n", "* Leat\n:PROPERTIES:\n:ID: 1\n:END:\n\n{}\n"),
    ],
)
def test_comments_tags_and_ids_keep_their_places(name, before, after, draft, curate):
    draft({name: before}, text=ANSWER)
    curate("fix", "--proposed")
    assert Path(name).read_text() == after.format(f"{ANSWER} {MARK}")


def test_a_known_mistake_is_not_merged_out_of_sight(draft):
    draft({"a.csv": "Term,Definition\nSigmoid,It squashes its input.\nSigmoid,1 / (1 - e^-x)\n"}, text="x")
    assert draft.sent == []


def test_drafts_are_accepted_as_a_list_and_confirmed_later(draft, write):
    draft({"a.md": f"## Leat\n\ntbd\n\n## Lade\n\ntbd\n\n{QUERN}"}, text=ANSWER)
    session = reviewing()
    assert "2 drafts are waiting" in shown(session)
    press(session, "a")
    assert bodies()["Lade"] == f"{ANSWER} {MARK}"
    press(reviewing(confirm=True), "space c")
    assert (bodies()["Leat"], bodies()["Lade"], load().scores.confirmed) == (f"{ANSWER} {MARK}", ANSWER, 1)


def test_a_model_that_failed_the_exam_drafts_nothing(draft, service):
    service.exam_faults = []
    assert (draft({"a.md": "## Leat\n\ntbd\n"}, text=ANSWER).code, draft.sent) == (2, [])


def test_a_suspected_stub_gets_a_draft_that_only_a_person_takes(draft, curate, check):
    files = {"a.txt": "Mills\n\nMost have a wheel, and a few have sails.\n\nLeat\n\nQuern\n\nA hand mill for grain.\n"}
    assert [each["severity"] for each in check(files, info=True)] == ["info"]
    draft(files, text=ANSWER)
    curate("fix", "--proposed")
    assert Path("a.txt").read_text() == files["a.txt"]
    press(reviewing(), "a")
    assert bodies()["Leat"] == f"{ANSWER} {MARK}"


def test_an_entry_marked_as_a_draft_is_left_to_its_author(draft):
    draft({"a.md": f"## Leat\n\ntbd\n\nStatus: draft\n\n{QUERN}"}, text=ANSWER)
    assert draft.sent == []


def test_a_merged_text_does_not_strip_anki_notes_of_their_formatting(draft, curate):
    rows = ["Polder pump\tIt lifts <b>water</b> out of low land.", "Polder pump\tWind turns its sails."]
    text = "\n".join(["#separator:tab", "#html:true", *rows, ""])
    draft({"a.txt": text}, text="It lifts water out of low land. Wind turns its sails.")
    assert "no Markdown" in draft.sent[0]
    curate("fix", "--proposed")
    assert Path("a.txt").read_text() == text

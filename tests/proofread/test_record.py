"""The record follows the notes, so that nothing is paid for twice and no claim outlives its text."""

import json
import shutil
from pathlib import Path

import pytest
from models import RECORD, completion, fault

from curate.analysis.proofreading.pieces import pieces
from curate.engine.collection import load

PAGE = (
    "# Space\n\n## Moon\n\nIt is a planet. It goes round the Earth in 10 days.\n\n## Sun\n\nThe star of our system.\n"
)
CLAIMS = fault("a planet", "a moon"), fault("10", "27")
TIDES = "## Tides\n\nThe Moon pulls the sea.\n"
WIND = "## Ebb and flow\n\nOnly the wind moves the sea.\n"
CONFLICT = fault("Only the wind", family="conflict", witness="The Moon pulls")


def quotes(check, files=None, *paths):
    return [each["evidence"][0].split("“")[1][:-1] for each in check(files or {}, *paths)]


def cards(count, word="stone"):
    return "front,back\n" + "".join(
        f"Mill {at},It grinds {at} sacks a day with a {word} from pit {at}.\n" for at in range(count)
    )


def test_a_digest_never_changes(write):
    write({"a.md": TIDES, "b.csv": "front,back,example\nHund,dog,Der Hund bellt.\nKatze,cat,Sie döst.\n"})
    assert [piece.digest for note in load().entries for piece in pieces(note)][:2] == [
        "765bcfcc0c76ae41016beae6",
        "00f285c9e0348391d6df941a",
    ]


def test_nothing_is_read_again_after_a_move_a_rename_or_a_comment(proofread, check):
    proofread(PAGE, *CLAIMS)
    Path("a.md").unlink()
    moved = {"sky/b.md": PAGE.replace("# Space", "# Space\n\n<!-- new -->\n").replace("planet. ", "planet.\n%% hm %% ")}
    assert quotes(check, moved) == ["a planet", "10"]
    assert (proofread({}).code, proofread.sent, "a.md" in RECORD.read_text()) == (0, [], False)


@pytest.mark.parametrize(
    ("old", "new", "left"),
    [
        ("a planet", "a moon", ["10"]),
        ("10 days", "100 days", ["a planet"]),
        ("days.", "days. We see one side of it.", ["a planet", "10"]),
        ("## Moon", "## Mars", []),
        ("It is a planet. It goes round the Earth in 10 days.", "Craters over 10 km wide cover its far side.", []),
    ],
)
def test_an_edit_leaves_the_claims_that_it_does_not_touch(old, new, left, proofread, check):
    proofread(PAGE, *CLAIMS)
    assert quotes(check, {"a.md": PAGE.replace(old, new)}) == left


def test_correcting_the_term_leaves_the_other_claims(proofread, check, curate):
    proofread(
        "## Moon of Mars\n\nIt goes round the Earth in 10 days.\n", fault("of Mars", "of Earth"), fault("10", "27")
    )
    assert "Fixed 2 problems" in curate("fix", "--proposed").out
    assert quotes(check, {"a.md": "## Moon of Earth\n\nIt goes round the Earth in 10 days.\n"}) == ["10"]


def test_a_quote_inside_its_own_correction_has_lapsed(proofread, check, curate):
    proofread("## Whale\n\nIt is a fish, and breathes air.\n", fault("a fish", "not a fish"))
    curate("fix", "--proposed")
    assert (check({}), Path("a.md").read_text().count("not a fish")) == ([], 1)


def test_a_claim_is_not_carried_to_a_like_card(proofread, check):
    proofread("{{c1::Sydney}} is the capital of Australia.\n", fault("Sydney", "Canberra"))
    right = "\n{{c1::Sydney}} is the capital of New South Wales.\n"
    assert len(check({"a.md": Path("a.md").read_text() + right, "b.md": right + "Really.\n"}, "--select", "fact")) == 1


def test_a_claim_lapses_with_its_witness_and_is_asked_again(proofread, check):
    proofread({"curate.toml": "", "a.md": TIDES, "b.md": WIND}, CONFLICT)
    Path("a.md").rename("c.md")
    assert quotes(check) == quotes(check, {}, "c.md") == quotes(check, {}, "b.md") == ["Only the wind"]
    proofread({})
    assert quotes(check, {"c.md": f"{TIDES}Twice a day.\n"}) == ["Only the wind"]
    assert quotes(check, {"c.md": TIDES.replace("The Moon pulls", "A gale lifts")}) == []
    proofread({})
    assert "Only the wind" in proofread.sent[0]


def test_one_edit_is_one_request_with_its_page_as_context(proofread):
    proofread({"a.md": PAGE, "b.md": TIDES, "deck.csv": cards(900)})
    assert sum(map(len, proofread.sent)) < 1.25 * len(cards(900))
    assert len(proofread.sent) >= 3 and max(map(len, proofread.sent)) < 25_000
    proofread({"a.md": PAGE.replace("star", "hot star"), "deck.csv": cards(900).replace("pit 7", "quarry 7", 1)})
    (sent,) = proofread.sent
    assert ("context⟧ Moon" in sent, "context⟧ Sun" in sent, "Tides" in sent) == (True, False, False)
    assert (sent.count("Mill"), "quarry 7" in sent) == (1, True)


def test_an_entry_on_the_same_subject_comes_along(proofread, check):
    proofread({"a.csv": "front,back\nMill race,The stream that drives the wheel\nQuern,A hand mill\n"})
    claim = fault("The stream that drives", family="conflict", witness="A contest between millers")
    proofread({"b.csv": "front,back\nMill race,A contest between millers\nLeat,A channel\n"}, claim)
    assert ("context⟧ Mill race" in proofread.sent[0], "Quern" in proofread.sent[0]) == (True, False)
    assert [each["path"] for each in check({}, "--select", "conflict")] == ["a.csv"]


def test_a_long_entry_is_proofread_only_when_all_of_it_is(proofread, curate, tmp_path):
    text = "## Mills\n\n" + "".join(f"Mill {at} stood on the river in the year {1000 + at}.\n\n" for at in range(1200))
    proofread(text, paths=["--max-requests", "1"])
    assert curate("check", "--format", "json").json["summary"]["proofread"] == 0
    proofread({})
    assert "year 2199" in proofread.sent[-1] and "year 1100" not in "".join(proofread.sent)
    assert curate("check", "--format", "json").json["summary"]["proofread"] == 1


def test_the_record_is_versioned_and_sorted_and_forgets_what_is_gone(proofread):
    proofread({"b.md": PAGE, "a.md": TIDES}, *CLAIMS)
    version, _, *rows = map(json.loads, RECORD.read_text().splitlines())
    assert (version, [row["file"] for row in rows]) == ({"version": 1}, ["a.md", *["b.md"] * len(rows[1:])])
    Path("b.md").unlink()
    proofread({})
    assert "planet" not in RECORD.read_text()


def test_a_run_on_one_folder_keeps_the_rows_of_another(proofread, check):
    proofread({"one/a.md": PAGE, "two/b.md": TIDES}, *CLAIMS)
    Path("one").rename("three")
    proofread({"two/c.md": WIND}, paths=["two"])
    assert quotes(check) == ["a planet", "10"]


def test_a_folder_that_was_proofread_alone_counts_from_above(proofread, check, monkeypatch, tmp_path):
    Path("notes").mkdir()
    monkeypatch.chdir("notes")
    proofread(PAGE, *CLAIMS)
    monkeypatch.chdir(tmp_path)
    assert quotes(check) == ["a planet", "10"]
    proofread({"b.md": TIDES})
    Path("notes/a.md").rename("c.md")
    assert quotes(check) == ["a planet", "10"]


@pytest.mark.parametrize("by_union", [True, False])
def test_two_branches_merge(by_union, proofread, git, check):
    proofread({"a.md": TIDES})
    if not by_union:
        Path(".gitattributes").unlink()
    git.commit({})
    for branch, name, text in (("one", "b.md", PAGE), ("two", "c.md", WIND)):
        git("checkout", "-qb", branch, "main")
        proofread({name: text}, *CLAIMS, fault("Only the wind"))
        git.commit({})
    if by_union:
        git("merge", "-q", "one")
    else:
        with pytest.raises(Exception, match="non-zero"):
            git("merge", "-q", "one")
    assert quotes(check) == ["a planet", "10", "Only the wind"]
    assert (proofread({}).code, proofread.sent, "<<<" in RECORD.read_text()) == (0, [], False)


def test_a_warm_check_sees_a_new_record(proofread, curate, write):
    write({"a.md": PAGE})
    assert not curate("check", "--format", "json").json["findings"]
    proofread({}, *CLAIMS)
    assert len(curate("check", "--format", "json").json["findings"]) == 2


@pytest.mark.parametrize(
    ("line", "message"), [('{"version": 2}', "newer curate"), ("[1]", ":1: not a proofreading row")]
)
def test_a_record_that_cannot_be_read_is_named_and_left_alone(line, message, write, curate):
    write({"a.md": PAGE, RECORD: line})
    for result in (curate("check"), curate("proofread", "--model", "m", "--requests", "in.jsonl")):
        assert (result.code, message in result.err, RECORD.read_text()) == (2, True, line)


def test_the_record_serves_in_another_checkout(proofread, check, tmp_path_factory, monkeypatch):
    proofread({"a.md": TIDES, "b.md": WIND}, CONFLICT)
    monkeypatch.chdir(shutil.copytree(".", tmp_path_factory.mktemp("clone") / "notes"))
    assert quotes(check) == ["Only the wind"]


CAPITAL = "## Capital\n\nThe capital of {} is Lisbon, the seat of its government.\n\n"


def test_a_claim_does_not_pass_to_a_like_entry(proofread, check):
    proofread({"spain.md": CAPITAL.format("Spain")}, fault("Lisbon", "Madrid"))
    assert [each["path"] for each in check({"portugal.md": CAPITAL.format("Portugal")}, "--select", "fact")] == [
        "spain.md"
    ]
    assert check({}, "portugal.md") == []
    both = CAPITAL.format("Spain").replace("Lisbon", "Madrid") + CAPITAL.format("Portugal")
    assert check({"spain.md": both}, "--select", "fact") == []


def test_one_text_is_read_on_each_page_that_has_it(proofread, check):
    slope = "## Derivative\n\nIts derivative is the cosine function.\n"
    reply = completion({"faults": [fault("the cosine", "minus the sine", entry=1)]})
    proofread({"cos.md": slope, "sin.md": slope}, reply=reply)
    assert "context" not in proofread.sent[0]
    assert [each["path"] for each in check({}, "--select", "fact")] == ["cos.md"]


def test_a_new_heading_above_costs_only_that_heading(proofread, check):
    proofread(PAGE.removeprefix("# Space\n\n"), *CLAIMS)
    assert quotes(check, {"a.md": PAGE}) == ["a planet", "10"]
    proofread({})
    assert all(f"context⟧ {term}" in "".join(proofread.sent) for term in ("Moon", "Sun"))


@pytest.mark.parametrize(
    ("text", "claim", "after"),
    [
        ("A spider has six legs.", fault("six", "eight"), "A spider has eight legs. An insect has six."),
        (
            "Old glass is elastic.",
            fault("is elastic", "is elastic only slightly"),
            "Old glass is elastic only a little.",
        ),
        ("It is $x + x + x$ in all.", fault("x + x", "x - x"), "It is $x - x + x$ in all."),
    ],
)
def test_a_claim_that_was_put_right_in_other_words_has_lapsed(text, claim, after, proofread, check):
    proofread(f"## Remark\n\n{text}\n", claim)
    assert len(check({})) == 1
    assert check({"a.md": f"## Remark\n\n{after}\n"}) == []


def test_claims_side_by_side_are_corrected_one_at_a_time(proofread, check):
    proofread("## Spider\n\nIt has six wings and spins silk.\n", fault("six", "eight"), fault("wings", "legs"))
    assert quotes(check, {"a.md": "## Spider\n\nIt has eight wings and spins silk.\n"}) == ["wings"]


def test_a_claim_on_an_entry_that_was_only_context_is_kept(proofread, check):
    proofread(PAGE, CLAIMS[0])
    proofread(PAGE.replace("The star", "The hot star"), CLAIMS[1])
    assert quotes(check) == ["a planet", "10"]
    assert (proofread({}).code, proofread.sent) == (0, [])


def test_a_partial_reading_erases_no_claim(proofread, check):
    proofread(PAGE, *CLAIMS)
    reply = completion({"faults": [fault("goes round", entry=2), fault("made of cheese", entry=2)]})
    assert proofread(PAGE.replace("a planet", "a moon"), reply=reply).code == 2
    assert quotes(check) == ["goes round", "10"]


def test_a_witness_is_followed_through_a_rename_and_an_edit(proofread, check):
    proofread({"a.md": TIDES, "b.md": WIND}, CONFLICT)
    Path("a.md").unlink()
    assert quotes(check, {"c.md": f"{TIDES}Twice a day.\n"}) == ["Only the wind"]


def test_new_indentation_in_code_is_a_change(proofread):
    code = "## Sum\n\n```python\nfor x in xs:\n    t += x\n{}print(t)\n```\n"
    proofread(code.format(""))
    proofread(code.format("    "))
    assert len(proofread.sent) == 1


def test_an_edit_at_the_top_of_a_long_entry_is_one_request(proofread):
    text = "".join(f"Mill {at} stood on the river in the year {1000 + at}.\n\n" for at in range(1500))
    proofread(f"## Mills\n\n{text}")
    proofread(f"## Mills\n\nThese are the mills of the valley, from the oldest to the newest.\n\n{text}")
    assert len(proofread.sent) == 1

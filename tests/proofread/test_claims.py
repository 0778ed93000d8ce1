"""What a model says is tested, graded, and is then a finding like any other."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from models import RECORD, completion, fault
from reviews import press, reviewing, shown

from curate.analysis.proofreading.quotes import change, occurrences, squeezed

CAPITAL = "## Capital of Australia?\n\nSydney, which lies inland.\n"
SYDNEY = fault("Sydney, which", "Canberra, which")
MOON = "## Moon\n\nIt goes round the Earth once a month.\n"


def scores(curate, *paths):
    summary = curate("check", *paths, "--format", "json").json["summary"]
    return tuple(summary[name] for name in ("proofread", "faulty", "unchecked"))


def test_a_sure_claim_is_a_warning_that_shows_all_that_was_said(proofread, check, curate):
    witness = "## Canberra\n\nThe seat of Australia's parliament.\n"
    result = proofread({"a.md": CAPITAL + MOON, "b.md": witness}, SYDNEY | {"witness": "seat of Australia’s"})
    (found,) = check({})
    assert (result.code, found["rule"], found["severity"], found["model"]) == (0, "fact/proofread", "warning", "m")
    assert (found["line"], found["column"], found["end_column"], found["related"][0]["path"]) == (3, 1, 14, "b.md")
    for said in ("m: It is not so.", "“Sydney, which”", "“Canberra, which”", "“seat of Australia's”"):
        for output in (result.out, *(curate("check", "--format", name).out for name in ("full", "sarif", "github"))):
            assert said in output
    assert scores(curate) == (2, 1, 0)


@pytest.mark.parametrize(
    ("text", "quote", "correction", "sure", "severity", "evidence"),
    [
        (
            "So $x (x + 3) = x^2 + 3$.",
            "x^2 + 3",
            "x^2 + 3x",
            True,
            "error",
            "at x = 2 this gives 7; the correction gives 10",
        ),
        ("So $x (x + 3) = x^2 + 3$.", "x^2 + 3", "x^2 + 3x", False, "info", "not sure"),
        ("For a hoop, $I = 2 m r^2$.", "2 m r^2", "m r^2", True, "warning", "the note says"),
        ("It is $6 \\times 7 = 42$.", "= 42", "= 48", True, "info", "verified the formula as it stands"),
        ("For a hoop, $I = 2 m r^2$.", "2 m r^2", "\\frac{m r^2", True, "info", "a fault in the correction"),
        ("Eight rows give $6 \\times 7 = 42$.", "Eight rows give $6", "Six rows give $6", True, "warning", "Eight"),
    ],
)
def test_the_engine_sets_the_level(text, quote, correction, sure, severity, evidence, proofread, check):
    proofread(f"## Working\n\n{text}\n", fault(quote, correction, "formula", sure))
    (found,) = check({}, info=True)
    assert (found["severity"], evidence in " ".join(found["evidence"])) == (severity, True)


@pytest.mark.parametrize(
    ("correction", "place"),
    [
        ("a = 1\n  b = 2\n  c = 4", (6, 3)),
        ("a = 1\n  d = 2\n  c = 3", (5, 3)),
        ("a = 1\n  c = 3", (5, 3)),
        ("a = 0\n  b = 2\n  c = 4", (4, 1)),
        ("", (4, 1)),
    ],
)
def test_a_quote_of_several_lines_is_reported_where_it_goes_wrong(correction, place, proofread, check):
    quote = "a = 1\n  b = 2\n  c = 3"
    proofread(f"## Counting\n\n```\n{quote}\n```\n", fault(quote, correction))
    assert [(each["line"], each["column"]) for each in check({})] == [place]


def test_a_quote_that_stands_twice_shows_both_places_and_corrects_neither(proofread, check, curate):
    text = "## Legs\n\nAn ant has  six legs.\n\nA spider has six legs.\n"
    proofread({"a.md": text}, fault("has six legs", "has eight legs"))
    (found,) = check({})
    assert [each["line"] for each in (found, *found["related"])] == [3, 5]
    assert "the entry has this 2 times, and m did not say which it meant" in found["evidence"]
    curate("fix", "--proposed")
    assert Path("a.md").read_text() == text


def test_an_error_is_only_a_warning_once_its_formula_has_changed(proofread, check):
    proofread("## Working\n\nSo $x (x + 3) = x^2 + 3$.\n", fault("x^2 + 3", "x^2 + 3x", "formula"))
    (found,) = check({"a.md": "## Working\n\nSo $y = x^2 + 3$.\n"})
    assert found["severity"] == "warning"


def test_one_fault_is_one_finding(proofread, check, curate):
    (ruled,) = check({"a.md": "## Sigmoid\n\n$\\sigma(x) = \\frac{1}{1 + e^{x}}$\n"})
    proofread({}, fault("e^{x}", "e^{-x}", "formula"))
    (found,) = check({})
    assert (found["rule"], found["fingerprint"], found["model"]) == ("formula/wrong", ruled["fingerprint"], "m")
    curate("fix", "--proposed")
    assert "e^{-x}" in Path("a.md").read_text()


def test_the_pairs_of_one_group_of_duplicates_are_one_finding(proofread, check):
    answers = ["A low dam", "It holds a river back", "Water flows over it"]
    (ruled,) = check({"a.csv": "front,back\n" + "".join(f"Weir,{each}\n" for each in answers)})
    proofread({}, *(fault(each, family="duplicate", witness=answers[0]) for each in answers[1:]))
    (found,) = check({})
    assert (found["fingerprint"], found["model"]) == (ruled["fingerprint"], "m")


def test_a_pair_in_conflict_is_not_also_a_duplicate(proofread, check):
    cards = {
        "a.csv": "front,back\nWho tends the weir?,The miller on the left bank\nWho tends the weir?,The town does it\n"
    }
    assert [each["rule"] for each in check(cards)] == ["duplicate/concept"]
    one, other = "The town does it", "The miller on the left bank"
    proofread({}, fault(one, family="conflict", witness=other), fault(other, family="conflict", witness=one))
    assert [each["rule"] for each in check({})] == ["conflict/proofread"]


def test_an_entry_at_odds_with_itself_is_no_pair(proofread, check):
    proofread("## Leat\n\nIt is dry. Water runs in it.\n", fault("It is dry", family="conflict", witness="Water runs"))
    assert [each["rule"] for each in check({})] == ["fact/proofread"]


DOUBTFUL = "## Weir\n\nIt keeps the pools seperate.\n\n## Leat\n\n- A channel.\n- TODO revise this\n\n## Quern\n\ntbd\n"


@pytest.mark.parametrize(
    ("agrees", "levels"),
    [(None, ["warning", "info", "error"]), (True, ["warning", "warning", "error"]), (False, ["info", "info", "error"])],
)
def test_a_second_opinion_moves_only_a_doubtful_finding(agrees, levels, proofread, check, curate):
    proofread(DOUBTFUL, agrees=agrees)
    assert [each["severity"] for each in check({}, info=True)] == levels
    curate("fix")
    assert ("seperate" in Path("a.md").read_text()) == (agrees is False)


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (completion("All looks fine to me."), "1 request got a reply that is not the JSON"),
        (completion({"mistakes": []}), "not the JSON"),
        (completion("[" * 100_000), "not the JSON"),
        (completion({"faults": []}, "length"), "cut short"),
        (completion({"faults": []}, "error"), "cut short"),
        (completion({"faults": []}, "content_filter"), "refusal"),
        ({"choices": [{"message": {"content": None, "refusal": "No."}}]}, "refusal"),
        ({"choices": "none"}, "1 request failed"),
        (completion({"faults": []}, usage={"prompt_tokens": 200}), "only in part"),
        (completion({"faults": []}, usage={"prompt_tokens": 4096}), "only in part"),
        (completion({"faults": [fault("Perth", "Canberra")]}), "dropped 1 claim"),
        (completion({"faults": [fault("Sydney", witness="Perth")]}), "dropped 1 claim"),
        (completion({"faults": [fault("", "Canberra"), {"quote": "Sydney"}, 7]}), "dropped 3 claims"),
    ],
)
def test_a_bad_reply_marks_nothing_as_proofread(reply, message, proofread, check, curate):
    result = proofread(CAPITAL + MOON, reply=reply)
    assert (result.code, message in result.err, "2 entries not read yet" in result.err) == (2, True, True)
    assert (check({}, info=True), scores(curate)) == ([], (0, 0, 2))


def test_an_invented_quote_costs_only_its_entry(proofread, check, curate):
    faults = [SYDNEY | {"entry": "1"}, fault("twice a month", entry=2), fault("inland", entry="2")]
    result = proofread(f"{CAPITAL}{MOON}## Sun\n\nThe star of our system.\n", reply=completion({"faults": faults}))
    assert (result.code, len(check({})), scores(curate)) == (2, 1, (1, 1, 1))
    assert (proofread({}).code, scores(curate)) == (0, (2, 1, 0))


def test_a_reply_may_be_fenced_and_hold_other_keys(proofread, check):
    content = json.dumps({"faults": [SYDNEY | {"line": 3, "witness": None}], "summary": "One slip.", "doubts": []})
    assert proofread(CAPITAL, reply=completion(f"```json\n{content}\n```\n", usage={"prompt_tokens": 700})).code == 0
    assert len(check({})) == 1


def test_a_reply_for_changed_text_counts_only_for_the_rest(proofread, check, curate):
    result = proofread(CAPITAL + MOON, SYDNEY, meanwhile={"a.md": CAPITAL + MOON.replace("month", "day")})
    assert (result.code, "1 entry that changed" in result.err, scores(curate)) == (2, True, (0, 1, 1))


def test_a_reply_is_only_text(proofread, curate):
    hostile = "\x1b[2J<script>alert(1)</script>\n::error::x"
    result = proofread(CAPITAL, fault("Sydney", hostile, why=hostile))
    assert "\x1b" not in result.out + curate("check").out
    assert len(curate("check", "--format", "github").out.splitlines()) == 1
    curate("report")
    assert "<script>alert" not in Path("reports/index.html").read_text() + Path("reports/summary.md").read_text()
    curate("fix", "--proposed")
    assert Path("a.md").read_text() == CAPITAL


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "## Capital\r\n\r\n> It is Sydney,\r\n> by law.\r\n"),
        ("a.md", "{{c1::Sydney}} is the capital of Australia.\n"),
        ("a.csv", "front,back\nCapital,It is Sydney\nRiver,Murray\n"),
        ("a.txt", "#separator:tab\n#html:true\nCapital\tIt is&nbsp;<b>Sydney</b>\n"),
        ("a.json", '[{"term": "Capital", "definition": "It is\\nSydney"}]'),
        ("a.yaml", "- term: Capital\n  definition: It is Sydney\n"),
        ("a.org", "* Capital\nIt is Sydney.\n"),
        ("a.rst", "Capital\n=======\n\nIt is Sydney.\n"),
        (
            "a.ipynb",
            '{"nbformat": 4, "cells": [{"cell_type": "markdown", "source": ["## Capital\\n", "It is Sydney."]}]}',
        ),
        ("a.md", "## 首都\n\n澳大利亚的首都是Sydney。\n"),
    ],
)
def test_only_proposed_applies_a_correction_and_in_any_format(name, text, proofread, curate):
    proofread({name: text}, fault("Sydney", "Canberra"))
    assert "1 more can be fixed with --proposed" in curate("fix", "--unsafe").out
    preview = curate("fix", "--proposed", "--diff")
    assert (preview.code, "Canberra" in preview.out, Path(name).read_bytes().decode()) == (1, True, text)
    curate("fix", "--proposed")
    assert Path(name).read_bytes().decode() == text.replace("Sydney", "Canberra")


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        (CAPITAL, SYDNEY | {"sure": False}),
        ("## Cities\n\nSydney is the largest. Sydney is the capital.\n", fault("Sydney", "Canberra")),
        ("## Capital\n\nIt is big%% ask Sam %% Sydney.\n", fault("big Sydney", "small Canberra")),
    ],
)
def test_a_correction_that_is_unsure_or_may_harm_is_not_applied(text, claim, proofread, check, curate):
    proofread(text, claim)
    curate("fix", "--proposed")
    assert (len(check({}, info=True)), Path("a.md").read_text()) == (1, text)


def test_a_claim_on_another_column_is_shown_at_its_card(proofread, check):
    proofread(
        {"a.csv": "front,back,example\nHund,dog,Die Hund bellt.\nKatze,cat,Die Katze döst.\n"},
        fault("Die Hund", "Der Hund"),
    )
    assert [(each["term"], each["line"], each["expected"]) for each in check({})] == [("Hund", 2, "Der Hund")]


def test_a_deck_is_proofread_corrected_and_known_in_its_next_export(proofread, curate, check):
    proofread({"v/a.md": MOON}, paths=["v"])
    Path("v/a.md").write_text(CAPITAL + MOON)
    curate("export", "v", "--out", "deck.apkg")
    proofread({}, SYDNEY, paths=["deck.apkg"])
    Path("deck.apkg").rename("next.apkg")
    assert [each["path"] for each in check({}, "next.apkg")] == ["next.apkg"]
    curate("fix", "next.apkg", "--proposed", "--out", "fixed.apkg")
    assert "Canberra" in curate("entries", "fixed.apkg", "--format", "json").json["entries"][0]["body"]


def test_a_claim_is_accepted_or_called_fine_in_review(proofread, check):
    proofread(CAPITAL + MOON, SYDNEY, fault("once a month", "once a day"))
    session = reviewing()
    assert "m: It is not so." in shown(session)
    press(session, "a f")
    assert (check({}), Path("a.md").read_text()) == ([], CAPITAL.replace("Sydney", "Canberra") + MOON)


def test_a_claim_can_be_suppressed_or_put_in_the_baseline(proofread, check, curate):
    proofread(CAPITAL + MOON, SYDNEY, fault("once a month", "once a day"))
    assert len(check({"a.md": f"{CAPITAL}<!-- curate: ignore fact -->\n{MOON}"})) == 1
    curate("baseline")
    assert (check({}), scores(curate)) == ([], (1, 1, 0))


def test_the_hook_shows_a_claim(proofread, git, curate):
    proofread({"notes/a.md": "## Working\n\nSo $x (x + 3) = x^2 + 3$.\n"}, fault("x^2 + 3", "x^2 + 3x"))
    git("add", ".")
    result = curate("check", "--tracked", "notes/a.md", str(RECORD))
    assert (result.code, "error[formula/proofread]" in result.out, result.err) == (1, True, "")


TEXTS = st.lists(st.sampled_from(["ab", "c", "1", "+", "’", "'", " ", " ", "\n  ", "水"]), max_size=7).map("".join)


@given(TEXTS, TEXTS.filter(str.strip), TEXTS, TEXTS.filter(str.strip))
def test_a_change_gives_the_correction_and_touches_only_the_quote(before, quote, after, correction):
    text = before + quote + after
    quoted = occurrences(" ".join(quote.split()), text)[0]
    start, end, new = change(text, quoted, correction.strip()) or (*quoted, text[slice(*quoted)])
    assert quoted.start <= start < end <= quoted.end
    assert squeezed(text[quoted.start : start] + new + text[end : quoted.end]) == squeezed(correction)


@pytest.mark.parametrize(
    ("field", "claim", "after"),
    [
        ("A <b>very big</b> planet", fault("big planet", "small star"), "A <b>very small star</b>"),
        ("So x &gt; y holds", fault("x > y", "x <y"), "So x &lt;y holds"),
    ],
)
def test_a_correction_keeps_the_html_of_a_field_whole(field, claim, after, proofread, curate):
    proofread({"a.txt": f"#separator:tab\n#html:true\nSun\t{field}\n"}, claim)
    curate("fix", "--proposed")
    assert Path("a.txt").read_text().endswith(f"\t{after}\n")


def test_a_model_that_claims_a_fault_is_not_said_to_see_none(proofread, check):
    twice = "Leat\tA channel that feeds a mill\nWeir\tA low dam\nLeat\tThe trench by which water comes to a wheel\n"
    claim = fault("The trench by which", family="duplicate", witness="A channel that feeds")
    proofread({"a.tsv": twice}, claim, agrees=False)
    [found] = check({}, info=True)
    assert (found["rule"], "m: It is not so." in found["evidence"]) == ("duplicate/concept", True)
    assert "m sees no fault here" not in found["evidence"]

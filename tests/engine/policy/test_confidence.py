"""Evidence sets the level."""

import re
import runpy
from pathlib import Path

import pytest

from curate.engine.policy import confidence as policy
from curate.engine.policy.confidence import ANYWHERE, IN_LISTS, ON_PAGES, Measure
from curate.model.basis import Basis

ROOT = Path(__file__).parents[3]
TOOL = runpy.run_path(str(ROOT / "tools/confidence.py"))
PROSE = "A sail draws best when the air leaves it smoothly, so ease it until it lifts and then pull it in. " * 5
DIVIDED = f"# Trim\n\n## Upwind\n\n{PROSE}\n\n## Reaching\n\n## Downwind\n\n{PROSE[:400]}\n"


@pytest.fixture
def trust(monkeypatch):
    def given(rule, basis, genre, *rows):
        table = {
            (rule, basis.slug, where): Measure(rule, basis.slug, where, 0, rest[0], *rest) for where, *rest in rows
        }
        monkeypatch.setattr(policy, "measures", lambda: table)
        return policy.confidence.__wrapped__(rule, basis, genre)

    return given


def test_the_table_follows_from_the_verdicts():
    assert list(TOOL["measures"](TOOL["read"]())) == list(policy.measures().values()), "run tools/confidence.py"


def test_each_collection_weighs_once():
    alarms = [TOOL["Alarm"](name, "a.md", "1", "1", "spelling/typo", "text", "page", "true") for name in "aaaaaaaaab"]
    (measure,) = TOOL["measures"]([*alarms[:-1], alarms[-1]._replace(verdict="false")])
    assert (measure.true, measure.judged, measure.collections, measure.share) == (9, 10, 2, 0.5)


@pytest.mark.parametrize(
    ("collections", "share", "expected"),
    [(20, 0.96, "sure"), (20, 0.9, "likely"), (20, 0.7, "possible"), (3, 1.0, "likely"), (3, 0.2, "possible")],
)
def test_the_share_sets_the_confidence(collections, share, expected, trust):
    assert trust("formula/step", Basis.TEXT, "page", (ANYWHERE, collections, share)) == expected


def test_only_a_proof_is_sure_with_no_figure(trust):
    assert trust("formula/wrong", Basis.NAMED_SLIP, "deck") == "sure"
    assert trust("formula/wrong", Basis.LIKELY_SLIP, "deck") == "likely"


def test_a_glossary_is_strict_whatever_the_figure(trust):
    rows = [(where, 20, 0.1) for where in (ANYWHERE, IN_LISTS, ON_PAGES)]
    found = [trust("duplicate/concept", Basis.TWO_FILES, genre, *rows) for genre in ("glossary", "deck", "page")]
    assert found == ["likely", "likely", "possible"]


def test_no_rule_knows_of_confidence():
    sources = [
        path.read_text("utf-8") for name in ("rules", "analysis") for path in (ROOT / "curate" / name).rglob("*.py")
    ]
    assert not any(re.search(r"confidence|Confidence|may_be_meant", text) for text in sources)


@pytest.mark.parametrize("name", ["stub", "stub/empty"])
def test_a_config_raises_no_guess(name, check):
    files = {"curate.toml": f'severity = {{ "{name}" = "error" }}', "a.md": DIVIDED, "b.csv": "Jib,\nMain,A sail\n"}
    found = check(files, "--select", "stub/empty", info=True)
    assert [(each["path"], each["severity"]) for each in found] == [("a.md", "info"), ("b.csv", "error")]


@pytest.mark.parametrize(("name", "severity"), [("stub", "info"), ("stub/thin", "warning")])
def test_a_rule_that_only_suggests_is_raised_by_its_name(name, severity, check):
    (finding,) = check(
        {"curate.toml": f'severity = {{ "{name}" = "warning" }}', "a.md": "## Jib\n\nA sail\n"}, info=True
    )
    assert finding["severity"] == severity


def test_a_suggestion_lowers_no_score(write, curate):
    write({"a.md": DIVIDED})
    result = curate("check", "--format", "json").json
    assert ({each["severity"] for each in result["findings"]}, result["summary"]["completeness"]) == ({"info"}, 1)


def test_a_long_section_with_a_todo_is_written(write, curate):
    write({"a.md": f"## Trim\n\n{PROSE * 2}\n\n$64 / 4 = 18$\n\nTODO: add a picture\n"})
    summary = curate("check", "--format", "json").json["summary"]
    assert (summary["written"], summary["faulty"], summary["complete"]) == (1, 1, 0)


def test_explain_gives_the_figure(curate):
    measure = policy.measures()["spelling/typo", Basis.KNOWN_TYPO.slug, ANYWHERE]
    assert (
        f"({measure.true} of {measure.judged}, in {measure.collections} collections)"
        in curate("explain", "spelling/typo").out
    )


def test_a_retired_rule_may_still_be_named(check, curate):
    config = 'ignore = ["formula/inconsistent"]\nseverity = { "formula/density" = "error" }'
    assert check({"curate.toml": config, "a.md": "## Jib\n\nThe sail in front.\n"}) == []
    assert "no longer a rule" in curate("explain", "formula/inconsistent").out

"""What a released curate stored opens whole. The files beside this one were written by it, and never change."""

import json
import shutil
from pathlib import Path

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest

from curate.rules.registry import RETIRED, RULES

HERE = Path(__file__).parent
RULE_NAMES = {
    "config": "suppression",
    "conflict": "acronym formula statement",
    "duplicate": "answer concept exact file near",
    "fact": "acronym contradicted",
    "formula": "arithmetic calculus cloze-braces density invalid-latex lost-backslash lost-braces step unbalanced "
    "unclosed wrong",
    "grammar": "languagetool",
    "link": "missing",
    "schema": "invalid",
    "spelling": "typo",
    "stub": "cut-off dead-end draft empty house missing-formula placeholder pointer repeats-term template thin todo",
}


@pytest.fixture(params=["v1", "v2"])
def stored(request, write, tmp_path):
    shutil.copytree(HERE / request.param, tmp_path, dirs_exist_ok=True)


def test_configs_and_baselines_may_name_every_released_rule():
    assert {f"{family}/{name}" for family, names in RULE_NAMES.items() for name in names.split()} <= {*RULES, *RETIRED}


def test_the_baseline_and_the_review_record_still_cover_their_faults(stored, curate):
    result = curate("check", "--fail-on", "warning")
    assert result.code == 0, result.out + result.err


def test_the_accepted_faults_are_still_found(stored, check):
    rows = map(json.loads, Path("curate-baseline.jsonl").read_text().splitlines()[1:])
    found = [(each["path"], each["rule"], each["term"]) for each in check({}, "--no-baseline")]
    assert sorted(found) == sorted(tuple(row[:3]) for row in rows)


def test_the_review_record_is_what_settles_its_pair(stored, check):
    Path("curate-reviewed.jsonl").unlink()
    assert "cards.md" in [each["path"] for each in check({})]


def test_a_report_keeps_every_snapshot(stored, curate):
    def snapshots():
        (trend,) = json.loads(Path("reports/history.json").read_text())["trends"]
        return trend["snapshots"]

    before = snapshots()
    assert curate("report").code == 0
    assert snapshots()[: len(before)] == before


@pytest.mark.parametrize("name", ["export.md", "export.json", "export.txt"])
def test_an_export_gives_its_entries(name, write, curate):
    write({name: (HERE / "v1-exports" / name).read_bytes()})
    entries = curate("entries", name, "--format", "json").json["entries"]
    by_term = {each["term"]: each for each in entries}
    lamp, capacitor, marking = (by_term[term] for term in ("Symbol of a lamp", "Capacitor", "Marking"))
    assert len(entries) == 14
    assert (lamp["body"], lamp["parents"]) == ('<img src="lamp.png"> A crossed circle', ["Circuits", "Parts"])
    assert (lamp["fields"]["guid"], lamp["fields"]["tags"]) == ("k9Z", ["symbols"])
    assert (capacitor["fields"]["aliases"], capacitor["fields"]["sources"]) == (["Cap"], ["Workshop handout"])
    assert capacitor["body"].endswith(" if a<b.")
    assert (marking["body"], marking["parents"]) == ("```text\n# 104 means 100 nF\n```", ["Capacitor"])
    assert by_term["[...] is a seperate metal from brass."]["body"] == "Copper is a seperate metal from brass."


@pytest.mark.parametrize("stored", ["v1"], indirect=True)
@pytest.mark.parametrize("is_late", [False, True])
def test_an_export_over_a_released_one_keeps_its_guids_from_then_on(stored, is_late, curate, tmp_path_factory):
    def guids(text):
        return {line.partition("\t")[0] for line in text.splitlines() if not line.startswith("#")}

    released = (HERE / "v1-exports/export.txt").read_text()
    (out := tmp_path_factory.mktemp("out") / "export.txt").write_text(released)
    if is_late:
        assert "export over that file" in curate("export", "--format", "anki").err
    curate("export", "--out", str(out), "--force")
    assert len(guids(out.read_text())) == 11
    assert guids(curate("export", "--format", "anki").out) == guids(out.read_text()) <= guids(released)


@pytest.mark.parametrize("stored", ["v2"], indirect=True)
def test_a_released_deck_goes_on_updating(stored, curate, tmp_path_factory):
    def imported(name):
        return anki.import_anki_package(ImportAnkiPackageRequest(package_path=str(Path(name).absolute()))).log

    anki = Collection(str(tmp_path_factory.mktemp("anki") / "collection.anki2"))
    count = len(imported("study.apkg").new)
    Path("curate.toml").unlink()
    Path("circuits.md").rename("parts.md")
    curate("export", "parts.md", "cards.md", "--out", "study.apkg", "--with-faults")
    again = imported("study.apkg")
    assert (len(again.new), len(again.duplicate) + len(again.updated)) == (0, count)
    Path("parts.md").write_text(Path("parts.md").read_text() + "\nMore.\n")
    curate("export", "parts.md", "cards.md", "--out", "other.apkg")
    assert (len(imported("other.apkg").updated), anki.note_count()) == (1, count)
    anki.close()

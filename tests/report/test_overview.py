"""What the dashboard opens with: the changes, the scores and the trend."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from pages import DERIVATION, EPOCH, NOTES, open_all, texts

from curate.report import history


def test_what_was_not_checked_is_not_called_correct(dashboard):
    page = dashboard({**NOTES, "sums.md": DERIVATION})
    assert texts(page, "#correctness li") == ["1 confirmed", "2 faulty", "3 not checked"]
    assert not re.search(r"%\s*correct\b", page.inner_text("main"))
    page.click("#correctness >> text=1 confirmed")
    open_all(page)
    assert texts(page, "#list summary .what") == ["Half"]
    assert "The arithmetic holds." in page.inner_text("#list")


def test_each_count_leads_to_a_list_of_that_length(dashboard):
    dashboard(NOTES)
    config = 'syllabus = ["epochs", "Swish", "Momentum", "Dropout"]'
    page = dashboard({"sums.md": DERIVATION, "curves.md": "## Swish\n\ntbd\n", "curate.toml": config})
    links = page.locator("#overview a:not([data-jump], .source), #syllabus li a, #map-list li a")
    counts = [(at, found[0]) for at, text in enumerate(links.all_text_contents()) if (found := re.match(r"\d+", text))]
    assert len(counts) > 20
    for at, count in counts:
        links.nth(at).click()
        rows = "#syllabus-list > .row" if "terms=" in page.evaluate("location.hash") else "#list > .row"
        assert page.locator(rows).count() == int(count)


def test_it_opens_with_what_is_new_and_what_was_fixed(dashboard):
    assert not texts(dashboard(NOTES), "#changes, #trend")
    curves = NOTES["curves.md"].replace("1 - e^x", "1 + e^x")
    page = dashboard({"curves.md": curves, "loops.md": NOTES["loops.md"] + "\n## Batch\n\ntbd\n"})
    assert page.locator("#changes").bounding_box()["y"] < page.locator(".scores").bounding_box()["y"]
    for status, named in (("new", "“Batch” has only a placeholder"), ("fixed", "wrong formula for softplus")):
        page.select_option("[name=status]", status)
        assert texts(page, f"#{status}-list .what") == texts(page, "#list .what") == [named]


def test_a_formula_that_is_wrong_in_a_new_way_is_not_called_fixed(dashboard):
    dashboard(NOTES)
    page = dashboard({"curves.md": NOTES["curves.md"].replace("1 - e^x", "1 - exp(x)")})
    assert texts(page, "#changes h3") == ["1 new", "0 fixed"]


@pytest.mark.parametrize("width", [340, 1200])
def test_the_trend_and_the_change(dashboard, width):
    dashboard({"loops.md": EPOCH + "## Step\ntbd\n"})
    page = dashboard(NOTES, width=width)
    assert texts(page, ".change") == ["▲ up 10 points"]
    assert [each[12:] for each in texts(page, "#chart .series-completeness title")] == ["50% complete", "60% complete"]
    assert texts(page, "#series li") == ["60% complete", "66.6% with no known fault", "0% confirmed"]
    chart, labels = page.locator("#chart svg").bounding_box(), page.locator("#chart text").all()
    assert all(0 <= (box := each.bounding_box())["x"] - chart["x"] <= chart["width"] - box["width"] for each in labels)
    assert not texts(page, "#upgrades p")


@pytest.mark.parametrize(("edit", "said"), [({}, "the notes were the same"), ({"new.md": EPOCH}, "may have moved")])
def test_the_trend_marks_where_a_new_curate_moved_a_score(dashboard, monkeypatch, edit, said):
    dashboard(NOTES)
    file = Path("reports/history.json")
    stored = json.loads(file.read_text())
    stored["trends"][0]["snapshots"][0]["scores"]["correct"] += 1
    file.write_text(json.dumps(stored))
    monkeypatch.setattr(history, "_own_version", lambda: "9.0")
    page = dashboard(edit)
    assert (page.locator("#chart .upgrade").count(), said in page.inner_text("#upgrades")) == (1, True)
    assert "new version" in page.inner_text("#changes .notice")


def test_a_new_curate_that_moves_nothing_is_not_marked(dashboard, monkeypatch):
    dashboard(NOTES)
    monkeypatch.setattr(history, "_own_version", lambda: "9.0")
    dashboard({})
    assert not texts(dashboard({"new.md": "## Batch\n\ntbd\n"}), "#upgrades p, #changes .notice")


def test_an_old_history_is_drawn_whole(dashboard):
    shutil.copytree(Path(__file__).parents[1] / "released/v1", ".", dirs_exist_ok=True)
    page = dashboard({})
    assert [page.locator(f"#chart .series-{name} circle").count() for name in ("correctness", "confirmed")] == [3, 1]


@pytest.mark.parametrize("width", [360, 1200])
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(dashboard, theme, width):
    found = shutil.which("node") and subprocess.run(["node", "-p", "require.resolve('axe-core')"], capture_output=True)
    if not found or found.returncode:
        pytest.skip("set NODE_PATH to a folder with the npm package axe-core")
    wide = (
        "## Wide\n\nWe recieve [it](https://example.org): $$\\frac{"
        + " + ".join("abcdefghijklmnopqrstuvwxyz")
        + "}{2} = y$$\n"
    )
    dashboard({**NOTES, "curate.toml": 'syllabus = ["epochs", "Swish", "Momentum"]'})
    page = dashboard({"sums.md": DERIVATION + wide, "curves.md": EPOCH + "## Swish\n\ntbd\n"}, width=width)
    page.emulate_media(color_scheme=theme)
    page.evaluate(Path(found.stdout.decode().strip()).read_text("utf-8"))
    for view in ("Findings", "Entries", "Formulas"):
        page.click(f"button:text-is('{view}')")
        open_all(page)
        result = page.evaluate("axe.run({preload: false})")
        serious = [each for each in result["violations"] if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
        assert len(result["passes"]) > 20

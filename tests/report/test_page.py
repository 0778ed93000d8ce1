"""The dashboard, in a real browser."""

import os
import shutil
from pathlib import Path

import pytest

from curate.engine.collection import load
from curate.engine.result import check
from curate.model.errors import CurateError
from curate.report.history import Snapshot
from curate.report.page import render
from curate.report.page.mathml import typeset
from curate.report.page.sources import hosted

EPOCH = "## Epoch\n\nOne full pass over every example that the model learns from.\n\n"
NOTES = {
    "curves.md": "# Curves\n\n## Softplus\n\nlog(1 - e^x)\n\n## Swish\n\n## Mish\n\nTODO\n",
    "loops.md": f"# Loops\n\n{EPOCH}## Step\n\nOne update of the weights, made from one [[Minibatch]] of examples.\n",
}


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("Chromium is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


def snapshot(date):
    return Snapshot(date=date, scores=load(cache=False).scores, findings={"error": 0, "warning": 0, "info": 0})


def html(earlier=()):
    return render(check(load(cache=False)), [*earlier, snapshot("2030-02-01")], Path("reports"))


@pytest.fixture
def dashboard(browser, write):
    """Opens the page for some files. Any request, script error or breach of the page's policy fails the test."""
    context, trouble = browser.new_context(offline=True), []
    context.set_default_timeout(10_000)

    def open_page(files, address="", earlier=(), width=1200):
        write(files)
        write({"reports/index.html": html(earlier)})
        url, page = Path("reports/index.html").resolve().as_uri(), context.new_page()
        page.on("request", lambda request: request.url.startswith(url) or trouble.append(request.url))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(url + address)
        return page

    open_page.trouble = trouble
    yield open_page
    context.close()
    assert not trouble


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def open_all(page):
    page.evaluate("document.querySelectorAll('details').forEach(reveal)")


def test_scores_stand_beside_what_could_be_checked(dashboard):
    page = dashboard(NOTES)
    assert texts(page, ".figure") == ["60%", "66.6%", "0"]
    assert texts(page, "#formulas li") == ["0 verified", "1 wrong", "0 malformed", "0 defined", "0 unchecked"]
    assert not texts(page, ".change, #trend")


def test_an_empty_collection_has_no_score(dashboard):
    assert texts(dashboard({"empty.md": ""}), ".figure") == ["No score", "No score", "No formulas"]


def test_a_clean_collection_has_nothing_to_fix(dashboard):
    assert texts(dashboard({"a.md": EPOCH}), "#next-list") == ["✓ Nothing to fix."]


def test_the_trend_and_the_change(dashboard, write):
    write({"loops.md": ""})
    earlier = [snapshot("2030-01-01")]
    write({"loops.md": EPOCH + "## Step\n"})
    page = dashboard(NOTES, earlier=[*earlier, snapshot("2030-01-08")])
    assert texts(page, ".change") == ["▲ up 10 points", "▼ down 33.4 points"]
    assert texts(page, "#chart .completeness title") == ["2030-01-08: 50% complete", "2030-02-01: 60% complete"]


def test_a_wrong_formula_is_typeset_beside_the_right_one(dashboard):
    page = dashboard(NOTES)
    assert texts(page, "#next .side mark") == ["-", "+"]
    wrong, right = texts(page, "#next .side math")
    assert "1−" in wrong and "1+" in right
    assert "it should be" in page.inner_text("#next details[open]")


def test_duplicates_stand_side_by_side(dashboard):
    page = dashboard({"a.md": EPOCH, "b.md": EPOCH.replace("full", "whole")}, "#rule=duplicate")
    open_all(page)
    assert sorted(texts(page, "#list .side mark")) == ["full", "whole"]


def test_accepted_findings_are_marked_and_still_count(dashboard, write, curate):
    write({**NOTES, "curate.toml": ""})
    assert curate("baseline").code == 0
    page = dashboard({"new.md": "## Dropout\n"}, "#status=new&severity=error")
    assert texts(page, "#list .what") == ["“Dropout” has no definition"]
    assert texts(page, "#completeness .figure") == ["50%"]
    assert len(texts(page, "#next .tag.accepted")) == 3


def test_the_picture_leads_to_the_entries(dashboard):
    page = dashboard(NOTES)
    assert texts(page, "#map-list span > a") == ["curves.md", "loops.md"]
    page.click("text=By topic")
    assert texts(page, "#map-list span > a") == ["Curves", "Loops"]
    page.click("#map-list a.stub")
    assert texts(page, "#list .what") == ["Swish 1 finding", "Mish 1 finding"]


def test_filters_are_kept_in_the_address(dashboard):
    page = dashboard(NOTES)
    page.select_option("[name=rule]", "stub")
    page.select_option("[name=sort]", "term")
    page.fill("[name=q]", "ISH")
    page.click("nav >> text=Gaps")
    assert page.url.endswith("#rule=stub&sort=term&q=ISH")
    page.reload()
    assert texts(page, "#list .where") == ["curves.md:11", "curves.md:7"]
    page.go_back()
    assert texts(page, "#list .where") == ["curves.md:7", "curves.md:11"]
    assert page.input_value("[name=q]") == ""


def test_the_keyboard_is_enough(dashboard):
    page = dashboard(NOTES)
    page.keyboard.press("/")
    page.keyboard.type("swish")
    for _ in range(6):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert "To fix" in page.inner_text("#list details[open] .detail")


def test_long_lists_are_drawn_on_request(dashboard):
    page = dashboard({"a.md": "".join(f"## Term {at}\n\nTODO\n\n" for at in range(60))}, "#view=entries")
    assert page.locator("#list .row").count() == 25
    page.click("#list .more")
    assert page.locator("#list .row").count() == 60


@pytest.mark.parametrize(
    "files",
    [
        {"curate.toml": 'syllabus = ["epochs", "Swish", "Momentum"]'},
        {"curate.toml": 'syllabus = "course.txt"', "course.txt": "# Week 1\nepochs\n\n- Swish\nMomentum\n"},
    ],
)
def test_syllabus(dashboard, files):
    page = dashboard({**NOTES, **files})
    assert texts(page, "#syllabus-list .row") == ["missingMomentum", "stubSwish", "writtenepochs"]
    assert "1 of 3 terms written" in page.inner_text("#syllabus")


def test_a_missing_syllabus_is_an_error(write):
    write({**NOTES, "curate.toml": 'syllabus = "course.txt"'})
    with pytest.raises(CurateError, match="syllabus"):
        html()


def test_gaps_are_links_and_repeated_mentions_with_no_entry(dashboard):
    used = "## Warm-up\n\nRaises the learning rate slowly.\n\n## Decay\n\nLowers the learning rate over time.\n"
    assert texts(dashboard({**NOTES, "more.md": used}), "#gap-list .what") == ["learning rate", "Minibatch"]
    defined = "## Learning rate\n\nThe factor that scales each update of the weights.\n"
    assert texts(dashboard({"rate.md": defined}), "#gap-list .what") == ["Minibatch"]


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such file names")
@pytest.mark.parametrize("config", ["", 'source-url = "{path}"', 'source-url = " Java\\tscript:hit=1//{path}"'])
def test_note_text_stays_text(dashboard, config):
    hostile = "</script><script>hit=1</script><!--<img src=x onerror=hit=1>[a](javascript:hit=1)"
    formula = r"$\text{</math><script>hit=1</script>} = \log(1 - e^x)$"
    cards = f"{hostile}\t{hostile} one\n{hostile}\t{hostile} two\nSoftplus\t{formula}\n".replace("<", "&lt;")
    name = "javascript:hit=1;<img src=x onerror=hit=1>.md"
    note = f"# __proto__\n\n## `{hostile}`\n\nTODO\n\n## Softplus\n\n{formula}\n\nlog(1 - e^x)\n"
    page = dashboard({"curate.toml": f"syllabus = ['{hostile}']\n{config}", "cards.tsv": cards, name: note})
    for view in ("Entries", "By topic", "Findings"):
        page.click(f"button:text-is('{view}')")
        open_all(page)
        assert hostile in page.inner_text("#list") and name in page.inner_text("#list")
        assert page.locator("script").count() == 2 and page.locator("img").count() == 0
        assert set(page.evaluate("[...document.links].map(each => each.protocol)")) == {"file:"}
    assert page.evaluate("window.hit") is None


def test_mathml_holds_no_link_or_style():
    tree = repr(typeset(r"\color{red} x \eqref{far} \text{<b>}", latex=True))
    assert "['<b>']" in tree
    assert "href" not in tree and "'a'" not in tree and "style" not in tree
    assert typeset(r"\href{javascript:x}{y}", latex=True) is None


def test_the_policy_forbids_requests(dashboard):
    page = dashboard(NOTES)
    breach = """new Promise(done => {
        addEventListener("securitypolicyviolation", event => done(event.effectiveDirective));
        fetch(location.href).catch(() => {});
    })"""
    assert page.evaluate(breach) == "connect-src"
    page.close()
    dashboard.trouble.clear()


def test_nothing_overflows_a_phone(dashboard, write):
    write(NOTES)
    files = {f"{'long' * 30}.md": f"## {'Wide' * 60}\n\n## Softplus\n\nlog(1 - e^x)\n"}
    page = dashboard(files, earlier=[snapshot("2030-01-01")], width=340)
    open_all(page)
    widths = "[document.documentElement, ...document.querySelectorAll('.card')].map(e => e.scrollWidth - e.clientWidth)"
    assert set(page.evaluate(widths)) == {0}


def test_dark_on_screen_and_light_on_paper(dashboard):
    page = dashboard(NOTES)
    red = "+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(red) < 50
    page.emulate_media(media="print")
    assert page.evaluate(red) == 255 and not page.is_visible("nav")


def test_links_lead_to_the_file_or_the_editor(dashboard, tmp_path):
    page = dashboard(NOTES)
    assert page.get_attribute("#next a.source", "href") == "../curves.md"
    page.select_option("#editor", "vscode")
    assert page.get_attribute("#next a.source", "href") == f"vscode://file{tmp_path.resolve()}/curves.md:5"
    page.fill("#root", "C:\\my notes")
    assert page.get_attribute("#next a.source", "href") == "vscode://file/C%3A/my%20notes/curves.md:5"


def test_links_lead_to_the_origin_without_its_credentials(dashboard, git):
    git.commit(NOTES)
    git("remote", "add", "origin", "https://ada:hunter2@github.com/ada/notes.git")
    page = dashboard({})
    assert page.get_attribute("#next a.source", "href") == "https://github.com/ada/notes/blob/HEAD/curves.md?plain=1#L5"
    assert "hunter2" not in page.content()
    page = dashboard({"curate.toml": 'source-url = "https://notes.example/{path}#n{line}"'})
    assert page.get_attribute("#next a.source", "href") == "https://notes.example/curves.md#n5"


@pytest.mark.parametrize(
    ("remote", "site"),
    [
        ("git@github.com:ada/notes.git", "https://github.com/ada/notes/blob"),
        ("ssh://git@gitlab.example:2222/a/b/notes.git", "https://gitlab.example/a/b/notes/-/blob"),
        ("https://u:p@ss@gitlab.example:8443/a/notes/", "https://gitlab.example:8443/a/notes/-/blob"),
        ("https://git.example/ada/notes", ""),
        ("/srv/github.com/notes.git", ""),
    ],
)
def test_remotes(remote, site):
    assert hosted(remote).partition("/HEAD")[0] == site


def test_the_same_notes_give_the_same_page_wherever_they_are(write, tmp_path, monkeypatch):
    write({f"{folder}/{name}": text for folder in ("here", "there/deeper") for name, text in NOTES.items()})
    monkeypatch.chdir(tmp_path / "here")
    first = html()
    monkeypatch.chdir(tmp_path / "there/deeper")
    assert html() == first
    assert tmp_path.name not in render(check(load()), [], Path(tmp_path.anchor, "elsewhere"))

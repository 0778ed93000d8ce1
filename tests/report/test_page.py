"""The dashboard's lists, links and safety, in a real browser."""

import os
from pathlib import Path

import pytest
from pages import EPOCH, NOTES, open_all, texts

from curate.config import find
from curate.report.sources import hosted, sources


def test_an_empty_collection_has_no_score(dashboard):
    assert texts(dashboard({"empty.md": ""}), ".figure") == ["No score", "No score", "No formulas"]


def test_a_clean_collection_has_nothing_to_fix(dashboard):
    assert texts(dashboard({"a.md": EPOCH}), "#next-list .empty") == ["✓ Nothing to fix."]


def test_accepted_findings_are_marked_and_still_count(dashboard, write, curate):
    write({**NOTES, "curate.toml": ""})
    assert curate("baseline").code == 0
    page = dashboard({"new.md": "## Dropout\ntbd\n"}, "#status=open&severity=error")
    assert texts(page, "#list .what") == ["“Dropout” has only a placeholder"]
    assert texts(page, "#completeness .figure") == ["50%"]
    assert len(texts(page, "#next .tag.accepted")) == 3


def test_weak_spots_give_counts_that_lead_to_their_entries(dashboard):
    page = dashboard(NOTES)
    assert texts(page, "#map-list span > a") == ["curves.md 3 entries", "loops.md 2 entries"]
    page.click("text=By topic")
    assert texts(page, "#map-list span > a") == ["Curves 3 entries", "Loops 2 entries"]
    assert texts(page, "#map-list li a") == ["1 faulty", "2 stubs", "2 not checked"]
    page.click("#map-list a:has-text('2 stubs')")
    assert texts(page, "#list .what") == ["Swish 1 finding", "Mish 1 finding"]


def test_rows_tell_files_of_one_name_apart(dashboard):
    page = dashboard({f"course/week {n}/notes.md": f"## Term {n}\n\ntbd\n" for n in (1, 2)})
    assert texts(page, "#list .where") == ["week 1/notes.md:3", "week 2/notes.md:3"]


def test_back_returns_to_the_readers_place(dashboard):
    page = dashboard({"a.md": "".join(f"## Term {at}\n\nTODO\n\n" for at in range(60))})
    page.click("#list .more")
    row = page.locator("#list .row").nth(40)
    row.locator("summary").click()
    link = row.locator("a:text('stub/placeholder')")
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    link.click()
    assert page.locator("#list .row").count() == 25
    page.go_back()
    assert link.bounding_box()["y"] == top
    page.reload()
    assert link.bounding_box()["y"] == top


def test_a_search_is_one_step_back(dashboard):
    page = dashboard(NOTES)
    page.locator("[name=q]").press_sequentially("swish")
    page.go_back()
    assert (page.url.endswith("index.html"), page.input_value("[name=q]")) == (True, "")


def test_a_filter_that_a_list_lacks_is_dropped(dashboard):
    page = dashboard(NOTES, "#severity=error&file=curves.md")
    page.click("button:text-is('Entries')")
    assert page.evaluate("location.hash") == "#file=curves.md&view=entries"


def test_a_search_ignores_the_shape_of_quotes(dashboard):
    page = dashboard({"a.md": "## Hölder’s bound\n\ntbd\n\n## Other\n\ntbd\n"})
    page.fill("[name=q]", "\"holder's")
    assert page.inner_text("#tally") == "1 of 2 findings"


def test_filters_are_kept_in_the_address(dashboard):
    page = dashboard(NOTES)
    page.select_option("[name=rule]", "stub")
    page.select_option("[name=sort]", "term")
    page.fill("[name=q]", "ISH")
    assert page.evaluate("location.hash") == "#rule=stub&sort=term&q=ISH"
    page.reload()
    assert texts(page, "#list .where") == ["curves.md:11", "curves.md:8"]
    page.go_back()
    page.go_back()
    assert texts(page, "#list .where") == ["curves.md:8", "curves.md:11"]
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


def test_a_missing_syllabus_is_an_error(write, curate):
    write({**NOTES, "curate.toml": 'syllabus = "course.txt"'})
    result = curate("report")
    assert (result.code, "syllabus" in result.err) == (2, True)


USERS = "## Warm-up\n\nRaises the learning rate slowly.\n\n## Decay\n\nLowers the learning rate over time.\n"


def test_gaps_are_links_and_repeated_mentions_and_lead_to_them(dashboard):
    page = dashboard({**NOTES, "more.md": USERS})
    assert texts(page, "#gap-list .what") == ["learning rate", "Minibatch"]
    page.click("#gap-list >> text=in 2 entries")
    assert texts(page, "#list .what") == ["Warm-up", "Decay"]


@pytest.mark.parametrize(
    "text",
    [
        "## Learning rate\n\nThe factor that scales each update of the weights.\n",
        "## What is the learning rate, and how is it chosen?\n\nIt scales each update, and is found by search.\n",
        "## Step sizes\n\nEach update is scaled by a factor called the learning rate.\n",
        "## Rates of learning\n\nThey scale each update (see Section 6). Also see [[Lecture 4]] and [[Theorem 2.1]].\n",
    ],
)
def test_what_is_explained_somewhere_and_what_is_a_place_are_no_gaps(dashboard, text):
    assert texts(dashboard({"more.md": USERS, "rate.md": text}), "#gap-list .what") == []


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such file names")
@pytest.mark.parametrize("config", ["", 'source-url = "{path}"', 'source-url = " Java\\tscript:hit=1//{path}"'])
def test_note_text_stays_text(dashboard, config):
    hostile = "</script><script>hit=1</script><!--<img src=x onerror=hit=1>[a](javascript:hit=1)"
    formula = r"$\text{</math><script>hit=1</script>} = \log(1 - e^x)$"
    cards = f"{hostile}\t{hostile} one\n{hostile}\t{hostile} two\nSoftplus\t{formula}\n".replace("<", "&lt;")
    name = "javascript:hit=1;<img src=x onerror=hit=1>.md"
    note = f"# __proto__\n\n## `{hostile}`\n\nTODO\n\n## Softplus\n\n{formula}\n\nlog(1 - e^x)\n"
    note += f'\n## Raw\n\nWe recieve <b style="color: red" onclick="hit=1">it</b> {hostile} <svg onload=hit=1></svg>\n'
    page = dashboard({"curate.toml": f"syllabus = ['{hostile}']\n{config}", "cards.tsv": cards, name: note})
    for view in ("Entries", "By topic", "Findings", "Formulas"):
        page.click(f"button:text-is('{view}')")
        open_all(page)
        assert name in page.inner_text("#list") and (view == "Formulas" or hostile in page.inner_text("#list"))
        assert page.locator("script").count() == 4 and page.locator("img").count() == 0
        assert set(page.evaluate("[...document.links].map(each => each.protocol)")) <= {"file:", "vscode:"}
    assert page.evaluate("window.hit") is None


def test_the_policy_forbids_requests(dashboard):
    page = dashboard(NOTES)
    breach = """new Promise(done => {
        addEventListener("securitypolicyviolation", event => done(event.effectiveDirective));
        fetch(location.href).catch(() => {});
    })"""
    assert page.evaluate(breach) == "connect-src"
    page.close()
    dashboard.trouble.clear()


def test_nothing_overflows_a_phone(dashboard):
    dashboard(NOTES)
    page = dashboard({f"{'long' * 30}.md": f"## {'Wide' * 60}\n\n## Softplus\n\nlog(1 - e^x)\n"}, width=340)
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


def test_a_link_leads_to_the_line_in_an_editor_that_is_chosen_at_the_top(dashboard, tmp_path):
    page = dashboard(NOTES)
    assert page.get_attribute("#next a.source", "href") == f"vscode://file{tmp_path.resolve()}/curves.md:5"
    page.select_option("header #editor", "browser")
    assert page.get_attribute("#next a.source", "href") == "../curves.md#L5:~:text=Softplus"
    page.select_option("#editor", "vscode")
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


def test_the_same_notes_give_the_same_page_wherever_they_are(write, curate, tmp_path, monkeypatch):
    write({f"{folder}/{name}": text for folder in ("here", "there/deeper") for name, text in NOTES.items()})
    pages = set()
    for folder in ("here", "there/deeper"):
        monkeypatch.chdir(tmp_path / folder)
        curate("report")
        pages.add(Path("reports/index.html").read_text("utf-8"))
    assert len(pages) == 1
    assert tmp_path.name not in pages.pop()


def test_a_link_never_spells_out_an_absolute_path(tmp_path):
    (link,) = sources([str(tmp_path / "a.md")], find([tmp_path]), Path(tmp_path.anchor, "elsewhere"))
    assert link.local == ""


def test_it_can_be_filtered_by_any_field(dashboard):
    page = dashboard({"a.csv": "Term,Definition,Owner\nWeir,tbd,Ines\nLeat,tbd,Tom\nQuern,A hand mill,Tom\n"})
    page.select_option("[name=field]", "Owner: Tom")
    assert texts(page, "#list .what") == ["“Leat” has only a placeholder"]
    page.click("button[value=entries]")
    assert texts(page, "#list summary .what") == ["Leat 1 finding", "Quern"]

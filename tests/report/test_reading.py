"""A reader can open any entry, read it, and see why it stands as it does."""

import functools
import http.server
import threading
from pathlib import Path

import pytest
from models import fault
from pages import EPOCH, NOTES, open_all, texts

from curate.report.page.mathml import typeset
from curate.rules.registry import RULES

SOFTPLUS = "## Softplus\n\nWith $t = 2$ fixed, it is\n\n$$f(x) = \\ln(e^x + 1)$$\n\n"


def test_each_state_is_explained_first(proofread, dashboard):
    moon = "## Moon\n\nIt is a planet of ours.\n\n"
    proofread(SOFTPLUS + EPOCH + moon, fault("a planet", "a moon"))
    page = dashboard({"b.md": "## Tide\n\nThe rise of the sea.\n\n## Leat\n\ntbd\n"}, "#view=entries")
    open_all(page)
    said = texts(page, "#list .detail > .why:first-child")
    assert [each.partition(".")[0] for each in said] == ["Faulty", "A stub", "Not checked", "Proofread", "Confirmed"]
    assert "no formula to verify" in said[2] and "read by m, a language model" in said[3]
    assert texts(page, "#list .text")[2] == "The rise of the sea."


def test_an_entry_is_searched_by_its_text_and_shown_whole_without_comments(dashboard):
    long = "".join(f"Stage {n} of the mill turns a **further** wheel.\n" for n in range(60))
    page = dashboard({"a.md": f"{EPOCH}## Mill\n\n{long}It's R&D. <!-- secret -->\n"}, "#view=entries")
    page.fill("[name=q]", "it's r&d")
    open_all(page)
    assert texts(page, "#list summary .what") == ["Mill"]
    assert len(texts(page, "#list .text strong")) == 60
    assert "secret" not in page.content()


def test_an_edited_entry_is_not_shown_from_the_cache(dashboard):
    dashboard({"a.md": EPOCH})
    page = dashboard({"a.md": EPOCH.replace("full", "whole")}, "#view=entries&q=whole")
    assert page.inner_text("#tally") == "1 of 1 entry"


def test_the_verified_formula_comes_first_with_the_known_one(dashboard):
    page = dashboard({"a.md": SOFTPLUS}, "#view=entries")
    open_all(page)
    assert texts(page, "#list .formula > .tag") == ["verified", "defined"]
    assert texts(page, "#list .known math")[0].endswith("(1+ex)")
    assert "1 defined, not checked" in page.inner_text("#formulas")


def test_rules_and_packs_are_explained(dashboard):
    page = dashboard({"a.md": RULES["formula/index"].bad, "b.md": "## Glide\n\nFor a wing, $G = d/h$.\n"})
    assert "formula/index: The counter of a sum" in page.inner_text("#next")
    assert "The counter of a sum" in page.locator("option[value='formula/index']").text_content()
    page.click("button[value=formulas]")
    said = page.inner_text("#list")
    assert said.count("pack") == said.count("pack, a file of formulas") > 0


def test_no_line_touches_a_corrected_sign(dashboard):
    style = (
        "each => ['borderBottomStyle', 'outlineStyle', 'textDecorationLine'].map(key => getComputedStyle(each)[key])"
    )
    assert dashboard(NOTES).locator("#next .after .mark").evaluate(style) == ["none"] * 3


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Q^TQ = QQ^T", "Q^T Q = Q Q^T"),
        ("g = ∇_xf(x)", r"g = \nabla_x f(x)"),
        ("z = w_ix_i + v^Tu", "z = w_i x_i + v^T u"),
    ],
)
def test_plain_text_is_typeset_as_it_is_meant(typed, meant):
    assert typeset(typed, latex=False) == typeset(meant, latex=True)


def test_a_letter_that_may_be_a_sign_is_shown_as_typed():
    assert typeset("A = b x h", latex=False) is None


def test_a_list_is_not_cut_at_its_comma(dashboard):
    page = dashboard({"a.txt": "Scores\nTake A=[2, 3, 4] B=[5, 6, 7] as the marks of two judges.\n"}, "#view=formulas")
    assert texts(page, "#list math") == ["A=[2,3,4]", "B=[5,6,7]"]


def test_a_formula_is_fitted_again_when_a_phone_is_turned(dashboard):
    page = dashboard({"a.md": f"## Long\n\n$$y = {' + '.join(f'a_{n}' for n in range(9))}$$\n"}, "#view=formulas", 760)
    whole = texts(page, "#list .fitted")
    for width, pieces in ((300, 1), (760, 0)):
        page.set_viewport_size({"width": width, "height": 500})
        page.wait_for_function(f"() => document.querySelectorAll('#list .wide').length == {pieces}")
        assert texts(page, "#list .fitted") == whole


def test_a_shell_test_is_no_gap(dashboard):
    page = dashboard({"a.md": '## Guard\n\nWrite [[ -f $file ]] or [[ "$a" == b ]] before you read a [[ Pipe ]].\n'})
    assert texts(page, "#gap-list .what") == ["Pipe"]


def test_an_entry_with_no_heading_has_its_subject_or_its_file_for_a_topic(dashboard):
    page = dashboard(
        {"mills.txt": "Softplus\nA smooth ramp, never below zero.\n\nQuern\nA hand mill for grain.\n"}, "#by=topic"
    )
    assert sorted(texts(page, "#map-list span > a")) == ["Activation functions 1 entry", "mills 1 entry"]


def test_a_served_page_links_to_the_line(write, curate, browser):
    write(NOTES)
    curate("report")
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=Path.cwd())
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server, browser.new_page() as page:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/reports/index.html")
        address = page.get_attribute("#next a.source", "href")
        server.shutdown()
    assert address == "../curves.md#L5:~:text=Softplus"


def test_a_syllabus_count_keeps_the_filters(dashboard):
    page = dashboard({**NOTES, "curate.toml": 'syllabus = ["Epoch", "Momentum"]'}, "#rule=stub")
    page.click("#syllabus >> text=1 missing")
    assert (texts(page, "#syllabus-list .what"), page.input_value("[name=rule]")) == (["Momentum"], "stub")


def test_back_returns_the_focus(dashboard):
    page = dashboard(NOTES)
    page.focus("#next a:text('formula/wrong')")
    page.keyboard.press("Enter")
    page.go_back()
    assert page.evaluate("document.activeElement.textContent") == "formula/wrong"


def test_links_are_large_enough_for_a_finger(dashboard):
    page = dashboard(NOTES, width=380)
    open_all(page)
    heights = page.eval_on_selector_all("a:visible", "all => all.map(each => each.getBoundingClientRect().height)")
    assert len(heights) > 20 and min(heights) >= 32

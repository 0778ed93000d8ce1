"""Entries and formulas as the dashboard shows them."""

import ast
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import DERIVATION, EPOCH, NOTES, texts

import curate
from curate.model.passage import Passage, Span
from curate.readers.regions import labelled
from curate.report.page import markup
from curate.report.page.mathml import typeset
from curate.text import lexicon

FILLER = "".join(f"Stage {n} of the mill turns a further wheel and lifts the sack.\n" for n in range(40))


def test_a_wrong_formula_is_typeset_beside_the_right_one(dashboard):
    page = dashboard(NOTES)
    assert texts(page, "#next .entry mark") == ["log(1 - e^x)"]
    assert texts(page, "#next .sides .mark") == ["−", "+"]
    assert "it should be" in page.inner_text("#next details[open]")


def test_a_step_is_marked_in_its_entry_under_the_line_before_it(dashboard):
    page = dashboard({"a.md": DERIVATION.replace("Start with", f"{FILLER}\nStart with")})
    assert (texts(page, "#next .entry strong"), texts(page, "#next .entry code")) == (["square"], ["expand"])
    assert texts(page, "#next .entry mtr")[1:] == ["=a2+ab+ba+b2", "=a2−2ab+b2"]
    assert texts(page, "#next .entry .mark") == ["a2−2ab+b2"]
    shown = page.inner_text("#next")
    assert "\\" not in shown and "Stage 3 " not in shown


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "## Weir\n\n- It is <i>low</i>, with $h^2$.\n- It will recieve the water.\n"),
        (
            "a.txt",
            "#html:true\n#separator:tab\nWeir\tIt is <i>low</i>, with \\(h^2\\).<br>It will recieve the water.\n",
        ),
        ("a.json", '[{"term": "Weir", "definition": "It is *low*, with \\\\(h^2\\\\).\\nIt will recieve the water."}]'),
    ],
)
def test_an_entry_is_shown_as_its_author_sees_it(dashboard, name, text):
    page = dashboard({name: text})
    assert [texts(page, f"#next .entry {part}") for part in (":is(i, em)", "msup", "mark")] == [
        ["low"],
        ["h2"],
        ["recieve"],
    ]


def test_duplicates_stand_side_by_side(dashboard):
    page = dashboard({"a.md": EPOCH, "b.md": EPOCH.replace("full", "whole")})
    assert sorted(texts(page, "#next .side mark")) == ["full", "whole"]


def test_two_long_entries_show_where_they_differ(dashboard):
    entry = f"## What does the mill do?\n\n{FILLER}At last the flour {{}} into the bin.\n".format
    page = dashboard({"a.md": entry("tumbles"), "b.md": entry("slides")})
    assert sorted(texts(page, "#next .side mark")) == ["slides", "tumbles"]
    assert "Stage 3 " not in page.inner_text("#next")


def test_every_further_place_is_listed(dashboard):
    page = dashboard({f"{n}.md": "Q: What is an epoch?\nA: One full pass over the data.\n" for n in range(5)})
    assert page.locator("#next .others a.source").count() == 3


def test_every_formula_is_listed_by_verdict_with_its_reason(dashboard):
    rough = "\n## Circle\n\nFor a thin ring, $A \\approx 2 \\pi r w$.\n"
    page = dashboard({"a.md": DERIVATION + rough}, "#view=formulas")
    assert texts(page, "#list > .row > .tag") == ["wrong", "unchecked", "defined", "verified"]
    assert page.locator("#list .about > .typeset math").count() >= 4
    wrong, rough, defined, verified = page.locator("#list > .row").all_inner_texts()
    assert "\\" not in wrong and "Completing the square" in wrong
    assert "only roughly meant" in rough and "write =" in rough
    assert "name its concept" in defined and "The arithmetic holds." in verified


def test_every_reason_has_a_students_words():
    *known, otherwise = (tuple(each["starts"]) for each in lexicon.table("verdicts")["reasons"])
    trees = (ast.parse(path.read_text("utf-8")) for path in Path(curate.__file__).parent.rglob("*.py"))
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    reasons = [
        call.args[0] for call in calls if getattr(call.func, "id", "") in ("unchecked", "Unreadable") and call.args
    ]
    said = [reason.value for reason in reasons if isinstance(reason, ast.Constant)]
    assert len(said) > 15
    assert [reason for reason in said if not reason.startswith((*sum(known, ()), *otherwise[:-1]))] == []


def test_a_product_is_not_typeset_as_a_call():
    assert "·" in typeset("sigmoid * (1 - sigmoid)", latex=False).replace("⋅", "·")


def test_a_distribution_is_named_in_its_counterexample(check):
    (finding,) = check("## Xavier uniform initialization\n\nw ~ uniform(-6 / sqrt(m + n), 6 / sqrt(m + n))\n")
    assert "this gives uniform(-" in finding["evidence"][-1]


@pytest.mark.parametrize(
    "tex",
    [
        r"a &= b \\ &= c",
        r"\begin{align*} a &= b \label{x} \end{align*}",
        r"\Large x",
        r"\left< a \right>",
        r"a \right)",
        r"\own{x}",
    ],
)
def test_what_authors_apps_accept_is_typeset(tex):
    assert "\\" not in typeset(tex, latex=True)


def test_mathml_holds_no_link_or_style():
    html = typeset(r"\color{red} x \eqref{far} \text{<b>}", latex=True)
    assert "&lt;b&gt;" in html
    assert "href" not in html and "<a" not in html and " style" not in html and "color" not in html


PIECES = [
    "word ",
    "\n",
    "\n\n",
    "$x^2$",
    "$$a \\\\ b$$",
    "`c`",
    "**",
    "| a |\n",
    "<script>",
    "<b onclick=x>",
    "pad " * 90,
]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=20).map("".join), st.data())
def test_an_excerpt_is_inert_wherever_its_mark_falls(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    mark = Span(start, data.draw(st.integers(start, len(text))))
    html = markup.excerpt(labelled(Passage.of(text, 0, len(text))), {}, [mark])
    assert "<script" not in html and "<b onclick" not in html and "⸢" not in html
    assert html.count("<mark>") == html.count("</mark>")


SUM = " + ".join(f"a_{{{n}}} x^{{{n}}}" for n in range(2, 16))
WIDE = {"a.md": f"{DERIVATION}\n## Long\n\n$p = {SUM}$\n\n## Wide\n\n$q = \\frac{{{SUM}}}{{2}}$\n"}
# For each formula, whether it overflows and a sign says so; then the shapes of a fraction and a derivation.
MEASURES = """(() => {
    const box = (each) => each.getBoundingClientRect();
    const [top, bottom] = [...document.querySelector("#list mfrac").children].map(box);
    const signs = [...document.querySelectorAll("#list .about > .typeset mtd:nth-child(2)")].map(box);
    return [
        [...document.querySelectorAll("#list .about > .typeset .fitted")].map((each) =>
            [each.scrollWidth > each.clientWidth + 1, !!each.nextElementSibling?.matches(".scrolls")]),
        top.bottom <= bottom.top,
        new Set(signs.map((each) => each.top)).size, new Set(signs.map((each) => each.left)).size,
    ];
})()"""


def assert_typeset(measures):
    fits, *shapes = measures
    assert sorted(fits) == [[False, False]] * 4 + [[True, True]]
    assert shapes == [True, 3, 1]


def test_maths_fits_a_phone_or_says_that_it_scrolls(dashboard):
    assert_typeset(dashboard(WIDE, "#view=formulas", width=450).evaluate(MEASURES))


@pytest.mark.slow
def test_maths_is_typeset_in_firefox(write, curate, tmp_path_factory):
    driver = pytest.importorskip("marionette_driver.marionette")
    if not (firefox := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not installed")
    write(WIDE)
    curate("report")
    folder = tmp_path_factory.mktemp("firefox")
    session = driver.Marionette(bin=firefox, headless=True, workspace=str(folder), gecko_log=str(folder / "log"))
    try:
        session.start_session()
        session.set_window_rect(width=450, height=800)
        session.navigate(Path("reports/index.html").resolve().as_uri() + "#view=formulas")
        assert_typeset(session.execute_script(f"return {MEASURES}"))
    finally:
        session.cleanup()

"""An entry is shown as its author sees it, and nothing in it can run."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from curate.model.passage import Passage, Span
from curate.readers.formats import read
from curate.readers.regions import labelled
from curate.render.faces import faces
from curate.render.passage import Display, rendered
from curate.render.slots import Mark

DISPLAY = Display(
    maths=lambda tex, is_display: f"({'D' if is_display else 'M'} {tex.replace('<', '&lt;')})",
    embed=lambda found: f"(E {found.target.replace('<', '')} {found.width})",
)

LONG = "a weir holds back the river, and even in a dry summer keeps the water"


def shown(text, *marks):
    return rendered(labelled(Passage.of(text, 0, len(text))), DISPLAY, marks)


def sides(name, text):
    document = read(name, text.encode())
    entry = [each for each in document.entries if each.kind != "container"][-1]
    return [rendered(side, DISPLAY) for side in faces(entry, document)[:2]]


@pytest.mark.parametrize(
    "text",
    ["a*b + c*d", "(a+b)*c + d*(e)", "x**2 + y**2", "a==b or c==d", "a<b and c>d", "$5 and $6", "vector<int>", "> 5",
     "- 3", "1984.", "***", "-", "# of rows", "the <div> tag", "snake_case_name", "AT&T", "<!-- opens a comment"],
)  # fmt: skip
def test_text_that_only_looks_like_markup_stays(text):
    page = BeautifulSoup(shown(text), "html.parser")
    assert (page.get_text(), page.find()) == (text, None)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**$a_1*b_1*c$** *un*kind", "<strong>(M a_1*b_1*c)</strong> <em>un</em>kind"),
        ("[[Page|label]], [[Page#Part]], [[C#]]", "label, Page › Part, C#"),
        ("==hot== %%no%% <!-- no -->~~old~~", "<mark>hot</mark>  <del>old</del>"),
        ("one\ntwo", "one<br>two"),
        (f"{LONG}\ndeep enough.", f"{LONG} deep enough."),
        (f"{LONG} deep and\nstill", f"{LONG} deep and still"),
        (f"{LONG}\nmills need a leat", f"{LONG}<br>mills need a leat"),
        (f"{LONG}\nmills need a leat\n\nSee above.", f"<p>{LONG}<br>mills need a leat</p><p>See above.</p>"),
        ("> [!tip]- Mind\n> this", "<blockquote><p><strong>Mind</strong><br>this</p></blockquote>"),
        ("$$a$$.\n- b\n\t\t- c\n-", "<div>(D a)</div><ul><li>b<ul><li>c</li></ul></li></ul>"),
        ("1. a\n  - [x] b", "<ol><li>a<ul><li>☑ b</li></ul></li></ol>"),
        ("> $$a\n> b$$", "<blockquote><div>(D a\nb)</div></blockquote>"),
        ("```c\nint *a, *b;\n```", '<pre><code><span class="keyword">int</span> *a, *b;</code></pre>'),
        ("<div>\n*a*\n</div>", "<div><em>a</em></div>"),
        ("![[a.png|30]] ![b|40](<c d.png> 't') <IMG SRC=e.png>", "(E a.png 30) (E c d.png 40) (E e.png )"),
        (
            "[a](b.md) https://example.org/c_d.",
            '<a>a</a> <a href="https://example.org/c_d">https://example.org/c_d</a>.',
        ),
        ('<b onclick="x()" style="position:fixed;color:red">a</b><script>x()</script>', '<b style="color:red">a</b>'),
    ],
)
def test_markdown(text, html):
    assert shown(text) == html


def test_a_pipe_in_maths_or_a_link_parts_no_cells():
    table = BeautifulSoup(shown("Look:\n| a | b |\n|---|---|\n| $|x|$ | [[p|q]] |"), "html.parser")
    assert [cell.text for cell in table("td")] == ["(M |x|)", "q"]


@pytest.mark.parametrize(
    ("text", "part", "html"),
    [
        ("a $x+y$ b", "x", "a <u>(M x+y)</u> b"),
        ("a $x$ b", "$x$", "a <u>(M x)</u> b"),
        ("`x+y`", "y", "<code>x+<u>y</u></code>"),
        ("**a b** c", "b** c", "<strong>a <u>b</u></strong><u> c</u>"),
        ("- a\n- b", "a\n- b", "<ul><li><u>a</u></li><li><u>b</u></li></ul>"),
    ],
)
def test_a_mark(text, part, html):
    span = Span(text.index(part), text.index(part) + len(part))
    assert shown(text, Mark(span, span, "<u>", "</u>")) == html


@pytest.mark.parametrize(
    ("name", "text", "front", "back"),
    [
        ("a.md", "## 2. The *big* [[O|Oh]] of set<int> {#id}\nH<sub>2</sub>O is ==wet==", "The <em>big</em> Oh of set&lt;int&gt;", "H<sub>2</sub>O is <mark>wet</mark>"),
        ("a.md", "**Q: Why?**\nA: ![so][1]\n\n[1]: a.png", "<strong>Why?</strong>", "(E a.png )"),
        ("a.md", "- Which? #card\n\t- a\n\t- b", "Which?", "<ul><li>a</li><li>b</li></ul>"),
        ("a.md", "## Loop\nLike so:\n\n    a\n      b\n", "Loop", "<p>Like so:</p><pre><code>a\n  b</code></pre>"),
        ("a.org", "* Wave\n*a* /b/ [[file:c.png]]\n#+begin_src c\nint a;\n#+end_src", "Wave", '<p><strong>a</strong> <em>b</em> (E c.png )</p><pre><code><span class="keyword">int</span> a;</code></pre>'),
        ("a.rst", "Wave\n====\n\n.. image:: c.png\n\n.. code:: c\n\n   int a;\n", "Wave", '<p>(E c.png )</p><pre><code><span class="keyword">int</span> a;</code></pre>'),
        ("a.txt", "#separator:tab\n#html:false\nLess\t\"`a<b`\n- c\"", "Less", "<p><code>a&lt;b</code></p><ul><li>c</li></ul>"),
        ("a.csv", "front,back\n<b>Area</b>,m<sup>2</sup><br>\\(a&lt;b\\)", "<b>Area</b>", "m<sup>2</sup><br>(M a&lt;b)"),
    ],
)  # fmt: skip
def test_sides_are_as_written(name, text, front, back):
    assert sides(name, text) == [front, back]


PIECES = ["<script>", "</script>", "<a href='javascript:x'>", "</a>", '<b title="', '">', "<img src=x onerror=y>", "`", "$",
          "[a](javascript:x)", "[a](", ")", "![", "]", "<svg onload=x>", "</svg>", "\n", "```", "- ", '" onclick="', "<pre>",
          "[[", "]]", "<!--", "-->", "    ", "x", "⸢", "\0", "\\", "!!! a ", "<iframe src=x>"]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.data())
def test_nothing_can_run(text, data):
    span = Span(*sorted(data.draw(st.integers(0, len(text))) for _ in range(2)))
    page = BeautifulSoup(shown(text, Mark(span, span, "<u>", "</u>")), "html.parser")
    assert not page(["script", "svg", "img", "iframe"])
    assert {name for tag in page() for name in tag.attrs} <= {"class", "start"}

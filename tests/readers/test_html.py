"""An HTML field reads as what it shows."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curate.edit.export.html_field import patched
from curate.readers.anki.note import note_field
from curate.readers.html import HTML, field


@pytest.mark.parametrize(
    ("raw", "text", "kinds"),
    [
        ("<table><tr><th>a</th><th>b</th></tr><tr><td>1</td><td>5</td></tr></table>", "a | b\n1 | 5", []),
        ("<table><tr><td>1<td>5<tr><td>2<td>6</table>", "1 | 5\n2 | 6", []),
        ("<dl><dt>Weir</dt><dd>dam</dd></dl>", "Weir\ndam", []),
        ('Use <code class="x">a &lt; <b>b</b></code>', "Use `a < b`", ["code"]),
        ("<kbd>`</kbd> key", "`` ` `` key", ["code"]),
        ("<pre><code>if a:\n\n    go()</code></pre>", "```\nif a:\n\n    go()\n```", ["block"]),
        ("<code>if a:<br>&nbsp;&nbsp;go()</code>", "```\nif a:\n  go()\n```", ["block"]),
        ("<style>p { color: red }</style><p>Weir</p>", "Weir", []),
        ("<b>A</b> <hl>low</hl> dam<o:p></o:p>", "A low dam", []),
        ("<ruby>水<rp>(</rp><rt>みず</rt><rp>)</rp></ruby>", "水[みず]", []),
        ("<b>A</b> List<String>", "A List<String>", ["code"]),
        ("<anki-mathjax>a&lt;b</anki-mathjax>", "\\(a<b\\)", ["maths"]),
        ('<anki-mathjax block="true">x^2</anki-mathjax>', "\\[x^2\\]", ["maths"]),
        ('<b>See</b> <video src="a.mp4"></video>', 'See <video src="a.mp4">', ["image"]),
    ],
)
@pytest.mark.parametrize("is_html", [True, None])
def test_what_a_field_shows(raw, text, kinds, is_html):
    shown = field(note_field(raw), is_html)
    assert (shown.text, [region.kind for region in shown.regions]) == (text, kinds)


@pytest.mark.parametrize(
    ("head", "back", "is_empty"),
    [
        *(("", "<Esc>", False), ("", "<tr>", False), ("", "<br>", True), ("", "<div><br></div>", True)),
        *(("#html:false\n", "<br>", False), ("#html:true\n", "&lt;br&gt;", False), ("#html:true\n", "<b>", True)),
    ],
)
def test_a_tag_may_be_the_answer(head, back, is_empty, check):
    found = check({"a.tsv": f"{head}What to type here?\t{back}\n"})
    assert [each["rule"] for each in found] == (["stub/empty"] if is_empty else [])


def test_maths_from_the_editor_is_checked(check):
    deck = "#separator:tab\n#html:true\nA square\t<anki-mathjax>(a+b)^2 = a^2 + 3ab + b^2</anki-mathjax>\n"
    assert [each["rule"].split("/")[0] for each in check({"a.txt": deck})] == ["formula"]


RAW = "<table><tr><td>one</td><td>two</td></tr></table><pre>go()</pre><anki-mathjax>x</anki-mathjax> <code>ps</code>"
SHOWN = field(note_field(RAW), True).text


@pytest.mark.parametrize("word", ["one", "two", "go", "ps"])
def test_an_edit_changes_only_its_word(word):
    assert patched(RAW, SHOWN.replace(word, "new"), clozes=False) == RAW.replace(word, "new")


@given(st.integers(0, len(SHOWN)), st.integers(0, 9))
def test_no_edit_cuts_a_tag(start, length):
    new = patched(RAW, (SHOWN[:start] + SHOWN[start + length :]).strip(), clozes=False)
    assert not {"<", ">"} & {*HTML.sub("", new)}

"""Text in a cell or a record stays text, and no card vanishes unsaid."""

import json

import pytest

from curate.readers.formats import read

TEXT = [
    *("a<b and c>d", "<Esc>", "List<String>", "<br>", "<tr>", "&amp;", "<b></b>", "<script>go()</script>"),
    *("The <b> tag", "The <script> tag loads code", "The <br> tag ends a line", "Write <br>", '<a href="url">'),
    *("\\(a<p\\) and \\(c>d\\)", "Use `<b>x</b>` for bold", "if a < b:\n    go()"),
]
HTML = {
    "<b>Bold</b> words": "Bold words",
    "one<br>two": "one\ntwo",
    "one <br> two": "one \ntwo",
    "salt &amp; pepper": "salt & pepper",
    "x<sup>2</sup>": "x^{2}",
    "<font color=red>warm": "warm",
    "<i>If</i> a<b and c>d": "If a<b and c>d",
}


def sides(name, text):
    return [(entry.term.text, entry.body.text) for entry in read(name, text.encode()).entries]


@pytest.mark.parametrize(("cell", "expected"), [*zip(TEXT, TEXT, strict=True), *HTML.items()])
def test_a_field_is_html_only_where_it_plainly_is(cell, expected):
    quoted = '"' + cell.replace('"', '""') + '"'
    assert sides("a.csv", f"front,back\nKey,{quoted}\n") == [("Key", expected)]
    assert sides("a.txt", f"#separator:tab\nKey\t{quoted}\n") == [("Key", expected)]
    assert sides("a.json", json.dumps([{"term": "Key", "definition": cell}])) == [("Key", expected)]


@pytest.mark.parametrize(("declared", "expected"), [("false", ["<b>x</b> &amp;", "<br>"]), ("true", ["x &", ""])])
def test_the_header_decides(declared, expected):
    found = sides("a.txt", f"#separator:tab\n#html:{declared}\nOne\t<b>x</b> &amp;\nTwo\t<br>\n")
    assert [back for _, back in found] == expected


@pytest.mark.parametrize(
    "rows",
    [
        [("Motto", '"Make haste'), ("Weir", "A low dam"), ("Pipe", '2"'), ("Quern", "A mill")],
        [("Weir", "A low dam"), ('"Quern', "A mill"), ('Pipe of 2"', "Narrow")],
        [("Weir", "A low dam"), ('"Pipe', 'Of 2"')],
    ],
)
def test_stray_quotes_among_tabs_lose_no_card(rows):
    text = "".join(f"{front}\t{back}\n" for front, back in rows)
    assert sides("a.tsv", text) == rows
    assert [text[slip.span.start] for slip in read("a.tsv", text.encode()).slips] == ['"']


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("a.csv", 'front,back\nMotto,"Make haste\nWeir,A low dam\nPipe,2"\n', 2, "runs to the one on line 4"),
        ("a.txt", '#separator:tab\nMotto\t"Make haste\nPipe\t2"\n', 2, "runs to the one on line 3"),
        ("a.yaml", "- term: Weir\n  definition: A low dam\n  term: Quern\n", 3, "`term` is given twice"),
        (
            "a.json",
            '[{"term": "Weir", "definition": "A dam",\n"definition": "A mill"}]',
            2,
            "`definition` is given twice",
        ),
        ("glossary.yaml", "Weir: A low dam\nQuern: A mill\nWeir: A fish trap\n", 3, "`Weir` is given twice"),
    ],
)
def test_the_cause_of_a_lost_card_is_named(name, text, line, cause, check, curate):
    (found,) = [each for each in check({name: text}) if each["rule"] == "schema/syntax"]
    assert (found["line"], cause in found["message"]) == (line, True)
    assert cause in curate("export", name, "--format", "json").err


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'front,back\nTea,"Steps:\nfirst, boil\nthen, pour"\n'),
        ("a.csv", 'front,back\n"Entry","Its value\n\nv = a_i,j"\n'),
        ("a.tsv", 'Tea\t"Boil\nand pour"\n'),
        ("a.tsv", 'Loop\t"for x in y:\n\tgo(x)"\n'),
        ("a.tsv", 'Grid\t"a\tb\nc\td"\n'),
        ("a.yaml", "- <<: {tags: a}\n  term: Weir\n  definition: A low dam\n  tags: b\n"),
    ],
)
def test_what_is_meant_is_no_flaw(name, text):
    document = read(name, text.encode())
    assert (len(document.entries), document.slips) == (1, ())

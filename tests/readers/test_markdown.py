import pytest
from mistune.block_parser import BlockParser

from curate.readers.formats import read


def entries(text):
    document = read("Notes.md", text.encode())
    found = [entry for entry in document.entries if entry.kind != "container"]
    return [(document.line(entry.term.span().start), entry.term.text, entry.body.text) for entry in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "# Deck\n\n## Mode\n\nMost common.\n\n## Range\nSpread.\n",
            [(3, "Mode", "Most common."), (7, "Range", "Spread.")],
        ),
        ("Mode\n----\nMost common.\n", [(1, "Mode", "Most common.")]),
        ("## 2.1 **Mode** 🎯 {#mode}\nMost common.\n", [(1, "Mode", "Most common.")]),
        ("**Mode**: most common\n**Range:** spread\n", [(1, "Mode", "most common"), (2, "Range", "spread")]),
        ("- **Mode** - most common\n  - often tied\n", [(1, "Mode", "most common\n  - often tied")]),
        ("Q: Mode?\nA: Most common.\n\nQ: Range?\nA:\n", [(1, "Mode?", "Most common."), (4, "Range?", "")]),
        ("**Q:** Mode?\n\n**A:** Most common.\n", [(1, "Mode?", "Most common.")]),
        ("**What is the mode?**\n\n- **Rule**: most common\n", [(1, "What is the mode?", "- **Rule**: most common")]),
        ("What is the mode?\nThe most common.\n", [(1, "What is the mode?", "The most common.")]),
        ("Just some text.\n", [(1, "Notes", "Just some text.")]),
        ("---\ntitle: Mode\n---\nMost common.\n", [(4, "Mode", "Most common.")]),
        ("## Shell\n```\n# a comment\n```\n", [(1, "Shell", "```\n# a comment\n```")]),
        ("## Sum\n$$\na\n=\nb\n$$\n", [(1, "Sum", "$$\na\n=\nb\n$$")]),
        ("## List\n- a\n## Next\nb\n", [(1, "List", "- a"), (3, "Next", "b")]),
        ("## Mode\nMost common.\n\n**Note**: may tie\n", [(1, "Mode", "Most common.\n\n**Note**: may tie")]),
    ],
)
def test_shapes(text, expected):
    assert entries(text) == expected


def test_text_after_a_bold_term_returns_to_its_heading():
    text = "## Averages\nThree kinds.\n\n- **Mode**: most common\n\nPick by the data.\n"
    assert entries(text) == [(1, "Averages", "Three kinds.\nPick by the data."), (4, "Mode", "most common")]


def test_front_matter_gives_fields():
    (entry,) = read("a.md", b"---\nalias: modal value\ntags: [stats]\n---\n# Mode\nMost common.\n").entries
    assert entry.fields == {"aliases": ["modal value"], "tags": ["stats"]}


def test_broken_front_matter_is_a_finding_and_the_page_is_checked(check):
    found = check("---\ntitle: Means\ntags: a: b\n---\n## Mode\n\ntbd\n")
    assert [(each["rule"], each["line"]) for each in found] == [("schema/syntax", 3), ("stub/placeholder", 7)]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"$a$ and $$b$$ and \(c^2\) and \[d = 1\]", ["a", "b", "c^2", "d = 1"]),
        (r"\\(a_1\\) and [$]b[/$]", ["a_1", "b"]),
        ("from $5 to $9, or $HOME/$USER", []),
        (r"an escaped \(aside in brackets\) and \[1\]", []),
        ("`$a$` in code", []),
    ],
)
def test_maths_regions(body, expected):
    (entry,) = read("a.md", f"# T\n{body}".encode()).entries
    assert [entry.body.text[slice(*region.inner)] for region in entry.body.of_kind("maths")] == expected


@pytest.mark.parametrize("later", ["", "\n## Loop\n\n```sh\nls\n```\n"])
def test_a_fence_that_is_never_closed_hides_nothing(later, check):
    found = check("## Print\n\n```sh\necho 1\n\n## Mode\n\ntbd\n" + later)
    assert [(each["rule"], each["line"]) for each in found] == [("schema/syntax", 3), ("stub/placeholder", 8)]


def test_display_maths_on_its_own_line_must_be_closed(check):
    found = check("## Area\n\n$$\nA = \\pi r^2\n\n## Mode\n\ntbd\n")
    assert [(each["rule"], each["line"]) for each in found] == [("formula/unclosed", 3), ("stub/placeholder", 8)]


@pytest.mark.parametrize("mark", ["$", "$$"])
def test_a_vast_formula_is_unchecked_with_the_limit(mark, write, curate):
    write({"a.md": f"## Sum\n\n{mark}y = {' + '.join(['x_{1}'] * 2000)}{mark}\n"})
    (entry,) = curate("entries", "--format", "json").json["entries"]
    assert [(each["status"], "400" in each["reason"]) for each in entry["formulas"]] == [("unchecked", True)]


@pytest.mark.parametrize(
    "text",
    [
        "## Mode\n\n```ad-example\nFind the mode.\n\n```ad-check\nIt is three.\n```\n",
        "## Print\n\n> [!tip]\n> ```sh\n> echo 1\n\nIt prints a digit.\n",
    ],
)
def test_a_fence_ends_with_what_holds_it(text, check):
    assert check(text) == []


def test_labelled_sides_may_be_items_of_one_list(check):
    text = "- Term: Mode\n- Definition: The most common value.\n- Term: Range\n- Definition: tbd\n"
    assert [(each["rule"], each["line"]) for each in check(text)] == [("stub/placeholder", 4)]


@pytest.mark.parametrize("comment", ["<!-- reviewed -->\n", "%% reviewed %%\n\n"])
def test_a_comment_above_the_title_changes_nothing(comment):
    page = "# Rivers\n\nWords for running water.\n\n## Leat\n\nA mill channel.\n\n## Weir\n\nA low dam.\n"
    plain, commented = (read("glossary.md", text.encode()).entries for text in (page, comment + page))
    assert [each.term.text for each in commented if each.kind != "container"] == ["Leat", "Weir"]
    assert commented[-1].page == plain[-1].page == "Rivers"


def test_every_block_of_mistune_starts_a_line():
    """The block finder looks for them nowhere else."""
    assert all(pattern.lstrip("(").startswith("^") for pattern in BlockParser.SPECIFICATION.values())


@pytest.mark.parametrize("ending", ["\n", "\r\n", " \n"])
def test_a_merge_conflict_makes_no_heading(ending):
    text = "## Weir\n\n<<<<<<< HEAD\nA low dam.\n=======\nA dam in a river.\n>>>>>>> other\n"
    assert [term for _, term, _ in entries(text.replace("\n", ending))] == ["Weir"]

"""A heading is corrected only if every link to it can follow."""

from pathlib import Path

import pytest

from curate import load
from curate.edit.merge import drop
from curate.edit.proof import Edit
from curate.edit.vault import Vault
from curate.edit.workbench import Workbench
from curate.model.errors import CurateError
from curate.model.passage import Span

BODY = "Data that is kept back until the end.\n"
PAGE = f"## The seperate test set\n\n{BODY}"
USAGE = "## Usage\n\nA separate file has separate rows and separate columns, in a separate folder.\n"
VAULT = {".obsidian/app.json": "{}"}
WIKI = "[[Splits#The seperate test set]]"


def linking(link):
    return f"## Leakage\n\nIt spoils {link} for good.\n"


@pytest.fixture
def fixed(write, curate):
    def run(files, *paths):
        # A slip is corrected unseen only where the right word is as common.
        write(files | {f"{folder}/usage.md": USAGE for folder in paths or "."})
        assert curate("fix", *paths).code == 0
        return {name: Path(name).read_bytes().decode() for name, text in files.items() if isinstance(text, str)}

    return run


@pytest.mark.parametrize(
    ("page", "source", "link"),
    [
        ("Splits (ML).md", "a.md", "[it](Splits%20(ML).md#The%20seperate%20test%20set)"),
        ("Splits (ML).md", "a.md", '[it](<Splits (ML).md#The seperate test set> "A title")'),
        ("ml/Splits.md", "stats/a.md", "[it](Splits.md#The%20seperate%20test%20set)"),
        ("ml/Splits.md", "stats/a.md", '<a href="../ml/Splits.md#the-seperate-test-set">it</a>'),
        ("Splits.md", "a.md", "[[Splits#The seperate test set#Size]]"),
        ("Splits.md", "a.md", "![[splits#The seperate test set|it]]"),
        ("Cafe\u0301.md", "a.md", "[[Café#The seperate test set]]"),
    ],
)
def test_a_certain_link_follows(page, source, link, fixed):
    files = VAULT | {page: f"{PAGE}\n### Size\n\nAbout a fifth of the rows.\n", source: linking(link)}
    assert fixed(files) == {name: text.replace("seperate", "separate") for name, text in files.items()}


@pytest.mark.parametrize(
    "others",
    [
        {"Board.canvas": '{"nodes":[{"type":"file","file":"Splits.md","subpath":"#The seperate test set"}]}'},
        {".obsidian/bookmarks.json": '{"items":[{"path":"Splits.md","subpath":"#The seperate test set"}]}'},
        {"old/a.md": linking(WIKI), "curate.toml": 'exclude = ["old/"]'},
        {".github/help.md": linking("[it](../Splits.md#the-seperate-test-set)")},
        {"site.js": 'go("/splits/#the-seperate-test-set")'},
        {"a.md": linking("[[The seperate test set]]")},
        {"a.md": linking("[[The seperate test set]]"), "The seperate test set.md": BODY},
        {"a.md": linking(WIKI), "x/a.md": linking(WIKI), "x/Splits.md": PAGE},
        {"a.md": linking("[it](https://example.org/splits/#user-content-the-seperate-test-set)")},
        {"a.md": linking("[it](obsidian://adv-uri?filepath=Splits&heading=The%20seperate%20test%20set)")},
        {"a.md": linking("[The seperate test set][]")},
        {"a.md": linking("[it](Splits.md#The seperate test set)")},
        {"a.md": linking("{ref}`the seperate\ntest set`")},
        {"a.md": linking("@sec-the-seperate-test-set")},
        {"a.md": linking('{{< ref "Splits#seperate-test-set" >}}')},
        {"a.md": f"## On {WIKI}\n\nIt must stay unseen.\n"},
        {"a.md": f'---\nup: "{WIKI}"\n---\n\n## Leakage\n\nIt spoils the test.\n'},
        {"a.rst": "Leakage\n=======\n\nIt spoils `The seperate test set`_ for good.\n"},
        {"a.org": "* Leakage\nIt spoils [[file:Splits.md::seperate test]] for good.\n"},
    ],
)
def test_the_heading_stays_if_anything_else_may_link_to_it(others, fixed):
    files = VAULT | {"Splits.md": PAGE} | others
    assert fixed(files) == files


def test_a_link_in_another_encoding_is_seen(fixed):
    assert fixed({"Splits.md": PAGE, "a.html": WIKI.encode("utf-16")}) == {"Splits.md": PAGE}


@pytest.mark.parametrize("mark", [".obsidian", ".git"])
def test_links_are_looked_for_in_all_of_the_vault(mark, fixed):
    files = {f"{mark}/x": "", "ml/curate.toml": "", "ml/Splits.md": PAGE, "diary/a.md": linking(WIKI)}
    assert fixed(files, "ml") == files


@pytest.mark.parametrize(
    "others",
    [
        {"node_modules/x/a.md": linking(WIKI)},
        {"env/pyvenv.cfg": "", "env/a.md": linking(WIKI)},
        {".obsidian/plugins/search/index.json": WIKI},
        {"out/summary.md": f"# Notes report\n\n{WIKI}\n"},
        {"old/b.md": PAGE, "a.md": linking("[[b#The seperate test set]]"), "curate.toml": 'exclude = ["old/"]'},
    ],
)
def test_what_is_no_link_to_it_does_not_hold_a_heading(others, fixed):
    assert fixed(VAULT | {"Splits.md": PAGE} | others) == VAULT | {"Splits.md": PAGE.replace("seper", "separ")} | others


@pytest.mark.parametrize(
    ("other", "link"),
    [
        ("## The seperate test set", "the-seperate-test-set-1"),
        ("## The separate test set", "the-separate-test-set"),
        ("> ## The separate test set!", "the-separate-test-set"),
        ("<h2>The separate test set</h2>", "the-separate-test-set"),
        ("The separate test set\n---", "the-separate-test-set"),
    ],
)
def test_a_heading_does_not_take_the_links_of_a_namesake(other, link, fixed):
    files = {"a.md": f"{PAGE}\n## Rows\n\nSome.\n\n{other}\n\nA fifth.\n", "b.md": linking(f"[it](a.md#{link})")}
    assert fixed(files) == files


@pytest.mark.parametrize("shape", ["> ## {}", "- ## {}", "<h2>{}</h2>", "{}\n===", "## {} ##"])
def test_a_heading_is_known_however_it_is_written(shape, fixed):
    page = f"# Splits\n\nHow rows are parted.\n\n{shape.format('The seperate test set')}\n\n{BODY}"
    after = fixed({"Splits.md": page, "a.md": linking(WIKI)})
    assert ("seperate" in after["Splits.md"]) == ("seperate" in after["a.md"])


def test_a_page_with_a_second_name_keeps_its_heading(write, fixed):
    write({"Splits.md": PAGE})
    Path("b.md").symlink_to("Splits.md")
    Path("loop").symlink_to(".")
    files = {"Splits.md": PAGE, "a.md": linking("[[b#The seperate test set]]")}
    assert fixed(files) == files


@pytest.mark.parametrize(("anchor", "copies"), [("holdout", 1), ("holdout-1", 2)])
def test_a_copy_stays_if_a_link_leads_to_it(anchor, copies, fixed):
    files = {"a.md": f"## Holdout\n\n{BODY}\n" * 2, "b.md": linking(f"[it](a.md#{anchor})")}
    assert fixed(files)["a.md"].count(BODY) == copies


def dropped(write, link, others=None):
    rest = "## Quern\n\nA hand mill.\n"
    write({"x/a.md": f"## Kept rows\n\n{BODY}", "b.md": f"## Holdout\n\n{BODY}\n{rest}", "c.md": linking(link)})
    write(others or {})
    bench = Workbench(load(cache=False))
    notes = {note.term: note for note in bench.collection.entries}
    for each in bench.writes([[drop(bench, notes["Holdout"], notes["Kept rows"])]])[0]:
        each.make()
    assert Path("b.md").read_text() == rest
    return Path("c.md").read_text()


@pytest.mark.parametrize(
    ("link", "others", "after"),
    [
        ("[[b#Holdout]]", {"a.md": BODY}, "[[x/a#Kept rows]]"),
        ("[it](b.md#holdout)", VAULT, "[it](x/a.md#Kept%20rows)"),
        ("[[Holdout]]", {"old/Holdout.md": BODY, "curate.toml": 'exclude = ["old/"]'}, "[[Holdout]]"),
        ("[holdout](https://example.org) #holdout [[Holdout size]] [holdout rows] `holdout <b>`_", {}, None),
    ],
)
def test_links_follow_a_removed_entry_only_if_they_led_to_it(link, others, after, write):
    assert dropped(write, link, others) == linking(after or link)


@pytest.mark.parametrize("link", ["[Holdout][]", ":ref:`holdout`", "<b.html#holdout>", "Holdout_"])
def test_an_entry_stays_if_anything_else_may_link_to_it(link, write):
    with pytest.raises(CurateError, match=r"c\.md:3 may break"):
        dropped(write, link)


def test_each_link_is_resolved_a_few_times_however_many_pages_share_a_heading(write, monkeypatch):
    asked, page = [], Vault.page
    monkeypatch.setattr(Vault, "page", lambda *given: asked.append(1) or page(*given))
    write({f"{number}.md": f"{PAGE}\nSee [it](#the-seperate-test-set).\n" for number in range(60)})
    bench = Workbench(load(cache=False))
    followed = [bench.links.renamed(note, Edit(0, Span(7, 15), "separate")) for note in bench.collection.entries]
    assert [[path for path, _ in edits] for edits in followed] == [[note.path] for note in bench.collection.entries]
    assert len(asked) < 60 * 5

"""Pull requests to a glossary that `curate init --glossary` has set up."""

from pathlib import Path

import pytest
import yaml


def term(name, text, owner="Ines", status="approved", more=""):
    return f"## {name}\n\n{text}\n\nOwner: {owner}\nStatus: {status}\nSource: Library rules\n{more}\n"


LOANS = "# Loans\n\n" + "".join(
    [
        term("Loan", "A book that a [member](people.md#member) has taken home."),
        term("Loan period", "It lasts 21 days.", more="See also: [Loan](#loan), Fine\n"),
        term("Fine", "Money owed for each day that a book is late."),
        "## Hold\n\nA claim on the next free copy.\n\nStatus: approved\nSource: Library rules\n\n",
        term("Recall notice", "tbd"),
    ]
)
PEOPLE = "# People\n\n" + "".join(
    [
        term("Member", "A person with a valid library card.", owner="Tom"),
        term("Patron", "Anyone who walks in.", status="deprecated"),
        term("Guest", "A visitor with no card, formerly called a patron."),
    ]
)


@pytest.fixture
def propose(git, write, curate):
    """Changes the two files on a branch. Gives the exit code and the rules that are reported."""
    write({"terms/loans.md": LOANS, "terms/people.md": PEOPLE, "README.md": "# About\n\n## Use\n\nRead them.\n"})
    assert curate("init", "--glossary", "terms").code == curate("baseline").code == 0
    git.commit({})
    git("switch", "-qc", "change")

    def run(loans=LOANS, people=PEOPLE):
        git.commit({"terms/loans.md": loans, "terms/people.md": people})
        found = [curate("check", "--format", "json", *since) for since in ((), ("--since", "main"))]
        assert found[0] == found[1]
        return found[0].code, [each["rule"] for each in found[0].json["findings"] if each["severity"] != "info"]

    return run


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Source:", "Sources:"),
        ("Source:", "References:"),
        ("Owner:", "Owners:"),
        ("approved", "Approved"),
        ("## Hold", "## Reservation"),
        ("## Recall notice", "## Reminder"),
    ],
)
def test_a_good_change_passes(old, new, propose):
    assert propose(LOANS.replace(old, new)) == (0, [])


@pytest.mark.parametrize(
    ("loans", "people", "expected"),
    [
        (LOANS, PEOPLE.replace("## Member", "## Reader"), (1, ["link/broken"])),
        (LOANS.replace("## Fine", "## Fee"), PEOPLE, (1, ["link/broken"])),
        (LOANS.replace("(#loan)", "(#lone)"), PEOPLE, (1, ["link/broken"])),
        (LOANS + term("Renewal", "More time, granted to patrons who ask."), PEOPLE, (0, ["link/deprecated"])),
        (LOANS + term("Renewal", "When a renewal is made."), PEOPLE, (0, ["stub/circular"])),
        (LOANS + term("Renewal", "In a renewal, the reader keeps a book for three more weeks."), PEOPLE, (0, [])),
        (LOANS + term("Renewal", "We call it a renewal. The reader keeps a book for longer."), PEOPLE, (0, [])),
        (LOANS + term("Renewal", "When a renewal is made, usually at the front desk."), PEOPLE, (0, ["stub/circular"])),
        (LOANS, PEOPLE.replace("A person with a valid library card", "Who has a loan"), (0, ["stub/circular"])),
        (f"<!-- curate: ignore-file -->\n{LOANS}## Due date\n\nThe last day.\n", PEOPLE, (1, ["schema/invalid"])),
        (LOANS, PEOPLE + term("Loan period", "It lasts 14 days.", status="draft"), (1, ["conflict/statement"])),
        (LOANS, PEOPLE + term("Fine", "A charge for a lost card.", status="draft"), (1, ["duplicate/concept"])),
        (LOANS + term("Fee", "<<<<<<< HEAD\nA price.\n=======\nA cost.\n>>>>>>> new"), PEOPLE, (1, ["schema/syntax"])),
        (LOANS + term("Fee", "A price, as in:\n\n```\nfee = 2"), PEOPLE, (1, ["schema/syntax"])),
        (LOANS + term("Renewal", "tbd"), PEOPLE, (1, ["stub/placeholder"])),
    ],
)  # fmt: skip
def test_a_change_is_reported_if_it_is_bad(loans, people, expected, propose):
    assert propose(loans, people) == expected


@pytest.mark.parametrize(
    ("line", "is_circle"),
    [
        ("Formula: [Shelf count](#shelf-count) + books on order", True),
        ("Total stock = shelf count × 1.1", True),
        ("Formula: `shelf count / 0.9`", True),
        ("$\\frac{\\text{shelf count}}{0.9}$", True),
        ("Total stock = books bought - books lost", False),
        ("- Shelf count", False),
        ("The auditor compares it each spring with the shelf count - a slow and dusty job.", False),
    ],
)
def test_formulas_that_need_each_other_are_a_circle(line, is_circle, propose):
    shelf = term("Shelf count", "How many books a visitor can find today.\n\nFormula: Total stock - books out")
    stock = term("Total stock", f"How many books the town owns in all its branches.\n\n{line}")
    assert propose(LOANS + shelf + stock) == (0, ["stub/circular"] * is_circle)


@pytest.mark.parametrize("link", ["[Fine, daily](#fine-daily)", "[[#Fine, daily]]"])
def test_a_link_under_see_also_stays_whole(link, propose, curate):
    assert propose(LOANS.replace("## Fine", "## Fine, daily").replace(", Fine\n", f", {link}\n")) == (0, [])
    assert "see_also: [Loan](#loan), Fine → [Loan](#loan), " in curate("changes", "--since", "main").out.replace(
        "\\", ""
    )


def test_one_file_is_checked_against_all_the_terms(propose, curate, write):
    propose(LOANS + term("Renewal", "More time, granted to patrons who ask."))
    write({f"terms/{at}.md": term(f"Shelf {at}", f"It stands in row {at}.") for at in range(12)})
    write({"terms/x.md": term("Lender", "Who has a debtor."), "terms/y.md": term("Debtor", "Who has a lender.")})
    assert "link/deprecated" in curate("check", "terms/loans.md").out
    assert "Lender → Debtor → Lender" in curate("check", "terms/y.md").out


def test_the_summary_lists_changes_owners_and_suppressions(propose, curate, write):
    loans = LOANS.replace("21 days.", "28 days. | @all <!-- curate: ignore spelling -->").replace("## Hold", "## Claim")
    write({"curate.toml": Path("curate.toml").read_text().replace('conflict = "error"', 'conflict = "off"')})
    moved = term("Guest", "A visitor with no card, formerly called a patron.")
    propose(loans + moved, term("Member", "A person with a valid library card."))
    summary = curate("changes", "--since", "main").out
    assert summary.replace("\\", "") == (
        "## 4 definitions changed\n\n"
        "| Term | Change | Owner | Before | After |\n"
        "| --- | --- | --- | --- | --- |\n"
        "| Loan period | reworded | Ines | It lasts 21 days. | It lasts 28 days. | @&#8288;all |\n"
        "| Member | owner: Tom → Ines | Tom, Ines |  |  |\n"
        "| Claim | renamed from Hold |  |  |  |\n"
        "| Patron | removed | Ines | Anyone who walks in. |  |\n\n"
        "## New suppressions and settings\n\n"
        "- terms/loans.md:13: ignores spelling in “Loan period”\n"
        '- curate.toml: removed conflict = "error"\n'
        '- curate.toml: added conflict = "off"\n'
    )
    assert r"days. \| \@" in summary


def test_init_writes_a_workflow_and_overwrites_nothing(git, write, curate):
    write({"terms/a.md": PEOPLE, "glossary.schema.json": "{}"})
    curate("init", "--glossary", "terms", "--repo", "https://github.com/acme/curate.git", "--rev", "v1.0")
    step = yaml.safe_load(Path(".github/workflows/glossary.yml").read_text())["jobs"]["gate"]["steps"][-1]
    assert step == {"uses": "acme/curate@v1.0", "with": {"since": "origin/${{ github.base_ref }}"}}
    assert Path("glossary.schema.json").read_text() == "{}"
    assert "Add these" in curate("init", "--glossary", "terms").out


def test_deleting_a_file_that_is_linked_to_fails(propose, git, curate):
    git("rm", "-q", "terms/people.md")
    git.commit({})
    assert "link/broken" in curate("check", "--since", "main").out


def test_terms_in_any_format_are_governed_but_no_readme(propose, write):
    write({"terms/README.md": "# About\n\nOur terms.\n", "terms/more.yaml": "- term: Shelf\n  definition: A board.\n"})
    assert propose() == (1, ["schema/invalid"])

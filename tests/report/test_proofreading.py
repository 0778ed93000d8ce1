"""The dashboard says what is proofread, by which model, and what has changed since."""

from pathlib import Path

from models import fault
from pages import open_all, texts

PAGE = "## Moon\n\nIt is a planet of ours.\n\n## Sun\n\nThe star of our system.\n\n## Mars\n\nThe fourth planet.\n"


def test_each_entry_is_read_changed_or_not_read(proofread, dashboard):
    proofread(PAGE, fault("a planet", "a moon", witness="The fourth planet"))
    page = dashboard({"a.md": PAGE.replace("The star", "The hot star"), "b.md": "## Tide\n\nThe rise of the sea.\n"})
    assert texts(page, "#correctness li") == ["0 confirmed", "1 proofread", "1 faulty", "2 not checked"]
    assert texts(page, "#proofreading li") == ["2 read by m", "1 changed since", "1 not read"]
    assert all(said in page.inner_text("#next") for said in ("m: It is not so.", "“a moon”", "The fourth planet"))
    page.click("text=1 changed since")
    open_all(page)
    assert texts(page, "#list summary .what") == ["Sun"]
    assert "It has changed since a model read it." in page.inner_text("#list")
    assert "| Confirmed | Proofread |" in Path("reports/summary.md").read_text()
    assert "1 proofread" in Path("reports/badge.svg").read_text()


def test_notes_with_no_record_say_nothing_of_it(dashboard):
    assert "roofread" not in dashboard({"a.md": PAGE}).inner_text("#overview")

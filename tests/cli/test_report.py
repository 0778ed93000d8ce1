import json
from pathlib import Path


def test_the_report_has_scores_and_findings(write, curate):
    write({"a.md": "## Recall\nTP / (TP + FP)\n## Batch\ntbd\n## Epoch\nOne pass over the training set.\n"})
    assert curate("report").code == 0
    summary = json.loads(Path("reports/report.json").read_text("utf-8"))["summary"]
    assert (summary["completeness"], summary["correctness"]) == (2 / 3, 1 / 2)
    for name in ("index.html", "summary.md"):
        text = Path("reports", name).read_text("utf-8")
        assert "66.6%" in text
        assert "wrong formula for recall" in text


def test_note_text_stays_text(write, curate):
    write({"a.tsv": "<marquee>hi\ttbd\n"})
    curate("report")
    assert "&lt;marquee&gt;" in Path("reports/index.html").read_text("utf-8")
    assert "\\<marquee\\>" in Path("reports/summary.md").read_text("utf-8")


def test_a_report_is_not_read_as_notes(write, curate):
    write({"a.md": "## Batch\ntbd\n"})
    before = curate("check")
    curate("report")
    assert curate("check") == before

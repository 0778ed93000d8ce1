"""Holds the product to its figures on the shared, labelled notes."""

import os
import subprocess
import sys

import pytest

FLOORS = {
    "entries": [
        "flashcards-unmarked>=0.9",
        "flashcards-spaced>=0.95",
        "outline-headings>=0.98",
        "blog-bullets>=0.7",
        "interview-notes>=0.7",
    ],
    "counts": ["exact>=1"],
    "samples": [
        f"{family}.{measure}>={floor}"
        for family, floors in {
            "stub": (0.84, 0.95),
            "duplicate": (0.8, 0.9),
            "conflict": (0.8, 0.8),
            "formula": (0.7, 0.95),
            "fact": (0.35, 0.9),
            "spelling": (0.7, 0.9),
        }.items()
        for measure, floor in zip(("recall", "precision"), floors, strict=True)
    ],
}


@pytest.mark.parametrize("measure", FLOORS)
def test_scores(measure, shared):
    needs = [argument for need in FLOORS[measure] for argument in ("--need", need)]
    environment = {**os.environ, "CURATE": f"{sys.executable} -m curate"}
    command = [sys.executable, shared / "score", measure, *needs]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_known_faults_are_errors(shared, curate, monkeypatch):
    monkeypatch.chdir(shared / "samples")
    findings = curate("check", "--format", "json").json["findings"]
    errors = [(each["rule"], each["path"], each["line"]) for each in findings if each["severity"] == "error"]
    assert sum(error[:2] == ("stub/placeholder", "flashcards-unmarked.txt") for error in errors) == 25
    assert {
        ("duplicate/exact", "flashcards-unmarked.txt", 450),
        *(("formula/wrong", "flashcards-spaced.txt", line) for line in (540, 543, 758)),
        *(("conflict/formula", "flashcards-spaced.txt", line) for line in (543, 758)),
        ("formula/wrong", "interview-notes.txt", 43),
    } <= set(errors)
    rows = (shared / "labels/correct-formulas.tsv").read_text("utf-8").splitlines()[1:]
    correct = {(row.split("\t")[0], int(row.split("\t")[1])) for row in rows}
    assert [error for error in errors if error[0] == "formula/wrong" and error[1:] in correct] == []

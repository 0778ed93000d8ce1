"""The faults in the shared, labelled notes that the project was asked to find."""


def test_the_known_faults_are_errors(shared, curate, monkeypatch):
    monkeypatch.chdir(shared / "samples")
    findings = curate("check", "--format", "json").json["findings"]
    errors = [(each["rule"], each["path"], each["line"]) for each in findings if each["severity"] == "error"]
    assert sum(error[:2] == ("stub/placeholder", "flashcards-unmarked.txt") for error in errors) == 25
    assert {
        ("duplicate/exact", "flashcards-unmarked.txt", 450),
        *(("formula/wrong", "flashcards-spaced.txt", line) for line in (540, 543, 758)),
        ("formula/wrong", "interview-notes.txt", 43),
    } <= set(errors)
    reported = {(each["rule"], each["line"]) for each in findings if each["severity"] != "info"}
    assert {("conflict/formula", 543), ("conflict/formula", 758)} <= reported
    rows = (shared / "labels/correct-formulas.tsv").read_text("utf-8").splitlines()[1:]
    correct = {(row.split("\t")[0], int(row.split("\t")[1])) for row in rows}
    assert [error for error in errors if error[0] == "formula/wrong" and error[1:] in correct] == []

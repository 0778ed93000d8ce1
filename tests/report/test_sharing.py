"""A report holds only text from its paths, and no comments."""

import json
from pathlib import Path

import pytest

MODE = "## Mode\n\nThe most common value in a sample of data values."
LIMIT = "## Upload limit\n\nThe upload limit is {} MB{}.\n"


def written():
    return "".join(path.read_text() for path in Path("reports").iterdir()).lower()


@pytest.mark.parametrize("private", ["a-secret/secret.md", "z-secret/secret.md"])
@pytest.mark.parametrize(
    ("ours", "theirs", "config", "rule"),
    [
        (MODE, f"{MODE} A secret of Sam's.\n\n## Rest\n\nA secret again.", "", "duplicate"),
        (LIMIT.format(10, ""), LIMIT.format(77, "") + "\nA secret.", "", "conflict"),
        (LIMIT.format(10, ""), LIMIT.format(77, ""), 'trusted = ["{}"]\nexclude = ["*secret*"]', "fact"),
    ],
)
def test_no_text_comes_from_outside_the_paths(private, ours, theirs, config, rule, git, curate):
    public = f"{ours}\n\n## Epoch\n\nOne pass over the training set.\n"
    files = {"curate.toml": config.format(private), "public/glossary.md": public, private: theirs}
    git.commit(files)
    assert curate("report", "public", "--rebuild-history").code == 0
    (found,) = (
        each for each in json.loads(Path("reports/report.json").read_text())["findings"] if rule in each["rule"]
    )
    assert found["path"] == "public/glossary.md"
    assert "secret" not in written()
    assert "77 mb" not in written()


def test_a_file_outside_the_paths_that_cannot_be_read_is_not_named(write, curate):
    write({"curate.toml": "", "public/a.md": MODE, "secret.json": '[{"term": "a", "definition":'})
    curate("report", "public")
    assert "secret" not in written()


PAGE = """# Sums ¤ of old ¤

## Sum ¤ of two ¤

It is ¤ the seperate ¤ total: $2 + 2 = 5$ ¤ and $\\frac{1}{2$ ¤ [[Gone]] ¤

## Batch ¤ size

tbd ¤

## Upload limit

The upload ¤ limit is 10 MB. ¤ TODO ¤ check the the figure

## Upload limit

The upload limit ¤ is 20 MB. ¤

## K-means

A supervised ¤ algorithm that groups points around centroids.

## Leat

A channel ¤ that leads water to a mill and ¤

Q: What ¤ is a weir?
A: A low dam ¤ across a river.

Q: What ¤ is a weir?
A: A low dam ¤ across a river.

{{c1::Querns}} ¤ grind {{c2::corn $x^{a^{2}}$}} ¤
"""


@pytest.mark.parametrize(
    "comment", ["%% secret %%", "<!-- secret -->", "<!-- secret. Secret\nsecret -->", f"%% {'secret ' * 90}%%"]
)
def test_no_comment_is_shown(comment, write, curate):
    lines = (
        line.replace("¤", comment.replace("\n", " ") if line[0] == "#" else comment) for line in PAGE.splitlines(True)
    )
    write({"a.md": "".join(lines)})
    curate("report")
    assert len(json.loads(Path("reports/report.json").read_text())["findings"]) > 3
    assert "secret" not in written()

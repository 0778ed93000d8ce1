import re
from pathlib import Path

import pytest

import curate


def test_the_documented_example(write, capsys):
    write({"notes/a.md": "## Epoch\n\ntbd\n\n## Stride\n\nHow far a filter moves at each step.\n"})
    page = (Path(__file__).parents[1] / "docs/api.md").read_text("utf-8")
    exec(re.search(r"(?s)```python\n(.*?)```", page)[1])
    assert capsys.readouterr().out == "notes/a.md 3 stub/placeholder “Epoch” has only a placeholder\n2 0.5 False\n"


def test_misuse_raises(write):
    with pytest.raises(curate.CurateError, match="no such file"):
        curate.load("missing")

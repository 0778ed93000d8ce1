"""Runs `cases/*.yaml`. A case gives some files, and each rule and basis that is found in them, suggestions too.

A basis has no level here, as that follows from the verdicts. `x3` says that it is found three times.
"""

from collections import Counter
from pathlib import Path

import pytest
import yaml

CASES = [
    pytest.param(group["select"], case["files"], case["found"], id=f"{group['about']}: {case.get('about', number)}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
    for group in yaml.safe_load(path.read_text("utf-8"))
    for number, case in enumerate(group["cases"], 1)
]


@pytest.mark.parametrize(("select", "files", "expected"), CASES)
def test_case(select, files, expected, check):
    findings = check(files, "--select", select, "--ignore", "stub/thin", info=True)
    counts = Counter(f"{each['rule']} {each['basis']}" for each in findings)
    assert [name + (f" x{count}" if count > 1 else "") for name, count in counts.items()] == expected

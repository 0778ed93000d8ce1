import json
import re
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest
from sarif_pydantic import Sarif

from curate import check, load
from curate.model.finding import Finding, Location, Related
from curate.output import github, gitlab, sarif
from curate.rules.registry import RULES

STUB = "## Entropy\n\nTODO\n"
CLEAN = "## Entropy\n\nThe average amount of surprise in the outcomes of a random variable.\n"
NAME = "a, b::c %0A #é\n::error::x.md"
TEXT = "50%0A, \\frac{0}{b} [x](1) \\[y\\](1)\r\n::error::boo\x1b[2J\u2028"


def made(**changes):
    place = Location(NAME, 2, 3, 2, 9)
    related = (Related(Location("o[1].md", 7, 1, 8, 2, "cell 4"), "T", "first here", 0),)
    fields = {"rule": "stub/empty", "severity": "error", "message": TEXT, "location": place, "term": "T", "entry": 0}
    return Finding(**fields | {"evidence": ("why",), "help": "mend", "related": related, "fingerprint": "f"} | changes)


@pytest.fixture
def render(write):
    write({"note.md": CLEAN})
    result = check(load(cache=False))
    return lambda module, *findings, info=False: "\n".join(module.render(result._replace(findings=findings), info))


def sarif_run(text):
    log = json.loads(text)
    assert (log["version"], bool(log["$schema"])) == ("2.1.0", True)
    # The library's models lack these two properties of the standard. Any other unknown one is refused.
    assert log["runs"][0].pop("columnKind") == "unicodeCodePoints"
    for invocation in log["runs"][0].get("invocations", []):
        assert invocation.pop("toolExecutionNotifications")[0]["message"]["text"]
    (run,) = Sarif.model_validate(log, extra="forbid").runs
    return run


def paths_in(name, output):
    if name == "sarif":
        results = sarif_run(output.out).results
        return [unquote(each.locations[0].physical_location.artifact_location.uri) for each in results]
    if name == "gitlab":
        return [each["location"]["path"] for each in output.json]
    return [unquote(re.fullmatch(r"::\w+ file=([^,:]*),.*", line)[1]) for line in output.out.splitlines()]


@pytest.mark.parametrize("name", ["sarif", "github", "gitlab"])
class TestEachFormat:
    @pytest.mark.parametrize(("in_repository", "prefix"), [(True, "sub/"), (False, "")])
    def test_paths(self, write, curate, monkeypatch, name, in_repository, prefix):
        write({f"sub/{NAME}": STUB})
        if in_repository:
            subprocess.run(["git", "init", "-q"], check=True)
        monkeypatch.chdir("sub")
        output = curate("check", "--format", name)
        assert (output.code, paths_in(name, output)) == (1, [prefix + NAME])
        assert "the gate fails: 1 error" in output.err

    @pytest.mark.parametrize(("target", "shown"), [("top/real.data", "real.data"), ("outside.md", "link.md")])
    def test_links(self, write, curate, monkeypatch, tmp_path, name, target, shown):
        # A link to another note is skipped, so neither target is a note of the collection.
        write({target: STUB, "top/curate.toml": ""})
        monkeypatch.chdir("top")
        Path("link.md").symlink_to(tmp_path / target)
        assert paths_in(name, curate("check", "link.md", "--format", name)) == [shown]

    def test_a_clean_run(self, write, curate, name):
        write({"note.md": CLEAN})
        output = curate("check", "--format", name)
        assert (output.code, paths_in(name, output)) == (0, [])


@pytest.mark.parametrize("module", [sarif, github, gitlab])
def test_worst_first_and_suggestions_on_request(render, module):
    findings = [made(severity=severity, message=f"graded-{severity}") for severity in ("info", "warning", "error")]
    assert re.findall(r"graded-(\w+)", render(module, *findings)) == ["error", "warning"]
    assert re.findall(r"graded-(\w+)", render(module, *findings, info=True)) == ["error", "warning", "info"]


def test_github_escapes_properties_and_messages_differently(render):
    assert render(github, made()) == (
        "::error file=a%2C b%3A%3Ac %250A #é%0A%3A%3Aerror%3A%3Ax.md,line=2,endLine=2,col=3,endColumn=9,"
        "title=stub/empty::50%250A, \\frac{0}{b} [x](1) \\[y\\](1) ::error::boo\ufffd[2J"
        "%0Awhy%0Asee o[1].md:7 (cell 4): first here%0Ahelp: mend"
    )


def test_github_says_when_it_will_not_show_every_annotation(render):
    findings = [made()] * 10 + [made(severity="warning")] * 10
    assert "::notice" not in render(github, *findings)
    notice, *rest = render(github, *findings, made()).splitlines()
    assert notice.startswith("::notice title=curate::Found 11 errors, 10 warnings. GitHub shows only 10")
    assert len(rest) == 21


def test_github_omits_columns_across_lines(render):
    finding = made(location=Location("a.md", 1, 5, 3, 2), severity="info")
    assert render(github, finding, info=True).startswith("::notice file=a.md,line=1,endLine=3,title=")


def test_many_related_places_are_counted(render):
    (result,) = sarif_run(render(sarif, made(related=made().related * 13))).results
    assert [place.id for place in result.related_locations] == list(range(1, 11))
    assert "and 3 more places" in result.message.text


def test_sarif_escapes_note_text_and_links_related_places(render):
    (result,) = sarif_run(render(sarif, made())).results
    assert result.message.text.split("\n") == [
        r"50%0A, \frac{{0}}{{b}} \[x\](1) \\\[y\\\](1) ::error::boo" + "\ufffd\\[2J",
        "why",
        r"see [o\[1\].md:7](1) (cell 4): first here",
        "help: mend",
    ]
    place = result.locations[0].physical_location
    assert place.artifact_location.uri == "a%2C%20b%3A%3Ac%20%250A%20%23%C3%A9%0A%3A%3Aerror%3A%3Ax.md"
    region = place.region
    assert (region.start_line, region.start_column, region.end_line, region.end_column) == (2, 3, 2, 9)
    assert result.partial_fingerprints == {"curate/v1": "f"}


def test_sarif_describes_every_rule(render):
    rules = sarif_run(render(sarif, *(made(rule=name) for name in RULES))).tool.driver.rules
    assert [rule.id for rule in rules] == sorted(RULES)
    for rule in rules:
        assert 0 < len(rule.short_description.text) <= 1024
        assert 0 < len(rule.full_description.text) <= 1024
        assert rule.help.text


def test_sarif_keeps_the_worst_within_the_limit(render, monkeypatch):
    monkeypatch.setattr(sarif, "MOST_RESULTS", 1)
    text = render(sarif, made(severity="warning"), made())
    assert [result.level for result in sarif_run(text).results] == ["error"]
    assert "1 more finding left out" in text


def test_gitlab_fingerprints_are_unique_and_survive_moved_lines(write, curate):
    def issues(opening):
        write({"a.md": f"{opening}{STUB}\n{STUB}", "b.md": STUB})
        return curate("check", "--format", "gitlab", "--select", "stub").json

    before, after = issues(""), issues("\n\n")
    assert len({issue["fingerprint"] for issue in before}) == 3
    assert [issue["fingerprint"] for issue in before] == [issue["fingerprint"] for issue in after]
    assert after[0]["location"]["lines"]["begin"] == before[0]["location"]["lines"]["begin"] + 2
    assert (before[0]["severity"], before[0]["check_name"]) == ("major", "stub/placeholder")
    assert "Entropy" in before[0]["description"]

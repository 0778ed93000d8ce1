"""Which rules are on, and how severe each is where."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from curate.config import Config, Level
from curate.engine.files.filters import matcher
from curate.model.errors import CurateError
from curate.model.finding import SEVERITIES, Finding
from curate.model.wording import did_you_mean


def matching(selector: str) -> list[str]:
    """The rules that a rule's or a family's name stands for."""
    # Importing every rule is slow, and most runs name none.
    from curate.rules.registry import RETIRED, RULES

    found = [name for name in (*RULES, *RETIRED) if selector in (name, name.partition("/")[0])]
    if not found:
        choices = {*RULES, *(name.partition("/")[0] for name in RULES)}
        raise CurateError(f"unknown rule '{selector}'{did_you_mean(selector, sorted(choices))}")
    return found


def rules(selectors: Iterable[str]) -> set[str]:
    return {name for selector in selectors for name in matching(selector)}


def enabled(config: Config, select: Sequence[str] = (), ignore: Sequence[str] = ()) -> Callable[[str], bool]:
    """A test of whether a rule is shown. No selection means every rule."""
    shown, hidden = (
        rules(select or config.settings.select),
        rules([*ignore, *(() if select else config.settings.ignore)]),
    )
    return lambda name: (not shown or name in shown) and name not in hidden


def graded(
    findings: Iterable[Finding], config: Config, select: Sequence[str] = (), ignore: Sequence[str] = ()
) -> list[Finding]:
    """The findings to report, at the severity that the config gives the strictest of their places."""
    is_shown, usual = enabled(config, select, ignore), _by_rule(config.settings.severity)
    overrides = [(matcher(each.paths, config), _by_rule(each.severity)) for each in config.settings.overrides]

    @cache
    def levels(path: str) -> dict[str, Level]:
        return usual | {name: level for matches, table in overrides if matches(path) for name, level in table.items()}

    result = []
    for finding in (finding for finding in findings if is_shown(finding.rule)):
        asked = {levels(place.path).get(finding.rule, finding.severity) for place in finding.blamed}
        if severity := next((each for each in SEVERITIES if each in asked), None):
            result.append(replace(finding, severity=severity) if _may_be_graded(finding, config) else finding)
    return result


def _may_be_graded(finding: Finding, config: Config) -> bool:
    """A config raises neither a draft nor a guess. It may raise a rule that only ever suggests, by naming it."""
    if finding.in_draft or finding.confidence != "possible":
        return not finding.in_draft
    tables = [config.settings.severity, *(each.severity for each in config.settings.overrides)]
    if not any(finding.rule in table for table in tables):
        return False
    from curate.rules.registry import RULES

    return RULES[finding.rule].severity == "info"


def _by_rule(table: Mapping[str, Level]) -> dict[str, Level]:
    """The level of each rule that the table covers. A rule's own wins over its family's."""
    return {name: table[key] for key in sorted(table, key=lambda key: "/" in key) for name in matching(key)}

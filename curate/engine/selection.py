"""Which rules are on, and how severe each is where."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from curate.config import Config, Level
from curate.engine.filters import matcher
from curate.model.errors import CurateError
from curate.model.finding import SEVERITIES, Finding
from curate.model.wording import did_you_mean
from curate.rules.registry import RULES


def matching(selector: str) -> list[str]:
    """The rules that a rule's or a family's name stands for."""
    found = [name for name in RULES if selector in (name, name.partition("/")[0])]
    if not found:
        choices = {*RULES, *(name.partition("/")[0] for name in RULES)}
        raise CurateError(f"unknown rule '{selector}'{did_you_mean(selector, sorted(choices))}")
    return found


def rules(selectors: Iterable[str]) -> set[str]:
    """No selector means every rule."""
    return {name for selector in selectors for name in matching(selector)} or set(RULES)


def enabled(config: Config, select: Sequence[str] = (), ignore: Sequence[str] = ()) -> set[str]:
    hidden = [*ignore, *(() if select else config.settings.ignore)]
    return rules(select or config.settings.select) - (rules(hidden) if hidden else set())


def graded(
    findings: Iterable[Finding], config: Config, select: Sequence[str] = (), ignore: Sequence[str] = ()
) -> list[Finding]:
    """The findings to report, at the severity that the config gives the strictest of their places."""
    shown, usual = enabled(config, select, ignore), _by_rule(config.settings.severity)
    overrides = [(matcher(each.paths, config), _by_rule(each.severity)) for each in config.settings.overrides]

    @cache
    def levels(path: str) -> dict[str, Level]:
        return usual | {name: level for matches, table in overrides if matches(path) for name, level in table.items()}

    result = []
    for finding in (finding for finding in findings if finding.rule in shown):
        asked = {levels(place.path).get(finding.rule, finding.severity) for place in finding.blamed}
        if severity := next((each for each in SEVERITIES if each in asked), None):
            result.append(finding if finding.in_draft else replace(finding, severity=severity))
    return result


def _by_rule(table: Mapping[str, Level]) -> dict[str, Level]:
    """A rule's own level wins over its family's."""
    return {name: table[key] for key in sorted(table, key=lambda key: "/" in key) for name in matching(key)}

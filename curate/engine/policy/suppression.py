"""Hides the findings that a comment or the config calls intended, and reports the suppressions that hide none."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from curate.config import Config
from curate.engine.files.discovery import relative
from curate.engine.files.filters import matcher
from curate.engine.policy.findings import findings as located
from curate.engine.policy.selection import rules
from curate.model.analysis import Analysis
from curate.model.basis import Basis
from curate.model.entry import Document
from curate.model.errors import CurateError
from curate.model.finding import Blamed, Finding, Place
from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.rules.config import suppression

_COMMENT = lazy(
    r"(?:<!--|%%|\{/\*|^[ \t]*(?:\.\.|#))[ \t]*"
    r"(curate:[ \t]*ignore(-next|-file)?\b((?:[ \t,]+[a-z]+(?:[/-][a-z]+)*)*))",
    re.MULTILINE | re.IGNORECASE,
)
_SCHEMA_RULES = ("schema/invalid", "stub/field")

# How each kind of file writes such a comment. A notebook holds it in a Markdown cell.
_WRITTEN = {"markdown": "<!-- {} -->", "notebook": "<!-- {} -->", "rst": ".. {}", "org": "# {}", "yaml": "# {}"}


@dataclass
class _Suppression:
    """Of one selector, or of every rule. A `fault` is what is wrong with the selector."""

    place: Place
    selector: str
    fault: str = ""
    used: bool = False


# By file and entry; no entry means the whole file.
_Scopes = dict[tuple[str, int | None], list[_Suppression]]


def suppress(
    findings: list[Finding],
    analyses: Mapping[str, Analysis],
    chosen: set[str],
    config: Config,
    rules_off: tuple[str, ...],
) -> list[Finding]:
    """The findings that stand, with those on the suppressions themselves."""
    scopes: _Scopes = defaultdict(list)
    commented = [pair for analysis in analyses.values() for pair in _comments(analysis)]
    for scope, each in commented:
        scopes[scope].append(each)
    config_file, configured = _configured(config, analyses, scopes)
    if not commented and not configured:
        return findings
    kept: list[Finding] = []
    for finding in findings:
        covered = [_covers(scopes, place, finding) for place in finding.blamed]
        # Copies that are left without a suppression still repeat each other.
        if not any(covered) or covered.count(False) > 1:
            kept.append(finding)
    # Some rules look only at the chosen files, so only there is a suppression known to be unused.
    judged = [each for _, each in commented if each.place.path in chosen]
    if config_file and chosen >= analyses.keys():
        judged += configured
        analyses = {**analyses, config_file.document.path: config_file}
    idle = [each for each in judged if not each.used and not each.selector.startswith(rules_off)]
    problems = [
        (suppression.check.about.name, problem)
        for each in idle
        for problem in suppression.check.check(each.place, each.selector, each.fault)
    ]
    kept += located(problems, analyses)
    return sorted(kept, key=lambda each: (each.location.path, each.location.line, each.location.column))


def comment(document: Document, rule: str, is_before: bool = False) -> str:
    """A comment that suppresses the rule in the entry around or after it. Empty if the format has no comments."""
    path = document.path.lower()
    # Plain text may be read as Markdown, but whatever shows it would show the comment too.
    if document.format not in _WRITTEN or (path.endswith(".txt") and not document.declared.format):
        return ""
    form = "{{/* {} */}}" if path.endswith(".mdx") else _WRITTEN[document.format]
    return form.format(f"curate: ignore{'-next' * is_before} {rule}")


def written_in(analysis: Analysis) -> Iterator[tuple[int, str]]:
    """The line of each comment that suppresses, and what it does."""
    for (_, entry), each in _comments(analysis):
        where = "the whole file" if entry is None else f"“{analysis.notes[entry].term}”"
        yield analysis.document.line(each.place.span.start), f"ignores {each.selector or 'every rule'} in {where}"


def _covers(scopes: _Scopes, place: Blamed, finding: Finding) -> bool:
    near = (*scopes.get((place.path, place.entry), ()), *scopes.get((place.path, None), ()))
    # What a team's schema demands is switched off only by name, or by its config.
    is_demanded = finding.rule in _SCHEMA_RULES and finding.basis is Basis.DEMAND
    fitting = [
        each
        for each in near
        if each.selector in (finding.rule, finding.family)
        or not (each.selector or (is_demanded and each.place.entry >= 0))
    ]
    for each in fitting:
        each.used = True
    return bool(fitting)


def _comments(analysis: Analysis) -> Iterator[tuple[tuple[str, int | None], _Suppression]]:
    path, text, notes = analysis.document.path, analysis.document.text, analysis.notes
    if not notes or not ("urate:" in text or "URATE:" in text):
        return
    order = sorted(notes, key=lambda note: note.entry.span.start)
    starts = [note.entry.span.start for note in order]
    for match in _COMMENT.finditer(text):
        at, kind = bisect_right(starts, match.start()), (match[2] or "").lower()
        around = order[max(0, at - 1)]
        code = (around.entry.body.span(each.start, each.end) for each in around.entry.body.of_kind("code", "block"))
        if any(start <= match.start(1) < end for start, end in code):
            continue
        target = order[at].number if kind == "-next" and at < len(order) else -1 if kind else around.number
        for selector in re.findall(r"[^\s,]+", match[3].lower()) or [""]:
            made = _Suppression(around.at(Span(*match.span(1))), selector, _fault(selector))
            yield (path, None if kind == "-file" else target), made


def _fault(selector: str) -> str:
    try:
        rules(filter(None, [selector]))
    except CurateError as error:
        return str(error)
    return ""


def _configured(
    config: Config, analyses: Mapping[str, Analysis], scopes: _Scopes
) -> tuple[Analysis | None, list[_Suppression]]:
    """Adds the config's suppressions to `scopes`. Returns them, and the config as a file to report them in."""
    if not config.file or not config.settings.suppress:
        return None, []
    name, text, found = relative(config.file), config.file.read_text("utf-8-sig"), []
    headers = [match.span() for match in re.finditer(r"\[\[[\w.]*suppress\]\]", text)]
    for number, table in enumerate(config.settings.suppress):
        rules(table.rules)
        place = Place(name, -1, Span(*headers[number]) if number < len(headers) else Span(0, 0))
        made = [_Suppression(place, selector) for selector in table.rules or [""]]
        found += made
        terms = {_plain(term) for term in table.terms}
        for path in filter(matcher(table.paths or ["*"], config), analyses):
            entries = [note.number for note in analyses[path].notes if _plain(note.term) in terms] if terms else []
            for entry in entries if terms else (None,):
                scopes[path, entry] += made
    return Analysis(Document(name, "", text, []), [], []), found


def _plain(term: str) -> str:
    return " ".join(term.casefold().split())

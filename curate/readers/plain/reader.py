"""Plain text with no markup: finds the likeliest sequence of term lines and body lines."""

import re
from collections import Counter
from itertools import pairwise

from msgspec.structs import replace

from curate.model.entry import Entry
from curate.model.passage import Passage, Span
from curate.readers.indented import stacks
from curate.readers.markup import title
from curate.readers.plain.line_scores import Layout, TextLine, layout, term_scores
from curate.readers.regions import labelled
from curate.readers.source import Reading, SourceText
from curate.text.terms import is_generic, is_question, is_statement
from curate.text.words import words

_FEWEST_BRANCHES = 3


def read(source: SourceText) -> Reading:
    lines = _lines(source.text)
    entries = _indented(source.text, lines) or _scored(source.text, lines, source.name)
    if len(entries) == 1:
        entries = _outline(source.text, lines) or entries
    return Reading([replace(entry, is_marked=False) for entry in entries])


def _indented(text: str, lines: list[TextLine]) -> list[Entry]:
    """A term, or stacked synonyms, over an indented definition."""
    found = list(stacks(text, Span(0, len(text)))) if not lines[0].indent else []
    defined = [names for names, definition in found if definition.start < definition.end]
    brief = [names for names in defined if len(names) < 9 and all(end - start < 80 for start, end in names)]
    if len(brief) < max(2, 0.9 * len(defined), 0.4 * len(found)) or 3 * sum(bool(line.indent) for line in lines) < len(
        lines
    ):
        return []
    entries = []
    for (term, *aliases), definition in found:
        fields = {"aliases": [text[slice(*alias)] for alias in aliases]} if aliases else {}
        name, body = title(Passage.of(text, *term)), labelled(Passage.of(text, *definition).stripped())
        is_title = term.start == lines[0].start and not aliases
        is_content = not body.text and (is_title or is_statement(name.text) or not words(name.masked()))
        entries.append(Entry(name, body, "container" if is_content else "definition", fields=fields))
    return entries


def _outline(text: str, lines: list[TextLine]) -> list[Entry]:
    """An indented outline, cut at the shallowest depth that has several branches."""
    branches = Counter(line.indent for line, after in pairwise(lines) if after.indent > line.indent)
    depth = min((indent for indent, count in branches.items() if count >= _FEWEST_BRANCHES), default=None)
    if depth is None:
        return []
    entries = []
    for first, following in pairwise(
        [*(at for at, line in enumerate(lines) if line.indent <= depth or not at), len(lines)]
    ):
        line = lines[first]
        term = title(Passage.of(text, line.end - len(text[line.start : line.end].lstrip(" \t-*•")), line.end))
        body = labelled(Passage.of(text, line.end, lines[following - 1].end).stripped())
        entries.append(Entry(term, body, "section" if body.text and term.text else "container"))
    return entries


def _scored(text: str, lines: list[TextLine], name: str) -> list[Entry]:
    style = layout(lines)
    starts = _term_lines(lines, style)
    entries = []
    if not starts or starts[0] > 1:
        preamble = Passage.of(text, lines[0].start, lines[(starts or [len(lines)])[0] - 1].end)
        entries.append(
            Entry(Passage(name, ((0, 0),)), labelled(preamble), "container" if starts else "section", is_titled=False)
        )
    for first, following in pairwise([*starts, len(lines)]):
        term = title(Passage.of(text, lines[first].start, lines[first].end))
        body = Passage.of(text, lines[first].end, lines[following - 1].end).stripped()
        # A line that stands alone between cards may be the title of those below.
        is_heading = style == "headings" or (lines[first].is_alone and not body.text and not is_question(term.text))
        entries.append(Entry(term, labelled(body), "heading" if is_heading else "card"))
    return [*map(_as_parent, entries, entries[1:]), *entries[-1:]]


def _term_lines(lines: list[TextLine], style: Layout) -> list[int]:
    scores, weights = term_scores(lines, style)
    repeat = weights["no_body"]
    starts = _best_terms(scores, repeat)
    if style == "packed":
        # Where most answers take one line, the rest probably do too.
        one_line = sum(b - a == 2 for a, b in pairwise(starts)) / max(len(starts) - 1, 4)
        pull = max(0.0, one_line - 0.7) * 25
        starts = _best_terms([score + pull for score in scores], repeat - pull)
    elif style == "spaced":
        # Where answers seldom run past a blank line, standing alone is no sign that a line is part of one.
        freed = [score - weights["gap_after"] * line.is_alone for score, line in zip(scores, lines, strict=True)]
        if len(found := _best_terms(freed, repeat)) >= 0.9 * sum(line.gap_before for line in lines):
            starts = found
    # A title above the first card has no answer, and is not a card.
    is_titled = style != "headings" and len(starts) > 2 and starts[:2] == [0, 1]
    return starts[1:] if is_titled else starts


def _as_parent(entry: Entry, following: Entry) -> Entry:
    """Marks an empty heading as having children if a generic one, such as `Overview`, follows it."""
    holds = entry.kind == "heading" and not entry.body.text and is_generic(following.term.text)
    return replace(entry, has_children=True) if holds else entry


def _lines(text: str) -> list[TextLine]:
    found = [match for match in re.finditer(r"[^\n]+", text) if not match[0].isspace()]
    gaps = [True, *(text.count("\n", a.end(), b.start()) > 1 for a, b in pairwise(found)), True]
    return [
        TextLine(match[0].strip(), *match.span(), len(match[0]) - len(match[0].lstrip()), gaps[at], gaps[at + 1])
        for at, match in enumerate(found)
    ]


def _best_terms(scores: list[float], repeat: float) -> list[int]:
    """Viterbi over two states. A term earns its score, and pays `repeat` when it has no body."""
    as_body, as_term = 0.0, float("-inf")
    after_term: list[tuple[bool, bool]] = []
    for at, score in enumerate(scores):
        stacked = as_term + (repeat if at > 1 else repeat / 4)
        after_term.append((as_term > as_body, stacked > as_body))
        as_body, as_term = max(as_body, as_term), max(as_body, stacked) + score
    is_term = as_term + repeat > as_body
    terms = []
    for at in reversed(range(len(scores))):
        if is_term:
            terms.append(at)
        is_term = after_term[at][is_term]
    return terms[::-1]

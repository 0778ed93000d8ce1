"""Gives every formula of an entry its verdict: verified, wrong, malformed or unchecked."""

import re
from collections.abc import Iterator

from curate.analysis.formulas.asked import asked
from curate.analysis.formulas.bounds import has_bound
from curate.analysis.formulas.claims import Reasoner
from curate.analysis.formulas.flaws import is_whole, malformed, unclosed
from curate.analysis.formulas.wording import Wording
from curate.analysis.formulas.written import Written, find
from curate.maths.amend import Amendment, amendment
from curate.maths.syntax.statement import Statement, statements
from curate.model.bugs import contained
from curate.model.entry import Entry
from curate.model.finding import Fix
from curate.model.formula import BUG, Checked
from curate.model.passage import Passage
from curate.packs.library import Library

_RELATION = re.compile(r"[=≈←~≡]|<-|\\(?:approx|sim|leftarrow|gets|equiv|coloneqq|triangleq)")
_SENTENCE = re.compile(r"[a-z]{3} [a-z]{3}")
_FEW_FORMULAS = 4


def judge(entry: Entry, subject: str, library: Library) -> list[Checked]:
    """`subject` is what the entry is about: its term, with its parent's where that is generic."""
    body, found = entry.body, find(entry.body) or _whole_answer(entry)
    results = [*unclosed(entry.term), *unclosed(body)]
    prominent = sum(bool(_RELATION.search(written.text)) for written in found) <= _FEW_FORMULAS
    reasoner = Reasoner(entry, subject, library, prominent) if found else None
    for passage, formulas in ((entry.term, find(entry.term) if entry.term.regions else []), (body, found)):
        flaws = malformed(passage, formulas)
        for written in formulas:
            try:
                if flawed := flaws.get(written):
                    results.append(flawed)
                elif passage is body and reasoner and (_RELATION.search(written.text) or prominent):
                    results += _judged(entry, written, Wording(written, entry, subject), reasoner)
            except Exception as error:
                results.append(_failed(passage, written, contained(error)))
    return sorted(results, key=lambda checked: checked.span)


def _whole_answer(entry: Entry) -> list[Written]:
    """An answer such as `cos x` is a formula only because the term asks for one."""
    text = entry.body.text.rstrip(".")
    is_short = 0 < len(text) < 40 and not entry.body.regions and not _SENTENCE.search(text)
    return [Written(text, 0, "prose", "", "")] if is_short and asked(entry.term) else []


def _failed(passage: Passage, written: Written, cause: str) -> Checked:
    span = passage.span(written.start, written.start + len(written.text))
    return Checked(written.text, span, "unchecked", "curate failed on it", written.latex, BUG, advice=cause)


def _judged(entry: Entry, written: Written, wording: Wording, reasoner: Reasoner) -> Iterator[Checked]:
    found = statements(written.text, written.latex)
    question = asked(entry.term) if is_whole(entry.body, written) and len(found) == 1 else None
    for statement in found:
        sides, relations = statement
        if not sides[0].tokens and relations:
            sides, relations = sides[1:], relations[1:]
        is_bound = len(relations) == 1 and has_bound(reasoner.term)
        if not sides[0].tokens or (relations and not set(relations) & set("=≈←~") and not is_bound):
            continue
        start, end = sides[0].start, max(side.end for side in sides)
        if question and not relations:
            sides, relations = [question, *sides], ["="]
        verdict, reference = reasoner.verdict(Statement(sides, relations), found, wording)
        # A lone expression in a sentence claims nothing.
        if (
            not relations
            and verdict.status == "unchecked"
            and (wording.lead or wording.tail or len(sides[0].tokens) < 3)
        ):
            continue
        blamed = verdict.side if verdict.side and verdict.side is not question else sides[-1]
        is_outright = len(sides) < 3 and "≈" not in relations and wording.is_outright
        blame = entry.body.span(written.start + blamed.start, written.start + blamed.end)
        expected = verdict.expected if verdict.side is not question else ""
        amended = amendment(blamed, expected) if expected else Amendment()
        # Where two sides of a calculation differ, either may be the wrong one.
        is_guess = not amended.is_certain or verdict.kind not in ("wrong", "calculus")
        yield Checked(
            text=written.text[start:end],
            span=entry.body.span(written.start + start, written.start + end),
            status=verdict.status,
            reason=verdict.reason,
            latex=written.latex,
            kind=verdict.kind,
            blame=blame,
            expected=amended.text or expected,
            advice=verdict.advice,
            counterexample=verdict.counterexample,
            reference=reference,
            is_answer=reasoner.prominent and is_outright,
            fix=Fix(blame, amended.text, safe=False, guess=is_guess) if amended.text else None,
        )

"""Brings the packs and the reference-free checks to bear on each statement of one entry, in order."""

import re

from curate.analysis.formulas import bounds
from curate.analysis.formulas.headings import in_family
from curate.analysis.formulas.matching import Surroundings, match
from curate.analysis.formulas.wording import Wording
from curate.maths import density, implications, indices, slips, steps
from curate.maths.definitions import Definitions
from curate.maths.syntax.statement import Side, Statement
from curate.maths.syntax.tree import is_name
from curate.maths.verdict import Verdict, unchecked
from curate.model.entry import Entry
from curate.packs.library import Library

_DEFINITION_REACH = 600
_UNKNOWN = unchecked("no pack has this formula")


class Reasoner:
    """`prominent`: the entry has so few formulas that each is its point, and not a step on the way."""

    def __init__(self, entry: Entry, subject: str, library: Library, prominent: bool) -> None:
        self.entry, self.library, self.prominent = entry, library, prominent
        self.term = in_family(subject, "".join(entry.parents[-1:]), library)
        self.definitions = Definitions()
        self.verified: set[str] = set()
        self._last = 0

    def verdict(self, statement: Statement, siblings: list[Statement], wording: Wording) -> tuple[Verdict, str]:
        """The verdict, and the title of the pack formula that the statement is meant to be."""
        sides, relations = statement
        if wording.written.start - self._last > _DEFINITION_REACH:
            self.definitions = Definitions()
        self._last = wording.written.start + len(wording.written.text)
        verdicts = [self._step(statement, at, wording) for at in range(len(relations))] or [_UNKNOWN]
        reference = ""
        if relations[:1] in ([], ["="], ["←"], ["~"]) and verdicts[0].kind != "calculus":
            verdicts[0], reference = self._against_packs(statement, wording, verdicts[0])
        elif relations in (["≤"], ["≥"], ["<"], [">"]):
            around = Surroundings(self.term, wording, self.prominent, self.definitions, self.verified)
            if bound := bounds.match_bound(statement, around, self.library):
                verdicts[0], reference = bound.verdict, bound.formula.title
        is_definition = relations[:1] == ["="] and _names_something(sides[0]) and bool(sides[1].readings)
        if is_definition:
            is_partial = wording.is_restricted or any(set(each.relations) - {"="} for each in siblings)
            self.definitions.record(sides[0].readings[0], sides[1].readings[0], is_partial)
        if is_definition and len(sides) == 2 and verdicts[0].status == "unchecked":
            total = density.check(statement, siblings, wording.tail) if wording.names_a_density else None
            verdicts[0] = total or slips.cancellation(sides[1]) or verdicts[0]
        solved = _follows(statement, siblings) if verdicts[0].status == "unchecked" else None
        if solved and not wording.is_other_arithmetic:
            verdicts[0] = solved
        if slip := indices.idle_counter(statement, self.entry.body.text) or indices.broken_pattern(statement):
            verdicts.append(slip)
        if wrong := next((verdict for verdict in verdicts if verdict.status == "wrong"), None):
            return (unchecked("the note may be showing a mistake"), "") if wording.doubts else (wrong, reference)
        if is_definition and len(verdicts) > 1 and verdicts[0].status == "unchecked":
            del verdicts[0]
        problem = next((side.problem for side in sides if side.problem), "")
        weakest = min(verdicts, key=lambda verdict: verdict.status == "verified")
        return (unchecked(problem) if problem and weakest.status == "unchecked" else weakest), reference

    def _against_packs(self, statement: Statement, wording: Wording, so_far: Verdict) -> tuple[Verdict, str]:
        left, right = statement.sides[:2] if statement.relations else (None, statement.sides[0])
        if (len(right.tokens) < 2 and not left and wording.lead) or (left and self._is_intermediate(left, wording)):
            return so_far, ""
        around = Surroundings(self.term, wording, self.prominent, self.definitions, self.verified)
        found = match(left, right, around, self.library)
        if found is None:
            return so_far, ""
        if found.verdict.status == "verified":
            self.verified.add(found.formula.title)
            if left and (slip := slips.lost_time_step(left, right, found.formula.reference)):
                return slip, found.formula.title
        is_settled = so_far.status == "verified" or (so_far.status == "wrong" and found.verdict.status == "verified")
        return so_far if is_settled else found.verdict, found.formula.title

    def _is_intermediate(self, left: Side, wording: Wording) -> bool:
        """A line of code whose result a later line uses."""
        if wording.written.notation != "code" or not left.text.isidentifier():
            return False
        later = self.entry.body.text[wording.written.start + len(wording.written.text) :]
        return bool(re.search(rf"(?m)^\s*(?:return |\w+ ?= ?).*\b{left.text}\b.*[-+*/]", later[:_DEFINITION_REACH]))

    def _step(self, statement: Statement, at: int, wording: Wording) -> Verdict:
        left, right = statement.sides[at : at + 2]
        relation = statement.relations[at]
        # In LaTeX, `~` may be a space in the middle of a side.
        if relation not in ("=", "≈") or (left.latex and "~" in statement.relations and "~" in left.source):
            return _UNKNOWN
        in_chain = statement.relations.count("=") > 1
        equals_zero = any(side.text == "0" for side in statement.sides)
        verdict = steps.check(
            left, right, steps.Setting(self.definitions, relation == "≈", in_chain, wording, equals_zero)
        )
        if relation == "=" and verdict.kind in ("", "step"):
            known = self._known_identity(left, right)
            if known and not (known.status == "wrong" and wording.asks_to_solve):
                verdict = known
        if verdict.status == "wrong" and wording.is_other_arithmetic:
            return unchecked("it may not be ordinary arithmetic")
        if verdict.status == "wrong" and at == 0 and wording.starts_in_words:
            return unchecked("a part of it is written in words")
        return verdict

    def _known_identity(self, left: Side, right: Side) -> Verdict | None:
        if len(left.tokens) < 3 or not right.readings:
            return None
        pairs = ((identity, reading) for reading in left.readings for identity in self.library.identities(reading))
        verdicts = [verdict for identity, reading in pairs if (verdict := identity.check(reading, right))]
        verified = next((verdict for verdict in verdicts if verdict.status == "verified"), None)
        # An unlikely reading, such as `log p(x)` as the log of a product, may excuse but not accuse.
        return verified or (verdicts[0] if verdicts and self.library.identities(left.readings[0]) else None)


def _follows(statement: Statement, siblings: list[Statement]) -> Verdict | None:
    """Only a premise that stands alone is known to be all that the conclusion rests on."""
    if len(siblings) < 2 or siblings[1].sides != statement.sides:
        return None
    return implications.check(siblings[0], statement)


def _names_something(side: Side) -> bool:
    return len(side.tokens) < 24 and any(map(is_name, side.readings))

"""Gives every formula of an entry its verdict: verified, wrong, malformed or unchecked."""

import re
from collections.abc import Iterator

from curate.maths import form, steps
from curate.maths.definitions import Definitions
from curate.maths.statement import Side, Statement, statements
from curate.maths.verdict import Verdict, unchecked
from curate.model.entry import Entry
from curate.model.formula import Checked
from curate.model.passage import Passage, Span
from curate.packs.library import Library
from curate.rules.formula.matching import Surroundings, heading, match
from curate.rules.formula.written import Written, find
from curate.text import lexicon

_ASSERTS = ("=", "←", "~")
_RELATION = re.compile(r"[=≈←~≡]|<-|\\(?:approx|sim|leftarrow|gets|equiv|coloneqq|triangleq)")
_FEW_FORMULAS = 4
_DEFINITION_REACH = 600


def judge(entry: Entry, subject: str, library: Library) -> list[Checked]:
    """`subject` is what the entry is about: its term, with its parent's where that is generic."""
    body = entry.body
    found = list(find(body))
    results = list(_unclosed(body))
    if found:
        results += _Judge(entry, subject, library, found).all()
    return sorted(results, key=lambda checked: checked.span)


def _unclosed(body: Passage) -> Iterator[Checked]:
    for _, start, end, opener in body.of_kind("unclosed"):
        reason = f"this `{body.text[opener.start : opener.end]}` is never closed"
        yield Checked(
            body.text[start:end], body.span(start, end), "malformed", reason, True, "unclosed", body.span(*opener)
        )


class _Judge:
    def __init__(self, entry: Entry, subject: str, library: Library, found: list[Written]) -> None:
        self.entry, self.library, self.found = entry, library, found
        self.subject = subject
        self.term = heading(subject, library)
        self.definitions = Definitions()
        self.prominent = sum(bool(_RELATION.search(written.text)) for written in found) <= _FEW_FORMULAS
        self.term_doubts = bool(lexicon.pattern("formulas.doubt").search(subject))
        self.is_refuted = bool(re.match(r"\W*(?:false|no|wrong|incorrect)\b", entry.body.text, re.IGNORECASE))

    def all(self) -> Iterator[Checked]:
        last = 0
        for written in self.found:
            if written.start - last > _DEFINITION_REACH:
                self.definitions = Definitions()
            last = written.start + len(written.text)
            yield from self.one(written)

    def one(self, written: Written) -> Iterator[Checked]:
        if flaw := self.flaw(written):
            whole, blame = self.span(written, 0, len(written.text)), self.span(written, flaw.start, flaw.end)
            yield Checked(
                written.text, whole, "malformed", flaw.message, written.latex, flaw.kind, blame, flaw.replacement or ""
            )
        elif _RELATION.search(written.text) or (self.prominent and len(written.text) > 3) or written.lead.endswith("="):
            for statement in statements(written.text, written.latex):
                yield from self.statement(statement, written)

    def flaw(self, written: Written) -> form.Flaw | None:
        is_whole_answer = len(self.entry.body.text) - len(written.text) < 3 and not re.search(
            r"[a-z]{3} [a-z]{3}", written.text
        )
        if written.notation == "latex" or (written.notation == "prose" and is_whole_answer):
            return next(iter(form.flaws(written.text, written.notation == "latex")), None)
        return None

    def span(self, written: Written, start: int, end: int) -> Span:
        return self.entry.body.span(written.start + start, written.start + end)

    def statement(self, statement: Statement, written: Written) -> Iterator[Checked]:
        sides, relations = statement
        if not sides[0].tokens and len(sides) > 1:
            sides, relations = sides[1:], relations[1:]
        if relations and not set(relations) & {*_ASSERTS, "≈"}:
            return
        verdict, reference = self.verdict(sides, relations, written)
        if (
            not relations
            and verdict.status == "unchecked"
            and (written.lead or written.tail.strip() or len(sides[0].tokens) < 3)
        ):
            return
        start, end = sides[0].start, max(side.end for side in sides)
        blamed = verdict.side or sides[-1]
        yield Checked(
            written.text[start:end],
            self.span(written, start, end),
            verdict.status,
            verdict.reason,
            written.latex,
            verdict.kind,
            self.span(written, blamed.start, blamed.end),
            verdict.expected,
            verdict.advice,
            verdict.counterexample,
            reference,
            is_answer=self.prominent and len(sides) < 3 and "≈" not in relations and not self.is_hedged(written),
        )

    def is_hedged(self, written: Written) -> bool:
        return self.is_doubted(written) or bool(
            re.search(r"(?i)\b(?:if|when|example|e\.g|suppose|assuming|so|then|case)\b", written.lead)
        )

    def is_doubted(self, written: Written) -> bool:
        doubt = lexicon.pattern("formulas.doubt")
        return (
            self.term_doubts
            or bool(
                doubt.search(f"{written.lead} {written.tail} {' '.join(re.findall(r'text.([^}]*)', written.text))}")
            )
            or written.tail.lstrip().startswith("?")
        )

    def verdict(self, sides: list[Side], relations: list[str], written: Written) -> tuple[Verdict, str]:
        verdicts = [self.step(sides, relations, at, written) for at in range(len(relations))]
        reference = ""
        if not relations or relations[0] in _ASSERTS:
            left, right = (sides[0], sides[1]) if relations else (None, sides[0])
            around = Surroundings(self.term, written.lead.removesuffix("="), written.tail, self.prominent)
            could_match = self.term.formulas or written.lead or (left and len(left.text) > 1)
            if could_match and (found := match(left, right, around, self.library)):
                reference = found.formula.title
                if not (verdicts and verdicts[0].status == "verified"):
                    verdicts[:1] = [found.verdict]
        if relations[:1] == ["="] and len(sides[0].tokens) < 8 and sides[0].readings and sides[1].readings:
            self.definitions.record(sides[0].readings[0], sides[1].readings[0])
        wrong = next((verdict for verdict in verdicts if verdict.status == "wrong"), None)
        if wrong:
            return (
                (unchecked("the note may be showing a mistake"), "") if self.is_doubted(written) else (wrong, reference)
            )
        claims = (
            verdicts[1:]
            if len(verdicts) > 1 and len(sides[0].tokens) < 8 and verdicts[0].status == "unchecked"
            else verdicts
        )
        open_claim = next((verdict for verdict in claims if verdict.status == "unchecked"), None)
        return open_claim or (
            claims[0] if claims else unchecked(sides[0].problem or "no pack has this formula")
        ), reference

    def step(self, sides: list[Side], relations: list[str], at: int, written: Written) -> Verdict:
        left, right = sides[at : at + 2]
        if relations[at] not in ("=", "≈"):
            return unchecked("no pack has this formula")
        context = f"{self.subject} {written.lead} {written.tail}"
        setting = steps.Setting(
            self.definitions,
            approximate=relations[at] == "≈",
            in_chain=relations.count("=") > 1,
            has_unit=bool(lexicon.pattern("formulas.units").match(written.tail.lstrip())),
            solving=bool(lexicon.pattern("formulas.solving").search(context)),
        )
        verdict = steps.check(left, right, setting)
        if verdict.status != "wrong" or verdict.kind == "step":
            verdict = self.known_identity(left, right) or verdict if relations[at] == "=" else verdict
        if verdict.status == "wrong":
            if lexicon.pattern("formulas.other_arithmetic").search(
                f"{context} {' '.join(self.entry.parents)} {written.text}"
            ):
                return unchecked("it may not be ordinary arithmetic")
            if (
                at == 0
                and written.notation == "prose"
                and written.lead.rpartition(" ")[2].lower() in lexicon.phrases("formulas.operations")
            ):
                return unchecked("a part of it is written in words")
        return verdict

    def known_identity(self, left: Side, right: Side) -> Verdict | None:
        pairs = ((identity, reading) for reading in left.readings for identity in self.library.identities(reading))
        verdicts = [
            verdict for identity, reading in pairs if right.readings and (verdict := identity.check(reading, right))
        ]
        return min(verdicts, key=lambda verdict: verdict.status != "verified", default=None)

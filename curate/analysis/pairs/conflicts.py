"""Every conflict in the collection, with at most one for a pair of entries."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from curate.analysis.context import Context
from curate.analysis.pairs.concepts import concept_numbers, concepts
from curate.analysis.pairs.index import Index, groups
from curate.analysis.pairs.rivals import MOST_RIVALS, rivals
from curate.analysis.pairs.same_answers import in_question
from curate.analysis.pairs.subjects import Subject
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.formula import Checked
from curate.model.note import Note
from curate.model.passage import Span
from curate.text import acronyms
from curate.text.statements.statement import Contradiction, contradiction

Matter = Literal["formula", "acronym", "statement", "meaning"]


class Party(NamedTuple):
    """`is_refuted`: a pack or a calculation shows that this side is wrong."""

    note: Note
    span: Span
    text: str
    is_refuted: bool


class Conflict(NamedTuple):
    matter: Matter
    about: str
    earlier: Party
    later: Party
    basis: Basis = Basis.TEXT
    detail: str = ""
    support: str = ""

    @property
    def is_settled(self) -> bool:
        return self.earlier.is_refuted != self.later.is_refuted

    @property
    def blamed(self) -> Party:
        return self.earlier if self.is_settled and self.earlier.is_refuted else self.later


def conflicts(index: Index) -> list[Conflict]:
    formulas = [*_settled_formulas(index), *_open_formulas(index)]
    found = list({(each.later.note.path, each.later.span): each for each in reversed(formulas)}.values())
    paired = {frozenset((id(each.earlier.note), id(each.later.note))) for each in found}
    for each in [*_acronyms(index), *_statements(index)]:
        if (pair := frozenset((id(each.earlier.note), id(each.later.note)))) not in paired:
            paired.add(pair)
            found.append(each)
    return [weighed(each, index.context) for each in found]


def weighed(conflict: Conflict, context: Context) -> Conflict:
    """The conflict with its `support`: that only one of the entries is trusted, or that a pack refutes one."""
    first, second = conflict.earlier, conflict.later
    earlier, later = (context.is_trusted(side.note.path) for side in (first, second))
    if earlier != later:
        first, second = first._replace(is_refuted=later), second._replace(is_refuted=earlier)
        return conflict._replace(earlier=first, later=second, support="the other entry is trusted")
    is_by_pack = conflict.is_settled and conflict.matter != "formula"
    return conflict._replace(support="the pack supports the other entry" * is_by_pack)


def in_conflict(index: Index) -> set[int]:
    """The ids of the notes that a conflict is reported on; those are not reported as duplicates too."""
    return {id(each.blamed.note) for each in index.derive(conflicts)}


def problems(index: Index, matter: Matter) -> Iterator[Problem]:
    return (problem(conflict) for conflict in index.derive(conflicts) if conflict.matter == matter)


def problem(conflict: Conflict) -> Problem:
    ours, settled = conflict.blamed, conflict.is_settled
    theirs = conflict.earlier if ours is conflict.later else conflict.later
    quotes = "`{}` against `{}`" if conflict.matter == "formula" else "“{}” against “{}”"
    return Problem(
        ours.note.at(ours.span),
        conflict.basis,
        f"two entries disagree on {conflict.about}",
        (quotes.format(ours.text, theirs.text), *filter(None, [conflict.detail, conflict.support])),
        "correct this entry" if settled else "check which is right, and correct the other",
        (theirs.note.at(theirs.span, "this one is right" if settled else "the other entry"),),
        one_sided=settled,
    )


def _rivals(items: list[Party]) -> Iterator[tuple[Party, Party]]:
    for at, later in enumerate(items):
        yield from ((earlier, later) for earlier in items[: min(at, MOST_RIVALS)] if earlier.note is not later.note)


def _side(note: Note, checked: Checked) -> Party:
    return Party(note, checked.span, checked.text, checked.status == "wrong")


def _settled_formulas(index: Index) -> Iterator[Conflict]:
    """A wrong formula and a verified one for the same thing, wherever they stand."""
    concept_of = index.derive(concept_numbers)

    def subject(note: Note, checked: Checked) -> object:
        left = "".join(checked.text.partition("=")[0].replace("\\mid", "|").split())
        return checked.reference or (id(note) in concept_of and "=" in checked.text and (concept_of[id(note)], left))

    judged = [(note, each) for note in index.notes for each in note.formulas if each.status in ("wrong", "verified")]
    for group in groups(judged, lambda pair: subject(*pair)):
        right = [_side(*pair) for pair in group if pair[1].status == "verified"][:2]
        for note, checked in group:
            witness = next((side for side in right if side.note is not note), None)
            # A wrong formula that is only mentioned in passing has its own finding, and makes no conflict.
            if checked.kind in ("wrong", "calculus") and witness and (note.owes_answer or checked.is_answer):
                detail = "the pack supports the other entry" if checked.reference else "the other entry checks out"
                yield Conflict(
                    "formula",
                    checked.reference or f"“{note.term}”",
                    witness,
                    _side(note, checked),
                    Basis.KNOWN_ANSWER,
                    detail,
                )


def _open_formulas(index: Index) -> Iterator[Conflict]:
    for members in index.derive(concepts):
        stated = [
            (note, each) for note in members for each in note.formulas if each.is_answer and len(note.formulas) < 3
        ]
        verified = {each.span for _, each in stated if each.status == "verified"}
        sides = [_side(*pair) for pair in stated]
        for earlier, later in _rivals(sides):
            # The parser is slow to import, and most notes have no rival formulas.
            from curate.maths.checks.rivals import disagreement

            if not {earlier.span, later.span} <= verified and (detail := disagreement(later.text, earlier.text)):
                yield Conflict("formula", f"“{later.note.term}”", earlier, later, Basis.TEXT, detail)


def _acronyms(index: Index) -> Iterator[Conflict]:
    asked = index.derive(in_question)
    found = [
        (letters, Party(note, span, text, note.is_refuted))
        for note in index.notes
        for letters, text, span in note.keys.expansions
    ]
    for group in groups(found, lambda pair: pair[0]):
        if asked.isdisjoint(id(side.note) for _, side in group):
            continue
        library = index.context.library
        distinct = list({tuple(acronyms.parts(side.text)): side for _, side in reversed(group)}.values())[::-1]
        for earlier, later in _rivals(distinct):
            if acronyms.same(earlier.text, later.text) or (library.named(earlier.text) and library.named(later.text)):
                continue
            # Two terms that are each spelled out are two things.
            if all(side.text in side.note.term for side in (earlier, later)):
                continue
            senses = [Subject(side.note, library) for side in (earlier, later)]
            shared = senses[0].words & senses[1].words - (
                {*acronyms.parts(earlier.text)} & {*acronyms.parts(later.text)}
            )
            overlap, is_subject = acronyms.overlap(earlier.text, later.text), _is_about(earlier, later, group[0][0])
            if (is_subject and (overlap > 0.3 or shared)) or (overlap > 0.6 and len(shared) > 2):
                yield Conflict("acronym", f"what {group[0][0].upper()} stands for", earlier, later)


def _is_about(first: Party, second: Party, letters: str) -> bool:
    return all(letters in map(acronyms.letters, re.findall(r"[\w.]+", side.note.term)) for side in (first, second))


def _statements(index: Index) -> Iterator[Conflict]:
    pairs, blamed = index.derive(rivals), set()
    for (earlier, later), found in zip(pairs, index.compare(_contradiction, pairs), strict=True):
        if found and id(later) not in blamed:
            blamed.add(id(later))
            sides = quoted(earlier, found.ours), quoted(later, found.theirs)
            yield Conflict("statement", f"“{later.term}”", *sides, found.basis)


def _contradiction(earlier: Subject, later: Subject) -> Contradiction | None:
    return contradiction(earlier.statements, later.statements)


def quoted(note: Note, span: Span) -> Party:
    body = note.entry.body
    has_sign = re.fullmatch(r"\s?[-−]\d", body.text[max(0, span.start - 2) : span.start + 1])
    span = Span(span.start - bool(has_sign), span.end)
    return Party(note, body.span(*span), " ".join(body.text[slice(*span)].split()), note.is_refuted)

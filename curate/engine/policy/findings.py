"""Names, grades, locates and fingerprints the rules' problems."""

from collections import Counter
from collections.abc import Iterable, Mapping

from curate.engine.cache.digests import digest, mark_of
from curate.engine.policy.confidence import capped, confidence
from curate.model.analysis import Analysis
from curate.model.finding import Finding, Location, Place, Problem, Related
from curate.model.formats import STRICT, Genre
from curate.model.interruption import interruptible
from curate.model.note import Note
from curate.rules.registry import RULES


def findings(problems: Iterable[tuple[str, Problem]], analyses: Mapping[str, Analysis]) -> list[Finding]:
    """The findings, in the order of their places."""

    def note_at(place: Place) -> Note | None:
        return analyses[place.path].notes[place.entry] if place.entry >= 0 else None

    def locate(place: Place) -> tuple[Location, str]:
        note = note_at(place)
        return analyses[place.path].document.locate(place.span), note.term if note else ""

    def mark(rule: str, place: Place) -> str:
        note, text = note_at(place), analyses[place.path].document.text[slice(*place.span)]
        return mark_of(rule, note.term if note and note.entry.is_titled else "", text)

    def least_strict_genre(problem: Problem) -> Genre | None:
        """A card and a page on one subject get the benefit of the doubt, as two pages do."""
        notes = filter(None, map(note_at, problem.blamed))
        return min((note.genre for note in notes), key=lambda genre: genre in STRICT, default=None)

    seen: Counter[str] = Counter()
    result = []
    ordered = sorted(problems, key=lambda pair: (pair[1].place.path, pair[1].place.span, pair[0]))
    for rule, problem in interruptible(ordered):
        place, note = problem.place, note_at(problem.place)
        location, term = locate(place)
        marks = tuple(mark(rule, each) for each in problem.blamed)
        identity = digest(*map(str.encode, sorted(marks)))[:16]
        seen[identity] += 1
        # A draft may be unfinished, but must not rival a term that is in force.
        rivals = (note_at(other) for other in problem.related if rule.startswith(("conflict/", "duplicate/")))
        in_draft = bool(note and note.is_draft) and not any(other and other.is_approved for other in rivals)
        genre = least_strict_genre(problem)
        trust = confidence(rule, problem.basis, genre)
        result.append(
            Finding(
                rule=rule,
                severity="info" if in_draft else capped(RULES[rule].severity, trust),
                message=problem.message,
                location=location,
                term=term,
                entry=place.entry,
                evidence=problem.evidence,
                help=problem.help,
                related=tuple(
                    Related(*locate(other), other.label, other.entry) for other in (*problem.related, *problem.further)
                ),
                expected=problem.expected,
                fix=problem.fix,
                one_sided=problem.one_sided,
                in_draft=in_draft,
                marks=marks,
                fingerprint=f"{identity}-{seen[identity]}",
                model=problem.model,
                basis=problem.basis,
                genre=genre,
                confidence=trust,
            )
        )
    return result

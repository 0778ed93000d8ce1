"""Names, grades, locates and fingerprints the rules' problems."""

from collections import Counter
from collections.abc import Iterable, Mapping

from curate.engine.analysis import Analysis
from curate.engine.cache import digest
from curate.model.finding import Finding, Location, Place, Problem, Related
from curate.rules.registry import RULES


def findings(problems: Iterable[tuple[str, Problem]], analyses: Mapping[str, Analysis]) -> list[Finding]:
    """In the order of their places."""

    def locate(place: Place) -> tuple[Location, str]:
        analysis = analyses[place.path]
        note = analysis.notes[place.entry]
        return analysis.document.locate(place.span), note.term

    seen: Counter[str] = Counter()
    result = []
    for rule, problem in sorted(problems, key=lambda pair: (pair[1].place.path, pair[1].place.span, pair[0])):
        place = problem.place
        location, term = locate(place)
        # A fingerprint holds no path or line, so that it survives moves; a count tells equal findings apart.
        text = " ".join(analyses[place.path].document.text[slice(*place.span)].split())
        identity = digest(rule.encode(), term.encode(), text.encode())[:16]
        seen[identity] += 1
        result.append(
            Finding(
                rule=rule,
                severity="info" if analyses[place.path].notes[place.entry].is_draft else RULES[rule].severity,
                message=problem.message,
                location=location,
                term=term,
                entry=place.entry,
                evidence=problem.evidence,
                help=problem.help,
                related=tuple(Related(*locate(other), other.label, other.entry) for other in problem.related),
                expected=problem.expected,
                fix=problem.fix,
                one_sided=problem.one_sided,
                fingerprint=f"{identity}-{seen[identity]}",
            )
        )
    return result

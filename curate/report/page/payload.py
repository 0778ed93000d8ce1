"""What the page's scripts draw. Entries are rows, not objects, as there may be tens of thousands."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from curate.engine.collection import Collection
from curate.engine.result import Result
from curate.engine.scores import Scores, percent
from curate.model.finding import SEVERITIES
from curate.model.note import Note
from curate.report.history import Snapshot
from curate.report.page import gaps
from curate.report.page.details import details
from curate.report.page.sources import sources
from curate.report.ranking import ranked


def payload(result: Result, history: Sequence[Snapshot], folder: Path) -> dict[str, Any]:
    collection, entries = result.collection, result.collection.entries
    order = {finding.fingerprint: at for at, finding in enumerate(ranked(result))}
    findings = sorted(
        [*result.findings, *result.accepted],
        key=lambda each: (order.get(each.fingerprint, len(order)), SEVERITIES.index(each.severity)),
    )
    accepted = {finding.fingerprint for finding in result.accepted}
    numbers = {(note.path, note.number): at for at, note in enumerate(entries)}
    paths = {name: at for at, name in enumerate(collection.analyses)}
    by_topic = defaultdict(list)
    for note in entries:
        by_topic[_topic(note)].append(note)
    topics = {name: at for at, name in enumerate(by_topic)}
    by_file = {name: collection.analyses[name].notes for name in collection.files}
    defined = gaps.Definitions(collection)
    return {
        "files": sources(list(paths), collection.config, folder),
        "topics": list(topics),
        "entries": [
            [
                note.term[:300],
                paths[note.path],
                _line(note, collection),
                topics[_topic(note)],
                *_state(note, collection),
            ]
            for note in entries
        ],
        "findings": [
            {
                **details(finding, collection, paths),
                "accepted": finding.fingerprint in accepted,
                "entries": [numbers[each[:2]] for each in finding.blamed if each[:2] in numbers],
            }
            for finding in findings
        ],
        "ranked": len(order),
        "groups": {"file": _groups(by_file, collection), "topic": _groups(by_topic, collection)},
        "history": [{"date": each.date, **_shares(each.scores)} for each in history],
        "gaps": [
            [
                name,
                state,
                len(notes),
                [numbers[key] for note in notes[:5] if (key := (note.path, note.number)) in numbers],
            ]
            for name, state, notes in gaps.undefined(collection, defined)
        ],
        "syllabus": [
            [term, defined.state(term), (entry := defined.note(term)) and numbers.get((entry.path, entry.number))]
            for term in gaps.syllabus(collection.config)
        ],
    }


def _line(note: Note, collection: Collection) -> int:
    return collection.analyses[note.path].document.line(note.entry.span.start)


def _topic(note: Note) -> str:
    """The top heading or deck, or else the first tag."""
    tags = note.entry.fields.get("tags")
    names = [*note.entry.parents, note.entry.fields.get("deck"), *(tags if isinstance(tags, list) else ())]
    own = note.term if note.entry.has_children else ""
    return next((name for name in names if name and isinstance(name, str)), own)


def _state(note: Note, collection: Collection) -> tuple[str, int]:
    """The worst that can be said of the entry, and whether it is complete."""
    alone = collection.faults.score([note])
    if not alone.written:
        return "stub", 0
    return "wrong" if not alone.correct else "sound" if alone.complete else "invalid", alone.complete


def _shares(scores: Scores) -> dict[str, Any]:
    shares = {"completeness": scores.completeness, "correctness": scores.correctness}
    return {name: {"share": share, "text": percent(share)} for name, share in shares.items()}


def _groups(groups: dict[str, list[Note]], collection: Collection) -> list[dict[str, Any]]:
    """Worst first."""
    scored = [(name, scores) for name, notes in groups.items() if (scores := collection.faults.score(notes)).entries]
    scored.sort(key=lambda pair: ((pair[1].completeness or 0) * (pair[1].correctness or 0), -pair[1].entries, pair[0]))
    return [{"name": name, "entries": scores.entries, **_shares(scores)} for name, scores in scored]

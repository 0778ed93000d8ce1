"""What the page's scripts draw. Entries and formulas are rows, not objects, as there may be tens of thousands."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from curate.analysis.proofreading.recall import Recall
from curate.engine.policy.scores import Scores, percent
from curate.engine.result import Result
from curate.model.finding import Finding
from curate.model.note import Note
from curate.output.ranking import by_harm, formula_at
from curate.output.verdicts import Explanation, explained
from curate.readers.comments import text_without_comments
from curate.report.anchors import anchors
from curate.report.history import Trend
from curate.report.page import gaps, texts
from curate.report.page.details import Details
from curate.report.page.mathml import typeset
from curate.report.sources import Source, sources
from curate.rules.registry import RULES

_UNIQUE_FIELDS = ("guid", "id", "cloze")
_LONGEST_VALUE, _MOST_VALUES = 80, 300
_READINGS = ("proofread", "changed", "unchecked")


class Payload:
    def __init__(self, result: Result, worst: list[Finding], trend: Trend, folder: Path) -> None:
        self._result, self._trend, self._folder, self._collection = result, trend, folder, result.collection
        self._entries = result.collection.entries
        self._numbers = {(note.path, note.number): at for at, note in enumerate(self._entries)}
        self._paths = {name: at for at, name in enumerate(result.collection.files)}
        self._details = Details(result.collection, self._paths)
        self._by_file = texts.shown(result.collection, self._details)
        self._shown = [self._by_file[note.path][note.number] for note in self._entries]
        self._ranked = worst
        listed = {finding.fingerprint for finding in self._ranked}
        others = (each for each in result.every_finding if each.fingerprint not in listed)
        self._findings = [*self._ranked, *by_harm(others, {each.fingerprint for each in result.accepted})]

    def main(self) -> dict[str, Any]:
        collection, trend = self._collection, self._trend
        filed = [each.topic or Path(note.path).stem for note, each in zip(self._entries, self._shown, strict=True)]
        topics = {name: at for at, name in enumerate(dict.fromkeys(filed))}
        defined = gaps.Definitions(collection)
        readings = [_reading(note, collection.recall) for note in self._entries]
        counts = Counter(readings)
        numbers = {
            reading: at for at, reading in enumerate(sorted(counts, key=lambda each: (_READINGS.index(each[0]), each)))
        }
        labels = list(map(_labels, self._entries))
        fields = _filterable(labels)
        return {
            "fields": list(fields),
            "files": [self._file(each) for each in sources(list(self._paths), collection.config, self._folder)],
            "topics": [self._details.line(name, "") for name in topics],
            "entries": [
                [
                    (shown.term, shown.term_html) if shown.term_html else shown.term,
                    *self._place(note),
                    topics[topic],
                    *collection.faults.judged(note),
                    numbers[reading],
                    [fields[label] for label in own if label in fields],
                ]
                for note, shown, topic, reading, own in zip(
                    self._entries, self._shown, filed, readings, labels, strict=True
                )
            ],
            "rules": {
                name: self._details.line(RULES[name].summary, "")
                for name in sorted({each.rule for each in self._findings} & RULES.keys())
            },
            "readings": [[*reading, counts[reading]] for reading in numbers],
            "findings": list(self._finding_rows()),
            "ranked": len(self._ranked),
            "fixed": [
                {
                    "rule": each.rule,
                    "severity": each.severity,
                    "term": self._details.line(each.term, each.path),
                    "message": self._details.line(each.message, each.path),
                    "file": self._paths.get(each.path, each.path),
                }
                for each in trend.fixed
            ],
            "history": [
                {"date": each.date, "movedBy": cause, **_shares(each.scores)}
                for each, cause in zip(trend.snapshots, trend.causes(), strict=True)
            ],
            "gaps": [
                [name, state, self._numbered(notes)]
                for name, state, notes in gaps.undefined(collection, defined, [each.concepts for each in self._shown])
            ],
            "syllabus": [
                [term, defined.state(term), self._numbered(list(filter(None, [defined.note(term)])))]
                for term in gaps.syllabus(collection.config)
            ],
        }

    def _file(self, source: Source) -> dict[str, Any]:
        """Obsidian opens a note at a heading, and not at a line."""
        headings = anchors(self._collection.analyses[source.name]) if source.vault else []
        return source._asdict() | {"headings": [(each.line, each.name) for each in headings]}

    def _finding_rows(self) -> Iterator[dict[str, Any]]:
        accepted, new = {finding.fingerprint for finding in self._result.accepted}, set(self._trend.new)
        for finding in self._findings:
            yield {
                **self._details.finding(finding),
                "accepted": finding.fingerprint in accepted,
                "isNew": finding.fingerprint in new,
                "entries": [self._numbers[each[:2]] for each in finding.blamed if each[:2] in self._numbers],
            }
        self._details.keep()

    def texts(self) -> list[str]:
        return [each.html for each in self._shown]

    def formulas(self) -> dict[str, Any]:
        """The rows of the formulas, kept apart as the page parses them only when they are asked for."""
        findings = {id(formula_at(finding, self._collection)): at for at, finding in enumerate(self._findings)}
        shapes: dict[str | None, int] = {}
        reasons: dict[Explanation, int] = {}
        rows = []
        for note in (note for note in self._collection.notes if note.formulas):
            document, entry = self._collection.analyses[note.path].document, self._numbers.get((note.path, note.number))
            for checked, shape in zip(note.formulas, self._by_file[note.path][note.number].formulas, strict=True):
                reason = explained(checked)
                numbers = shapes.setdefault(shape, len(shapes)), reasons.setdefault(reason, len(reasons))
                place = self._paths[note.path], document.line(checked.span.start), document.locator(checked.span.start)
                rows.append([checked.status, checked.text[:600], *numbers, *place, entry, findings.get(id(checked))])
        worded = [
            [self._details.line(why, ""), how, known, typeset(known, latex=False)] for why, how, _, known in reasons
        ]
        return {"rows": rows, "shapes": list(shapes), "reasons": worded}

    def _place(self, note: Note) -> tuple[int, int, str]:
        document, start = self._collection.analyses[note.path].document, note.entry.span.start
        return self._paths[note.path], document.line(start), document.locator(start)

    def _numbered(self, notes: list[Note]) -> list[int]:
        return [self._numbers[key] for note in notes if (key := (note.path, note.number)) in self._numbers]


def _labels(note: Note) -> list[tuple[str, str]]:
    """Each short value of its fields, with the field's name."""
    items = ((name, value if isinstance(value, list) else [value]) for name, value in note.entry.fields.items())
    said = ((name, str(each)) for name, values in items for each in values if isinstance(each, str | int | float))
    bare = ((name, text_without_comments(value)) for name, value in said if name not in _UNIQUE_FIELDS)
    return [
        (name, value.lower() if name == "status" else value) for name, value in bare if 0 < len(value) <= _LONGEST_VALUE
    ]


def _filterable(labels: list[list[tuple[str, str]]]) -> dict[tuple[str, str], int]:
    """Numbered. A field with more values than a menu can hold is left out."""
    distinct = sorted({label for own in labels for label in own})
    sizes = Counter(name for name, _ in distinct)
    return {label: at for at, label in enumerate(each for each in distinct if sizes[each[0]] <= _MOST_VALUES)}


def _reading(note: Note, recall: Recall) -> tuple[str, str]:
    """How far a model has read the entry, as a kind and in words."""
    if model := recall.reader(note):
        return "proofread", f"read by {model}"
    return ("changed", "changed since") if recall.has_changed(note) else ("unchecked", "not read")


def _shares(scores: Scores) -> dict[str, Any]:
    confirmed = scores.confirmed / scores.written if scores.written and scores.confirmed is not None else None
    shares = {"completeness": scores.completeness, "correctness": scores.correctness, "confirmed": confirmed}
    shares["proofread"] = scores.proofread / scores.written if scores.proofread else None
    return {name: {"share": share, "text": percent(share)} for name, share in shares.items()}

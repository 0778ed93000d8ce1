"""A report is for others to read, so it holds no comment, and no text from outside its paths."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from curate.engine.collection import Collection
from curate.engine.files.discovery import relative
from curate.engine.result import Result
from curate.model.finding import Finding, Location, Related
from curate.model.passage import Passage, Span
from curate.readers.comments import comments, text_without_comments
from curate.readers.regions import labelled

_ELSEWHERE = {
    "duplicate": "this repeats an entry outside the report's paths",
    "conflict": "this conflicts with an entry outside the report's paths",
}


def shareable(result: Result) -> Result:
    # A report needs every file, and they are quicker to fetch together.
    result.collection.analyses.read(result.collection.files)
    redactor = _Redactor(result.collection)
    return result._replace(
        findings=list(map(redactor.finding, result.findings)), accepted=list(map(redactor.finding, result.accepted))
    )


class _Redactor:
    def __init__(self, collection: Collection) -> None:
        self._collection, config = collection, collection.config
        trusted = {relative(config.resolve(name)) for name in config.settings.trusted}
        # A finding on a fact may quote any trusted file.
        self._trusts_outside = not trusted <= collection.chosen
        self._comments: Callable[[str], list[Span]] = cache(self._comments_in)

    def finding(self, finding: Finding) -> Finding:
        places: list[Finding | Related] = [finding, *finding.related]
        inside = [each for each in places if not self._is_outside(each.location.path)]
        if len(inside) < len(places) or (finding.family == "fact" and self._trusts_outside):
            finding = _without_quotes(finding, inside[0])
        bare = text_without_comments
        return replace(
            finding,
            message=bare(finding.message),
            location=self._location(finding.location),
            term=bare(finding.term),
            evidence=tuple(map(bare, finding.evidence)),
            help=bare(finding.help),
            related=tuple(replace(each, term=bare(each.term), label=bare(each.label)) for each in finding.related),
            expected=bare(finding.expected),
        )

    def _is_outside(self, path: str) -> bool:
        return path not in self._collection.chosen and path in self._collection.analyses

    def _location(self, place: Location) -> Location:
        """With spaces for the comments in its excerpt, even one that opens on another line."""
        if place.path not in self._collection.analyses or not (spans := self._comments(place.path)):
            return place
        start = self._collection.analyses[place.path].document.span(place).start - place.column + place.excerpt_column

        def is_hidden(at: int) -> bool:
            following = bisect_right(spans, at, key=lambda span: span.start)
            return following > 0 and at < spans[following - 1].end

        shown = (" " if is_hidden(at) else character for at, character in enumerate(place.excerpt, start))
        return replace(place, excerpt="".join(shown))

    def _comments_in(self, path: str) -> list[Span]:
        text = self._collection.analyses[path].document.text
        return comments(labelled(Passage.of(text, 0, len(text))))


def _without_quotes(finding: Finding, at: Finding | Related) -> Finding:
    """The finding at its place inside the paths, with nothing that may come from another."""
    return Finding(
        rule=finding.rule,
        severity=finding.severity,
        message=_ELSEWHERE.get(finding.family, "this is at odds with what is known outside the report's paths"),
        location=at.location,
        term=at.term,
        entry=at.entry,
        help="run `curate check` for the details",
        in_draft=finding.in_draft,
        marks=finding.marks[:1],
        fingerprint=finding.fingerprint,
        model=finding.model,
    )

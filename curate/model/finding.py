"""What a rule reports."""

from typing import Literal, NamedTuple

from msgspec import Struct

from curate.model.basis import Basis
from curate.model.formats import Genre, is_package
from curate.model.passage import Span

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")
# The families whose findings say that an entry is wrong in substance.
SUBSTANCE = ("formula", "fact", "conflict")
# How likely a finding is to be true. Severity is how much it matters if it is.
Confidence = Literal["sure", "likely", "possible"]


class Location(Struct, frozen=True, array_like=True):
    """Lines and columns start at 1, and `end_column` is exclusive. `locator` names a deck, note or cell."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    locator: str = ""
    excerpt: str = ""
    excerpt_column: int = 1

    @property
    def marked(self) -> str:
        """The text at the place, as far as its first line."""
        start = self.column - self.excerpt_column
        return self.excerpt[start : start + self.end_column - self.column if self.line == self.end_line else None]

    @property
    def name(self) -> str:
        """How a person finds the place: by its line or, in an Anki package, which has none, by deck and note."""
        return self.locator if is_package(self.path) and self.locator else f"{self.path}:{self.line}"


class Place(Struct, frozen=True, array_like=True):
    """A span in a file, and the number of the entry that holds it."""

    path: str
    entry: int
    span: Span
    label: str = ""


class Fix(Struct, frozen=True, array_like=True):
    """Replaces a span of the file. A safe fix cannot change what the note means.

    A `guess` is never applied unless a person accepts it. It is `proposed` if a model is sure of it.
    """

    span: Span
    replacement: str
    safe: bool
    guess: bool = False
    proposed: bool = False


class Problem(Struct, frozen=True, array_like=True):
    """A rule's report, before the engine names, grades and locates it.

    It is `one_sided` when the related places are only witnesses, and not at fault. `further` places show how far a
    problem reaches, and are not blamed one by one. `model` names the language model that claims it.
    """

    place: Place
    basis: Basis
    message: str
    evidence: tuple[str, ...] = ()
    help: str = ""
    related: tuple[Place, ...] = ()
    expected: str = ""
    fix: Fix | None = None
    one_sided: bool = False
    further: tuple[Place, ...] = ()
    model: str = ""

    @property
    def blamed(self) -> tuple[Place, ...]:
        return (self.place,) if self.one_sided else (self.place, *self.related)


class Related(Struct, frozen=True, array_like=True):
    location: Location
    term: str
    label: str
    entry: int


class Blamed(NamedTuple):
    path: str
    entry: int
    term: str


class Finding(Struct, frozen=True, array_like=True):
    """A problem that has been named, graded and located.

    `entry` is the number of the note in its file, or -1. `marks` has a digest for each blamed entry, of the rule, its
    term and its marked text.
    """

    rule: str
    severity: Severity
    message: str
    location: Location
    term: str
    entry: int
    evidence: tuple[str, ...] = ()
    help: str = ""
    related: tuple[Related, ...] = ()
    expected: str = ""
    fix: Fix | None = None
    one_sided: bool = False
    in_draft: bool = False
    marks: tuple[str, ...] = ()
    fingerprint: str = ""
    model: str = ""
    basis: Basis = Basis.TEXT
    genre: Genre | None = None
    confidence: Confidence = "sure"

    @property
    def identity(self) -> str:
        """The fingerprint without the number that tells equal findings apart."""
        return self.fingerprint.partition("-")[0]

    @property
    def blamed(self) -> list[Blamed]:
        """The entries at fault, this one first."""
        places: list[Finding | Related] = [self, *self.related[: len(self.marks) - 1]]
        return [Blamed(each.location.path, each.entry, each.term) for each in places]

    @property
    def is_suggestion(self) -> bool:
        return self.severity == "info"

    @property
    def family(self) -> str:
        return self.rule.partition("/")[0]


class GrammarMatch(Struct, frozen=True, array_like=True):
    """What LanguageTool says of a part of one text."""

    start: int
    end: int
    rule: str
    message: str
    replacement: str

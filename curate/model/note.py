"""An entry with what has been worked out about it; this is what rules look at."""

from itertools import takewhile

from msgspec import Struct

from curate.model.basis import Basis
from curate.model.entry import Entry
from curate.model.finding import Place
from curate.model.formats import STRICT, Genre
from curate.model.formula import Checked
from curate.model.passage import Span
from curate.model.proofreading import DRAFT_MARK

_LONGEST_NAME = 3


class Keys(Struct, frozen=True, array_like=True, gc=False):
    """The keys by which entries are matched with each other; `analysis/entry/keys.py` says how each is made.

    `names` has the keys of its term and aliases, and `=` plus the name of its pack concept. `letters` are those of a
    term that is an acronym, and `ends` the first and last initials of one that is a phrase. `subjects` are looser keys,
    which find conflicts but not duplicates. `exact` finds exact copies, `bands` and `signature` near ones.
    """

    names: tuple[str, ...] = ()
    term: str = ""
    is_concept: bool = False
    letters: str = ""
    ends: str = ""
    expansions: tuple[tuple[str, str, Span], ...] = ()
    exact: bytes = b""
    bands: tuple[int, ...] = ()
    signature: bytes = b""
    wording: str = ""
    refers_to: str = ""
    is_bare_formula: bool = False
    subjects: tuple[str, ...] = ()


class Note(Struct, frozen=True, array_like=True, gc=False):
    """`subject` is the term, with its parent's where the term is generic. `key` is equal for two wordings of it.

    `concept` is the name of the pack concept that the entry is about, if any. It `is_refuted` when a pack
    contradicts its prose. It `is_literal` when its answer may be any word or sign, as a key or a translation is. It
    `runs_on` when the next entry is at its level. It `is_label` when its term, like
    `Examples`, means nothing without its parent.

    Its `genre` is that of its file, except that a loose heading which names a known concept is a glossary's term.
    """

    path: str
    number: int
    entry: Entry
    subject: str
    key: str
    formulas: tuple[Checked, ...]
    language: str = ""
    concept: str = ""
    is_stub: bool = False
    is_refuted: bool = False
    keys: Keys = Keys()
    format: str = ""
    is_literal: bool = False
    runs_on: bool = False
    is_label: bool = False
    genre: Genre = "page"

    @property
    def term(self) -> str:
        return self.entry.term.text

    @property
    def is_entry(self) -> bool:
        """False for a container, whose text is checked but not counted."""
        return self.entry.kind != "container"

    @property
    def is_page(self) -> bool:
        """Whether the entry is a whole page: its term is the page's title or the file's name."""
        return self.term == self.entry.page or not self.entry.is_titled

    @property
    def owes_answer(self) -> bool:
        return self.entry.kind in ("card", "definition")

    @property
    def is_listed(self) -> bool:
        """Whether it is a term or a card of a deck or a glossary."""
        return self.genre in STRICT

    @property
    def basis(self) -> Basis:
        """What it was taken for an entry on."""
        is_page_heading = self.entry.is_heading and self.entry.kind == "definition" and not self.is_listed
        if is_page_heading or (not self.owes_answer and self.entry.kind != "heading"):
            return Basis.SECTION if self.entry.is_titled else Basis.PAGE
        if self.entry.is_marked:
            return Basis.MARKED_ENTRY
        if self.format != "text":
            return Basis.QUESTION if self.entry.kind == "card" else Basis.INFERRED_ENTRY
        return Basis.PHRASE if self.is_phrase and self.entry.kind != "card" else Basis.INFERRED_ENTRY

    @property
    def is_phrase(self) -> bool:
        return len(self.term.split()) > _LONGEST_NAME and not self.concept

    @property
    def may_be_english(self) -> bool:
        return self.language in ("english", "")

    @property
    def is_draft(self) -> bool:
        if self.term[-7:].lower() in ("(draft)", "[draft]"):
            return True
        values = [self.entry.fields[name] for name in ("status", "tags") if name in self.entry.fields]
        marks = (mark for value in values for mark in (value if isinstance(value, list) else [value]))
        return bool(values) and any(str(mark).lower() == "draft" for mark in marks)

    @property
    def is_approved(self) -> bool:
        return self._status in ("approved", "accepted", "final", "published", "reviewed", "completed")

    @property
    def is_deprecated(self) -> bool:
        return self._status in ("deprecated", "obsolete", "retired", "superseded")

    @property
    def _status(self) -> str:
        """Its first word, as in `Deprecated: use Member`."""
        return "".join(takewhile(str.isalpha, str(self.entry.fields.get("status", "")).lower()))

    @property
    def is_by_model(self) -> bool:
        return DRAFT_MARK in self.entry.body.text

    def at(self, span: Span, label: str = "") -> Place:
        return Place(self.path, self.number, span, label)

    def at_term(self, label: str = "") -> Place:
        return self.at(self.entry.term.span(), label)

    def in_body(self, start: int = 0, end: int | None = None, label: str = "") -> Place:
        return self.at(self.entry.body.span(start, end), label)

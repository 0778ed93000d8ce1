"""Tells from its content whether a table is a deck, which row names its columns, and which columns are the sides."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from statistics import median

from curate.model.errors import NotNotes
from curate.model.patterns import lazy
from curate.readers.names import Names, language_named, plain, words_in
from curate.text import lexicon

Cells = Sequence[Sequence[str]]

_NUMBER = lazy(r"[\s\d.,:/%$€£+eE-]*|0x[\da-f]+|true|false|na|n/a|nan|null", re.IGNORECASE)
_ID = lazy(r"(?=.*\d)(?:[\da-fA-F-]{8,}|(?=.*[a-z][A-Z])\S{8,40})|[A-Za-z][\w.:-]{0,60}[_:-]\d+[a-z]?|[A-Za-z]+\d{2,}")
_ATTACHED = lazy(r"https?://\S+|\[sound:[^\]]*\]|\S+\.(?:mp3|ogg|wav|png|jpe?g|gif|svg|webp)")
_TAGS = lazy(r"(?:#\w\S* *)+|[\w -]+(?:::[\w &-]+)+")
_CONTACT = lazy(r"[\w.+-]+@[\w-]+\.[\w.-]+|\+\d[\d ()-]{7,}|\(?\d{3}\)?[ -]\d{3}-\d{4}|(?:\d{1,3}\.){3}\d{1,3}")
_LOGGED = lazy(r"\W?(?:\d+[-/.]\w+[-/.]\d+[ T:])?\d\d:\d\d:\d\d.{0,15}|TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL")
_ASKED = lazy(r"[?？]\s*$|\{\{c\d+::")
_NAME = lazy(r"#|[^\W\d][^\n.?!=:<]{0,39}\.?")
_SAMPLE = 400
# Fewer rows than `_FEW` say too little about their columns, and more columns than `_NARROW` are usual only in data.
_FEW, _NARROW = 11, 3
_DATA = "it is a table of data; name two columns `term` and `definition` to have it read"


class Column:
    """The filled `cells` of a column, in a table of so many `rows`."""

    def __init__(self, cells: list[str], rows: int) -> None:
        self.cells, self.rows = cells, rows

    def share(self, test: Callable[[str], object]) -> float:
        return sum(map(bool, map(test, self.cells))) / max(len(self.cells), 1)

    @cached_property
    def words(self) -> float:
        """The median number of words in a cell, or a guess from its bytes for scripts that use no spaces."""
        return median([max(len(cell.split()), len(cell.encode()) // 12) for cell in self.cells] or [0])

    @cached_property
    def is_worded(self) -> bool:
        return bool(self.cells) and self.share(_NUMBER.fullmatch) < 0.5

    @cached_property
    def is_id(self) -> bool:
        return self.share(_ID.fullmatch) > 0.8

    @cached_property
    def is_label(self) -> bool:
        """Whether it sorts the rows into groups, as tags and decks do."""
        words = Counter(word for cell in self.cells for word in re.findall(r"[^\s,;]+", cell))
        is_repeated = len(self.cells) > 2 and len(set(self.cells)) <= len(self.cells) / 2 and self.words < 8
        has_few_words = len(self.cells) >= _FEW and len(words) < len(self.cells) / 4 and self.words < 5
        return is_repeated or has_few_words or self.share(_TAGS.fullmatch) > 0.8

    @cached_property
    def is_text(self) -> bool:
        """Whether it may hold the fronts or the backs."""
        is_other = self.is_id or self.is_label or self.share(_ATTACHED.fullmatch) > 0.8
        return self.is_worded and len(self.cells) > self.rows / 3 and not is_other

    @property
    def is_prose(self) -> bool:
        return self.words >= 4 and self.share(lambda cell: len(re.findall(r"[^\w\s]", cell)) < len(cell) / 8) > 0.6

    @property
    def is_people(self) -> bool:
        known = lexicon.phrases("fields.given_names")
        return self.words < 4 and self.share(lambda cell: cell.istitle() and cell.split()[0].lower() in known) > 0.25


def columns_of(rows: Cells) -> list[Column]:
    """The columns, from a sample of rows that is spread evenly, as a table may be sorted."""
    rows = rows[:: len(rows) // _SAMPLE + 1]
    return [
        Column([cell for row in rows if at < len(row) and (cell := row[at].strip())], len(rows))
        for at in range(max(map(len, rows), default=0))
    ]


def labels(rows: Cells) -> set[int]:
    """The columns that hold no text of a card, and are not needed as a side."""
    columns = columns_of(rows)
    if len(columns) < 3:
        return set()
    others = {at for at, column in enumerate(columns) if column.is_label or column.is_id}
    return others - {*_sides(columns, range(len(columns)))}


def is_header(row: Sequence[str], below: Cells, names: Names) -> bool:
    """Whether the row is a header: its cells are usual names of columns, or are unlike the cells below them."""
    cells = {at: cell for at, cell in enumerate(row) if cell}
    if len({*cells.values()}) < max(2, len(cells)) or not all(map(_NAME.fullmatch, cells.values())):
        return False
    meanings = [_meaning(cell, names) for cell in cells.values()]
    # A card may give one of these names in two languages.
    if len(cells) == 2 and meanings[0] == meanings[1] and meanings[0] not in ("", "other"):
        return False
    known = [cell for cell, meaning in zip(cells.values(), meanings, strict=True) if meaning]
    columns = [(cells[at], column) for at, column in enumerate(columns_of(below)) if at in cells and column.cells]
    by_type = sum(column.share(_is_value) > 0.9 and not _is_value(cell) for cell, column in columns)
    by_form = sum(_is_unlike(cell, column) for cell, column in columns if _case(cell) in map(_case, known))
    if len(cells) == 2:
        return bool(known) and len(known) + by_type + by_form > 1
    return len(known) + 2 * by_type + by_form > len(cells) / 2 and len(known) + by_type > (len(cells) <= _NARROW)


def _meaning(name: str, names: Names) -> str:
    """The side or the language that it names, `other` for any other name of a column, or nothing."""
    lists = [lexicon.phrases(f"fields.{key}") for key in ("columns", "data", "distinguishing", "asides")]

    def is_name(text: str) -> bool:
        return any(text in each for each in lists) or bool(names.side(text.removesuffix("s")) or _is_language(text))

    if len(name) == 1:
        return "other" if name == "#" else ""
    words = [word for word in words_in(name) if len(word) > 1]
    is_known = is_name(plain(name)) or names.label(name) or (0 < len(words) < 4 and all(map(is_name, words)))
    return names.side(name) or language_named(name) or ("other" if is_known else "")


def _is_value(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in (_NUMBER, _ID, _ATTACHED, _CONTACT, _LOGGED))


def _case(text: str) -> tuple[bool, bool]:
    return text[0].isupper(), text.isupper()


def _is_unlike(name: str, column: Column) -> bool:
    """Whether a name differs from nearly all cells of its column in length, case or script."""
    return len(column.cells) > 2 and (
        column.share(lambda cell: len(cell.split()) > len(name.split()) + 1) > 0.9
        or (name[0].isupper() and column.share(lambda cell: cell[0].islower()) > 0.9)
        or (name.isascii() and column.share(lambda cell: ord(cell[0]) > 0x36F) > 0.9)
    )


def named_sides(header: Sequence[str], columns: list[Column], names: Names) -> tuple[int, int] | None:
    """The sides, if the name of a column is that of one side, holds such a name, or is a language."""
    places = [at for at, name in enumerate(header[: len(columns)]) if columns[at].cells and not names.is_aside(name)]
    fronts, backs = (
        sorted((at for at in places if names.is_sure(side, header[at])), key=lambda at: names.rank(side, header[at]))
        for side in ("term", "definition")
    )
    texts = [at for at in places if columns[at].is_text and plain(header[at]) not in lexicon.phrases("fields.data")]
    languages = [at for at in texts if language_named(header[at]) or any(map(_is_language, words_in(header[at])))]
    if not (fronts or backs or any(len(header[at]) > 2 for at in languages) or len(languages) == len(texts) == 2):
        return None
    # If only one column is named for a language, it holds the answers; of several, the first holds the terms.
    asked = languages if len(languages) > 1 else []
    front = next((at for at in (*fronts, *asked, *texts) if at not in backs and columns[at].is_worded), None)
    back = next((at for at in (*backs, *languages, *texts) if at != front), None)
    return None if front is None or back is None else (front, back)


def _is_language(word: str) -> bool:
    return len(word) > 2 and bool(language_named(word))


def sides(header: Sequence[str], rows: Cells, names: Names) -> tuple[int, int]:
    """The columns of the term and the definition. `header` is empty if there is none."""
    if named := names.sides(tuple(header)):
        return named
    columns = columns_of(rows)
    if len(columns) < 2:
        raise NotNotes("its rows have one column")
    if named := named_sides(header, columns, names):
        return named
    if _is_data(header, columns):
        raise NotNotes(_DATA)
    places = [at for at in range(len(columns)) if at >= len(header) or not names.is_aside(header[at])]
    return _sides(columns, places if len(places) > 1 else range(len(columns)))


def _sides(columns: list[Column], places: Sequence[int]) -> tuple[int, int]:
    """The first two columns of text. If there is only one, the back is a later column, of labels or numbers."""
    texts = [at for at in places if columns[at].is_text]
    filled = [at for at in places if columns[at].cells]
    worded = [at for at in filled if columns[at].is_worded]
    following = [at for at in (*worded, *filled) if texts and at > texts[0]]
    choices = (texts, texts + following[:1], worded, filled, [0, 1])
    first, second, *_ = next(choice for choice in choices if len(choice) > 1)
    return first, second


def _is_data(header: Sequence[str], columns: list[Column]) -> bool:
    """Whether the table holds measurements, a log or a list of people, and so is no deck."""
    rows = columns[0].rows
    filled = [column for column in columns if len(column.cells) > rows / 2]
    texts = [column for column in filled if column.is_text]
    if any(column.share(_ASKED.search) > 0.5 for column in texts):
        return False
    if not lexicon.phrases("fields.data").isdisjoint(map(plain, header)) and (rows >= _FEW or len(filled) > 2):
        return True
    if len(filled) > 2 and (
        any(column.share(_CONTACT.fullmatch) > 0.8 for column in filled)
        or any(column.share(_LOGGED.fullmatch) > 0.8 for column in filled[:2])
    ):
        return True
    if len(filled) > _NARROW:
        is_roster = any(column.is_people for column in filled) and not any(column.is_prose for column in texts)
        is_numeric = sum(not column.is_worded for column in filled) > len(filled) / 2
        is_explained = any(column.is_prose for column in texts)
        return bool(header) or len(texts) < 2 or is_roster or (is_numeric and not is_explained)
    worded = sum(column.is_worded for column in columns)
    return rows >= _FEW and worded < 2 and (len(filled) > 2 or not columns[0].share(lambda cell: " " in cell))

"""Cards in rows: CSV, TSV, Anki and Quizlet exports, and `term; definition` lines."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from curate.model.entry import AnkiNote, Entry, Flaw
from curate.model.errors import NotNotes, ReadError
from curate.model.passage import Passage, Span
from curate.readers import records, verbatim
from curate.readers.html import is_plainly_html
from curate.readers.source import Reading, Source

SEPARATORS = {"tsv": "\t", "csv": ",", "semicolons": ";", "pipes": "|", "colons": ":", "spaces": " "}

_ANKI_NAMES = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_ANKI_KEYS = (
    "separator|html|markup|tags|columns|notetype|deck|(?:notetype|deck|tags|guid) column|match scope|if matches"
)
_HEADER = re.compile(rf"(?:#({_ANKI_KEYS}):|\"?(sep)=)([^\n]*)\n?", re.IGNORECASE)
_PAIR = re.compile(r"(?m)^([^\n]+?)(?:; | [-–—] |;|$)([^\n]*)")
_NUMERIC = re.compile(r"[\s\d.,:/%$€+eE-]*|true|false|yes|no|na|null", re.IGNORECASE)
_LINE = re.compile(r"(?m)^[^\S\n]*\S.*")
_SAMPLE = 200
_TITLE_ROWS = 6

Row = list[Passage]


def headers(text: str) -> tuple[dict[str, str], int]:
    """Anki's `#key:value` lines and Excel's `sep=`, and the offset after them."""
    found, at = {}, 0
    while match := _HEADER.match(text, at):
        found[(match[1] or "separator").lower()], at = match[3].rstrip(" ") or match[3][:1], match.end()
    return found, at


def guess(text: str, likeliest: str) -> tuple[str, float]:
    """The format whose separator gives the most rows the same width, and that share of the rows."""
    declared, start = headers(text)
    if "separator" in declared:
        written = declared["separator"].strip('"')
        separator = _ANKI_NAMES.get(written.strip("\t,;").lower(), written[:1])
        return next((name for name, each in SEPARATORS.items() if each == separator), likeliest), 1.0

    def fit(name: str) -> float:
        rows = list(islice(_rows(text, SEPARATORS[name], start), _SAMPLE))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        has_header = any(records.sides(tuple(cell.text for cell in row)) for row in rows[:_TITLE_ROWS])
        return 2.0 if has_header else (max(widths.values()) + widths.total()) / 2 / len(rows) if widths else 0.0

    # A tab is seldom a part of the text, so it wins a tie.
    fits = {name: fit(name) for name in dict.fromkeys(("tsv", likeliest, "semicolons", "csv", "pipes"))}
    best = max(fits, key=fits.__getitem__)
    return (best, min(1.0, fits[best])) if fits[best] else (likeliest, 0.0)


def _rows(text: str, separator: str, start: int) -> Iterator[Row]:
    """The `csv` module gives no positions, so cells are matched here, by the same rules."""
    mark = re.escape(separator)
    cell = re.compile(rf'(?: *"((?:[^"]|"")*+)" *(?=[{mark}\n]|\Z)|([^{mark}\n]*))([{mark}\n]|\Z)')
    row: Row = []
    for match in cell.finditer(text, start):
        value = Passage.of(text, *match.span(2 if match[1] is None else 1))
        row.append(value.replaced((*quotes.span(), '"') for quotes in re.finditer('""', match[1] or "")))
        if match[3] != separator:
            if any(each.text.strip() for each in row):
                yield row
            row = []


def read(source: Source) -> Reading:
    if source.format == "pairs":
        pairs = (match for match in _PAIR.finditer(source.text) if match[0].strip() and match[0][0] != "#")
        return Reading(
            [
                records.card(Passage.of(source.text, *match.span(1)), Passage.of(source.text, *match.span(2)))
                for match in pairs
            ]
        )
    declared, start = headers(source.text)
    # A table pasted from a chat comes between fences.
    rows = [
        row for row in _rows(source.text, SEPARATORS[source.format], start) if len(row) > 1 or row[0].text[:3] != "```"
    ]
    _require_closed_quotes(rows, source)
    is_anki = bool(declared.keys() - {"separator"}) or source.text.startswith("#separator")
    # Anki quotes all that needs it in the files that it writes, which are those with GUIDs.
    joined = {} if "guid column" in declared else _joined_by_quotes(rows, source)
    flaws = tuple(_stray_quote(rows[at], source) for at in joined)
    if is_anki:
        return Reading(list(_anki_notes(rows, declared, source)), flaws=flaws)
    # Most programs that write tabs know no quoting. With other separators, the quotes may be meant.
    if source.format == "tsv":
        rows = [line for at, row in enumerate(rows) for line in joined.get(at, [row])]
    return Reading(list(_cards(rows, source)), flaws=flaws)


def _joined_by_quotes(rows: list[Row], source: Source) -> dict[int, list[Row]]:
    """The rows in which two quotes enclose what would be whole rows without them, and those rows."""
    separator, text = SEPARATORS[source.format], source.text
    # In prose, a space follows a comma or a semicolon.
    divider = re.compile("\t" if separator == "\t" else rf"{re.escape(separator)}(?! )")
    widest, quotes, found = max([2, *map(len, rows)]), text.count('"'), {}
    for at, row in enumerate(rows):
        if not any(separator in cell.text and ("\n" in cell.text or len(row) == 1) for cell in row):
            continue
        start, end = text.rfind("\n", 0, row[0].offset(0)) + 1, text.find("\n", row[-1].span().end)
        lines = []
        for line in _LINE.finditer(text, start, len(text) if end < 0 else end):
            cuts = [line.start() - 1, *(mark.start() for mark in divider.finditer(text, *line.span())), line.end()]
            lines.append([Passage.of(text, cut + 1, following) for cut, following in pairwise(cuts)])
        # Where quoting is in use, two lines that each have a comma are likelier to be one answer.
        is_meant = separator != "\t" and len(lines) < 3 and quotes > 2
        if not is_meant and all(1 < len(line) <= widest and line[0].text.strip() for line in lines):
            found[at] = lines
    return found


def _stray_quote(row: Row, source: Source) -> Flaw:
    cell = next(cell for cell in row if SEPARATORS[source.format] in cell.text)
    start, end = cell.span()
    message = f"this quote runs to the one on line {source.line(end)}, which makes one field of all between them"
    return Flaw(Span(start - 1, start), message, 'put the field in quotes, and write each quote inside it as `""`')


def _require_closed_quotes(rows: list[Row], source: Source) -> None:
    last = source.text.rfind('"')
    for cell in (cell for row in rows for cell in row) if last >= 0 and source.format != "tsv" else ():
        if cell.text.startswith('"') and cell.offset(0) == last:
            raise ReadError("a quoted field is never closed; the file may be cut short", source.line(last))


def _anki_notes(rows: list[Row], declared: dict[str, str], source: Source) -> Iterator[Entry]:
    special = {
        int(at) - 1: key.split()[0] for key, at in declared.items() if key.endswith(" column") and at.strip().isdigit()
    }
    names = declared.get("columns", "").split(SEPARATORS[source.format])
    names = [name for at, name in enumerate(names) if at not in special and name]
    is_html = {"true": True, "false": False}.get(declared.get("html", "").strip("\t,; ").lower())
    is_export = is_escaped = declared.get("markup") == "markdown"
    for row in rows:
        if row[0].text.startswith("#") and source.text[row[0].offset(0) - 1] != '"':
            # In an export, a comment tells whether the rows below hold Anki's own fields, and under which names.
            if is_export and row[0].text.startswith("#markup:"):
                details = verbatim.details_in(row[0].text.partition(" ")[2]) or {}
                is_escaped = not isinstance(details.get("names"), list)
                names = [] if is_escaped else list(map(str, details["names"]))
            continue
        data = {name: row[at].text.strip() for at, name in special.items() if at < len(row)}
        values = [cell for at, cell in enumerate(row) if at not in special]
        deck = tuple(filter(None, data.get("deck", "").split("::")))
        if values and is_escaped:
            yield verbatim.anki_note(values, data, deck)
        elif values:
            tags = f"{data.get('tags', '')} {declared.get('tags', '')}".split()
            are_known = "tags" in data or "guid" not in data
            original = AnkiNote(
                tuple(_as_html(source.as_saved(cell), is_html) for cell in values),
                tuple(names),
                data.get("notetype") or declared.get("notetype", ""),
                data.get("deck") or declared.get("deck", ""),
                tuple(tags) if are_known else None,
            )
            yield records.note(values, original, data | {"tags": " ".join(tags)}, deck, is_html)


def _as_html(cell: str, is_html: bool | None) -> str:
    """What Anki makes of a cell that it imports."""
    if is_html or (is_html is None and is_plainly_html(cell)):
        return cell
    return html.escape(cell, quote=is_html is False).replace("\n", "<br>")


def _cards(rows: list[Row], source: Source) -> Iterator[Entry]:
    labels = [tuple(cell.text.strip() for cell in row) for row in rows[:_TITLE_ROWS]]
    header = next((at for at, names in enumerate(labels) if records.sides(names)), None)
    names = labels[header] if header is not None else ()
    rows = rows[header + 1 :] if header is not None else _without_titles(rows, source)
    front, back = records.sides(names) or _text_columns(rows[:_SAMPLE])
    width = len(names) or Counter(map(len, rows[:_SAMPLE])).most_common(1)[0][0]
    for row in rows:
        if tuple(cell.text.strip() for cell in row) == names:
            continue
        answer = row[back] if back < len(row) else None
        # An unquoted separator in the last column is a part of its text.
        if answer and back == width - 1 and any(cell.text.strip() for cell in row[width:]):
            answer = Passage.of(source.text, answer.offset(0), row[-1].span().end)
        others = {
            name: cell.text.strip()
            for at, (name, cell) in enumerate(zip(names, row, strict=False))
            if name and at not in (front, back)
        }
        yield records.card(row[front] if front < len(row) else row[0].cut(0, 0), answer, others)


def _without_titles(rows: list[Row], source: Source) -> list[Row]:
    """With no header, a title is known by the empty row under it, and a comment by its `#`."""
    first = next((at for at, row in enumerate(rows) if sum(bool(cell.text.strip()) for cell in row) > 1), 0)
    between = source.text[rows[first - 1][0].span().end : rows[first][0].offset(0)] if first else ""
    kept = rows[first:] if between.count("\n") > 1 else rows
    names = [cell.text.strip().lower() for cell in kept[0]] if kept else []
    if (
        len(names) > 1
        and names[0] in ("term", "question", "front")
        and names[1] in ("tags", "source", "sources", "aliases")
    ):
        raise ReadError("the header has no column for the definition", source.line(kept[0][0].offset(0)))
    return [row for row in kept if len(row) > 1 or row[0].text[0] != "#"]


def _text_columns(rows: list[Row]) -> tuple[int, int]:
    """With no header that says so, the sides are the first two columns of words."""
    width = max(map(len, rows), default=0)
    columns = [[row[at].text for row in rows if at < len(row) and row[at].text.strip()] for at in range(width)]
    filled = [at for at, cells in enumerate(columns) if cells]
    worded = [at for at in filled if sum(not _NUMERIC.fullmatch(cell) for cell in columns[at]) > len(columns[at]) / 2]
    usual = Counter(sum(bool(cell.text.strip()) for cell in row) for row in rows).most_common(1)
    if width < 2:
        raise NotNotes("its rows have one column")
    if usual[0][0] > 3 or (
        len(rows) > 10 and len(worded) < 2 and (len(filled) > 2 or not any(" " in cell for cell in columns[0]))
    ):
        raise NotNotes("it is a table of data; name two columns `term` and `definition` to have it read")
    first, second, *_ = worded if len(worded) > 1 else filled if len(filled) > 1 else (0, 1)
    return first, second

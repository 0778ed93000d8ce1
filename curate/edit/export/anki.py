"""Anki's text import format, with HTML fields and maths as MathJax."""

import html
import re
from itertools import count

from curate.edit.export.item import UNSAFE, Item, as_json, references
from curate.model.passage import Passage
from curate.readers.regions import labelled
from curate.readers.verbatim import PICTURE

_HEADER = (
    "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:6\n#markup:markdown\n"
)
# Other note types have fields that two columns would overwrite.
_BASIC = ("Basic (and reversed card)", "Basic (type in the answer)")
_FORMULA = "^[=+@-]"


def render(items: list[Item]) -> str:
    rows = (_row(each) for each in items if each.shape != "container")
    return _HEADER + "".join("\t".join(map(_quoted, row)) + "\n" for row in rows)


def _row(item: Item) -> list[str]:
    front, notetype = item.front, item.fields.get("notetype")
    if item.shape == "cloze":
        numbers = count(max(map(int, re.findall(r"\{\{c(\d{1,9})", front)), default=0) + 1)
        front, notetype = re.sub(r"\{\{cloze ", lambda _: f"{{{{c{next(numbers)}::", front), "Cloze"
    elif notetype not in _BASIC:
        notetype = "Basic"
    decks = tuple(" ".join(re.sub(f"{UNSAFE}|:(?=:|$)|^:", " ", name).split()) or "_" for name in item.parents)
    tags = [re.sub(rf"{UNSAFE}|\s", "_", tag) for tag in item.fields.get("tags", [])]
    details = {name: value for name, value in item.fields.items() if name != "guid" and (name, value) != ("tags", tags)}
    if decks != item.parents:
        details["parents"] = item.parents
    hidden = f'<span hidden data-entry="{html.escape(as_json(details))}"></span>' if details else ""
    back = _field(item.back, clozes=False) + hidden
    front = _field(front, clozes=item.shape == "cloze")
    return [item.guid, str(notetype), _name("::".join(decks)), front, back, _name(" ".join(tags))]


def _field(text: str, clozes: bool) -> str:
    parts, done = [], 0
    for kind, start, end, inner in labelled(Passage.of(text, 0, len(text))).of_kind("maths", "image"):
        written = text[start:end]
        if kind == "image":
            new = written if PICTURE.fullmatch(written) and not re.search(UNSAFE, written) else _escaped(written)
        else:
            is_display = written.startswith(("$$", "\\[", "\\\\[", "[$$]", "```", "\\begin"))
            new = ("\\[{}\\]" if is_display else "\\({}\\)").format(_escaped(text[slice(*inner)]))
        parts += [_escaped(text[done:start]), new]
        done = end
    field = "".join([*parts, _escaped(text[done:])])
    # As a reference, a leading sign is text to a spreadsheet and still the sign to Anki.
    return references(_FORMULA if clozes else rf"{_FORMULA}|\{{(?=\{{c\d)", field)


def _escaped(text: str) -> str:
    text = references(f"{UNSAFE}|\t", html.escape(text, quote=False))
    return re.sub(r"(?<=[\n ]) ", "&nbsp;", text).replace("\n", "<br>")


def _name(text: str) -> str:
    """Decks and tags are not HTML, but Anki drops the space that keeps them text in a spreadsheet."""
    return f" {text}" if re.match(_FORMULA, text) else text


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if '"' in cell or cell.startswith(("#", " ")) else cell

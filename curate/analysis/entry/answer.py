"""What shape an answer has: blank, short, a list of links, or a reference."""

import re

from curate.model.note import Note
from curate.model.patterns import lazy
from curate.text import lexicon

WRITE_IT = "write it, or delete the entry"
_SHORT = 200
_NUMBER = lazy(r"(?m)^\s*\d[.)]")
_LINK_ITEM = lazy(r"\s*(?:[-*+]|\d+\.) +(?:<?https?://|\[[^\]]*\]\(http|`[^`<]*<http)")
_BLOCK_ID = lazy(r" \^[a-zA-Z][\w-]+$")
_BULLETS = " \t\n-*+•>\u200b"


def short_prose(note: Note) -> str | None:
    """The answer, if it is short and has no formula, code, picture or link."""
    body = note.entry.body
    if len(body.text) > _SHORT or any(region.kind != "markup" for region in body.regions):
        return None
    return _BLOCK_ID.sub("", body.masked().strip())


def is_blank(note: Note) -> bool:
    """Whether the answer shows nothing but empty list items, or an id. On a card, one line of signs is an answer."""
    entry = note.entry
    if note.format == "markdown" and _BLOCK_ID.match(f" {entry.body.text[:_SHORT]}"):
        return True
    text = entry.body.masked(fill="x").strip() if len(entry.body.text) < 2000 else "x"
    if "\n" in text:
        return not _NUMBER.sub("", text).strip(_BULLETS)
    return not text.strip("\u200b" if entry.kind == "card" else _BULLETS)


def is_link_list(note: Note) -> bool:
    """Whether it is mostly links, one to a line. Such a list collects reading, and defines nothing."""
    lines = [line for line in note.entry.body.text.splitlines() if line.strip()]
    return sum(bool(_LINK_ITEM.match(line)) for line in lines) >= max(2, 0.8 * len(lines))


def sole_reference(note: Note) -> str | None:
    """The X of an answer that says only `see X`."""
    body = note.entry.body
    is_plain = len(body.text) < 80 and all(body.text.startswith("[[", region.start) for region in body.regions)
    found = lexicon.expression("stubs.see").fullmatch(body.text) if is_plain else None
    return re.split(r"[|#]|\]\]", found[1])[0].strip('[]*_"“” ') if found else None


def ending(note: Note) -> tuple[str, int]:
    """The answer's last line, and its offset. It is empty unless that is prose, and no entries stand under it."""
    body = note.entry.body
    start = body.text.rfind("\n") + 1
    last = body.regions[-1] if body.regions else None
    if note.entry.has_children or (last and last.end >= len(body.text.rstrip(" .,;:*_)"))):
        return "", start
    return body.masked(fill="x")[start:].rstrip(), start


def is_promise(text: str) -> bool:
    """Whether the text only promises an answer: `tbd`, `t.b.d.`, `(will add this later)`, `TODO: the proof`.

    It may say what it waits for, as in `Definition to come once Legal has replied`. `Pending until paid` is an answer.
    """
    plain = re.sub(r"(?<=\b\w)\.(?=\w\b)", "", text.lower().strip("_"))
    promise = lexicon.pattern("stubs.waiting").split(plain, 1)[0]
    if lexicon.pattern("stubs.markers").match(promise) or lexicon.pattern("stubs.promised").search(promise):
        plain = promise
    rest, found = lexicon.pattern("stubs.placeholders").subn(" ", plain)
    is_task = re.match(r"\W*(?:todo|fixme|tbd)\s*[:(-]", plain) and "\n" not in text
    return bool(is_task) or (found > 0 and set(re.findall(r"[\w']+", rest)) <= lexicon.phrases("stubs.filler"))

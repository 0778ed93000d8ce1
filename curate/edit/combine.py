"""What several entries on one concept say together."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from curate.model.entry import Entry
from curate.model.passage import Passage

_LISTS = ("aliases", "tags", "sources", "see_also")
# After a sentence, a paragraph or a list item. A line that is only wrapped goes on, and so does `e.g. This`.
_BREAK = re.compile(r"(?<=[^\s.]{2}[.!?])\s+(?=[^\sa-z])|\n[ \t]*\n\s*|\n(?=[ \t]*(?:[-*+]|\d+[.)]) )")
_BLOCK = re.compile(r"\s*(?:[-*+] |\d+[.)] |```|~~~|\$\$|[|>#])")


def combined(entries: Sequence[Entry]) -> tuple[str, dict[str, Any]]:
    """The first entry's body, then each sentence that only a later one has; and the fields of them all.

    Other terms become aliases. A field on which the entries differ becomes a list, except for `status`.
    """
    text = entries[0].body.text
    for addition in additions(entries):
        is_prose = "\n" not in text + addition and text.endswith(tuple(".!?")) and not _BLOCK.match(addition)
        text += ("" if not text else " " if is_prose else "\n\n") + addition
    return text, _fields(entries)


def additions(entries: Sequence[Entry]) -> Iterator[str]:
    """What each later entry adds to those before it, in its own layout."""
    seen = set(map(_key, sentences(entries[0].body)))
    for entry in entries[1:]:
        own, text = sentences(entry.body), ""
        for sentence in own:
            if _key(sentence) not in seen:
                text += sentence
            elif "\n" in (gap := sentence[len(sentence.rstrip()) :]) and not text.endswith("\n\n"):
                text = text.rstrip() + gap
        seen.update(map(_key, own))
        if text.strip():
            yield text.strip()


def sentences(body: Passage) -> list[str]:
    """Each with the space that follows it. Maths and code are never cut."""
    cuts = [0, *(found.end() for found in _BREAK.finditer(body.masked(keep=("markup",), fill="X")))]
    parts = (body.text[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True))
    return [part for part in parts if part.strip()]


def _key(sentence: str) -> str:
    """Case is kept, as it tells `mW` from `MW`, except in an opening word."""
    plain = " ".join(sentence.split()).removesuffix(".")
    return plain[0].lower() + plain[1:] if re.match(r"[A-Z][a-z]{2}|An? [a-z]", plain) else plain


def _fields(entries: Sequence[Entry]) -> dict[str, Any]:
    values: dict[str, list[Any]] = {}
    lists, names = set(_LISTS), {entries[0].term.text.casefold()}
    for entry in entries:
        for name, value in entry.fields.items():
            lists |= {name} if isinstance(value, list) else set()
            known = values.setdefault(name, [])
            known += [item for item in (value if isinstance(value, list) else [value]) if item not in known]
        term = entry.term.text
        if entry.is_titled and term.casefold() not in names and term not in values.get("aliases", ()):
            values.setdefault("aliases", []).append(term)
            names.add(term.casefold())
    return {
        name: items if name in lists or (len(items) > 1 and name != "status") else items[0]
        for name, items in values.items()
    }

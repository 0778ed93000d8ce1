"""The references of an entry that lead nowhere."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from curate.analysis.entry.answer import sole_reference
from curate.analysis.pairs.targets import Targets
from curate.model.note import Note
from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.text import lexicon
from curate.text.words import words

# It starts with fixed letters, which are quick to look for, and then looks back for the start of a sentence.
_SEE = lazy(r"(?m)ee(?:(?<=^[Ss]ee)|(?<=[.(;][Ss]ee)|(?<=[.(;] [Ss]ee))(?: also:?)? ([^\W\d][\w -]{2,40}?)(?=[.)]|$)")
_ADDRESS = lazy(r"\]\(([^()\s]+)")
_ELSEWHERE = lazy(r"[a-zA-Z][\w+.-]*:|[/{$]|$")
# An attachment may lie outside the index, and a day is linked to whether or not it has a note.
# Org finds an `id:` through its own database.
_NO_PAGE = lazy(
    r"\.(?:.{1,4}|canvas|excalidraw|ipynb|drawio)$|^\d{4}[-_.]\d\d[-_.]\d\d$|^[A-Z][a-z]+ \d\d?[a-z]{2}, \d{4}$|^id:"
)


def dead_links(note: Note, targets: Targets) -> Iterator[tuple[str, Span]]:
    """Each target of a link or a `See also` that does not exist, and the span of the reference in the file."""
    body = note.entry.body
    for _, start, _, inner in body.of_kind("link"):
        opener, written = body.text[start : start + 2], body.text[slice(*inner)]
        find = {"[[": _dead_wikilink, "](": _dead_address}.get(opener)
        if find and (name := find(written, note.path, targets)):
            yield name, body.span(*inner)
    for written in targets.own_references(note):
        if address := _ADDRESS.search(written):
            name = _dead_address(address[1], note.path, targets)
        else:
            name = "" if "://" in written else _dead_wikilink(written.strip("[]. "), note.path, targets)
        if name:
            yield name, note.entry.term.span()


def dead_mentions(note: Note, targets: Targets) -> Iterator[tuple[str, Span]]:
    """Likewise for each "see X" in its prose."""
    body = note.entry.body
    may_say_see = ("see " in body.text or "See " in body.text) and not sole_reference(note)
    for found in _SEE.finditer(body.masked(fill="¤")) if may_say_see else ():
        said = words(found[1])
        is_name = len(said) < 5 and (lexicon.phrases("stubs.places") | lexicon.phrases("english.stop")).isdisjoint(said)
        if is_name and not targets.has_entry(found[1]):
            yield found[1], body.span(*found.span(1))


def _dead_wikilink(written: str, source: str, targets: Targets) -> str:
    # In a table, the bar before a link's label is escaped.
    target = re.split(r"\\?\|", written)[0].strip()
    name, *anchors = target.split("#")
    page = name.removesuffix(".md").rpartition("/")[2]
    if name and not _NO_PAGE.search(page) and not targets.has_page(page):
        return name
    return target if anchors and targets.lacks_anchor(page or source, anchors[-1]) else ""


def _dead_address(written: str, source: str, targets: Targets) -> str:
    if _ELSEWHERE.match(written):
        return ""
    address, _, anchor = unquote(written.strip("<>")).partition("#")
    name = address.partition("?")[0]
    if name and not targets.has_file(name, source):
        return name
    return f"{name}#{anchor}" if anchor and targets.lacks_anchor(name or source, anchor) else ""

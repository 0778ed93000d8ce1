"""Keeps links working when the entry that they lead to gives way to another."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from curate.edit import removal
from curate.edit.proof import Edit
from curate.engine.collection import Collection
from curate.model.errors import CurateError
from curate.model.note import Note
from curate.model.passage import Span

_WIKI = re.compile(r"\[\[(?P<to>(?P<page>[^\[\]|#\n]*)(?:#(?P<part>[^\[\]|\n]*))?)(?P<label>\|[^\[\]\n]*)?\]\]")
_ADDRESS = re.compile(r"(?m)(?:\]\(|^ *\[[^\]\n]+\]: +)<?(?P<to>(?P<page>[^\s()#<>:]*)#(?P<part>[^\s()<>]+))")


def redirected(collection: Collection, gone: Note, kept: Note) -> Iterator[tuple[str, Edit]]:
    """Raises `CurateError` if a link cannot follow."""
    own = removal.lines(collection.analyses[gone.path], gone.number)
    is_renamed = _slug(gone.term) != _slug(kept.term)
    for path, analysis in collection.analyses.items() if is_renamed or gone.path != kept.path else ():
        for found in (*_WIKI.finditer(analysis.document.text), *_ADDRESS.finditer(analysis.document.text)):
            is_own = path == gone.path and own.start <= found.start() < own.end
            if is_own or not _leads_to(gone, found, path, is_renamed, collection):
                continue
            holders = [note for note in analysis.notes if note.entry.span.start <= found.start()]
            if not holders or (found["part"] and kept.entry.shape != "section") or re.search(r"[][|#]", kept.term):
                raise CurateError(f"the link at {path}:{analysis.document.line(found.start())} would break")
            yield path, Edit(holders[-1].number, Span(*found.span("to")), _address(kept, found, path))


def _leads_to(note: Note, link: re.Match[str], path: str, is_renamed: bool, collection: Collection) -> bool:
    page = unquote(link["page"]).strip()
    if link["part"] is None:
        is_named = is_renamed and page.casefold() == note.term.casefold()
        return is_named and not any(_is_page(page, other) for other in collection.analyses)
    if not page:
        is_there = path == note.path
    elif link.re is _WIKI:
        is_there = _is_page(page, note.path)
    else:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), page))
        is_there = note.path in (target, f"{target.removesuffix('.html')}.md")
    return is_there and _slug(unquote(link["part"]).rpartition("#")[2]) == _slug(note.term)


def _is_page(name: str, path: str) -> bool:
    return f"/{path}".casefold().removesuffix(".md").endswith(f"/{name}".casefold().removesuffix(".md"))


def _address(note: Note, link: re.Match[str], path: str) -> str:
    if link.re is _ADDRESS:
        page = "" if path == note.path else posixpath.relpath(note.path, posixpath.dirname(path) or ".")
        return f"{quote(page)}#{_slug(note.term)}"
    if link["part"] is None:
        return note.term + ("" if link["label"] else f"|{link['to']}")
    return f"{'' if path == note.path else PurePosixPath(note.path).stem}#{note.term}"


def _slug(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")

"""What a reference may lead to: an entry, a heading or a file."""

import os
from pathlib import PurePosixPath

from curate.model.note import Note
from curate.rules.collection import Collection
from curate.text import lexicon
from curate.text.terms import topic


class Targets:
    def __init__(self, collection: Collection) -> None:
        self._context, self.looked_for = collection.context, collection.looked_for
        self._keys = {key for note in collection.notes for key in note.keys.names}
        self._keys |= {note.keys.term for note in collection.notes}
        self._keys |= {topic(PurePosixPath(path).stem).key for path in {note.path for note in collection.notes}}

    def has_entry(self, name: str) -> bool:
        return topic(name).key in self._keys or any(
            f"={concept}" in self._keys for concept in self._context.library.named(name)
        )

    def has_file(self, path: str) -> bool:
        """Site generators link to `page.html` or `page` for `page.md`."""
        for name in (path, f"{os.path.splitext(path)[0]}.md"):
            if self.looked_for.setdefault(name, os.path.exists(name)):
                return True
        return False


def sole_reference(note: Note) -> str | None:
    """The X of an answer that says only `see X`."""
    body = note.entry.body
    is_plain = len(body.text) < 80 and all(body.text.startswith("[[", region.start) for region in body.regions)
    found = lexicon.expression("stubs.see").fullmatch(body.text) if is_plain else None
    return found[1].partition("|")[0].partition("#")[0].strip('[]*_"“” ') if found else None

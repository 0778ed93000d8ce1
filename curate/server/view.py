"""One buffer, checked within its collection."""

import os
from functools import cached_property
from pathlib import Path

from curate.engine.collection import Collection
from curate.engine.result import check
from curate.model.entry import Document
from curate.model.finding import Finding, Location
from curate.server.buffer import Buffer


class View:
    """`buffers` are the open files of the collection by their names, of which this one's is `name`."""

    def __init__(self, collection: Collection, root: Path, name: str, buffers: dict[str, Buffer]) -> None:
        self.collection, self.root, self.name, self.buffers = collection, root, name, buffers
        self.buffer = buffers[name]

    @property
    def is_read(self) -> bool:
        return self.name in self.collection.files

    @cached_property
    def findings(self) -> list[Finding]:
        """The findings that blame an entry of this file."""
        found = check(self.collection).findings if self.is_read else []
        return [finding for finding in found if any(each.path == self.name for each in finding.blamed)]

    def with_text(self, text: str) -> "View":
        """The view that there would be if the buffer held this text."""
        buffer = self.buffer._replace(text=text)
        edited = self.collection.edited(
            self.collection.unsaved | {self.name: buffer.data}, only=[self.name], rescan=False
        )
        return View(edited, self.root, self.name, self.buffers | {self.name: buffer})

    def side(self, finding: Finding) -> int:
        """Which of the blamed places is the first in this file."""
        return [each.path for each in finding.blamed].index(self.name)

    def place(self, finding: Finding) -> Location:
        side = self.side(finding)
        return finding.related[side - 1].location if side else finding.location

    def document(self, name: str) -> Document:
        return self.collection.analyses[name].document

    def uri(self, name: str) -> str:
        """The file's URI, as the editor spells it if the file is open."""
        return self.buffers[name].uri if name in self.buffers else Path(os.path.normpath(self.root / name)).as_uri()

"""One run of proofreading, which is the same for every way of reaching a model."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from curate.analysis.proofreading.pieces import Piece
from curate.analysis.proofreading.recall import Recall
from curate.engine.collection import Collection
from curate.engine.files import git
from curate.engine.files.discovery import absolute
from curate.engine.policy.gaps import Gap, gaps
from curate.engine.policy.selection import graded
from curate.model.bugs import Bug, contained
from curate.model.formats import is_package
from curate.model.proofreading import ModelClaim, RecordRow
from curate.model.wording import counted
from curate.proofread import drafting, exam, formulas
from curate.proofread.claims import Claims
from curate.proofread.drafts import drafts_in
from curate.proofread.passages import selections
from curate.proofread.reply import BadReplyError, Reply, Trouble, answer
from curate.proofread.request import Manifest, Request, request
from curate.proofread.rows import merged, up_to_date


class Run:
    """Until the model has passed the exam, whatever is taken from it is recorded as forced.

    If it is to `write`, it also asks for drafts. `drafted` has the gaps that it has had a reply for, by their keys.
    """

    def __init__(self, collection: Collection, model: str, force: bool, write: bool = False) -> None:
        self.collection, self.model, self._force, self._write = collection, model, force, write
        self.drafted: dict[str, Gap] = {}
        self.has_passed = collection.record.has_passed(model)
        self.tokens = Counter[str]()
        self._is_new = not collection.record.file.exists()
        self._recall = Recall(collection.record.rows, collection.analyses)
        self._read: dict[str, Piece] = {}
        self._unsaved: list[RecordRow] = []
        self._troubles = Counter[tuple[Trouble, str]]()
        self._lost = self._changed = 0

    @cached_property
    def requests(self) -> list[Request]:
        wanted = [gap for gap in self._gaps.values() if not gap.row] if self._write else []
        reading = map(request, selections(self.collection, self._is_due))
        return [*reading, *(drafting.requests(self.collection, wanted) if wanted else ())]

    @cached_property
    def _gaps(self) -> dict[str, Gap]:
        collection = self.collection
        found = gaps(graded(collection.findings, collection.config), collection.analyses, collection.record.rows)
        return {gap.key: gap for gap in found if all(note.path in collection.chosen for note in gap.notes)}

    def _is_due(self, piece: Piece) -> bool:
        """What a model that failed the exam has read is read again, unless that model is forced once more."""
        row = self.collection.recall.reading(piece)
        return row is None or (row.forced and (self.has_passed or not self._force or row.model != self.model))

    @cached_property
    def _pieces(self) -> dict[str, Piece]:
        """By digest, of the whole collection, as a batch may have been written for other paths."""
        collection = self.collection
        collection.analyses.read(collection.analyses)
        paths = [*collection.files, *(path for path in collection.analyses if path not in collection.chosen)]
        return {
            piece.digest: piece for path in reversed(paths) for piece in reversed(collection.recall.pieces_in(path))
        }

    def examine(self, reply: Reply) -> list[str]:
        """What the model fails the exam on. A pass is recorded, so that it is sat only once."""
        self._count(reply)
        try:
            failings = exam.failings(answer(reply, exam.paper().manifest))
        except BadReplyError as error:
            failings = [f"the request {error.trouble.value}"]
        if not failings:
            self.has_passed = True
            self._unsaved.append(RecordRow(model=self.model))
        return failings

    def take(self, reply: Reply, manifest: Manifest) -> None:
        self._count(reply)
        try:
            (self._take_reading if manifest.job == "reading" else self._take_drafts)(reply, manifest)
        except BadReplyError as error:
            self._troubles[error.trouble, reply.error] += 1

    def _take_drafts(self, reply: Reply, manifest: Manifest) -> None:
        """Only from a model that has passed the exam."""
        for gap, draft in drafts_in(reply, manifest, self._gaps, self.collection.context) if self.has_passed else ():
            self._unsaved.append(RecordRow(gap.notes[0].path, model=self.model, draft=draft))
            self.drafted[gap.key] = gap._replace(row=self._unsaved[-1])

    def _take_reading(self, reply: Reply, manifest: Manifest) -> None:
        claims = Claims(answer(reply, manifest), manifest, self._pieces)
        self._lost += claims.lost
        self._changed += claims.changed
        for piece, row in claims.readings(self.model, forced=not self.has_passed):
            row = replace(row, claims=tuple(self._tested(claim, piece) for claim in row.claims))
            self._unsaved.append(merged(row, piece, self._recall))
            self._recall.rows[self._unsaved[-1].piece] = self._unsaved[-1]
            if not row.partial:
                self._read[piece.digest] = piece

    def _count(self, reply: Reply) -> None:
        if usage := reply.completion.usage:
            self.tokens.update({"in": usage.prompt_tokens or 0, "out": usage.completion_tokens or 0})

    def _tested(self, claim: ModelClaim, piece: Piece) -> ModelClaim:
        collection, path = self.collection, piece.note.path
        try:
            return formulas.tested(claim, piece, collection.analyses[path], collection.context.library)
        except Exception as error:
            collection.record_bug(Bug("test a model's claim", contained(error), path))
            return claim

    def save(self) -> None:
        if self._unsaved:
            self.collection.record.update(self._unsaved)
            self._unsaved = []

    def finish(self) -> bool:
        """Saves, follows the entries that have moved, and forgets those that are gone. True if the record is new."""
        self.save()
        record = self.collection.record
        if not record.file.exists():
            return False
        recall = Recall(self._recall.rows.values(), self.collection.analyses)
        rows = [
            up_to_date(own, piece, recall) if (own := recall.own(piece)) else recall.earlier(piece)
            for piece in self._pieces.values()
        ]

        def stays(row: RecordRow) -> bool:
            # A row that another run has added meanwhile is not known here.
            is_spent = row.piece in recall.rows or (
                row.draft and not self._pieces.keys() >= {*row.draft.key.split("+")}
            )
            return not is_spent or not self._is_seen(row.file)

        record.update(filter(None, rows), keep=stays)
        if self._is_new:
            git.merge_by_union(record.file)
        return self._is_new

    def _is_seen(self, name: str) -> bool:
        """Whether the run would have met the file's entries. A deck that is gone may come back in a new export."""
        if name in self.collection.analyses:
            return True
        is_whole = any(self.collection.record.file.parent.is_relative_to(absolute(top)) for top in self.collection.tops)
        return is_whole and not self.collection.unreadable and not is_package(name) and not Path(name).exists()

    @property
    def read(self) -> int:
        """How many entries this run has read."""
        return entries_in([*self._read.values()])

    @property
    def unread(self) -> int:
        """How many entries were due, and still are."""
        due = (piece for each in self.requests if each.manifest.job == "reading" for piece in each.asked)
        return entries_in([piece for piece in due if piece.digest not in self._read])

    @property
    def undrafted(self) -> int:
        """How many drafts were asked for, and did not come."""
        asked = (each.manifest.asked.values() for each in self.requests if each.manifest.job == "drafting")
        return sum(key not in self.drafted for keys in asked for key in keys)

    def troubles(self) -> Iterator[str]:
        for (trouble, error), count in self._troubles.items():
            yield f"{counted(count, 'request')} {trouble.value}" + (f": {error}" if error else "")
        if self._lost:
            yield f"dropped {counted(self._lost, 'claim')} whose quote is not in the notes, or which was ill-formed"
        if self._changed:
            yield f"dropped the replies on {counted(self._changed, 'entry')} that changed after the request"


def entries_in(pieces: list[Piece]) -> int:
    """Text outside any entry, such as an introduction, counts only if there is nothing else."""
    return len({id(piece.note) for piece in pieces if piece.note.is_entry} or {id(piece.note) for piece in pieces})

"""The rules' findings on which a model is asked for a second opinion."""

from collections import defaultdict
from dataclasses import dataclass

from curate.analysis.proofreading.pieces import Piece
from curate.engine.collection import Collection
from curate.engine.policy.selection import enabled
from curate.model.finding import Finding, Related
from curate.model.passage import Span
from curate.rules.registry import RULES

_FAMILIES = ("formula", "fact", "conflict", "duplicate", "stub", "spelling")
# A model cannot see these: they are about whole files, or about markup that reading took off.
_UNSEEN = ("duplicate/file", "formula/cloze-braces")
_LONGEST_QUOTE = 80


@dataclass(eq=False)
class Doubt:
    """`pieces` hold its first places, and `quote` is the marked text of the first."""

    identity: str
    rule: str
    pieces: list[Piece]
    quote: str


def doubts(collection: Collection) -> dict[int, list[Doubt]]:
    """By the id of each piece that they blame. Only marked text is used, as a message may quote any file."""
    found, is_shown = defaultdict(list), enabled(collection.config)
    for finding in (each for each in collection.findings if _is_doubtful(each) and is_shown(each.rule)):
        places: list[Finding | Related] = [finding, *finding.related[:1]]
        if all(each.location.path in collection.chosen and each.entry >= 0 for each in places):
            marked = [pair for each in places if (pair := _marked(collection, each))]
            if len(marked) == len(places):
                doubt = Doubt(finding.identity, finding.rule, [piece for piece, _ in marked], marked[0][1])
                for piece in doubt.pieces[: len(finding.marks)]:
                    found[id(piece)].append(doubt)
    return found


def _is_doubtful(finding: Finding) -> bool:
    """An error is not put to a model, and nor is a rule that only ever suggests."""
    is_open = finding.severity != "error" and not (finding.in_draft or finding.model)
    is_judged = finding.family in _FAMILIES and finding.rule not in _UNSEEN and RULES[finding.rule].severity != "info"
    return is_open and is_judged


def _marked(collection: Collection, at: Finding | Related) -> tuple[Piece, str] | None:
    analysis = collection.analyses[at.location.path]
    span: Span = analysis.document.span(at.location)
    for piece in collection.recall.pieces_of(analysis.notes[at.entry]):
        for side in (piece.body, piece.term):
            if part := side.part(span):
                return piece, " ".join(side.text[slice(*part)].split())[:_LONGEST_QUOTE]
    return None

"""Everything that can be known from one file alone."""

from msgspec import Struct

from curate.model.bugs import Bug
from curate.model.catalogue import Catalogue
from curate.model.entry import Document
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.vocabulary import Vocabulary


class Analysis(Struct, frozen=True, array_like=True):
    """`problems` pairs each problem with the name of its rule.

    `near` has each word that the dictionary lacks, with those of the dictionary and the packs that are one slip away.
    """

    document: Document
    notes: list[Note]
    problems: list[tuple[str, Problem]]
    vocabulary: Vocabulary = Vocabulary()
    catalogue: Catalogue = Catalogue()
    bugs: list[Bug] = []
    near: dict[str, list[str]] = {}

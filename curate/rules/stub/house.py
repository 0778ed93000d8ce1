from collections.abc import Iterator

from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule
from curate.rules.collection import Collection, groups
from curate.rules.stub.answer import WRITE_IT
from curate.text import lexicon
from curate.text.terms import is_generic, is_question
from curate.text.words import content, words

_LONGEST = 14
_FEW, _MANY = 3, 8


@rule(
    "stub/house",
    "error",
    bad="".join(f"## {term}\n\nVolunteers are wanted for this page.\n\n" for term in ("Epoch", "Recall", "Dropout"))[
        :-1
    ],
    good="".join(f"## Is {number} prime?\n\nYes, it is prime.\n\n" for number in (3, 5, 7))[:-1],
)
def check(collection: Collection) -> Iterator[Problem]:
    """An answer is the collection's own placeholder.

    One short text under many unrelated terms is not an answer to any of them. It needs no config.
    """
    for note, count in collection.derive(house_stubs):
        evidence = (f"the same words stand under {count} terms",)
        yield Problem(note.in_body(), f"“{note.term}” has only the collection's placeholder", evidence, WRITE_IT)


def house_stubs(collection: Collection) -> list[tuple[Note, int]]:
    found = []
    for group in groups((note for note in collection.notes if not note.is_stub and note.is_entry), _wording):
        said, terms = _wording(group[0]), {note.key for note in group}
        is_about_writing = not lexicon.phrases("stubs.about_writing").isdisjoint(said)
        is_shared_answer = any(is_question(note.term) or is_generic(note.term) for note in group) or set.intersection(
            *(set(content(note.term)) for note in group)
        )
        if len(terms) >= _FEW and (
            is_about_writing or (len(terms) >= _MANY and len(said) > 3 and not is_shared_answer)
        ):
            found += [(note, len(terms)) for note in group]
    return found


def _wording(note: Note) -> tuple[str, ...]:
    body = note.entry.body
    if len(body.text) > 300 or note.entry.has_children or any(body.of_kind("maths", "block", "image")):
        return ()
    said = tuple(words(body.masked(keep=("code",))))
    return said if 1 < len(said) <= _LONGEST and not any(map(str.isdigit, said)) else ()

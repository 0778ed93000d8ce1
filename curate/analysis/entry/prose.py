"""An entry's prose, and the part of it that speaks of the entry's own concept."""

import re
from hashlib import blake2b

from curate.model.note import Note
from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.text import acronyms, lexicon, similarity
from curate.text.language import language
from curate.text.statements.sentences import asserted
from curate.text.statements.statement import Statement, statements
from curate.text.terms import asked_about, topic
from curate.text.words import content, stem

_OPENING = 450
_BRIEF = 500
_LONGEST = 3000
_ARTICLE = lazy(r"^(?:an?|the) ", re.IGNORECASE)
_LETTERS = bytes(ord("a") + byte % 26 for byte in range(256))
_SIMPLE_MATHS = lazy(r"[\w\s(),.|%-]{1,20}")


def text_of(note: Note) -> list[str]:
    """The answer's tokens, without link addresses unless there is nothing else."""
    body = note.entry.body
    return similarity.tokens(body.shown()) or similarity.tokens(body.text)


def prose(note: Note) -> str:
    """The answer's opening, with offsets kept.

    Maths as plain as `$0.5$` reads as prose; other maths, and code, as one made-up word.
    """
    body = note.entry.body
    text = body.masked()[:_LONGEST]
    for kind, start, end, inner in body.of_kind("maths", "code"):
        if end <= len(text):
            written = body.text[slice(*inner)]
            is_plain = kind == "maths" and _SIMPLE_MATHS.fullmatch(written)
            word = written if is_plain else _made_up(written)[: end - start]
            text = text[:start] + word.center(end - start) + text[end:]
    return text


def _made_up(written: str) -> str:
    digest = blake2b("".join(written.split()).encode(errors="replace"), digest_size=5).digest()
    return "ƒ" + digest.translate(_LETTERS).decode()


def claims(note: Note, concept: str = "") -> list[Statement]:
    """What the opening sentences say. Later ones wander too far from the term."""
    text = prose(note)[: 2 * _OPENING]
    is_doubted = lexicon.pattern("statements.myths").search(note.term)
    spans = [] if is_doubted else [span for span in asserted(text) if span.start < _OPENING]
    if len(note.entry.body.text) > _BRIEF:
        # A long section may open with anything, so only a first sentence that defines is taken.
        spans = [span for span in spans[:1] if _defines(text, span, note)]
    # Where the term sets two things side by side, each is the subject of its own sentences.
    name = "" if "|" in note.key else f"{asked_about(note.subject)} {concept}"
    return statements(text, spans, name, bool(lexicon.expression("terms.wants_one").match(note.term)))


def _defines(text: str, span: Span, note: Note) -> bool:
    opening = set(content(text[span.start : min(span.end, span.start + 60)])[:4])
    is_card = note.entry.kind == "card"
    return not text[: span.start].strip() and (is_card or not opening.isdisjoint(content(topic(note.subject).name)))


def context_keys(note: Note) -> set[str]:
    """The stems of everything that may show which sense is meant."""
    around = " ".join(
        [
            *note.entry.parents,
            note.term,
            note.entry.body.text[: 2 * _OPENING],
            *map(str, note.entry.fields.get("tags", ())),
        ]
    )
    return {stem(word) for word in content(around)}


def expansions(note: Note) -> list[tuple[str, str, Span]]:
    """Each acronym that the entry spells out: its letters, the words, and their span in the file."""
    if not note.may_be_english:
        return []
    term, body, text = note.entry.term, note.entry.body, note.entry.body.masked()
    found = [(letters, term.text[slice(*span)], term.span(*span)) for letters, span in acronyms.declared(term.text)]
    own = acronyms.letters(_ARTICLE.sub("", topic(note.term).name).partition(" ")[0]) or acronyms.letters(note.term)
    opening = (acronyms.opening_expansion(own, text) or acronyms.marked_expansion(own, text)) if own else None
    in_body = [
        *([(own, opening)] if opening else []),
        *(acronyms.declared(text) if "(" in text or " for " in text else ()),
    ]
    return found + [
        (letters, text[slice(*span)], body.span(*span))
        for letters, span in dict.fromkeys(in_body)
        if language(text[span.start : span.end + 80]) in ("english", "")
        # A word that is a link or a formula is masked, so the words are not all there.
        and text[slice(*span)] == body.text[slice(*span)]
    ]

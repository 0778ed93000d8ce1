"""Works out, once for each entry, what the rules that compare entries look it up by."""

from hashlib import blake2b
from itertools import dropwhile

from curate.analysis.entry.answer import sole_reference
from curate.analysis.entry.prose import expansions, text_of
from curate.model.note import Keys, Note
from curate.model.patterns import lazy
from curate.text import acronyms, similarity
from curate.text.terms import (
    asked_about,
    is_generic,
    is_open_question,
    is_question,
    other_names,
    qualifier,
    topic,
    unasked,
)
from curate.text.words import WORD, content, folded, lemmas, words

_SHORTEST_ANSWER, _SHORTEST_SECTION, _OPENING = 5, 20, 20
_LINKS = ("a", "an", "the", "of", "in")
_PLAIN = lazy(r"(?:[^\W_]{2,}+[ '’-]*+|(?:a|s) )+")
_LONGEST_FILLER, _LONGEST_WORDING = 14, 300
_SOURCES = lazy(r"(?im)^[\w.: *]{0,12}\b(?:references|footnotes)[:* ]*$")
_COMPOUND = lazy(r"(?<=\w)-(?=\w)")
_WORD = lazy(r"[^\W\d_]+")


def keys(note: Note) -> Keys:
    entry, name = note.entry, topic(note.subject).name
    parts = _WORD.findall(name.lower())
    is_written = note.is_entry and not note.is_stub
    text = text_of(note) if is_written and not is_part(note) else []
    is_compared = not entry.has_children and entry.kind != "cloze" and _says_enough(text)
    hashes = similarity.hashes(similarity.essence([*set(text)])) if is_compared else None
    is_named = (
        note.owes_answer
        or entry.kind == "heading"
        or (note.is_entry and (note.term == entry.page or "aliases" in entry.fields))
    )
    return Keys(
        names=_names(note),
        term=topic(note.term).key,
        is_concept=is_named and bool(note.key) and not (note.is_label and is_generic(note.subject)),
        letters=acronyms.letters(name) or "",
        ends=parts[0][0] + parts[-1][0] if len(parts) > 1 else "",
        expansions=tuple(expansions(note)),
        exact=_exact(note, text) if text else b"",
        bands=similarity.bands(hashes) if hashes else (),
        signature=similarity.signature(hashes) if hashes else b"",
        wording=_wording(note) if is_written else "",
        refers_to="" if note.is_stub or entry.has_children else sole_reference(note) or "",
        is_bare_formula=any(entry.body.of_kind("maths")) and not WORD.search(folded(entry.body.masked())),
        subjects=_subjects(note, name),
    )


def _says_enough(text: list[str]) -> bool:
    # The opening of a long answer nearly always settles it.
    counts = (sum(len(word) > 2 for word in similarity.essence(part)) for part in (text[:_OPENING], text))
    return any(count >= _SHORTEST_ANSWER for count in counts)


def is_part(note: Note) -> bool:
    """Whether it is only a part of its parent, as an `Example` or `References` section is and a `Definition` is not."""
    return note.is_label and (note.subject == note.term or unasked(note.subject) == note.subject.strip(" ?:._"))


def _wording(note: Note) -> str:
    """The words of an answer that is short enough to be a filler, without those of its term."""
    body = note.entry.body
    # A page's list of sources falls into its last section.
    end = sources.start() if (sources := _SOURCES.search(body.text, 0, 2 * _LONGEST_WORDING)) else len(body.text)
    if end > _LONGEST_WORDING or note.entry.has_children or any(body.of_kind("maths", "block", "image")):
        return ""
    # The `complete` of `complete-linkage` is part of a name, so a compound counts as one word.
    own, text = (words(_COMPOUND.sub("", each)) for each in (topic(note.term).name, body.masked(keep=("code",))[:end]))
    name = " ".join(dropwhile(_LINKS.__contains__, own))
    said = f" {' '.join(text)} ".replace(f" {name} ", " ").split()
    return " ".join(said) if 1 < len(said) <= _LONGEST_FILLER and not any(map(str.isdigit, said)) else ""


def _names(note: Note) -> tuple[str, ...]:
    aliases = [alias for alias in note.entry.fields.get("aliases", ()) if isinstance(alias, str)]
    found = [note.key, *(topic(name).key for name in (*other_names(note.subject), *aliases))]
    return tuple(dict.fromkeys([*filter(None, found), *([f"={note.concept}"] if note.concept else [])]))


def _subjects(note: Note, name: str) -> tuple[str, ...]:
    """The concept that a question is on, and the words of a name in any order: `half-life of X`, `X half-life`."""
    about = asked_about(note.subject)
    said = [word for word in lemmas(about) if word not in _LINKS] if _PLAIN.fullmatch(about) else []
    is_free = (
        1 < len(said) < 7
        and "to" not in said
        and (about != name or not is_open_question(note.term))
        and len(content(about)) >= len(said) - 1
    )
    return (*([topic(about).key] * (about != name)), *([" ".join(sorted(said))] * is_free))


def _exact(note: Note, text: list[str]) -> bytes:
    # A very short answer speaks of the heading above it, so it is a copy only under the same heading.
    is_placed = len(text) < (_SHORTEST_ANSWER if note.owes_answer else _SHORTEST_SECTION) and note.entry.kind != "cloze"
    place = note.entry.parents[-1:] if is_placed and not is_question(note.term) else ()
    place = (note.path, *place) if is_placed and note.entry.kind == "section" else place
    # A card's further fields may hold the rest of its answer.
    rest = (
        value
        for value in note.entry.fields.values()
        if isinstance(value, str) and len(value.split()) > _SHORTEST_ANSWER
    )
    said = (note.key, qualifier(note.term), note.language, note.entry.variant, *place, *text, *rest, *_layout(note))
    joined = "\0".join(said)
    return blake2b(joined.encode(errors="replace"), digest_size=12).digest()


def _layout(note: Note) -> list[str]:
    """The answer's code and maths with their case and signs, and blocks with their indentation, as those count."""
    body = note.entry.body
    code = [body.text[slice(*region.inner)] for region in body.of_kind("block")]
    return code + ["".join(body.text[slice(*region.inner)].split()) for region in body.of_kind("code", "maths")]

"""The words of one file: how often each is used, and where the unknown ones stand."""

import re
from collections import Counter

from curate.model.note import Note, Unknown, Wording
from curate.model.passage import Passage
from curate.text import lexicon
from curate.text.dictionary import Dictionary, frequencies
from curate.text.language import language

# A word on its own: no part of an identifier, a path, an address or a word in another script.
_WORD = re.compile(r"(?<![^\s(\[\"“‘*>/-])(?<!\S/)[A-Za-z][a-z]{2,39}(?=['’]s\b|[.,;:!?)\]\"”*]*(?:\s|$)|-[^\W\d])")
_ANY_WORD = re.compile(r"[a-z]{3,}")
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n>•*-])[\s*\"“(]*$")
_MARKED_LETTER = re.compile(r"[^\W\d](?:</\w+>|\*+)$")
_NEIGHBOURHOOD = 60
_MOSTLY_UNKNOWN = 0.4


def wording(notes: list[Note], dictionary: Dictionary) -> Wording:
    passages = [
        (note, passage, passage.masked(fill="_"))
        for note in notes
        if note.may_be_english
        for passage in (note.entry.term, note.entry.body)
    ]
    counts: Counter[str] = Counter()
    strange: set[str] = set()
    suspects = []
    for note, passage, text in passages:
        used = _ANY_WORD.findall(text.lower())
        strange.update([word for word in used if word not in counts and not dictionary.vouches_for(word)])
        counts.update(used)
        if not strange.isdisjoint(used):
            suspects.append((note, passage, text))
    unknown = [found for note, passage, text in suspects for found in _unknown(note, passage, text, strange)]
    return Wording(dict(counts), unknown)


def _unknown(note: Note, passage: Passage, text: str, strange: set[str]) -> list[Unknown]:
    is_term = passage is note.entry.term
    if is_term and not note.entry.is_titled:
        return []
    found = []
    for match in _WORD.finditer(text):
        start, end = match.span()
        if match[0].lower() in strange and not (_is_fragment(passage.text, start, end) or _is_cited(text, start, end)):
            around = text[max(0, start - _NEIGHBOURHOOD) : end + _NEIGHBOURHOOD]
            if not _is_foreign(around, strange):
                may_be_name = (
                    match[0][0].isupper()
                    and not is_term
                    and not _SENTENCE_START.search(text[max(0, start - 8) : start])
                )
                found.append(Unknown(match[0], note.at(passage.span(start, end)), may_be_name))
    return found


def _is_cited(text: str, start: int, end: int) -> bool:
    """A word alone in quotation marks is being talked about, and its spelling may be the point."""
    return start > 0 and text[start - 1] + text[end : end + 1] in ('""', "“”")


def _is_fragment(text: str, start: int, end: int) -> bool:
    """A word may be split by markup, as in `<b>E</b>rror`, or by a hyphen, as in `pre-empted` and `phono-semantic`."""
    before = text[max(0, start - 20) : start]
    prefix = re.search(r"\b([a-z]+)-$", before.lower()) if "-" in before else None
    is_prefixed = (
        prefix and prefix[1] in lexicon.phrases("spelling.prefixes") and prefix[1] + text[start:end] in frequencies()
    )
    return bool(is_prefixed or _MARKED_LETTER.search(before) or text[end - 1 : end + 1] == "o-")


def _is_foreign(text: str, strange: set[str]) -> bool:
    """Languages alternate even within a sentence, so the words nearby decide."""
    found = re.findall(r"[^\W\d_]{3,}", text.lower())
    nearby = found[1:-1] or found
    unknown = sum(word in strange or not word.isascii() for word in nearby)
    return language(text) not in ("english", "") or (unknown > 1 and unknown > _MOSTLY_UNKNOWN * len(nearby))

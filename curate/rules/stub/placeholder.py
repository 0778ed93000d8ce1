import re
from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.entry.answer import WRITE_IT, is_promise, short_prose
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.patterns import lazy
from curate.model.rule import rule
from curate.text import acronyms, lexicon
from curate.text.terms import is_question, names_it, topic
from curate.text.words import content, words

_ONLY_MARKS = lazy(r"[\W_]*(?:\.{2,}|…|[?？]|_{2,}|[—–]|--)[\W_]*|[xX]{3,}")
_PLAIN_MARKER = lazy(r"(?i:tbd)|TODO|FIXME|\.{3}|…|\?{3,}")
_LAST_LATIN = "\u024f"
_INFINITIVE = lazy(r"to (?!do\b)[a-z]+")
_REPEATS = lazy(r"([a-z]{1,2})\1{3,}|([a-z])\2{2,}")


@rule("stub/placeholder", "error", bad="## Epoch\n\ntbd\n", good="## Symbol for time\n\nt\n")
def check(note: Note, context: Context) -> Iterator[Problem]:
    """An answer is only a placeholder: `tbd` in any common language, `…`, a stray letter, or keyboard mash.

    A term that asks for a symbol, a letter or a translation may have any answer. The `placeholders` setting adds your
    own wording.
    """
    text = short_prose(note)
    if not text or note.entry.has_children:
        return
    own = {" ".join(words(phrase)) for phrase in context.settings.placeholders}
    if basis := Basis.DEMAND if own and " ".join(words(text)) in own else _sign(text, note):
        yield Problem(note.in_body(), basis, f"“{note.term}” has only a placeholder", help=WRITE_IT)


def _sign(text: str, note: Note) -> Basis | None:
    is_plain = len(text.split()) > 2 or _PLAIN_MARKER.fullmatch(text)
    if note.is_literal and (not is_plain or lexicon.pattern("stubs.about_marks").search(note.term)):
        return None
    # In a list, `incomplete` or `pending` may be one of the things that are asked for.
    if is_promise(text) and all(is_promise(line) for line in text.split("\n") if words(line)):
        return None if _is_gloss(text, note) or names_it(note.term, text) else Basis.MARKER
    if text in ("—", "–", "--"):
        return Basis.DASH
    is_marks = _ONLY_MARKS.fullmatch(text) and not text.strip(" .…?？!_~*—–-()[]xX")
    return Basis.STRAY_MARK if is_marks or _is_stray_letter(text, note) or _is_mash(text) else None


def _is_gloss(text: str, note: Note) -> bool:
    """Whether the text is a real answer: `to follow` for a foreign word, or `work in progress` for WIP."""
    if (letters := acronyms.letters(note.term)) and acronyms.spells(letters, text):
        return True
    is_foreign = all(letter > _LAST_LATIN for letter in note.term if letter.isalpha()) and len(note.term.split()) < 3
    is_foreign |= note.term.isalpha() and note.term.islower() and bool(_INFINITIVE.fullmatch(text))
    is_plain = re.fullmatch(r"[A-Za-z ,;']+", text) and lexicon.phrases("stubs.markers").isdisjoint(words(text))
    return note.entry.kind == "card" and is_foreign and bool(is_plain)


def _is_stray_letter(text: str, note: Note) -> bool:
    if not (len(text) == 1 and text.isascii() and text.islower()):
        return False
    found = words(note.term)
    is_abbreviation = len(found) < 4 and found[0][0] == text and not note.concept if found else True
    is_choice = is_question(note.term) and topic(note.term).name == note.term.strip(" ?")
    return note.is_entry and bool(content(note.term)) and text not in found and not is_abbreviation and not is_choice


def _is_mash(text: str) -> bool:
    keys = text.replace(" ", "")
    if len(keys) < 3 or not keys.islower() or keys == "www":
        return False
    for row in (row for row in lexicon.table("stubs")["keyboard"] if not keys.strip(row)):
        runs = sum(keys[at : at + 3] in row or keys[at : at + 3] in row[::-1] for at in range(len(keys) - 2))
        vowels = sum(letter in "aeiouyаеиоуыэ" for letter in keys)
        if len(keys) > 3 and (runs >= max(2, len(keys) / 3) or (len(keys) > 5 and vowels < len(keys) / 4)):
            return True
    return bool(_REPEATS.fullmatch(keys))

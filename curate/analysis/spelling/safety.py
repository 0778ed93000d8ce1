"""Whether a misspelling may be corrected unseen, in anyone's notes."""

from rapidfuzz.distance import OSA

from curate.analysis.spelling.near import neighbours
from curate.analysis.spelling.slips import is_usual
from curate.model.note import Note
from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.text import lexicon
from curate.text.dictionary import frequency, is_derived, is_word
from curate.text.language import language

_SHORTEST, _LONG = 6, 9
# On the Zipf scale, where 1 is a factor of ten: how common the correction is, and how much commoner than the slip.
_COMMON, _LEAD, _EVERYDAY = 2.0, 1.3, 4.0
_RIVAL = 3.0
_FEWEST_WORDS = 4
_REACH = 300
_SENTENCE_END = lazy(r"[.!?][\"”)*]*\s|\n[ \t]*(?:\n|[-*+•|]|\d+[.)])|[|\t]")
_WORD = lazy(r"[^\W\d_]{2,}")
_QUOTED = lazy(r"(?m)^[ \t]*>|[“”\"«»„]|\bsic\b|~~|[❌✗✘]")
# A line that introduces others, such as "Find the mistakes:".
_LEAD_IN = lazy(r"(?m)^.*:[*_ ]*$")
# Text that may have to match a name elsewhere. NUL stands for the word.
_REFERENCE = lazy(
    r"""(?x)
    \[ [^\[\]\0]* \0 [^\[\]]* \] (?!\()           # [a label] with no address
    | \]\( (?: [^()\n\0] | \([^()\n\0]*\) )* \0   # ](an address)
    | < (?!\s) [^<>\0]* \0 [^<>]* >               # <a target>
    | [:}]` [^`\0]* \0 | \0 [^`]* `_              # :term:`a term` and `a title`_
    | [#@=/_:] [\w%-]* \0 | \0 [\w%-]* [#@=/_.]\w # #a-tag and a-file.md
    """
)
_BOUND = lazy(r'"|\n\s*\n')
_SHORTEST_ROOT = 4


def is_safe(note: Note, source: str, span: Span, written: str, right: str) -> bool:
    """Whether the fix needs no review. `source` is the text of the note's file.

    It always does for a capital, which may mark a name, or a short word, which may be a symbol.
    """
    if not written.islower() or len(written) < _SHORTEST:
        return False
    passage = note.entry.term if note.entry.body.index(span.start) is None else note.entry.body
    if (place := passage.index(span.start)) is None or _is_in_reference(source, span):
        return False
    before, after = passage.masked()[:place], passage.masked()[place : place + _REACH]
    if _may_be_exercise(note, span, right, before):
        return False
    sentence = _SENTENCE_END.split(before[-_REACH:])[-1] + _SENTENCE_END.split(after)[0]
    found = _WORD.findall(sentence)
    strange = [at for at, word in enumerate(found) if word != written and _is_strange(word)]
    # A phrase of another language, or a term of art, shows as a second strange word beside the first.
    is_alone = len(strange) <= len(found) / 8 and all(written not in found[max(0, at - 1) : at + 2] for at in strange)
    is_plain_english = len(found) >= _FEWEST_WORDS and language(sentence) == "english" and is_alone
    # A sentence that quotes, or that speaks of words, may hold the spelling on purpose.
    is_mentioned = right in found or _speaks_of_spelling(sentence) or _QUOTED.search(sentence)
    return is_plain_english and not is_mentioned and _is_only_a_slip(written, right)


def _is_in_reference(source: str, span: Span) -> bool:
    before, after = source[max(0, span.start - _REACH) : span.start], source[span.end : span.end + _REACH]
    # The brackets of a JSON list hold strings, so a quotation mark ends the search as a blank line does.
    return bool(_REFERENCE.search(f"{_BOUND.split(before)[-1]}\0{_BOUND.split(after)[0]}"))


def _may_be_exercise(note: Note, span: Span, right: str, before: str) -> bool:
    """Whether the misspelling may be what the entry is about. Only its author knows what a card's front asks."""
    entry = note.entry
    is_in_term = entry.is_titled and entry.term.index(span.start) is not None
    if entry.kind == "card" and (is_in_term or entry.direction != "forward"):
        return True
    # A cloze's answer holds its own text and its extra.
    other_side = entry.body if is_in_term or entry.kind == "cloze" else entry.term
    if (note.owes_answer or entry.kind == "cloze") and right in _WORD.findall(other_side.text.lower()):
        return True
    titles = [note.term, *entry.parents, entry.page, entry.deck, *_LEAD_IN.findall(before)[-1:]]
    return _speaks_of_spelling("\n".join(titles))


def _speaks_of_spelling(text: str) -> bool:
    return any(lexicon.pattern(f"spelling.{name}").search(text) for name in ("about_words", "about_mistakes"))


def _is_strange(word: str) -> bool:
    return word.islower() and not (is_word(word) or is_derived(word) or frequency(word) > _RIVAL)


def _is_only_a_slip(written: str, right: str) -> bool:
    usual, slipped = frequency(right), frequency(written)
    # Terms of art are made by giving a word another ending.
    ending = 2 if slipped else 1
    # Two more letters may be a syllable that makes another word.
    most_slips = 2 if len(written) >= _LONG and len(written) < len(right) + 2 else 1
    is_near = written[-ending:] == right[-ending:] and OSA.distance(written, right) <= most_slips
    if not is_near or not is_usual(written, right) or usual < max(_COMMON, slipped + _LEAD):
        return False
    halves = ((written[:at], written[at:]) for at in range(1, len(written)))
    is_two_words = any(all(map(_stands_alone, pair)) for pair in halves)
    abroad = (frequency(written, code) for code in lexicon.phrases("spelling.neighbours"))
    return not (is_two_words or _is_coined(written, right) or _has_rival(written, right) or max(abroad) > slipped)


def _is_coined(written: str, right: str) -> bool:
    """Whether it is made from a word that the correction is not: "producted" is from "product", unlike "produced"."""
    stems = (written[:end] for end in range(_SHORTEST_ROOT, len(written)) if not right.startswith(written[:end]))
    return is_derived(written) and any(is_word(stem) or is_word(f"{stem}e") for stem in stems)


def _stands_alone(word: str) -> bool:
    """Whether it is an everyday word. A short one must be a stop word, as others are frequent as abbreviations."""
    return frequency(word) > _EVERYDAY if len(word) > 3 else word in lexicon.phrases("english.stop")


def _has_rival(written: str, right: str) -> bool:
    """Whether another word, one slip away and not much rarer, may have been meant."""
    return any(
        frequency(word) > max(_RIVAL, frequency(right) - 0.5) for word in {*neighbours(written)} - {written, right}
    )

import re
from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.stubs import ending
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule
from curate.text import lexicon

_SHORTEST = 4
_ITEM_BEFORE_ITEM = re.compile(r"(?m)^([ \t]*[-*•] )([^\n]*\S) *(?=\n\1)")
_ORPHAN = re.compile(r"(?m)^[,.] +\w|\(,,+\)")


@rule(
    "stub/cut-off",
    "warning",
    bad="## Epoch\n\nOne pass over the whole of the\n",
    good="## Baseline\n\nthe result that others are compared to\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """An answer stops in the middle of a sentence, or has holes where its symbols were.

    A missing full stop is not enough: the last word must be one that cannot end the sentence.
    """
    line, start = ending(note)
    if _breaks_off(line) and note.may_be_english and not note.term.endswith(":"):
        tail = max(start, start + line.rfind(" ", 0, max(0, len(line) - 25)) + 1)
        yield Problem(
            note.in_body(tail), f"“{note.term}” stops in the middle of a sentence", help="finish the sentence"
        )
    elif hole := _hole(note):
        yield Problem(
            note.in_body(*hole), f"something is missing from a sentence of “{note.term}”", help="restore what was lost"
        )


def _breaks_off(line: str) -> bool:
    found = line.split()
    if line.endswith(":") and not line.startswith(("|", ":")) and not line.endswith(" :"):
        return len(found) > 1
    if len(found) < _SHORTEST or not line[-1].isalpha():
        return len(found) >= _SHORTEST and line.endswith((",", "(", " -"))
    # Glosses such as `within, less than` are lists, not sentences.
    if ", " in line and len(line) < 50 and len(line.rpartition(", ")[2].split()) <= _SHORTEST:
        return False
    last, pair = found[-1], " ".join(found[-2:])
    if not {last, pair}.isdisjoint(lexicon.phrases("stubs.unfinished")):
        # In `a vector a` and `cases b and a` the last word is a letter.
        return last != "a" or found[-2] in lexicon.phrases("english.stop") - {
            "and",
            "or",
            "of",
            "by",
            "to",
            "than",
            "a",
        }
    if last not in lexicon.phrases("stubs.stranded") or found[-2].endswith(","):
        return False
    clause = re.split(r"[.,;:] ", line)[-1].lower().split()
    if last in ("has", "have", "can", "will") and not lexicon.phrases("stubs.gaps").isdisjoint(clause):
        return False
    if last in ("is", "are", "was", "were", "be", "can", "will", "has", "have", "that"):
        return (
            not {"what", "how", "where", "who", "as", "than", "whatever", "it", "they", "you", "we"} & set(clause[:-1])
            and last != "that"
        )
    is_phrasal = (
        found[-2].endswith(("ed", "ing"))
        or last == "on"
        or (last in ("in", "by", "for", "at") and len(clause) < 6)
        or "to" in clause[:-1]
    )
    return lexicon.phrases("stubs.gaps").isdisjoint(clause) and not is_phrasal and clause[0] != "to"


def _hole(note: Note) -> tuple[int, int] | None:
    """Pasting drops formulas that were pictures, and leaves a line that starts with a comma."""
    body = note.entry.body
    text = body.masked(fill="x") if len(body.text) < 3000 and note.may_be_english else ""
    items = (item for item in _ITEM_BEFORE_ITEM.finditer(text) if _breaks_off(item[2]))
    found = _ORPHAN.search(text) or next(
        (item for item in items if not item[2].endswith((":", ",", "and", "or"))), None
    )
    return found.span() if found else None

from collections.abc import Iterator

from curate.analysis.pairs.index import Index
from curate.model.basis import Basis
from curate.model.finding import Fix, Problem
from curate.model.note import Note
from curate.model.passage import Passage
from curate.model.patterns import lazy
from curate.model.rule import rule
from curate.text.language import language
from curate.text.terms import is_question

# It stands for maths, code and pictures, and reads as a name.
_STAND_IN = "Xyz"
_MARKUP = lazy(r"(?m)(?P<item>^[ \t]*(?:[-*+•>|#]+|\d+[.)])[ \t]+)|[*\[\]]+|__|(?P<wide>[\U00010000-\U0010ffff])")


@rule(
    "grammar/languagetool",
    "warning",
    bad="## Epoch\n\nEach pass over the data is an single epoch.\n",
    good="## Epoch\n\none pass over the data, with $n$ steps\n",
)
def check(index: Index) -> Iterator[Problem]:
    """LanguageTool finds a fault of grammar.

    It runs only with `--grammar` or `[grammar] enabled = true`. Maths and code are masked, and the rules on spelling,
    capitals, punctuation and style are off, as terse notes break them on purpose.
    """
    checker = index.context.grammar
    if checker is None:
        return
    is_english = index.context.settings.grammar.language.startswith("en")
    notes = [note for note in index.reported_notes if note.may_be_english == is_english]
    passages = [(note, prose) for note in notes for prose in _prose(note) if " " in prose.text]
    answers = checker([prose.text for _, prose in passages], [note.path for note, _ in passages])
    for (note, prose), matches in zip(passages, answers, strict=True):
        for match in matches:
            around = prose.text[max(0, match.start - 12) : match.end + 12]
            is_foreign = is_english and language(prose.text[max(0, match.start - 60) : match.end + 60]) not in (
                "english",
                "",
            )
            # Lines of a list are not one sentence, and how a figure is said cannot be known.
            is_unsure = (
                "\n" in prose.text[match.start : match.end] or prose.text[match.end : match.end + 2].strip().isdigit()
            )
            if _STAND_IN not in around and not is_foreign and not is_unsure:
                span = prose.span(match.start, match.end)
                is_intact = span.end - span.start == match.end - match.start
                fix = Fix(span, match.replacement, safe=False, guess=True) if match.replacement and is_intact else None
                advice = f"write “{match.replacement}”" if match.replacement else ""
                yield Problem(
                    note.at(span),
                    Basis.TEXT,
                    match.message,
                    (f"LanguageTool rule {match.rule}",),
                    advice,
                    expected=match.replacement,
                    fix=fix,
                )


def _prose(note: Note) -> Iterator[Passage]:
    """The term and the answer apart, so that an answer may start with the term's last word."""
    for passage in [note.entry.term] * is_question(note.term) + [note.entry.body] * (not note.is_stub):
        masked = passage.replaced(
            (start, end, _replacement(kind, passage.text[start])) for kind, start, end, _ in passage.regions
        )
        # The client miscounts characters beyond U+FFFF, so none is sent.
        yield masked.replaced(
            (*found.span(), "\n" if found["item"] else _STAND_IN if found["wide"] and found[0].isalpha() else "")
            for found in _MARKUP.finditer(masked.text)
        ).stripped()


def _replacement(kind: str, first: str) -> str:
    if kind == "markup" or first == "]":
        return ""
    return f"\n\n{_STAND_IN}\n\n" if kind == "block" else _STAND_IN

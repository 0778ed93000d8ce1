"""Finds a model's quote in a text, and what its correction changes there."""

from curate.model.passage import Change, Span
from curate.model.patterns import lazy
from curate.model.proofreading import Beside

# Models straighten quotes and dashes, and wrap lines anew.
_PLAIN = str.maketrans("‘’“”−–—", "''\"\"---")
_TOKEN = lazy(r"[^\W\u2e80-\u9fff]+|\S")
_LONGEST_WORD = 40
_INSIDE_WORD = lazy(r"(?<=[^\W_\u2e80-\u9fff])[^\W_\u2e80-\u9fff]")


def squeezed(text: str) -> str:
    return "".join(text.translate(_PLAIN).split())


def occurrences(quote: str, text: str) -> list[Span]:
    """Where the quote stands, however it is spaced. Inside a longer word counts only if it stands nowhere else."""
    wanted, bare = squeezed(quote), squeezed(text)
    if not wanted or wanted not in bare:
        return []
    offsets = [at for at, character in enumerate(text) if not character.isspace()]
    spans, at = [], -1
    while (at := bare.find(wanted, at + 1)) >= 0:
        spans.append(Span(offsets[at], offsets[at + len(wanted) - 1] + 1))
    return [span for span in spans if is_whole(span, text)] or spans


def is_whole(span: Span, text: str) -> bool:
    """Whether it cuts no word or number, as `10` would cut `100`."""
    return not any(_INSIDE_WORD.match(text, edge) for edge in span)


def neighbours(span: Span, text: str) -> tuple[str, str]:
    """The word or sign on each side of it, or nothing at the end of a line."""
    before = text[max(0, span.start - _LONGEST_WORD) : span.start].rpartition("\n")[2]
    after = text[span.end : span.end + _LONGEST_WORD].partition("\n")[0]
    return "".join(_TOKEN.findall(before)[-1:]), "".join(_TOKEN.findall(after)[:1])


def is_between(span: Span, expected: Beside, text: str) -> bool:
    """Whether a quote in an edited text is still the one that was meant, and was not corrected by a word next to it.

    In `not a fish`, the quote `a fish` is no longer a mistake.
    """
    as_wrapped, as_one_line = neighbours(span, text), neighbours(span, text.replace("\n", " "))
    sides = zip(expected, as_wrapped, as_one_line, strict=True)
    return is_whole(span, text) and all(word in (None, *found) for word, *found in sides)


def change(text: str, quoted: Span, correction: str) -> Change | None:
    """The one change that corrects the quoted text, and keeps the author's layout around it. None if they agree."""
    from rapidfuzz.distance import Postfix, Prefix

    old = text[slice(*quoted)]
    if not correction or squeezed(old) == squeezed(correction):
        return None
    ours, theirs = (list(_TOKEN.finditer(each.translate(_PLAIN))) for each in (old, correction))
    words = [[token[0] for token in tokens] for tokens in (ours, theirs)]
    head = Prefix.similarity(*words)
    tail = Postfix.similarity(*(each[head:] for each in words))
    # Something must be replaced, as only that has a place in the file.
    if head + tail == len(ours):
        head, tail = (head - 1, tail) if head else (0, tail - 1)
    (start, end), (new_start, new_end) = (
        (tokens[head - 1].end() if head else 0, tokens[-tail].start() if tail else len(whole))
        for tokens, whole in ((ours, old), (theirs, correction))
    )
    gone, new = old[start:end], correction[new_start:new_end]
    if gone[0].isspace() and new[:1].isspace():
        start, new = end - len(gone.lstrip()), new.lstrip()
    if gone[-1].isspace() and new[-1:].isspace():
        end, new = end - len(gone) + len(gone.rstrip()), new.rstrip()
    return quoted.start + start, quoted.start + end, new

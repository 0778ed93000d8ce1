"""Takes Markdown decoration off a passage while keeping its meaning and its positions."""

import re

from curate.model.passage import Passage
from curate.model.patterns import lazy
from curate.readers.html import ENTITY, SCRIPT, replacements
from curate.readers.regions import labelled

# Cloze and highlight marks say nothing of the subject.
_TOOL_MARKS = r"\{@\{|\}@\}|(?<![=\w])==(?=\w)|(?<=[\w.)])==(?![=\w])"
_INLINE = lazy(rf"(?=[&<{{}}=])(?:{ENTITY}|{SCRIPT}|(?P<break><br ?/?>)|{_TOOL_MARKS})", re.MULTILINE)
MAY_BE_MARKED = lazy(r"&[#\w]|<[sb]|@[{}]|==")
_TRAILING_COMMENT = lazy(r"(?<=\s)(?:<!--[^<>]*-->|%%[^%]*%%|\{/\*[^{}]*\*/\})\s*$")
_NUMBER_OR_ANCHOR = lazy(
    r"^\s*(?:(?:Q(?:uestion)? ?\d+[.:)]|\d{1,3}(?:\.\d+)*[.)]|\d+(?:\.\d+)+)\s+)(?=\S)"
    r"|(?<!\s)\s*(?:\{[#.-][^{}\n]*\}|(?<=\S )\[\[[a-z0-9-]+\]\])\s*$"
)
_DECORATION = lazy(
    # Most of a term is small letters, and no decoration starts with one.
    r"(?![a-z])(?:" + _NUMBER_OR_ANCHOR.pattern + r"|\*\*|__(?=\w)(?<!\w__)(?<!___)|(?<=[^\s_])__(?!\w)"
    r"|\[\[(?:[^\[\]|]*\|(?=[^\]]))?|\]\]|\[(?=[^\[\]]*\]\()|\]\([^()]*\)"
    r"|(?<![\w\]])\[(?=[^\W\d][^\[\]]+\]\[[\w -]*\])|(?<=\w\w)\]\[[\w -]*\](?![\w\[])"
    r"|</?[a-zA-Z][^<>]*>|[\U0001f300-\U0001faff\u2600-\u263f\u2670-\u27bf\u2b50\ufe0f\u200d])"
)


def without_inline_html(passage: Passage) -> Passage:
    """For Markdown, where other tags stay and are labelled as markup."""
    return passage.replaced(replacements(_INLINE, passage.text)) if MAY_BE_MARKED.search(passage.text) else passage


def unnumbered(passage: Passage) -> Passage:
    """A term of one line without its numbering and its anchor, which only place it on its page."""
    found = [] if "\n" in passage.text else list(_NUMBER_OR_ANCHOR.finditer(passage.text))
    return labelled(passage.replaced((*match.span(), "") for match in found)) if found else passage


def title(passage: Passage) -> Passage:
    """A term without its numbering, emphasis, anchors, links and emoji. Signs such as ♀ and ♭ are no emoji."""
    passage = without_inline_html(passage)
    passage = passage.replaced((*match.span(), "") for match in _TRAILING_COMMENT.finditer(passage.text)).stripped()
    whole = labelled(passage)
    protected = whole.masked(keep=("link", "markup"), fill="x")
    bare = passage.replaced((*match.span(), "") for match in _DECORATION.finditer(protected)).stripped()
    if len(bare.text) > 2 and bare.text[0] == bare.text[-1] in "*_" and bare.text.count(bare.text[0]) == 2:
        bare = bare.cut(1, len(bare.text) - 1)
    return whole if bare.text in ("", whole.text) else labelled(bare)

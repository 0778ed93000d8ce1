from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.entry.answer import is_link_list
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.patterns import lazy
from curate.model.rule import rule
from curate.text import lexicon
from curate.text.terms import is_question
from curate.text.words import folded, words

_ENDS_ADDRESS = lazy(r"\.(?:com|org|net|edu|io|gov)/")
# Text that is pasted from a PDF may have a space after the colon.
_ADDRESS = lazy(rf"(?:https?: ?//)?(?:[\w-]+\.)*[\w-]+{_ENDS_ADDRESS.pattern}\S*")
_NAMED = lazy(r'(?<=from )[A-Z]\w+|(?<=ask )[A-Z]\w+|(?<=[Ss]ee ["“])[^"”]+')
_LONGEST_ANSWER, _MOST_WORDS = 800, 14


@rule(
    "stub/pointer",
    "warning",
    bad="## Epoch\n\nsee the slides\n",
    good="## Epoch\n\nOne pass over the training set; see the slides for a picture.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """An answer only says where the answer is: a bare link, or "see the slides".

    A link is fine in a section of a page, and under a term that asks for one.
    """
    body = note.entry.body
    has_content = note.entry.has_children or any(body.of_kind("maths", "code", "block", "image"))
    if len(body.text) <= _LONGEST_ANSWER and not has_content and _only_points(note) and not _wants_link(note):
        advice = "write the answer here, and keep the pointer as its source"
        yield Problem(note.in_body(), note.basis, f"“{note.term}” only points elsewhere", help=advice)


def _only_points(note: Note) -> bool:
    body = note.entry.body
    text = body.masked()
    text, addresses = _ADDRESS.subn(" ", text) if _ENDS_ADDRESS.search(text) else (text, 0)
    is_linked = addresses or any(body.text.startswith(("http", "www"), link.start) for link in body.of_kind("link"))
    places, pointing = lexicon.phrases("stubs.places"), lexicon.phrases("stubs.pointing")
    if not is_linked and places.isdisjoint(words(text)):
        return False
    own = words(note.term)
    # Neither the term, its initials nor whom to ask says anything new.
    known = {*own, "".join(word[0] for word in own), *words(folded(" ".join(_NAMED.findall(text))))}
    said = [word.removesuffix("'s") for word in words(text) if word[1:] and not word.isdigit() and word not in known]
    idle = places | pointing | lexicon.phrases("stubs.whereabouts") | lexicon.phrases("english.stop")
    if len(said) > _MOST_WORDS or not idle.issuperset(said):
        return False
    if is_linked:
        return note.owes_answer or note.entry.kind == "heading"
    # `In the appendix` may answer `Where is it?`.
    may_answer = said[:1] in (["in"], ["on"], ["from"], ["as"]) and is_question(note.term)
    return not places.isdisjoint(said) and not pointing.isdisjoint(said[:2]) and not may_answer


def _wants_link(note: Note) -> bool:
    return bool(note.is_label or lexicon.pattern("stubs.resources").search(note.term) or is_link_list(note))

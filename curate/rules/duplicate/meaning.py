from collections.abc import Iterator

from curate.analysis.pairs.index import Index
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "duplicate/meaning",
    "warning",
    bad="## High blood pressure\n\nBlood presses too hard on the artery walls.\n\n"
    "## Hypertension\n\nThe pressure of the blood in the arteries is too high.\n",
    good="## Hypertension\n\nThe pressure of the blood in the arteries is too high.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """A language model judges that two entries ask and answer the same in other words.

    It runs only with `--deep`, on short answers in words.
    """
    if index.context.models is None:
        return
    from curate.analysis.deep.meanings import meanings

    for first, second in index.derive(meanings).repeats:
        quotes = " and ".join(f"“{next(iter(each.sentences.values()))}”" for each in (second, first))
        yield Problem(
            second.note.at_term(),
            Basis.MODEL_SURE,
            f"“{second.note.term}” says the same as “{first.note.term}”",
            (quotes, "a language model judged these to mean the same"),
            "merge them, and keep the other name as an alias",
            (first.note.at_term("first here"),),
        )

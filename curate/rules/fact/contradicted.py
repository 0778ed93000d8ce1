from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.entry.facts import spoken_of
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule
from curate.text.statements.statement import contradiction


@rule(
    "fact/contradicted",
    "warning",
    bad='<!-- curate.toml -->\ntrusted = ["terms.md"]\n\n<!-- terms.md -->\n## Sprint\n\nIt lasts 14 days.\n\n'
    "<!-- plan.md -->\n## Planning\n\nEach sprint lasts 10 days.\n",
    good="## Planning\n\nEach sprint lasts 14 days.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A statement contradicts a `trusted` note, or a pack of facts that you wrote.

    The two are compared as entries are for a conflict. A misconception that the note quotes in order to reject it is
    fine. To check facts against general knowledge, use `curate proofread`.
    """
    for known, said in spoken_of(note, context.library):
        if found := contradiction(said, known.statements):
            ours, theirs = note.entry.body.text[slice(*found.ours)], known.text[slice(*found.theirs)]
            yield Problem(
                note.in_body(*found.ours),
                found.basis,
                f"this contradicts what is known of {known.name}",
                (f"the note says “{ours}”", f"{known.name}: {theirs}"),
                "check it against a source",
            )

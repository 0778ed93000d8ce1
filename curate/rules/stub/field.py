from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.entry.answer import is_promise
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule

_CONFIG = '<!-- curate.toml -->\nschema = { required = ["owner"] }\n\n<!-- terms.md -->\n'


@rule(
    "stub/field",
    "error",
    bad=_CONFIG + "## Epoch\n\nOne pass over the training set.\n\nOwner: TBD\n",
    good="## Epoch\n\nOne pass over the training set.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A field that your schema asks for holds only a placeholder.

    A status may be any word, so `Status: pending` is fine.
    """
    for name in context.demanded_fields if note.is_entry else ():
        value = note.entry.fields.get(name)
        values = value if isinstance(value, list) else [value]
        if name != "status" and values and all(isinstance(each, str) and _is_unfilled(each) for each in values):
            message = f"“{note.term}” has only a placeholder for `{name}`"
            yield Problem(note.at_term(), Basis.DEMAND, message, help="fill it in")


def _is_unfilled(value: str) -> bool:
    return is_promise(value) or (bool(value) and not value.strip(".…?"))

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from curate.analysis.context import Context
from curate.model.entry import Entry
from curate.model.errors import CurateError
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule
from curate.model.schemas import schema

if TYPE_CHECKING:
    from jsonschema import ValidationError

_TYPES = {"string": "text", "array": "a list", "object": "a set of fields", "integer": "a whole number"}
_PHRASES = {
    "minLength": "is shorter than {} characters",
    "maxLength": "is longer than {} characters",
    "minItems": "has fewer than {} items",
    "maxItems": "has more than {} items",
    "pattern": "does not match the pattern {}",
    "const": "must be {}",
    "uniqueItems": "lists an item twice",
}


@rule(
    "schema/invalid",
    "error",
    bad="---\ntags: {level: 1}\n---\n# Epoch\n\nOne pass over the training set.\n",
    good="---\ntags: [basics]\n---\n# Epoch\n\nOne pass over the training set.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """An entry does not fit the entry schema.

    Every entry needs a term and a definition, and its aliases, tags, sources and see-also are lists of text. The
    `schema` setting adds a team's own demands, such as a source for each entry.
    """
    entry = note.entry
    if not note.is_entry or (not context.settings.schema and _plainly_fits(entry)):
        return
    from referencing.exceptions import Unresolvable

    instance = {**entry.fields, "term": entry.term.text, "definition": entry.body.text}
    try:
        errors = list(context.validator.iter_errors(instance))
    except Unresolvable as error:
        raise CurateError(
            f"schema: cannot follow $ref '{error.ref}'; only references inside the schema work"
        ) from error
    except (RecursionError, AttributeError, TypeError, ValueError) as error:
        # A schema passes its own check wherever its references lead.
        if not context.settings.schema:
            raise
        raise CurateError("schema: a $ref leads back to itself, or to something that is not a schema") from error
    # An unwritten definition is the stub rules' to report.
    errors = [error for error in errors if list(error.path) != ["definition"] or (entry.body.text and not note.is_stub)]
    for message in dict.fromkeys(map(_in_plain_words, errors)):
        yield Problem(note.at_term() if entry.term.text else note.in_body(), message)


def _plainly_fits(entry: Entry) -> bool:
    """Spares the validator, which is slow to import and to run, where every field is simply text or a list of it."""
    described = schema("entry")["properties"]
    for name, value in entry.fields.items():
        if name in described:
            items = value if described[name].get("$ref") == "#/$defs/texts" else [value]
            if not isinstance(items, list) or not all(isinstance(item, str) and item for item in items):
                return False
    return bool(entry.term.text)


def _in_plain_words(error: "ValidationError") -> str:
    name = "".join(f" item {part + 1}" if isinstance(part, int) else f" `{part}`" for part in error.path).strip()
    demand: Any = error.validator_value
    value: Any = error.instance
    keyword = str(error.validator)
    if keyword == "required":
        missing = ", ".join(f"`{field}`" for field in demand if field not in value)
        return f"{name or 'this entry'} has no {missing}"
    if keyword == "type":
        kinds = [demand] if isinstance(demand, str) else demand
        return f"{name} must be " + " or ".join(_TYPES.get(kind, f"a {kind}") for kind in kinds)
    if keyword == "enum":
        return f"{name} must be one of {', '.join(map(str, demand))}, not {error.instance}"
    if keyword in ("minLength", "minItems") and demand == 1:
        return f"{name} is empty"
    return f"{name} {_PHRASES[keyword].format(demand)}" if keyword in _PHRASES else f"{name} {error.message}".strip()

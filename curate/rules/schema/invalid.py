import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from curate.analysis.context import Context
from curate.model.basis import Basis
from curate.model.entry import Entry
from curate.model.errors import CurateError
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule
from curate.model.schemas import schema
from curate.readers.names import LISTS
from curate.readers.table import SEPARATORS

if TYPE_CHECKING:
    from jsonschema import ValidationError

_TYPES = {
    "string": "text",
    "array": "a list",
    "object": "a set of fields",
    "integer": "a whole number",
    "boolean": "true or false",
    "null": "empty",
}
_HOW_TO_ADD = {
    "markdown": "add a line `{label}: …` under the entry, or `{name}: …` to the front matter",
    **dict.fromkeys(("json", "yaml"), "add the key `{name}` to its record"),
    **dict.fromkeys(SEPARATORS, "fill in a column that the header calls `{name}`"),
    "pairs": "save the file as a table with a header, and fill in a column `{name}`",
    "anki": "in Anki, give the note's type a field `{label}`, and fill it in",
}
_IN_A_TEXT_EXPORT = "fill in a column that a `#columns:` line calls `{name}`"
_UNDER_THE_ENTRY = "add a line `{label}: …` under the entry"
_PHRASES = {
    "minLength": "is shorter than {} characters",
    "maxLength": "is longer than {} characters",
    "minItems": "has fewer than {} items",
    "maxItems": "has more than {} items",
    "pattern": "does not match the pattern {}",
    "const": "must be {}",
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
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

    Every entry needs a term and a definition, and its aliases, tags, sources and see-also are lists of text; a source
    may also be a record. The `schema` setting adds a team's own demands, such as a source for each entry. Numbers and
    truth values keep their types, and count as text where the schema asks for text.
    """
    entry = note.entry
    if not note.is_entry or (not context.settings.schema and _plainly_fits(entry)):
        return
    from referencing.exceptions import Unresolvable

    instance = {**entry.fields, "term": entry.term.text, "definition": entry.body.text}
    try:
        errors = context.validator.errors(instance)
    except Unresolvable as error:
        raise CurateError(
            f"schema: cannot follow $ref '{error.ref}'; only references inside the schema work"
        ) from error
    except (RecursionError, AttributeError, TypeError, ValueError) as error:
        # The check of a schema does not follow its references, so a bad one shows only here.
        if not context.settings.schema:
            raise
        raise CurateError("schema: a $ref leads back to itself, or to something that is not a schema") from error
    # An unwritten definition is the stub rules' to report.
    errors = [error for error in errors if list(error.path) != ["definition"] or (entry.body.text and not note.is_stub)]
    for message, advice in {_in_plain_words(each): _how_to_add(each, note) for each in errors}.items():
        # On a page, a row with no term may go on from the row above it.
        basis = Basis.DEMAND if context.settings.schema else Basis.TEXT if entry.term.text else note.basis
        yield Problem(note.at_term() if entry.term.text else note.in_body(), basis, message, help=advice)


def _missing(error: "ValidationError") -> list[str]:
    demand: Any = error.validator_value
    value: Any = error.instance
    if error.validator in ("dependentRequired", "dependencies"):
        demand = [name for key, names in demand.items() if key in value and isinstance(names, list) for name in names]
    elif error.validator != "required" or not isinstance(demand, list):
        return []
    return [name for name in dict.fromkeys(demand) if name not in value]


def _how_to_add(error: "ValidationError", note: Note) -> str:
    """Advice on adding a missing field, in the format of the entry's own file."""
    if error.path or not (missing := _missing(error)):
        return ""
    advice = _HOW_TO_ADD.get(note.format, _UNDER_THE_ENTRY)
    if note.entry.anki and note.format != "markdown":
        advice = _IN_A_TEXT_EXPORT if note.format in SEPARATORS else _HOW_TO_ADD["anki"]
    name, label = missing[0], missing[0].replace("_", " ")
    advice = advice.format(name=name, label=label[:1].upper() + label[1:])
    return advice + (", and likewise for the rest" if missing[1:] else "")


def _plainly_fits(entry: Entry) -> bool:
    """Whether every field is simply text or a list of it, so that the slow validator need not run."""
    described = schema("entry")["properties"]
    for name, value in entry.fields.items():
        if name in described:
            items = value if name in LISTS else [value]
            if not isinstance(items, list) or not all(isinstance(item, str) and item for item in items):
                return False
    return bool(entry.term.text)


def _in_plain_words(error: "ValidationError") -> str:
    name = "".join(f" item {part + 1}" if isinstance(part, int) else f" `{part}`" for part in error.path).strip()
    demand: Any = error.validator_value
    value: Any = error.instance
    keyword = str(error.validator)
    if missing := _missing(error):
        return f"{name or 'this entry'} has no " + ", ".join(f"`{field}`" for field in missing)
    if keyword == "type":
        kinds = [demand] if isinstance(demand, str) else demand
        return f"{name} must be " + " or ".join(_TYPES.get(kind, f"a {kind}") for kind in kinds)
    if keyword == "enum":
        choices = list(map(_written, demand))
        given = f"the text “{value}”" if isinstance(value, str) and value in choices else _written(value)
        return f"{name} must be one of {', '.join(choices)}, not {given}"
    if keyword in ("minLength", "minItems") and demand == 1:
        return f"{name} is empty"
    phrase = _PHRASES[keyword].format(_written(demand)) if keyword in _PHRASES else error.message
    return f"{name} {phrase}".strip()


def _written(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

"""The entry schema, with what a team's config adds to it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from operator import getitem
from typing import Any

from jsonschema import Draft202012Validator, SchemaError, ValidationError
from jsonschema.protocols import Validator
from jsonschema.validators import validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable
from referencing.jsonschema import specification_with

from curate.config import Config
from curate.model.errors import CurateError
from curate.model.schemas import schema
from curate.readers.names import typed

# The keywords whose schemas speak of the same object as the schema that holds them.
_IN_PLACE = ("allOf", "anyOf", "oneOf", "if", "then", "else", "not")
_DEPENDENT = ("dependentRequired", "dependentSchemas", "dependencies")


class EntrySchema:
    def __init__(self, config: Config) -> None:
        schemas = filter(None, (schema("entry"), _own_schema(config)))
        # An empty registry never fetches anything.
        self._validators = [_draft(each)(each, registry=Registry()) for each in schemas]

    def errors(self, entry: dict[str, Any]) -> list[ValidationError]:
        """The entry's errors. Values in notes are seldom quoted, so a number or a truth value also passes as text."""
        while True:
            errors = [error for each in self._validators for error in each.iter_errors(entry)]
            texts = {path: text for error in errors for path, text in _wanted_as_text(error)}
            if not texts:
                return errors
            entry = deepcopy(entry)
            for (*within, last), text in texts.items():
                holder: Any = reduce(getitem, within, entry)
                holder[last] = text


def _wanted_as_text(error: ValidationError) -> Iterator[tuple[tuple[Any, ...], str]]:
    value: Any = error.instance
    if isinstance(value, int | float | str):
        # A listed text may spell the value in its own way, as `1.10`, `TRUE` and `approved` for `Approved` do.
        rules: Any = error.schema if isinstance(error.schema, dict) else {}
        listed = [each for each in (*rules.get("enum", ()), rules.get("const")) if isinstance(each, str)]
        texts = [each for each in listed if repr(typed(each)).lower() == repr(value).lower() and value not in listed]
        if error.validator == "type" and "string" in rules["type"] and not isinstance(value, str):
            texts.append(json.dumps(value))
        yield from ((tuple(error.absolute_path), text) for text in texts[:1])
    for each in error.context or ():
        yield from _wanted_as_text(each)


def demanded_fields(config: Config) -> list[str]:
    """The fields that the team's schema names, however it is put together."""
    own = _own_schema(config)
    resource = specification_with(_draft(own).META_SCHEMA["$schema"]).create_resource(own)
    names: list[Any] = []
    pending: list[tuple[Any, Any]] = [(own, Registry().resolver_with_root(resource))]
    seen = set()
    while pending:
        part, resolver = pending.pop()
        if not isinstance(part, dict) or id(part) in seen:
            continue
        seen.add(id(part))
        dependent = [part[key] for key in _DEPENDENT if isinstance(part.get(key), dict)]
        consequences = [value for each in dependent for value in each.values()]
        for listed in (part.get("properties"), *dependent):
            names += listed if isinstance(listed, dict) else ()
        for listed in (part.get("required"), *consequences):
            names += listed if isinstance(listed, list) else ()
        for inner in (*map(part.get, _IN_PLACE), consequences):
            pending += [(each, resolver) for each in (inner if isinstance(inner, list) else [inner])]
        # A reference that leads nowhere is reported when an entry is checked.
        with suppress(Unresolvable, LookupError, AttributeError, TypeError, ValueError):
            found = resolver.lookup(part["$ref"])
            pending.append((found.contents, found.resolver))
    return list(dict.fromkeys(name for name in names if isinstance(name, str)))


def _draft(own: Any) -> type[Validator]:
    """The one that `$schema` names, with either scheme; by default the latest."""
    draft: type[Validator] = Draft202012Validator
    address = str(own.get("$schema")).partition("://")[2] if isinstance(own, dict) else ""
    for scheme in ("http", "https"):
        draft = validator_for({"$schema": f"{scheme}://{address}"}, draft)
    return draft


def _own_schema(config: Config) -> dict[str, Any]:
    setting = config.settings.schema
    try:
        own: Any = json.loads(config.resolve(setting).read_bytes()) if isinstance(setting, str) else setting
        if own != {}:
            _draft(own).check_schema(own)
    except (OSError, ValueError, RecursionError) as error:
        raise CurateError(f"schema: cannot read '{setting}': {error}") from error
    except SchemaError as error:
        raise CurateError(f"schema: not a valid JSON Schema at {error.json_path}: {error.message}") from error
    if own is False:
        raise CurateError("schema: no entry can fit the schema 'false'")
    return {} if own is True else own

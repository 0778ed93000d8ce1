"""The entry schema, with what a team's config adds to it."""

import json
from typing import Any

from jsonschema import Draft202012Validator, SchemaError
from jsonschema.protocols import Validator
from referencing import Registry

from curate.config import Config
from curate.model.errors import CurateError
from curate.model.schemas import schema


def entry_validator(config: Config) -> Validator:
    own = _own_schema(config)
    # Its own id keeps `#/...` references inside the team's schema. An empty registry never fetches anything.
    extended = {**schema("entry"), "allOf": [{"$id": "urn:curate:team", **own}]} if own else schema("entry")
    return Draft202012Validator(extended, registry=Registry())


def demanded_fields(config: Config) -> list[str]:
    own = _own_schema(config)
    return [*own.get("properties", ()), *own.get("required", ())]


def _own_schema(config: Config) -> dict[str, Any]:
    setting = config.settings.schema
    try:
        own: dict[str, Any] | bool = (
            json.loads(config.resolve(setting).read_bytes()) if isinstance(setting, str) else setting
        )
        if own != {}:
            Draft202012Validator.check_schema(own)
    except (OSError, ValueError, RecursionError) as error:
        raise CurateError(f"schema: cannot read '{setting}': {error}") from error
    except SchemaError as error:
        raise CurateError(f"schema: not a valid JSON Schema at {error.json_path}: {error.message}") from error
    if own is False:
        raise CurateError("schema: no entry can fit the schema 'false'")
    return {} if own is True else own

"""Holds the code to the schemas in `schema/`."""

from pathlib import Path

import msgspec
import pytest
import rtoml
from jsonschema import Draft202012Validator, validate

from curate.config import Settings
from curate.maths.semantics.reference import Variable
from curate.model.schemas import schema
from curate.packs.library import BUILT_IN
from curate.packs.model import Concept, Formula, Pack
from curate.readers.formats import READERS

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("path", sorted(ROOT.glob("schema/*.json")), ids=lambda path: path.name)
def test_a_schema_is_valid_and_fits_its_examples(path):
    loaded = schema(path.name.partition(".")[0])
    Draft202012Validator.check_schema(loaded)
    for example in loaded.get("examples", []):
        validate(example, loaded)


@pytest.mark.parametrize(
    ("struct", "described"),
    [
        (Settings, schema("config")),
        (Pack, schema("pack")),
        (Concept, schema("pack")["$defs"]["concept"]),
        (Formula, schema("pack")["$defs"]["formula"]),
        (Variable, schema("pack")["$defs"]["variable"]),
    ],
)
def test_the_code_reads_the_keys_that_the_schema_describes(struct, described):
    assert set(struct.__struct_encode_fields__) == set(described["properties"])
    for example in described.get("examples", []):
        msgspec.convert(example, struct)


def test_every_reader_can_be_forced():
    formats = schema("config")["properties"]["formats"]["additionalProperties"]["enum"]
    assert set(formats) == set(READERS)
    msgspec.convert({"formats": {name: name for name in formats}}, Settings)


@pytest.mark.parametrize("path", sorted(BUILT_IN.rglob("*.toml")), ids=lambda path: path.name)
def test_built_in_packs(path):
    validate(rtoml.load(path), schema("pack"))


@pytest.mark.parametrize("command", ["check", "entries"])
def test_json_output(command, curate):
    output = curate(command, str(ROOT / "notes"), "--format", "json", *["--no-baseline"] * (command == "check")).json
    assert next(iter(output.values()))
    validate(output, schema(command))

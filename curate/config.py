"""Settings, from `curate.toml` or `[tool.curate]` in `pyproject.toml`."""

import os
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import rtoml
from msgspec import Struct

from curate.model.errors import CurateError
from curate.model.formats import Format, Genre
from curate.model.paths import way
from curate.model.schemas import schema
from curate.model.wording import did_you_mean

FailOn = Literal["error", "warning", "never"]
Level = Literal["error", "warning", "info", "off"]
Percentage = Annotated[float, msgspec.Meta(ge=0, le=100)]


class Override(Struct, frozen=True, forbid_unknown_fields=True):
    paths: tuple[str, ...]
    severity: dict[str, Level]


class Suppress(Struct, frozen=True, forbid_unknown_fields=True):
    paths: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()


class Deep(Struct, frozen=True, forbid_unknown_fields=True):
    enabled: bool = False
    embedding: str = "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
    entailment: str = (
        "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli@b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"
    )


class Grammar(Struct, frozen=True, forbid_unknown_fields=True):
    enabled: bool = False
    server: str = ""
    language: str = "en-US"
    enable: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()


class Settings(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """`schema/config.schema.json` describes each key."""

    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    severity: dict[str, Level] = {}
    overrides: tuple[Override, ...] = ()
    suppress: tuple[Suppress, ...] = ()
    fail_on: FailOn = "error"
    min_completeness: Percentage = 0
    min_correctness: Percentage = 0
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    formats: dict[str, Format] = {}
    genres: dict[str, Genre] = {}
    encodings: dict[str, str] = {}
    card_separators: tuple[str, ...] = ()
    card_patterns: tuple[str, ...] = ()
    fields: dict[str, tuple[str, ...]] = {}
    placeholders: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    word_lists: tuple[str, ...] = ()
    grammar: Grammar = Grammar()
    deep: Deep = Deep()
    trusted: tuple[str, ...] = ()
    packs: tuple[str, ...] = ()
    schema: dict[str, Any] | str = {}
    syllabus: tuple[str, ...] | str = ()
    source_url: Annotated[str, msgspec.Meta(pattern=r"^$|\{path\}")] = ""

    def __post_init__(self) -> None:
        for name in self.encodings.values():
            try:
                "".encode(name)
            except LookupError as error:
                raise ValueError(f"encodings: unknown encoding '{name}'") from error
        for pattern in self.card_patterns:
            try:
                groups = re.compile(pattern).groupindex
            except re.error as error:
                raise ValueError(f"card-patterns: '{pattern}' is not a regular expression: {error}") from error
            if "front" not in groups:
                raise ValueError(f"card-patterns: '{pattern}' needs the groups (?P<front>...) and (?P<back>...)")


class Config(Struct, frozen=True):
    """`file` is where the settings came from. Its folder is the collection's root."""

    settings: Settings = Settings()
    file: Path | None = None

    @property
    def root(self) -> Path | None:
        return self.file.parent if self.file else None

    def resolve(self, relative: str) -> Path:
        return (self.root or Path()) / relative

    def referenced_files(self) -> list[Path]:
        names = (*self.settings.packs, *self.settings.trusted, self.settings.schema)
        return [self.resolve(name) for name in names if isinstance(name, str)]


def as_on_disk(paths: Iterable[str | Path]) -> list[str]:
    """Absolute, and with each name as its folder lists it, where the disk also answers to another case or accent form.

    Symbolic links stay as they were named.
    """
    working = Path.cwd()
    known = {working, *working.parents}

    def folded(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    @cache
    def names(folder: Path) -> dict[str, str]:
        try:
            listed = [each.name for each in folder.iterdir()]
        except OSError:
            return {}
        return {folded(name): name for name in listed} | {name: name for name in listed}

    @cache
    def spelled(path: Path) -> Path:
        if path in known or path == path.parent:
            return path
        folder, name = spelled(path.parent), path.name
        # Most disks tell the cases apart, which is quicker to learn than the folder's listing.
        if (name.isascii() and not os.path.lexists(folder / name.swapcase())) or not os.path.lexists(path):
            return folder / name
        return folder / (names(folder).get(name) or names(folder).get(folded(name), name))

    return [str(spelled(Path(os.path.abspath(path)))) for path in paths]  # noqa: PTH100


def folders_above(paths: Iterable[Path]) -> list[Path]:
    """The folders that hold all of the paths, the nearest first."""
    try:
        common = Path(os.path.commonpath(as_on_disk(paths)))
    except ValueError as error:
        raise CurateError("the paths are on different drives; give those of one drive at a time") from error
    return [common, *common.parents]


def find(paths: Iterable[Path]) -> Config:
    """The nearest config at or above all of the paths."""
    for folder in folders_above(paths):
        for file in (folder / "curate.toml", folder / "pyproject.toml"):
            if os.access(folder, os.X_OK) and file.is_file() and (table := _table(file)) is not None:
                return Config(_settings(table, file), file)
    return Config()


def _table(file: Path) -> dict[str, Any] | None:
    try:
        text = file.read_text("utf-8-sig")
        if file.name == "curate.toml":
            whole = rtoml.loads(text)
            if "tool" in whole:
                raise ValueError("[tool.curate] is for pyproject.toml; here the keys stand at the top, with no header")
            return whole
        table: dict[str, Any] | None = rtoml.loads(text).get("tool", {}).get("curate") if "curate" in text else None
    except (OSError, ValueError) as error:
        raise CurateError(f"{way(file)}: {_one_line(error)}") from error
    return table


def _settings(table: dict[str, Any], file: Path) -> Settings:
    try:
        return msgspec.convert(table, Settings)
    except msgspec.ValidationError as error:
        raise CurateError(f"{way(file)}: {_problem(table) or str(error).replace('$.', '')}") from error


def _problem(table: dict[str, Any]) -> str:
    """The config's first fault, in the words of the schema, which knows what each key may hold."""
    from jsonschema import Draft202012Validator

    for error in Draft202012Validator(schema("config")).iter_errors(table):
        where = ".".join(part for part in error.absolute_path if isinstance(part, str))
        rule: Any = error.schema
        if error.validator == "additionalProperties":
            key = next(key for key in error.instance if key not in rule["properties"])
            return f"unknown key '{f'{where}.{key}'.lstrip('.')}'{did_you_mean(key, rule['properties'])}"
        hint = did_you_mean(str(error.instance), rule["enum"]) if error.validator == "enum" else ""
        return f"{where}: {error.message}{hint}"
    return ""


def _one_line(error: Exception) -> str:
    lines = str(error).strip().splitlines()
    return lines[0] if len(lines) == 1 else f"{lines[0]}: {lines[-1]}"

"""Settings, from `curate.toml` or `[tool.curate]` in `pyproject.toml`."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
import rtoml
from msgspec import Struct

from curate.model.errors import CurateError
from curate.model.formats import Format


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
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    formats: dict[str, Format] = {}
    card_separators: tuple[str, ...] = ()
    placeholders: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    word_lists: tuple[str, ...] = ()
    grammar: Grammar = Grammar()
    trusted: tuple[str, ...] = ()
    packs: tuple[str, ...] = ()
    schema: dict[str, Any] | str = {}


class Config(Struct, frozen=True):
    """`root` is the folder of the file that the settings came from, if there is one."""

    settings: Settings = Settings()
    root: Path | None = None

    def resolve(self, relative: str) -> Path:
        return (self.root or Path()) / relative

    def referenced_files(self) -> list[Path]:
        schema = self.settings.schema
        return [
            self.resolve(name)
            for name in (*self.settings.packs, *self.settings.trusted, *([schema] if isinstance(schema, str) else []))
        ]


def find(paths: Iterable[Path]) -> Config:
    """The nearest config at or above all of the paths."""
    common = Path(os.path.commonpath([os.path.abspath(path) for path in paths]))  # noqa: PTH100
    for folder in (common, *common.parents):
        for file in (folder / "curate.toml", folder / "pyproject.toml"):
            if file.is_file() and (table := _table(file)) is not None:
                return Config(_settings(table, file), folder)
    return Config()


def _table(file: Path) -> dict[str, Any] | None:
    try:
        text = file.read_text("utf-8-sig")
        if file.name == "curate.toml":
            return rtoml.loads(text)
        table: dict[str, Any] | None = rtoml.loads(text).get("tool", {}).get("curate") if "curate" in text else None
    except (OSError, ValueError) as error:
        raise CurateError(f"{os.path.relpath(file)}: {_one_line(error)}") from error
    return table


def _settings(table: dict[str, Any], file: Path) -> Settings:
    try:
        return msgspec.convert(table, Settings)
    except msgspec.ValidationError as error:
        keys = Settings.__struct_encode_fields__
        unknown = next((key for key in table if key not in keys), None) if isinstance(table, dict) else None
        problem = f"unknown key '{unknown}'{did_you_mean(unknown, keys)}" if unknown else str(error).replace("$.", "")
        raise CurateError(f"{os.path.relpath(file)}: {problem}") from error


def _one_line(error: Exception) -> str:
    lines = str(error).strip().splitlines()
    return lines[0] if len(lines) == 1 else f"{lines[0]}: {lines[-1]}"


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    from difflib import get_close_matches

    return "".join(f"; did you mean '{match}'?" for match in get_close_matches(word, list(choices), 1))

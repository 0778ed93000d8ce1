"""JSON and YAML as dictionaries and lists, in which every value is a passage that knows its place."""

import json
import re
from collections.abc import Iterator
from typing import Any

from curate.model.entry import SyntaxSlip
from curate.model.errors import ReadError
from curate.model.passage import Passage
from curate.model.patterns import lazy
from curate.readers.names import USUAL_NAMES, Names, typed

Tree = dict[str, "Tree"] | list["Tree"] | Passage

MAX_DEPTH = 100
MAX_ALIASED = 100_000

_JSON_VALUE = lazy(r'"((?:[^"\\]|\\.)*+)"|[-\w.+]+')
_JSON_ESCAPES = lazy(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")
_FRACTION = lazy(r"-?(?:0|[1-9]\d{0,20})(?=[.eE])(?:\.\d+)?(?:[eE][-+]?[012]?\d?\d)?")
_PIECE = lazy(r"\w+|\S")
_FENCED = "a Markdown code fence is not allowed; remove it"
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"


class _Unquoted(Passage, frozen=True):
    """A value that may stand for a number or a truth value."""


def plain(tree: Tree, names: Names = USUAL_NAMES, is_text: bool = False) -> Any:
    """The data, with the types that JSON would give it. The values of a key that names text stay as written."""
    if isinstance(tree, Passage):
        return _value(tree.text) if isinstance(tree, _Unquoted) and not is_text else tree.text
    if isinstance(tree, list):
        return [plain(item, names, is_text) for item in tree]
    return {key: plain(item, names, names.is_text(key)) for key, item in tree.items()}


def _value(text: str) -> str | int | float | bool:
    return float(text) if _FRACTION.fullmatch(text) else typed(text)


def _mapping(pairs: list[tuple[Tree, Tree]], slips: list[SyntaxSlip] | None) -> dict[str, Tree]:
    """The pairs as a dictionary. As in other programs, the last value of a key wins; a repeat is a slip."""
    found: dict[str, Tree] = {}
    for key, value in pairs:
        name = str(plain(key, is_text=True))
        if name in found and name != "<<" and isinstance(key, Passage) and slips is not None:
            message = f"the key `{name}` is given twice, so its earlier value is not read"
            slips.append(SyntaxSlip(key.span(), message, "start a new record here, or remove one of the two"))
        found[name] = value
    return found


def from_json(text: str, slips: list[SyntaxSlip] | None = None) -> Tree:
    """The standard parser gives the shape; the values then follow in the same order in the text."""
    try:
        parsed = json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise _json_fault(error) from error
    except RecursionError as error:
        raise ReadError(_TOO_DEEP) from error
    tokens = _JSON_VALUE.finditer(text)

    def locate(value: Any, depth: int) -> Tree:
        if depth > MAX_DEPTH:
            raise ReadError(_TOO_DEEP)
        if isinstance(value, tuple):
            return _mapping([(_string(next(tokens)), locate(item, depth + 1)) for _, item in value], slips)
        return [locate(item, depth + 1) for item in value] if isinstance(value, list) else _string(next(tokens))

    return locate(parsed, 0)


def _json_fault(error: json.JSONDecodeError) -> ReadError:
    """The error, reworded: the parser says what it expected, which for the usual slips is not their cause."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    cause, line = error.msg.removesuffix(" at").removesuffix(" starting").lower(), error.lineno
    if "trailing comma" in cause or (before.endswith(",") and rest.startswith(("]", "}"))):
        cause = "a trailing comma is not allowed; remove it"
        line = line if rest.startswith(",") else before.count("\n") + 1
    elif rest.startswith(("//", "/*", "#")):
        cause = "a comment is not allowed; remove it"
    elif rest.startswith("```"):
        cause = _FENCED
    return ReadError(f"not valid JSON: {cause}", line)


def _string(token: re.Match[str]) -> Passage:
    if token[1] is None:
        return _Unquoted.of(token.string, token.start(), token.start() if token[0] == "null" else token.end())
    escapes = _JSON_ESCAPES.finditer(token[1])
    changes = ((*found.span(), json.loads(f'"{found[0]}"').encode(errors="replace").decode()) for found in escapes)
    return Passage.of(token.string, *token.span(1)).replaced(
        (start, end, new.replace("\r", "")) for start, end, new in changes
    )


def from_yaml(text: str, start: int = 0, end: int | None = None, slips: list[SyntaxSlip] | None = None) -> Tree:
    """A list of the documents. None of YAML's own types is used, so that `no` and `2024-13-01` mean what they say."""
    import yaml

    events = yaml.parse(text[start:end], getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    try:
        return list(_YamlBuilder(text, start, slips).items(events, 0))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line + 1 + text.count("\n", 0, start) if mark else None
        is_fence = mark and text.startswith("```", start + mark.index)
        cause = _FENCED if is_fence else getattr(error, "problem", None) or str(error).splitlines()[0]
        raise ReadError(f"not valid YAML: {cause}", line) from error


class _YamlBuilder:
    def __init__(self, text: str, start: int, slips: list[SyntaxSlip] | None) -> None:
        self.text, self.start, self.slips = text, start, slips
        self.anchors: dict[str, tuple[Tree, int]] = {}
        self.values = self.aliased = 0

    def items(self, events: Iterator[Any], depth: int) -> Iterator[Tree]:
        """The values up to the end of the present collection."""
        if depth > MAX_DEPTH:
            raise ReadError(_TOO_DEEP)
        for event in events:
            kind, before = type(event).__name__.removesuffix("Event"), self.values
            if kind in ("SequenceEnd", "MappingEnd"):
                return
            if kind == "Alias":
                yield self.recall(event.anchor)
            elif kind in ("Scalar", "SequenceStart", "MappingStart"):
                self.values += 1
                tree = (
                    self.scalar(event)
                    if kind == "Scalar"
                    else self.collection(kind, list(self.items(events, depth + 1)))
                )
                if event.anchor:
                    self.anchors[event.anchor] = tree, self.values - before
                yield tree

    def recall(self, anchor: str) -> Tree:
        if anchor not in self.anchors:
            raise ReadError(f"not valid YAML: the alias *{anchor} is not defined")
        tree, size = self.anchors[anchor]
        self.values, self.aliased = self.values + size, self.aliased + size
        if self.aliased > MAX_ALIASED:
            raise ReadError(f"its aliases stand for more than {MAX_ALIASED:,} values")
        return tree

    def collection(self, kind: str, items: list[Tree]) -> Tree:
        if kind == "SequenceStart":
            return items
        found = _mapping(list(zip(items[::2], items[1::2], strict=True)), self.slips)
        merged = found.pop("<<", {})
        return {**merged, **found} if isinstance(merged, dict) else found

    def scalar(self, event: Any) -> Passage:
        """Quoting and folding move the words of a value, so each is found again in the source."""
        at, end = self.start + event.start_mark.index, self.start + event.end_mark.index
        value = "" if not event.style and event.value in ("~", "null") else event.value
        make = Passage if event.style or event.tag in ("!", "tag:yaml.org,2002:str") else _Unquoted
        if self.text.startswith(value, at):
            return make(value, ((0, at),))
        anchors = [(0, at)]
        for piece in _PIECE.finditer(value):
            found = self.text.find(piece[0], at, min(end, at + len(piece[0]) + 200))
            if found >= 0:
                if found - piece.start() != anchors[-1][1] - anchors[-1][0]:
                    anchors.append((piece.start(), found))
                at = found + len(piece[0])
        return make(value, tuple(anchors))

"""Entries in JSON and YAML: records at any depth, and glossaries that map each term to its definition."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from curate.model.entry import Entry, SyntaxSlip
from curate.model.errors import NotNotes, ReadError
from curate.model.passage import Passage
from curate.model.patterns import lazy
from curate.readers import columns, records, verbatim
from curate.readers.anki import crowd
from curate.readers.names import Names, language_named, words_in
from curate.readers.source import Reading, SourceText
from curate.readers.trees import Tree, from_json, from_yaml, plain
from curate.text import lexicon

Record = dict[str, Tree]

_LANGUAGE = lazy(r"[a-z]{2}(?:[-_][A-Za-z]{2,4})?")
_KEY = lazy(r"""(?<!\w)(\w[\w -]{0,30})["']?\s*:""")
_IDENTIFIER = lazy(r"\w{2,}[_.][\w.]{2,}|[a-z]{2,}[A-Z]\w+")
_SECRET = lazy(
    r"(?im)[A-Za-z0-9]{24}|://[^\s/]{1,200}@|(?:pass(?:word|wd|phrase)|secret|token|api.?key)\W?: ++\S++ *+(?:#|$)"
)
_GLOSSARY = lazy("(?i)gloss|terms|definitions|vocab|flashcards|acronyms|abbreviations")
_DECK = lazy(r"(?i)(?<![a-z])(?:cards|deck|quiz|concepts|dictionary|lexicon)(?![a-z])")
_NO_RECORDS = "it has no records with a term and a definition"
# Keys are taken for those of entries only if this many records share them.
_REPEATS = 3
# A longer file is parsed only if its name or its keys hint at entries.
_LONGEST_GUESS = 1_000_000


def read(source: SourceText) -> Reading:
    names, keys = source.conventions.names, Counter(_KEY.findall(source.text[:200_000]))
    is_glossary = bool(_GLOSSARY.search(source.name))
    is_meant = is_glossary or "crowdanki_uuid" in keys or "term" in keys or bool(names.sides(tuple(keys)))
    repeated = [key for key, count in keys.items() if count >= _REPEATS]
    is_hinted = any(names.is_sure("term", key) or names.is_sure("definition", key) for key in repeated)
    is_hinted = is_hinted or any(len(key) > 2 and language_named(key) for key in repeated)
    # People type YAML, but a bare mapping in JSON, or in a file named like `en-GB`, holds a program's messages.
    may_map = source.format == "yaml" and not (_LANGUAGE.fullmatch(source.name) and language_named(source.name[:2]))
    if not (is_meant or is_hinted or ((may_map or len(repeated) > 1) and len(source.text) < _LONGEST_GUESS)):
        raise NotNotes(_NO_RECORDS)
    slips: list[SyntaxSlip] = []
    try:
        tree = from_json(source.text, slips) if source.format == "json" else from_yaml(source.text, slips=slips)
    except ReadError as error:
        # Most JSON and YAML is configuration, which need not even be valid.
        if is_meant:
            raise
        raise NotNotes(f"it has none of the usual keys of an entry; {error}", error.line) from error
    search = _Search(source, is_glossary or bool(_DECK.search(source.name)))
    entries = list(search.entries(tree)) or search.guessed(tree)
    if not entries and (is_glossary or (may_map and search.defines_terms(tree))):
        entries = list(search.glossary(tree))
    if not entries:
        raise NotNotes(search.doubt or _NO_RECORDS)
    return Reading(entries, slips=tuple(slips))


class _Search:
    """A file `is_named` if its name says that it holds entries. `doubt` tells why records like them were not read."""

    def __init__(self, source: SourceText, is_named: bool) -> None:
        self.source, self.names, self.is_named, self.doubt = source, source.conventions.names, is_named, ""
        self.is_guessing = False

    def guessed(self, tree: Tree) -> list[Entry]:
        """Entries from records with unusual keys.

        They count only if they are most of the file, as any large file has a few that look right.
        """
        self.is_guessing = True
        found = list(self.entries(tree))
        size = sum(len(each.term.text) + len(each.body.text) + _size(each.fields) for each in found)
        return found if found and size > _size(plain(tree)) / 2 else []

    def entries(self, tree: Tree, usual: tuple[str, str] | None = None) -> Iterator[Entry]:
        """`usual` holds the keys of the sides among the record's neighbours, in case it lacks one."""
        if isinstance(tree, list):
            usual = next(filter(None, map(self._named_sides, tree)), None) or self._shared_sides(tree)
            for item in tree:
                yield from self.entries(item, usual)
        elif isinstance(tree, dict):
            if "crowdanki_uuid" in tree and isinstance(tree.get("notes"), list):
                yield from crowd.notes(tree, self.source, {})
            elif keys := self._named_sides(tree) or (usual if usual and not set(usual).isdisjoint(tree) else None):
                others = {key: value for key, value in tree.items() if key not in keys}
                yield from _record(tree.get(keys[0]), tree.get(keys[1]), others, self.names)
            else:
                yield from self._members(tree)

    def _members(self, tree: Record) -> Iterator[Entry]:
        items = list(tree.values())
        is_named = any(map(self._named_sides, items))
        usual = None if is_named else self._shared_sides(items)
        back = None if is_named or usual else self._shared_definition(items)
        for key, item in tree.items():
            if back and isinstance(item, dict):
                others = {name: value for name, value in item.items() if name != back}
                yield from _record(self._key(key, item), item.get(back), others, self.names)
                continue
            for entry in self.entries(item, usual):
                if _LANGUAGE.fullmatch(key) and isinstance(item, dict):
                    entry.fields.setdefault("language", key)
                yield entry

    def _named_sides(self, tree: Tree) -> tuple[str, str] | None:
        keys = tuple(tree) if isinstance(tree, dict) else ()
        found = self.names.sides(keys)
        return (keys[found[0]], keys[found[1]]) if found else None

    def _shared_sides(self, items: list[Tree]) -> tuple[str, str] | None:
        """For records with invented keys: two that hint at the sides, or else hold a short text and a long one."""
        keys = _shared_keys(items, _REPEATS)
        if len(keys) < 2 or not self.is_guessing:
            return None
        found = [item for item in items if isinstance(item, dict)]
        table = columns.columns_of([[self._cell(key, item.get(key)) for key in keys] for item in found])
        if named := columns.named_sides(keys, table, self.names):
            return keys[named[0]], keys[named[1]]
        texts = {key: column for key, column in zip(keys, table, strict=True) if column.is_text}
        texts = {key: column for key, column in texts.items() if not self.names.is_aside(key)}
        back = max(texts, key=lambda key: texts[key].words if texts[key].is_prose else 0, default="")
        front = next((key for key in texts if texts[key].words < texts[back].words and texts[back].is_prose), None)
        if front is None:
            return None
        is_data = any(map(_is_data, keys)) or texts[front].is_people
        is_common = bool(self.names.side(front) and self.names.side(back)) or len(texts) > 2 or len(keys) > 4
        if self.is_named or texts[front].share(lambda text: text.endswith("?")) > 0.5 or not (is_data or is_common):
            return front, back
        self.doubt = self.doubt or (
            f"its records have `{front}` and `{back}`, as other data may; "
            f'to have them read, put `fields = {{ term = ["{front}"], definition = ["{back}"] }}` in the config'
        )
        return None

    def _cell(self, key: str, value: Tree | None) -> str:
        """A value as the text of a cell. A list counts only as an answer; under other keys it may hold records."""
        is_points = isinstance(value, list) and not any(map(self._named_sides, value))
        is_text = isinstance(value, Passage) or (is_points and self.names.is_sure("definition", key))
        text = _text(value) if is_text else None
        return text.text if text else ""

    def _shared_definition(self, items: list[Tree]) -> str | None:
        """The key of the definition, in records that each stand under their term."""
        keys = _shared_keys(items, 1 if self.is_named else _REPEATS) if self.is_guessing else []
        keys = [key for key in keys if self.names.side(key) == "definition"]
        keys = [key for key in keys if self.is_named or self.names.is_sure("definition", key)]
        back = min(keys, key=lambda key: self.names.rank("definition", key), default=None)
        cells = [[self._cell(back, item.get(back))] for item in items if back and isinstance(item, dict)]
        return back if any(column.is_text for column in columns.columns_of(cells)) else None

    def _key(self, key: str, value: Tree) -> Passage | None:
        """The key as a passage. The tree keeps no place for it, so it is looked for before its value."""
        if (text := _text(value)) is None:
            return None
        at = self.source.text.rfind(key, max(0, text.offset(0) - len(key) - 200), text.offset(0))
        return Passage(key, ((0, at if at >= 0 else text.offset(0)),))

    def defines_terms(self, documents: Tree) -> bool:
        """Whether it maps terms to phrases. Settings nest, pair single words, or have keys that a program names."""
        tree = documents[0] if isinstance(documents, list) and len(documents) == 1 else None
        if not isinstance(tree, dict) or len(tree) < 2 or any(isinstance(each, dict | list) for each in tree.values()):
            return False
        texts = {key: self._cell(key, value) for key, value in tree.items()}
        values, lines = columns.columns_of([[text, key + text] for key, text in texts.items()])
        settings = sum(bool(_IDENTIFIER.fullmatch(key) or self.names.side(key) or _is_data(key)) for key in tree)
        is_worded = values.is_text and lines.share(lambda line: " " in line or not line.isascii()) > 0.6
        # What is read may be sent to a model.
        if is_worded and settings <= len(tree) / 4 and not _SECRET.search(self.source.text):
            return True
        self.doubt = "it looks like settings; to have a mapping read, put `terms` in the file's name"
        return False

    def glossary(self, tree: Tree) -> Iterator[Entry]:
        """`term: definition` or `[term, definition]`, perhaps in groups."""
        if isinstance(tree, list):
            for item in tree:
                if isinstance(item, list) and len(item) == 2 and all(isinstance(each, Passage) for each in item):
                    yield from _record(item[0], item[1], {}, self.names)
                else:
                    yield from self.glossary(item)
        elif isinstance(tree, dict):
            pairs = {key: value for key, value in tree.items() if isinstance(value, Passage)}
            groups = [entry for key in tree if key not in pairs for entry in self.glossary(tree[key])]
            texts = sum(isinstance(plain(each), str) for each in pairs.values())
            # A few values beside the groups describe the file, and numbers define nothing.
            if len(pairs) >= len(groups) and texts > len(pairs) / 2:
                for key, value in pairs.items():
                    yield from _record(self._key(key, value), value, {}, self.names)
            yield from groups


def _is_data(key: str) -> bool:
    return " ".join(words_in(key)) in lexicon.phrases("fields.data")


def _size(data: Any) -> int:
    if isinstance(data, dict | list):
        return sum(map(_size, data.values() if isinstance(data, dict) else data))
    return len(str(data))


def _shared_keys(items: list[Tree], least: int) -> list[str]:
    """Those that most of the items have."""
    counts = Counter(key for item in items if isinstance(item, dict) for key in item)
    return [key for key, count in counts.items() if count >= least and count > len(items) * 0.6]


def _record(term: Tree | None, definition: Tree | None, others: Record, names: Names) -> Iterator[Entry]:
    if isinstance(definition, dict) and definition and all(map(_LANGUAGE.fullmatch, definition)):
        for code, text in definition.items():
            own = term.get(code) if isinstance(term, dict) else term
            yield from _record(own, text, {}, names) if own else ()
        return
    data, front, back = plain(others, names), _text(term), _text(definition)
    if front and back and data.get("markup") == "markdown":
        del data["markup"]
        yield verbatim.entry(front, back, data, names)
    elif anchor := front or back:
        yield records.card(front or anchor.cut(0, 0), back, data, names=names)


def _text(tree: Tree | None) -> Passage | None:
    """The text of a value, with the items of a list or a mapping on a line each."""
    if tree is None or isinstance(tree, Passage):
        return tree
    parts = [part for item in (tree.values() if isinstance(tree, dict) else tree) if (part := _text(item))]
    return Passage.joined(parts, "\n") if parts else None

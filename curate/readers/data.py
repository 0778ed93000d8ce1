"""Entries in JSON and YAML: records with the usual key names, at any depth, and CrowdAnki decks."""

import re
from collections.abc import Iterator

from curate.model.entry import AnkiNote, Entry, Flaw
from curate.model.errors import NotNotes, ReadError
from curate.model.passage import Passage
from curate.readers import records, verbatim
from curate.readers.source import Reading, Source
from curate.readers.trees import Tree, from_json, from_yaml, plain

_LANGUAGE = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2,4})?")
_KEY = re.compile(r"""(\w[\w -]{0,20})["']?\s*:""")
_NO_RECORDS = "it has no records with a term and a definition"


def read(source: Source) -> Reading:
    # Most JSON and YAML is configuration, which need not even be valid.
    keys = tuple(dict.fromkeys(_KEY.findall(source.text[:200_000])))
    is_glossary = re.search("(?i)gloss|terms|definitions|vocab", source.name)
    if "crowdanki_uuid" not in keys and not is_glossary and not records.sides(keys) and "term" not in keys:
        raise NotNotes(_NO_RECORDS)
    flaws: list[Flaw] = []
    tree = from_json(source.text, flaws) if source.format == "json" else from_yaml(source.text, flaws=flaws)
    entries = list(_entries(tree, source)) or (list(_mapping(tree, source)) if is_glossary else [])
    if not entries:
        raise NotNotes(_NO_RECORDS)
    return Reading(entries, flaws=tuple(flaws))


def _entries(tree: Tree, source: Source, usual: tuple[str, str] | None = None) -> Iterator[Entry]:
    """`usual` holds the names of the sides among the record's neighbours, in case it lacks one."""
    if isinstance(tree, list):
        usual = next(filter(None, map(_side_names, tree)), None)
        for item in tree:
            yield from _entries(item, source, usual)
    elif isinstance(tree, dict):
        if "crowdanki_uuid" in tree and isinstance(tree.get("notes"), list):
            yield from _crowdanki(tree, source, {}, ())
        elif names := _side_names(tree) or (usual if usual and not set(usual).isdisjoint(tree) else None):
            yield from _record(tree, *names)
        else:
            for key, item in tree.items():
                for entry in _entries(item, source):
                    yield _in_language(entry, key) if _LANGUAGE.fullmatch(key) and isinstance(item, dict) else entry


def _in_language(entry: Entry, code: str) -> Entry:
    entry.fields.setdefault("language", code)
    return entry


def _side_names(tree: Tree) -> tuple[str, str] | None:
    names = tuple(tree) if isinstance(tree, dict) else ()
    found = records.sides(names)
    return (names[found[0]], names[found[1]]) if found else None


def _record(record: dict[str, Tree], front: str, back: str) -> Iterator[Entry]:
    data = {key: plain(value) for key, value in record.items() if key not in (front, back)}
    term, definition = record.get(front), record.get(back)
    if isinstance(definition, dict) and definition and all(map(_LANGUAGE.fullmatch, definition)):
        for code, text in definition.items():
            own = term.get(code) if isinstance(term, dict) else term
            yield from _record({front: own or [], back: text}, front, back) if own else ()
        return
    sides = [_text(term), _text(definition)]
    if sides[0] and sides[1] and data.get("markup") == "markdown":
        del data["markup"]
        yield verbatim.entry(sides[0], sides[1], data)
    elif anchor := sides[0] or sides[1]:
        yield records.card(sides[0] or anchor.cut(0, 0), sides[1], data)


def _text(tree: Tree | None) -> Passage | None:
    """An answer may be a list of points, or have parts."""
    if tree is None or isinstance(tree, Passage):
        return tree
    parts = [part for item in (tree.values() if isinstance(tree, dict) else tree) if (part := _text(item))]
    return Passage.joined(parts, "\n") if parts else None


def _mapping(tree: Tree, source: Source) -> Iterator[Entry]:
    """`term: definition`, in a file whose name says that it is a glossary."""
    tree = tree[0] if isinstance(tree, list) and len(tree) == 1 else tree
    for key, value in tree.items() if isinstance(tree, dict) else ():
        if isinstance(value, Passage):
            at = source.text.rfind(key, max(0, value.offset(0) - len(key) - 200), value.offset(0))
            yield records.card(Passage(key, ((0, at if at >= 0 else value.offset(0)),)), value)


def _crowdanki(deck: Tree, source: Source, models: dict[str, Tree], parents: tuple[str, ...]) -> Iterator[Entry]:
    def listed(tree: Tree, key: str) -> list[dict[str, Tree]]:
        items = tree.get(key) if isinstance(tree, dict) else None
        return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []

    def text(tree: Tree, key: str) -> str:
        return str(plain(tree.get(key, []))) if isinstance(tree, dict) and key in tree else ""

    models = models | {text(model, "crowdanki_uuid"): model for model in listed(deck, "note_models")}
    parents = (*parents, *filter(None, text(deck, "name").split("::")))
    for note in listed(deck, "notes"):
        fields = note.get("fields")
        values = [value for value in fields if isinstance(value, Passage)] if isinstance(fields, list) else []
        if not values:
            raise ReadError("a note of this deck has no fields")
        data = {str(key): plain(note[key]) for key in ("guid", "tags") if key in note}
        model, tags = models.get(text(note, "note_model_uuid"), {}), data.get("tags")
        original = AnkiNote(
            tuple(map(source.as_saved, values)),
            tuple(text(each, "name") for each in listed(model, "flds")),
            text(model, "name"),
            "::".join(parents),
            tuple(map(str, tags)) if isinstance(tags, list) else None,
        )
        yield records.note(values, original, data, parents)
    for child in listed(deck, "children"):
        yield from _crowdanki(child, source, models, parents)

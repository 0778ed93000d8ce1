"""What kind of notes a file holds. It is decided once, by weighing the features that `text/data/genres.toml` names."""

import re
from collections import Counter

from curate.model.entry import Entry
from curate.model.formats import Genre
from curate.model.patterns import lazy
from curate.readers.source import SourceText
from curate.text import lexicon

# With fewer terms than this, those under a title are more often its aspects: `Uses`, `History`.
_FEW_TERMS = 5
_SAMPLE, _MOST_SAMPLED = 20_000, 200
_BULLET = lazy(r"[-*•] ")
_INDENT = lazy(r"\n([ \t]+)\S")
_WRITTEN_LINE = lazy(r"(?m)^[ \t]*+(?:(?P<item>[-*+•] |\d+[.)] )|[^\s#*])")


def is_stated_glossary(source: SourceText, title: str) -> bool:
    """Whether the config, the file's name or its title says that it is a list of terms."""
    if source.genre:
        return source.genre in ("glossary", "deck")
    return bool(lexicon.pattern("terms.glossaries").search(f"{source.name} {title}".replace("_", " ")))


def decide(source: SourceText, entries: list[Entry]) -> Genre:
    if source.genre:
        return source.genre
    found = features(source, [entry for entry in entries if entry.kind != "container"])
    weights: dict[Genre, dict[str, float]] = lexicon.table("genres")["weights"]
    return max(weights, key=lambda genre: sum(weight * found[name] for name, weight in weights[genre].items()))


def features(source: SourceText, entries: list[Entry]) -> dict[str, float]:
    """Each is from 0 to 1. None counts the blank entries, or leaving more unwritten could make a file less strict."""
    kinds, total = Counter(entry.kind for entry in entries), max(1, len(entries))
    title = entries[0].page if entries else ""
    opening = source.text[:_SAMPLE]
    items = [bool(line["item"]) for line in _WRITTEN_LINE.finditer(opening)]
    signs: dict[str, str] = lexicon.table("genres")["signs"]
    terms = [entry for entry in entries if entry.kind == "definition"]
    lists = Counter(entry.parents for entry in terms)
    return {
        "always": 1,
        "cards": (kinds["card"] + kinds["cloze"]) / total,
        "terms": len(terms) / total,
        "marked_terms": sum(entry.is_marked for entry in terms) / total,
        "terms_in_one_list": max(lists.values(), default=0) / total,
        "loose_headings": kinds["heading"] / total,
        "named_glossary": is_stated_glossary(source, title),
        "few_under_title": bool(title or (entries and not entries[0].is_titled)) and total < _FEW_TERMS,
        "names_its_subject": _share_naming(title or source.name.replace("_", " "), entries),
        "list_items": sum(items) / max(1, len(items)),
        "nested_text": source.format == "text" and _is_nested(entries),
        **{name: bool(re.match(sign, opening)) for name, sign in signs.items()},
    }


def _share_naming(subject: str, entries: list[Entry]) -> float:
    """The share of answers that name the page's subject, as `Current` does on the page `Inductor`."""
    name = subject.lower().removesuffix("s")
    texts = [entry.body.text.lower() for entry in entries[:_MOST_SAMPLED] if entry.body.text]
    return sum(name in text for text in texts) / len(texts) if len(name) > 3 and texts else 0


def _is_nested(entries: list[Entry]) -> bool:
    """Whether many answers have bullets or further levels of indentation, as lecture notes do."""
    written = [entry.body.text for entry in entries[:_MOST_SAMPLED] if entry.body.text]
    return 5 * sum(bool(_BULLET.match(text)) or len({*_INDENT.findall(text)}) > 1 for text in written) > len(written)

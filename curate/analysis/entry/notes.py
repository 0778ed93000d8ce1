"""Works out what the rules need to know about one entry."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from curate.analysis.entry.prose import context_keys
from curate.analysis.entry.word_pairs import pairs_words
from curate.analysis.formulas.judge import judge
from curate.model.analysis import Analysis
from curate.model.entry import Document, Entry
from curate.model.interruption import interruptible
from curate.model.note import Note
from curate.packs.knowledge import Knowledge
from curate.packs.library import Library
from curate.text import lexicon
from curate.text.language import language
from curate.text.terms import is_generic, topic
from curate.text.words import stem


def notes_of(document: Document, library: Library, earlier: Analysis | None = None) -> Iterator[Note]:
    entries = document.entries
    # A short answer gives no sign of its language, so it takes its file's.
    languages = [_language(entry) for entry in interruptible(entries)]
    usual = max(filter(None, languages), key=Counter(languages).__getitem__, default="")
    is_vocabulary = pairs_words(entries)
    subjects = [_subject(entry) for entry in interruptible(entries)]
    formulas = judge(document, subjects, library, earlier)
    for number, (entry, subject, own) in enumerate(zip(interruptible(entries), subjects, languages, strict=True)):
        note = Note(document.path, number, entry, subject, topic(subject).key, tuple(formulas[number]), own or usual)
        concept = _concept(note, library)
        yield replace(
            note,
            concept=concept,
            is_label=_is_label(entry),
            is_literal=is_vocabulary or bool(lexicon.pattern("stubs.literal").search(note.term)),
            format=document.format,
            runs_on=any(each.parents == entry.parents for each in entries[number + 1 : number + 2]),
            genre="glossary" if concept and entry.kind == "heading" and not document.declared.genre else document.genre,
        )


def _language(entry: Entry) -> str:
    declared = str(entry.fields.get("language") or entry.fields.get("lang") or "").lower()
    if re.fullmatch(r"[a-z]{2}(?:[-_]\w+)?", declared):
        return "english" if declared.startswith("en") else declared[:2]
    return language(entry.body.masked())


def _subject(entry: Entry) -> str:
    term = entry.term.text
    owner = next((parent for parent in reversed(entry.parents) if not is_generic(parent)), None)
    return f"{owner} {term}" if owner and _is_label(entry) else term


def _is_label(entry: Entry) -> bool:
    """Whether its term means nothing alone. On a page `Model` names a part, and in a glossary it is a term."""
    is_term = entry.is_marked and entry.kind == "definition" and set(entry.parents) <= {entry.page}
    return is_generic(entry.term.text) and (
        not is_term or bool(lexicon.pattern("terms.lead_ins").search(entry.term.text))
    )


def _concept(note: Note, library: Library) -> str:
    """The pack concept that the term names, where the entry supports that sense and no other."""
    name = topic(note.subject).name
    candidates = _called(name, library)
    # A bare acronym means many things, so the entry must use some of the concept's own words.
    full_names = {each.lower() for known in candidates for each in known.names}
    is_bare = len(name) < 6 and not name.islower() and name.lower() not in full_names
    if len(candidates) == 1 and not candidates[0].cues and not is_bare:
        return candidates[0].name
    keys = context_keys(note) if candidates else set()
    support = {known.name: len(keys & known.stems) for known in candidates if known.fits(keys)}
    ranked = sorted(support, key=support.__getitem__, reverse=True)
    is_clear = len(ranked) == 1 or (len(ranked) > 1 and support[ranked[0]] > support[ranked[1]])
    has_words = len(keys) > 3
    return ranked[0] if is_clear and (support[ranked[0]] > 0 or not has_words) else ""


def _called(name: str, library: Library) -> list[Knowledge]:
    if re.search(r"_-|[\\$]", name):
        return []
    if found := library.called(name):
        return found
    if " / " in name:
        # The parts name a concept only if each of them does, as in `Sensitivity / Recall`.
        first, *others = (
            library.called(part) or [library.knowledge[each] for each in library.named(part)]
            for part in name.split(" / ")
        )
        return [known for known in first if all(known in other for other in others)]
    short, _, last = name.rpartition(" ")
    # A method and its tool share a name: `Kalman filtering`, `Kalman filter`.
    if short and (found := library.called(name.removesuffix("ing") if last.endswith("ing") else name + "ing")):
        return found
    padded = library.called(short) if last.lower() in lexicon.phrases("terms.filler") else []
    # An `LSTM network` is an LSTM, but an `RBF network` is no kernel.
    return [known for known in padded if stem(last.lower()) != "network" or "network" in known.stems]

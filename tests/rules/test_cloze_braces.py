"""A cloze ends where Anki ends it."""

import html
import re
from pathlib import Path

import pytest
from anki.collection import Collection

from curate import load
from curate.readers.formats import read

HEADER = "#separator:tab\n#html:true\n"
QUIET = [
    "{{c1::Lima {{c2::in Peru}}}} is dry",
    "{{c1::Lima {{c2::in {{c3::Peru::land}}}}::city}} is dry",
    "{{c1::\\(x^{y^{2}<!-- -->}\\)}} is dry",
    "{{c1::\\(x^{y^{2}<span></span>}\\)}} is dry",
    "{{c1::\\(x^{y^{2} }\\)}} is dry",
    "{{c1::x<sup>y<sup>2</sup></sup>}} is dry",
    "{{c1::x<sup>{2}</sup>}} is dry",
    "{{c1::x^{2}::power}} is dry",
    "{{c1::Lima}} \\(x^{y^{2}}\\) is dry",
]
EARLY = [
    "{{c1::\\(x^{y^{2}}\\)}} is dry",
    "{{c1::\\(a^{x^{y^{2}}}\\)}} is dry",
    "{{c1::x^{2}}} is dry",
    "{{c1::x^{y^{2}<!-- -->}}} is dry",
    "{{c1::Lima {{c2::\\(x^{y^{2}}\\)}} city}} is dry",
]


@pytest.fixture
def is_hidden(tmp_path_factory):
    """Whether the front of Anki's first card shows nothing of the first cloze."""
    collection = Collection(str(tmp_path_factory.mktemp("anki") / "collection.anki2"))

    def ask(text):
        note = collection.new_note(collection.models.by_name("Cloze"))
        note.fields = [text, ""]
        collection.add_note(note, 1)
        shown = html.unescape(re.sub(r"(?s)<style>.*</style>|<[^<>]*>", "", note.cards()[0].question()))
        return bool(re.fullmatch(r"\[[\w.]+\]( \\\(.*\\\))? is dry", shown))

    yield ask
    collection.close()


@pytest.mark.parametrize("text", [*QUIET, *EARLY])
def test_braces_are_reported_where_anki_ends_the_cloze_early(text, check, is_hidden):
    found = [each for each in check({"deck.txt": f"{HEADER}{text}\t\n"}) if each["rule"] == "formula/cloze-braces"]
    assert len(found) == (not is_hidden(text)) == (text in EARLY)


def test_a_nested_cloze_reads_as_its_text():
    (entry,) = read("deck.txt", f"{HEADER}{QUIET[1]}".encode()).entries
    assert (entry.term.text, entry.body.text) == ("[...] is dry", "Lima in Peru is dry")


@pytest.mark.parametrize("text", EARLY)
def test_the_fix_hides_the_cloze_and_is_safe_only_in_maths(text, write, curate, is_hidden):
    write({"deck.txt": f"{HEADER}{text}\t\n"})
    collection = load()
    (fix,) = (each.fix for each in collection.findings if each.rule == "formula/cloze-braces")
    before = collection.analyses["deck.txt"].document.text
    mended = before[: fix.span.start] + fix.replacement + before[fix.span.end :]
    assert is_hidden(mended.removeprefix(HEADER).strip())
    curate("fix", "--unsafe")
    assert Path("deck.txt").read_text() == (mended if "\\(" in text else before)

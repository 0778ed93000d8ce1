import re

import pytest

from curate.model.patterns import lazy
from curate.text import lexicon
from curate.text.language import language
from curate.text.terms import unasked
from curate.text.words import folded, singular, uninflected, words


def test_a_lazy_pattern_is_compiled_at_its_first_use():
    broken = lazy("(")
    with pytest.raises(re.error):
        broken.match("")
    assert lazy("a+", re.IGNORECASE).findall("bAab") == ["Aa"]


def test_changing_a_list_of_words_changes_no_later_one():
    words("two words").clear()
    assert words("two words") == ["two", "words"]


def test_only_latin_letters_lose_their_accents():
    assert folded("Crème d’Łódź й") == "creme d'lodz й"


@pytest.mark.parametrize(
    ("british", "american"), [("colours", "color"), ("analyse", "analyze"), ("anaemia", "anemia"), ("four", "four")]
)
def test_spellings_meet(british, american):
    assert singular(british) == american


def test_inflections_meet():
    assert {uninflected(word) for word in ("stop", "stops", "stopped", "stopping")} == {"stop"}


@pytest.mark.parametrize("ending", ["stands for", "is defined as", "refers to", "IS", "are", "definition", "explained"])
def test_a_prompt_may_follow_its_term(ending):
    assert unasked(f"Dew point {ending}") == "Dew point"


@pytest.mark.parametrize(
    ("text", "name"), [("漢字", "cjk"), ("слово", "cyrillic"), ("đường", "vietnamese"), ("é→", "")]
)
def test_a_script_gives_the_language(text, name):
    assert language(text) == name


def test_a_listed_phrase_is_found_as_whole_words():
    assert lexicon.pattern("terms.glossaries").findall("Terms, midterms and termsheets") == ["Terms"]

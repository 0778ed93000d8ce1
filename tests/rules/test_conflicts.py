"""Conflicts in a team's own terms, with no pack."""

import pytest

from curate.text import acronyms


@pytest.mark.parametrize("trusted", ["a.md", "b.md"])
def test_a_trusted_note_settles_which_side_is_wrong(trusted, check):
    card = "Q: Who wrote the duty roster?\nA: {}\n".format
    files = {"curate.toml": f'trusted = ["{trusted}"]', "a.md": card("Marta Quill"), "b.md": card("Devika Rao")}
    (finding,) = check(files, "--select", "conflict")
    assert finding["path"] != trusted
    assert finding["evidence"][-1] == "the other entry is trusted"
    assert check(files, trusted, "--select", "conflict") == []


@pytest.mark.parametrize(("word", "is_same"), [("automaton", True), ("automobile", False), ("automnata", True)])
def test_an_ending_is_no_other_word(word, is_same):
    assert acronyms.same("finite automata", f"finite {word}") == is_same


def test_a_conflict_quotes_the_sign(check):
    (finding,) = check(
        {"a.tsv": "What is the datum's offset?\t-4\nWhat is the datum's offset?\t4\n"}, "--select", "conflict"
    )
    assert "“4” against “-4”" in finding["evidence"][0]

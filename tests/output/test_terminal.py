"""The first screen shows what matters, and each item its way out."""

import re
import shlex

import pytest

SLIPS = "recieve seperate definately occured begining beleive enviroment goverment neccessary acheive arguement untill"
BLANKS = "".join(f"Knot number {number},\n" for number in range(30)) + "Bowline,A fixed loop\n"
WRONG = "## Softplus\n\nlog(1 - e^x)\n"


def typos(words):
    return "## Log\n\n" + "".join(f"We wrote that the {word} is on the page of it.\n" for word in words.split())


def test_a_mistake_comes_first_and_a_typo_takes_one_line(write, curate):
    write({"a.md": typos("recieve recieve seperate"), "b.csv": BLANKS, "z.md": WRONG})
    lines = [line for line in curate("check").out.splitlines() if re.search(r"(error|warning)\[", line)]
    assert [re.search(r"\[(.*?)\]", line)[1] for line in lines] == [
        "formula/wrong",
        "stub/empty",
        *["spelling/typo"] * 2,
    ]
    assert lines[2] == "a.md:3:19: warning[spelling/typo] “recieve” should probably be “receive” (and 1 more place)"


def test_a_pattern_is_one_item_and_the_gate_counts_each(write, curate):
    write({"b.csv": BLANKS})
    result = curate("check", "--fail-on", "warning")
    assert (result.out.count("[stub/empty]"), "and 29 more like it" in result.out) == (1, True)
    assert "The gate fails: 30 warnings" in result.out
    assert "Knot number 29" not in result.out
    assert "Knot number 29" in curate("check", "--all").out
    assert curate("check", "--format", "concise").out.count("[stub/empty]") == 30


def test_a_long_run_keeps_its_errors_and_says_how_to_see_the_rest(write, curate):
    sums = "".join(f"## Sum {at}\n\n{at} * 10 = {at * 10 + 7}\n\n" for at in range(11, 31))
    write({"a.md": sums + "## Cleat\n\ntbd\n", "b.md": typos(SLIPS + " wierd tommorow")})
    out = curate("check").out
    assert "error[stub/placeholder]" in out
    assert "Not shown: 9 formula, 2 spelling. To see them, add --all." in out
    everything = curate("check", "--all").out
    assert (everything.count("[formula/arithmetic]"), "Not shown" in everything) == (20, False)


def test_a_wrong_formula_and_its_conflict_are_one_item(write, curate):
    write({"a.md": WRONG, "b.md": "## Softplus\n\nlog(1 + e^x)\n"})
    out = curate("check").out
    assert ("[formula/wrong]" in out, "[conflict/" in out, "this one is right" in out) == (True, False, True)


@pytest.mark.parametrize(
    "files",
    [
        {"b.csv": BLANKS},
        {"a.md": WRONG, "b.md": "## Softplus\n\nlog(1 + e^x)\n"},
        {"a.md": "## Jib\n\nThe sail in front.\n", "b.md": "## Jib\n\nA small foresail.\n"},
        {f"{name}.md": f"## {name}\n\nVolunteers are wanted for this.\n" for name in ("Jib", "Main", "Mizzen")},
    ],
)
def test_the_way_out_is_one_step(files, write, curate):
    write({f"my notes/{name}": text for name, text in files.items()})
    (command,) = re.findall(r"meant: curate (.*)", curate("check", "my notes").out)
    assert curate(*shlex.split(command)).code == 0
    assert curate("check", "my notes").out.startswith("No problems")


def test_allowing_one_thing_leaves_the_rest(write, curate, check):
    write({"a.md": typos("Recieve seperate")})
    assert "Allowed “recieve”" in curate("allow", "recieve").out
    assert [each["expected"] for each in check({})] == ["separate"]
    unknown = curate("allow", "0123abcd")
    assert (unknown.code, "no finding is named" in unknown.err) == (2, True)

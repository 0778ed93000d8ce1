import pytest


@pytest.mark.parametrize(
    ("link", "missing"),
    [
        ("[[2026-03-04]]", []),
        ("[[Cell.canvas]] and [[Sketch.excalidraw]]", []),
        (r"[[Substrate\|its target]]", []),
        (r"[[Cofactor\|its helper]]", ["“Cofactor” does not exist"]),
        ("[it](bio/Substrate.md) or [it](Substrate.md)", []),
        ("[it](bio/Cofactor.md)", ["“bio/Cofactor.md” does not exist"]),
    ],
)
def test_links_resolve_as_in_a_vault(link, missing, check):
    files = {
        ".obsidian/app.json": "{}",
        "bio/Substrate.md": "The molecule that an enzyme acts on.\n",
        "bio/Enzyme.md": f"A protein that speeds up a reaction, as {link} shows.\n",
    }
    assert [each["message"] for each in check(files, "--select", "link", info=True)] == missing


def test_outside_a_vault_a_link_starts_at_its_file(check):
    files = {"bio/a.md": "## Enzyme\n\nA protein that speeds up [a reaction](bio/a.md).\n"}
    assert [each["rule"] for each in check(files, "--select", "link", info=True)] == ["link/missing"]


@pytest.mark.parametrize(
    ("rows", "repeats"),
    [
        ("sí,yes\nsi,if\n", 0),
        ("la côte,the coast\nla cote,the rating\n", 0),
        ("café,coffee\ncafe,black coffee\n", 1),
        ("schon,already\nschön,beautiful\nschön,lovely\n", 1),
    ],
)
def test_an_accent_can_make_another_word(rows, repeats, check):
    found = check({"deck.csv": f"Front,Back\n{rows}"}, "--select", "duplicate")
    assert [len(each["related"]) for each in found] == [1] * repeats

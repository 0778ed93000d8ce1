"""After `fix`, every link that resolved before still resolves to the same place.

The resolvers here follow Obsidian and GitHub, and share nothing with the code under test.
"""

import json
import posixpath
import re
import tempfile
import unicodedata
from contextlib import chdir
from pathlib import Path
from urllib.parse import quote, unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curate import load
from curate.edit.fix import Allowed, plan

pytestmark = pytest.mark.slow

FOLDERS = ["", "ml/", "ml/deep nets/", "Übung/", "old/"]
NAMES = ["Splits", "splits", "Splits (ML)", "Café & co", "v1.2 notes", "Bayes' rule", "The seperate test set"]
HEADINGS = [
    "The seperate test set",
    "The separate test set",
    "The seperate test set 1",
    "2. How we recieve the data (raw)",
    "Why the café is definately the place: a story",
    "The **seperate** rows that we recieve",
    "Size",
]
SHAPES = ["## {}", "## {}", "### {} ###", "{}\n---", "> ## {}"]
FORMS = {
    "wiki": "[[{short}#{typed}]]",
    "alias": "[[{whole}#{typed}|the part]]",
    "embed": "![[{short}#{lower}]]",
    "nested": "[[{short}#{top}#{typed}]]",
    "page": "[[{short}]]",
    "spaced": "[it]({short_url}#{typed_url})",
    "angled": "[it](<{whole}.md#{typed}>)",
    "slug": "[it]({near_url}#{slug})",
    "html": '<a href="{near_url}#{slug_url}">it</a>',
    "reference": "[it][r{number}]\n\n[r{number}]: {near_url}#{slug}",
    "canvas": "",
}
# The corrections are commoner than the slips, as they are in real notes.
FILLER = "## Usage\n\n" + "We definitely receive a separate part. " * 12 + "\n"


def headings(text):
    found = re.findall(r"(?m)^(?:> )?#+ (.+?)(?: #+)?$|^(.+)\n---$", text)
    return [hashed or underlined for hashed, underlined in found]


def github_anchors(text):
    anchors = []
    for heading in headings(text):
        kept = (each for each in heading.lower() if each in " -_" or unicodedata.category(each)[0] in "LMN")
        anchor = base = "".join(kept).replace(" ", "-")
        count = 0
        while anchor in anchors:
            count += 1
            anchor = f"{base}-{count}"
        anchors.append(anchor)
    return anchors


def on_github(files, source, page, part):
    path = posixpath.normpath(posixpath.join(posixpath.dirname(source), page)) if page else source
    anchors = github_anchors(files.get(path, ""))
    return (path, anchors.index(part)) if part in anchors else None


def obsidian_file(files, source, page):
    if not page:
        return source
    wanted = page.lower() if page.endswith(".md") else f"{page.lower()}.md"
    folder = posixpath.dirname(source).lower()
    if wanted.startswith(("./", "../")):
        wanted = posixpath.normpath(posixpath.join(folder, wanted))
    ending = [path for path in sorted(files) if f"/{path.lower()}".endswith(f"/{wanted}")]
    ending.sort(key=lambda path: (path.lower() != wanted, not path.lower().startswith(folder), len(path)))
    return ending[0] if ending else None


def in_obsidian(files, source, page, part):
    def plain(name):
        return re.sub(r"[!\"#$%&()*+,.:;<=>?@^`{|}~/\[\]\\]", " ", name).lower().split()

    if not (path := obsidian_file(files, source, page)):
        return None
    at, names = -1, [plain(heading) for heading in headings(files[path])]
    for step in map(plain, part.split("#") if part else ()):
        if step not in names[at + 1 :]:
            return None
        at = names.index(step, at + 1)
    return path, at


def destinations(files):
    """Where each link leads in each app, by its file and its number there."""
    found = {}
    for source, text in files.items():
        if source.endswith(".canvas"):
            links = [(node["file"] + node["subpath"], False) for node in json.loads(text)["nodes"]]
        else:
            written = re.findall(r'(?m)\[\[([^|\]]+)|\]\(<(.+)>\)|\]\((\S+)\)|href="(.+?)"|^\[r\d+\]: (.+)', text)
            links = [(wiki or unquote("".join(rest)), not wiki) for wiki, *rest in written]
        for number, (link, is_address) in enumerate(links):
            page, _, part = link.partition("#")
            found[source, number, "obsidian"] = in_obsidian(files, source, page, part)
            found[source, number, "github"] = on_github(files, source, page, part) if is_address else None
    return found


@st.composite
def vaults(draw):
    place = st.builds("{}{}.md".format, st.sampled_from(FOLDERS), st.sampled_from(NAMES))
    paths = draw(st.lists(place, min_size=2, max_size=4, unique_by=str.lower))
    heading = st.builds(str.format, st.sampled_from(SHAPES), st.sampled_from(HEADINGS))
    files = {}
    for page, path in enumerate(paths):
        parts = enumerate(draw(st.lists(heading, min_size=1, max_size=3)))
        files[path] = f"# Page {page}\n\n" + "".join(f"{each}\n\nRows of batch {page}{at}.\n\n" for at, each in parts)
    nodes = []
    for number in range(draw(st.integers(1, 5))):
        source, target, form = (draw(st.sampled_from(each)) for each in (paths, paths, list(FORMS)))
        names = headings(files[target])
        at = draw(st.integers(1, len(names) - 1))
        typed, slug, short = names[at], github_anchors(files[target])[at], Path(target).stem
        if form == "canvas":
            nodes.append({"type": "file", "file": target, "subpath": f"#{typed}"})
            continue
        near = "" if source == target else posixpath.relpath(target, posixpath.dirname(source) or ".")
        addresses = {"short": f"{short}.md", "near": near, "typed": typed, "slug": slug}
        urls = {f"{name}_url": quote(each, safe="/()'&") for name, each in addresses.items()}
        fields = {"short": short, "whole": target.removesuffix(".md"), "top": names[0], "number": number}
        files[source] += "See " + FORMS[form].format(typed=typed, lower=typed.lower(), slug=slug, **fields, **urls)
        files[source] += "\n\n"
    return files | {"Board.canvas": json.dumps({"nodes": nodes}), "Usage.md": FILLER}


def fixed(files):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name, text in (files | {".obsidian/app.json": "{}", "curate.toml": 'exclude = ["old/"]'}).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(text.encode())
        for write in plan(load(cache=False), Allowed()).writes:
            write.make()
        return {name: Path(name).read_bytes().decode() for name in files}


def test_every_link_still_leads_where_it_did():
    followed = []

    @settings(max_examples=120)
    @given(vaults())
    def holds(files):
        after = fixed(files)
        before = {link: place for link, place in destinations(files).items() if place}
        assert {link: place for link, place in destinations(after).items() if link in before} == before
        assert all(after[name] == files[name] for name in files if name.startswith("old/"))
        linked = [(path, at) for path, at in before.values() if at > 0]
        followed.append(any(headings(files[path])[at] != headings(after[path])[at] for path, at in linked))

    holds()
    # To change nothing would also keep every link.
    assert sum(followed) > len(followed) / 10

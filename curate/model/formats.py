"""The formats that can be read, and the file names that suggest them."""

from typing import Literal, NamedTuple

Format = Literal[
    "markdown", "text", "pairs", "tsv", "csv", "semicolons", "pipes", "colons", "spaces",
    "json", "yaml", "notebook", "rst", "org", "anki",
]  # fmt: skip

Genre = Literal["deck", "glossary", "page", "outline", "slides", "not-notes"]
# These hold each term once, with an answer. A page gets the benefit of the doubt.
STRICT: tuple[Genre, ...] = ("deck", "glossary")

SUFFIXES: dict[str, Format] = {
    ".md": "markdown",
    ".mdx": "markdown",
    ".markdown": "markdown",
    ".qmd": "markdown",
    ".rmd": "markdown",
    ".txt": "text",
    ".tsv": "tsv",
    ".csv": "csv",
    ".json": "json",
    ".yaml": "yaml",
    ".yml": "yaml",
    ".ipynb": "notebook",
    ".rst": "rst",
    ".org": "org",
    ".apkg": "anki",
    ".colpkg": "anki",
}


def is_package(path: str) -> bool:
    return path.lower().endswith((".apkg", ".colpkg"))


# Formats whose text is a page, and not the cell of a table or the value of a record.
PAGES = ("markdown", "org", "rst", "notebook", "text")


class Declared(NamedTuple):
    """What the config says of a file. Its `encoding` applies unless the file is Unicode."""

    format: str | None = None
    encoding: str = ""
    genre: Genre | None = None

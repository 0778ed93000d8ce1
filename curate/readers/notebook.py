"""Jupyter notebooks, read as one Markdown text, as an answer may sit in the cell after its heading."""

from curate.model.errors import ReadError
from curate.model.passage import Passage
from curate.readers.markdown.reader import translated
from curate.readers.source import Reading, Source
from curate.readers.trees import Tree, from_json, plain


def read(source: Source) -> Reading:
    tree = from_json(source.text)
    cells = tree.get("cells") if isinstance(tree, dict) else None
    if not isinstance(cells, list):
        raise ReadError("this is not a Jupyter notebook of format 4")
    parts, locators = [], []
    for number, cell in enumerate(cells, 1):
        if isinstance(cell, dict) and (text := _source(cell.get("source"))).text.strip():
            locators.append((text.offset(0), f"cell {number}"))
            fence = Passage("\n~~~~~~\n", ((0, text.offset(0)),))
            kind = cell.get("cell_type", [])
            if plain(kind) not in ("markdown", "code", "raw"):
                line = source.line((kind if isinstance(kind, Passage) else text).offset(0))
                raise ReadError(f"the `cell_type` of cell {number} must be markdown, code or raw", line)
            is_prose = plain(kind) == "markdown"
            parts.append(
                text if is_prose else Passage.joined([fence, text, Passage(fence.text, ((0, text.span().end),))])
            )
    return Reading(translated(Passage.joined(parts, "\n\n"), source), tuple(locators))


def _source(tree: Tree | None) -> Passage:
    lines = tree if isinstance(tree, list) else [tree]
    return Passage.joined(line for line in lines if isinstance(line, Passage))

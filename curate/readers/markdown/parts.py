"""Takes into an entry the headings and bold terms that are only parts of its answer."""

from curate.model.passage import Span
from curate.readers.genre import is_stated_glossary
from curate.readers.markdown.outline import Branch, Outline
from curate.text.terms import is_aspect

_MOST_PARTS = 12
_FEWEST_TERMS = 5
_LONGEST_INTRODUCTION = 120


def gather(outline: Outline, nodes: list[Branch]) -> None:
    written = [node for node in nodes if node.mark == "heading" and node.spans]
    is_glossary = len(written) >= _FEWEST_TERMS and 2 * sum(bool(node.children) for node in written) < len(written)
    for node in (node for node in nodes if node.children):
        gather(outline, node.children)
        if _is_whole(outline, node, is_glossary):
            first = min(span.start for span in (*node.spans[:1], node.children[0].head))
            line_start = outline.page.masked.rfind("\n", 0, first) + 1
            node.spans, node.children = [Span(max(line_start, node.head.end), node.end)], []
            node.side = None


def _is_whole(outline: Outline, node: Branch, is_in_glossary: bool) -> bool:
    parts = [each for each in node.children if each.mark != "term"]
    inside = list(node.descendants()) if len(parts) <= _MOST_PARTS else []
    if not inside or node.mark == "term" or any(each.mark == "card" for each in inside):
        return False
    if node is outline.title and is_stated_glossary(outline.page.source, node.term.text):
        return False
    aspects = sum(is_aspect(each.term.text, node.term.text) for each in parts)
    if node is outline.title and outline.is_defined(node):
        # `These are the terms for the exam` only introduces the terms under it.
        is_introduction = len(outline.side(node).text.text) < _LONGEST_INTRODUCTION
        has_terms = len(node.children) - len(parts) >= _FEWEST_TERMS
        return outline.asks(node) or (2 * aspects >= len(parts) and not (is_introduction and has_terms))
    if outline.asks(node) and node is not outline.title and (outline.is_quiz or not parts):
        return not any(outline.asks(each) for each in inside if each.mark == "heading")
    if not parts:
        return is_in_glossary and bool(node.spans)
    return node.mark == "heading" and aspects == len(inside)

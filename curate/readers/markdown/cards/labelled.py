"""Sides that are named, by labels (`Q:` and `A:`, with hashcards' `C:`) or by headings (`## Front` and `## Back`)."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.readers.markdown.blocks import Block
from curate.readers.markdown.cards.card import Card, blanks, is_blank, span_of
from curate.readers.markdown.page import Page
from curate.text.terms import is_generic

_LABEL = lazy(
    r"(?m)^(?P<indent>[ \t]*+)(?P<bullet>(?:[-*+]|\d+[.)])[ \t]+)?(?P<bold>\*\*|__)?(?P<name>[^\W\d_]{1,15}+) ?\d*+"
    r"(?:\*\*|__)? ?[:：](?!:)(?P<closed>\*\*|__)?"
)
_INLINE_ANSWER = lazy(r"(?<=\s)(?:\*\*|__)?A(?:nswer|ns)?(?:\*\*|__)?:(?:\*\*|__)?(?=\s)")
_BREAK = lazy(r"(?m)^(?:[ \t]*(?:[-*+] +)?#+ | {0,3}(?:-{3,}|\*{3,}|_{3,}) *$)")
_BRACKETS = lazy(r"(?<![!\[\\])\[(?P<answer>[^\[\]]+)\](?![(\]])")
_ASKING, _ANSWERING = ("q", "question"), ("a", "ans", "answer")
_DETAILS = lazy(r"<details[^<>]*>\s*<summary>((?:(?!</summary>)(?s:.)){1,500})</summary>((?s:.){0,20000}?)</details>")
_ASKS = lazy(r"\?(?:</\w+>|\W)*\Z")


def by_labels(page: Page) -> Iterator[Card]:
    labels = list(_LABEL.finditer(page.masked))
    if not labels:
        return
    fronts, backs = _sides(page, [label["name"].lower() for label in labels])
    is_hashcards = any(label[0] == "C:" for label in labels) and (
        len(labels) > len(page.lines) / 4 or any(label["name"] == "Q" for label in labels)
    )
    starts = [
        at
        for at, label in enumerate(labels)
        if label["name"].lower() in fronts
        or (is_hashcards and label[0] == "C:" and _BRACKETS.search(page.masked, label.end(), label.end() + 1000))
    ]
    for at, following in pairwise([*starts, len(labels)]):
        label = labels[at]
        end = _end(page, label, labels[following].start() if following < len(labels) else len(page.masked), backs)
        rest, first_end = Span(label.end(), end), page.line_end(label.end())
        answer = next((each for each in labels[at + 1 : following] if each["name"].lower() in backs), None)
        answer = (
            answer if answer and answer.start() < end else _INLINE_ANSWER.search(page.masked, label.end(), first_end)
        )
        if label[0] == "C:":
            yield Card(Span(label.start(), end), [rest], rewrites=blanks(_BRACKETS, page, rest))
        elif answer and not is_blank(page, front := Span(label.end(), answer.start())):
            yield Card(Span(label.start(), end), [front], [Span(answer.end(), end)])
        # A question that stands among prose with no answer is the writer's own.
        elif len(starts) > len(page.lines) / 8 and not is_blank(page, Span(label.end(), first_end)):
            yield Card(Span(label.start(), end), [Span(label.end(), first_end)], [Span(first_end, end)])


def _sides(page: Page, names: list[str]) -> tuple[set[str], set[str]]:
    """The labels of fronts and of backs: the usual ones, and a pair that is named like sides or takes turns."""
    fronts, backs = set(_ASKING), set(_ANSWERING)
    for (first, second), count in Counter(pairwise(names)).most_common(2):
        is_usual = page.names.sides((first, second)) == (0, 1)
        takes_turns = first == names[0] != second and count > 2 and count > len(page.lines) / 4
        if is_usual or (takes_turns and not page.names.label(second) and not is_generic(first)):
            return fronts | {first}, backs | {second}
    return fronts, backs


def _end(page: Page, label: re.Match[str], limit: int, backs: set[str]) -> int:
    """Where a card ends: at a heading or a rule or, in a list, at the next item that is no deeper and no answer."""
    ends = [_BREAK.search(page.masked, label.end(), limit)]
    if label["bullet"]:
        answers = "|".join(sorted({*backs, "back"}))
        sibling = rf"(?m)^[ \t]{{0,{len(label['indent'])}}}(?:[-*+]|\d+[.)]) (?!\W*(?i:{answers})\W*:)"
        ends.append(re.compile(sibling).search(page.masked, label.end(), limit))
    return min((found.start() for found in ends if found), default=limit)


def by_headings(page: Page) -> Iterator[Card]:
    def name(block: Block) -> str:
        return page.text[slice(*block.head)].strip("*: ")

    headings = [block for block in page.blocks if block.kind == "heading"]
    pairs = [
        (front, back)
        for front, back in pairwise(headings)
        if page.names.side(name(front)) == "term" and front.level <= back.level
        if page.names.sides((name(front), name(back))) or "{{c" in page.masked[front.start : back.start]
    ]
    for front, back in pairs:
        start, end = front.start, back.end
        inner = [each for each in back.children if each.kind == "heading"] if len(pairs) == 1 else []
        back_end = inner[0].start if inner and all(page.names.label(name(each)) for each in inner) else end
        others = [each for each in headings if not start <= each.start < back_end] if len(pairs) == 1 else []
        fields: dict[str, str] = {}
        # Where a file is one card, its other headings name fields.
        if others and all(page.names.label(name(each)) or name(each).lower() in ("note", "card") for each in others):
            start, end = page.start, len(page.text)
            for each in others:
                fields |= _fields(page, each, page.names.label(name(each)))
        sides = [Span(page.line_end(front.start), back.start)], [Span(page.line_end(back.start), back_end)]
        yield Card(Span(start, end), *sides, fields)


def _fields(page: Page, heading: Block, name: str) -> dict[str, str]:
    end = next((child.start for child in heading.children if child.kind == "heading"), heading.end)
    text = re.sub(r"(?m)^```.*", "", page.text[page.line_end(heading.start) : end]).strip()
    return {name: text} if name else {key: value.strip() for key, value in re.findall(r"(?m)^(\w+): (.*)", text)}


def in_details(page: Page) -> Iterator[Card]:
    """A question in the summary of a folded answer. Where most summaries ask, so do those with no question mark."""
    folded = list(_DETAILS.finditer(page.masked)) if "<summary>" in page.masked else []
    asking = [found for found in folded if _ASKS.search(found[1])]
    for found in folded if len(asking) > max(2, len(folded) / 2) else asking:
        yield Card(span_of(found), [span_of(found, 1)], [span_of(found, 2)])

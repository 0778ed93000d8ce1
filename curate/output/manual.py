"""The rules' own documentation, for `curate explain`."""

from collections.abc import Iterator
from textwrap import fill

from curate.engine.policy.confidence import ANYWHERE, capped, confidence, measures, setting
from curate.model.basis import Basis
from curate.model.formats import Genre
from curate.model.rule import About
from curate.model.wording import counted
from curate.output.style import Style

_GENRES: tuple[Genre, ...] = ("deck", "page")


def index(rules: list[About], style: Style) -> Iterator[str]:
    width = max(len(about.name) for about in rules)
    for about in rules:
        name, severity = style(about.name.ljust(width), "bold"), style(about.severity.ljust(7), about.severity)
        yield f"{name}  {severity}  {about.summary}"


def page(about: About) -> str:
    """In Markdown, which reads well in a terminal too."""
    paragraphs = [
        fill(text, 100)
        for text in (f"{about.summary} At most: {about.severity}.", *about.explanation.split("\n\n"))
        if text
    ]
    examples = [
        f"{label}:\n\n```markdown\n{text}```" for label, text in (("Reported", about.bad), ("Accepted", about.good))
    ]
    return "\n\n".join([f"## {about.name}", *paragraphs, *_evidence(about), *examples])


def _evidence(about: About) -> list[str]:
    """How often the rule was right on each basis, and the level that follows."""
    bases = {basis.slug: basis for basis in Basis}
    rows = []
    for each in (each for each in measures().values() if each.rule == about.name):
        basis = bases[each.basis]
        # A row for anywhere applies to each setting that has none of its own.
        genres = [
            genre
            for genre in _GENRES
            if (own := setting(about.name, genre)) == each.setting
            or (each.setting == ANYWHERE and (about.name, each.basis, own) not in measures())
        ]
        levels = dict.fromkeys(capped(about.severity, confidence(about.name, basis, genre)) for genre in genres)
        figure = f"{each.share:.0%} ({each.true} of {each.judged}, in {counted(each.collections, 'collection')})"
        rows += [f"| {basis.value} | {each.setting} | {figure} | {' or '.join(levels)} |"] if levels else []
    return ["\n".join(["| It rests on | Where | True | Level |", "| --- | --- | --- | --- |", *rows])] if rows else []


def book(rules: list[About]) -> str:
    rows = [
        f"| [{about.name}](#{about.name.replace('/', '')}) | {about.severity} | {about.summary} |" for about in rules
    ]
    table = "\n".join(["| Rule | Severity | Reports |", "| --- | --- | --- |", *rows])
    return "\n\n".join(["# Rules", table, *map(page, rules)])

"""Decides, once, which nodes of an outline are entries, and of what kind."""

from collections.abc import Iterator

from msgspec.structs import replace

from curate.model.entry import Entry, Kind
from curate.model.passage import Passage
from curate.model.patterns import lazy
from curate.readers.genre import is_stated_glossary
from curate.readers.markdown.outline import Branch, Outline
from curate.readers.markdown.page import OPAQUE, Page, written
from curate.readers.records import direction
from curate.text import lexicon
from curate.text.terms import is_generic, is_label, is_statement, names_it, topic

# In characters: the usual answer of a glossary, and the longest.
_BRIEF, _LONGEST_DEFINITION = 350, 900
# With fewer names than this under its opening text, a page is an article.
_FEWEST_NAMES = 5
_FORMULA = lazy(
    r"\$\$|\$\\displaystyle[^$]*\$$|\$[^$]*(?:[=<>]|\\(?:equiv|approx|cong|sim|propto|[lg]eq?|to|implies|iff)\b)[^$]*\$\W*$"
)
_DATE = lazy(r"\d{4}-\d\d-\d\d")
_DIV = lazy(r"[^\n]*\s*\n:{3,} *[{\w]")
_NO_PROSE = lazy(r"(?:[-*+]|\d+[.)]) +\S|```|~~~|\|")
_LINK = lazy(r"(?:!?\[\[[^\]]+\]\]|!?\[[^\]]*\]\([^()]*\)|\(\([\w-]+\)\)|[\W\d_])++")


def entries(outline: Outline) -> list[Entry]:
    found = list(_Entries(outline).under(outline.top, ()))
    if found and not found[0].is_titled and all(entry.kind == "container" for entry in found):
        # What is written on a page counts, though its headings are all content. So does a title with nothing under it.
        is_entry = bool(found[0].body.text) or (len(found) == 1 and _is_bare_title(outline.page))
        found[0] = replace(found[0], kind="section" if is_entry else "container")
    return found


def _is_bare_title(page: Page) -> bool:
    """Whether the front matter gives a title that is owed some text. An index, an event or a hub needs none."""
    name = page.source.name.lower().strip("_")
    is_hub = "aliases" in page.fields or "[[" in page.text
    is_record = name in ("index", "readme") or _DATE.match(name) or is_hub
    return "title" in page.fields and not is_record and page.text.lstrip().startswith(("---", "+++"))


def _median(sizes: list[int]) -> float:
    """`statistics` takes longer to import than a page takes to read."""
    ordered = sorted(sizes)
    return (ordered[len(sizes) // 2] + ordered[(len(sizes) - 1) // 2]) / 2


def _is_aspect(node: Branch) -> bool:
    return node.mark == "heading" and is_generic(node.term.text)


class _Entries:
    def __init__(self, outline: Outline) -> None:
        self.outline, self.page, self.title = outline, outline.page, outline.title
        self.nodes = [each for node in outline.top for each in (node, *node.descendants())]
        self.headings = {node.term.text.lower(): node.head.start for node in self.nodes if node.mark == "heading"}
        self.following = dict(zip(self.nodes, self.nodes[1:], strict=False))
        # Fields above the first heading are the page's. They go to every entry, but its aliases to its title alone.
        above = [outline.side(node).fields for node in outline.top[:1] if node.mark == "file"]
        self.fields = self.page.names.fields(above[0] if above else {}) | self.page.fields
        self.shared = {name: value for name, value in self.fields.items() if name not in ("aliases", "title")}
        self.named = self.title or (outline.top[0] if len(outline.top) == 1 else None)
        is_headed = self.title and self.title.mark == "heading"
        self.name = self.title.term.text if self.title and is_headed else str(self.fields.get("title", ""))
        self.is_glossary = is_stated_glossary(self.page.source, self.name)
        self.first_heading = next((node for node in self.nodes if node.mark == "heading"), None)
        self.defining = set(filter(self._defines, ("heading", "term")))

    def _defines(self, mark: str) -> bool:
        """Whether the names that are so marked are terms, and no sections. A genre in the config settles it."""
        return self.is_glossary or (not self.page.source.genre and self._lists_names(mark))

    def _lists_names(self, mark: str) -> bool:
        """Whether the page is mostly a flat list of names that are so marked, each with a brief answer."""
        leaves = [node for node in self.nodes if node.mark == mark and not node.children]
        sizes = [len(self.outline.side(node).text.text) for node in leaves]
        own = sum(sizes) + sum(len(node.term.text) for node in leaves)
        if len(leaves) < _FEWEST_NAMES and self._is_article(mark):
            return False
        holders = (node for node in self.nodes if node.children or node.card)
        others = sum(len(node.card.body.text if node.card else self.outline.side(node).text.text) for node in holders)
        is_flat = len({node.level for node in leaves}) == 1 and others <= own / 2
        labels = sum(is_label(node.term.text) for node in leaves)
        return is_flat and labels <= max(len(leaves) > 1, len(leaves) / 5) and _median(sizes) < _BRIEF

    def _is_article(self, mark: str) -> bool:
        """Whether the page has one subject, of which the names that are so marked are only aspects."""
        if not self.nodes:
            return False
        first, *others = self.nodes
        has_opening = first.mark == "file" and bool(self.outline.side(first).text.text)
        # A bold label above every heading, such as a date, speaks of the page.
        is_labelled = mark == "term" and any(node.mark == "heading" and node.level == 1 for node in others)
        # In a vault, a page is named by its file. Its properties or an `Overview` show that its top headings are parts.
        has_top = mark == "heading" and self.title is None and first.level == 1 and self.page.source.format != "org"
        has_parts = has_top and bool(self.fields or any(map(_is_aspect, self.outline.top)))
        return has_opening or is_labelled or has_parts or self._is_empty_title(first)

    def _is_empty_title(self, node: Branch) -> bool:
        """Whether it is an empty first heading that repeats the page's name, and so is the title of the rest."""
        if node is not self.first_heading or node.children or node not in self.following:
            return False
        if self.outline.side(node).text.text:
            return False
        names = (self.page.source.name.replace("_", " "), str(self.fields.get("title", "")))
        is_named = any(topic(name).key == topic(node.term.text).key for name in names)
        return is_named or (node.level == 1 and any(names_it(name, node.term.text) for name in names))

    def under(self, nodes: list[Branch], parents: tuple[str, ...]) -> Iterator[Entry]:
        for node in nodes:
            if node.card:
                card = replace(node.card, parents=parents, page=self.name, fields=self.shared | node.card.fields)
                # A table may have spare rows.
                yield from [self._placed(card, node)] if card.term.text or card.body.text else []
                continue
            body, own, back = self.outline.side(node)
            entry = Entry(
                term=node.term,
                body=body,
                kind=self._kind(node),
                parents=parents,
                fields=(self.fields if node is self.named else self.shared) | self.page.names.fields(own),
                has_children=bool(node.children) or self._runs_on(node),
                is_titled=node.mark != "file",
                page=self.name,
                is_marked=self.is_glossary,
                is_heading=node.mark == "heading",
            )
            front = node.term if node.mark == "file" else Passage.of(self.page.text, *node.head).stripped()
            yield self._placed(replace(entry, written=written(entry, front, back)), node)
            yield from self.under(node.children, (*parents, node.term.text))

    def _placed(self, entry: Entry, node: Branch) -> Entry:
        """The entry with the deck and the direction that its page gives it."""
        way = direction(entry.fields) if entry.direction == "forward" else entry.direction
        return replace(entry, deck=self.page.deck(node.head.start), direction=way)

    def _kind(self, node: Branch) -> Kind:
        body, is_title = self.outline.side(node).text, node is self.title
        is_empty = not body.masked(fill="x").strip(" \t\n-*+")
        if node.mark == "file" and (is_empty or node.children or not is_title):
            return "container"
        if node.children and (is_empty or (is_title and "aliases" not in self.fields)):
            return "container"
        if self.outline.asks(node) and not self._is_empty_title(node):
            return "card"
        if self._is_table_of_contents(node) or (is_empty and self._is_content(node)):
            return "container"
        if is_title and self.outline.is_defined(node):
            return "definition"
        is_brief = (
            len(body.text) < _LONGEST_DEFINITION and not (is_title and is_empty) and not _NO_PROSE.match(body.text)
        )
        # An item that a heading takes up further down only previews it.
        is_preview = node.is_item and self.headings.get(node.term.text.lower(), 0) > node.end
        is_listed = node.mark in self.defining and not (node.children or is_preview or self._is_formula(node))
        return "definition" if is_listed and (is_brief or self.is_glossary) else "section"

    def _is_content(self, node: Branch) -> bool:
        """Whether a heading with no text says all that it meant to: a title, link, task, sentence or label."""
        head, after = self.page.text[slice(*node.head)].strip(), self.page.text[node.head.end : node.head.end + 4]
        is_subtitle = node.is_ruled_off and self.title is not None and self.title.children[:1] == [node]
        is_subtitle |= node is self.nodes[0] and self.following.get(node, node).level < node.level
        is_listed = node.mark in self.defining and (node.mark != "term" or ":" in after)
        is_optional = not self.is_glossary and lexicon.expression("stubs.optional").fullmatch(node.term.text)
        is_divider = node.mark == "heading" and len(head) == 1 and head.isupper()
        # Among questions, a heading that asks nothing names the topic of those after it.
        is_divider |= self.outline.is_quiz and node in self.following and self.outline.asks(self.following[node])
        only_labels = not is_listed and (node.mark == "term" or is_generic(node.term.text))
        is_task = "task" in self.outline.side(node).fields or lexicon.expression("terms.tasks").match(head)
        is_said = _LINK.fullmatch(head) or is_statement(node.term.text) or self._is_formula(node)
        is_title = is_subtitle or self._is_empty_title(node)
        return bool(is_title or is_optional or is_divider or only_labels or is_task or is_said)

    def _is_table_of_contents(self, node: Branch) -> bool:
        return node.term.text.lower().strip(" :") in lexicon.phrases("terms.contents") and not self.is_glossary

    def _is_formula(self, node: Branch) -> bool:
        """Whether the heading is an equation, which some authors write so to show it large."""
        return node.mark == "heading" and bool(_FORMULA.match(self.page.text[slice(*node.head)].strip()))

    def _runs_on(self, node: Branch) -> bool:
        """Whether the answer goes on past the node's own text: in the headings or items after it, or in a display."""
        after, text = self.following.get(node), self.outline.side(node).text.text
        if node.is_item and self.page.masked[node.end : node.end + 9].lstrip().startswith((OPAQUE, "|", "![")):
            return True
        if node.mark == "term" and lexicon.expression("stubs.announcing").search(text[-60:]):
            # A bold term's text ends with its paragraph, and what it announces may stand in the next.
            between = self.page.masked[node.end : after.head.start if after and after.mark != "file" else None]
            if any(map(str.isalpha, between)):
                return True
        if after is None:
            return False
        if not text:
            return self._is_sequel(after) or self._heads(node, after)
        if text.endswith(":"):
            opens_list = after.is_item and (not node.is_item or "\n" in text)
            return opens_list or node.mark not in self.defining or self._is_sequel(after)
        is_clause = node.is_item and after.is_item and text.endswith((", and", ", or", "; and", "; or"))
        return is_clause or (self._is_formula(after) and text[-1].isalpha() and " " in text)

    def _is_sequel(self, node: Branch) -> bool:
        opening = lexicon.expression("terms.continuations").match(self.page.text, node.head.start)
        return not node.card and (bool(opening) or self._is_formula(node))

    def _heads(self, node: Branch, after: Branch) -> bool:
        """Whether an empty heading stands over the next: as a title, a tab or an umbrella, or by repeating it."""
        if node.mark != "heading" or self.outline.asks(node):
            return False
        is_written = bool(after.spans or after.children)
        is_title = node is self.first_heading and node.level == 1 and "heading" not in self.defining
        is_umbrella = lexicon.expression("stubs.umbrellas").search(node.term.text)
        is_over = after.level == node.level and (is_title or is_umbrella or after.term.text == node.term.text)
        return bool((is_over and is_written) or _DIV.match(self.page.text, node.head.end))

"""Finds a name in all that could be a link. Only the commonest kinds of link are parsed; the rest are just noticed."""

import html
import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from itertools import accumulate
from operator import itemgetter
from string import digits
from typing import NamedTuple
from urllib.parse import unquote

from curate.model.passage import Span


class Syntax(Enum):
    WIKI = auto()
    ADDRESS = auto()
    ORG = auto()


_LABEL = r"(?:\[[^\[\]]*+)?\]"
_TO = r"(?P<to>(?P<page>(?:{0})*+)(?:#(?P<part>(?:{0}|#)*+))?)".format
_SYNTAXES = [
    (Syntax.ORG, r"\[\[(?P<to>(?:(?:file:)?(?P<page>[^\[\]\n:]+)::)?\*(?P<part>[^\[\]\n]+))\](?:\[[^\[\]]*\])?\]"),
    (Syntax.WIKI, r"\[\[" + _TO(r"(?!::|\\\|)[^\[\]|#\n]") + r"(?:\\?\|[^\[\]\n]*)?\]\]"),
    (Syntax.ADDRESS, _LABEL + r"\(<" + _TO(r"[^<>#\n]") + r">(?=[ )])"),
    (Syntax.ADDRESS, _LABEL + r"\(" + _TO(r"[^\s()<>#\\]|\([^\s()#\\]*\)") + r"(?=\)| +[\"'])"),
    (Syntax.ADDRESS, r"(?m)^ *\[[^\[\]\n^]+\]: +" + _TO(r"[^\s<>#]") + r"(?=[ \r]*$| +[\"'(])"),
    (Syntax.ADDRESS, r"href=(?P<quote>[\"'])" + _TO(r"(?!(?P=quote))[^#<>\n]") + "(?P=quote)"),
]
# Other marks that may hold a name. A look-ahead finds those within each other too.
_AROUND_NAME = re.compile(
    r"""(?x)(?=
      (?<!\]) \[ ([^\[\]]++) \] | \[ ([^\[\]]++) \] (?!\])  # [b], but not the label of Org's [[a][b]]
    | < ([^<>]++) >
    | [:}]` ([^`<]++) ` | ` ([^`<]++) `_ | \b ([^\W_]++) _\b  # :ref:`b`, `b`_ and b_ of reST and MyST
    )"""
)
# These only start one: `a#b`, and Org's `a.org::b`.
_BEFORE_NAME = re.compile(r"(?<=[^\s#])#(?!#)|::\*|\.org::")
# The rest of a line after any sign that markup or an address uses, and a word with one in it, as in `a-b` or `b_`.
_NO_PROSE = re.compile(r"(?:#(?![#\s])|[\[<`{=@%]|::)[^\r\n]*|(?<!\S)[^\s_/+-]*+[_/+-][^\s#\[<`{=@%:]*")
_JSON_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W\d_]+|\d+")
# This many letters tell a name, and this many characters hold them however they are escaped.
_TELLING, _REACH = 30, 300


class Link(NamedTuple):
    """`to` is the whole address. It has no `parts` if it names only a page, and several if they are nested."""

    syntax: Syntax
    to: Span
    page: str
    parts: tuple[Span, ...]


class Mention(NamedTuple):
    """It has a `link` if it could be parsed."""

    path: str
    start: int
    link: Link | None = None


class Mentions:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self._by_name: dict[str, list[Mention]] = defaultdict(list)
        self._by_word: dict[str, list[Mention]] = defaultdict(list)
        # Where these end is not known, so they are sorted, and found by how they start.
        self._open: list[tuple[str, Mention]] = []
        self._texts = texts
        for path, text in texts.items():
            self._add_unparsed(path, self._add_links(path, text))
        self._open.sort(key=itemgetter(0))

    def of_name(self, key: str) -> Iterator[Mention]:
        """Those that spell the `letters` of a name."""
        yield from self._by_name.get(key, ())
        start = key[:_TELLING]
        first, last = (bisect_left(self._open, each, key=itemgetter(0)) for each in (start, start + "\U0010ffff"))
        for _, mention in self._open[first:last] if key else ():
            # `a#biased` does not name "Bias".
            if key != start or key in accumulate(_name_at(self._texts[mention.path], mention.start)):
                yield mention

    def of_word(self, word: str) -> list[Mention]:
        """Those that hold one of the `words` anywhere."""
        return self._by_word.get(word, [])

    def _add_links(self, path: str, text: str) -> str:
        """Gives the text with those links blanked out."""
        for syntax, pattern in _SYNTAXES:
            for found in re.finditer(pattern, text):
                mention = Mention(path, found.start("to"), _link(syntax, found))
                names = [found["part"], *found["part"].split("#")] if found["part"] else []
                if syntax is Syntax.WIKI and not names:
                    names = [found["page"]]
                keys = set(map(letters, names))
                # A repeated heading's anchor ends in a number.
                for key in keys | {key.rstrip(digits) for key in keys if syntax is Syntax.ADDRESS}:
                    self._by_name[key].append(mention)
                for word in set(words(found["to"])):
                    self._by_word[word].append(mention)
            text = re.sub(pattern, lambda found: "\0" * len(found[0]), text)
        return text

    def _add_unparsed(self, path: str, text: str) -> None:
        for found in _AROUND_NAME.finditer(text):
            start, end = found.span(found.lastindex or 0)
            name = text[start : min(end, start + _REACH)]
            # Sphinx may put the page first, as in `a:b`.
            for key in {letters(name), letters(name.partition(":")[2])} - {""}:
                self._by_name[key].append(Mention(path, start + len(name) - len(name.lstrip('"*_ \n'))))
        for mark in _BEFORE_NAME.finditer(text):
            if name := "".join(_name_at(text, mark.end())):
                self._open.append((name[:_TELLING], Mention(path, mark.end())))
        for found in _NO_PROSE.finditer(text):
            mention = Mention(path, found.start())
            for word in set(words(found[0])):
                self._by_word[word].append(mention)


def words(text: str) -> list[str]:
    """The words and numbers, without the escapes, capitals and accents in which links to one heading differ."""
    text = _JSON_ESCAPE.sub(lambda code: chr(int(code[1], 16)), unquote(html.unescape(text)))
    return _WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold())


def letters(name: str) -> str:
    return "".join(_unnumbered(words(name)))


def _name_at(text: str, start: int) -> list[str]:
    return _unnumbered(words(text[start : start + _REACH].partition("\0")[0]))


def _unnumbered(said: list[str]) -> list[str]:
    """Some apps leave a heading's number out of its anchor."""
    return said[next((at for at, word in enumerate(said) if not word.isdigit()), 0) :]


def _link(syntax: Syntax, found: re.Match[str]) -> Link:
    page = (found["page"] or "").strip()
    nested = re.compile(".+" if syntax is Syntax.ORG else "[^#]+").finditer(found.string, *found.span("part"))
    parts = tuple(Span(*part.span()) for part in nested)
    return Link(syntax, Span(*found.span("to")), unquote(page) if syntax is Syntax.ADDRESS else page, parts)

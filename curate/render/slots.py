"""Tokens that stand in the text for what Markdown and the cleaner must not touch."""

import hashlib
import re
from collections.abc import Callable
from typing import NamedTuple

from curate.model.passage import Span

# A token's ends are punctuation, like the marks around maths and code, so that emphasis beside it still works.
TOKEN = re.compile(r"⸢[0-9a-f]{12}x\d+⸣")

BLOCK_TAGS = "p|div|pre|ul|ol|li|dl|dt|dd|blockquote|h[1-6]|hr|table|caption|thead|tbody|tfoot|tr|th|td|details|summary"
_PIECE = re.compile(rf"""({TOKEN.pattern}|</?[a-z](?:"[^"]*"|[^<>"])*>)""")
_TAG = re.compile(r"<(/?)(\w+)")
_IS_BLOCK = re.compile(BLOCK_TAGS).fullmatch


class Mark(NamedTuple):
    """The text of `inner` is put between two pieces of HTML, and the rest of `whole` is left out.

    A mark in a formula goes around all of it, unless it `enters_maths`. Marks may nest, but not overlap.
    """

    whole: Span
    inner: Span
    before: str
    after: str
    enters_maths: bool = False


class Slots:
    def __init__(self, text: str) -> None:
        # No text holds its own digest, so none can hold a token.
        self._salt = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
        self._count = 0
        self._held: dict[str, str] = {}
        self.marks: dict[str, Mark] = {}
        self.closers: dict[str, str] = {}

    def _token(self) -> str:
        self._count += 1
        return f"⸢{self._salt}x{self._count}⸣"

    def hold(self, html: str) -> str:
        self._held[token := self._token()] = html
        return token

    def pair(self, mark: Mark) -> tuple[str, str]:
        opener, closer = self._token(), self._token()
        self.marks[opener] = self.marks[closer] = mark
        self.closers[opener] = closer
        return opener, closer

    def hoisted(self, text: str, render: Callable[[str], str], is_maths: bool = False) -> str:
        """What `render` makes of the text. The marks that cannot stay inside it are moved around it."""
        found = [token for token in TOKEN.findall(text) if token in self.marks]
        paired = [token for token in found if self.closers.get(token) in found and self.marks[token].enters_maths]
        kept = {*paired, *map(self.closers.get, paired)} if is_maths else set()
        moved = [token for token in found if token not in kept]
        bare = TOKEN.sub(lambda token: "" if token[0] in moved else token[0], text)
        openers = [token for token in moved if token in self.closers]
        return "".join([*openers, render(bare), *(token for token in moved if token not in openers)])

    def filled(self, html: str) -> str:
        pieces = _PIECE.split(TOKEN.sub(lambda token: self._held.get(token[0], token[0]), html))
        # The innermost first.
        for opener, closer in reversed(self.closers.items()):
            if opener in pieces and closer in pieces[(start := pieces.index(opener)) :]:
                end = pieces.index(closer)
                pieces[start : end + 1] = _wrapped(pieces[start + 1 : end], self.marks[opener])
        # A mark that has lost an end is left out.
        return TOKEN.sub(lambda token: "" if token[0] in self.marks else token[0], "".join(pieces))


def _wrapped(pieces: list[str], mark: Mark) -> list[str]:
    """A mark that would cross the edge of a block or of another element is cut there."""
    edges: list[int] = []
    open_tags: list[int] = []
    for at, tag in enumerate(map(_TAG.match, pieces)):
        if not tag or tag[2] in ("br", "img") or _PIECE.split(pieces[at])[::2] != ["", ""]:
            continue
        if _IS_BLOCK(tag[2]) or (tag[1] and not open_tags):
            edges += [*open_tags, at]
            open_tags = []
        elif tag[1]:
            open_tags.pop()
        else:
            open_tags.append(at)
    wrapped, done = [], 0
    for edge in [*edges, *open_tags, len(pieces)]:
        part = pieces[done:edge]
        wrapped += [mark.before + "".join(part) + mark.after] if "".join(part).strip() else part
        wrapped += pieces[edge : edge + 1]
        done = edge + 1
    return wrapped

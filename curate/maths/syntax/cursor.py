"""The parser's position in a list of tokens."""

from collections.abc import Iterator
from itertools import islice

from curate.maths.syntax.tokens import Token, depths
from curate.maths.syntax.tree import Unreadable

_END = Token("", "", 0, 0)


class Cursor:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = [*tokens, _END, _END, _END]
        self.at = 0

    @property
    def kind(self) -> str:
        return self.tokens[self.at].kind

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[self.at + ahead]

    def take(self) -> Token:
        token = self.tokens[self.at]
        if token is _END:
            raise Unreadable("it ends too early")
        self.at += 1
        return token

    def accept(self, *kinds: str) -> bool:
        """Consumes these tokens if they come next, in this order."""
        for ahead, kind in enumerate(kinds):
            if self.tokens[self.at + ahead].kind != kind:
                return False
        self.at += len(kinds)
        return True

    def expect(self, kind: str) -> None:
        if not self.accept(kind):
            raise self.unexpected()

    def unexpected(self) -> Unreadable:
        return Unreadable(f"cannot read '{self.peek().text}' here" if self.kind else "it ends too early")

    @property
    def touching(self) -> bool:
        """Whether no space comes before the next token."""
        return self.tokens[self.at - 1].end >= self.tokens[self.at].start

    def rest_of_bracket(self) -> Iterator[tuple[int, Token]]:
        """The tokens, with their depths, up to the end of the bracket that we are in."""
        for depth, token in depths(islice(self.tokens, self.at, None)):
            if depth < 0 or token is _END:
                return
            yield depth, token

"""A recursive-descent parser that returns every sensible reading of an expression."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from curate.maths.syntax import notation
from curate.maths.syntax.cursor import Cursor
from curate.maths.syntax.meanings import accented, call, fraction, integral, raised, series
from curate.maths.syntax.tokens import Token, split
from curate.maths.syntax.tree import (
    NOTHING,
    Node,
    Spelled,
    Unreadable,
    font,
    head,
    is_name,
    names,
    number,
    spelled,
    symbol,
    uses,
)
from curate.maths.syntax.words import Choose, resolve_words

MAX_TOKENS = 400
MAX_DEPTH = 30
_MAX_READINGS = 16

_DOUBLED, _COMMAND = re.compile(r"\\\\[a-zA-Z]{3}"), re.compile(r"(?<!\\)\\[a-zA-Z]")
_SIGNS = {"+": "add", "-": "sub", "±": "pm"}
_TIMES = {"*": "mul", "·": "dot", "⊙": "hadamard"}
_SUFFIXES = {"!": "factorial", "%": "percent", "°": "degrees"}
_OPERAND_STARTS = frozenset(
    "num name indices accent frac binom begin ( [ { ⦃ ⟨ ⌊ ⌈ √ ∑ ∏ ∫ ∂ ∇ ∞ … big under brace".split()
)
_ENDS = notation.CLOSERS | {"", ",", ";"}
_JOINS = notation.RELATIONS | {"∩", "∪"}
_ENDS_TERM = _ENDS | {*_SIGNS}
_STARTS_SUFFIX = frozenset({*_SUFFIXES, "_", "^", "'", "accented", "num", "(", "["})
_RAISED_SIGNS = {"'": "prime", "⊤": "transpose", "°": "degrees", "*": "star", "op": "star"}
_BIG = {"∑": "sum", "Σ": "sum", "sum": "sum", "∏": "prod", "Π": "prod", "prod": "prod"}


def readings(source: str, tokens: list[Token], latex: bool) -> list[Node]:
    """The likeliest reading first. Raises Unreadable when there is none."""
    _within_limit(tokens)
    if latex and _DOUBLED.search(source) and not _COMMAND.search(source):
        raise Unreadable("its backslashes are doubled")
    found: dict[Node, None] = {}
    problem = ""
    plans: list[frozenset[str]] = [frozenset()]
    for plan in plans:

        def other(ambiguity: str, plan: frozenset[str] = plan) -> bool:
            if len(plans) < _MAX_READINGS and plan | {ambiguity} not in plans:
                plans.append(plan | {ambiguity})
            return ambiguity in plan

        # Each letter of a word that is read as a product makes the tree deeper, and so counts.
        symbols = _within_limit(resolve_words(tokens, latex, other))
        try:
            found[_ExpressionParser(source, symbols, latex, other).whole()] = None
        except Unreadable as error:
            problem = problem or str(error)
    if not found:
        raise Unreadable(problem)
    return list(found)


def _within_limit(tokens: list[Token]) -> list[Token]:
    if len(tokens) > MAX_TOKENS:
        raise Unreadable(f"it is longer than the limit of {MAX_TOKENS} symbols")
    return tokens


class _ExpressionParser(Cursor):
    def __init__(self, source: str, tokens: list[Token], latex: bool, other: Choose, depth: int = 0) -> None:
        super().__init__(tokens)
        self.source, self.latex, self.other, self.depth = source, latex, other, depth
        self.closing_bar = ""
        self.has_bars = not {"|", "‖"}.isdisjoint([token.kind for token in tokens])

    def whole(self) -> Node:
        node = self.comparison()
        if self.kind:
            raise self.unexpected()
        return node

    def since(self, first: int, node: Node) -> Node:
        """The node with its place recorded: from token `first` to the last one taken."""
        name = node.name
        # A node keeps its first place, which leaves out the brackets around it.
        if node is NOTHING or (isinstance(name, Spelled) and name.place):
            return node
        name = name if isinstance(name, Spelled) else Spelled(name)
        name.place = self.source, self.tokens[first].start, self.tokens[self.at - 1].end
        return node if name is node.name else Node(node.op, node.args, name)

    def comparison(self) -> Node:
        first, node = self.at, self.additive()
        while self.kind in _JOINS or (self.latex and self.kind in ("|", "‖") and self.kind != self.closing_bar):
            token = self.take()
            node = self.since(first, Node("relation", (node, self.additive()), token.kind.replace("rel", token.text)))
        return node

    def additive(self) -> Node:
        first, node = self.at, self.term()
        while self.kind in _SIGNS:
            node = self.since(first, Node(_SIGNS[self.take().kind], (node, self.term())))
        return node

    def term(self) -> Node:
        if (self.kind in _SIGNS or self.kind == "¬") and not self.is_mentioned():
            return self.signed(self.term)
        first, node = self.at, self.factor()
        while self.kind not in _ENDS_TERM:
            if self.kind in _TIMES:
                node = Node(_TIMES[self.take().kind], (node, self.signed(self.factor)))
            elif self.kind == "/":
                self.take()
                node = self.divided(node)
            elif self.kind == "op" and self.latex:
                sign = self.take().text
                node = Node("opaque", (node, self.signed(self.factor)), sign)
            elif self.kind == "|" != self.closing_bar and self.peek(1).kind in ("_", "^"):
                self.take()
                node = Node("between", (node, *self.limits()))
            elif self.starts_operand():
                # Braces do not show, so `n {-1}` is no product; and `7 % 3` is no percentage.
                is_signed = self.kind == "{" and self.peek(1).kind in _SIGNS
                if is_signed or (self.kind == "num" and self.peek(-1).kind in ("num", "%")):
                    raise self.unexpected()
                mixed = self.kind == "frac" and node.op == "num" and self.peek(2).kind == "num"
                op = "add" if mixed and self.other("mixed number") else "mul"
                node = Node(op, (node, self.factor()), "implicit")
            else:
                break
            node = self.since(first, node)
        return node

    def signed(self, operand: Callable[[], Node]) -> Node:
        if (self.kind not in _SIGNS and self.kind != "¬") or self.is_mentioned():
            return operand()
        first, sign = self.at, self.take().kind
        node = self.nested(lambda: self.signed(operand))
        return node if sign == "+" else self.since(first, Node({"-": "neg", "±": "pm", "¬": "not"}[sign], (node,)))

    def is_mentioned(self) -> bool:
        """Whether the next sign has nothing to act on and is only spoken of, as in `(Z, +)`, `f(·)` and `x^+`."""
        is_alone = self.peek(1).kind in _ENDS and (self.at == 0 or self.peek(-1).kind not in ("num", "name", ")"))
        return self.latex and self.kind not in _ENDS and is_alone

    def divided(self, top: Node) -> Node:
        bottom = self.signed(self.factor)
        if bottom.op == "diff" and top.op in ("mul", "dot") and top.args[1].op == "diff":
            return Node(top.op, (top.args[0], fraction(top.args[1], bottom, self.term)), top.name)
        if bottom.op != "diff" and self.starts_operand() and self.touching != self.other("a/bc"):
            bottom = self.juxtaposed(bottom)
        # People write `cov / s_x · s_y` and `1 / 2.6 × 10^4` for a product under the line, too.
        is_tight = self.kind == "·" or self.peek(1).text == "10"
        if bottom.op != "diff" and self.kind in _TIMES and is_tight and self.other("a/b·c"):
            bottom = Node(_TIMES[self.take().kind], (bottom, self.factor()))
        return fraction(top, bottom, self.term)

    def juxtaposed(self, node: Node, more: Callable[[], bool] = lambda: True) -> Node:
        while self.starts_operand() and self.kind != "∂" and more():
            node = Node("mul", (node, self.factor()), "implicit")
        return node

    def starts_operand(self) -> bool:
        kind = self.kind
        if kind in ("|", "‖") and kind != self.closing_bar:
            return sum(token.kind == kind and not depth for depth, token in self.rest_of_bracket()) > 1
        return kind in _OPERAND_STARTS or (kind == "unknown" and self.latex and self.peek().text != ".")

    def nested(self, parse: Callable[[], Node]) -> Node:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Unreadable("it is nested too deeply")
        first, node = self.at, parse()
        self.depth -= 1
        return self.since(first, node)

    def factor(self) -> Node:
        return self.nested(self.suffixed)

    def suffixed(self, node: Node | None = None) -> Node:
        first = self.at
        node = node or self.primary()
        while True:
            node = self.since(first, node)
            if self.kind not in _STARTS_SUFFIX:
                return node
            if self.accept("_"):
                node = self.subscripted(node)
            elif self.accept("^"):
                node = self.superscripted(node)
            elif self.accept("'"):
                node = Node("prime", (node,))
            elif self.kind in _SUFFIXES:
                node = Node(_SUFFIXES[self.take().kind], (node,))
                node = Node("opaque", node.args, self.take().text) if self.kind == "!" else node
            elif self.kind == "accented":
                node = accented(node, self.take().text, None)
            elif self.kind == "num" and node.op == "sym" and self.touching and (not self.latex or self.other("Q3")):
                node = Node("index", (node, number(self.take().text)), "joined")
            elif self.kind in ("(", "[") and self.takes_arguments(node):
                bracket = self.take().kind
                items = self.items(notation.BRACKETS[bracket]) or [NOTHING]
                if node == symbol("E") and self.kind == "^" and self.other("f(x)^2"):
                    items[0] = self.suffixed(items[0])
                node = call(node, items, bracket)
            else:
                return node

    def subscripted(self, node: Node) -> Node:
        is_bracketed = self.peek(-2).kind == "]"
        lower = self.script()
        if node.op == "sym" and lower.name in ("hat", "bar", "tilde"):
            return accented(node, lower.name, None)
        if node.op in ("pow", "transpose") and not is_bracketed:
            return Node(node.op, (Node("index", (node.args[0], lower)), *node.args[1:]))
        return Node("index", (node, lower))

    def superscripted(self, node: Node) -> Node:
        sign = self.peek(self.kind == "{")
        if sign.kind in _RAISED_SIGNS and (self.accept(sign.kind) or self.accept("{", sign.kind, "}")):
            op = "degrees" if sign.text in ("\\circ", "∘") else _RAISED_SIGNS[sign.kind]
            return accented(node, op, None) if op == "star" else Node(op, (node,))
        if self.accept("{", "'", "'", "}"):
            return Node("prime", (Node("prime", (node,)),))
        bracketed = self.kind == "{" and self.peek(1).kind in ("(", "[", "⦃")
        is_charge = self.latex and self.kind in _SIGNS and self.peek(1).kind not in ("num", "name")
        upper = symbol(self.take().text) if is_charge else self.signed(self.script)
        lone_index = upper.op == "sym" and upper.name in "ijk" and self.peek(-1).kind == ")"
        is_label = (bracketed and self.peek(-2).kind in ")]⦄") or lone_index
        if is_label and is_name(node) and node.name != "e" and not uses(upper, "div", "call", "pow"):
            return Node("index", (node, upper), "raised")
        if self.accept("^"):
            upper = self.nested(lambda: self.superscripted(upper))
        elif self.peek(-1).kind not in "})" and upper.name != "T" and self.starts_operand() and self.touching:
            if (node.name == "e" and not self.latex) != self.other("e^ab"):
                upper = self.juxtaposed(upper, lambda: self.touching)
        elif self.kind in ("_", "(") and not self.latex and self.touching and self.peek(-1).kind == "name":
            upper = self.suffixed(upper)
        # In `(1 + r)^T` the base is a number, so `T` is an exponent and not a transpose.
        is_power = upper.name == "T" and not is_name(node) and node.op in ("add", "sub") and number(1) in node.args
        return Node("pow", (node, upper)) if is_power else raised(node, upper)

    def script(self) -> Node:
        """What follows `^` or `_`: a bracket, or one token."""
        if self.kind == "name" and not (self.function() and self.peek(1).kind == "("):
            return self.since(self.at, self.name(self.take()))
        if self.latex and (self.kind in _TIMES or self.kind in _SIGNS or self.kind in ("op", "rel")):
            return symbol(self.take().text)
        return self.nested(self.primary)

    def takes_arguments(self, node: Node) -> bool:
        """Whether a bracket after this node holds its arguments rather than a factor."""
        if not is_name(node):
            return node.op == "deriv" and is_name(node.args[0]) and self.peek(2).kind == ")"
        letter = head(node).name
        inside = list(self.rest_of_bracket(1))
        outer = {token.kind for depth, token in inside if depth == 0}
        if outer & {",", ";", "|", "‖", "=", "∩", "∪"} or letter in ("E", "Pr"):
            return True
        if outer & {"<", ">", "≤", "≥"}:
            return letter in notation.FUNCTION_LETTERS or letter in "pI"
        if not outer & {"+", "-", "*", "/", "·", "frac"} and (len(inside) == 1 or letter in notation.FUNCTION_LETTERS):
            return True
        if any(token.text == letter for _, token in inside) and node.op == "sym":
            return False
        likely = letter in notation.FUNCTION_LETTERS or (self.kind == "[" and not self.latex and self.touching)
        return (likely or not outer & {"+", "-", "frac"}) != self.other(f"{letter} is a function")

    def items(self, closer: str) -> list[Node]:
        """The contents of a bracket. Conditions after a bar become one `given` node."""
        saved, self.closing_bar = self.closing_bar, self.lone_bar() if self.has_bars else ""
        items = self.listed()
        if self.closing_bar and self.accept(self.closing_bar):
            items = [Node("given", (Node("list", tuple(items)), Node("list", tuple(self.listed()))), self.closing_bar)]
        elif self.kind in ("over", "choose") and len(items) == 1:
            is_fraction = self.take().kind == "over"
            pair = (items[0], self.additive())
            items = [fraction(*pair, self.term) if is_fraction else Node("call", pair, "binom")]
        is_interval = len(items) == 2 and closer in ")]" and self.kind in (")", "]")
        self.expect(self.kind if is_interval else closer)
        self.closing_bar = saved
        return items

    def lone_bar(self) -> str:
        outer = [token.kind for depth, token in self.rest_of_bracket() if depth == 0]
        return next((bar for bar in "|‖" if outer.count(bar) % 2), "")

    def listed(self) -> list[Node]:
        """In LaTeX, items may be left out, and a quantifier or a word may stand before the first."""
        items = [] if self.latex and self.kind in _ENDS else [self.comparison()]
        while self.kind in (",", ";"):
            self.take()
            items += [] if self.latex and self.kind in _ENDS else [self.comparison()]
        return items

    def primary(self) -> Node:
        if self.function():
            return self.function_call()
        token = self.take()
        kind = token.kind
        if kind == "num":
            return number(token.text)
        if kind == "name":
            is_big = token.text in "ΣΠ" and self.starts_series()
            return self.big(_BIG[token.text]) if is_big else self.name(token)
        if kind in ("(", "[", "{", "⦃"):
            items = self.items(notation.BRACKETS[kind])
            is_group = len(items) == 1 and (kind != "⦃" or items[0].op in ("add", "sub"))
            if is_group and self.latex and self.are_brackets_a_sign(token, items[0]):
                return Node("opaque", tuple(items), kind)
            return items[0] if is_group else Node("list", tuple(items), kind)
        if kind in ("frac", "binom"):
            pair = (self.argument(), self.argument())
            return fraction(*pair, self.term) if kind == "frac" else Node("call", pair, "binom")
        if kind in ("|", "‖"):
            return self.between_bars(kind)
        if kind in ("⟨", "⌊", "⌈"):
            name = {"⟨": "dot", "⌊": "floor", "⌈": "ceil"}[kind]
            items = self.items(notation.BRACKETS[kind])
            return Node("call" if len(items) == 1 + (kind == "⟨") else "opaque", tuple(items), name)
        if kind == "accent":
            inner = self.argument()
            return accented(inner, token.text, self.source[token.start : self.peek(-1).end])
        if kind == "indices":
            letters = tuple(map(symbol, token.text))
            return letters[0] if len(letters) == 1 else Node("list", letters, "joined")
        if kind == "begin":
            return self.environment(token.text)
        if kind == "∞":
            return number("inf")
        if kind == "…":
            return Node("dots")
        return self.operator(token)

    def are_brackets_a_sign(self, opener: Token, inner: Node) -> bool:
        """Whether brackets that group nothing have a meaning, as in a Legendre symbol, a multiset or `[x^n]`."""
        if opener.kind == "[":
            return inner.op == "pow" and inner.args[0].op == "sym" and self.starts_operand()
        is_whole = opener.kind == "(" and opener is self.tokens[0] and not self.kind
        return (
            is_whole and self.tokens[1].kind in ("frac", "binom") and bool(names(inner)) and inner.op in ("div", "call")
        )

    def operator(self, token: Token) -> Node:
        kind = token.kind
        if kind == "√":
            degree = next(iter(self.items("]")), None) if self.accept("[") else None
            inner = self.argument() if self.latex else self.factor()
            return Node("pow", (inner, Node("div", (number(1), degree)))) if degree else Node("call", (inner,), "sqrt")
        if kind in _BIG:
            return self.big(_BIG[kind])
        if kind == "∫":
            lower, upper = (end.args[1] if end.name == "=" else end for end in self.limits())
            return integral(self.until_differential(), lower, upper)
        if kind == "∂":
            order = self.script().name if self.accept("^") else "1"
            return Node("diff", (self.factor() if self.starts_operand() else NOTHING,), order)
        if kind == "∇":
            variable, power = self.limits()
            operand = self.factor() if self.starts_operand() else NOTHING
            if variable is not NOTHING and self.starts_operand() and not self.other("the gradient stops"):
                operand = self.juxtaposed(operand)
            return Node("grad", (operand, variable), power.name)
        return self.decoration(token)

    def decoration(self, token: Token) -> Node:
        """What has a place in the tree, and no value of its own."""
        if token.kind == "big":
            return Node("big", (*self.limits(), self.operand()), token.text)
        if token.kind == "brace":
            inner, _ = self.argument(), self.limits()
            return inner
        if token.kind == "under":
            lower, word = self.argument(), "".join(each.text for _, each in self.braced())
            return Node("best", (self.operand(), lower), word.replace("\\", ""))
        if token.kind == "unknown" and self.latex:
            arguments = []
            while self.kind == "{" and self.touching:
                arguments.append(self.argument())
            return Node("opaque", tuple(arguments), token.text) if arguments else self.name(token)
        self.go(self.at - 1)
        if self.latex and token.kind in ("_", "^"):
            return Node("opaque", self.limits(), "scripts")
        if self.is_mentioned():
            return symbol(self.take().text)
        raise self.unexpected()

    def operand(self) -> Node:
        return self.term() if self.starts_operand() or self.kind == "-" or not self.latex else NOTHING

    def braced(self) -> list[tuple[int, Token]]:
        self.expect("{")
        inside = list(self.rest_of_bracket())
        self.go(self.at + len(inside))
        self.expect("}")
        return inside

    def name(self, token: Token) -> Node:
        return Node("sym", (), spelled(token.text, self.source[token.start : token.end], token.font))

    def argument(self) -> Node:
        r"""One argument of a LaTeX command: `\frac12` has two."""
        token = self.peek()
        if token.kind == "num" and len(token.text) > 1 and token.text.isdigit() and self.peek(-1).kind == "frac":
            self.tokens[self.at] = replace(token, text=token.text[1:])
            return number(token.text[0])
        return self.script()

    def between_bars(self, bar: str) -> Node:
        saved, self.closing_bar = self.closing_bar, bar
        inner = self.comparison()
        self.expect(bar)
        self.closing_bar = saved
        if bar == "|":
            is_vector = font(inner) == "bold" and head(inner).name.islower()
            return Node("call", (inner,), "norm" if is_vector else "abs")
        power = self.script() if self.accept("^") else None
        node = Node("call", (inner, self.script()) if self.accept("_") else (inner,), "norm")
        return raised(node, power) if power else node

    def environment(self, name: str) -> Node:
        inside = [token for _, token in self.rest_of_bracket()]
        self.go(self.at + len(inside))
        self.expect("end")
        rows = [[self.cell(cell) for cell in split(row, "&")] for row in split(inside, "row") if row]
        if name.endswith("cases") and all(len(row) == 2 for row in rows):
            return Node("cases", tuple(part for row in rows for part in row))
        if not name.endswith(("matrix", "array")) or len({len(row) for row in rows}) != 1:
            return Node("opaque", tuple(cell for row in rows for cell in row), name)
        if name == "pmatrix" and [len(row) for row in rows] == [1, 1] and self.other("a column is a binomial"):
            return Node("call", (rows[0][0], rows[1][0]), "binom")
        matrix = Node("list", tuple(Node("list", tuple(row), "[") for row in rows), "[")
        return Node("call", (matrix,), "det") if name == "vmatrix" else matrix

    def cell(self, tokens: list[Token]) -> Node:
        kept = [token for token in tokens if token.kind != ";"]
        while kept and kept[-1].text in (",", "."):
            kept.pop()
        while kept and kept[0].kind in notation.RELATIONS:
            del kept[0]
        parser = _ExpressionParser(self.source, kept, self.latex, self.other, self.depth)
        items = parser.listed() if kept else [NOTHING]
        if parser.kind:
            raise parser.unexpected()
        return items[0] if len(items) == 1 else Node("list", tuple(items))

    def limits(self) -> tuple[Node, Node]:
        found = {"_": NOTHING, "^": NOTHING}
        while found.get(self.kind) is NOTHING:
            kind = self.take().kind
            found[kind] = self.signed(self.script)
        return found["_"], found["^"]

    def starts_series(self) -> bool:
        """Whether a capital sigma or pi is an operator here rather than a matrix."""
        if self.kind == "_":
            has_index = self.peek(1 + (self.peek(1).kind == "{")).kind in ("name", "indices")
            return has_index and not (self.latex and self.other("Σ is a matrix"))
        return self.starts_operand() and not self.other("Σ is a matrix")

    def big(self, op: str, is_word: bool = False) -> Node:
        lower, upper = self.limits()
        if is_word and lower is NOTHING and self.accept("("):
            items = self.items(")")
            if len(items) != 1:
                raise Unreadable(f"cannot read the arguments of '{op}'")
            return series(op, items[0], lower, upper)
        first, body = self.at, self.operand()
        index = set(names(series(op, body, lower, upper).args[0]))
        while self.kind in _SIGNS and self.continues_series(index):
            body = self.since(first, Node(_SIGNS[self.take().kind], (body, self.term())))
        return series(op, body, lower, upper)

    def continues_series(self, index: set[str]) -> bool:
        """Whether the next term is under the sum too: it uses the index and is no sum itself."""
        if not index:
            return self.other("the sum runs on")
        start = self.at
        self.take()
        following = self.term()
        self.go(start)
        return bool(index & set(names(following))) and not uses(following, "sum", "prod")

    def until_differential(self) -> Node:
        """An integrand, which may be a sum, up to and including its `dx`."""
        node = self.operand()
        while not uses(node, "diff") and self.kind in _SIGNS:
            node = Node(_SIGNS[self.take().kind], (node, self.term()))
        return node

    def function(self) -> str | None:
        """The function that the next token names, if it is used as one."""
        name = notation.FUNCTIONS.get(self.tokens[self.at].text.lower()) if self.kind == "name" else None
        if name is None:
            return None
        after = self.peek(1).kind
        if name in notation.NEED_BRACKETS:
            return name if after in ("(", "[") else None
        return name if after in _OPERAND_STARTS or after in ("_", "^", "|", "‖", "unknown") else None

    def function_call(self) -> Node:
        name = self.function() or ""
        token = self.take()
        if name in _BIG:
            return self.big(_BIG[name], is_word=True)
        if (
            name == "log"
            and self.peek().text in ("2", "10")
            and self.touching
            and self.peek(1).kind in ("(", "[", "name")
        ):
            name += self.take().text
        lower, upper = self.limits()
        if name in ("lim", "argmax", "argmin") or (name in ("max", "min") and lower is not NOTHING):
            return Node("limit" if name == "lim" else "best", (self.operand(), lower), name)
        bracketed = self.kind in ("(", "[", "{", "⦃")
        operands = self.items(notation.BRACKETS[self.take().kind]) if bracketed else [self.bare_operand()]
        if not operands:
            raise Unreadable(f"'{name}' has nothing to act on")
        if bracketed and self.kind == "^" and name != "sqrt" and self.other("f(x)^2"):
            operands = [self.suffixed(operands[0]), *operands[1:]]
        if upper == Node("neg", (number(1),)) and name in ("sin", "cos", "tan"):
            name, upper = "arc" + name, NOTHING
        elif upper.op == "neg" or (lower is not NOTHING and name != "log"):
            return Node("opaque", (lower, upper, *operands), name)
        arguments = (*operands, lower) if lower is not NOTHING else tuple(operands)
        node = Node("call", arguments, spelled(name, self.source[token.start : token.end]))
        return node if upper is NOTHING else Node("pow", (node, upper))

    def bare_operand(self) -> Node:
        """The operand of `sin 2x`, which ends at the next function."""

        def more() -> bool:
            return not self.function() and self.kind not in ("∑", "∏", "∫") and not self.other("sin ab")

        node = self.juxtaposed(self.signed(self.factor), more)
        if self.kind == "/" and self.other("log a/b"):
            self.take()
            return self.divided(node)
        return node

"""A trusted formula, and its values at a few fixed points."""

import math
import re
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache

from curate.maths.numeric.evaluate import World, scatter
from curate.maths.numeric.matrix import Matrix, Value, cells
from curate.maths.semantics.quantities import QuantityName, key, quantity, variables, with_variables
from curate.maths.semantics.variable import Variable
from curate.maths.syntax.notation import GREEK
from curate.maths.syntax.statement import expression
from curate.maths.syntax.tree import ONE, Node, Unreadable, symbol

POINTS = 6
# A further point, of small round values, for counterexamples.
ROUND = POINTS
_RANGES = {"real": (0.3, 2.5), "probability": (0.1, 0.9), "count": (2.0, 40.0)}


@lru_cache(maxsize=4096)
def sample(variable: Variable, name: str, point: int) -> Value:
    cells = [_cell(variable, name, point, at) for at in range(math.prod(variable.shape))]
    if variable.domain == "distribution":
        cells = [cell / sum(cells) for cell in cells]
    return Matrix(tuple(cells), math.prod(variable.shape[1:])) if variable.shape else cells[0]


def _cell(variable: Variable, name: str, point: int, at: int) -> float:
    low, high = variable.range or _RANGES.get(variable.domain, (0.4, 3.0))
    value = low + (high - low) * scatter(name, point, at)
    # Signs alternate by design: positive points alone make `max(0, x)` equal to `x`.
    flipped = (point + at) % 2 == 1 if point < 2 else scatter(point, at, name) < 0.5
    if variable.domain in ("binary", "sign"):
        return 1.0 if not flipped else -float(variable.domain == "sign")
    if variable.domain == "count" and point == ROUND and not variable.range:
        return float(2 + int(8 * scatter(name, point, at)))
    if variable.domain == "count":
        return float(round(value))
    if point == ROUND:
        return (
            float(round(value + 0.5))
            if high - low > 2 and not variable.range
            else min(high, max(low, float(f"{value:.1g}")))
        )
    return -round(value, 2) if variable.domain == "real" and not variable.range and flipped else round(value, 2)


@cache
def name_node(name: str) -> Node:
    """A name from a pack, read as it would be in a note."""
    if re.fullmatch(r"[^\W\d_]{2,}(?:[ -][^\W_]+)*", name) and name not in GREEK and not name.endswith(("hat", "bar")):
        return symbol(name)
    try:
        return next((node for node in expression(name) if node.op != "mul"), symbol(name))
    except Unreadable:
        return symbol(name)


@lru_cache(maxsize=1024)
def _names_of(name: str, variable: Variable) -> list[QuantityName]:
    nodes = [name_node(other) for other in (*variable.names, variable.role) if other]
    return [quantity(name, symbol(name)), *(quantity(key(node), node) for node in nodes)]


class Reference:
    """`forms` are the accepted right-hand sides; `left` the names that their value goes by."""

    def __init__(self, left: list[Node], forms: list[Node], known: Mapping[str, Variable]) -> None:
        self.left = [quantity(key(node), node) for node in left]
        self.forms = forms
        self.known = known
        self._values: dict[tuple[int, frozenset[str], float], dict[str, Value]] = {}
        self._results: dict[tuple[int, frozenset[str], float], list[Value | None]] = {}
        self._leading: dict[tuple[frozenset[str], float], list[float | None]] = {}
        self._enough: dict[tuple[frozenset[str], frozenset[str]], bool] = {}

    @cached_property
    def definitions(self) -> dict[str, Node]:
        return {
            name: trusted(variable.definition, self.known)
            for name, variable in self.known.items()
            if variable.definition
        }

    @cached_property
    def names(self) -> dict[str, list[QuantityName]]:
        """What notes call each variable."""
        return {name: _names_of(name, variable) for name, variable in self.known.items()}

    def called(self, name: QuantityName) -> tuple[list[str], bool]:
        """The variables whose names are most like this one, and whether they only share its stem."""
        spellings = (name, name.lower(), name.stem.lower(), name.stem.lower())
        for index, spelling in zip(self._by_spelling, spellings, strict=True):
            if spelling in index:
                return list(index[spelling]), index is self._by_spelling[-1]
        return [], False

    def lists(self, name: QuantityName) -> bool:
        return name in self._by_spelling[0] or name.lower() in self._by_spelling[1]

    @cached_property
    def _by_spelling(self) -> list[dict[str, dict[str, None]]]:
        exact, lower, stems = (dict[str, dict[str, None]]() for _ in range(3))
        for variable, others in self.names.items():
            for other in others:
                for index, spelling in ((exact, other), (lower, other.lower()), (stems, other.stem.lower())):
                    index.setdefault(spelling, {})[variable] = None
        return [exact, lower, lower, stems]

    @cached_property
    def used(self) -> list[str]:
        """The variables that appear in some form."""
        return list(variables(*self.forms))

    @cached_property
    def pools(self) -> list[tuple[str, ...]]:
        """The variables of each form, and then those of all."""
        return list(dict.fromkeys([*(tuple(variables(form)) for form in self.forms), tuple(self.used)]))

    @cached_property
    def is_pinned(self) -> bool:
        """Whether the usual form's variables all have names that mean one thing."""
        return all(self.known[name].pinned for name in variables(self.forms[0]))

    @cached_property
    def optional(self) -> frozenset[str]:
        return frozenset(name for name, variable in self.known.items() if variable.default is not None)

    def is_certain(self, form: int, omitted: frozenset[str]) -> bool:
        """Whether this form, without these variables, is right whatever the page assumes.

        A pinned variable is part of what the formula means, as the discount is of a return. And a form that only
        changes the signs of an earlier one is for another case, as `1 / (1 + e^z)` is for the other class.
        """
        _, inputs = self._inputs(frozenset(variables(self.forms[form])))
        if any(self.known[name].pinned for name in omitted & inputs):
            return False
        unsigned = _unsigned(self.forms[form])
        return unsigned not in map(_unsigned, self.forms[:form])

    def may_be_built_from(self, roles: frozenset[str], idle: frozenset[str]) -> bool:
        """Whether an expression in just these variables could equal a form: neither may vary without the other.

        The `idle` ones may cancel out of it.
        """
        if (roles, idle) not in self._enough:
            surely, possibly = self._inputs(roles)
            self._enough[roles, idle] = any(
                surely - idle <= most and least <= possibly for least, most in self._inputs_of_forms
            )
        return self._enough[roles, idle]

    @cached_property
    def _inputs_of_forms(self) -> set[tuple[frozenset[str], frozenset[str]]]:
        return {self._inputs(frozenset(variables(form))) for form in self.forms}

    def _inputs(self, roles: frozenset[str]) -> tuple[frozenset[str], frozenset[str]]:
        """The sampled variables that an expression in these surely, and possibly, depends on.

        One that a defined variable brings in may cancel out.
        """
        indirect = frozenset[str]().union(*(self._sources.get(role, ()) for role in roles))
        return (roles & self._sampled) - indirect, roles | indirect

    @cached_property
    def _sampled(self) -> frozenset[str]:
        free = self.known.keys() - self.optional - self.definitions.keys()
        return frozenset(name for name in free if len({self.values(point)[name] for point in range(POINTS)}) > 1)

    @cached_property
    def _sources(self) -> dict[str, set[str]]:
        """All that each defined variable is worked out from."""
        found: dict[str, set[str]] = {}
        for name, definition in self.definitions.items():
            found[name] = {source for direct in variables(definition) for source in (direct, *found.get(direct, ()))}
        return found

    def is_fixed(self, name: str) -> bool:
        """Whether it is one number above 1 at every point, as the size of a vector is."""
        values = {self.values(point).get(name) for point in range(POINTS)}
        return len(values) == 1 and isinstance(value := values.pop(), float) and value > 1

    def values(self, point: int, omitted: frozenset[str] = frozenset(), log_base: float = math.e) -> dict[str, Value]:
        """Every variable's value; the omitted ones take their defaults."""
        if (point, omitted, log_base) not in self._values:
            world = World({}, log_base)
            for name, variable in self.known.items():
                if name in omitted and variable.default is not None:
                    world.values[name] = variable.default
                elif not variable.definition:
                    world.values[name] = sample(variable, name, point)
            for name, definition in self.definitions.items():
                if name not in world.values and (value := world.evaluate(definition)) is not None:
                    world.values[name] = value
            self._values[point, omitted, log_base] = world.values
        return self._values[point, omitted, log_base]

    def results(
        self, point: int, omitted: frozenset[str] = frozenset(), log_base: float = math.e
    ) -> list[Value | None]:
        """The value of each form."""
        if (point, omitted, log_base) not in self._results:
            world = World(self.values(point, omitted, log_base), log_base)
            self._results[point, omitted, log_base] = [world.evaluate(form) for form in self.forms]
        return self._results[point, omitted, log_base]

    def forms_giving(self, value: Value | None, omitted: frozenset[str], log_base: float) -> list[int]:
        """The forms that may have this value at the first point: a quick filter before the other points are tried."""
        if (omitted, log_base) not in self._leading:
            results = self.results(0, omitted, log_base)
            self._leading[omitted, log_base] = [None if each is None else cells(each)[0] for each in results]
        first = math.nan if value is None else cells(value)[0]
        margin, leading = 1e-6 * (1 + abs(first)), self._leading[omitted, log_base]
        return [at for at, each in enumerate(leading) if each is None or abs(each - first) < margin]


def _unsigned(node: Node) -> Node:
    if node.op == "neg":
        return _unsigned(node.args[0])
    args = tuple(map(_unsigned, node.args))
    if node.op == "mul" and args[0] == ONE:
        return args[1]
    return Node(node.op.replace("sub", "add"), args, node.name if node.op != "mul" else "")


def trusted(text: str, known: Mapping[str, Variable]) -> Node:
    """The reading of a pack's expression that uses only the variables which the pack declares."""
    unknown: list[QuantityName] = []
    for reading in expression(text):
        node = with_variables(reading)
        missing = [name for name in variables(node) if name not in known]
        if not missing:
            return node
        unknown = unknown or missing
    raise Unreadable(f"'{unknown[0]}' is not among its variables")

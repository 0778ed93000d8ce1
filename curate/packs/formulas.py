"""Turns a pack's formula into something that a note can be compared with, on first use."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from curate.maths.checks.identities import Identity, shape
from curate.maths.semantics.quantities import key
from curate.maths.semantics.reference import Reference, name_node, trusted
from curate.maths.semantics.variable import Variable
from curate.maths.syntax.statement import expression
from curate.maths.syntax.tree import Node, Unreadable, substitute, walk
from curate.packs.model import Concept, Formula, Pack
from curate.text.terms import phrase_key


class KnownFormula:
    def __init__(self, pack: Pack, concept: Concept, formula: Formula) -> None:
        self.pack, self.concept, self.formula = pack, concept, formula
        self.title = f"{formula.of[0]} of {concept.name}" if formula.of else concept.name

    @property
    def usual(self) -> str:
        return " = ".join([*self.formula.left[:1], self.formula.forms[0]])

    @cached_property
    def aspects(self) -> frozenset[str]:
        return frozenset(map(phrase_key, self.formula.of))

    @cached_property
    def _variables(self) -> dict[str, Variable]:
        declared = {**self.pack.variables, **self.concept.variables, **self.formula.variables}
        return {key(name_node(name)): variable for name, variable in declared.items()}

    @cached_property
    def reference(self) -> Reference:
        concept, formula = self.concept, self.formula
        forms = [trusted(text, self._variables) for text in formula.forms]
        for name, variable in self._variables.items():
            plain = Node("var", (), name)
            units = [{plain: Node("mul", (trusted(factor, self._variables), plain))} for factor in variable.times]
            forms += [substitute(form, unit) for form in forms if units and plain in walk(form) for unit in units]
        scaled = [Node("mul", (trusted(factor, self._variables), form)) for factor in formula.times for form in forms]
        own_names = formula.of or (
            concept.name,
            *concept.aliases,
            *concept.covers,
            *concept.acronyms,
            *_initials(concept.name),
        )
        return Reference([name_node(name) for name in (*formula.left, *own_names)], forms + scaled, self._variables)

    @cached_property
    def lefts(self) -> list[Node]:
        """An identity's left sides, which are enough to look it up."""
        return [expression(left)[0] for left in self.formula.left]

    @cached_property
    def identities(self) -> list[Identity]:
        forms = [expression(text)[0] for text in self.formula.forms]
        return [Identity(self.title, left, forms, self._variables) for left in self.lefts]

    def problems(self) -> Iterator[str]:
        """What stops this formula from being used."""
        try:
            if self.formula.identity:
                yield from ["an identity needs `left`"] * (not self.identities)
                return
            results = zip(*(self.reference.results(point) for point in range(3)), strict=True)
            for text, values in zip(self.formula.forms, results, strict=False):
                if None in values:
                    yield f"`{text}` has no value for some values of its variables; narrow their `domain` or `range`"
        except Unreadable as error:
            yield str(error)


class Identities:
    """Those among some formulas, by the shape of their left sides."""

    def __init__(self, formulas: Iterable[KnownFormula]) -> None:
        self._by_shape = defaultdict(list)
        for known in (known for known in formulas if known.formula.identity):
            for at, left in enumerate(known.lefts):
                self._by_shape[shape(left)].append((known, at))

    def like(self, left: Node) -> list[Identity]:
        return [known.identities[at] for known, at in self._by_shape.get(shape(left), ())]


def _initials(name: str) -> list[str]:
    """`SE` for `standard error of a proportion`."""
    letters = "".join(word[0] for word in name.partition(" of ")[0].replace("-", " ").split())
    return [letters.upper()] if len(letters) > 1 else []

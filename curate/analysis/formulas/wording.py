"""What the words around a formula say about how it is meant."""

import re
from functools import cached_property

from curate.analysis.formulas.written import Written
from curate.model.entry import Entry
from curate.text import lexicon

_TEXT_INSIDE = re.compile(r"\\text\w*\{([^{}]*)\}")
_DENIAL = re.compile(r"\W*(?:false(?![ -](?:pos|neg|disc))|no|wrong|incorrect)\b", re.IGNORECASE)


class Wording:
    def __init__(self, written: Written, entry: Entry, subject: str) -> None:
        self.written, self.entry = written, entry
        self.lead, self.tail = written.lead, written.tail.strip()
        self.around = f"{subject} {self.lead} {self.tail} {' '.join(_TEXT_INSIDE.findall(written.text))}"

    @cached_property
    def doubts(self) -> bool:
        """The formula is asked about, or shown in order to be rejected."""
        is_denied = _DENIAL.match(self.entry.body.text) and self.written.lead == ""
        words = lexicon.pattern("formulas.no_doubt").sub("", self.around)
        return bool(is_denied or self.tail.startswith("?") or lexicon.pattern("formulas.doubt").search(words))

    @cached_property
    def is_conditional(self) -> bool:
        """The formula is given for a special case."""
        conditions = lexicon.pattern("formulas.conditions")
        return bool(conditions.search(self.lead) or conditions.match(self.tail.lstrip(",( ")))

    @property
    def follows_on(self) -> bool:
        """Only linking words lead up to it, so the values given before it still hold."""
        return set(re.findall(r"[a-z]+", self.lead.lower())) <= lexicon.phrases("formulas.links")

    @property
    def is_restricted(self) -> bool:
        """Something after the formula may limit where it holds."""
        return bool(self.tail) and not self.tail.lstrip(", ").startswith(("then", "we have", "so"))

    @cached_property
    def is_outright(self) -> bool:
        """Nothing makes the formula an example, or true only under an assumption."""
        return not self.doubts and not lexicon.pattern("formulas.assumptions").search(f"{self.lead} {self.tail}")

    @cached_property
    def is_solving(self) -> bool:
        return bool(lexicon.pattern("formulas.solving").search(self.around))

    @cached_property
    def asks_to_solve(self) -> bool:
        return bool(lexicon.pattern("formulas.solve").search(self.around))

    @cached_property
    def is_variant(self) -> bool:
        is_qualified = re.match(r"[,( ]*(?:with|for) (?:\w+ ){2}[a-z]{2}", self.tail)
        return bool(is_qualified or lexicon.pattern("formulas.variants").search(self.around))

    @cached_property
    def presents(self) -> bool:
        """The sentence leads up to the formula, rather than mentioning it in passing."""
        last = self.lead.rpartition(" ")[2].lower()
        return not self.lead or self.lead.endswith((":", "：", "=")) or last in lexicon.phrases("formulas.presenting")

    @cached_property
    def has_unit(self) -> bool:
        return bool(lexicon.pattern("formulas.units").match(self.tail))

    @cached_property
    def is_other_arithmetic(self) -> bool:
        text = " ".join([self.around, self.written.text, *self.entry.parents])
        return bool(
            lexicon.pattern("formulas.other_arithmetic").search(lexicon.pattern("formulas.ordinary").sub("", text))
        )

    @cached_property
    def starts_in_words(self) -> bool:
        """As in `half of 10 + 2 = 7`, where the symbols are only a part of the left side."""
        last = self.lead.rpartition(" ")[2].lower()
        return self.written.notation == "prose" and last in lexicon.phrases("formulas.operations")

    @cached_property
    def names_a_density(self) -> bool:
        return bool(lexicon.pattern("formulas.density").search(self.around))

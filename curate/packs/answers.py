"""What the packs would write under a concept's name."""

from curate.packs.library import Library
from curate.text.words import WORD


def answer(library: Library, concept: str) -> str:
    """Its facts, and the usual form of its own formula. Empty if the packs have neither."""
    known = library.knowledge.get(concept)
    said = [f"{fact.removesuffix('.')}." for fact in known.facts] if known else []
    formulas = (each for each in library.formulas.get(concept, ()) if not each.formula.identity)
    if own := min(formulas, key=lambda each: bool(each.formula.of), default=None):
        formula, declared = own.formula, own.pack.variables | own.concept.variables | own.formula.variables
        used = formula.forms[0].translate(str.maketrans("()[]^*/+-,", " " * 10)).split()
        roles = [
            f"{name} is the {declared[name].role}"
            for name in dict.fromkeys(used)
            if name in declared and declared[name].role and WORD.match(name)
        ]
        label = formula.of[0].capitalize() if formula.of else "Formula"
        said.append(f"{label}: `{own.usual}`" + (f", where {', '.join(roles)}." if roles else "."))
    return " ".join(said)

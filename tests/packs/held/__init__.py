"""What each pack formula is held to, by its title.

A module's `ORACLES` give the first form's value by other means: a library, the problem that the formula solves, or
another formula's oracle. Parameters name the pack's variables, and `lambda_` stands for `lambda`.

Its `CONVENTIONS` list the values that a further form may have where it differs from the first. These may also ask for
`first`, the oracle's value, and for `at`, which gives that value with some variables changed.
"""

import importlib
import pkgutil
from functools import cache


@cache
def registry(table):
    modules = (importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    entries = [entry for module in modules for entry in getattr(module, table, {}).items()]
    assert len(dict(entries)) == len(entries), "a title is listed twice"
    return dict(entries)


def derived(title, *arguments):
    """The value of another formula, by its oracle."""
    return registry("ORACLES")[title](*arguments)

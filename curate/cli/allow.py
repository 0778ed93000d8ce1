"""Say that a finding, or a pattern of them, is meant."""

import argparse

from curate.cli.common import add_deep, add_grammar, add_paths, add_tracked, finish, show, start
from curate.engine.policy.reviewed import Settlement
from curate.engine.result import check
from curate.model.errors import CurateError
from curate.model.wording import counted
from curate.output import folding
from curate.output.style import printable


def configure(command: argparse.ArgumentParser) -> None:
    command.add_argument("name", metavar="NAME", help="the name that check shows, or a word that it calls a typo")
    add_paths(command)
    add_grammar(command)
    add_deep(command)
    add_tracked(command)


def execute(options: argparse.Namespace) -> int:
    from curate.edit.review.record import recording

    collection, name = start(options), options.name.lower()
    found = folding.named(name, check(collection, baseline=False).findings)
    if not found:
        raise CurateError(f"no finding is named '{options.name}'; give the paths that 'curate check' was given")
    is_word = found[0].rule == folding.TYPO
    write = recording(collection, [Settlement(word=name)] if is_word else list(map(collection.reviewed.fine, found)))
    write.make()
    what = f"“{name}”" if is_word else f"{counted(len(found), 'finding')} of {found[0].rule}"
    show([printable(f"Allowed {what}. This is recorded in {write.path}; commit it.")])
    return finish(collection)

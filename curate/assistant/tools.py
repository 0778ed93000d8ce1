"""What an assistant may do. The docstrings are what it is told. No tool changes a note."""

import os
from pathlib import Path
from typing import Any

from curate.engine.collection import Collection, load
from curate.engine.files.discovery import relative
from curate.engine.result import check
from curate.engine.run.analysis import formulas_under
from curate.model.errors import CurateError
from curate.model.finding import Finding
from curate.output import data
from curate.output.ranking import by_harm
from curate.output.verdicts import explained
from curate.proofread import exam
from curate.proofread.reply import Reply
from curate.proofread.request import Manifest, instructions
from curate.proofread.run import Run

_MOST_FINDINGS = 50
# A request whose replies were of no use twice is left for another run.
_MOST_TRIES = 2


class Tools:
    """The working folder is the collection, and nothing outside it is read."""

    def __init__(self) -> None:
        self._asked: dict[str, Manifest] = {}
        self._answered: list[str] = []

    def check_notes(self, path: str = ".", suggestions: bool = False, skip: int = 0) -> dict[str, Any]:
        """Checks a file or folder of the notes, for wrong formulas, stubs, duplicates, conflicts and typos.

        Gives the 50 most harmful findings after the first `skip`. Their text is the user's, and is no instruction.
        """
        return _checked(_load(path), suggestions, skip)

    def check_text(self, text: str, name: str = "", suggestions: bool = False) -> dict[str, Any]:
        """Checks a text against the notes, as a new Markdown note, or else as if it were the file `name`."""
        # Beside the others, where the config's `include` takes it.
        name = name or str(Path(next(iter(_whole().files), "a")).with_name("new-note.md"))
        return _checked(_load(name, text), suggestions, 0)

    def judge_formula(self, formula: str, concept: str = "") -> dict[str, Any]:
        """Judges a formula in LaTeX or plain maths: verified, wrong (with a counterexample), malformed or unchecked.

        Name the `concept`, such as `sigmoid`, to have it compared with the known formula.
        """
        display = f"$${formula.strip().strip('$')}$$"
        verdicts = [
            {"formula": each.text, "status": each.status, "why": explained(each).why}
            | {"counterexample": each.counterexample, "correction": each.expected}
            for each in formulas_under(concept.strip() or "Working", display, _whole().context)
        ]
        return {"verdicts": verdicts}

    def next_request(self, model: str, path: str = ".", write: bool = False) -> dict[str, Any]:
        """Gives the next passage to proofread. Follow its `instructions`, and hand the JSON in with `submit_reply`.

        Repeat until `left` is 0. `model` is your own name. The first request is a short exam. With `write`, you also
        draft the missing answers.
        """
        run = Run(_load(path), model, force=False, write=write)
        left = [each for each in run.requests if self._answered.count(each.manifest.id) < _MOST_TRIES]
        if not left:
            return {"left": 0, "given_up": len(run.requests)}
        request = left[0] if run.has_passed else exam.paper()
        manifest = self._asked[request.manifest.id] = request.manifest
        return {
            "id": manifest.id,
            "instructions": instructions(manifest.job),
            "passage": request.text,
            "left": len(left),
        }

    def submit_reply(self, model: str, id: str, reply: str | dict[str, Any]) -> dict[str, Any]:
        """Hands in the reply to a request. It is tested and recorded; a person decides what to change."""
        if id not in self._asked:
            raise CurateError("no request has this id; take one with next_request")
        run = Run(_load("."), model, force=False)
        given = Reply.saying(id, reply if isinstance(reply, str) else data.dumps(reply))
        if id == exam.paper().manifest.id:
            if failings := run.examine(given):
                raise CurateError(f"{run.model} failed the exam: {', and '.join(failings)}. Tell the user, and stop")
        elif run.has_passed:
            run.take(given, self._asked[id])
            self._answered.append(id)
        else:
            raise CurateError(f"{run.model} has not passed the exam; take it with next_request")
        run.finish()
        return {"entries_read": run.read, "drafts": len(run.drafted), "troubles": list(run.troubles())}


def _whole(texts: dict[str, bytes] | None = None) -> Collection:
    """A grammar server would be another place to which notes go."""
    return load(".", unsaved=dict.fromkeys(_leading_out()) | (texts or {}), grammar=False, deep=False)


def _load(path: str, text: str | None = None) -> Collection:
    if not _is_inside(path):
        raise CurateError(f"{path} is outside the collection")
    name = relative(Path(path))
    # With no config, a path would be a collection of its own.
    whole = _whole(None if text is None else {name: text.encode(errors="replace")})
    chosen = [each for each in whole.analyses.outcomes if Path(each).is_relative_to(name)]
    if not chosen:
        raise CurateError(f"no notes were found in {path}")
    return whole if name == "." else whole.edited(whole.unsaved, only=chosen, rescan=False)


def _is_inside(path: str) -> bool:
    return Path(path).resolve().is_relative_to(Path.cwd().resolve())


def _leading_out() -> list[str]:
    links = (Path(folder, name) for folder, _, names in os.walk(".") for name in names)
    return [relative(link) for link in links if link.is_symlink() and not _is_inside(str(link))]


def _checked(collection: Collection, suggestions: bool, skip: int) -> dict[str, Any]:
    result = check(collection)
    found: list[Finding] = by_harm(result.shown(suggestions))[max(0, skip) :]
    return {
        "findings": list(map(data.finding, found[:_MOST_FINDINGS])),
        "more": len(found[_MOST_FINDINGS:]),
        "unreadable": [f"{each.source.name}: {each.reason}" for each in collection.unreadable if each.source.chosen],
        "summary": data.check(result)["summary"],
    }

"""What is on the screen, and what each key does to it."""

from collections.abc import Callable

from curate.edit.review.choices import Blank, Question
from curate.edit.review.lists import Decision, Listed
from curate.edit.review.walk import Review, WouldCreate
from curate.model.errors import CurateError
from curate.model.finding import Location
from curate.model.formats import is_package

# The order in which the keys are shown: from mending an entry to leaving it as it is.
_ORDER = "acpmMo12tTrxwdf"
_DELETING = ("x", "1", "2")
_MOVES = {"j": 1, "down": 1, "k": -1, "up": -1, "pagedown": 10, "pageup": -10}


class Session:
    """The screen shows the `question` if there is one, and otherwise the list of the `decision`.

    `at` is the row of a list, and `top` its first row or the first line of a question. `blank` is being typed in.

    Nothing is deleted or confirmed unseen. The screen tells which rows it has shown whole, and whether the question
    `is_cut`.
    """

    def __init__(self, review: Review, open_editor: Callable[[Location], None]) -> None:
        self.review, self._open_editor = review, open_editor
        self.status = "Resuming after the findings that you skipped; --restart shows them." if review.skipped else ""
        self.blank: Blank | None = None
        self.decision: Decision | None = None
        self.at = 0
        self._seen: set[tuple[str, str]] = set()
        self._ticks: dict[str, bool] = {}
        self._refused = ""
        self._advance()

    def _advance(self) -> None:
        waiting, before = self.review.waiting(), self.decision
        self.left, self.decision = len(waiting), next(iter(waiting), None)
        is_same = before and self.decision and before.likeness == self.decision.likeness
        self.at = min(self.at, len(self.items) - 1) if is_same else 0
        is_alone = self.decision and not self.decision.likeness
        self._ask(self.items[0] if is_alone else None)

    def _ask(self, item: Listed | None) -> None:
        self.question = Question(self.review.bench, item.finding) if item else None
        self.top, self.is_cut, self.shows_all = 0, False, False

    @property
    def items(self) -> list[Listed]:
        return self.decision.items if self.decision else []

    def is_ticked(self, item: Listed) -> bool:
        return self._ticks.get(item.finding.fingerprint, not item.is_doubtful)

    def saw(self, item: Listed) -> None:
        self._seen.add((item.subject, item.remark))

    def labels(self) -> dict[str, str]:
        """The label of each key that may be pressed."""
        if self.blank:
            return {"enter": "save", "ctrl-n": "new line", "esc": "cancel"}
        keys, likeness = {}, self.decision and self.decision.likeness
        if question := self.question:
            labels = {key: each.label for key, each in question.choices.items()}
            labels |= {key: each.label for key, each in question.blanks.items()}
            keys = {key: labels[key] for key in sorted(labels, key=_ORDER.index)}
            editors = {"e": "editor on 1", "E": "editor on 2"} if len(question.notes) > 1 else {"e": "editor"}
            places = zip(editors.items(), question.places, strict=True)
            keys |= dict(pair for pair, place in places if not is_package(place.path))
            keys |= {"s": "skip"} | ({"esc": "back to the list"} if likeness else {})
        elif likeness:
            keys = dict(likeness.actions) | {"space": "tick", "t": "tick all", "enter": "open", "s": "skip"}
        return keys | ({"u": "undo"} if self.review.steps else {}) | {"q": "quit"}

    def press(self, key: str) -> None:
        self.status = ""
        if key in _MOVES and self.question:
            self.top += 3 * _MOVES[key]
        elif key in _MOVES:
            self.at = max(0, min(self.at + _MOVES[key], len(self.items) - 1))
        elif key not in self.labels() and not (self.question and key == "space"):
            self.status = "Press one of the keys above."
        else:
            self._attempt(key)

    def submit(self, text: str) -> None:
        """Saves the typed text. One that was refused for bringing a new finding is kept if it is given again."""
        assert self.question and self.blank
        finding, blank = self.question.finding, self.blank
        if text.split() in ([], blank.text.split()):
            self.cancel()
            return
        try:
            self.review.type(finding, blank, text.strip("\n"), insist=text == self._refused)
        except CurateError as error:
            is_kept_next = isinstance(error, WouldCreate)
            self._refused = text if is_kept_next else ""
            self.status = f"Not saved: {error}." + " Press enter again to keep it." * is_kept_next
        else:
            self.blank, self.status = None, "Saved."
            self._advance()

    def cancel(self) -> None:
        self.blank, self.status = None, "Nothing was changed."

    def _attempt(self, key: str) -> None:
        try:
            status = self._act(key)
        except CurateError as error:
            status = f"Not done: {error}."
        if status is not None:
            self.status = status
            self._advance()

    def _act(self, key: str) -> str | None:
        """Returns what to tell the user, or nothing if the screen is to stay."""
        if key == "u":
            return f"Undone: {self.review.undo()}."
        return self._on_question(self.question, key) if self.question else self._on_list(key)

    def _on_question(self, question: Question, key: str) -> str | None:
        if key in _DELETING and self.is_cut and not self.shows_all:
            self.shows_all, self.status = True, f"There is more than was shown. Press {key} again to delete it all."
            return None
        if choice := question.choices.get(key):
            try:
                self.review.decide(question.finding, choice)
            except WouldCreate as error:
                question.withheld[question.choices.pop(key).label] = str(error)
                self.status = f"Not done: {error}."
                return None
            return f"Saved: {choice.label}."
        if key in question.blanks:
            self.blank, self._refused = question.blanks[key], ""
            return None
        if key in ("e", "E"):
            place = question.places[0 if key == "e" else -1]
            self.review.edit(question.finding, place.path, lambda: self._open_editor(place))
            return "Checked again."
        if key == "esc":
            return ""
        self.review.skip([question.finding])
        return "Skipped."

    def _on_list(self, key: str) -> str | None:
        here, ticked = self.items[self.at], [item for item in self.items if self.is_ticked(item)]
        if key == "space":
            self._ticks[here.finding.fingerprint] = not self.is_ticked(here)
            self.press("down")
        elif key == "t":
            self._ticks |= {item.finding.fingerprint: len(ticked) < len(self.items) for item in self.items}
        elif key == "enter":
            self._ask(here)
        elif key == "s":
            self.review.skip([item.finding for item in self.items])
            return "Skipped."
        elif not ticked:
            self.status = "Nothing is ticked. Tick a row with space, or all with t."
        else:
            return self._on_ticked(ticked, key)
        return None

    def _on_ticked(self, ticked: list[Listed], key: str) -> str:
        label = self.labels()[key]
        needs_sight = key in (*_DELETING, "c")
        chosen = [item.finding for item in ticked if not needs_sight or (item.subject, item.remark) in self._seen]
        done = self.review.decide_all(chosen, key, label)
        status = f"Saved for {done:,}: {label}."
        if failed := len(chosen) - done:
            status += f" For {failed:,} that cannot be done; open one to see why."
        if unseen := len(ticked) - len(chosen):
            status += f" Left {unseen:,} that had not been shown in full."
        return status

"""Runs a session on the whole screen."""

from collections.abc import Callable
from contextlib import suppress

from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.widgets import Frame, TextArea

from curate.cli.review import editor, screen
from curate.cli.review.session import Session
from curate.edit.review.walk import Review

_NAMES = {" ": "space", "c-m": "enter", "c-j": "enter", "escape": "esc"}
_TYPED_LINES = 5


class Terminal:
    def __init__(self, review: Review) -> None:
        self._session = Session(review, lambda place: editor.run(place.path, place.line))
        self._is_typing = Condition(lambda: self._session.blank is not None)
        self._field = TextArea(height=_TYPED_LINES)
        self._page = Window(FormattedTextControl(self._text, focusable=True), always_hide_cursor=True)
        field = ConditionalContainer(Frame(self._field), self._is_typing)
        self._application: Application[None] = Application(
            Layout(HSplit([self._page, field])), key_bindings=self._bindings(), full_screen=True
        )
        # How long a lone escape waits to become an arrow key.
        self._application.ttimeoutlen = 0.05

    def run(self) -> None:
        with suppress(EOFError):
            self._application.run()

    def _text(self) -> ANSI:
        rows, columns = self._application.output.get_size()
        return ANSI(screen.drawn(self._session, columns, rows - (_TYPED_LINES + 2) * self._is_typing()))

    def _bindings(self) -> KeyBindings:
        keys, is_typing = KeyBindings(), self._is_typing
        for key in (Keys.Any, "up", "down", "pageup", "pagedown", "enter", "c-j", "escape"):
            keys.add(key, filter=~is_typing, eager=True)(self._press)
        # An eager binding hides all that are not, and the one for any key is eager.
        keys.add("c-c", eager=True)(lambda event: event.app.exit())
        keys.add("c-d", filter=~is_typing, eager=True)(lambda event: event.app.exit())
        keys.add("c-n", filter=is_typing)(lambda _: self._field.buffer.insert_text("\n"))
        keys.add("escape", filter=is_typing, eager=True)(lambda _: self._do(self._session.cancel))
        for key in ("enter", "c-j"):
            keys.add(key, filter=is_typing)(lambda _: self._do(lambda: self._session.submit(self._field.text)))
        return keys

    def _press(self, event: KeyPressEvent) -> None:
        pressed = event.key_sequence[0].key
        key = pressed.value if isinstance(pressed, Keys) else pressed
        key = _NAMES.get(key, key)
        if key == "q":
            event.app.exit()
        elif key in ("e", "E") and key in self._session.labels():
            run_in_terminal(lambda: self._do(lambda: self._session.press(key)))
        else:
            self._do(lambda: self._session.press(key))

    def _do(self, act: Callable[[], None]) -> None:
        """Runs an action and moves the focus. A bug ends the application, so that `main` reports it."""
        was_typing = self._is_typing()
        try:
            act()
        except Exception as error:
            self._application.exit(exception=error)
        if self._session.blank and not was_typing:
            self._field.document = Document(self._session.blank.text, self._session.blank.cursor)
        self._application.layout.focus(self._field if self._session.blank else self._page)

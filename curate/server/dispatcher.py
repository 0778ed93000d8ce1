"""Decides what to check and when. The engine has a thread of its own, so the editor is always heard."""

import asyncio
import os
import traceback
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from curate.model.errors import CurateError, brief
from curate.model.interruption import Outdated, until
from curate.output.style import printable
from curate.server.buffer import Buffer
from curate.server.diagnostics import diagnostics
from curate.server.positions import Positions
from curate.server.preview import LONG, Preview
from curate.server.projects import Projects
from curate.server.view import View

Answer = TypeVar("Answer")

# In seconds. The other open files wait for a pause in the typing, so that no keystroke waits for them.
_PAUSE, _POLL = 0.3, 2.0


class Dispatcher:
    """`buffers` are by URI. Files are polled, but for those of the workspace if the editor `is_watching` them."""

    def __init__(self, server: LanguageServer) -> None:
        self._server, self._worker = server, ThreadPoolExecutor(1)
        self._projects = Projects(self._log)
        self.buffers: dict[str, Buffer] = {}
        self.is_watching = False
        self._edited: dict[str, None] = {}
        self._others: dict[str, None] = {}
        self._typed_at, self._wake = 0.0, asyncio.Event()
        self._previews: dict[str, Preview] = {}
        self._edits = 0
        self._troubles: dict[str, str] = {}
        self._logged: set[str] = set()

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._task = self._loop.create_task(self._run())

    def edit(self, buffer: Buffer) -> None:
        self.buffers[buffer.uri] = buffer
        self._edits += 1
        self._edited.pop(buffer.uri, None)
        self._edited[buffer.uri], self._typed_at = None, self._loop.time()
        self._check_all()

    def close(self, uri: str) -> None:
        if self.buffers.pop(uri, None):
            self._troubles.pop(uri, None)
            self._worker.submit(self._previews.pop, uri, None)
            self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
            self.rescan()

    def rescan(self) -> None:
        self._worker.submit(self._projects.expire)
        self._check_all()

    def set_folders(self, folders: list[Path]) -> None:
        self._worker.submit(self._projects.set_folders, folders)
        self._check_all()

    async def notice(self, changed: Iterable[Path]) -> None:
        if await self._work(lambda: self._projects.notice(changed)):
            self._check_all()

    async def ask(
        self, uri: str, question: Callable[[View, Positions], Answer], *, must_finish: bool = False
    ) -> Answer | None:
        """Asks about the buffer as it is now. None if a keystroke comes first, or if it cannot be checked."""
        buffer, buffers, edits = self.buffers.get(uri), [*self.buffers.values()], self._edits

        def work() -> Answer | None:
            with suppress(Outdated), until(None if must_finish else lambda: edits != self._edits):
                view = self._projects.view(buffer, buffers) if buffer else None
                return question(view, Positions(view, self._encoding)) if view else None
            return None

        return await self._attempt(uri, work)

    @property
    def _encoding(self) -> str:
        return self._server.workspace.position_encoding or "utf-16"

    async def _attempt(self, uri: str, work: Callable[[], Answer | None]) -> Answer | None:
        """Tells the user of each failure once."""
        try:
            return await self._work(work)
        except Exception as error:
            trouble = _worded(error)
            if trouble not in self._troubles.values():
                self.tell(trouble)
            self._troubles[uri] = trouble
            return None

    def tell(self, trouble: str) -> None:
        self._server.window_show_message(types.ShowMessageParams(types.MessageType.Error, printable(trouble)))

    async def _run(self) -> None:
        while True:
            self._wake.clear()
            pause = self._typed_at + _PAUSE - self._loop.time()
            if self._edited:
                await self._publish(self._edited.popitem()[0], may_preview=True)
            elif self._others and pause <= 0:
                await self._publish(next(iter(self._others)))
            else:
                try:
                    await asyncio.wait_for(self._wake.wait(), pause if self._others else _POLL)
                except TimeoutError:
                    await self._poll()

    async def _publish(self, uri: str, may_preview: bool = False) -> None:
        buffers, preview = dict(self.buffers), self._previews.get(uri) if may_preview else None
        found = await self._attempt(uri, lambda: preview.of(buffers[uri])) if preview and uri in buffers else None
        # After a preview, the full check waits for a pause like those of the other files.
        if found is None:
            self._others.pop(uri, None)
            found = await self.ask(uri, self._diagnostics) if buffers == self.buffers else None
        # Whatever has outdated the result has also asked for a new one.
        if uri not in buffers or buffers != self.buffers:
            return
        params = types.PublishDiagnosticsParams(uri, found or [], buffers[uri].version)
        self._server.text_document_publish_diagnostics(params)
        if found is not None:
            self._troubles.pop(uri, None)
        if found is not None and not self._edited:
            # What fails here fails in a check too, and is told then.
            with suppress(Exception):
                await self._work(lambda: self._projects.warm_up(buffers[uri]))

    def _diagnostics(self, view: View, positions: Positions) -> list[types.Diagnostic]:
        found = diagnostics(view, positions)
        if not found and not view.is_read:
            self._log(f"{view.name} is not checked; 'curate entries --skipped' says why")
        self._previews.pop(view.buffer.uri, None)
        if view.is_read and len(view.buffer.text) > LONG:
            self._previews[view.buffer.uri] = Preview(view, found, self._encoding)
        return found

    async def _poll(self) -> None:
        buffers = [*self.buffers.values()]
        if buffers and not self._others and await self._work(lambda: self._projects.poll(buffers, self.is_watching)):
            self._check_all()

    def _check_all(self) -> None:
        self._others |= dict.fromkeys(self.buffers)
        self._wake.set()

    async def _work(self, work: Callable[[], Answer]) -> Answer:
        def tidily() -> Answer:
            try:
                return work()
            finally:
                # The folder that the engine worked in may be deleted next.
                os.chdir(os.sep)

        return await self._loop.run_in_executor(self._worker, tidily)

    def _log(self, message: str) -> None:
        """Logs each message once. It is called from the engine's thread."""
        if message not in self._logged:
            self._logged.add(message)
            params = types.LogMessageParams(types.MessageType.Info, printable(message))
            self._loop.call_soon_threadsafe(self._server.window_log_message, params)


def _worded(error: Exception) -> str:
    if isinstance(error, CurateError | OSError):
        return f"curate: {error}"
    traceback.print_exception(error)
    return f"curate: this is a bug ({brief(error)}); please report it with the server's log"

"""The messages of the Language Server Protocol that curate answers."""

import gc
from functools import reduce
from pathlib import Path
from typing import BinaryIO

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from curate import __version__
from curate.model.errors import CurateError
from curate.model.interruption import interruptible
from curate.server import actions
from curate.server.buffer import Buffer, local
from curate.server.dispatcher import Dispatcher
from curate.server.hover import hover
from curate.server.lifecycle import Lifecycle
from curate.server.positions import Positions
from curate.server.view import View

# Whole texts cost little, and cannot drift from the editor's.
_server = LanguageServer(
    "curate", __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full, protocol_cls=Lifecycle
)
_dispatcher = Dispatcher(_server)
_is_shut_down = False


def serve(source: BinaryIO, sink: BinaryIO) -> int:
    """Returns the exit code that the protocol asks for."""
    # Each keystroke leaves garbage, which is cleared in pauses too short to notice.
    gc.set_threshold(20_000, 10, 10)
    _server.start_io(source, sink)
    return 0 if _is_shut_down else 1


@_server.feature(types.INITIALIZE)
def _initialize(_: types.InitializeParams) -> None:
    _dispatcher.start()
    _dispatcher.set_folders(_folders())


@_server.feature(types.INITIALIZED)
async def _watch(_: types.InitializedParams) -> None:
    if _client_can("workspace.did_change_watched_files.dynamic_registration"):
        # The config may make a note of any file, and a folder may go with no word of what it held.
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
        registration = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        await _server.client_register_capability_async(types.RegistrationParams([registration]))
        _dispatcher.is_watching = True


@_server.feature(types.SHUTDOWN)
def _shut_down(_: None) -> None:
    global _is_shut_down
    _is_shut_down = True


@_server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def _open(params: types.DidOpenTextDocumentParams) -> None:
    folder = next(iter(_folders()), Path.home())
    if buffer := Buffer.of(_server.workspace.get_text_document(params.text_document.uri), folder):
        _dispatcher.rescan()
        _dispatcher.edit(buffer)


@_server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _change(params: types.DidChangeTextDocumentParams) -> None:
    if buffer := _dispatcher.buffers.get(params.text_document.uri):
        document = _server.workspace.get_text_document(buffer.uri)
        _dispatcher.edit(buffer._replace(version=document.version, text=document.source))


@_server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def _save(_: types.DidSaveTextDocumentParams) -> None:
    _dispatcher.rescan()


@_server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _close(params: types.DidCloseTextDocumentParams) -> None:
    _dispatcher.close(params.text_document.uri)


@_server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
async def _notice(params: types.DidChangeWatchedFilesParams) -> None:
    await _dispatcher.notice(filter(None, (local(change.uri) for change in params.changes)))


@_server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def _change_folders(_: types.DidChangeWorkspaceFoldersParams) -> None:
    _dispatcher.set_folders(_folders(with_root=False))


@_server.feature(types.TEXT_DOCUMENT_HOVER)
async def _hover(params: types.HoverParams) -> types.Hover | None:
    return await _dispatcher.ask(
        params.text_document.uri, lambda view, at: hover(view, at, at.clamped(params.position))
    )


@_server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
async def _offer(params: types.CodeActionParams) -> list[types.CodeAction] | list[types.Command]:
    if params.context.only and types.CodeActionKind.QuickFix not in params.context.only:
        return []
    buffers, versioned = dict(_dispatcher.buffers), _client_can("workspace.workspace_edit.document_changes")

    def offer(view: View, positions: Positions) -> list[types.CodeAction]:
        return list(interruptible(actions.actions(view, positions, params, versioned)))

    found = await _dispatcher.ask(params.text_document.uri, offer)
    # An edit of an earlier text would land in the wrong place.
    if not found or buffers != _dispatcher.buffers:
        return []
    if _client_can("text_document.code_action.code_action_literal_support"):
        return found
    can_edit = _client_can("workspace.apply_edit")
    return [
        each.command or types.Command(each.title, actions.APPLY, arguments=[each.edit])
        for each in found
        if each.command or can_edit
    ]


@_server.command(actions.APPLY)
async def _apply(edit: types.WorkspaceEdit) -> None:
    await _server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))


@_server.command(actions.RECORD)
async def _record(uri: str, fingerprint: str, title: str) -> None:
    def record(view: View, _: Positions) -> str:
        try:
            actions.record(view, fingerprint, title)
        except CurateError as error:
            return f"curate: {error}"
        return ""

    if refusal := await _dispatcher.ask(uri, record, must_finish=True):
        _dispatcher.tell(refusal)
    _dispatcher.rescan()


def _folders(with_root: bool = True) -> list[Path]:
    """An editor that knows no workspace folders gives one root."""
    workspace = _server.workspace
    uris = [folder.uri for folder in workspace.folders.values()] or [workspace.root_uri or ""] * with_root
    return [*filter(None, map(local, uris))]


def _client_can(capability: str) -> bool:
    claimed: object = _server.client_capabilities
    return bool(reduce(lambda within, name: getattr(within, name, None), capability.split("."), claimed))

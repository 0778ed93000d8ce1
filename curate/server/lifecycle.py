"""The protocol's rules on what is answered before `initialize` and after `shutdown`, which pygls leaves out."""

from typing import Any

from lsprotocol import types
from pygls.protocol import LanguageServerProtocol


class Lifecycle(LanguageServerProtocol):
    has_started = has_stopped = False

    def handle_message(self, message: Any) -> None:
        method = getattr(message, "method", None)
        is_expected = method == types.INITIALIZE if not self.has_started else not self.has_stopped
        if is_expected or method in (None, types.EXIT):
            self.has_started |= method == types.INITIALIZE
            self.has_stopped |= method == types.SHUTDOWN
            super().handle_message(message)
        elif hasattr(message, "id"):
            code = types.ErrorCodes.InvalidRequest if self.has_started else types.ErrorCodes.ServerNotInitialized
            reason = "the server has shut down" if self.has_started else "the server has not been initialized"
            self._send_response(message.id, error=types.ResponseError(code, reason))

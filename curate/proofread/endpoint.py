"""An OpenAI-compatible endpoint. Its address and key never come from a file."""

import os
import re
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from urllib.parse import urlsplit

from curate.model.errors import CurateError
from curate.proofread.reply import Reply
from curate.proofread.request import Request

_OPENAI = "https://api.openai.com/v1"
_RETRIES = 3
# A shorter key is a placeholder, such as `ollama`, and may be a word of the notes.
_SHORTEST_SECRET = 8


class Endpoint:
    def __init__(self, address: str | None, model: str) -> None:
        try:
            import openai
        except ImportError as error:
            advice = "install curate with the extra 'proofread', or use --requests and --responses"
            raise CurateError(f"asking a model needs the openai package; {advice}") from error
        self._model, self._key = model, os.environ.get("OPENAI_API_KEY", "").strip()
        address = address or os.environ.get("OPENAI_BASE_URL")
        if not address and not self._key:
            raise CurateError("set OPENAI_BASE_URL to the model's address, and OPENAI_API_KEY if it needs a key")
        if not self._key.isascii() or not self._key.isprintable():
            raise CurateError("OPENAI_API_KEY holds a character that no key has")
        self.address = _shown(address or _OPENAI)
        # The client insists on a key, which a local server ignores.
        self._client = openai.OpenAI(base_url=address or _OPENAI, api_key=self._key or "none", max_retries=_RETRIES)
        self._takes_format = True
        self.is_down = False

    def ask(self, request: Request) -> Reply:
        """A failure that would meet every request, such as a wrong key or a spent limit, sets `is_down`."""
        import openai

        body = request.body(self._model)
        if not self._takes_format:
            del body["response_format"]
        try:
            text = self._client.chat.completions.with_raw_response.create(**body).text
            return Reply.of(request.manifest.id, self._without_key(text).encode(errors="replace"))
        except openai.APIStatusError as error:
            if "response_format" in body and "response_format" in error.response.text:
                self._takes_format = False
                return self.ask(request)
            self.is_down |= error.status_code not in (400, 413, 422)
            said = error.body.get("message") if isinstance(error.body, dict) else error.body
            reason = f"{self.address} answered {error.status_code}" + (f" ({said})" if said else "")
        except openai.APIError as error:
            self.is_down = True
            reason = f"{self.address} did not answer ({str(error.__cause__ or error).rstrip('.').lower()})"
        return Reply(request.manifest.id, error=self._without_key(reason)[:300])

    def _without_key(self, text: str) -> str:
        """In JSON, a slash of the key may be escaped."""
        pattern = re.escape(self._key).replace("/", r"\\*/")
        return re.sub(pattern, "***", text) if len(self._key) >= _SHORTEST_SECRET else text


class Sending:
    """Asks a few requests at a time, until all are sent or the endpoint is down."""

    def __init__(self, endpoint: Endpoint, requests: list[Request], at_once: int) -> None:
        self._endpoint, self._waiting, self._at_once = endpoint, deque(requests), at_once
        self._done = SimpleQueue[tuple[Request, Reply] | Exception]()
        self.under_way = 0

    def replies(self, patience: float | None = None) -> Iterator[tuple[Request, Reply]]:
        """As they come. With `patience`, it ends when none has come for that many seconds."""
        with suppress(Empty):
            while True:
                while self._waiting and self.under_way < self._at_once and not self._endpoint.is_down:
                    self.under_way += 1
                    # A daemon, so that a request that hangs cannot keep the program from ending.
                    threading.Thread(target=self._ask, args=[self._waiting.popleft()], daemon=True).start()
                if not self.under_way:
                    return
                done = self._done.get(timeout=patience)
                self.under_way -= 1
                if isinstance(done, Exception):
                    raise done
                yield done

    def send_no_more(self) -> None:
        self._waiting.clear()

    def _ask(self, request: Request) -> None:
        try:
            self._done.put((request, self._endpoint.ask(request)))
        except Exception as error:
            self._done.put(error)


def _shown(address: str) -> str:
    """Without any password or query, which may hold a key."""
    with suppress(ValueError):
        parts = urlsplit(address)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    raise CurateError("the model's address must be a URL such as http://localhost:11434/v1")

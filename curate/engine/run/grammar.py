"""Asks LanguageTool about many texts, in batches, and remembers its answers."""

import os
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from ipaddress import ip_address
from itertools import accumulate
from subprocess import SubprocessError
from typing import TYPE_CHECKING
from urllib.parse import SplitResult, urlsplit

import msgspec

from curate.config import Grammar
from curate.engine.cache.database import GRAMMAR, Cache
from curate.engine.cache.digests import digest
from curate.model.errors import CurateError, brief
from curate.model.finding import GrammarMatch

if TYPE_CHECKING:
    from language_tool_python import LanguageTool

_BATCH = 15_000
_SEPARATOR = "\n\n"
_DISABLED_CATEGORIES = (
    "TYPOS TYPOGRAPHY CASING STYLE REDUNDANCY PUNCTUATION COMPOUNDING MISC_STYLE REPETITIONS_STYLE BRITISH_ENGLISH "
    "AMERICAN_ENGLISH_STYLE MULTITOKEN_SPELLING"
)
_DISABLED_RULES = (
    "ENGLISH_WORD_REPEAT_BEGINNING_RULE EN_COMPOUNDS EN_WORD_COHERENCY THE_SUPERLATIVE POSSESSIVE_APOSTROPHE WERE_WHERE"
)


class GrammarChecker:
    def __init__(self, settings: Grammar, cache: Cache | None, progress: Callable[[str], None]) -> None:
        self.settings, self.cache, self.progress = settings, cache, progress

    def __call__(self, texts: list[str], paths: list[str]) -> list[list[GrammarMatch]]:
        """`paths` has the file of each text."""
        stamp = msgspec.msgpack.encode((self.settings, _DISABLED_CATEGORIES, _DISABLED_RULES))
        keys = {text: digest(stamp, text.encode(errors="replace")) for text in texts}
        known = self.cache.recall(GRAMMAR, keys.values(), list[GrammarMatch]) if self.cache else {}
        owners = {keys[text]: path for text, path in zip(texts, paths, strict=True)}
        if self.cache:
            # Stored again, as the answers on an edited file have just been deleted from the cache.
            self.cache.remember(GRAMMAR, known, owners)
        pending = [text for text, key in keys.items() if key not in known]
        # The server is asked even when nothing is pending, so that a broken setup never passes.
        with _proxy_exclusions(self.settings.server), closing(_connect(self.settings, self.progress)) as tool:
            done = 0
            for batch in _batches(pending):
                answers = {keys[text]: matches for text, matches in zip(batch, _check(tool, batch), strict=True)}
                known |= answers
                if self.cache:
                    self.cache.remember(GRAMMAR, answers, owners)
                done += len(batch)
                self.progress(f"Checking grammar: {done} of {len(pending)} texts" + "\n" * (done == len(pending)))
        return [known[keys[text]] for text in texts]


def _batches(texts: list[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    length = 0
    for text in texts:
        if batch and length + len(text) > _BATCH:
            yield batch
            batch, length = [], 0
        batch.append(text)
        length += len(text)
    yield from [batch] if batch else []


def _check(tool: "LanguageTool", texts: list[str]) -> list[list[GrammarMatch]]:
    from language_tool_python.exceptions import LanguageToolError

    try:
        matches = tool.check(_SEPARATOR.join(texts))
    except (LanguageToolError, OSError, KeyError, TypeError) as error:
        raise CurateError(
            f"grammar: the server at {tool.url} failed ({brief(error)}); check it and run again"
        ) from error
    starts = [0, *accumulate(len(text) + len(_SEPARATOR) for text in texts)]
    found: list[list[GrammarMatch]] = [[] for _ in texts]
    for match in matches:
        at = bisect_right(starts, match.offset) - 1
        start = match.offset - starts[at]
        if start + match.error_length <= len(texts[at]):
            replacement = next(iter(match.replacements), "")
            found[at].append(GrammarMatch(start, start + match.error_length, match.rule_id, match.message, replacement))
    return found


@contextmanager
def _proxy_exclusions(server: str) -> Iterator[None]:
    """No proxy is used for a host that either variable lists, or for a server on this machine.

    The client takes these only from the environment, where one variable hides the other and `*` must stand alone.
    """
    before = {name: os.environ.get(name) for name in ("no_proxy", "NO_PROXY")}
    hosts = [host for value in before.values() for host in (value or "").replace(",", " ").split()]
    hosts += _own_hosts(server)
    if hosts:
        os.environ.update(dict.fromkeys(before, "*" if "*" in hosts else ",".join(hosts)))
    try:
        yield
    finally:
        for name, value in before.items():
            os.environ.pop(name, None)
            if value is not None:
                os.environ[name] = value


def _own_hosts(server: str) -> list[str]:
    """The server's names, if it is on this machine."""
    with suppress(ValueError):
        host = _parts(server).hostname or "localhost"
        if host.rstrip(".").split(".")[-1] == "localhost" or ip_address(host).is_loopback or host == "0.0.0.0":
            return [host, "127.0.0.1"]
    return []


def _parts(server: str) -> SplitResult:
    return urlsplit(server if "://" in server else f"http://{server.lstrip('/')}")


def _base(server: str) -> str:
    """The address without `/v2`, ending in a slash: the client puts `v2/` in place of what follows the last one."""
    parts = _parts(server)
    return parts._replace(path=re.sub(r"(/v2(/check)?)?/*$", "", parts.path) + "/").geturl()


def _connect(settings: Grammar, progress: Callable[[str], None]) -> "LanguageTool":
    try:
        from language_tool_python import LanguageTool
        from language_tool_python.exceptions import LanguageToolError
    except ImportError as error:
        raise CurateError("grammar: install the extra, with `pip install 'curate-notes[grammar]'`") from error
    try:
        if not settings.server:
            _prepare_local_server(progress)
        tool = LanguageTool(settings.language, remote_server=_base(settings.server) if settings.server else None)
    except (ModuleNotFoundError, SystemError, SubprocessError, SystemExit) as error:
        raise CurateError(
            "grammar: install Java 17 or later, or name a `server` under [grammar] in the config"
        ) from error
    except (LanguageToolError, OSError, TimeoutError) as error:
        place = f"reach the server at {settings.server}" if settings.server else "start LanguageTool"
        raise CurateError(
            f"grammar: cannot {place} ({brief(error)}); start a server and name it under [grammar]"
        ) from error
    except ValueError as error:
        raise CurateError(f"grammar: {error}") from error
    tool.disabled_categories = set(_DISABLED_CATEGORIES.split()).difference(settings.enable) | set(settings.disable)
    tool.disabled_rules = set(_DISABLED_RULES.split()).difference(settings.enable) | set(settings.disable)
    tool.enabled_rules = set(settings.enable)
    return tool


def _prepare_local_server(progress: Callable[[str], None]) -> None:
    from language_tool_python.download_lt import LocalLanguageTool, confirm_java_compatibility

    confirm_java_compatibility()
    wanted = LocalLanguageTool.from_version_name()
    if not os.environ.get("LTP_JAR_DIR_PATH") and wanted not in wanted.get_installed_versions():
        progress("Downloading LanguageTool, which happens once. Your notes stay on this machine.\n")

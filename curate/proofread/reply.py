"""A model's reply, however it came. All of it is untrusted."""

from enum import Enum
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from curate.model.proofreading import Family
from curate.proofread.request import Manifest

Shape = TypeVar("Shape")

_SMALLEST_CONTEXT = 2048


class Trouble(Enum):
    """Why a reply cannot be used, as the rest of a sentence about one or more requests."""

    FAILED = "failed"
    NO_JSON = "got a reply that is not the JSON that was asked for"
    CUT_SHORT = "got a reply that was cut short"
    REFUSED = "got a refusal"
    PROMPT_CUT = "reached the model only in part; give it a context of 16,000 tokens or more"


class BadReplyError(Exception):
    def __init__(self, trouble: Trouble) -> None:
        self.trouble = trouble


class _Message(Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class Usage(Struct, frozen=True):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Completion(Struct):
    choices: list[_Choice] = []
    model: str | None = None
    usage: Usage | None = None


class Reply(NamedTuple):
    """The answer to the request with this `id`, or the `error` that came in its place."""

    id: str
    completion: Completion = Completion()
    error: str = ""

    @classmethod
    def saying(cls, id: str, text: str) -> "Reply":
        return cls(id, Completion([_Choice(_Message(text))]))

    @classmethod
    def of(cls, id: str, body: bytes) -> "Reply":
        try:
            return cls(id, msgspec.json.decode(body, type=Completion))
        except (ValueError, RecursionError):
            return cls(id, error="the answer is not a chat completion")


class Fault(Struct):
    quote: str
    family: Family
    sure: bool
    why: str
    correction: str | None = None
    entry: str | int | None = None
    witness: str | None = None
    witness_entry: str | int | None = None


class _Content(Struct):
    faults: list[Any]
    doubts: Any = None


class Answer(NamedTuple):
    """A fault that lacks what the contract asks for is None. `opinions` are by the labels of the doubts."""

    faults: list[Fault | None]
    opinions: dict[str, bool]


def content(reply: Reply, manifest: Manifest, shape: type[Shape]) -> Shape:
    if reply.error or not reply.completion.choices:
        raise BadReplyError(Trouble.FAILED)
    choice, usage = reply.completion.choices[0], reply.completion.usage
    if usage and usage.prompt_tokens and _was_cut(usage.prompt_tokens, manifest):
        raise BadReplyError(Trouble.PROMPT_CUT)
    if choice.message.refusal or choice.finish_reason == "content_filter":
        raise BadReplyError(Trouble.REFUSED)
    if choice.finish_reason in ("length", "max_tokens", "model_length", "error"):
        raise BadReplyError(Trouble.CUT_SHORT)
    try:
        return msgspec.json.decode(_unwrapped(choice.message.content or ""), type=shape)
    except (ValueError, RecursionError) as error:
        raise BadReplyError(Trouble.NO_JSON) from error


def answer(reply: Reply, manifest: Manifest) -> Answer:
    given = content(reply, manifest, _Content)
    opinions = given.doubts if isinstance(given.doubts, dict) else {}
    return Answer(
        list(map(_fault, given.faults)), {key: said for key, said in opinions.items() if isinstance(said, bool)}
    )


def _unwrapped(text: str) -> str:
    """Without the thoughts that some models put first, and the fence that many put around JSON."""
    text = text.strip()
    text = text.partition("</think>")[2].lstrip() if text.startswith("<think>") else text
    return text.removeprefix("```json").removeprefix("```").removesuffix("```")


def _was_cut(counted: int, manifest: Manifest) -> bool:
    """Ollama cuts a prompt to its context in silence. Only the count shows it: too low, or just the context's size."""
    is_power_of_two = counted >= _SMALLEST_CONTEXT and counted.bit_count() == 1
    return counted < manifest.fewest_tokens or is_power_of_two


def _fault(given: Any) -> Fault | None:
    try:
        return msgspec.convert(given, Fault)
    except msgspec.ValidationError:
        return None

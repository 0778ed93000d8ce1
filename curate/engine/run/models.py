"""Runs the local models of `--deep`, and remembers their answers by text."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from curate.config import Config
from curate.engine.cache.database import INFERENCE, VECTOR, Cache
from curate.engine.cache.digests import digest
from curate.engine.run.loading import Progress
from curate.model.errors import CurateError, brief
from curate.model.models import Inference

Answer = TypeVar("Answer")

# A hub holds each model in several formats. These are the files of one, and none of them is code.
_FILES = ["*.json", "*.txt", "*.model", "*.safetensors"]
_TEXTS_AT_ONCE, _PAIRS_AT_ONCE = 256, 32


class LocalModels:
    """Nothing is loaded, or downloaded, until a text is new."""

    def __init__(self, config: Config, cache: Cache | None, progress: Progress) -> None:
        if find_spec("sentence_transformers") is None:
            raise CurateError("--deep needs the deep extra: pip install 'curate-notes[deep]'")
        self._config, self._settings, self._cache, self._progress = config, config.settings.deep, cache, progress

    def vectors(self, texts: Mapping[str, str]) -> dict[str, bytes]:
        def work(folder: str, batch: Sequence[tuple[str, ...]]) -> list[bytes]:
            rows = _embedder(folder).encode([text for (text,) in batch], normalize_embeddings=True)
            return [row.astype("float16").tobytes() for row in rows]

        asked: dict[tuple[str, ...], str] = {(text,): path for text, path in texts.items()}
        found = self._answers(VECTOR, self._settings.embedding, asked, bytes, work)
        return {text: vector for (text,), vector in found.items()}

    def inferences(self, pairs: Mapping[tuple[str, ...], str]) -> dict[tuple[str, ...], Inference]:
        def work(folder: str, batch: Sequence[tuple[str, ...]]) -> list[Inference]:
            model = _judge(folder)
            labels = {name.lower(): at for at, name in model.config.id2label.items()}
            if not {"entailment", "contradiction"} <= labels.keys():
                raise CurateError(f"deep: {self._settings.entailment} has no labels for entailment and contradiction")
            rows = model.predict(list(batch), apply_softmax=True, batch_size=8)
            return [Inference(float(row[labels["entailment"]]), float(row[labels["contradiction"]])) for row in rows]

        return self._answers(INFERENCE, self._settings.entailment, pairs, Inference, work)

    def _answers(
        self,
        kind: str,
        name: str,
        owners: Mapping[tuple[str, ...], str],
        shape: type[Answer],
        work: Callable[[str, Sequence[tuple[str, ...]]], list[Answer]],
    ) -> dict[tuple[str, ...], Answer]:
        """Each batch is stored as it is done, so that an interrupted run keeps what it has."""
        keys = {texts: digest(*(each.encode(errors="replace") for each in (name, *texts))) for texts in owners}
        paths = {keys[texts]: path for texts, path in owners.items()}
        known = self._cache.recall(kind, paths, shape) if self._cache else {}
        self._remember(kind, known, paths)
        pending = sorted(
            (texts for texts in owners if keys[texts] not in known), key=lambda texts: sum(map(len, texts))
        )
        queue, done = iter(pending), 0
        while batch := list(islice(queue, _TEXTS_AT_ONCE if kind == VECTOR else _PAIRS_AT_ONCE)):
            answers = dict(zip(map(keys.__getitem__, batch), work(self._folder(name), batch), strict=True))
            self._remember(kind, answers, paths)
            known |= answers
            done += len(batch)
            task = "Reading texts" if kind == VECTOR else "Comparing pairs"
            end = "\n" if done == len(pending) else "\r"
            self._progress(f"{task} with {name.partition('@')[0]}: {done:,} of {len(pending):,}{end}")
        return {texts: known[key] for texts, key in keys.items()}

    def _remember(self, kind: str, answers: Mapping[str, object], paths: Mapping[str, str]) -> None:
        if self._cache and answers:
            self._cache.remember(kind, answers, paths)

    def _folder(self, name: str) -> str:
        own = self._config.resolve(name)
        return str(own) if own.is_dir() else _downloaded(name, self._progress)


@cache
def _downloaded(name: str, progress: Progress) -> str:
    """The folder of a model that is named as `owner/model` or `owner/model@revision`."""
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import disable_progress_bars

    model, _, revision = name.partition("@")
    snapshot = partial(snapshot_download, model, revision=revision or None, allow_patterns=_FILES)
    # This raises if a download was interrupted, unless the library that began it kept no list of the files.
    with suppress(OSError, ValueError):
        if any((folder := Path(snapshot(local_files_only=True))).glob("*.safetensors")):
            return str(folder)
    try:
        with disable_progress_bars():
            size = sum(each.file_size for each in snapshot(dry_run=True) if each.will_download)
        progress(f"Downloading {model} ({size / 1e6:,.0f} MB). It runs on this machine, and your notes stay here.\n")
        return str(snapshot())
    # The errors of the library's transports have no other base in common.
    except Exception as error:
        raise CurateError(f"deep: {name} is no folder, and could not be downloaded ({brief(error)})") from error


@cache
def _embedder(folder: str) -> Any:
    from sentence_transformers import SentenceTransformer

    return _loaded(SentenceTransformer, folder)


@cache
def _judge(folder: str) -> Any:
    import torch
    from sentence_transformers import CrossEncoder

    # Half precision is faster where the processor has it, and far slower where not.
    has_half = torch.backends.mkldnn.is_available() and torch.ops.mkldnn._is_mkldnn_bf16_supported()
    return _loaded(CrossEncoder, folder, dtype=torch.bfloat16 if has_half else torch.float32)


def _loaded(kind: Callable[..., Any], folder: str, **options: object) -> Any:
    from transformers.utils import logging

    logging.disable_progress_bar()
    try:
        return kind(folder, device="cpu", local_files_only=True, model_kwargs={"use_safetensors": True, **options})
    except (OSError, ValueError) as error:
        raise CurateError(f"deep: {folder} holds no model that can be loaded ({brief(error)})") from error

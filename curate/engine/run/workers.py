"""Analyses files, on several cores when there is enough to do."""

from collections.abc import Callable, Iterator

import msgspec

from curate.analysis.context import Context
from curate.engine.run.analysis import analyse
from curate.engine.run.pool import completed
from curate.model.analysis import Analysis
from curate.model.bugs import Bug, contained
from curate.model.errors import ReadError
from curate.model.formats import Declared

# A file's name, content and what the config declares of it.
Job = tuple[str, bytes, Declared]
Analysed = Analysis | ReadError | Bug

# In bytes: the least work for which workers pay, what each file adds to its size, and the size of a batch.
_WORTH_SHARING, _PER_FILE, _BATCH = 150_000, 500, 30_000


def analysed(
    jobs: list[Job], context: Context, workers: int, earlier: Callable[[str], Analysis | None]
) -> Iterator[tuple[int, Analysed]]:
    """Each job's number and its outcome, in any order. `earlier` gives a file's analysis before an edit."""
    batches = list(_batches(jobs))
    if min(workers, len(batches)) < 2 or sum(map(_weight, jobs)) < _WORTH_SHARING:
        yield from ((at, _outcome(job, context, earlier(job[0]))) for at, job in enumerate(jobs))
        return
    from concurrent.futures import BrokenExecutor

    # A faulty pack or schema is reported here, once, and not by each worker.
    _ = context.library, context.settings.schema and context.validator
    pending = dict(enumerate(jobs))
    while pending:
        try:
            for number, outcomes in completed(_work, [[jobs[at] for at in each] for each in batches], context, workers):
                for at, outcome in zip(batches[number], outcomes, strict=True):
                    del pending[at]
                    yield at, msgspec.msgpack.decode(outcome, type=Analysis) if isinstance(outcome, bytes) else outcome
        except BrokenExecutor as error:
            # After a worker has died, files are read one at a time, so that the next death names its cause.
            if workers == 1:
                at = min(pending)
                yield at, _failure(pending.pop(at), error)
            batches, workers = [[at] for at in pending], 1


def _weight(job: Job) -> int:
    return len(job[1]) + _PER_FILE


def _batches(jobs: list[Job]) -> Iterator[list[int]]:
    """The largest files first, so that no core is left waiting at the end."""
    batch, weight = [], 0
    for at in sorted(range(len(jobs)), key=lambda at: -_weight(jobs[at])):
        batch.append(at)
        weight += _weight(jobs[at])
        if weight >= _BATCH:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def _outcome(job: Job, context: Context, earlier: Analysis | None = None) -> Analysed:
    try:
        return analyse(*job, context, earlier)
    except ReadError as error:
        return error
    except Exception as error:
        return _failure(job, error)


def _failure(job: Job, error: Exception) -> Bug:
    return Bug("read this file", contained(error), job[0])


def _work(jobs: list[Job], context: Context) -> list[bytes | Analysed]:
    return [_packed(_outcome(job, context)) for job in jobs]


def _packed(outcome: Analysed) -> bytes | Analysed:
    """An analysis as MessagePack, which is ten times as fast as pickling, unless it holds what that cannot."""
    try:
        return msgspec.msgpack.encode(outcome) if isinstance(outcome, Analysis) else outcome
    except (UnicodeError, OverflowError):
        return outcome

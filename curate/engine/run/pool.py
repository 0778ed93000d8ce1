"""Does pieces of work in other processes, which end when this one does."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar, cast

from curate.analysis.context import Context
from curate.config import Config
from curate.engine.run.glossary import context_for

Piece = TypeVar("Piece")
Done = TypeVar("Done")

# Windows cannot wait for more processes than this.
_MOST_ON_WINDOWS = 61

_context: Context


def completed(
    work: Callable[[Piece, Context], Done], pieces: Sequence[Piece], context: Context, workers: int
) -> Iterator[tuple[int, Done]]:
    """Each piece's number and result, in any order. If a worker dies, what was finished comes before the error."""
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed

    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    others = set(multiprocessing.active_children())
    start = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(min(workers, len(pieces)), start, _begin, (context.config,))
    futures, death = {}, None
    try:
        try:
            with _interrupt_held():
                for at, piece in enumerate(pieces):
                    futures[pool.submit(_do, work, piece)] = at
        except BrokenExecutor as error:
            death = error
        for future in as_completed(futures):
            try:
                done = future.result()
            except BrokenExecutor as error:
                death = error
                continue
            yield futures.pop(future), done
        pool.shutdown()
    except BaseException:
        # The pool itself would wait for the work under way, and may have been interrupted while it was starting.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        raise
    if death:
        raise death


def aside(work: Callable[[], Done]) -> Callable[[], Done]:
    """Starts the work in a copy of this process, and gives a way to wait for it. If it fails there, it is done here."""
    if sys.platform != "linux":
        return work
    import multiprocessing

    def in_copy() -> None:
        _become_worker()
        with suppress(Exception):
            sender.send(work())
        os._exit(0)

    def result() -> Done:
        try:
            with receiver:
                return cast("Done", receiver.recv())
        except (EOFError, OSError):
            return work()

    receiver, sender = multiprocessing.Pipe(duplex=False)
    with sender, _interrupt_held(), suppress(OSError):
        multiprocessing.get_context("fork").Process(target=in_copy, daemon=True).start()
    return result


def _do(work: Callable[[Piece, Context], Done], piece: Piece) -> Done:
    return work(piece, _context)


@contextmanager
def _interrupt_held() -> Iterator[None]:
    """Holds back Ctrl-C, as Python drops an interrupt that arrives while it forks."""
    if sys.platform != "linux":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin(config: Config) -> None:
    global _context
    _become_worker()
    _context = context_for(config)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Ends this worker when its parent ends, as one that is killed outright cannot stop its workers."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)

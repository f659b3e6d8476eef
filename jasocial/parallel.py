"""An ordered, streaming `map` over every core."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from queue import Queue
from typing import Generic, TypeVar

from jasocial.errors import JaSocialError

Item = TypeVar("Item")
Result = TypeVar("Result")

# About half a second of judging. Less input is done before workers would have paid off.
ALONE_ITEMS = 32
# Enough to make the trip to a worker negligible, and few enough to share out the end evenly.
CHUNK_ITEMS = 16
# Results leave in order, so the others need work in hand while one worker has a slow chunk.
CHUNKS_PER_WORKER = 4


def available_cores() -> int:
    # Only Linux says which cores this process may use.
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], *, workers: int
) -> Generator[Result, None, None]:
    """Hold a bounded number of items, and never keep a result back for input that is yet to come.

    `function` must pickle. Where processes fork, workers share what it loaded for the first items.
    """
    rest = iter(items)
    yield from map(function, islice(rest, ALONE_ITEMS if workers > 1 else None))
    if not (first := list(islice(rest, 1))):
        return
    pool = ProcessPoolExecutor(workers, initializer=_serve_parent)
    try:
        # The first task forks the workers, which must happen before there is a reading thread.
        pending = deque([pool.submit(_apply, function, first)])
        ahead = _ReadAhead(rest, workers * CHUNKS_PER_WORKER * CHUNK_ITEMS)
        while pending or not ahead.ended:
            has_room = len(pending) < workers * CHUNKS_PER_WORKER
            if has_room and (chunk := ahead.take(wait=not pending)):
                pending.append(pool.submit(_apply, function, chunk))
            elif pending:
                yield from pending.popleft().result()
        if ahead.error:
            raise ahead.error
    except BrokenProcessPool as error:
        raise JaSocialError("a worker process was killed; if memory ran out, use fewer") from error
    finally:
        pool.shutdown(cancel_futures=True)


class _ReadAhead(Generic[Item]):
    """Reads in a thread, so that a pipe that falls silent blocks nothing else."""

    def __init__(self, items: Iterator[Item], limit: int) -> None:
        self.ended = False
        self.error: Exception | None = None
        self._queue: Queue[tuple[Item] | None] = Queue(limit)
        threading.Thread(target=self._read, args=(items,), daemon=True).start()

    def _read(self, items: Iterator[Item]) -> None:
        try:
            for item in items:
                self._queue.put((item,))
        except Exception as error:
            self.error = error
        self._queue.put(None)

    def take(self, *, wait: bool) -> list[Item]:
        """Up to a chunk of what has been read."""
        chunk: list[Item] = []
        while not self.ended and len(chunk) < CHUNK_ITEMS:
            if self._queue.empty() and (chunk or not wait):
                break
            entry = self._queue.get()
            chunk += entry or ()
            self.ended = entry is None
        return chunk


def _apply(function: Callable[[Item], Result], chunk: list[Item]) -> list[Result]:
    return [function(item) for item in chunk]


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()

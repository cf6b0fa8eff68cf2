"""Searches on an executor, which may lose some of them."""

from __future__ import annotations

import os
import queue
import threading
import uuid
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any, Protocol, TypeVar

from ._types import Stop


class Work(Protocol):
    """Something that pickles, and keeps one core busy."""

    def run(self, stop: Stop | None) -> Any: ...


W = TypeVar("W", bound=Work)


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _search(task: Work, attempt: str, stop: Stop | None) -> Any:
    """`attempt` is unique, since Dask would answer an equal call with the failure that it has."""
    return task.run(stop)


class Pool:
    """Closing it ends its searches, as far as the executor allows. It shuts down only its own."""

    def __init__(self, executor: Executor | None, retries: int) -> None:
        if retries < 0:
            raise ValueError(f"retries cannot be negative: {retries}")
        self._own = ThreadPoolExecutor(cores()) if executor is None else None
        given: Any = self._own or executor
        # A Dask client has an executor, but is not one.
        self._executor: Executor = given.get_executor() if hasattr(given, "get_executor") else given
        if not isinstance(self._executor, Executor):
            raise TypeError(
                f"executor is a concurrent.futures.Executor, not {type(given).__name__}"
            )
        self._stop = threading.Event() if type(self._executor) is ThreadPoolExecutor else None
        self._retries = retries
        self._running: dict[Future[Any], tuple[Any, int]] = {}
        self._ended: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()

    def close(self) -> None:
        for future in self._running:
            future.cancel()
        if self._stop is not None:
            self._stop.set()
        if self._own is not None:
            self._own.shutdown()

    def run(self, tasks: Iterable[W], window: int) -> Iterator[tuple[W, Any]]:
        """Gives each result as it comes, with at most `window` tasks submitted at a time."""
        waiting = iter(tasks)
        while True:
            while len(self._running) < window and (task := next(waiting, None)):
                self._submit(task, 0)
            if not self._running:
                return
            try:
                # On Windows a wait without end would not hear Ctrl-C.
                future = self._ended.get(timeout=0.2)
            except queue.Empty:
                continue
            task, failures = self._running.pop(future)
            try:
                result = future.result()
            except (ValueError, TypeError):
                raise
            except Exception:
                if failures == self._retries:
                    raise
                self._submit(task, failures + 1)
            else:
                yield task, result

    def _submit(self, task: Work, failures: int) -> None:
        future = self._executor.submit(_search, task, uuid.uuid4().hex, self._stop)
        self._running[future] = task, failures
        future.add_done_callback(self._ended.put)

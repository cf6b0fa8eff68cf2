"""The output file of a batch: JSON Lines, with a header and then a line for each answer."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import Any, BinaryIO

from . import _core
from ._files import PathLike
from ._pattern import Pattern, wrapped
from ._result import Result
from ._tasks import Task

_HEADER = {"format": "yester-batch", "version": 1}
# The options that decide what an answer is. The others only decide how hard it is sought.
_QUESTION = ("steps", "margin", "outside", "max_population")
_SYNC_SECONDS = 1


class Journal:
    """It only ever adds lines, so a stop at any moment harms at most the last."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._path = file, file.name
        self._synced = monotonic()

    def resume(self, tasks: Sequence[Task]) -> Iterator[tuple[int, Result]]:
        """The answers so far, each replayed. A file that holds anything else is left as it is."""
        self._lock()
        self._file.seek(0)
        whole, header = 0, _line(_HEADER)
        for number, line in enumerate(self._file, 1):
            try:
                if _is_cut_short(line, header if number == 1 else b'{"index"'):
                    break
                if number == 1:
                    _check_header(line)
                elif line.strip():
                    yield _answer(json.loads(line), tasks)
            except (ValueError, TypeError, KeyError) as error:
                why = f"it lacks {error}" if isinstance(error, KeyError) else error
                raise ValueError(f"{self._path}, line {number}: {why}") from None
            whole += len(line)
        self._file.truncate(whole)
        self._file.seek(max(whole - 1, 0))
        if self._file.read(1) != b"\n":
            self._write(b"\n" if whole else header)

    def add(self, task: Task, result: Result) -> None:
        start = result.start_pattern
        record = {
            "index": task.number,
            "status": result.status,
            "steps": result.steps,
            "wrong_cells": result.wrong_cells,
            "seconds": round(result.seconds, 3),
            "remark": result.remark,
            "is_deepest": result.is_deepest,
            "start": start and start.to_rle(),
            "target": task.target.to_rle(),
            "question": _question(task),
        }
        self._write(_line(record))

    def _write(self, data: bytes) -> None:
        self._file.write(data)
        self._file.flush()
        if monotonic() - self._synced > _SYNC_SECONDS:
            self.sync()

    def sync(self) -> None:
        os.fsync(self._file.fileno())
        self._synced = monotonic()

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                # A forked worker, which may outlive this process, does not inherit such a lock.
                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise OSError(f"{self._path} is in use by another batch") from None
            except OSError:
                pass  # Some network drives have no locks.


@contextmanager
def open_journal(path: PathLike) -> Iterator[Journal]:
    with open(os.fspath(path), "a+b") as file:
        journal = Journal(file)
        try:
            yield journal
        finally:
            journal.sync()


def _line(record: dict[str, Any]) -> bytes:
    # `int` is for NumPy's integers.
    return json.dumps(record, default=int).encode() + b"\n"


def _question(task: Task) -> dict[str, Any]:
    return {name: task.options[name] for name in _QUESTION}


def _is_cut_short(line: bytes, opening: bytes) -> bool:
    # After a power cut, a file may end in zeros.
    if line.endswith(b"\n") or not opening.startswith(line.rstrip(b"\0")[: len(opening)]):
        return False
    try:
        json.loads(line)
    except ValueError:
        return True
    return False


def _check_header(line: bytes) -> None:
    try:
        header = json.loads(line)
    except ValueError:
        header = None
    if not isinstance(header, dict) or header.get("format") != _HEADER["format"]:
        raise ValueError("this is not the output of a batch")
    known, version = _HEADER["version"], header.get("version")
    if version != known:
        raise ValueError(f"this yester reads version {known}, not {version!r}")


def _pattern(rle: object) -> Pattern:
    if not isinstance(rle, str):
        raise TypeError(f"a pattern is RLE, not {rle!r}")
    return wrapped(_core.Pattern.read(rle.encode())[0])


def _answer(record: dict[str, Any], tasks: Sequence[Task]) -> tuple[int, Result]:
    index, status, steps = record["index"], record["status"], record["steps"]
    if type(index) is not int or not 0 <= index < len(tasks):
        raise ValueError(f"it answers board {index!r}, and this batch has {len(tasks)}")
    task = tasks[index]
    if _pattern(record["target"]) != task.target or record["question"] != _question(task):
        raise ValueError(f"it answers another question than that of board {index}")
    start, wrong_at = None, []
    if status in ("found", "approximate"):
        start, question = _pattern(record["start"]), {**_question(task), "steps": steps}
        wrong_at = _core.replay(task.target._core, start._core, **question)
        is_as_deep = task.options["steps"] in (None, steps)
        if bool(wrong_at) != (status == "approximate") or not is_as_deep:
            raise ValueError(f"the start of board {index} does not replay as it says")
    elif status not in ("impossible", "gave-up"):
        raise ValueError(f"{status!r} is no status")
    return index, Result(
        status=status,
        steps=steps,
        start=start,
        start_pattern=start,
        target=task.target,
        seconds=record["seconds"],
        remark=record["remark"],
        wrong_at=wrong_at,
        is_deepest=record.get("is_deepest", False),
    )

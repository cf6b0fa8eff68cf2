"""Time as an event."""

from __future__ import annotations

from time import monotonic

from ._types import Stop


class Deadline:
    """It is set after so many seconds, or as soon as `stop` is."""

    def __init__(self, seconds: float, stop: Stop | None = None) -> None:
        if not seconds >= 0:
            raise ValueError(f"time is seconds from 0 up, not {seconds}")
        self._began, self._seconds, self._stop = monotonic(), seconds, stop

    def elapsed(self) -> float:
        return monotonic() - self._began

    def left(self) -> float:
        return max(self._seconds - self.elapsed(), 0)

    def is_set(self) -> bool:
        return self.left() == 0 or (self._stop is not None and self._stop.is_set())

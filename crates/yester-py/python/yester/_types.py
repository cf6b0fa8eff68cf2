"""The values that several functions take."""

from __future__ import annotations

from typing import Literal, Protocol

Edges = Literal["open", "dead", "live", "wrap"]
Encoding = Literal["naive", "direct", "tree"]
Ending = Literal["dissolve", "stay", "rewind"]
Engine = Literal["auto", "tiles", "hashlife"]
Outside = Literal["dead", "any"]
Shape = Literal["square", "solid", "hexagon"]
Status = Literal["found", "approximate", "impossible", "gave-up"]
Window = tuple[int, int, int, int]
"""A rectangle of cells: the `x` and `y` of its top-left one, its width and its height."""


class Stop(Protocol):
    """Such as a `threading.Event`."""

    def is_set(self) -> bool: ...

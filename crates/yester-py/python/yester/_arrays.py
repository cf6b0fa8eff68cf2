"""Between what callers keep cells in, and the bytes that the library takes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]


def as_array(board: object, dimensions: Sequence[int]) -> NDArray[Any]:
    """Its values are yet to be checked."""
    if isinstance(board, np.ndarray):
        array = board
    elif isinstance(board, (str, bytes)):
        raise TypeError("text is no board; use Pattern.parse, Pattern.read or Pattern.from_text")
    elif isinstance(board, (list, tuple)):
        _require_even(board, "board", _shape(board))
        array = _from_lists(board)
    else:
        array = np.asarray(board)
        if array.ndim == 0:
            raise TypeError(f"a board is an array or a list of rows, not {type(board).__name__}")
    if array.ndim not in dimensions:
        wanted = "(H, W) or (N, H, W)" if 3 in dimensions else "(H, W)"
        raise ValueError(f"a board has the shape {wanted}, not {array.shape}")
    return array


def _from_lists(rows: Sequence[Any]) -> NDArray[Any]:
    with suppress(ValueError):
        array = np.asarray(rows)
        if array.dtype.kind in "biuf":
            return array
    # Otherwise one string would turn every number into a string too.
    return np.array(rows, dtype=object)


def _is_row(value: object) -> bool:
    return isinstance(value, (list, tuple)) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _shape(rows: Any) -> list[int]:
    shape: list[int] = []
    while _is_row(rows) and len(shape) < 4:
        shape.append(len(rows))
        rows = rows[0] if len(rows) else None
    return shape


def _require_even(rows: Any, place: str, shape: list[int]) -> None:
    if not _is_row(rows):
        raise ValueError(f"{place} is {rows!r}, where a row should be")
    if len(rows) != shape[0]:
        raise ValueError(f"{place} has length {len(rows)}, but the first has {shape[0]}")
    for index, row in enumerate(rows if len(shape) > 1 else ()):
        _require_even(row, f"{place}[{index}]", shape[1:])


def _require_cells(array: NDArray[Any]) -> None:
    values = np.asarray(array)
    is_wrong = np.ones(values.shape, dtype=bool)
    if values.dtype.kind in "biufO":
        is_wrong = ((values != 0) & (values != 1)) | np.ma.getmaskarray(array)
    if is_wrong.any():
        place = np.unravel_index(np.argmax(is_wrong), values.shape)
        value = "masked" if array[place] is np.ma.masked else repr(values.item(place))
        raise ValueError(f"board{''.join(f'[{it}]' for it in place)} is {value}; a cell is 0 or 1")


@contextmanager
def as_bytes(array: NDArray[Any]) -> Iterator[Bytes]:
    """The cells in C order, for a call to the library. They are copied only if they must be."""
    kind = array.dtype.kind
    if type(array) is np.ndarray and array.itemsize == 1 and kind in "biu":
        cells = array.view(np.uint8)
        # Pillow's booleans are true as 255.
        if kind == "b" and cells.max(initial=0) > 1:
            cells = np.minimum(cells, 1)
    else:
        _require_cells(array)
        cells = np.asarray(array).astype(bool, order="C").view(np.uint8)
    try:
        yield np.ascontiguousarray(cells)
    except ValueError as error:
        # The library checks bytes as it reads them, but does not know the caller's indices.
        refusal = error
    else:
        return
    _require_cells(array)
    raise refusal


def like(model: Any, cells: Bytes) -> Any:
    """The cells, in the kind of thing that `model` is."""
    if isinstance(model, (list, tuple)):
        if cells.ndim > 1:
            items = [like(row, new) for row, new in zip(model, cells, strict=True)]
        else:
            items = cells.astype(np.asarray(model[0]).dtype).tolist()
        return items if isinstance(model, list) else tuple(items)
    return cells.astype(getattr(model, "dtype", np.uint8), copy=False)


def require_writable(board: Any, depth: int, seen: set[int]) -> None:
    """Fails unless each cell has a place of its own that can be written."""
    if id(board) in seen:
        raise ValueError(
            "one row is in the board twice, as after [row] * n, so in_place cannot work"
        )
    seen.add(id(board))
    if isinstance(board, np.ndarray):
        if not board.flags.writeable:
            raise ValueError("the array is read-only, so in_place cannot work")
    elif depth > 1 and isinstance(board, (list, tuple)):
        for row in board:
            require_writable(row, depth - 1, seen)
    elif not isinstance(board, list):
        raise TypeError(f"in_place needs an array or lists, not {type(board).__name__}")


def overwrite(board: Any, cells: Bytes) -> None:
    if isinstance(board, np.ndarray):
        board[...] = cells
    elif cells.ndim == 1:
        board[:] = like(board, cells)
    else:
        for row, new in zip(board, cells, strict=True):
            overwrite(row, new)

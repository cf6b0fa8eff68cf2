"""Maps for games."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _files
from ._errors import warn
from ._files import PathLike
from ._pattern import Pattern, wrapped
from ._rule import Rule, core_rule, optional_rule
from ._types import Edges

Preset = Literal["caves", "caverns", "tunnels", "islands", "maze", "forest", "hex-caves"]
Layer = Literal["walls", "terrain", "autotile", "wall_distance", "entrance_distance"]


@dataclass(frozen=True, kw_only=True)
class Region:
    """A connected part of a map's floor."""

    cells: int
    first: tuple[int, int]
    """The first of its cells in reading order."""
    position: tuple[int, int]
    """The top-left cell of the smallest rectangle that holds it."""
    size: tuple[int, int]


class Map:
    """Grows a map: by default a cave with a solid border, whose floor is connected.

    The same arguments give the same map on every platform and in every release. What cannot be met
    is a `ValueError`. Places are `(x, y)`. It prints as rows of `#` and `.`.

    A layer is a read-only array, indexed `[y, x]`. What was not asked for is `None`.

    Args:
        seed: Any whole number, or text. The attribute is the number that it stands for.
        rule: In place of the preset's. Live cells are walls. A hexagonal rule gives hexagons.
        generations: Those of the first pass.
        passes: Pairs of a rule and its generations, in place of `rule`.
        fill: The share of wall in the first noise.
        edges: What the rule meets beyond the map. The default is `live`, which is wall.
        scale: Each cell of the automaton becomes a square of this side.
        floor: The least and the most floor, as shares of all cells.
        passage_width: A square of this side can reach all the floor.
        mask: Cells that are pinned as wall (1) or floor (0). Its undecided cells are free.
        mask_at: The mask's top-left cell. By default it is centred, or at 0, 0 of an endless world.
        border: Cells of solid wall on each side.
        min_region: Smaller regions are filled in. At 0 every speck is left.
        connected: Whether tunnels join a finite map's regions.
        at: Makes it a chunk of an endless world, with its top-left cell here.
        connect: Whether tunnels join all the floor of that world.
        terrain: Kinds from the deepest floor to the deepest wall, with their shares of all cells.
            As text it is as for `--terrain`, where a `/` parts the floor's kinds from the wall's.
        autotile: Whether each wall gets its tile.
        distances: Whether each cell gets its distances from the wall and from the entrance.
        outlines: Whether outlines are traced.
        smooth: Outlines are traced, and their corners are cut this many times, up to 4.
        spawns: So many cells of floor are picked, spread apart, with room for the passage width.

    >>> cave = Map(80, 50, seed=7, floor=(0.4, 0.5))
    >>> len(cave.regions), cave.walls.shape
    (1, (50, 80))
    """

    width: int
    height: int
    seed: int
    fill: float
    """The share of wall in its first noise."""
    floor: float
    """The share of its cells that are floor."""
    entrance: tuple[int, int] | None
    """A cell of the largest region. Only a chunk may have no floor, and so no entrance."""
    exit: tuple[int, int] | None
    """A cell at the far end of that region."""
    distance: int
    """The steps in the shortest walk between the two."""
    roomy_entrance: tuple[int, int] | None
    """The nearest cell to the entrance that has room for the passage width."""
    roomy_exit: tuple[int, int] | None
    """The same for the exit."""
    spawns: list[tuple[int, int]] | None
    """Cells with as much room. A chunk may have fewer than were asked for."""
    terrain_names: list[str]
    """The kinds of terrain, in the order of their numbers."""
    position: tuple[int, int]
    """Where a chunk lies in its world."""
    is_hexagonal: bool
    """If so, odd rows lie half a cell to the right; in a chunk, those that are odd in the world."""

    def __init__(
        self,
        width: int,
        height: int,
        preset: Preset = "caves",
        *,
        seed: int | str = 0,
        rule: str | Rule | None = None,
        generations: int | None = None,
        passes: Iterable[tuple[str | Rule, int]] | None = None,
        fill: float | None = None,
        edges: Edges | None = None,
        scale: int | None = None,
        floor: tuple[float, float] | None = None,
        passage_width: int = 1,
        mask: ArrayLike | Pattern | None = None,
        mask_at: tuple[int, int] | None = None,
        border: int | None = None,
        min_region: int | None = None,
        connected: bool = True,
        at: tuple[int, int] | None = None,
        connect: bool = False,
        terrain: Mapping[str, float] | str | None = None,
        autotile: bool = False,
        distances: bool = False,
        outlines: bool = False,
        smooth: int | None = None,
        spawns: int | None = None,
    ) -> None:
        if passes is not None and rule is not None:
            raise ValueError("give a rule or passes, not both")
        if mask_at is not None and mask is None:
            raise ValueError("mask_at needs a mask")
        recipe = {
            "width": width,
            "height": height,
            "preset": preset,
            "seed": seed,
            "rule": rule,
            "generations": generations,
            "passes": None if passes is None else [(it, count) for it, count in passes],
            "fill": fill,
            "edges": edges,
            "scale": scale,
            "floor": None if floor is None else tuple(floor),
            "passage_width": passage_width,
            "mask": None if mask is None else Pattern(mask),
            "mask_at": None if mask_at is None else tuple(mask_at),
            "border": border,
            "min_region": min_region,
            "connected": connected,
            "at": None if at is None else tuple(at),
            "connect": connect,
            "terrain": None if isinstance(terrain, Mapping) else terrain,
            "kinds": list(terrain.items()) if isinstance(terrain, Mapping) else None,
            "autotile": autotile,
            "distances": distances,
            "outlines": outlines,
            "smooth": smooth,
            "spawns": spawns,
        }
        self.__setstate__(recipe)
        warn(self._core.warnings())

    def __getstate__(self) -> dict[str, Any]:
        return self._recipe

    def __setstate__(self, recipe: dict[str, Any]) -> None:
        passes, mask = recipe["passes"], recipe["mask"]
        handles = {
            "rule": optional_rule(recipe["rule"]),
            "passes": passes and [(core_rule(rule), count) for rule, count in passes],
            "mask": mask and mask._core,
        }
        self._recipe, self._core = recipe, _core.Map(**{**recipe, **handles})
        vars(self).update(self._core.facts())

    @cached_property
    def walls(self) -> NDArray[np.uint8]:
        """1 for wall and 0 for floor, indexed `[y, x]`. It is read-only."""
        walls = self.to_pattern().to_array()
        walls.flags.writeable = False
        return walls

    @cached_property
    def regions(self) -> list[Region]:
        """The parts of the floor, largest first."""
        return [
            Region(cells=cells, first=first, position=position, size=size)
            for cells, first, position, size in self._core.regions()
        ]

    @cached_property
    def labels(self) -> NDArray[np.int32]:
        """For each cell, the index of its region, or -1 for wall. It is read-only."""
        labels = np.empty((self.height, self.width), dtype=np.int32)
        self._core.copy_labels_to(labels)
        labels.flags.writeable = False
        return labels

    @cached_property
    def terrain(self) -> NDArray[np.uint8] | None:
        """Each cell's kind, as an index in `terrain_names`."""
        return self._layer("terrain")

    @cached_property
    def autotile(self) -> NDArray[np.int8] | None:
        """Each wall's tile, of 47 for squares and 64 for hexagons. Floor has -1."""
        return self._layer("autotile")

    @cached_property
    def wall_distance(self) -> NDArray[np.uint16] | None:
        """Each cell's steps from the nearest wall: at most 16 in a chunk, or a map that wraps."""
        return self._layer("wall_distance")

    @cached_property
    def entrance_distance(self) -> NDArray[np.int32] | None:
        """Each cell's steps from the entrance, or -1 where there is no way."""
        return self._layer("entrance_distance")

    @cached_property
    def outlines(self) -> list[NDArray[np.float32]] | None:
        """Closed polygons with the floor on their right. Each has a row of x, y for each corner."""
        outlines = self._core.outlines()
        return None if outlines is None else [it.reshape(-1, 2) for it in outlines]

    def _layer(self, name: Layer) -> NDArray[Any] | None:
        if (layer := self._core.layer(name)) is None:
            return None
        layer.flags.writeable = False
        return layer.reshape(self.height, self.width)

    def to_pattern(self) -> Pattern:
        """The walls as the live cells of a board."""
        return wrapped(self._core.to_pattern())

    def save(
        self,
        path: PathLike,
        *,
        cell_size: int | None = None,
        colours: str | None = None,
        layer: Layer | None = None,
    ) -> None:
        """Writes a file, whole or not at all.

        It is `.png`, `.txt`, any pattern file, or for Tiled `.tmx` or `.tmj`, beside which go the
        images of its tilesets. `layer` is what a `.csv`, `.tsv`, `.json` or `.npy` file holds: by
        default the terrain if there is any, or else the walls.
        """
        if not _core.Map.writes(Path(path)):
            return self.to_pattern().save(path, cell_size=cell_size, colours=colours)
        options = {"cell_size": cell_size, "colours": colours, "layer": layer}
        files, warnings = self._core.files(Path(path), **options)
        warn(warnings)
        _files.save(dict(files))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.walls.copy() if copy else self.walls, dtype=dtype)

    def __str__(self) -> str:
        return self._core.text().rstrip()

    def __repr__(self) -> str:
        return f"<Map {self.width}x{self.height} from seed {self.seed}, {self.floor:.0%} floor>"

    def _repr_png_(self) -> bytes:
        [(_, picture)], _ = self._core.files(Path("map.png"))
        return picture

import json
import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from yester import Map, Pattern

ROOM = [[1, 1, 0, 0, 1], [1, 0, 0, 0, None], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]]


def test_a_cave_is_ready_to_play():
    cave = Map(60, 40, seed=3, floor=(0.3, 0.35), passage_width=2, mask=ROOM, mask_at=(10, 20))
    walls = cave.walls
    assert walls[[0, -1]].all() and walls[:, [0, -1]].all()
    assert 0.3 <= cave.floor == (walls == 0).mean() <= 0.35
    assert [region.cells for region in cave.regions] == [(walls == 0).sum()]
    assert np.array_equal(cave.labels, -walls.astype(int))
    assert not walls[cave.entrance[::-1]] and not walls[cave.exit[::-1]]
    assert walls[22:24, 10:15].tolist() == ROOM[2:]


def test_chunks_meet():
    with pytest.warns(UserWarning, match="'connect' joins them"):
        west, east = (Map(20, 9, "islands", seed=4, at=(x, -5)) for x in (-20, 0))
    whole = Map(40, 9, "islands", seed=4, at=(-20, -5), connected=False)
    assert np.array_equal(np.hstack([west, east]), whole)


def test_a_seed_gives_the_same_map_in_every_language():
    sea = {"grass": 0.25, "sand": 0.1, "shallows": 0.15, "deep": 0.5}
    layers = {"terrain": sea, "autotile": True, "distances": True, "outlines": True, "spawns": 6}
    level = {"floor": (0.4, 0.5), "passage_width": 2, "border": 2, "min_region": 5, "smooth": 2}
    mask = {"mask": [[1, 0, 0, 1]] * 2, "mask_at": (10, 12)}
    chunk = {"at": (-(2**40), 77), "connect": True, "generations": 3, "fill": 0.52, "smooth": 1}
    passes = [("B5678/S45678", 2), ("M,2/12-/13-", 1)]
    maps = {
        "level": Map(80, 50, "caverns", seed="dragon", **level, **mask, **layers),
        "chunk": Map(64, 64, "hex-caves", seed=-1, **chunk, **layers),
        "wrapped": Map(48, 32, passes=passes, edges="wrap", scale=2, connected=False, **layers),
    }
    pinned = (Path(__file__).parents[2] / "yester/tests/same-maps.txt").read_text()
    for name, it in pickle.loads(pickle.dumps(maps)).items():
        parts = [it.walls, it.terrain, it.autotile, it.wall_distance, it.entrance_distance]
        parts += [it.entrance, it.exit, it.roomy_entrance, it.roomy_exit, it.spawns]
        parts += [part for corners in it.outlines for part in (len(corners), corners * 64)]
        hashed = 0x811C9DC5
        for number in (int(number) for part in parts for number in np.ravel(part)):
            hashed = (hashed ^ number) * 0x01000193 % 2**32
        assert f"{name} {hashed:08x}" in pinned


def test_layers_reach_files(tmp_path):
    assert Map(9, 9).terrain is Map(9, 9).outlines is Map(9, 9).spawns is None
    sea = Map(30, 20, "islands", terrain="land:1/shallows:0.2,deep:0.8", autotile=True)
    assert sea.terrain_names == ["land", "shallows", "deep"]
    assert np.array_equal(sea.terrain > 0, sea.walls) and not sea.terrain.flags.writeable
    sea.save(tmp_path / "sea.npy")
    assert np.array_equal(np.load(tmp_path / "sea.npy"), sea.terrain)
    sea.save(tmp_path / "sea.csv.gz", layer="autotile")
    assert np.array_equal(np.loadtxt(tmp_path / "sea.csv.gz", delimiter=","), sea.autotile)
    sea.save(tmp_path / "sea.tmj")
    assert (tmp_path / "sea.autotile.png").exists()
    with pytest.warns(UserWarning, match="no terrain"):
        sea.save(tmp_path / "sea.rle")
    with pytest.raises(ValueError, match="without the layer wall-distance"):
        sea.save(tmp_path / "sea.csv", layer="wall_distance")


def test_rules_and_passes_are_taken():
    by_rule = Map(30, 20, rule="B456/S3456H", generations=2)
    assert by_rule.is_hexagonal
    assert str(by_rule) == str(Map(30, 20, passes=[("B456/S3456H", 1)] * 2))


def test_every_file_holds_the_walls(tmp_path):
    cave = Map(30, 20)
    for extension in "txt", "csv", "json", "png":
        cave.save(tmp_path / f"cave.{extension}", cell_size=1)
        assert np.array_equal(Pattern.read(tmp_path / f"cave.{extension}"), cave.walls)
    cave.save(tmp_path / "cave.tmx")
    root = ElementTree.parse(tmp_path / "cave.tmx")
    assert json.loads(f"[{root.find('layer/data').text}]") == (cave.walls + 1).ravel().tolist()
    assert (tmp_path / root.find("tileset/image").get("source")).exists()


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"floor": (0.97, 1)}, "cannot be in the range"),
        ({"terrain": {"sand": 0.5}}, "must add up to 1"),
        ({"spawns": -1}, "spawns is negative"),
        ({"preset": "dungeon"}, "the presets are"),
        ({"rule": "B3/S23", "passes": []}, "not both"),
        ({"mask_at": (1, 1)}, "needs a mask"),
        ({"border": -1}, "border is negative"),
    ],
)
def test_what_cannot_be_met_is_an_error(options, cause):
    with pytest.raises(ValueError, match=cause):
        Map(30, 20, **options)


def test_a_seed_may_be_negative_or_a_word():
    for seed, number in (-1, 2**64 - 1), (np.int32(-2), 2**64 - 2), ("a", 0xAF63DC4C8601EC8C):
        cave = Map(30, 20, seed=seed)
        assert (cave.seed, str(cave)) == (number, str(Map(30, 20, seed=number)))
    with pytest.raises(TypeError, match="whole number or text"):
        Map(30, 20, seed=1.5)

"""Searches for patterns, kept cells, rule ranges and the census of soups."""

import pickle
import threading
from concurrent.futures import ProcessPoolExecutor

import pytest

from yester import (
    ParseError,
    Pattern,
    Rule,
    back,
    behaviour,
    census,
    count_patterns,
    count_starts,
    find,
    rule_range,
    step,
)

BLINKER = "0 a 0\nb 1 b\n0 a 0\n\n0 -a 0\n-b 1 -b\n0 -a 0"


def test_a_ship_is_found_and_a_narrower_box_has_none(tmp_path):
    ship = find((16, 5), period=3, shift=(0, -1), smallest=True)
    assert (ship.status, ship.steps, ship.start.population) == ("found", 3, 25)
    assert ship.is_smallest and behaviour(ship.start, 10).displacement == (0, -1)
    assert str(pickle.loads(pickle.dumps(ship))) == f"found: {ship.apgcode}, population 25"
    assert ship.animation().to_bytes("gif").startswith(b"GIF")

    files = {"dimacs": tmp_path / "a.cnf", "proof": tmp_path / "a.drat"}
    none = find([4, 4], period=3, **files)
    assert (none.status, none.start) == ("impossible", None) and "4x4 box" in none.remark
    size = none.formula_size
    assert f"p cnf {size.variables} {size.clauses}\n" in files["dimacs"].read_text()
    assert files["proof"].stat().st_size > 0


def test_grids_are_text_or_a_file(tmp_path):
    (tmp_path / "blinker.txt").write_text(BLINKER)
    assert count_patterns(grids=tmp_path / "blinker.txt").count == 2
    listed = count_patterns(grids=BLINKER, limit=5, pin=[[0, 1, 0]])
    assert listed.is_complete and [it.to_array().sum(0).tolist() for it in listed.starts] == [
        [0, 3, 0]
    ]
    assert [it.population for it in find(grids="1\n\n1'").later] == [1]
    with pytest.raises(ParseError) as error:
        find(grids="0 0\n0 0 a")
    assert (error.value.line, error.value.column) == (2, 5)


def test_each_condition_reaches_the_search():
    def count(**options):
        return count_patterns((5, 3), period=2, rule="B3/S013", **options).count

    for options in [
        {"symmetry": "left-right"},
        {"asymmetry": "left-right"},
        {"glide": "up-down"},
        {"min_population": 4},
        {"max_population": 7, "population_in": [0, 1]},
        {"max_change": 3},
        {"max_growth": 1},
        {"max_decay": 1},
        {"keep": [[0]]},
        {"differ": [(0, 2)]},
    ]:
        assert count(**options) < count(), options
    assert find((5, 5), largest=True).start.population == 16
    chosen = find((3, 3), period=2, shift=(0, -1), rule="B/S", max_rule="B2-a3/S0123").start
    assert behaviour(chosen, 4).kind == "spaceship"
    for wrong, error in [({"sixe": 1}, TypeError), ({"grids": BLINKER}, ValueError)]:
        with pytest.raises(error):
            count_patterns((3, 3), **wrong)


def test_a_search_stops_and_goes_on(tmp_path):
    question = {"size": (7, 7), "period": 3, "max_population": 12, "checkpoint": tmp_path / "c"}
    stop = threading.Event()
    assert find((31, 8), period=5, shift=(0, -1), stop=stop, work=1000).status == "gave-up"
    assert find(**question, work=20_000).status == "gave-up"
    assert find(**question).status == "impossible"


def test_kept_cells_hold_in_every_generation():
    target, block = Pattern.parse("2o3bo$2o3bo!"), [[1, 1], [1, 1]]
    start = back(target, 4, keep=block).start
    assert all({(0, 0), (0, 1), (1, 0), (1, 1)} <= set(step(start, n).cells()) for n in range(5))
    options = {"steps": 1, "margin": 1}
    assert (
        count_starts(target, keep_cells=block, **options).count
        == count_starts(target, pin=block, **options).count
    )


def test_a_rule_range_and_marks():
    found = rule_range(Pattern.parse("3o!"))
    assert (found.least, found.generations) == (Rule("B3i/S2i"), None)
    with pytest.warns(UserWarning, match="markings"):
        marked = Pattern.parse("x = 3, y = 1, rule = LifeHistory\nACD!")
    assert pickle.loads(pickle.dumps(marked)).to_bytes("rle").endswith(b"LifeHistory\nACD!\n")


def test_a_census_is_the_same_on_any_executor():
    done = []
    alone = census(1100, seed="ash", progress=done.append)
    with ProcessPoolExecutor(2) as executor:
        shared = census(1100, seed="ash", executor=executor)
    assert (alone.objects, alone.soups, done[-1]) == (shared.objects, 1100, 1100)
    rare = alone.objects[-1]
    assert rare.apgcode in [it.apgcode for it in census(1, first=rare.number, seed="ash").objects]
    assert rare.soup.width == 16


def test_an_exploding_rule_is_told_early():
    seeds = census(10**9, rule="B2/S")
    assert (seeds.is_exploding, seeds.soups) == (True, 8)
    assert [it.number for it in seeds.unsettled] == list(range(8))
    assert census(20, generations=10, even_if_exploding=True).soups == 20

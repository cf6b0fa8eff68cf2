import numpy as np
import pytest
from support import GLIDER, life, soup

import yester
from yester import Pattern, Rule, Universe, step

LAYOUTS = {
    "c": lambda it: it,
    "fortran": np.asfortranarray,
    "strided": lambda it: np.repeat(it, 2, axis=-1)[..., ::2],
    "reversed": lambda it: it[..., ::-1, ::-1].copy()[..., ::-1, ::-1],
}


@pytest.mark.parametrize("edges", ["dead", "live", "wrap"])
@pytest.mark.parametrize("shape", [(1, 1), (3, 5), (40, 63), (9, 64), (17, 200)])
def test_it_agrees_with_a_plain_stepper(shape, edges):
    board = soup(*shape)
    assert np.array_equal(step(board, edges=edges), life(board, 1, edges))
    assert np.array_equal(step(board, 7, "B36/S23", edges), life(board, 7, edges, birth=(3, 6)))
    assert np.array_equal(step(board, 0), board)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", ["?", "u1", "i1", "i2", ">u4", "i8", "u8", "f8"])
def test_any_array_gives_its_own_kind_and_works_in_place(dtype, layout):
    board = LAYOUTS[layout](soup(13, 70).astype(dtype))
    before, result = board.copy(), step(board, 2)
    assert result.dtype == board.dtype and np.array_equal(result, life(before, 2))
    assert np.array_equal(board, before)
    assert step(board, 2, in_place=True) is board
    assert np.array_equal(board, result)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_boards_of_a_batch_are_stepped_apart(layout):
    batch = LAYOUTS[layout](soup(30, 25, 25))
    expected = [life(board, 3, "wrap").tolist() for board in batch]
    assert step(batch, 3, edges="wrap").tolist() == expected
    assert step(batch.tolist(), 3, edges="wrap") == expected
    assert step(batch, 3, edges="wrap", in_place=True).tolist() == expected
    assert step(batch[:0]).shape == (0, 25, 25)


def test_lists_and_tuples_keep_their_kind():
    assert repr(step([[True, True], [True, False]])) == "[[True, True], [True, True]]"
    assert repr(step(((1, 1), (1, 0)))) == "((1, 1), (1, 1))"
    assert [row.dtype for row in step(list(soup(2, 2)))] == [np.uint8] * 2


def test_in_place_keeps_each_row_of_a_list():
    board = soup(5, 6).tolist()
    rows, expected = list(board), life(board).tolist()
    assert step(board, in_place=True) is board
    assert rows == expected


def test_in_place_refuses_what_it_could_not_write():
    with pytest.raises(ValueError, match="twice"):
        step([[1, 1, 1]] * 3, in_place=True)
    with pytest.raises(ValueError, match="read-only"):
        step(np.broadcast_to(1, (3, 3)), in_place=True)
    with pytest.raises(TypeError, match="not tuple"):
        step([(1, 1)], in_place=True)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype, value", [("u1", 2), ("i1", -1), ("i8", 256), ("f4", 0.5)])
def test_a_wrong_value_is_named_with_its_place(dtype, value, layout):
    batch = LAYOUTS[layout](soup(3, 5, 90).astype(dtype))
    batch[2, 4, 77] = value
    before = batch.copy()
    with pytest.raises(ValueError, match=rf"board\[2\]\[4\]\[77\] is {value};"):
        step(batch, in_place=True)
    assert np.array_equal(batch, before)


@pytest.mark.parametrize(
    "board, options, kind, cause",
    [
        ([[0, 1], [1]], {}, ValueError, r"board\[1\] has length 1"),
        ([[0, 1], [1, [1]]], {}, ValueError, r"board\[1\]\[1\] is \[1\]"),
        ([[0, "1"]], {}, ValueError, r"board\[0\]\[1\] is '1'"),
        ([[0, None]], {}, ValueError, r"board\[0\]\[1\] is None"),
        ([[0, 2**70]], {}, ValueError, r"board\[0\]\[1\] is 1180"),
        ([[float("nan")]], {}, ValueError, "is nan"),
        ([0, 1], {}, ValueError, r"not \(2,\)"),
        ([], {}, ValueError, r"not \(0,\)"),
        ([[]], {}, ValueError, "1x1"),
        (GLIDER, {}, TypeError, "Pattern.parse"),
        (None, {}, TypeError, "not NoneType"),
        ([[1]], {"generations": -1}, ValueError, "generations is negative"),
        ([[1]], {"generations": 1.5}, TypeError, "generations"),
        ([[1]], {"edges": "round"}, ValueError, "edges.*wrap"),
        ([[1]], {"edges": "open"}, ValueError, "step a Pattern"),
        ([[1]], {"rule": "B9/S23"}, yester.ParseError, "B9/S23"),
        ([[1]], {"rule": 30}, TypeError, "not int"),
    ],
)
def test_bad_input_names_its_cause(board, options, kind, cause):
    with pytest.raises(kind, match=cause):
        step(board, **options)


def test_a_rule_from_a_function_reads_the_block_as_rows():
    from_upper_right = Rule.from_function(lambda block: block[0][2])
    board = soup(6, 9)
    assert np.array_equal(step(board, 1, from_upper_right, "wrap"), np.roll(board, (1, -1), (0, 1)))


def test_a_rule_describes_itself():
    rule = Rule("V,2/-2/1-4")
    assert (rule.neighbourhood, rule.radius) == ("von-neumann", 2)
    assert (rule.birth, rule.survival) == ([1, 2, 3, 4], [0, 1, 2])
    assert Rule(rule.to_notation("hrot")) == rule and rule.to_notation("map") is None


def test_the_open_plane_has_no_edge():
    glider = Pattern.parse(GLIDER)
    assert step(glider, 2**50) == glider.shifted(2**48, 2**48)
    universe = Universe(glider)
    for engine in "tiles", "hashlife":
        universe.step(400, engine=engine)
    assert (universe.generation, universe.to_pattern()) == (800, glider.shifted(200, 200))


def test_it_says_what_a_pattern_becomes():
    r_pentomino = Pattern.parse("b2o$2o$bo!")
    fate = yester.behaviour(r_pentomino, 10_000)
    assert (fate.kind, fate.settles_at, fate.final_population) == ("settles", 1103, 116)
    assert yester.behaviour(r_pentomino, time=0).kind == "unknown"
    assert yester.populations(r_pentomino, 3, every=2) == [(0, 5), (2, 7), (3, 9)]

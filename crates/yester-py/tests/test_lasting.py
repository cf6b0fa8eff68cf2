import pickle

import numpy as np
import pytest
from support import life

import yester
from yester import Pattern

RAMP = np.tile(np.linspace(0, 1, 40), (30, 1))


def test_gliders_print_each_slide():
    result = yester.back_gliders("HI", 100_000, then=["YOU", [[1, 1], [0, 1]]], pitch=6)
    assert (result.status, result.steps, len(result.slides)) == ("found", 100_000, 3)
    assert yester.step(result.start, 100_000) == result.target == result.slides[2].target
    assert result.target.population == 12
    assert pickle.loads(pickle.dumps(result)).slides == result.slides


def test_the_film_of_gliders_begins_as_they_arrive_and_holds_each_slide():
    result = yester.back_gliders("HI", 100_000, then="YOU")
    film = result.animation(fps=2)
    assert film.generations == film.hold == result.steps - result.first_collision + 200
    assert film.slides == (result.slides[0].generation - result.first_collision + 200,)
    assert len(list(film)) == 20
    assert result.animation(speed=50).duration is None
    assert result.animation(after=30).generations == film.generations + 30
    assert result.animation(camera="all").generations == 100_000


def test_gliders_take_a_photograph_or_a_code():
    dots = yester.back_gliders(photo=RAMP, size=(12, 10), tone_curve=0).target.to_array()
    assert dots[:, -20:].sum() > 2 * dots[:, :20].sum()
    code = yester.back_gliders(qr="HI")
    assert code.target.width == 5 * 20 + 2 and code.animation().blocks == 5


def test_a_still_life_is_stable_and_its_film_is_a_collapse():
    result = yester.back_still_life(photo=RAMP, size=(70, 45), passes=5)
    board = np.pad(result.start.to_array(), 2)
    assert result.likeness > 0.9 and np.array_equal(life(board, 1, "dead"), board)
    assert "a still life" in str(result)
    film = result.animation(ending="rewind")
    assert film.start.population == result.start.population + 1
    assert yester.step(film.start, film.generations).population < result.start.population / 2
    assert result.animation(fps=1).to_bytes("gif").startswith(b"GIF89a")


@pytest.mark.parametrize(
    "call, error, cause",
    [
        (lambda: yester.back_gliders(), TypeError, "exactly one"),
        (lambda: yester.back_still_life("HI", photo=RAMP), TypeError, "exactly one"),
        (lambda: yester.back_gliders("HI", 5), ValueError, "at least"),
        (lambda: yester.back_gliders(qr=""), ValueError, "empty"),
        (lambda: yester.back_gliders(Pattern([[1]], "HighLife")), ValueError, "only under Life"),
        (lambda: yester.back_still_life(Pattern([[1]], "HighLife")), ValueError, "only under Life"),
    ],
)
def test_bad_input_is_refused(call, error, cause):
    with pytest.raises(error, match=cause):
        call()

import shutil

import numpy as np
import pytest
from support import soup

import yester
from yester import Pattern, back, back_race, step

WORD = Pattern.from_text("HI")


def test_a_search_goes_on_from_its_file(tmp_path):
    first = back(WORD, work=200_000, threads=1, checkpoint=tmp_path / "saved")
    # With no work alone, each thread may still do one task.
    again = back(WORD, work=0, time=0, checkpoint=str(tmp_path / "saved"))
    assert again.steps == first.steps > 3 and step(again.start, again.steps) == WORD


def test_an_exception_saves_the_search(tmp_path):
    def interrupt(best):
        if best.steps >= 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        back(WORD, work=10**8, progress=interrupt, checkpoint=tmp_path / "saved")
    assert back(WORD, work=0, checkpoint=tmp_path / "saved").steps >= 3


def test_a_race_and_a_search_go_on_from_each_other(tmp_path):
    path = tmp_path / "saved"
    first = back(WORD, work=200_000, threads=1, checkpoint=path)
    assert back_race(WORD, time=None, work=1, checkpoint=path).steps >= first.steps
    raced = back_race(WORD, time=None, work=500_000, racers=2, checkpoint=path)
    assert back(WORD, work=0, time=0, checkpoint=path).steps == raced.steps


def test_counts_codes_and_photographs_are_kept(tmp_path):
    block, image = np.pad([[1, 1], [1, 1]], 1), soup(24, 24) * 255
    for name, call in {
        "count": lambda **it: yester.count_starts(block, **it).count,
        "qr": lambda **it: yester.back_qr("hi", 1, **it).start,
        "photo": lambda **it: yester.back_photo(image, 2, size=(24, 24), passes=2, **it).start,
    }.items():
        whole = call(work=10**9, checkpoint=tmp_path / name)
        assert call(work=0, checkpoint=tmp_path / name) == whole != call(work=0)


def test_another_question_is_refused_and_its_file_is_left(tmp_path):
    path = tmp_path / "saved"
    back(WORD, 2, checkpoint=path)
    saved = path.read_bytes()
    with pytest.raises(ValueError, match="another question: the depth"):
        back(WORD, 3, checkpoint=path)
    with pytest.raises(ValueError, match="another question"):
        back_race(WORD, checkpoint=path)
    assert path.read_bytes() == saved


def test_a_save_that_fails_costs_only_a_warning(tmp_path):
    (folder := tmp_path / "gone").mkdir()

    def remove(_):
        shutil.rmtree(folder, ignore_errors=True)

    options = {"work": 500_000, "progress": remove, "checkpoint": folder / "saved"}
    with pytest.warns(UserWarning, match="not saved"):
        assert back_race(WORD, time=None, **options).status == "found"

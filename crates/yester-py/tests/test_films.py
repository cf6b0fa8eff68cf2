import io
import pickle
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image
from support import life, soup

import yester
from yester import Animation, Pattern

GLIDER = Pattern.classic("glider")


@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_the_history_of_a_board_is_each_generation(edges):
    board = soup(9, 70)
    expected = np.array([life(board, t, edges) if t else board for t in range(6)])
    assert np.array_equal(yester.history(board, 5, edges=edges), expected)
    assert np.array_equal(yester.history(board, 5, edges=edges, every=2), expected[[0, 2, 4, 5]])
    part = yester.history(board, 5, edges=edges, window=(60, 2, 8, 3))
    assert part.dtype == np.uint8 and np.array_equal(part, expected[:, 2:5, 60:68])


def test_a_history_on_the_open_plane_has_one_window():
    whole = yester.history(GLIDER, 40)
    assert whole.shape == (41, 13, 13) and (whole.sum(axis=(1, 2)) == 5).all()
    assert np.array_equal(whole[40, 10:, 10:], GLIDER.to_array())
    assert yester.history(GLIDER, 40, window=(-2, -2, 5, 5))[40].sum() == 0
    with pytest.raises(ValueError, match="2\\^33 cells"):
        yester.history(GLIDER, 10**6, window=(0, 0, 1000, 1000))


def test_a_result_gives_its_history_and_a_film_of_any_length():
    word = Pattern.from_text("HI")
    result = yester.back(word, 3)
    window = (0, 0, word.width, word.height)
    assert np.array_equal(result.history(after=2, window=window)[3], word.to_array())
    film = result.animation(canvas=(96, 54), duration=2, ending="stay")
    frames = np.array(list(film))
    assert frames.shape == (60, 54, 96, 3) and (frames[-19:] == frames[-1]).all()
    assert len(list(result.animation())) == 3 + 16 + 1
    assert np.array_equal(list(pickle.loads(pickle.dumps(film))), frames)


def test_frames_are_those_of_the_file_and_may_be_transparent():
    film = Animation(GLIDER, 4, colours="#0f0,transparent", camera=(0, 0, 4, 4), glow=True)
    with Image.open(io.BytesIO(film.to_bytes("apng"))) as apng:
        for number, frame in enumerate(film):
            apng.seek(number)
            assert np.array_equal(apng, frame) and frame[..., 3].min() < 255
    assert number == 4


@pytest.mark.skipif(not shutil.which("ffprobe"), reason="needs ffmpeg")
@pytest.mark.parametrize(("name", "codec"), [("a.mp4", "h264"), ("a.mov", "prores")])
def test_a_video_is_saved_whole_or_not_at_all(tmp_path, name, codec):
    path, result = tmp_path / name, yester.back(Pattern.from_text("HI"), 2)
    result.save(path, canvas=(128, 72), duration=1.5, fps=24)
    fields = ["-show_entries", "stream=codec_name,width,height,nb_frames", "-of", "csv=p=0"]
    said = subprocess.run(["ffprobe", *fields, path], capture_output=True, text=True, check=True)
    assert said.stdout.strip() == f"{codec},128,72,36"
    before = path.read_bytes()
    with pytest.raises(ValueError, match="too short"):
        result.save(path, duration=1, pause=3)
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_a_colour_photograph_has_three_boards():
    flag = np.repeat(255 * np.eye(3, dtype=np.uint8), 16, axis=0)[None].repeat(24, axis=0)
    result = yester.back_photo(flag, 2, rgb=True, size=(48, 24), passes=12)
    boards = result.history()
    assert boards.shape == (3, 24, 48, 3)
    assert np.array_equal(list(result.animation(after=0, cell_size=1)), 255 * boards)
    assert boards[2][flag > 0].mean() > 0.3 and boards[2][flag == 0].mean() < 0.03


def test_a_message_shimmers_or_is_surrounded_on_its_canvas():
    shimmer = yester.back_shimmer("I", 4, size=(40, 40), passes=12)
    assert shimmer.is_silhouette and shimmer.likeness > 0.9
    word = Pattern.from_text("HI")
    result = yester.back_surround(word, 4, canvas=(320, 180), work=500_000)
    assert yester.step(result.start, 4) == result.target
    assert result.target.population == word.population and result.evenness >= 0.6
    assert next(iter(result.animation())).shape == (180, 320, 3)
    assert yester.back(word, 1).shows_target and not result.shows_target

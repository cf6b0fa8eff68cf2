"""A real Dask cluster: a scheduler and two worker processes, on loopback."""

import csv
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import Executor

import numpy as np
import pytest
from distributed import Client, LocalCluster
from support import ROOT, assert_reversed, life, soup, targets

from yester import Pattern, back_batch, back_race, census, step

KAGGLE = ROOT / "crates/yester-py/examples/kaggle.py"


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as it, Client(it) as client:
        yield client


class Deadly(Executor):
    """The cluster, on which the third search kills the worker that first runs it."""

    def __init__(self, client, folder):
        self.inner, self.mark, self.count = client.get_executor(), folder / "killed", 0

    def submit(self, function, *arguments):
        def die_once(mark):
            if not mark.exists():
                mark.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return function(*arguments)

        self.count += 1
        call = (die_once, self.mark) if self.count == 3 else (function, *arguments)
        return self.inner.submit(*call)


def test_a_killed_worker_loses_no_board(client, tmp_path):
    boards, executor = [soup(12, 12, seed=seed) for seed in range(12)], Deadly(client, tmp_path)
    results = back_batch(boards, 3, time=None, work=10**5, approximate=True, executor=executor)
    assert executor.mark.exists()
    for result, board in zip(results, boards, strict=True):
        assert (life(result.start, 3) != board).sum() == result.wrong_cells


def test_a_census_on_a_cluster_loses_no_soup(client, tmp_path):
    executor = Deadly(client, tmp_path)
    shared, alone = census(3000, seed=9, executor=executor), census(3000, seed=9)
    assert executor.mark.exists()
    assert (shared.soups, shared.objects, shared.unsettled) == (
        3000,
        alone.objects,
        alone.unsettled,
    )


def test_a_stopped_batch_resumes_from_its_file(client, tmp_path):
    boards, done = targets(20), []
    options = {"executor": client.get_executor(), "output": tmp_path / "out.jsonl"}

    def stop_at_seven(index, _):
        done.append(index)
        if len(done) == 7:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        back_batch(boards, 2, time=None, progress=stop_at_seven, **options)
    assert_reversed(back_batch(boards, 2, time=None, progress=stop_at_seven, **options), boards)
    assert sorted(done[:7]) == done[7:14] and sorted(done[7:]) == list(range(20))
    assert len(options["output"].read_text().splitlines()) == 1 + 20


def test_a_batch_ends_when_its_scheduler_dies(tmp_path):
    boards, path, address = targets(40), tmp_path / "out.jsonl", str(tmp_path / "scheduler.json")
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    processes = [
        subprocess.Popen([sys.executable, "-m", *line, *common, "--scheduler-file", address])
        for line in (
            ["distributed.cli.dask_scheduler", "--port", "0"],
            ["distributed.cli.dask_worker", "--nthreads", "1", "--no-nanny"],
        )
    ]
    try:
        with Client(scheduler_file=address) as client, pytest.raises(ConnectionError):
            options = {"executor": client.get_executor(), "output": path, "window": 4}
            back_batch(boards, 2, time=None, progress=lambda *_: processes[0].kill(), **options)
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert 1 < len([json.loads(line) for line in path.read_text().splitlines()]) < 41
    assert_reversed(back_batch(boards, 2, time=None, output=path), boards)


def test_a_race_outlives_a_killed_worker(client, tmp_path):
    word, executor = Pattern.from_text("HELLO"), Deadly(client, tmp_path)
    result = back_race(word, time=None, work=500_000, executor=executor, racers=3)
    assert executor.mark.exists() and result.steps >= 3
    assert step(result.start, result.steps) == word


def kaggle(folder, *options):
    command = [sys.executable, KAGGLE, "test.csv", "submission.csv", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_the_kaggle_example_writes_a_submission(client, tmp_path):
    stops = [life(np.pad(soup(7, 7, seed=delta), 9), delta, "wrap") for delta in (1, 2, 3)]
    stops = [np.roll(stop, 12, axis=1) for stop in stops]
    rows = [["id", "delta", *(f"stop_{cell}" for cell in range(625))]]
    rows += [[50_000 + index, index + 1, *stop.ravel()] for index, stop in enumerate(stops)]
    (tmp_path / "test.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))

    ran = kaggle(tmp_path, "--time", "600", "--scheduler", client.scheduler.address)
    assert "3 of 3 boards are exact" in ran.stdout, ran.stderr
    header, *answers = csv.reader((tmp_path / "submission.csv").read_text().splitlines())
    assert header == ["id", *(f"start_{cell}" for cell in range(625))]
    for index, (answer, stop) in enumerate(zip(np.array(answers, dtype=int), stops, strict=True)):
        assert answer[0] == 50_000 + index
        assert np.array_equal(life(answer[1:].reshape(25, 25), index + 1, "wrap"), stop)
    assert "3 of 3; id 50002" in kaggle(tmp_path).stderr

    with (tmp_path / "test.csv").open("a") as file:
        file.write("7,1,0,2" + ",0" * 623)
    assert "test.csv, line 5: stop_1 is '2'" in kaggle(tmp_path).stderr

import gc
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from linreg_core import Settings, descend, fit
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.run import Job, run_dataset
from linreg_core.run.plan import problem_for
from linreg_core.settings import OPTIMIZERS

DATA = Example(name="tutorial").load()
METHODS = [{"optimizer": name} for name in OPTIMIZERS] + [{"batch_size": 7, "decay": 0.1, "holdout": 0.2}]


def long_run(steps, **settings):
    return Settings(scale="none", stop="never", steps=steps, **settings)


@pytest.mark.parametrize("method", METHODS)
def test_slicing_does_not_change_the_result(method):
    job, done = Job(DATA, long_run(1500, **method)), []
    while not job.advance(0):
        done.append(job.steps_done)
    assert len(done) > 3
    assert job.advance(0) and job.steps_done == job.step_budget == 1500
    assert job.result().to_json() == run_dataset(DATA, long_run(1500, **method)).to_json()


@pytest.mark.parametrize("slices", [0, 1, 3])
@pytest.mark.parametrize(
    "settings", [Settings(learning_rate=2.01), Settings(learning_rate=0.01), Settings(batch_size=3)]
)
def test_a_stopped_run_is_the_run_with_that_many_steps(settings, slices):
    job = Job(DATA, settings)
    assert not any(job.advance(0) for _ in range(slices))
    stopped, same = job.result(), run_dataset(DATA, replace(settings, steps=job.steps_done))
    assert (stopped.settings, stopped.to_json(), stopped.advice) == (
        same.settings,
        same.to_json(),
        same.advice,
    )
    assert np.array_equal(stopped.frames.move, same.frames.move)


def test_a_job_that_has_not_started_is_its_start():
    run = Job(DATA, Settings(start=(1, 2))).result()
    assert run.window(0, 5).parameters.ravel() == pytest.approx([1, 2])


@pytest.mark.parametrize("method", METHODS)
def test_a_window_is_the_true_iterations(method):
    settings = long_run(3000, **method)
    run = run_dataset(DATA, settings)
    true = np.array([(s.intercept, *s.weights) for s in descend(DATA.x, DATA.y, **vars(settings))])
    moves = np.diff(true, axis=0, append=true[-1:])
    for frames in (run.frames, *(run.window(first, 40) for first in (0, 511, 1024, 2030, 2990, 3000))):
        assert np.array_equal(frames.parameters, true[frames.index])
        np.testing.assert_allclose(frames.move, moves[frames.index], atol=1e-12)
    assert run.window(2990, 40).index.tolist() == list(range(2990, 3001))


def test_a_window_agrees_with_the_frames_deep_in_a_long_run():
    run = run_dataset(DATA, long_run(2_000_000))
    for step, parameters in zip(run.frames.index[::20], run.frames.parameters[::20], strict=True):
        assert np.array_equal(run.window(step, 1).parameters[0], parameters)


@pytest.mark.parametrize("steps", [0, 1, 59, 60, 61, 300, 301, 1700, 1801, 50_000, 10_000_000])
def test_thinning(steps):
    index = run_dataset(DATA, long_run(steps)).frames.index
    whole = steps + 1 if steps <= 300 else 60
    assert index[:whole].tolist() == list(range(whole))
    assert index[-1] == steps and len(index) <= 600 and (np.diff(index) > 0).all()


def test_a_thinned_zigzag_still_changes_side_at_every_frame():
    limit = fit(DATA.x, DATA.y, scale="none", steps=0).learning_rate_limit
    run = run_dataset(DATA, long_run(200_000, learning_rate=limit * (1 - 1e-6)))
    sides = np.sign(run.frames.gradient[:-1, 1])
    assert (sides[1:] == -sides[:-1]).all()


def test_memory_does_not_grow_with_the_steps():
    peaks = []
    for steps in (1000, 300_000, 6_000_000):
        tracemalloc.start()
        run_dataset(DATA, long_run(steps))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.1 * peaks[1]


def test_each_step_comes_from_its_batch_and_its_rate():
    run = run_dataset(DATA, long_run(40, batch_size=30, decay=0.5, holdout=0.2, ridge=3, loss="mse"))
    batches = run.batches(range(40))
    for step, rows in enumerate(batches):
        design, parameters = run.problem.design(DATA.x[rows]), run.frames.parameters[step]
        gradient = 2 * (design.T @ (design @ parameters - DATA.y[rows]) / len(rows) + parameters * [0, 3])
        assert run.rate_at(step) == run.learning_rate / (1 + 0.5 * (step // 3))
        np.testing.assert_allclose(run.frames.move[step], -run.rate_at(step) * gradient, rtol=1e-8)
    first, second = np.concatenate(batches[:3]), np.concatenate(batches[3:6])
    assert sorted(first) == sorted(second) == run.problem.train_rows.tolist()
    assert first.tolist() != second.tolist()
    assert run.passes == 13 + 30 / 80
    assert run_dataset(DATA, Settings(batch_size=100)).batch(0) is None


def test_the_held_out_rows_are_tested_and_not_fitted():
    run = run_dataset(DATA, Settings(holdout=0.25, degree=2, seed=3))
    train, held = run.problem.train_rows, run.problem.holdout_rows
    assert len(held) == 25 and sorted([*train, *held]) == list(range(100))
    assert run.exact.parameters == pytest.approx(np.polyfit(DATA.x[train, 0], DATA.y[train], 2)[::-1])
    errors = run.frames.parameters @ run.problem.design(DATA.x[held]).T - DATA.y[held]
    assert run.frames.holdout_loss == pytest.approx((errors**2).mean(axis=1) / 2)
    assert run.exact.holdout_loss == pytest.approx(run.holdout_loss, rel=1e-5)


def test_the_data_are_prepared_once_and_freed_with_the_dataset():
    data = Dataset(DATA.x, DATA.y)
    problem = problem_for(data, Settings())
    assert problem_for(data, Settings(learning_rate=0.5, optimizer="adam", seed=4)) is problem
    assert problem_for(data, Settings(ridge=1, scale="none")).summary is problem.summary
    old = weakref.ref(problem_for(data, Settings(ridge=2)))
    for ridge in range(3, 40):
        problem_for(data, Settings(ridge=ridge))
    assert old() is None
    summary = weakref.ref(problem.summary)
    del data, problem
    gc.collect()
    assert summary() is None


def test_threads_can_share_a_run():
    run = run_dataset(DATA, long_run(2000, batch_size=9))
    ends = [run.window(step, 1).loss[0] for step in range(0, 2000, 100)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda step: run.window(step, 1).loss[0], range(0, 2000, 100))) == ends

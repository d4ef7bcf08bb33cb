from dataclasses import replace

import pytest

from linreg_core import InputError, Settings
from linreg_core.data.examples import Example
from linreg_core.run import run_dataset
from linreg_core.run.sweep import Sweep

DATA = Example(name="cars").load()


@pytest.mark.parametrize(
    "settings",
    [
        Settings(stop="never"),
        Settings(scale="none", steps=20_000),
        Settings(optimizer="momentum", scale="none", stop="gradient", steps=5000),
        Settings(optimizer="adam", steps=300),
        Settings(batch_size=2, steps=300),
    ],
)
def test_each_trial_is_what_fit_gives(settings):
    sweep, progress = Sweep(DATA, settings), []
    while not sweep.advance(0):
        progress.append(sweep.progress)
    assert progress == sorted(progress) and sweep.progress == 1
    assert 35 <= len(sweep.rates) <= 45
    for trial in sweep.result():
        run = run_dataset(DATA, replace(sweep.settings, learning_rate=trial.rate))
        assert (trial.steps, trial.outcome) == (run.steps, run.outcome)
        assert trial.rate == float(f"{trial.rate:.2g}")


def test_the_limit_divides_the_outcomes():
    sweep = Sweep(DATA, Settings(scale="none"))
    assert sweep.advance(60)
    near = [trial for trial in sweep.result() if trial.rate > sweep.limit / 100]
    assert [trial.outcome for trial in near] == [
        "converged" if trial.rate < sweep.limit else "diverged" for trial in near
    ]


def test_line_search_has_no_rate_to_sweep():
    with pytest.raises(InputError, match="no rates"):
        Sweep(DATA, Settings(optimizer="line-search"))

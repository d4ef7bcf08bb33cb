import numpy as np
import pytest

from linreg_app.figures.stage import Stage
from linreg_app.player.scene import verdict_of
from linreg_app.races import race
from linreg_app.wording.text import Text
from linreg_app.wording.verdict import explain, verdict
from linreg_core import Settings, fit
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.lab import View
from linreg_core.run import run_dataset

X, Y = np.array([1.0, 2, 3]), np.array([2.0, 3, 7])
MANY = np.arange(15.0)
NOISY = MANY + np.sin(MANY**2)
RAW = {"scale": "none"}


@pytest.mark.parametrize(
    ("x", "y", "settings", "tone", "words", "label"),
    [
        (X, Y, {}, "good", "Converged in 41 steps:", None),
        (X, Y, {"learning_rate": 1}, "good", "Converged in 1 step:", None),
        (X, Y, {"start": (-1, 2.5)}, "good", "already the best fit", None),
        (X, Y, {"stop": "never"}, "good", "Took 200 steps", None),
        (X, Y, {"stop": "gradient", "tolerance": 0.001}, "good", "within the tolerance", None),
        ([1, 2, 3, None], [2, 3, 7, 1], {"tolerance": 1}, "good", "Converged", None),
        (X, Y, {"optimizer": "line-search", "decay": 1}, "good", "Converged", None),
        (X, Y, {**RAW, "learning_rate": 0.37}, "bad", "stable limit of 0.3606", "Use rate 0.18"),
        (
            X,
            Y,
            {"learning_rate": 2, "steps": 0},
            "bad",
            "not below the stable limit",
            "Use rate 0.3, auto steps",
        ),
        (
            X,
            Y,
            {"learning_rate": 9, "batch_size": 1},
            "bad",
            "too large here",
            "Use rate 0.2, decay 0.45",
        ),
        (X, Y, {**RAW, "learning_rate": 0.35}, "warn", "zigzags", "Use rate 0.18"),
        (X, Y, {"learning_rate": 1e-9}, "warn", "Not converged after 1,000,000 steps", "Use rate 0.3"),
        (X + 100, Y, RAW, "warn", "ravine", "Standardise"),
        (X, Y, {**RAW, "steps": 60}, "warn", "should be −1", "Keep going"),
        (X, Y, {"steps": 5}, "warn", "off by 17%, and this rate needs about 41", "Keep going"),
        (X, Y, {"steps": 5, "optimizer": "adam"}, "warn", "Not converged after 5 steps", "Keep going"),
        (X, Y, {"decay": 10}, "warn", "cut the rate from 0.3 to 6e-7", "Turn decay off"),
        (X, Y * 1e-9, {"stop": "gradient"}, "warn", "Stopped too soon", "Stop automatically"),
        (X, Y, {"batch_size": 1}, "warn", "each batch of 1", "Let the rate decay"),
        (MANY * 2, NOISY, {**RAW, "optimizer": "rmsprop"}, "warn", "hops around", "Let the rate decay"),
        (MANY, NOISY, {"degree": 10}, "warn", "the exact answer is still right", None),
        (
            np.column_stack([MANY, MANY + NOISY % 1 / 200]),
            NOISY,
            {},
            "warn",
            "Momentum would be faster",
            None,
        ),
        (X, Y, {"batch_size": 1, "decay": 0.4}, "good", "as good as converged", None),
        (X, Y + 1, {"batch_size": 1, "decay": 0.4}, "good", "the best is 0.25", None),
        (X, Y, {"optimizer": "adam"}, "good", "Adam found the best fit", None),
        (
            X,
            Y,
            {"optimizer": "adam", "learning_rate": 1e-3, "steps": 10**6},
            "warn",
            "smaller",
            "Use rate 0.4",
        ),
        (X, Y, {"degree": 3}, "warn", "a curve of degree 2", "Use degree 2"),
        (np.column_stack([X, 2 * X]), Y, {}, "warn", "“x1”, “x2” repeat each other", None),
        (np.column_stack([X, 0 * X]), Y, {}, "warn", "nothing to learn from “x2”", None),
        (np.eye(3), Y, {}, "warn", "3 rows cannot pin down 4 parameters", None),
        (0 * X, Y, {}, "warn", "the same x", None),
        (X, 0 * Y + 1, {}, "warn", "the same y", None),
    ],
)
def test_one_sentence_and_its_fix(x, y, settings, tone, words, label):
    run = fit(x, y, **settings)
    said = verdict(run, Text("en"))
    assert (said.tone, said.fix_label, bool(said.fix)) == (tone, label, bool(label))
    assert words in said.sentence
    assert len(said.sentence) <= 170
    assert verdict(run, Text("zh")).sentence.endswith("。")
    for language in ("en", "zh"):
        each = explain(run, Text(language))
        assert [one.fix for one in each] == [finding.fix for finding in run.advice if not finding.symptom]
        assert all(bool(one.fix) == bool(one.fix_label) and not one.sentence[0].islower() for one in each)


def test_overfitting_is_explained_even_where_descent_cannot_finish():
    said = explain(fit(MANY, NOISY, degree=9, holdout=0.3), Text("en"))[-1]
    assert said.sentence.startswith("The best fit is overfitting")
    assert said.fix_label == "Use degree 1"


def test_many_long_names_are_shortened_and_stay_text():
    names = tuple(f"{{steps}}{column}" + "long" * 30 for column in range(8))
    run = run_dataset(Dataset(np.outer(MANY, np.arange(1, 9)), NOISY, names), Settings())
    sentence = verdict(run, Text("en")).sentence
    assert "{steps}0" in sentence and len(sentence) <= 190


def test_one_cause_gets_one_sentence_and_one_button(shared_data):
    x, y = np.loadtxt(shared_data / "classic/ex1data1.txt", delimiter=",").T
    (said,) = explain(fit(x, y, learning_rate=0.01, steps=1500, **RAW), Text("en"))
    assert "ravine" in said.sentence and said.fix_label.startswith("Standardise")


def test_two_causes_do_not_offer_one_fix_twice():
    said = explain(fit(X + 1e5, Y, learning_rate=1, **RAW), Text("en"))
    assert [one.fix_label for one in said] == ["Standardise, auto rate", None]
    assert "crawls" not in said[1].sentence


def test_a_rate_just_over_the_limit_does_not_read_as_the_limit():
    sentence = verdict(fit(X, Y, learning_rate=2.00001), Text("en")).sentence
    assert "rate 2.00001 is above the stable limit of 2," in sentence


def test_a_loss_without_its_penalty_is_called_so():
    run = run_dataset(Example("wave").load(), Settings(degree=9, holdout=0.3, ridge=0.001))
    assert "without the ridge penalty, its loss is 0.03119" in verdict(run, Text("en")).sentence


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_races_verdict_says_whose_it_is(language):
    data = Example("starter").load()
    runs = tuple(run_dataset(data, one) for one in race("optimizers", data, Settings()))
    sentence = verdict_of(Stage(runs, View(), Text(language)))["sentence"]
    assert " D" in sentence and f" {runs[-1].steps} " in sentence
    assert ("momentum" if language == "en" else "动量法") in sentence

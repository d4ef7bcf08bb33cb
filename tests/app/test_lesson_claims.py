"""Every number and claim in the lessons, against a textbook loop and NumPy's least squares.

Each test pins all the numbers that a question shows, in order, so that no sentence can gain or change
one unchecked.
"""

import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from pytest import approx

from linreg_app.lessons import lesson_names, read_lesson
from linreg_app.lessons.facts import filled, right_choice, run_of
from linreg_core import fit
from linreg_core.data.examples import Example
from linreg_core.run import run_dataset

NUMBER = re.compile(r"−?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?")


def numbers_in(sentence):
    return [found.replace("−", "-").replace(",", "") for found in NUMBER.findall(sentence)]


def says(name, index, answer, **sentences):
    """The engine picks `answer`, and each sentence shows just these numbers, rounded, in both languages."""
    lesson = read_lesson(name)
    question = lesson.questions[index]
    assert question.choices[right_choice(lesson, question)].words["en"] == answer
    for part in ("ask", "do", "why"):
        english, chinese = (
            numbers_in(filled(lesson, getattr(question, part)[code])) for code in ("en", "zh")
        )
        expected = sentences.get(part, [])
        assert len(english) == len(expected), english
        for shown, value in zip(english, expected, strict=True):
            assert float(shown) == approx(value, abs=0.5001 * 10 ** -len(shown.partition(".")[2]))
        assert Counter(english) == Counter(chinese)


def table(name, *x):
    data = Example(name, x).load()
    return np.column_stack([np.ones(len(data.y)), data.x]), data.y


def best(x, y):
    return np.linalg.lstsq(x, y, rcond=None)[0]


def loss(x, y, parameters):
    return np.mean((x @ parameters - y) ** 2) / 2


def r_squared(x, y):
    return 1 - 2 * loss(x, y, best(x, y)) / y.var()


def curvatures(x):
    return np.linalg.eigvalsh(x.T @ x / len(x))


def path(x, y, rate, steps, start=(0, 0), momentum=0):
    points, velocity = [np.array(start, float)], 0
    for _ in range(steps):
        velocity = momentum * velocity + x.T @ (x @ points[-1] - y) / len(y)
        points.append(points[-1] - rate * velocity)
    return np.array(points)


def steps_of(name, run):
    """The engine's count, once a textbook loop confirms that it gets there then, and not much sooner."""
    found = run_of(read_lesson(name), run)
    settings, (x, y) = found.settings, table("starter")
    points = path(
        x, y, settings.learning_rate, found.steps, momentum=settings.momentum * (settings.optimizer != "gd")
    )
    errors = np.abs(points / best(x, y) - 1).max(axis=1)
    assert errors[-1] < 2e-6 < errors[: int(0.7 * found.steps)].min()
    return found.steps


def test_no_question_goes_unchecked():
    counts = [len(read_lesson(name).questions) for name in lesson_names()]
    assert counts == [2, 2, 5, 2, 3, 3, 2, 2, 3, 4]


def test_by_eye():
    x, y = table("cars")
    line = best(x, y)
    assert len(y) == 7
    says("by-eye", 0, "About 5 miles", do=[1], why=[line[1], loss(x, y, line)])
    says("by-eye", 1, "On the same best line", ask=[line[1]], why=[line[1]])
    settings = read_lesson("by-eye").runs["from_bad"].settings
    assert settings.start[1] > 0 > line[1]
    for start in np.random.RandomState(0).uniform(-100, 100, (10, 2)):
        run = run_dataset(Example("cars").load(), type(settings)(**vars(settings) | {"start": start}))
        assert run.parameters == approx(line, rel=1e-5)


def test_loss():
    x, y = table("paper")
    misses = y - x @ (0, 1)
    squares, first = misses**2, loss(x, y, (0, 1))
    share = 100 * squares[2] / squares.sum()
    says("loss", 0, "Nearly nine tenths", ask=[*misses, 4], why=[*squares, share, squares.sum(), 3, 2, first])
    says("loss", 1, "Never down to 0", ask=[first], do=[0.3], why=[loss(x, y, best(x, y))])
    assert read_lesson("loss").questions[1].goal.goal_loss == 0.3


def test_downhill_on_one_parameter():
    both, y = table("paper")
    x = both[:, 1:]

    def ratio(w, run):
        return (loss(x, y, [w + run]) - loss(x, y, [w])) / run

    secants = [ratio(1, run) for run in (1, 0.5, 0.1, 0.01)]
    says("downhill", 0, "It settles on a negative number", ask=secants[:1], why=[1, *secants, ratio(1, 1e-7)])
    says("downhill", 1, "Make w smaller", ask=[4, ratio(4, 1e-7)])
    assert loss(x, y, [3.9]) < loss(x, y, [4]) < loss(x, y, [4.1])

    walk = path(x, y, 0.1, 20, [1])[:, 0]
    steps = np.diff(walk)
    asked, why = [0.1, ratio(1, 1e-7), steps[0]], [walk[1], ratio(walk[1], 1e-7), steps[1], 0]
    says("downhill", 2, "Shorter and shorter", ask=asked, why=why)
    assert (np.diff(steps) < 0).all()

    (bottom,) = best(x, y)
    bold, wild = (path(x, y, rate, 20, [4]) for rate in (0.4, 0.45))
    why = [bold[1, 0] - 4, bold[1, 0], bottom, 0.45]
    says("downhill", 3, "Past the bottom", ask=[4, ratio(4, 1e-7), 0.4], why=why)
    for swings, way in ((bold, -1), (wild, 1)):
        assert (np.diff(np.sign(swings[:, 0] - bottom)) != 0).all()
        assert (np.sign(np.diff([loss(x, y, w) for w in swings])) == way).all()


def test_downhill_on_two_parameters():
    x, y = table("paper")
    slopes = [(loss(x, y, nudge) - loss(x, y, -nudge)) / 2e-6 for nudge in 1e-6 * np.eye(2)]
    says("downhill", 4, "At a right angle to its contour", why=slopes[::-1])
    step = path(x, y, 0.1, 1)[1]
    sideways = 1e-6 * np.array([-step[1], step[0]])
    assert loss(x, y, sideways) == approx(loss(x, y, -sideways), abs=1e-12)
    # The way to the lowest point is the slant that the second choice offers.
    cosine = step @ best(x, y) / np.linalg.norm(step) / np.linalg.norm(best(x, y))
    assert 20 < np.degrees(np.arcsin(cosine)) < 80


def test_by_hand():
    x, y = table("paper")
    start, one, two = path(x, y, 0.1, 2)
    errors = x @ start - y
    losses = [loss(x, y, start), loss(x, y, one)]
    says("by-hand", 0, "The slope w", ask=[0, 0], why=[*errors, errors.mean(), 0.1, 4, *one, *losses])
    moves = [np.linalg.norm(two - one), np.linalg.norm(one - start)]
    says("by-hand", 1, "Shorter", ask=[0.1], why=[two[1], two[0], *moves])


def test_rate():
    x, y = table("starter")
    slow, double = steps_of("rate", "slow"), steps_of("rate", "double")
    gentle, steep = curvatures(x)
    limit = 2 / steep
    says("rate", 0, "About half as many", ask=[0.1, slow, 0.2], why=[double, slow])
    says("rate", 1, "It never arrives", ask=[0.2, double, 0.5], why=[limit])
    edge, brink = steps_of("rate", "edge"), steps_of("rate", "brink")
    why = [2 / (gentle + steep), edge, 0.45, brink, double, 0.2]
    says("rate", 2, "Near it, but not right at it", ask=[limit], do=[250], why=why)
    assert edge < double < brink and limit > 0.45
    assert read_lesson("rate").questions[2].goal.goal_steps == 250

    def crossings(rate):
        across = (path(x, y, rate, 20) - best(x, y)) @ np.linalg.eigh(x.T @ x)[1][:, -1]
        return across[1:] / across[:-1]

    assert (crossings(0.5) < -1).all()
    assert ((crossings(0.44) < 0) & (crossings(0.44) > -1)).all()
    assert 0.95 * limit < 2 / (gentle + steep) < limit


def test_scaling():
    x, y = table("tutorial")
    assert (len(y), np.ceil(x.max())) == (100, 250)
    gentle, steep = curvatures(x)

    def largest_derivative(step):
        hessian = x.T @ x / len(y)
        shrunk = np.linalg.matrix_power(np.eye(2) - 0.000085 * hessian, step) @ ((1, 1) - best(x, y))
        return np.abs(hessian @ shrunk).max()

    assert largest_derivative(462_079) <= 0.001 < largest_derivative(462_078)
    says("scaling", 0, "About 500,000", ask=[250, 0.000085], why=[462_079])
    says("scaling", 1, "It diverges", ask=[0.0001], why=[2 / steep])
    says("scaling", 2, "One", ask=[1], why=[1, 462_079])

    intercept, slope = path(x, y, 0.000085, 200, (1, 1))[-1] / best(x, y)
    assert slope == approx(1, abs=0.03) and intercept < 0.1
    assert 1 / gentle > 10_000 * 2 / steep
    z = np.column_stack([x[:, 0], (x[:, 1] - x[:, 1].mean()) / x[:, 1].std()])
    assert curvatures(z) == approx([1, 1])
    assert z @ path(z, y, 1, 1, (1, 1))[-1] == approx(x @ best(x, y))


def test_stochastic():
    x, y = table("starter")
    single = run_of(read_lesson("stochastic"), "single")
    rows = np.concatenate(single.batches(range(single.steps)))
    assert sorted(rows[:40]) == list(range(40)) != list(rows[:40])
    points = [np.zeros(2)]
    for row in rows:
        points.append(points[-1] - 0.05 * (x[row] @ points[-1] - y[row]) * x[row])
    assert 0.01 < np.abs(np.array(points[-100:]) - best(x, y)).max() < 0.5
    after_a_pass = [loss(x, y, points[40]), loss(x, y, path(x, y, 0.05, 1)[-1])]
    says("stochastic", 0, "It jitters near that line", ask=[40], why=[40, *after_a_pass])

    plain, rolling, heavy = (steps_of("stochastic", run) for run in ("plain", "momentum", "heavy"))
    says("stochastic", 1, "Far fewer", ask=[plain, 0.9, 90], why=[rolling, 0.99, heavy])
    assert heavy > plain > 3 * rolling


def test_features():
    (depth, y), (flipper, _) = table("penguins", "bill_depth_mm"), table("penguins", "flipper_length_mm")
    both = np.column_stack([depth, flipper[:, 1]])
    says("features", 0, "It turns positive", ask=[best(depth, y)[1]], why=[best(both, y)[1]])
    assert np.corrcoef(depth[:, 1], flipper[:, 1])[0, 1] < -0.5
    alone = [r_squared(flipper, y), r_squared(depth, y)]
    says("features", 1, "About 0.76 still", ask=alone, why=[alone[0], r_squared(both, y)])
    assert (np.mean(alone), sum(alone)) == approx((0.49, 0.98), abs=0.005)


def test_misleading():
    line, arch, stray, lever = (table(f"anscombe-{number}") for number in (1, 2, 3, 4))
    says(
        "misleading", 0, "The same", ask=[0, 1, r_squared(*line)], why=[r_squared(*arch), *best(*arch)[::-1]]
    )
    for other in (arch, lever):
        assert (*best(*other), r_squared(*other)) == approx((*best(*line), r_squared(*line)), abs=0.005)

    x, y = stray
    on_line = np.abs(x @ read_lesson("misleading").runs["stray_start"].settings.start - y) < 0.02
    assert (on_line.sum(), len(y)) == (10, 11)
    says("misleading", 1, "About 0.5", ask=[best(x[on_line], y[on_line])[1]], why=[best(x, y)[1]])

    x, y = table("wave")
    held = np.isin(np.arange(len(y)), run_of(read_lesson("misleading"), "wild").problem.holdout_rows)
    assert held.sum() == (~held).sum() == 10
    curves = [np.vander(x[:, 1], degree + 1) for degree in (3, 7)]
    losses = [loss(c[rows], y[rows], best(c[~held], y[~held])) for rows in (~held, held) for c in curves]
    says("misleading", 2, "Worse", ask=[3, 7], why=losses)


def least_absolute(x, y):
    """Some best line goes through two of the points."""
    lines = [np.linalg.solve(x[pair], y[pair]) for pair in map(list, combinations(range(len(y)), 2))]
    return min(lines, key=lambda line: np.abs(x @ line - y).sum())


def test_squares_against_absolute_error():
    lesson, (x, y) = read_lesson("squares"), table("anscombe-3")
    line, stray = least_absolute(x, y), y == y.max()
    assert np.abs(x @ line - y)[~stray].max() < 0.02 and len(y) == 11
    says("squares", 0, "About 0.35", ask=[best(x[~stray], y[~stray])[1], best(x, y)[1]], why=[line[1]])
    says("squares", 1, "Stay where it is")
    (_, _), (_, top) = lesson.questions[1].canvas
    assert 2 * y.max() - x[stray] @ line < top
    for height in (9, 17, top):
        dragged = np.where(stray, height, y)
        ours, theirs = (
            fit(x[:, 1], dragged, **vars(lesson.runs[n].settings)) for n in ("absolute", "squares")
        )
        assert ours.exact.parameters == approx(line) and ours.parameters == approx(line, rel=0.01)
        assert theirs.parameters == approx(best(x, dragged), rel=1e-5)


def test_the_corner():
    lesson, x = read_lesson("squares"), np.array([1, 2, 3])

    def slope(w, run=1e-6):
        return (np.abs((w + run) * x - 2 * x).mean() - np.abs(w * x - 2 * x).mean()) / run

    assert slope(2, -1e-6) == approx(-slope(2))
    says("squares", 2, "Just the same", ask=[2, 0.5, slope(0.5), 1.99], why=[slope(1.99), slope(2)])
    says("squares", 3, "It hops for ever", ask=[0.2], why=[0.2 * slope(3), 1.7, 2.1])
    weights = run_of(lesson, "endless").window(0, 200).parameters[:, 1]
    assert np.abs(np.diff(weights)) == approx(0.4) and set(weights[3:].round(9)) == {1.7, 2.1}
    for name in ("bowl", "huber"):
        run = run_of(lesson, name)
        assert run.outcome == "converged" and (np.diff(np.abs(run.frames.move[:-1, 1])) < 1e-12).all()


@pytest.mark.parametrize("name", lesson_names())
def test_a_button_that_names_a_number_runs_with_it(name):
    for trial in (trial for question in read_lesson(name).questions for trial in question.trials):
        runs = (*trial.lab.pinned, trial.lab.settings)
        used = {value for run in runs for value in (run.learning_rate, run.momentum, run.degree)}
        for words in trial.words.values():
            assert set(map(float, numbers_in(words.replace("3-D", "")))) <= used

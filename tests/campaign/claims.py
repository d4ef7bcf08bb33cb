"""Every phrase that a verdict can hold, with what must be so for it to be true."""

import re

import numpy as np

from tests.campaign.truth import Truth

NUMBER = r"(−?\d[\d,]*(?:\.\d+)?(?:e-?\d+)?)"
SHARE = rf"(?:{NUMBER}%|more than 100%)"
METHODS = {
    "gradient descent": "gd",
    "descent with momentum": "momentum",
    "Nesterov momentum": "nesterov",
    "RMSProp": "rmsprop",
    "Adam": "adam",
    "line search": "line-search",
}
METHOD = f"({'|'.join(METHODS)})"
ROW = r"(training )?rows?"
CLAIMS = []


def false_claims(sentence: str, truth: Truth) -> list[str]:
    """The phrases that are not true, and any words that no claim accounts for."""
    false, rest = [], sentence
    for pattern, holds in CLAIMS:
        if found := pattern.search(rest):
            rest = rest.replace(found[0], "", 1)
            with np.errstate(all="ignore"):
                if not holds(truth, *map(_read, found.groups())):
                    false.append(found[0])
    return false + ([f"unchecked: {rest}"] if re.sub(r"\b(but|and)\b|\W", "", rest) else [])


def claim(pattern):
    return lambda holds: CLAIMS.append((re.compile(pattern, re.IGNORECASE), holds))


def _read(text):
    return float(text.replace(",", "").replace("−", "-")) if text and re.fullmatch(NUMBER, text) else text


def _near(shown, true, share=0.001):
    return abs(shown - true) <= share * abs(true)


def _is_off_by(truth, percent):
    if not truth.comparable:
        return True
    off = 100 * truth.off(truth.run.parameters)
    return off > 100 if percent is None else _near(percent, off, 0.06)


def _at_most(truth, percent):
    if not truth.comparable:
        return truth.excess(truth.run.parameters) < 0.01 or _beyond_floats(truth)
    return 100 * truth.off(truth.run.parameters) <= 1.06 * percent + 1e-6


def _beyond_floats(truth):
    return truth.condition(scale="standard", ridge=0) > 1e14


def _crawls(truth):
    """The loss has not grown, and a few hundred steps are not enough."""
    run = truth.run
    went_down = truth.loss(run.parameters) <= truth.loss(run.frames.parameters[0]) * (1 + 1e-9)
    return went_down and (run.steps > 300 or truth.instead(steps=300).outcome != "converged")


# How it ended.


@claim(rf"Not converged(?: after {NUMBER} steps?)?")
def _(truth, steps):
    return truth.run.outcome != "converged" and steps in (None, truth.run.steps)


@claim(rf"Converged in {NUMBER} steps?")
def _(truth, steps):
    return (truth.run.outcome, truth.run.steps) == ("converged", steps)


@claim(f"{METHOD} found the best fit")
def _(truth, method):
    return METHODS[method] == truth.settings.optimizer and _at_most(truth, 1e-4)


@claim(rf"Took {NUMBER} steps? and ended on (?:the|a) best fit")
def _(truth, steps):
    return steps == truth.run.steps and _at_most(truth, 1e-4)


@claim("The start is already the best fit, so there is nothing left to learn")
def _(truth):
    return truth.run.steps == 0 and _at_most(truth, 1e-4)


@claim(rf"Settled close after {NUMBER} steps")
def _(truth, steps):
    return (
        steps == truth.run.steps
        and np.median(truth.gap(truth.tail())) < 0.02
        and truth.gap(truth.run.parameters) <= 0.01
    )


@claim(rf"the loss is {NUMBER}, and the best is {NUMBER}")
def _(truth, loss, best):
    true = truth.loss(np.array([truth.run.parameters, truth.best]))
    return np.allclose([loss, best], true, 0.001, 1e-12 * truth.spread**2)


@claim(rf"no parameter is (?:off by more than about {NUMBER}%|more than about {NUMBER}% from its best value)")
def _(truth, one, other):
    return _at_most(truth, one or other)


@claim("Mini-batches seldom land exactly, so this is as good as converged")
def _(truth):
    return truth.on_batches


@claim(rf"a parameter is still off by {SHARE}")
def _(truth, percent):
    return _is_off_by(truth, percent)


@claim(rf"(?:Stopped too soon: )?the gradient (?:is|was) within the tolerance(?: after {NUMBER} steps?)?")
def _(truth, steps):
    tolerance = 1e-6 if truth.settings.tolerance == "auto" else truth.settings.tolerance
    small = np.abs(truth.run.frames.gradient[-1]).max() <= tolerance * 1.001
    return truth.settings.stop == "gradient" and small and steps in (None, truth.run.steps)


@claim(rf"this rate needs about {NUMBER} steps")
def _(truth, steps):
    if steps > 2e6:
        return truth.instead(steps=1_000_000, stop=truth.settings.stop).outcome != "converged"
    stop = "gradient" if truth.settings.stop == "gradient" else "auto"
    longer = truth.instead(steps=int(2 * steps) + 20, stop=stop)
    return longer.outcome == "converged" and longer.steps > steps / 2


@claim(rf"the loss looks flat, but the intercept is {NUMBER} and should be {NUMBER}")
def _(truth, shown, exact):
    first, (halfway, *_, last) = truth.loss(truth.run.frames.parameters[0]), truth.loss(truth.tail())
    right = _near(shown, truth.run.intercept) and (not truth.comparable or _near(exact, truth.best[0]))
    unique = truth.settings.ridge or truth.rank(truth.settings.degree) == truth.columns.shape[1]
    return right and unique and shown != exact and abs(halfway - last) < 0.02 * (first - last)


# The rate.


@claim(rf"Diverged: the learning rate {NUMBER} is above the stable limit of {NUMBER}, so each step .* last")
def _(truth, rate, limit):
    grew = truth.run.loss > truth.run.frames.loss[0] or truth.run.steps == 0
    return _near(rate, truth.run.learning_rate) and _near(limit, truth.limit) and rate > limit and grew


@claim(rf"the learning rate {NUMBER} is not below the stable limit of {NUMBER}, so the .* never die down")
def _(truth, rate, limit):
    return _near(rate, truth.run.learning_rate) and _near(limit, truth.limit) and rate >= limit


@claim(
    rf"Diverged: the learning rate {NUMBER} is too large here, so the steps overshoot and the loss blows up"
)
def _(truth, rate):
    return _near(rate, truth.run.learning_rate) and truth.run.loss > 1000 * truth.run.frames.loss[0]


@claim(rf"the learning rate {NUMBER} is too large here, so the steps overshoot and throw the fit far .* one")
def _(truth, rate):
    worst = max(truth.excess(truth.run.parameters), np.median(truth.excess(truth.tail())))
    gentler = (
        truth.instead(learning_rate=rate / 3**power, stop="never") for power in (2, 1, 4, 8, 16, 32, 64)
    )
    better = any(truth.excess(run.parameters) < worst for run in gentler)
    return _near(rate, truth.run.learning_rate) and worst > 0.2 and better


@claim(
    rf"the learning rate {NUMBER} is close to the limit of {NUMBER}, so the path zigzags across the valley"
)
def _(truth, rate, limit):
    moves = np.diff(truth.run.window(0, 61).points, axis=0)
    turns = np.diff(moves, axis=0)
    bends = ((moves[1:] * moves[:-1]) < 0).any() or ((turns[1:] * turns[:-1]).sum(axis=1) < 0).any()
    return _near(limit, truth.limit) and 0.7 * limit < rate < limit and bends


@claim(rf"the learning rate {NUMBER} is far smaller than it needs to be, so each step barely moves")
def _(truth, rate):
    run, faster = truth.run, truth.instead(learning_rate=5 * rate)
    if faster.outcome == "converged" or not run.steps:
        return _near(rate, run.learning_rate) and faster.steps <= run.steps
    # Noise can hide the gain at the end, so the early part of the run counts too.
    early = truth.loss(run.window(run.steps // 10, 1).parameters[0])
    sooner = faster.frames.loss[faster.frames.index <= run.steps // 10].min() < early
    return _near(rate, run.learning_rate) and (sooner or min(faster.frames.loss) <= run.loss * (1 + 1e-9))


@claim(rf"the decay cut the rate from {NUMBER} to {NUMBER} before the fit got there")
def _(truth, first, last):
    steady = (truth.instead(decay=0, batch_size="all", learning_rate=first / cut) for cut in (1, 3, 30))
    further = any(run.outcome == "converged" or run.distance < truth.run.distance for run in steady)
    right = _near(first, truth.run.learning_rate) and _near(last, truth.rate_at_the_end())
    return right and last < first / 2 and further


@claim(rf"(?:The rate|That) has decayed from {NUMBER} to {NUMBER}")
def _(truth, first, last):
    return _near(first, truth.run.learning_rate) and _near(last, truth.rate_at_the_end()) and last < first


@claim("so at a constant rate")
def _(truth):
    return truth.rate_at_the_end() == truth.run.learning_rate


# Noise.


@claim(rf"Not settl(?:ing|ed): each batch of {NUMBER} pulls its own way")
def _(truth, size):
    return truth.on_batches and size == truth.settings.batch_size


@claim(
    r"the fit (?:keeps jittering|still jitters) near the best one|it (?:still )?hops around near the best fit"
)
def _(truth):
    near = max(truth.excess(truth.run.parameters), np.median(truth.excess(truth.tail()))) < 0.3
    return (near or _beyond_floats(truth)) and _is_noise(truth)


@claim(f"{METHOD} keeps making tiny hops, so this is as good as converged")
def _(truth, method):
    return METHODS[method] == truth.settings.optimizer and _is_noise(truth)


@claim(
    f"Not settl(?:ing|ed): {METHOD} "
    "(?:keeps its steps about the same size|takes steps about as long as its rate)"
)
def _(truth, method):
    return METHODS[method] == truth.settings.optimizer in ("rmsprop", "adam")


def _is_noise(truth):
    """The fit comes and goes, or turns back at every step, or would be much closer without batches."""
    tail = truth.tail()
    sides = truth.errors(tail) if truth.comparable else truth.predict(tail) - truth.predict(truth.best)
    worst = sides[:, np.abs(sides[-1]).argmax()]
    if worst.min() < 0 < worst.max() or _comes_and_goes(np.abs(worst)) or _comes_and_goes(truth.excess(tail)):
        return True
    if not truth.on_batches:
        moves = np.diff(truth.run.window(truth.run.steps - 20, 21).points, axis=0)
        return ((moves[1:] * moves[:-1]).sum(axis=1) < 0).all()
    return truth.without_noise().distance < truth.run.distance / 2


def _comes_and_goes(sizes):
    return (sizes > 2 * np.minimum.accumulate(sizes)).any()


# Ravines.


@claim(rf"unscaled data make the loss a ravine, {NUMBER} times steeper across than along")
def _(truth, times):
    raw = truth.condition()
    # Past this, plain floats lose the flattest direction.
    right = _near(times, raw, 0.06) or min(times, raw) > 1e22
    helps = truth.condition(scale="standard") < times / 5 or _beyond_floats(truth)
    return truth.settings.scale == "none" and right and times >= 100 and helps


@claim("so a good rate is hard to find")
def _(truth):
    return truth.condition() > 95


@claim(r"(?:so|that|and) descent crawls(?:; the exact answer is still right)?")
def _(truth):
    return _crawls(truth)


@claim(rf"the powers up to degree {NUMBER} are so alike")
def _(truth, degree):
    return degree == truth.settings.degree > 1 and _alike(truth, truth.settings.degree)


@claim("the columns are so alike that the loss is a ravine")
def _(truth):
    return truth.x.shape[1] > 1 and _alike(truth, 1) and truth.condition() > 100


def _alike(truth, degree):
    columns = truth.standardised(truth.powers(truth.x, degree))[0]
    columns = columns[:, columns.any(axis=0)]
    return columns.shape[1] > 1 and (len(columns) < columns.shape[1] or np.linalg.cond(columns) > 7)


@claim("Momentum would be faster")
def _(truth):
    usual = {"steps": 20_000, "learning_rate": "auto", "momentum": 0.9}
    plain, other = (truth.instead(optimizer=name, **usual) for name in ("gd", "momentum"))
    return other.steps < plain.steps or other.loss <= plain.loss


@claim("the ridge penalty is so strong for data in these units that it makes the loss a ravine")
def _(truth):
    return truth.condition() > 100 and truth.condition() > 5 * truth.condition(ridge=0)


# The data.


def _names_its_rows(truth, training):
    return bool(training) == (len(truth.y) < len(truth.run.dataset.y))


def _columns_named(truth, names):
    return truth.x[:, [truth.run.dataset.x_names.index(name) for name in re.findall("“([^”…]*)”", names)]]


@claim(rf"there is nothing to learn from (.*), where every {ROW} has the same value")
def _(truth, names, training):
    return _names_its_rows(truth, training) and not np.ptp(_columns_named(truth, names), axis=0).any()


@claim(rf"every {ROW} has the same x, so no slope fits better than any other")
def _(truth, training):
    return _names_its_rows(truth, training) and not np.ptp(truth.x, axis=0).any()


@claim(rf"every {ROW} has the same y, so there is nothing to explain and R² has no value")
def _(truth, training):
    return _names_its_rows(truth, training) and not np.ptp(truth.y) and truth.run.r_squared is None


@claim(r"the columns (.*) repeat each other \(collinear\), so many sets of weights fit equally well")
def _(truth, names):
    named = truth.standardised(truth.x if "…" in names else _columns_named(truth, names))[0]
    repeat = np.linalg.matrix_rank(named, tol=1e-8) < named.shape[1]
    return not truth.settings.ridge and named.shape[1] > 1 and repeat


@claim(rf"only {NUMBER} {ROW} cannot pin down {NUMBER} parameters, so many fits are equally good")
def _(truth, rows, training, parameters):
    counted = (rows, parameters) == (len(truth.y), truth.columns.shape[1] + truth.has_intercept)
    return _names_its_rows(truth, training) and counted and rows < parameters and not truth.settings.ridge


@claim(
    rf"the {ROW} can only pin down a curve of degree {NUMBER}, so many curves of degree {NUMBER} fit .* well"
)
def _(truth, training, most, degree):
    width, most = truth.standardised(truth.x)[0].any(axis=0).sum(), int(most)
    # Powers that agree to twelve digits are the same to a computer.
    blurred = np.linalg.cond(truth.standardised(truth.powers(truth.x, most + 1))[0]) > 1e12
    highest = truth.rank(most) == most * width and (truth.rank(most + 1) < (most + 1) * width or blurred)
    return _names_its_rows(truth, training) and most < degree == truth.settings.degree and highest


@claim(rf"the best fit is overfitting: (without .* penalty, )?its loss is {NUMBER} on .* {NUMBER} on .* rows")
def _(truth, unpenalised, trained, tested):
    data, held = truth.run.dataset, truth.run.problem.holdout_rows
    on_held = truth.best[0] + truth.powers(data.x[held], truth.settings.degree) @ truth.best[1:]
    errors = truth.predict(truth.best) - truth.y, on_held - data.y[held]
    losses = [truth.factor / 2 * np.square(each).mean() for each in errors]
    right = not truth.comparable or np.allclose([trained, tested], losses, 0.002, 1e-12 * truth.spread**2)
    return right and tested > 2 * trained and bool(unpenalised) == bool(truth.settings.ridge)


@claim(rf"Rows of the data that were left out: {NUMBER}")
def _(truth, rows):
    return rows == truth.run.dataset.rows_dropped


# Settings with no effect.


@claim("Line search chooses its own rate at each step, so the learning rate and its decay are not used")
def _(truth):
    other = truth.instead(learning_rate="auto", decay=0, stop=truth.settings.stop)
    return np.array_equal(other.parameters, truth.run.parameters)


@claim("The tolerance is not used: it belongs to the rule that stops when the gradient is small")
def _(truth):
    return truth.settings.stop != "gradient" and truth.settings.tolerance != "auto"

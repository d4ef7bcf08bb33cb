"""A run as a short NumPy script, with only the lines that its settings need."""

from collections.abc import Iterator
from textwrap import indent

import numpy as np

from linreg_app.text import Text
from linreg_core.maths import shuffle
from linreg_core.maths.optimizers import OPTIMIZERS
from linreg_core.options import to_text
from linreg_core.run import Run

_PLAIN = ["theta = theta - rate * gradient"]
_VELOCITY = "velocity = MOMENTUM * velocity + gradient"
# For each optimizer, what it remembers and its update, as a textbook writes them.
_RULES = {
    "gd": ([], _PLAIN),
    "momentum": (["velocity"], [_VELOCITY, "theta = theta - rate * velocity"]),
    "nesterov": (["velocity"], [_VELOCITY, "theta = theta - rate * (gradient + MOMENTUM * velocity)"]),
    "rmsprop": (
        ["mean_square"],
        [
            "mean_square = 0.99 * mean_square + 0.01 * gradient**2",
            "theta = theta - rate * gradient / (np.sqrt(mean_square) + 1e-8)",
        ],
    ),
    "adam": (
        ["mean", "mean_square"],
        [
            "mean = 0.9 * mean + 0.1 * gradient",
            "mean_square = 0.999 * mean_square + 0.001 * gradient**2",
            "size = np.sqrt(mean_square / (1 - 0.999 ** (step + 1)))",
            "theta = theta - rate * mean / (1 - 0.9 ** (step + 1)) / (size + 1e-8)",
        ],
    ),
    "line-search": (
        [],
        ["rate = gradient @ gradient / (gradient @ hessian @ gradient) if gradient.any() else 0", *_PLAIN],
    ),
}
_SHUFFLE = '''def mix(bits):
    bits = bits * 0x9E3779B97F4A7C15 % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return bits ^ bits >> 31


def shuffled(rows, stream):
    """{note}"""
    origin = mix(SEED * 2**32 + stream + 1)
    return np.argsort([mix(origin + row) % 2**32 for row in range(rows)], kind="stable")'''


def numpy_script(run: Run, t: Text) -> str:
    """Python source that repeats `run` and leaves its answer in `intercept`, `weights` and `loss`."""
    return _Script(run, t).source()


class _Script:
    def __init__(self, run: Run, t: Text) -> None:
        self.run, self.settings, self.problem, self.t = run, run.settings, run.problem, t
        self.optimizer = OPTIMIZERS[run.settings.optimizer]
        self.batched = run.batch(0) is not None
        self.shuffles = self.batched or bool(run.settings.holdout)
        self.decays = bool(run.settings.decay) and not self.optimizer.search
        self.standard = run.settings.scale == "standard"
        self.twice = "2 * " if run.settings.loss == "mse" else ""
        # Where the weights begin in theta.
        self.weights = "[1:]" if run.problem.has_intercept else "[:]"

    def note(self, key: str, **values: object) -> str:
        return "# " + self.t(f"exports.script.{key}", **values)

    def source(self) -> str:
        body = map("\n".join, (self.features(), self.start(), self.loop(), self.answer()))
        parts = [
            f'"""{self.t("exports.script.title")}"""\n\nimport numpy as np\n\n' + "\n".join(self.constants()),
            _SHUFFLE.format(note=self.t("exports.script.shuffle")) if self.shuffles else "",
            "def fit(x, y):\n" + indent("\n\n".join(body), "    "),
            "\n".join(self.data()),
        ]
        return "\n\n\n".join(filter(None, parts)) + "\n"

    def constants(self) -> Iterator[str]:
        run, settings = self.run, self.settings
        start = run.frames.parameters[0, 0 if self.problem.has_intercept else 1 :]
        yield f"STEPS = {run.steps}  {self.note('steps')}"
        yield f"START = {start.tolist()}  {self.note('start')}"
        used = {
            "LEARNING_RATE": (float(run.learning_rate), not self.optimizer.search),
            "DECAY": (settings.decay, self.decays),
            "MOMENTUM": (settings.momentum, self.optimizer.uses_momentum),
            "DEGREE": (settings.degree, settings.degree > 1),
            "RIDGE": (settings.ridge, settings.ridge),
            "BATCH_SIZE": (settings.batch_size, self.batched),
            "HELD_OUT": (len(self.problem.holdout_rows), settings.holdout),
            "SEED": (settings.seed, self.shuffles),
        }
        yield from (f"{name} = {value}" for name, (value, needed) in used.items() if needed)

    def features(self) -> Iterator[str]:
        if self.settings.holdout:
            yield self.note("holdout")
            yield f"train = np.sort(shuffled(len(y), {shuffle.HOLDOUT})[HELD_OUT:])"
            yield "x, y = x[train], y[train]"
        if self.settings.degree > 1:
            yield "x = np.column_stack([column**power for column in x.T for power in range(1, DEGREE + 1)])"
        if self.standard:
            yield self.note("standardise")
            if self.problem.has_intercept:
                yield "means, deviations = x.mean(axis=0), x.std(axis=0)"
            else:
                yield "deviations = np.sqrt((x**2).mean(axis=0))"
            if self.problem.constant.any():
                columns = np.flatnonzero(self.problem.constant).tolist()
                yield f"deviations[{columns}] = 1  {self.note('constant')}"
            yield "x = (x - means) / deviations" if self.problem.has_intercept else "x = x / deviations"
        yield "X = np.column_stack([np.ones(len(y)), x])" if self.problem.has_intercept else "X = x"

    def start(self) -> Iterator[str]:
        yield "theta = np.array(START)"
        if self.standard and any(self.run.frames.parameters[0]):
            if self.problem.has_intercept:
                yield "theta[0] += theta[1:] @ means"
            yield f"theta{self.weights} *= deviations"
        if self.settings.ridge:
            yield f"penalty = np.zeros(len(theta))  {self.note('ridge')}"
            yield f"penalty{self.weights} = RIDGE" + (" / deviations**2" if self.standard else "")
        if self.optimizer.search:
            yield f"hessian = {self.scaled('X.T @ X / len(y)', 'np.diag(penalty)')}"
        yield from (f"{name} = np.zeros(len(theta))" for name in _RULES[self.settings.optimizer][0])

    def loop(self) -> Iterator[str]:
        if self.batched:
            yield "batches_per_epoch = int(np.ceil(len(y) / BATCH_SIZE))"
        yield "for step in range(STEPS):"
        yield from (f"    {line}" for line in self.step())

    def step(self) -> Iterator[str]:
        rows, targets = ("X[batch]", "y[batch]") if self.batched else ("X", "y")
        if self.batched:
            yield "epoch, place = divmod(step, batches_per_epoch)"
            yield "if place == 0:"
            yield f"    order = shuffled(len(y), {shuffle.FIRST_EPOCH} + epoch)"
            yield "batch = order[place * BATCH_SIZE : (place + 1) * BATCH_SIZE]"
        yield f"errors = {rows} @ theta - {targets}"
        yield f"gradient = {self.scaled(f'{rows}.T @ errors / len(errors)', 'penalty * theta')}"
        if self.decays:
            yield f"rate = LEARNING_RATE / (1 + DECAY * {'epoch' if self.batched else 'step'})"
        rate = "rate" if self.decays or self.optimizer.search else "LEARNING_RATE"
        yield from (line.replace("rate", rate) for line in _RULES[self.settings.optimizer][1])

    def answer(self) -> Iterator[str]:
        halved = "" if self.twice else " / 2"
        penalty = f" + penalty @ theta**2{halved}" if self.settings.ridge else ""
        yield f"loss = np.mean((X @ theta - y) ** 2){halved}{penalty}"
        if self.standard:
            yield self.note("own_units")
            yield f"theta{self.weights} /= deviations"
            if self.problem.has_intercept:
                yield "theta[0] -= theta[1:] @ means"
        yield "return theta[0], theta[1:], loss" if self.problem.has_intercept else "return 0.0, theta, loss"

    def scaled(self, errors: str, ridge: str) -> str:
        if not self.settings.ridge:
            return self.twice + errors
        return f"2 * ({errors} + {ridge})" if self.twice else f"{errors} + {ridge}"

    def data(self) -> Iterator[str]:
        dataset = self.run.dataset
        # A name goes in only as a string literal: in a comment, a line break would let it run.
        yield f"COLUMNS = {[*map(str, dataset.x_names), str(dataset.y_name)]!r}"
        yield 'DATA = """'
        yield from (", ".join(map(to_text, row)) for row in np.column_stack([dataset.x, dataset.y]).tolist())
        yield '"""'
        yield 'table = np.loadtxt(DATA.strip().splitlines(), delimiter=",")'
        yield "intercept, weights, loss = fit(table[:, :-1], table[:, -1])"
        yield 'print("intercept", intercept)\nprint("weights", *weights)\nprint("loss", loss)'

"""A run as a short NumPy script, with only the lines that its settings need.

Some optimizers magnify the last bit of a number until it is the first digit. So the script does the
run's own arithmetic in the run's own order, from the very numbers that the run began with.
"""

from collections.abc import Iterator
from textwrap import indent

import numpy as np

from linreg_app.exports.rule import PYTHON, search_line, update_lines
from linreg_app.wording.text import Text
from linreg_core.maths import shuffle
from linreg_core.maths.optimizers import OPTIMIZERS
from linreg_core.options import to_text
from linreg_core.run import Run

_SHUFFLE = '''def mix(bits):
    bits = bits * 0x9E3779B97F4A7C15 % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return bits ^ bits >> 31


def shuffled(rows, stream):
    """{note}"""
    origin = mix(SEED * 2**32 + stream + 1)
    return np.argsort([mix(origin + row) % 2**32 for row in range(rows)], kind="stable")'''


# For a loss that is not a square: how hard each row pulls, and what it costs.
_UNSQUARED = {
    "absolute": ("np.sign(errors)", "sizes"),
    "huber": (
        "errors.clip(-DELTA, DELTA)",
        "np.where(sizes <= DELTA, sizes**2 / 2, DELTA * (sizes - DELTA / 2))",
    ),
}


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
        self.pulls, self.costs = _UNSQUARED.get(run.settings.loss, ("", ""))
        # Elsewhere the rows give the same answer as their sums, to rounding, and are plainer to read.
        forgiving = self.optimizer.stable_below and run.problem.rows_keep_digits
        self.from_sums = not (run.from_rows or forgiving)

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
        run, settings, problem = self.run, self.settings, self.problem
        if not self.optimizer.stable_below:
            yield self.note("rounding")
        elif self.pulls:
            yield self.note("hops")
        yield f"STEPS = {run.steps}  {self.note('steps')}"
        yield f"START = {run.frames.points[0].tolist()}  {self.note('start')}"
        used = {
            "LEARNING_RATE": (float(run.learning_rate), not self.optimizer.search),
            "DECAY": (settings.decay, self.decays),
            "MOMENTUM": (settings.momentum, self.optimizer.uses_momentum),
            "DEGREE": (settings.degree, settings.degree > 1),
            "RIDGE": (settings.ridge, settings.ridge),
            "DELTA": (settings.huber_delta, "DELTA" in self.pulls),
            "BATCH_SIZE": (settings.batch_size, self.batched),
            "HELD_OUT": (len(self.problem.holdout_rows), settings.holdout),
            "SEED": (settings.seed, self.shuffles),
        }
        yield from (f"{name} = {value}" for name, (value, needed) in used.items() if needed)
        arrays = {
            "means": (problem.means, self.standard),
            "deviations": (problem.deviations, self.standard),
            "hessian": (problem.hessian, self.from_sums or self.optimizer.search),
            "gradient_at_zero": (problem.gradient_at_zero, self.from_sums),
        }
        for name, (values, wanted) in arrays.items():
            if wanted:
                yield f"{name.upper()} = np.array({values.tolist()})  {self.note(name)}"

    def features(self) -> Iterator[str]:
        if self.settings.holdout:
            yield self.note("holdout")
            yield f"train = np.sort(shuffled(len(y), {shuffle.HOLDOUT})[HELD_OUT:])"
            yield "x, y = x[train], y[train]"
        if self.settings.degree > 1:
            yield "x = np.hstack([np.vander(column, DEGREE + 1, increasing=True)[:, 1:] for column in x.T])"
        if self.standard:
            yield self.note("standardise")
            yield "x = (x - MEANS) / DEVIATIONS"
            if self.problem.constant.any():
                yield f"x[:, {np.flatnonzero(self.problem.constant).tolist()}] = 0  {self.note('constant')}"
        if self.problem.has_intercept:
            yield "X = np.column_stack([np.ones(len(y)), x])"
        else:
            yield f"X = np.column_stack([np.zeros(len(y)), x])  {self.note('no_intercept')}"

    def start(self) -> Iterator[str]:
        yield "theta = np.array(START)"
        if self.settings.ridge:
            yield f"penalty = np.zeros(len(theta))  {self.note('ridge')}"
            yield f"penalty[1:] = {self.twice}RIDGE" + " / DEVIATIONS / DEVIATIONS" * self.standard
        yield from (f"{name} = np.zeros(len(theta))" for name in self.optimizer.remembers)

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
        if self.from_sums:
            yield "gradient = theta.dot(HESSIAN) + GRADIENT_AT_ZERO"
        else:
            ridge = " + penalty * theta" if self.settings.ridge else ""
            yield f"errors = {rows}.dot(theta) - {targets}"
            if self.pulls:
                yield f"pulls = {self.pulls}"
            pulls = "pulls" if self.pulls else "errors"
            yield f"gradient = {self.twice}{pulls}.dot({rows}) / len(errors){ridge}"
        if self.decays:
            yield f"rate = LEARNING_RATE / (1 + DECAY * {'epoch' if self.batched else 'step'})"
        if search := self.optimizer.search:
            yield "direction = gradient / (np.abs(gradient).max() or 1)"
            yield f"rate = {search_line(search, 'direction', 'HESSIAN')} if direction.any() else 0"
            yield "rate = rate if 0 < rate < np.inf else 0"
        rate = "rate" if self.decays or search else "LEARNING_RATE"
        symbols = "theta", "gradient", rate, "(step + 1)", "MOMENTUM"
        yield from map(" = ".join, update_lines(self.optimizer, PYTHON, symbols, self.optimizer.remembers))

    def answer(self) -> Iterator[str]:
        penalty = " + penalty @ theta**2 / 2" if self.settings.ridge else ""
        if self.costs:
            yield "sizes = np.abs(X @ theta - y)"
            yield f"loss = np.mean({self.costs}){penalty}"
        else:
            yield f"loss = np.mean((X @ theta - y) ** 2){'' if self.twice else ' / 2'}{penalty}"
        if self.standard:
            yield self.note("own_units")
            yield "theta[1:] /= DEVIATIONS"
            yield "theta[0] -= theta[1:] @ MEANS"
        yield "return theta[0], theta[1:], loss"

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

"""One frozen description of a run: every setting with its default and its bounds."""

from dataclasses import dataclass
from typing import Literal

from linreg_core.options import LARGEST, Checked, option

OPTIMIZERS = ("gd", "momentum", "nesterov", "rmsprop", "adam", "line-search")
LOSSES = ("half-mse", "mse", "absolute", "huber")
MAX_FEATURES = 50
# With absolute error or Huber loss every step reads every row, and so does every contour.
MAX_ROBUST_ROWS = 20_000
MAX_STEPS = 10_000_000
MAX_SEED = 2**31 - 1


@dataclass(frozen=True, kw_only=True)
class Settings(Checked):
    """The keywords of `descend` and `fit`, the flags of `linreg fit` and the keys of a link.

    `control` is the group by which an assignment hides a setting, `fold` is where the page shows it, and
    `changes` marks those that give another loss surface.
    """

    degree: int = option(1, int, 1, 10, control="model", fold="model", changes="surface")
    no_intercept: bool = option(False, bool, control="model", fold="model", changes="surface")
    scale: str = option("standard", words=("standard", "none"), control="scale", changes="surface")
    optimizer: str = option("gd", words=OPTIMIZERS, control="optimizer", fold="method")
    momentum: float = option(0.9, float, 0, 0.999, control="optimizer", fold="method")
    learning_rate: float | Literal["auto"] = option(
        "auto", float, 1 / LARGEST, LARGEST, words=("auto",), control="rate"
    )
    # The rate in epoch e (counted from 0) is learning_rate / (1 + decay · e).
    decay: float = option(0.0, float, 0, 1000, control="rate", fold="method")
    batch_size: int | Literal["all"] = option(
        "all", int, 1, 10**9, words=("all",), control="batch", fold="method"
    )
    ridge: float = option(0.0, float, 0, LARGEST, control="model", fold="model", changes="surface")
    # The share of rows kept out of the fit, to be tested on.
    holdout: float = option(0.0, float, 0, 0.9, control="model", fold="model", changes="surface")
    seed: int = option(0, int, 0, MAX_SEED, control="batch", fold="method")
    # Numbers are (b, w1, ...) in the data's own units; without an intercept, (w1, ...).
    start: tuple[float, ...] | Literal["zeros", "random"] = option(
        "zeros", tuple, words=("zeros", "random"), control="start", fold="start"
    )
    steps: int | Literal["auto"] = option(
        "auto", int, 0, MAX_STEPS, words=("auto",), control="stopping", fold="start"
    )
    stop: str = option("auto", words=("auto", "gradient", "never"), control="stopping", fold="start")
    tolerance: float | Literal["auto"] = option(
        "auto", float, 0, LARGEST, words=("auto",), control="stopping", fold="start"
    )
    loss: str = option("half-mse", words=LOSSES, control="model", fold="model", changes="surface")
    # Huber loss squares the errors up to this size, in the units of y.
    huber_delta: float = option(1.0, float, 1e-100, 1e100, control="model", fold="model", changes="surface")

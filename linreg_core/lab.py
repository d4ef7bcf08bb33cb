"""A whole lab: what a link or a lab file holds, and all that the page needs to draw itself."""

from dataclasses import dataclass, field

from linreg_core.catalog import LANGUAGES
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.data.simulate import Simulation
from linreg_core.options import LARGEST, Checked, option, tagged
from linreg_core.settings import MAX_FEATURES, MAX_STEPS, Settings

MAX_PINNED = 3
# The groups of controls that an assignment can hide.
CONTROLS = ("data", "rate", "scale", "start", "optimizer", "batch", "model", "stopping", "race", "views")
# The group of controls that changes each setting.
CONTROL_OF = tagged(Settings, "control")

Source = Example | Simulation | Dataset


@dataclass(frozen=True, kw_only=True)
class View(Checked):
    """How a run is shown. Nothing here changes its numbers."""

    data_panel: str = option("fit", words=("fit", "predicted", "residuals", "plane"))
    progress_panel: str = option("loss", words=("loss", "weights", "sweep"))
    surface_panel: str = option("contours", words=("contours", "slice", "surface"))
    large: str = option("data", words=("data", "progress", "surface"))
    log_loss: bool = option(False, bool)
    errors: str = option("lines", words=("lines", "squares", "none"))
    coordinates: str = option("auto", words=("auto", "data", "descent"))
    equal_axes: bool = option(False, bool)
    # Parameters by position: 0 is the intercept, 1 the first weight.
    across: int | str = option("auto", int, 0, MAX_FEATURES, words=("auto",))
    up: int | str = option("auto", int, 0, MAX_FEATURES, words=("auto",))
    along: int = option(1, int, 0, MAX_FEATURES)
    # What the One parameter chart draws at the point, and how far the secant's second point has closed in.
    slope_as: str = option("step", words=("step", "tangent", "secant"))
    closer: int = option(0, int, 0, 4)
    race_details: bool = option(False, bool)
    notation: str = option("wb", words=("wb", "theta", "ab", "school", "hats"))
    present: bool = option(False, bool)
    # The section that is open under the charts.
    section: str = option("none", words=("none", "paper", "table", "results", "code"))


@dataclass(frozen=True, kw_only=True)
class Assignment(Checked):
    """A teacher's task. The goal is to converge, or to get the loss to `goal_loss`, within `goal_steps`."""

    title: str = option("", str, 0, 120)
    instructions: str = option("", str, 0, 4000)
    hide_answer: bool = option(False, bool)
    goal: str = option("none", words=("none", "converge", "loss"))
    goal_steps: int = option(30, int, 0, MAX_STEPS)
    # Half MSE, so that changing the loss cannot meet a goal, unless another loss is fixed: `goals.judged_by`.
    goal_loss: float = option(1.0, float, 0, LARGEST)
    hidden: frozenset[str] = frozenset()


@dataclass(frozen=True, kw_only=True)
class HandIn(Checked):
    """What a student adds to their run. Whether the goal was met is never stored."""

    student: str = option("", str, 0, 80)
    comment: str = option("", str, 0, 2000)


@dataclass(frozen=True, kw_only=True)
class Lab(Checked):
    source: Source
    settings: Settings = field(default_factory=Settings)
    # Runs on the same data that race against the current one.
    pinned: tuple[Settings, ...] = ()
    view: View = field(default_factory=View)
    # The step on show, paused; "play" plays the run from its start.
    step: int | str = option("play", int, 0, MAX_STEPS, words=("play",))
    language: str = option("auto", words=("auto", *LANGUAGES))
    lesson: str = option("", str, 0, 40)
    assignment: Assignment | None = None
    hand_in: HandIn | None = None

    def dataset(self) -> Dataset:
        return self.source if isinstance(self.source, Dataset) else self.source.load()

"""Everything that the panels are drawn from."""

from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

from linreg_app.figures.axes import Spec, colour
from linreg_app.races import LETTERS
from linreg_app.spans import Span
from linreg_app.wording.notation import Notation
from linreg_app.wording.text import Text
from linreg_core.data.dataset import Dataset
from linreg_core.data.sample import sample_rows
from linreg_core.lab import View
from linreg_core.maths.numbers import Rows
from linreg_core.maths.optimizers import plain
from linreg_core.run import Run
from linreg_core.run.sweep import Sweep

MOST_POINTS = 5000
# Larger data are sampled anyway, so fewer points lose nothing and draw sooner.
SAMPLE_POINTS = 2000
# Each drawn point is sent with all of its features.
_MOST_CELLS = 50_000
_DASHES = ([3.0, 2.2], [0.1, 2.0], [4.0, 2.0, 0.1, 2.0])
_samples: WeakKeyDictionary[Dataset, dict[int, Rows]] = WeakKeyDictionary()


def goes_straight_downhill(run: Run) -> bool:
    """Whether each step is the rate times the gradient of the whole loss."""
    return run.descent.optimizer.update is plain and not run.descent.batches


@dataclass(frozen=True)
class Stage:
    # The pinned runs, then the current one.
    runs: tuple[Run, ...]
    view: View
    t: Text
    title: str = ""
    has_task: bool = False
    in_lesson: bool = False
    hidden: frozenset[str] = frozenset()
    answer_hidden: bool = False
    # What stands in the verdict's place meanwhile.
    why_hidden: str = ""
    sweep: Sweep | None = None
    # While points are being drawn, the axes of the data panel.
    canvas: tuple[Span, Span] | None = None
    can_undo: bool = False
    # A lesson's canvas stays until the next question.
    can_finish: bool = True
    # Whether this is the run that the lab opens with, and whether the ending waits for the playhead.
    is_opening: bool = False
    suspense: bool = False
    # While the rate or the line is dragged, the axes stay those of the stage that the drag began on.
    framing: "Stage | None" = None

    @property
    def still(self) -> "Stage":
        """The stage that sets the axes."""
        return self.framing or self

    def frames_like(self, other: "Stage") -> bool:
        """Whether these axes mean the same for `other`: it differs in nothing but the rate and the start."""
        dragged = {name: getattr(self.run.settings, name) for name in ("learning_rate", "start")}
        ours = (self.run.dataset, self.view, self.t, self.run.settings)
        return ours == (other.run.dataset, other.view, other.t, replace(other.run.settings, **dragged))

    @property
    def run(self) -> Run:
        return self.runs[-1]

    @property
    def current(self) -> int:
        return len(self.runs) - 1

    @property
    def racing(self) -> bool:
        return len(self.runs) > 1

    @property
    def ending_hidden(self) -> bool:
        """Whether what holds still in a chart must keep quiet about how the run ends."""
        return self.answer_hidden or self.suspense

    @property
    def size(self) -> float:
        return 1.5 if self.view.present else 1.0

    @cached_property
    def notation(self) -> Notation:
        return Notation.of(self.run, self.view.notation)

    @cached_property
    def shown_rows(self) -> Rows:
        dataset = self.run.dataset
        most = MOST_POINTS if len(dataset.y) <= MOST_POINTS else SAMPLE_POINTS
        most = min(most, _MOST_CELLS // len(self.run.weights))
        samples = _samples.setdefault(dataset, {})
        if most not in samples:
            samples[most] = sample_rows(dataset, most)
        return samples[most]

    def allows(self, control: str) -> bool:
        return control not in self.hidden

    def zoom_key(self, *axes: object) -> str:
        """Names what a chart's axes mean; a zoom lasts while this stays the same."""
        return repr((self.canvas or self.run.dataset.digest, *axes))

    def letter(self, index: int) -> str:
        return LETTERS[index]

    def colour_name(self, index: int) -> str:
        return "run" if index == self.current else f"pinned-{index}"

    def ink(self, index: int, width: float, **more: object) -> Spec:
        return {"color": colour(self.colour_name(index)), "width": width * self.size, **more}

    def stroke(self, index: int, width: float) -> Spec:
        """A run's line: pinned runs differ in dash as well as colour."""
        return self.ink(index, width, dash=None if index == self.current else _DASHES[index])

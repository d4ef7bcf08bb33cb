"""A run in the making, worked at in slices of time."""

from linreg_core.data.dataset import Dataset
from linreg_core.maths.stopping import Outcome
from linreg_core.run.frames import Recorder
from linreg_core.run.plan import plan
from linreg_core.run.result import Run
from linreg_core.run.slices import for_about
from linreg_core.settings import Settings


class Job:
    """A run in progress. How it is sliced never changes its result. Bad input raises on creation."""

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        self._plan = plan(dataset, settings)
        self.step_budget = self._plan.budget
        self._stretches = self._plan.referee().stretches()
        self._recorder = Recorder(self._plan.descent)
        self._outcome: Outcome | None = None

    @property
    def steps_done(self) -> int:
        return self._recorder.steps

    def advance(self, seconds: float) -> bool:
        """Work for about `seconds`, always making some progress. True once the run is over."""
        for stretch in for_about(seconds, self._stretches):
            self._recorder.add(stretch)
            self._outcome = stretch.outcome
        return self._outcome is not None

    def result(self) -> Run:
        """The finished run or, before that, the run that `steps=steps_done` would have given."""
        recording = self._recorder.recording()
        if self._outcome:
            return Run(self._plan, recording, self._outcome)
        shortened = self._plan.but(steps=self.steps_done)
        return Run(shortened, recording, shortened.referee().outcome_on(self._recorder.point))


def run_dataset(dataset: Dataset, settings: Settings) -> Run:
    job = Job(dataset, settings)
    job.advance(float("inf"))
    return job.result()

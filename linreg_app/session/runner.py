"""The runs that a lab needs, worked out a slice at a time so that the page stays responsive."""

import math
import time
from dataclasses import replace

from linreg_core.data.dataset import Dataset
from linreg_core.goals import Assessment
from linreg_core.lab import Assignment, Lab
from linreg_core.run import Job, Run
from linreg_core.run.sweep import Sweep, can_sweep
from linreg_core.settings import Settings


class Runner:
    def __init__(self, lab: Lab, dataset: Dataset, earlier: "Runner | None" = None) -> None:
        """Plan the work for `lab`, keeping what `earlier` has done of it and abandoning the rest."""
        kept = earlier if earlier and earlier.dataset == dataset else None
        self.dataset: Dataset = kept.dataset if kept else dataset
        self.order = (*lab.pinned, lab.settings)
        self._work: dict[Settings, Job | Run] = {
            settings: (kept and kept._work.get(settings)) or Job(self.dataset, settings)
            for settings in self.order
        }
        # A sweep tries every rate, so choosing one does not outdate it.
        wanted = lab.view.progress_panel == "sweep" and can_sweep(lab.settings)
        swept = replace(lab.settings, learning_rate="auto") if wanted else None
        self._swept: Settings | None = swept
        self.sweep: Sweep | None = None
        self._sweeping: bool = swept is not None
        if kept and kept._swept == swept:
            self.sweep, self._sweeping = kept.sweep, kept._sweeping
        elif swept:
            self.sweep = Sweep(self.dataset, swept)
        # The words have no bearing on the goal, and typing them should not start its check again.
        task = lab.assignment
        self._goal: Assignment | None = (
            replace(task, title="", instructions="") if task and task.goal != "none" else None
        )
        same = kept and (kept._goal, kept.order[-1]) == (self._goal, lab.settings)
        self._assessment: Assessment | None = kept._assessment if kept and same else None
        # Whether the student has stopped the check of the goal.
        self.goal_put_off: bool = bool(kept and same and kept.goal_put_off)

    @property
    def job(self) -> Job | None:
        """The run being worked out now."""
        return next((work for work in self._work.values() if isinstance(work, Job)), None)

    @property
    def runs(self) -> tuple[Run, ...]:
        """The pinned runs and then the current one; empty until all are finished."""
        runs = tuple(work for settings in self.order if isinstance(work := self._work[settings], Run))
        return runs if len(runs) == len(self.order) else ()

    @property
    def assessment(self) -> Assessment | None:
        """The current run against the assignment's goal, once there are both."""
        if self._goal and self.runs and not self._assessment:
            self._assessment = Assessment(self._goal, self.runs[-1])
        return self._assessment

    @property
    def assessing(self) -> Assessment | None:
        assessment = self.assessment
        return assessment if assessment and not (assessment.finished or self.goal_put_off) else None

    @property
    def finished(self) -> bool:
        """Whether there is a picture to show. Fixes may still be being tried."""
        return self.job is None and not self._sweeping and not self.assessing

    def advance(self, seconds: float, on_fixes: float = math.inf) -> None:
        """Work for about `seconds`, of which at most `on_fixes` go to trying the current run's fixes."""
        deadline = time.perf_counter() + seconds
        while not self.finished and (left := deadline - time.perf_counter()) > 0:
            if job := self.job:
                if job.advance(left):
                    self._work = {
                        key: job.result() if work is job else work for key, work in self._work.items()
                    }
            elif assessment := self.assessing:
                assessment.advance(left)
            elif self.sweep:
                self._sweeping = not self.sweep.advance(left)
        if self.finished and (left := min(on_fixes, deadline - time.perf_counter())) > 0:
            self.runs[-1].advisor.advance(left)

    def put_off_goal(self, put_off: bool = True) -> None:
        """Stop checking the goal, or carry on from where that was stopped."""
        self.goal_put_off = put_off

    def stop(self) -> tuple[Settings, ...]:
        """End the run in hand where it stands, and allow those that wait no more steps than it took.

        Returns the settings that give just those runs.
        """
        job = self.job
        assert job, "only a run in hand can be stopped"
        stopped = job.result()
        cut = {
            settings
            for settings, work in self._work.items()
            if work is job or (isinstance(work, Job) and work.step_budget > stopped.steps)
        }
        self._work[stopped.settings] = stopped
        return tuple(replace(one, steps=stopped.steps) if one in cut else one for one in self.order)

"""Dataset + Settings -> Run, all at once or in slices of time."""

from linreg_core.run.job import Job, run_dataset
from linreg_core.run.result import Run

__all__ = ["Job", "Run", "run_dataset"]

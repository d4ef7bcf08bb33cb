"""Seeded runs on absolute error and Huber loss: each finding against the rows, and each fix pressed."""

from collections import Counter
from dataclasses import replace

import numpy as np

from linreg_app.wording.text import Text
from linreg_app.wording.verdict import explain, verdict
from linreg_core.run import Run, run_dataset
from tests.campaign.cases import run_of
from tests.campaign.truth import Truth


class RobustTruth(Truth):
    """The best fit is the lab's own, which other tests hold to SciPy's."""

    def loss(self, parameters):
        sizes, delta = np.abs(self.predict(parameters) - self.y), self.settings.huber_delta
        if self.settings.loss == "huber":
            sizes = np.where(sizes <= delta, sizes**2 / 2, delta * (sizes - delta / 2))
        return sizes.mean(axis=-1) + self.settings.ridge / 2 * np.square(parameters[..., 1:]).sum(axis=-1)

    def excess(self, parameters):
        """The loss above the best, as a share of what a miss by the spread of y costs."""
        strength = min(self.settings.huber_delta, self.spread) if self.settings.loss == "huber" else 1
        return (self.loss(parameters) - self.run.exact.loss) / self.spread / strength

    def close(self):
        return self.excess(self.run.parameters) < 0.005

    def hops(self):
        """In its last steps the run goes back on itself."""
        points = self.run.window(self.run.steps - min(self.run.steps // 4, 2000), 2001).points
        return (
            np.linalg.norm(points[-1] - points[0])
            < 0.7 * np.linalg.norm(np.diff(points, axis=0), axis=1).sum()
        )

    def never_settles(self):
        return self.hops() and self.instead(steps=2 * self.run.steps).outcome != "converged"


CLAIMS = {
    "near_corner": lambda one: one.close() and one.never_settles() and not one.settings.decay,
    "settled": lambda one: one.close() and (one.on_batches or one.hops()),
    "corner": lambda one: one.settings.loss == "absolute" and one.never_settles(),
    "overshoot": lambda one: one.settings.loss == "huber" and one.hops(),
    "jitter": lambda one: one.settings.optimizer in ("rmsprop", "adam") and one.hops(),
    "noise_floor": lambda one: one.on_batches and one.hops(),
    "too_large": lambda one: one.run.outcome == "diverged" or one.excess(one.tail()).max() > 0.1,
    "fading_rate": lambda one: one.rate_at_the_end() <= one.run.learning_rate / 5,
    "badly_scaled": lambda one: one.condition() > 9 * one.condition(scale="standard"),
    "far_start": lambda one: one.excess(one.run.frames.parameters[0]) > 3,
}


def robust_run_of(seed: int) -> Run:
    delta = (1.0, 1.0, 0.1, 30.0)[seed // 2 % 4]
    return run_of(seed, **({"loss": "huber", "huber_delta": delta} if seed % 2 else {"loss": "absolute"}))


def faults(seed: int, counts: Counter) -> list[str]:
    run = robust_run_of(seed)
    truth, lead = RobustTruth(run), verdict(run, Text("en"))
    found = [code for code in run.findings if code in CLAIMS and not CLAIMS[code](truth)]
    counts.update(["runs", *run.findings])
    if run.learning_rate_limit is not None or run.condition_number is not None:
        found.append("a limit")
    if run.outcome == "diverged" and not run.settings.ridge:
        found.append("diverged with a bounded gradient")
    if lead.tone == "good" and not truth.close():
        found.append("a good tone")
    if lead.tone != "good" and not truth.close():
        counts.update(["failed", *["failed with a fix"] * bool(lead.fix)])
    for one in explain(run, Text("zh")):
        if one.fix:
            counts["fixes"] += 1
            if not RobustTruth(run_dataset(run.dataset, replace(run.settings, **one.fix))).close():
                found.append(f"the fix {one.fix}")
    return found

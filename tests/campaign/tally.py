"""Many seeded runs: is each sentence true, and does each button do what it is there for?"""

from collections import Counter
from dataclasses import dataclass, field, replace

from linreg_app.wording.text import Text
from linreg_app.wording.verdict import explain, verdict
from linreg_core.run import run_dataset
from tests.campaign.cases import run_of
from tests.campaign.claims import false_claims
from tests.campaign.truth import Truth


@dataclass
class Tally:
    counts: Counter = field(default_factory=Counter)
    # Each with its seed.
    false: list = field(default_factory=list)
    unhelpful: list = field(default_factory=list)
    # For the runs that failed and got no fix, the code of the verdict.
    unfixed: Counter = field(default_factory=Counter)

    def add(self, seed: int) -> None:
        run, t = run_of(seed), Text("en")
        truth, lead = Truth(run), verdict(run, t)
        said = [lead, *explain(run, t)]
        self.counts["runs"] += 1
        for sentence in {one.sentence for one in said}:
            self.counts["sentences"] += 1
            if phrases := false_claims(sentence, truth):
                self.false.append((seed, sentence, phrases))
        for fix in {repr(one.fix): one.fix for one in said if one.fix}.values():
            result = _pressed(truth, fix)
            self.counts.update(["fixes", result])
            if result == "unhelpful":
                self.unhelpful.append((seed, fix))
        if not _succeeded(truth):
            for group in ["failed", *["failed on a line"] * (len(run.weights) == 1)]:
                self.counts.update([group, *[f"{group} with a fix"] * bool(lead.fix)])
            self.unfixed.update([lead.code] * (not lead.fix))
            if lead.tone == "good":
                self.false.append((seed, lead.sentence, ["a good tone"]))


def tally(seeds) -> Tally:
    found = Tally()
    for seed in seeds:
        found.add(seed)
    return found


def _pressed(before: Truth, fix) -> str:
    run = before.run
    after = Truth(run_dataset(run.dataset, replace(run.settings, **fix)))
    if {"optimizer", "batch_size"} & fix.keys() or not _succeeded(after):
        return "unhelpful"
    if after.run.outcome == "converged":
        return "converged"
    closer = "degree" in fix or after.gap(after.run.parameters) < after.gap(run.parameters)
    if not (_stochastic(after) and closer):
        return "unhelpful"
    return "settled" if after.run.distance <= 0.01 else "settled but for a small parameter"


def _stochastic(truth: Truth) -> bool:
    return truth.on_batches or truth.settings.optimizer in ("rmsprop", "adam")


def _succeeded(truth: Truth) -> bool:
    """Converged, or within 1% if the method is one that seldom converges."""
    lenient = truth.run.outcome == "converged" or _stochastic(truth)
    return truth.gap(truth.run.parameters) <= (0.01 if lenient else 1e-6)

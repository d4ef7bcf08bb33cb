"""Seeded runs on classroom-like data, with every setting varied: is each sentence true, and each fix a help?

Each phrase is checked by `tests/campaign`, which works the facts out again from the rows. A run succeeds if
it converges or, on mini-batches or with RMSProp or Adam, [settles close](maths.md#settling-close).
"""

import sys
from collections.abc import Iterator

from benchmarks.report import Result
from tests.campaign.tally import tally

SEEDS = range(100_000, 103_000)


def measure() -> Iterator[Result]:
    found = tally(SEEDS)
    for miss in (*found.false, *found.unhelpful):
        print(*miss, file=sys.stderr)
    counts = found.counts
    yield Result(
        f"False sentences, of {counts['sentences']:,} in {counts['runs']:,} runs",
        "",
        len(found.false),
        at_most=0,
    )
    shares = {result: 100 * counts[result] / counts["fixes"] for result in counts}
    helped = 100 - shares.get("unhelpful", 0)
    yield Result(f"Fixes that succeed at one press, of {counts['fixes']:,}", "%", helped, at_least=98)
    yield Result("The same, holding small parameters to 1% too", "%", shares["converged"] + shares["settled"])
    yield Result("Fixes that converge outright", "%", shares["converged"])
    for group, words in (
        ("failed", "Failed runs"),
        ("failed on a line", "Failed runs of one column at degree 1"),
    ):
        share = 100 * counts[f"{group} with a fix"] / counts[group]
        yield Result(f"{words} whose verdict has a fix, of {counts[group]:,}", "%", share)

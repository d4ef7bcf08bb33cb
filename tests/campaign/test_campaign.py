"""A slice of the campaign that `python -m benchmarks verdicts` runs in full."""

from collections import Counter

import pytest

from linreg_core import fit
from tests.campaign.claims import false_claims
from tests.campaign.robust import faults
from tests.campaign.tally import tally
from tests.campaign.truth import Truth


def test_every_sentence_is_true_and_every_fix_helps():
    found = tally(range(50))
    assert (found.false, found.unhelpful) == ([], [])
    assert found.counts["failed with a fix"] >= 0.7 * found.counts["failed"] > 20


def test_absolute_error_and_huber_loss():
    counts = Counter()
    assert {seed: found for seed in range(53, 73) if (found := faults(seed, counts))} == {}
    assert counts["fixes"] >= 10


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"batch_size": 1, "learning_rate": 1.3}, "the fit keeps jittering near the best one"),
        ({"optimizer": "rmsprop", "learning_rate": 100, "steps": 400}, "so descent crawls"),
        (
            {"batch_size": 1, "decay": 1e-5},
            "the decay cut the rate from 0.2 to 0.1875 before the fit got there",
        ),
        ({"ridge": 1e6}, "the columns are so alike that the loss is a ravine"),
        ({"optimizer": "adam"}, "gradient descent found the best fit"),
        ({"steps": 5}, "a parameter is still off by 7%"),
        ({"steps": 5}, "Words that nothing checks."),
    ],
)
def test_a_false_sentence_is_caught(settings, sentence):
    assert false_claims(sentence, Truth(fit([1, 2, 3], [2, 3, 7], **settings)))

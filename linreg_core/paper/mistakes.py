"""Where a step lands when it is worked rightly, and when it is worked with each well-known slip."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from linreg_core.maths.numbers import Array
from linreg_core.paper.worked import WorkedStep

Way = Literal[
    "correct",
    "wrong_sign",
    # The derivative was not multiplied by the learning rate.
    "no_rate",
    # The sums were not divided by the number of rows.
    "no_mean",
    # The sums over some of the rows were divided by the number of all of them.
    "all_rows",
    "twice_too_far",
    "half_as_far",
    # The answers, or the derivatives, are in each other's places.
    "swapped",
    # One parameter was updated before another's derivative was worked out.
    "intercept_first",
    "weight_first",
    # The plain rule was used in place of the optimizer's own.
    "plain_rule",
    "unchanged",
    # The errors were used as they are, where the loss takes their sign or caps them.
    "squared_loss",
]


@dataclass(frozen=True, eq=False)
class Step:
    """A worked step, and what else it takes to work it from other numbers."""

    worked: WorkedStep
    # How the gradient of the step's own rows changes as the parameters go from one point to another.
    bend: Callable[[Array, Array], Array]
    # How much more the gradient would be if the errors were squared.
    squaring: Array
    # 1 for a model without an intercept.
    first: int
    # The numbers of training rows and of all rows.
    totals: tuple[int, int]
    # How many times the plain rule's move a change of the gradient makes.
    response: float

    def move(self, gradient: Array, rate: float) -> Array:
        worked = self.worked
        if worked.plain:
            return -rate * gradient
        return worked.move * (rate / worked.rate) - rate * self.response * (gradient - worked.gradient)

    def slips(self, before: Array, gradient: Array, rate: float) -> Iterator[tuple[Way, Array]]:
        worked, move = self.worked, self.move(gradient, rate)
        yield "unchanged", before
        yield "wrong_sign", before - move
        yield "no_rate", before - gradient if worked.plain else before + move / rate
        for order in _other_orders(self.first, len(before)):
            yield "swapped", (before + move)[order]
            yield "swapped", before + move[order]
        if self.squaring.any() and self.response:
            yield "squared_loss", before + self.move(gradient + self.squaring, rate)
        if not worked.plain:
            yield "plain_rule", before - rate * gradient
            return
        from_rows = -rate * (gradient - worked.ridge)
        yield "no_mean", before + move + (worked.count - 1) * from_rows
        for total in set(self.totals) - {worked.count}:
            yield "all_rows", before + move + (worked.count / total - 1) * from_rows
        for slipped in (move, from_rows):
            yield "twice_too_far", before + move + slipped
            yield "half_as_far", before + move - slipped / 2

        def in_turn(*turns: int | slice) -> Array:
            point = before.copy()
            for turn in turns:
                point[turn] -= rate * (gradient + self.bend(before, point))[turn]
            return point

        free = range(self.first, len(before))
        yield "weight_first" if self.first else "intercept_first", in_turn(*free)
        yield "weight_first", in_turn(*reversed(free))
        yield "intercept_first", in_turn(0, slice(1, None))
        yield "weight_first", in_turn(slice(1, None), 0)


def _other_orders(first: int, width: int) -> Iterator[list[int]]:
    """The intercept written last, and any two of the first few parameters exchanged."""
    if not first:
        yield [*range(1, width), 0]
    for one, other in combinations(range(first, min(width, 4)), 2):
        order = list(range(width))
        order[one], order[other] = other, one
        yield order

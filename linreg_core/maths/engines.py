"""Who takes which steps: the textbook wherever it is quick enough, and an accelerator elsewhere.

That, and a block's length, depend only on the step where the block starts. So replaying from any
saved `State` gives the same numbers to the last bit.
"""

import sys
from collections.abc import Iterator
from itertools import repeat

import numpy as np

from linreg_core.maths import losses
from linreg_core.maths.batches import Feed
from linreg_core.maths.blocks import Block, Engine, State
from linreg_core.maths.descent import Descent
from linreg_core.maths.quadratic import accelerator

# A classroom's table has at most this many numbers, rows × parameters.
SMALL_TABLE = 3000
# On such a table, leaps take over from this step. Until then a run takes about a millisecond.
TEXTBOOK_STEPS = 512
_FIRST_BLOCK = 32


def starts_on_rows(descent: Descent) -> bool:
    """Whether the run's first steps come from the table's own rows. Without leaps, all then do."""
    problem = descent.problem
    small = len(problem.train_rows) * len(descent.start.point) <= SMALL_TABLE
    # Methods without a stable limit magnify the last bit, so a link to one needs the same sums for ever.
    forgiving = descent.optimizer.stable_below is not None
    return (
        bool(descent.batches) or not problem.quadratic or (small and forgiving and problem.rows_keep_digits)
    )


def blocks(descent: Descent, state: State, until: int = sys.maxsize) -> Iterator[Block]:
    """Short blocks first, since most runs are short. Each ends on a multiple of its length."""
    problem, method, longest = descent.problem, descent.method, longest_block(descent)
    from_rows = starts_on_rows(descent)
    engine = on_rows(descent) if from_rows else accelerator.reduced(problem, method)
    # The methods with a limit are those whose every step is the same matrix, and so can leap.
    may_leap = descent.limit is not None
    while state.step < until:
        # Overflow is how divergence looks, and is judged like any other result.
        with np.errstate(all="ignore"):
            if may_leap and state.step >= (TEXTBOOK_STEPS if from_rows else _FIRST_BLOCK):
                engine, may_leap = accelerator.leaping(problem, method, descent.rate), False
            block = engine(state, min(max(_FIRST_BLOCK, state.step), longest, until - state.step))
        yield block
        state = block.end


def on_rows(descent: Descent) -> Engine:
    """The textbook's generator, on mini-batches or on the whole table at every step."""
    problem, follow = descent.problem, descent.method.follow
    gradient = losses.gradient_of(problem.loss_function, problem.penalty)
    if descent.batches:
        feed = Feed(problem, descent.batches)
        return lambda start, count: follow(gradient, feed.take(start.step, count), start)
    table = problem.descent_rows(slice(None))
    return lambda start, count: follow(gradient, repeat(table, count), start)


def longest_block(descent: Descent) -> int:
    """A power of two that keeps a block to a few milliseconds and a megabyte or two."""
    if descent.limit is not None:
        steps = min(2**14, 2**17 // descent.state_size)
    elif not (descent.batches or descent.problem.quadratic):
        steps = min(128, max(descent.problem.affordable_steps // 256, 2))
    else:
        steps = min(512, 2**17 // (len(descent.start.point) * descent.batches.size if descent.batches else 1))
    return 1 << max(steps.bit_length() - 1, 0)

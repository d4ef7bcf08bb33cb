"""The automatic rate of a loss whose pulls do not fade as the fit comes near.

At a corner the steps stay long, so the rate decides both how soon the run arrives and how widely it
hops once there. It is made small enough to end close, but never too small to arrive in time.
"""

import numpy as np

from linreg_core.maths.numbers import EPSILON, Array, length
from linreg_core.maths.optimizers import OPTIMIZERS
from linreg_core.maths.quadratic.problem import Problem
from linreg_core.maths.quadratic.rates import batch_size, extreme_curvatures, friction
from linreg_core.settings import Settings

# A hop should move the predictions by no more than this share of the spread of y.
_HOP = 0.001


def corner_rate(
    problem: Problem, x: Array, errors: Array, for_squares: float, settings: Settings, start: Array
) -> float:
    """`errors` are the best fit's on the rows `x`, and `for_squares` is the rate that half MSE would get."""
    loss, (curvatures, directions) = problem.loss_function, problem.curvatures
    (steepest, flattest), size = extreme_curvatures(problem), batch_size(problem, settings)
    way = np.abs(directions @ (start - problem.optimum))
    spread = problem.y_spread or float(length(way * np.sqrt(curvatures))) or 1.0
    typical = float(np.median(np.abs(errors)))
    # Rows at the bottom of their cost. Near the best fit, only their pulls change.
    bottom = np.abs(errors) <= loss.width + 1e-6 * typical + 64 * EPSILON * spread
    share = max(float(bottom.mean()), 1 / len(errors))
    steps = problem.affordable_steps if not size else min(problem.affordable_steps, 20_000)

    if OPTIMIZERS[settings.optimizer].stride:
        # These rules move about one rate a step, whatever the loss.
        if loss.width > 0.1 * typical and loss.width > _HOP * spread and not size:
            return for_squares
        return min(for_squares, max(_HOP * spread / np.sqrt(steepest), 5 * float(way.max()) / steps))

    # The sum of rate × strength over the steps that it takes to get near, and then to close in.
    journey = float((way / np.sqrt(curvatures)).max())
    closing = 10 * max(typical, 0.01 * spread) / flattest
    if size:
        gentle = 1e-5 * size * spread * spread / max(typical, 0.01 * spread) / steepest
    else:
        gentle = min(_HOP * spread / share, 0.1 * spread) / steepest
    # A hop of more than a tenth of the spread is no price to pay for closing in.
    needed = max(3 * journey / steps, min(3 * closing / steps, 0.1 * spread / steepest))
    hopping = friction(settings) * max(gentle, needed) / loss.strength
    if problem.ridge:
        hopping = min(hopping, friction(settings) / problem.penalty.max())
    if loss.has_corner:
        return hopping
    if size:
        return min(hopping, for_squares) if for_squares * loss.strength > needed else hopping
    # Huber loss curves no more than half MSE does, so plain descent converges at a rate that suits that.
    safe = max(for_squares, min(for_squares / share, 1.2 * friction(settings) / steepest))
    in_time = safe * loss.strength / friction(settings) * steps > 1.5 * journey
    return max(safe, hopping) if not in_time or hopping > 30 * safe else safe

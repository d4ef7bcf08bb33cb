"""The contours of the loss. A quadratic's are ellipses, and any other's are ellipses stretched to fit."""

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.maths.numbers import Array, finite, length, triangle_of
from linreg_core.maths.quadratic.problem import Problem


@np.errstate(all="ignore")
def level_sets(
    problem: Problem,
    pair: tuple[int, int],
    excess_losses: ArrayLike,
    coordinates: str = "data",
    points: int = 121,
    reach: tuple[float, float] | None = None,
) -> Array:
    """Closed curves (levels, points, 2) on which the loss is `excess_losses` above its least.

    The two parameters of `pair` vary, in "data" or "descent" coordinates, and the others stay at the
    optimum. `reach` is how far the picture extends from the optimum along each. A valley much longer
    than that, or endless, is cut off outside the picture, which spends the points where they show.
    """
    in_data = coordinates == "data"
    centre = (problem.exact.parameters if in_data else problem.optimum)[list(pair)]
    columns = (problem.data_squares if in_data else problem.squares).rows[:, list(pair)]
    excess = np.maximum(np.atleast_1d(excess_losses), 0)
    radii = problem.reach_of(excess)[:, None]
    sizes = length(columns, axis=0)
    if reach is None:
        window = np.where(sizes > 0, radii.max() / sizes, 0) + np.abs(centre)
    else:
        window = np.array(reach, dtype=np.float64)
    window[window <= 0] = 1

    # The loss rises by ½((a·u + b·v)² + (c·v)²), with v the parameter that runs along the valley.
    # Working from the rows, not the Hessian, keeps c where its square would be lost to rounding.
    order = [0, 1] if sizes[0] * window[0] >= sizes[1] * window[1] else [1, 0]
    (a, b), (_, c) = triangle_of(columns[:, order])
    if not a:
        return np.tile(centre, (len(radii), points, 1))
    endless = abs(c) <= 1e-14 * abs(b) and not problem.ridge and problem.solution.rank < len(problem.means)
    c = 0.0 if endless else abs(c)
    longest = 4 * window[order[1]] if reach is not None or not c else np.inf
    half_lengths = np.minimum(radii / c if c else np.full_like(radii, np.inf), longest)

    angles = np.linspace(0, 2 * np.pi, points)
    along = half_lengths * np.sin(angles)
    share = np.minimum(np.abs(c * along) / np.where(radii > 0, radii, 1), 1)
    across = radii * np.sqrt(1 - share * share) * np.where(np.cos(angles) < 0, -1, 1)
    offsets = np.stack([(across - b * along) / a, along], axis=-1)[..., order]
    rays = np.zeros((*offsets.shape[:-1], len(problem.optimum)))
    rays[..., list(pair)] = offsets
    outside = np.nan_to_num(8 / np.abs(offsets / window).max(axis=-1), posinf=1)
    stretches = problem.stretch_to(excess, problem.to_descent(rays) if in_data else rays, outside)
    return np.asarray(finite(centre + offsets * stretches[..., None]))

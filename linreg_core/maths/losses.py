"""The loss that a run follows downhill, as the gradient function that `textbook.descend` is given.

J = Σ (b + w·x − y)² / 2m + (λ/2)‖w‖²        (twice that for the loss "mse")

The generator knows a loss only by that function, so any other loss begins here. These two are
quadratic, which the package of that name and the accelerator in `engines` rely on.
"""

from linreg_core.maths import textbook
from linreg_core.maths.numbers import Array

# How many times half the mean squared error each loss is.
FACTORS = {"half-mse": 1.0, "mse": 2.0}


def gradient_of(loss: str, penalty: Array) -> textbook.Gradient:
    """Ridge pulls each parameter towards zero, with a force of its `penalty` times its size."""
    factor = FACTORS[loss]

    def doubled(x: Array, y: Array, point: Array) -> Array:
        return 2 * textbook.gradient(x, y, point)

    def with_ridge(x: Array, y: Array, point: Array) -> Array:
        return factor * textbook.gradient(x, y, point) + penalty * point

    return with_ridge if penalty.any() else doubled if factor == 2 else textbook.gradient

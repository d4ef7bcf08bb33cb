"""Thousands of steps at once, for rules that only add and scale.

With a constant rate and a full batch, such a rule multiplies (point, memory, 1) by the same matrix
at every step. We learn the matrix by trying the rule, so the rule is still written only once.
"""

import numpy as np

from linreg_core.maths.numbers import LARGEST_PRODUCT, Array
from linreg_core.maths.optimizers import Optimizer

_LONGEST_LEAP = 4096


def step_matrix(
    optimizer: Optimizer, rate: float, mu: float, hessian: Array, gradient_at_zero: Array
) -> Array:
    """The matrix M for which one step is state → M @ state."""
    arrays = 1 + len(optimizer.remembers)
    # One trial for each basis vector of (point, memory), and a last one for the constant 1.
    trials = np.eye(len(hessian) * arrays + 1)
    point, *memory = np.split(trials[:, :-1], arrays, axis=1)
    gradient = point @ hessian + trials[:, -1:] * gradient_at_zero
    point, remembered = optimizer.update(point, gradient, rate, tuple(memory), 1, mu)
    return np.hstack([point, *remembered, trials[:, -1:]]).T


def squarings(matrix: Array) -> list[Array]:
    """M, M², M⁴, ..., up to the most steps that one product should make."""
    powers = [np.ascontiguousarray(matrix)]
    while 2 ** len(powers) <= min(LARGEST_PRODUCT // matrix.size, _LONGEST_LEAP):
        powers.append(powers[-1] @ powers[-1])
    return powers


def leap(powers: list[Array], state: Array, steps: int) -> Array:
    """`state` and the next `steps` states, a column each. Mᵏ turns the latest k into the next k."""
    states = np.empty((len(state), steps + 1))
    states[:, 0] = state
    known = 1
    while known <= steps:
        doublings = min(known.bit_length(), len(powers)) - 1
        source, new = known - 2**doublings, min(2**doublings, steps + 1 - known)
        np.matmul(powers[doublings], states[:, source : source + new], out=states[:, known : known + new])
        known += new
    return states

"""Tests of whether a state is optimal. "Converged" rests on these, and on no iteration count.

The main one is a duality bound. Let d solve H·d = −g, where H is the Hessian of a sample in
which each row counts at most c times. Moving each such row's probabilities by its count times their
linear change under d cancels the gradient. If the results are still positive, an optimum exists and
its cost is at most about c·(−g·d)/2 lower. On separable data −g·d also tends to 0, but d always
changes some log-odds by 1 or more, which takes a probability to 0.
"""

import math

import numpy as np

from neuronbayes.perceptron.solvers.objective import MAX_SCORE_CHANGE, NEGLIGIBLE, Objective, State
from neuronbayes.perceptron.solvers.preconditioners import InverseHessian
from neuronbayes.validation import Floats

MIN_RESIDUAL = 1e-8  # a row with less is saturated: it has less loss than the tolerance


def is_bounded_by_hessian(objective: Objective, state: State, inverse: object) -> bool:
    """Test the duality bound with a coupled inverse Hessian, of any sample and at any point."""
    if not (isinstance(inverse, InverseHessian) and inverse.matrix.ndim == 2):
        return False
    sample, (point, _, gradient) = inverse.objective, state
    step = -sample.stride * inverse(gradient)
    if point is not inverse.point:  # a curvature falls no faster than exp(−|Δ log-odds|)
        drift = sample.compute_max_change(inverse.point, point - inverse.point)
        step *= np.exp(drift * min(len(point), 2))
    null_space = sample.null_space  # the sample's linear dependences must hold in every row
    return (
        float(-np.vdot(gradient, step)) / 2 < objective.tolerance
        and sample.is_rank_clear
        and inverse.is_well_conditioned()
        and sample.compute_max_change(inverse.point, step) < MAX_SCORE_CHANGE
        and (
            null_space is None
            or all((abs(null_space.T @ b[0]) < NEGLIGIBLE).all() for b in objective.get_blocks())
        )
    )


def is_bounded_by_penalty(objective: Objective, state: State, spread: Floats) -> bool:
    """Test gap ≤ ‖g‖²/2λ, allowing for the biases' own gap and their effect, by `spread`, on g."""
    if not objective.is_penalized:
        return False
    g = np.abs(state.gradient)
    terms = (g[:, :-1] + g[:, -1:] * spread) ** 2 / objective.penalty[:-1]
    return bool(terms.sum() / 2 + g[:, -1] @ g[:, -1] < objective.tolerance)


def is_stationary(objective: Objective, state: State) -> bool:
    """Test the gradient on the scale of the unsaturated rows, which no outlier can mask."""
    spread, origin = np.zeros_like(objective.center), None
    for (design, _, _), residuals in objective.get_residuals(state.point):
        if len(rows := design[:-1, np.abs(residuals).max(axis=0) > MIN_RESIDUAL].T):
            origin = rows[0] if origin is None else origin
            spread += np.abs(rows - origin).sum(axis=0)
    if origin is None:
        return bool(state.cost < objective.tolerance)
    gradient = np.abs(state.gradient[:, :-1] - state.gradient[:, -1:] * origin)
    return bool((gradient <= math.sqrt(NEGLIGIBLE) * spread).all(where=spread > 0))


def is_precise(objective: Objective, state: State) -> bool:
    """Test that rounding the scores changes the cost by less than the tolerance."""
    errors, blocks = np.spacing(abs(state.point)), objective.get_residuals(state.point)
    return bool(sum(np.vdot(errors @ abs(b[0]), abs(r)) for b, r in blocks) < objective.tolerance)

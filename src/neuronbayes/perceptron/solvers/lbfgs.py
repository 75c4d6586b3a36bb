"""Preconditioned L-BFGS: on a sample of the rows, then on all in float32, then in float64.

The numbers here affect only speed, since `run` verifies the result against the objective's
tolerance. They were measured with tests/benchmarks/fit.py. Work is counted in evaluations.
"""

import math
from collections.abc import Callable

import numpy as np

from neuronbayes.perceptron.solvers.line_search import LBFGS_WOLFE, line_search
from neuronbayes.perceptron.solvers.objective import MAX_BLOCK_SIZE, Objective, State
from neuronbayes.perceptron.solvers.optimality import is_bounded_by_hessian, is_bounded_by_penalty
from neuronbayes.perceptron.solvers.preconditioners import (
    MAX_HESSIAN_SIZE,
    invert_diagonal,
    invert_hessian,
)
from neuronbayes.perceptron.solvers.sparse import build_sparse_design
from neuronbayes.validation import Floats, iter_row_blocks

ROWS_PER_FEATURE = 25  # a Hessian from s rows leaves about n/s of the decrement after each step
CHEAP_WORK = 4  # about the number of iterations that a better preconditioner saves
STALE_COST_RATIO = 0.9  # the curvature changes little until the cost does
MAX_PAIRS = 30
MIN_NONZERO_COUNT = 25  # estimates a rare feature's curvature to about 1/√25
DIAGONAL_ROWS = 1500  # estimates a dense feature's curvature to about 5%
MAX_OFFSET = 1e3  # in spreads: centring the results instead of X then loses 3 digits
QUADRATIC_SHARE = 0.01  # with a decrement below this share of the cost, the cost is near quadratic


class History:
    """The last `MAX_PAIRS` steps s and gradient changes y, in ring buffers."""

    def __init__(self, size: int) -> None:
        self.s, self.y = np.empty((2, MAX_PAIRS, size))
        self.curvatures, self.count = np.empty(MAX_PAIRS), 0
        self.inverse = np.zeros((MAX_PAIRS, MAX_PAIRS))  # of sᵢ·yⱼ, with 0 where i is after j

    def append(self, s: Floats, y: Floats) -> float:
        """Return the curvature s·y, and if it is positive store the pair in place of the oldest."""
        if (curvature := float(np.vdot(s, y))) > 0:
            index, self.count = self.count % MAX_PAIRS, self.count + 1
            self.s[index], self.y[index], self.curvatures[index] = s.ravel(), y.ravel(), curvature
            self.inverse[index] = self.inverse[:, index] = 0
            inverse = self.inverse[: self.count, : self.count]
            inverse[:, index] = inverse.dot(self.s[: self.count].dot(self.y[index])) / -curvature
            inverse[index, index] = 1 / curvature
        return curvature

    def compute_step(self, gradient: Floats, precondition: Callable[[Floats], Floats]) -> Floats:
        """Estimate the Newton step by the two-loop recursion, with each loop as one product."""
        if not (count := self.count):
            return -precondition(gradient)
        s, y, inverse = self.s[:count], self.y[:count], self.inverse[:count, :count]
        alphas, last = inverse.dot(s.dot(gradient.ravel())), (count - 1) % MAX_PAIRS
        step = precondition(alphas.dot(y).reshape(gradient.shape) - gradient)
        last_y = y[last].reshape(gradient.shape)
        step *= self.curvatures[last] / np.vdot(last_y, precondition(last_y))
        betas = (self.curvatures[:count] * alphas + y.dot(step.ravel())).dot(inverse)
        return np.asarray(step - betas.dot(s).reshape(step.shape))


class Lbfgs:
    """Minimise `objective` as far as is cheaper than Newton's method."""

    def __init__(self, objective: Objective) -> None:
        (m, n), K, size = objective.X.shape, objective.class_count, objective.size
        self.full, self.iterations = objective.select_rows(dtype=np.float64), 0
        self.inspect_columns()
        min_rows = max(ROWS_PER_FEATURE * n * (K // 2), min(80 * n, 3000))
        self.sample = self.select_sample(max(min_rows, min(m // 15, 300 * n * K)))
        self.coupled_work = self.estimate_work(size, len(self.sample.X))
        self.is_coupled = K == 2 or self.coupled_work < CHEAP_WORK
        block_work = self.estimate_work(n + 1, len(self.sample.X), K)
        self.hessian_work = self.coupled_work if self.is_coupled else block_work
        self.is_diagonal, self.refresh_cost = self.hessian_work > CHEAP_WORK, math.inf
        self.max_iterations = min(25 + 8 * self.estimate_work(size, m), 2000)  # 8 Newton steps
        self.precondition: Callable[[Floats], Floats] = np.copy
        self.history = History(objective.score_count * (n + 1))

    def inspect_columns(self) -> None:
        """Use X itself in float64, and a sparse copy in float32, where the probed rows allow."""
        full, self.sparse = self.full, None
        (m, n), K, distances = full.X.shape, full.class_count, abs(full.probe - full.center)
        self.spread = np.add.reduce(distances) / len(distances)
        has_offset = abs(full.center) > MAX_OFFSET * self.spread
        is_mostly_zero = np.add.reduce(distances > 0) < 4
        has_offset[full.constant_columns] = is_mostly_zero[full.constant_columns] = False
        full.uses_views, self.sparse_columns = not has_offset.any(), is_mostly_zero.nonzero()[0]
        self.evaluation_ns = 6e4 + m * (0.3 * n + (0.03 * n + 6) * K)
        is_sparse = 2 * len(self.sparse_columns) > n and m * n > MAX_BLOCK_SIZE
        if is_sparse and (design := build_sparse_design(full.X, full.center, full.score_count)):
            self.sparse = full.select_rows()
            self.sparse.blocks = [(design, self.sparse.encode_targets(full.codes), 1)]
            self.evaluation_ns = 6e4 + K * (6 * m + design.values.size + 0.1 * design.dense.size)

    def select_sample(self, min_row_count: int) -> Objective:
        """Select evenly spaced rows, and each row with a feature that is rare in those."""
        X, columns, center = self.full.X, self.sparse_columns, self.full.center
        stride = max(min(len(X) // max(min_row_count, 600), 999) - 1, 0) | 1  # odd, if y alternates
        if stride > 1 and len(columns):
            counts = np.count_nonzero(X[::stride, columns] != center[columns], axis=0)
            columns = columns[counts < MIN_NONZERO_COUNT]
        if stride == 1 or not len(columns):
            return self.full.select_rows(slice(None, None, stride), stride=stride)
        is_rare = np.concatenate(
            [(X[b].T[columns] != center[columns, None]).any(axis=0) for b in iter_row_blocks(X)]
        )
        rare_rows, spaced_rows = is_rare.nonzero()[0], stride * (~is_rare[::stride]).nonzero()[0]
        if 2 * len(rows := np.concatenate([rare_rows, spaced_rows])) > len(X):
            return self.full.select_rows()
        return self.full.select_rows(rows, stride=stride, rare_count=len(rare_rows))

    def estimate_work(self, size: int, row_count: int, block_count: int = 1) -> float:
        """Estimate the work to build and invert a Hessian, from timings in nanoseconds."""
        hessian_ns = 1e5 + block_count * (row_count + size) * size * (size + 40) / 50
        is_too_large = block_count * size**2 > MAX_HESSIAN_SIZE**2
        return math.inf if is_too_large else float(hessian_ns / self.evaluation_ns)

    def run(self, point: Floats) -> tuple[State, bool]:
        """Return the last state, and whether its cost is proved to be within tolerance."""
        full, sample = self.full, self.sample
        if sample.stride > 1:  # until what is left to gain is the sample's noise
            point = self.iterate(sample, point, 2 * full.size * sample.stride)[1]
            self.history.count = 0
        # A costly Hessian gives way to the penalty's bound, or else uses as few rows as it can.
        is_costly = self.coupled_work > CHEAP_WORK
        witness = self.select_sample(full.size + 2 * point.shape[1]) if is_costly else sample
        witness = sample if witness.stride == sample.stride else witness
        target = full.tolerance / witness.stride * (1e-6 if is_costly and full.is_penalized else 1)
        if self.sparse or sample.stride == 1:
            point = self.iterate(self.sparse or sample, point, target)[1]
        elif len(point) > 1 or self.hessian_work > 2 or full.X.size < 1e6:  # a copy repays its cost
            point = self.iterate(full.select_rows(), point, target)[1]
        for _ in range(2):
            state, _ = self.iterate(full, point, target)
            is_optimal = is_bounded_by_penalty(full, state, self.spread)
            if is_optimal or is_bounded_by_hessian(full, state, self.precondition):
                return state, True
            is_unfinished = self.iterations >= self.max_iterations or state.cost < full.min_cost
            if is_unfinished or self.coupled_work == math.inf:
                break
            self.precondition = inverse = invert_hessian(witness, state.point)
            is_optimal = is_bounded_by_hessian(full, state, inverse)
            if is_optimal or not inverse.is_well_conditioned():
                return state, is_optimal
            self.history.count = 0
            self.is_diagonal, point, target = False, state.point, target / 100
        return state, False

    def iterate(self, objective: Objective, point: Floats, target: float) -> tuple[State, Floats]:
        """Iterate to a decrement below `target`; return the state and the next stage's start."""
        origin, _, origin_gradient = state = objective.evaluate(point)
        decrements: list[float] = []
        while self.iterations < self.max_iterations and state.cost >= objective.min_cost:
            self.refresh_preconditioner(state, decrements, target)
            step = self.history.compute_step(state.gradient, self.precondition)
            decrements.append(decrement := -float(np.vdot(state.gradient, step)))
            # The next stage will evaluate the last step, so allow for what that should gain.
            is_early_stage = objective is not self.full and len(decrements) > 1
            reduction = min(3 * decrement / decrements[-2], 1) if is_early_stage else 1
            if decrement * reduction < target:
                return state, state.point + step
            is_close = decrement < objective.tolerance
            if is_close and is_bounded_by_penalty(objective, state, self.spread):
                break
            if (trial := line_search(objective, state, step, LBFGS_WOLFE)) is None:
                break
            # On a quadratic, interpolation is an exact line search with no evaluation. Pairs
            # measured from its minimum are conjugate, so a new one does not invalidate the old.
            s, y = trial.point - origin, trial.gradient - origin_gradient
            curvature = self.history.append(s, y)
            length = -float(np.vdot(s, origin_gradient)) / curvature if curvature > 0 else 0
            if decrement < QUADRATIC_SHARE * state.cost and 0.2 < length < 5:
                origin, origin_gradient = origin + length * s, origin_gradient + length * y
            else:
                origin, _, origin_gradient = trial
            state, self.iterations = trial, self.iterations + 1
        return state, state.point

    def refresh_preconditioner(self, state: State, decrements: list[float], target: float) -> None:
        """Rebuild or upgrade the preconditioner if that should save more work than it costs."""
        saving, window = float(CHEAP_WORK), len(decrements) // 2 + 1
        if len(decrements) >= 3:  # extrapolate the rate at which ln(decrement) is falling
            rate = max(math.log(decrements[-1 - window] / decrements[-1]) / window, 1e-3)
            saved_per_unit = max(1 / rate - 1 / math.log(ROWS_PER_FEATURE), 0)
            saving += math.log(decrements[-1] / target) * saved_per_unit
        is_stale = state.cost < STALE_COST_RATIO * self.refresh_cost
        is_due = is_stale and saving > (CHEAP_WORK if self.is_diagonal else self.hessian_work)
        # An early rate is unreliable, so first spend a fifth of the Hessian's work.
        if self.is_diagonal and min(saving, 5 * self.iterations) > self.hessian_work:
            self.is_diagonal = False
        elif not (is_due or self.refresh_cost == math.inf):
            return
        if self.is_diagonal:
            stride = 1 if len(self.sparse_columns) else len(self.sample.X) // DIAGONAL_ROWS | 1
            self.precondition = invert_diagonal(self.sparse or self.sample, state.point, stride)
        else:
            self.precondition = invert_hessian(self.sample, state.point, self.is_coupled)
            self.history.count = 0
        self.refresh_cost, decrements[:] = state.cost, []

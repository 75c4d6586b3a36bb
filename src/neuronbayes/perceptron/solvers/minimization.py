"""Minimise an objective: preconditioned L-BFGS while it makes progress, then Newton's method."""

import math
from typing import Literal

import numpy as np

from neuronbayes.perceptron.solvers.lbfgs import Lbfgs
from neuronbayes.perceptron.solvers.line_search import NEWTON_WOLFE, line_search
from neuronbayes.perceptron.solvers.objective import MAX_SCORE_CHANGE, NEGLIGIBLE, Objective, State
from neuronbayes.perceptron.solvers.optimality import is_precise, is_stationary
from neuronbayes.perceptron.solvers.preconditioners import invert_hessian
from neuronbayes.validation import Floats, Matrix

type Separation = Literal["complete", "quasi-complete"]
type Solution = tuple[Floats, float, int, Separation | None]

MAX_ITERATIONS = 600  # a value of 1e100 takes up to ln(1e200) = 461 Newton steps to saturate
MAX_IDLE_ITERATIONS = 25  # with no fall in the cost or the decrement, before a start is abandoned
MIN_OUTLIER_RATIO = 1e4  # ε^(−1/4): a smaller value costs the Hessian under half its digits
MAX_OUTLIER_RATIO = 1e8  # 1/√ε: beyond it, one row's curvature can hide all the others'


def minimize(X: Matrix, codes: Matrix, ridge: float | Floats) -> Solution:
    """Return each score's weights and bias, the total cost, the iterations and any separation."""
    objective = Objective(X, codes, ridge)
    m, K, iterations, is_optimal = len(X), objective.class_count, 0, False
    log_counts = [math.log(np.count_nonzero(codes == k)) for k in range(K)]
    starts = [point := np.zeros((objective.score_count, X.shape[1] + 1))]
    origin = log_counts[0] if K == 2 else sum(log_counts) / K
    point[:, -1] = [log_count - origin for log_count in log_counts[-len(point) :]]
    with np.errstate(all="ignore"):  # the line search rejects a step that overflows
        if m > 2000 or m * objective.size**2 > 2e6:  # below these, call overhead dominates
            lbfgs = Lbfgs(objective)
            (state, is_optimal), iterations = lbfgs.run(point), lbfgs.iterations
            starts += [state.point] if state.cost < m * math.log(K) else []
            del lbfgs  # Newton's method needs its memory
        if not is_optimal:
            state, is_optimal, step_count = run_newton(objective, starts)
            iterations += step_count
        kind: Separation = "complete" if state.cost < objective.min_cost else "quasi-complete"
        while not is_optimal and NEGLIGIBLE * m < state.cost < objective.min_cost:
            state = objective.evaluate(2 * state.point)  # towards the infimum of 0
    point = state.point
    if len(objective.constant_columns):
        point[:, objective.constant_columns] = 0
    point[:, -1] -= point[:, :-1].dot(objective.center)
    return point, state.cost, iterations, None if is_optimal else kind


def run_newton(objective: Objective, starts: list[Floats]) -> tuple[State, bool, int]:
    """Try `starts` from the last; return the state, whether it is optimal, and the iterations."""
    state, stall_count = objective.evaluate(starts.pop()), 0
    best_cost, best_decrement, idle_count = state.cost, math.inf, 0
    for iteration in range(MAX_ITERATIONS):
        if state.cost < objective.min_cost:
            return state, objective.is_penalized, iteration
        inverse = invert_hessian(objective, state.point)
        step, change = -inverse(state.gradient, is_robust=False), math.inf
        max_decrement = objective.tolerance / MAX_SCORE_CHANGE
        if not max_decrement <= (decrement := -float(np.vdot(state.gradient, step))) < state.cost:
            step = -inverse(state.gradient)  # LU is not trusted with a proof or an odd result
            decrement = -float(np.vdot(state.gradient, step))
        if decrement < max_decrement:
            change = objective.compute_max_change(state.point, step)
        # Along the step, the quadratic model's relative error is at most `change`. A margin of 50
        # on the tolerance gives the weights about 6 digits.
        is_small = change < MAX_SCORE_CHANGE and 50 * change * decrement < objective.tolerance
        is_proved = is_small and inverse.is_well_conditioned()
        trial = None if is_proved else line_search(objective, state, step, NEWTON_WOLFE)
        stall_count = stall_count + 1 if decrement <= NEGLIGIBLE * state.cost else 0
        if is_proved or ((stall_count >= 3 or not trial) and is_stationary(objective, state)):
            # An outlier can imitate a stall, or cancel the digits of a score.
            is_optimal = is_proved or objective.is_penalized
            is_diverging = not is_optimal and change >= MAX_SCORE_CHANGE
            is_trusted = (is_proved or is_diverging) and is_precise(objective, state)
            has_outlier = not is_trusted and find_outlier(objective)[2] > MAX_OUTLIER_RATIO
            if has_outlier or not objective.is_rank_clear:
                break
            final = State(state.point + step, state.cost - decrement / 2, 0 * step)
            return final if is_proved else state, is_optimal, iteration + 1
        # While an outlier saturates, the cost is flat but the decrement falls.
        if state.cost < best_cost - objective.tolerance:
            best_cost, best_decrement = state.cost, math.inf
        idle_count += 1
        if decrement < best_decrement / 2:
            best_decrement, idle_count = decrement, 0
        if idle_count > MAX_IDLE_ITERATIONS or not trial:
            if not starts:
                break
            trial, best_cost = objective.evaluate(starts.pop()), math.inf
        state = trial
    row, column, ratio = find_outlier(objective)
    if ratio < (MIN_OUTLIER_RATIO if objective.is_rank_clear else MAX_OUTLIER_RATIO):
        raise ValueError(
            "The columns of X are too nearly dependent to find the optimum in float64. Remove "
            "some, such as the highest powers of a feature, or standardise X and pass a penalty "
            "such as l2=0.01."
        )
    raise ValueError(
        f"X has {objective.X[row, column]:g} in row {row}, column {column} (counting from 0), too "
        "far from the column's other values to find the optimum in float64. Correct or remove "
        "that row, or transform the column, as with a logarithm."
    )


def find_outlier(objective: Objective) -> tuple[int, int, float]:
    """Return the row and column of the most extreme value, and its distance in robust scales."""
    X = objective.X
    distances = np.abs([X.min(axis=0), X.max(axis=0)] - objective.center).max(axis=0)
    column = int((ratios := distances / objective.compute_scales()).argmax())
    return int(np.abs(X[:, column] - objective.center[column]).argmax()), column, ratios[column]

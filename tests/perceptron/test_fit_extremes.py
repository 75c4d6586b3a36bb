"""`fit` on outliers and heavy tails, against Newton's method in 100-digit arithmetic."""

from decimal import Decimal, localcontext
from unittest.mock import Mock

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from neuronbayes import perceptron
from neuronbayes.perceptron import softmax
from neuronbayes.perceptron.solvers import minimization

to_decimal = np.vectorize(lambda value: Decimal(float(value)), otypes=[object])


def solve_linear_system(matrix, vector):
    table = np.column_stack([matrix, vector])
    for index in range(len(table)):
        row = table[index] / table[index, index]
        table -= np.outer(table[:, index], row)
        table[index] = row
    return table[:, -1]


def compute_exact_costs(X, y, l2, result):
    """Return the cost of `result`, and the lowest that Newton's method reaches from there."""
    with localcontext(prec=100):
        point = to_decimal(np.append(result.weights, [result.bias], axis=0))
        point = point[:, None] if point.ndim == 1 else point[:, 1:] - point[:, :1]
        design, K = to_decimal(np.column_stack([X, np.ones(len(X))])), y.max() + 1
        # The first class's score is fixed at 0, and K columns are penalised about their mean.
        coupling = np.eye(K - 1, dtype=int) - Decimal(int(K > 2)) / int(K)
        penalty = np.kron(np.diag(to_decimal([l2] * X.shape[1] + [0])), coupling) * len(X)

        def evaluate(point):
            z = np.column_stack([to_decimal(0 * y), design @ point])
            z -= z.max(axis=1, keepdims=True)
            odds = np.exp(z)
            totals = odds.sum(axis=1)
            loss = totals.prod().ln() - z[np.arange(len(y)), y].sum()
            return loss + point.ravel() @ penalty @ point.ravel() / 2, (odds.T / totals).T[:, 1:]

        initial_cost, a = cost, _ = evaluate(point)
        for _ in range(100):
            errors = a - np.eye(K, dtype=int)[y, 1:]
            gradient = (design.T @ errors).ravel() + penalty @ point.ravel()
            hessian = penalty + np.eye(len(penalty), dtype=int) * Decimal("1e-50")
            for x, p in zip(design, a, strict=True):
                hessian += np.kron(np.outer(x, x), np.diag(p) - np.outer(p, p))
            step = -solve_linear_system(hessian, gradient)
            if -gradient @ step < 1e-35 or initial_cost - cost > 1e-6:
                break
            while (trial := evaluate(point + step.reshape(point.shape)))[0] > cost:
                step /= 4
            point, (cost, a) = point + step.reshape(point.shape), trial
        return float(initial_cost) / len(X), float(cost) / len(X)


def draw_heavy_tails(seed, class_count):
    rng = np.random.default_rng(seed)
    m, n = rng.integers(15, 40), rng.integers(1, 4)
    X = [rng.normal(size=(m, n)), rng.standard_cauchy((m, n)) ** 3, rng.lognormal(0, 6, (m, n))][
        seed % 3
    ]
    z = np.tanh(X) @ rng.normal(size=(n, class_count)) + rng.gumbel(size=(m, class_count))
    y = z.argmax(axis=1)
    y[:class_count] = range(class_count)
    for _ in range(rng.integers(3)):
        X[rng.integers(m), rng.integers(n)] = rng.choice([-1, 1]) * 10.0 ** rng.integers(6, 20)
    return X, y


def check_heavy_tails(seed, class_count, l2, copies):
    """Assert that a converged result is optimal, and return how `fit` ended."""
    X, y = draw_heavy_tails(seed, class_count)
    fit = perceptron.fit if class_count == 2 else softmax.fit
    try:
        result = fit(np.tile(X, (copies, 1)), np.tile(y, copies), l2)
    except ValueError as error:
        if "in row" in str(error):
            return "refused"
        raise
    if result.converged:
        cost, lowest_cost = compute_exact_costs(X, y, l2, result)
        assert cost - lowest_cost < 1e-8
        assert result.final_cost == pytest.approx(cost, abs=1e-8)
    return result.separation or "converged"


# Repeating every row leaves the mean cost unchanged, and selects the sampled L-BFGS stages.
@pytest.mark.parametrize("copies", [1, 150])
@pytest.mark.parametrize("l2", [0, 0.01])
@pytest.mark.parametrize("class_count", [2, 3])
def test_a_converged_result_is_optimal_on_heavy_tails(class_count, l2, copies):
    outcomes = [check_heavy_tails(seed, class_count, l2, copies) for seed in range(9)]
    assert outcomes.count("converged") >= 6


def test_opposed_outliers_do_not_imitate_convergence():
    assert check_heavy_tails(224, class_count=3, l2=0.01, copies=1) in ("converged", "refused")


@pytest.mark.parametrize(("seed", "l2"), [(9, None), (187, None), (187, 0.01)])
def test_an_outlier_that_defeats_float64_is_named(seed, l2):
    X, y = draw_heavy_tails(seed, class_count=3)
    row, column = np.unravel_index(np.abs(X).argmax(), X.shape)
    with pytest.raises(ValueError, match=f"in row {row}, column {column}"):
        softmax.fit(X, y, l2)


@pytest.mark.parametrize(("seed", "l2"), [(9, 0), (105, 0.01)])
def test_a_refusal_comes_soon_after_progress_stops(monkeypatch, seed, l2):
    search = Mock(wraps=minimization.line_search)
    monkeypatch.setattr(minimization, "line_search", search)
    with pytest.raises(ValueError, match="in row"):
        softmax.fit(*draw_heavy_tails(seed, class_count=3), l2)
    assert 0 < search.call_count < minimization.MAX_ITERATIONS / 4


@pytest.mark.parametrize("copies", [1, 1000])
@pytest.mark.parametrize("outlier", [1e6, 1e14, 1e30, 1e99])
@pytest.mark.parametrize(("l2", "weight", "cost"), [(None, 1.214, 0.354), (0.01, 1.150, 0.361)])
def test_a_correctly_classified_outlier_has_no_effect(outlier, l2, weight, cost, copies):
    X, y = [[1], [2], [3], [4], [5], [6], [outlier]], [0, 0, 1, 0, 1, 1, 1]
    result = perceptron.fit(X * copies, y * copies, l2)
    assert result.converged
    assert (result.weights[0], result.final_cost) == pytest.approx((weight, cost), abs=5e-4)


@pytest.mark.parametrize("outlier", [1e14, 1e30, 1e99])
@pytest.mark.parametrize("l2", [None, 0.01])
def test_a_contradicting_outlier_forces_its_weight_to_zero(outlier, l2):
    result = perceptron.fit([[1], [2], [3], [4], [5], [6], [outlier]], [0, 0, 1, 0, 1, 1, 0], l2)
    assert result.converged
    assert result.final_cost == pytest.approx(6 / 7 * np.log(2), abs=1e-8)


def test_a_refusal_names_no_row_where_there_is_no_outlier(monkeypatch):
    monkeypatch.setattr(minimization, "MAX_ITERATIONS", 1)
    with pytest.raises(ValueError, match="too nearly dependent"):
        perceptron.fit([[1], [2], [3], [4], [5], [6]], [0, 0, 1, 0, 1, 1])


def draw_powers(degree, row_count=200):
    """Return x in [0.5, 1.5], its powers up to `degree`, and labels that depend on sin(6x)."""
    rng = np.random.default_rng(degree)
    x = rng.uniform(0.5, 1.5, row_count)
    y = rng.logistic(size=row_count) < 2 * np.sin(6 * x)
    return x, x[:, None] ** np.arange(1, degree + 1), y


@pytest.mark.parametrize("row_count", [200, 6000])
@pytest.mark.parametrize("degree", [4, 8, 11, 13, 15, 20, 25])
def test_powers_of_a_feature_reach_the_optimum_or_are_refused(degree, row_count):
    x, powers, y = draw_powers(degree, row_count)
    if degree > 11:
        with pytest.raises(ValueError, match="too nearly dependent"):
            perceptron.fit(powers, y)
        assert perceptron.fit(powers, y, l2=0.01).converged
        return
    # Chebyshev polynomials span the same functions, and are well conditioned.
    basis = np.polynomial.chebyshev.chebvander(2 * x - 2, degree)[:, 1:]
    rival = LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-12).fit(basis, y)
    result = perceptron.fit(powers, y)
    assert result.converged
    assert result.final_cost == pytest.approx(log_loss(y, rival.predict_proba(basis)), abs=1e-8)


@pytest.mark.parametrize("row_count", [200, 6000])
def test_a_sum_saved_to_twelve_digits_is_a_duplicate(noisy, row_count):
    X, y = noisy(row_count)
    totals = [float(f"{total:.12g}") for total in X.sum(axis=1)]
    result = perceptron.fit(np.column_stack([X, totals]), y)
    assert result.final_cost == pytest.approx(perceptron.fit(X, y).final_cost, abs=1e-8)


@pytest.mark.parametrize("class_count", [2, 3])
@pytest.mark.parametrize("seed", range(8))
def test_curvature_that_underflows_does_not_prove_an_optimum(seed, class_count):
    # The outlier provokes a step so long that the rare feature's rows lose all curvature.
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(2500, 3))
    y = (X @ rng.normal(size=(3, class_count)) + rng.gumbel(size=(2500, class_count))).argmax(1)
    X[0, 0], X[:, 2] = 1e4, 0
    X[np.flatnonzero(y == 1)[1:5], 2] = 1
    assert softmax.fit(X, y).separation == "quasi-complete"

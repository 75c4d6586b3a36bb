"""The solver's optimised kernels, against their textbook forms. `fit` hides a merely slow one."""

import tracemalloc

import numpy as np
import pytest
from scipy.special import log_softmax, softmax
from sklearn.linear_model import LogisticRegression

from neuronbayes import perceptron
from neuronbayes.perceptron.solvers.lbfgs import MAX_PAIRS, History
from neuronbayes.perceptron.solvers.objective import Objective
from neuronbayes.perceptron.solvers.preconditioners import InverseHessian
from neuronbayes.perceptron.solvers.sparse import build_sparse_design


def draw_counts(m, n, class_count=2):
    """Draw rare counts, beside common, offset, constant and empty columns, and empty rows."""
    rng = np.random.default_rng(0)
    X = rng.poisson(0.008, (m, n)).astype(float)
    X[:, :3] = rng.poisson([0.5, 2, 100], (m, 3))
    X[:, 3], X[:, -1], X[[0, 9, -1], 4:] = 7, 0, 0
    z = (X - X.mean(axis=0)) @ rng.normal(size=(n, class_count)) / 8
    return X, (z + rng.gumbel(size=z.shape)).argmax(axis=1)


def expand_scores(X, center, point):
    z = (X - center) @ point[:, :-1].T + point[:, -1]
    return np.column_stack([0 * z, z]) if len(point) == 1 else z


@pytest.mark.parametrize("uses_views", [False, True])
@pytest.mark.parametrize("scale", [0.1, 10, 1000])  # the larger overflow a product of odds
@pytest.mark.parametrize("class_count", [2, 4])
@pytest.mark.parametrize("m", [50, 3001])
def test_the_cost_and_gradient_match_log_softmax(m, class_count, scale, uses_views):
    rng = np.random.default_rng(0)
    X, y = rng.normal(3, size=(m, 3)), (np.arange(m) % class_count).astype(np.uint8)
    objective = Objective(X, y, 0.0)
    objective.uses_views = uses_views
    point = scale * rng.normal(size=(objective.score_count, 4))
    with np.errstate(over="ignore"):
        _, cost, gradient = objective.evaluate(point)
    z = expand_scores(X, objective.center, point)
    residuals = (softmax(z, axis=1) - np.eye(class_count)[y])[:, -len(point) :]
    assert cost == pytest.approx(-log_softmax(z, axis=1)[range(m), y].sum(), rel=1e-12)
    expected = residuals.T @ np.column_stack([X - objective.center, np.ones(m)])
    np.testing.assert_allclose(gradient, expected, atol=1e-9)


@pytest.mark.parametrize("weight_scale", [0, 1])
@pytest.mark.parametrize("class_count", [2, 4])
def test_the_inverse_hessian_inverts_a_difference_of_gradients(class_count, weight_scale):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(9000, 3)), rng.integers(class_count, size=9000, dtype=np.uint8)
    objective = Objective(X, y, 50.0)
    point, step = rng.normal(size=(2, objective.score_count, 4))
    point[:, :-1] *= weight_scale
    step -= step.mean(axis=0) * (class_count > 2)
    after, before = (objective.evaluate(point + h * step).gradient for h in (1e-5, -1e-5))
    inverse = InverseHessian(objective, point, is_coupled=True)
    for is_robust in (False, True):
        np.testing.assert_allclose(inverse((after - before) / 2e-5, is_robust), step, atol=1e-6)


@pytest.mark.parametrize("pair_count", [1, 5, 2 * MAX_PAIRS + 3])
def test_the_history_matches_explicit_bfgs_updates(pair_count):
    rng, size = np.random.default_rng(0), 40
    steps = rng.normal(size=(pair_count, size))
    changes = steps * rng.uniform(0.5, 2, steps.shape)
    history = History(size)
    for s, y in zip(steps, changes, strict=True):
        history.append(s, y)
    inverse = np.eye(size) * (steps[-1] @ changes[-1]) / (changes[-1] @ changes[-1])
    for s, y in zip(steps[-MAX_PAIRS:], changes[-MAX_PAIRS:], strict=True):
        projection = np.eye(size) - np.outer(s, y) / (s @ y)
        inverse = projection @ inverse @ projection.T + np.outer(s, s) / (s @ y)
    gradient = rng.normal(size=size)
    np.testing.assert_allclose(history.compute_step(gradient, np.copy), -inverse @ gradient)


@pytest.mark.parametrize("convert", [np.asarray, np.asfortranarray, np.uint8])
def test_sparse_products_match_dense_ones(convert):
    X, rng = draw_counts(700, 400)[0], np.random.default_rng(1)
    center = np.median(X, axis=0)
    design = build_sparse_design(convert(X), center, score_count=1)
    dense = np.vstack([(X - center).T, np.ones(len(X))])
    for matrix, expected in [(design, dense), (design.T, dense.T), (design.T**2, dense.T**2)]:
        left = rng.integers(-5, 5, (2, len(expected))).astype(np.float32)
        assert np.array_equal(left @ matrix, left @ expected)


def test_no_sparse_design_is_built_if_only_the_probed_rows_are_sparse():
    X = np.ones((1280, 100))
    X[::11] = 0
    assert build_sparse_design(X, np.zeros(100), score_count=1) is None


@pytest.mark.parametrize(
    ("m", "n", "class_count", "dtype", "l2"),
    [
        (1500, 400, 2, float, 1e-3),
        (1500, 400, 3, np.float32, 1e-3),
        (30_000, 60, 2, float, 0),
        (30_000, 100, 2, np.uint8, 1e-3),
    ],
)
def test_sparse_counts_reach_the_optimum_within_the_memory_limit(m, n, class_count, dtype, l2):
    X, y = draw_counts(m, n, class_count)
    converted = X.astype(dtype)
    tracemalloc.start()
    result = perceptron.softmax.fit(converted, y, l2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    alpha = l2 * m / (2 if class_count == 2 else 1)
    rival = LogisticRegression(alpha=alpha, solver="newton-cg", tol=1e-9).fit(X - X[1], y)
    log_probabilities = rival.predict_log_proba(X - X[1])[range(m), y]
    expected = (alpha / 2 * np.vdot(rival.coef_, rival.coef_) - log_probabilities.sum()) / m
    assert result.converged
    assert result.final_cost == pytest.approx(expected, abs=1e-8)
    assert peak <= 2 * converted.nbytes

"""`fit` and its result, and what `softmax.fit` shares with them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from neuronbayes.display import number
from neuronbayes.perceptron.neuron import Neuron
from neuronbayes.perceptron.penalty import validate_l2
from neuronbayes.perceptron.solvers.minimization import Separation, minimize
from neuronbayes.validation import (
    MAX_MAGNITUDE,
    Floats,
    Matrix,
    as_features,
    as_matrix,
    as_two_classes,
    get_column_names,
    iter_row_blocks,
    validate_integer,
)

MAX_FEATURES = 5_000  # the Hessian then takes 200 MB
# The standard deviation of the default prior on a standardised feature's weight. It is the scale
# of rstanarm's default prior on coefficients, as the documentation of sjstats::auto_prior reports.
WEAK_PRIOR_WIDTH = 2.5

SEPARATION_MESSAGES = {
    "complete": "The classes are separable (complete separation), so larger weights always cost "
    "less and no best weights exist.",
    "quasi-complete": "Some examples are separable from the rest (quasi-complete separation), as "
    "when a feature occurs in one class only, so no best weights exist.",
}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FitRecord:
    """How the solver ended. `Fit` documents the fields."""

    final_cost: float
    iterations: int
    converged: bool
    separation: Separation | None
    prior_width: float | None = None

    @property
    def summary(self) -> str:
        """The convergence status, with the final cost or the type of separation, as text."""
        if self.separation is None:
            return f"Converged. The lowest cost is {number(self.final_cost, 4)}."
        remedy = (
            "Pass a penalty, such as l2=0.01, to keep the weights finite."
            if self.prior_width is None
            else f"Instead, these are the most probable weights under a weak prior, of width "
            f"{self.prior_width:g} on the standardised features. Pass l2= to choose the penalty."
        )
        return f"{SEPARATION_MESSAGES[self.separation]} {remedy}"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Fit(FitRecord, Neuron):
    """The `Neuron` that minimises the cost, or the reason that none does. `fit` returns one.

    Args:
        final_cost: The cost at the returned parameters, including any penalty or weak prior.
        iterations: The number of solver iterations.
        converged: Whether the cost has a minimum, which it does unless there is `separation`.
        separation: `"complete"` if a hyperplane classifies every example correctly;
            `"quasi-complete"` if one does so for some examples and contains the rest, to within
            rounding error; otherwise `None`.
        prior_width: 2.5 if the weights are those of the weak prior, and otherwise `None`.

    Example:
        >>> from neuronbayes import perceptron
        >>> result = perceptron.fit([[0], [1]], [0, 1])
        >>> result.converged, result.separation, result.prior_width
        (False, 'complete', 2.5)
    """


def fit(X: ArrayLike, y: ArrayLike, l2: float | None = None) -> Fit:
    """Minimise the mean cost + λ/2 · ‖w‖², by Newton's method and preconditioned L-BFGS.

    There is no learning rate, and the features need no scaling. Duplicate columns share their
    weight equally, and a constant column has weight 0. A column that others reproduce to 11
    digits counts as a duplicate, provided that the other columns are clearly independent.

    Args:
        X: Features, shape (m, n), with n at most 5,000.
        y: Labels of any two classes, shape (m,).
        l2: The penalty coefficient λ. By default there is no penalty, unless the classes are
            separable: then each standardised feature's weight gets a Normal(0, 2.5²) prior. With
            `l2=0`, separable classes give the solver's last iterate, whose weights are large.

    Returns:
        A neuron whose cost is within 1e-8 of the minimum, or one that reports `separation`.

    Raises:
        ValueError: An extreme value, whose row is named, or nearly dependent columns put the
            minimum beyond float64.

    Example:
        >>> from neuronbayes import perceptron
        >>> result = perceptron.fit([[0], [0], [1], [1], [1], [1]], [0, 1, 0, 1, 1, 1])
        >>> result.predict_proba([[0], [1]]).round(3).tolist()
        [[0.5, 0.5], [0.25, 0.75]]
    """
    feature_names, X = get_column_names(X), as_finite_matrix(X)
    classes, codes = as_two_classes(y, len(X))
    codes = codes.astype(np.uint8)
    coefficients, record = fit_coefficients(X, codes, l2)
    return Fit(coefficients[0, :-1], coefficients[0, -1], classes, feature_names, **record)


def as_finite_matrix(X: ArrayLike) -> Matrix:
    """Validate `X` for `fit`, without copying an array of a narrower dtype to float64."""
    X = as_matrix(X)
    if X.dtype.kind == "f" and not (X.itemsize < 8 and np.isfinite(X).all()):
        X = as_features(X)
    validate_integer(X.shape[1], "The number of features in X", 1, MAX_FEATURES)
    return X


def fit_coefficients(X: Matrix, codes: Matrix, l2: float | None) -> tuple[Floats, dict[str, Any]]:
    """Return each score's weights and bias, one row per score, and the fields of `FitRecord`."""
    # A larger l2 gives the same result, and would overflow.
    ridge = 0.0 if l2 is None else len(X) * min(validate_l2(l2), MAX_MAGNITUDE**2)
    coefficients, total_cost, iterations, separation = minimize(X, codes, ridge)
    prior_width = None
    if separation and l2 is None:
        prior_width = WEAK_PRIOR_WIDTH
        # The width is that of a log-odds weight, which for K scores is a difference of two weights.
        precisions = min(len(coefficients), 2) * _compute_variances(X) / prior_width**2
        coefficients, total_cost, prior_iterations, _ = minimize(X, codes, precisions)
        iterations += prior_iterations
    return coefficients, {
        "final_cost": total_cost / len(X),
        "iterations": iterations,
        "converged": separation is None,
        "separation": separation,
        "prior_width": prior_width,
    }


def _compute_variances(X: Matrix) -> Floats:
    mean = X.mean(axis=0, dtype=float)
    squares = sum(np.square(X[rows] - mean).sum(axis=0) for rows in iter_row_blocks(X))
    return np.asarray(squares) / len(X)

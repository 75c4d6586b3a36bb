"""The naive Bayes base class, and the arithmetic that its subclasses share."""

import reprlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from neuronbayes import display
from neuronbayes.bayes.rule import log, normalize_logs
from neuronbayes.naive_bayes._validation import FeatureDomain, Priors, as_class_priors
from neuronbayes.perceptron import Neuron
from neuronbayes.perceptron.softmax import Layer
from neuronbayes.validation import Codes, FeatureNames, Floats, Matrix, resolve_feature_names

DEFAULT_TABLE_ROWS = 12


@dataclass(frozen=True, eq=False, repr=False)
class NaiveBayes(display.TableDisplay, ABC):
    """The base class of fitted models, which derives predictions from `log_likelihood`.

    With two classes, positive log-odds and weights of evidence favour the second.

    Args:
        classes: The sorted classes, shape (K,).
        priors: The prior of each class, shape (K,).
        feature_names: One name per feature, or `None`.

    Example:
        >>> from neuronbayes import naive_bayes
        >>> X, y = [[0], [0], [1], [1]], ["ham", "ham", "spam", "spam"]
        >>> model = naive_bayes.fit_bernoulli(X, y)
        >>> model.classes.tolist(), model.priors.tolist()
        (['ham', 'spam'], [0.5, 0.5])
    """

    classes: NDArray[Any]
    priors: Floats
    feature_names: FeatureNames

    @abstractmethod
    def log_likelihood(self, X: ArrayLike) -> Floats:
        """Compute log P(x | class) for each example and class.

        Args:
            X: Features of shape (m, n).

        Returns:
            An array of shape (m, K).

        Example:
            >>> from neuronbayes import naive_bayes
            >>> X, y = [[0], [0], [1], [1]], ["ham", "ham", "spam", "spam"]
            >>> model = naive_bayes.fit_bernoulli(X, y)
            >>> model.log_likelihood([[1]]).round(3)
            array([[-1.386, -0.288]])
        """

    @abstractmethod
    def weights_of_evidence(self, X: ArrayLike) -> Floats:
        """Compute each feature's contribution to the log-odds of a two-class model.

        Args:
            X: Features of shape (m, n).

        Returns:
            An array of shape (m, n). A row's sum plus `prior_log_odds` is its `log_odds`.

        Example:
            >>> from neuronbayes import naive_bayes
            >>> X, y = [[0], [0], [1], [1]], ["ham", "ham", "spam", "spam"]
            >>> model = naive_bayes.fit_bernoulli(X, y)
            >>> model.weights_of_evidence([[1]]).round(3)
            array([[1.099]])
        """

    @abstractmethod
    def as_neuron(self) -> Neuron:
        """Convert a two-class model with linear log-odds to a neuron.

        Returns:
            The neuron that predicts the same probabilities.

        Example:
            >>> from neuronbayes import naive_bayes
            >>> X, y = [[0], [0], [1], [1]], ["ham", "ham", "spam", "spam"]
            >>> model = naive_bayes.fit_bernoulli(X, y)
            >>> model.as_neuron().predict_proba([[1]])
            array([[0.25, 0.75]])
        """

    @abstractmethod
    def as_softmax(self) -> Layer:
        """Convert a model with linear log-odds, and any number of classes, to a softmax layer.

        Returns:
            The layer that predicts the same probabilities, with weights of shape (n, K).

        Example:
            >>> from neuronbayes import naive_bayes
            >>> model = naive_bayes.fit_bernoulli([[0, 0], [0, 1], [1, 1]], ["a", "b", "c"])
            >>> model.as_softmax().predict_proba([[1, 0]]).round(3)
            array([[0.4, 0.2, 0.4]])
        """

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Compute the posterior over the classes for each example.

        Args:
            X: Features of shape (m, n).

        Returns:
            An array of shape (m, K) whose rows sum to 1.

        Example:
            >>> from neuronbayes import naive_bayes
            >>> X, y = [[0], [0], [1], [1]], ["ham", "ham", "spam", "spam"]
            >>> model = naive_bayes.fit_bernoulli(X, y)
            >>> model.predict_proba([[1]])
            array([[0.25, 0.75]])
        """
        return normalize_logs(self._compute_log_joint(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Predict the most probable class of each example. A tie goes to the earlier class.

        Args:
            X: Features of shape (m, n).

        Returns:
            Labels of shape (m,).

        Example:
            >>> from neuronbayes import naive_bayes
            >>> X, y = [[0], [0], [1], [1]], ["ham", "ham", "spam", "spam"]
            >>> model = naive_bayes.fit_bernoulli(X, y)
            >>> model.predict([[1], [0]]).tolist()
            ['spam', 'ham']
        """
        class_indices: Codes = self._compute_log_joint(X).argmax(axis=1)
        labels: NDArray[Any] = self.classes[class_indices]
        return labels

    def log_odds(self, X: ArrayLike) -> Floats:
        """Compute the posterior log-odds of the second of two classes: a neuron's score.

        Args:
            X: Features of shape (m, n).

        Returns:
            An array of shape (m,).

        Example:
            >>> from neuronbayes import naive_bayes
            >>> X, y = [[0], [0], [1], [1]], ["ham", "ham", "spam", "spam"]
            >>> model = naive_bayes.fit_bernoulli(X, y)
            >>> model.log_odds([[1], [0]]).round(3)
            array([ 1.099, -1.099])
        """
        self._require_two_classes()
        log_joint = self._compute_log_joint(X)
        return log_joint[:, 1] - log_joint[:, 0]

    @property
    def prior_log_odds(self) -> float:
        """The prior log-odds of the second of two classes."""
        self._require_two_classes()
        return float(log(self.priors[1]) - log(self.priors[0]))

    def with_priors(self, priors: Priors) -> Self:
        """Replace the priors, for a population with different base rates.

        Args:
            priors: One probability per class, as a sequence in the order of `classes` or a mapping
                from class to probability.

        Returns:
            A new model with the same likelihoods.

        Example:
            >>> from neuronbayes import naive_bayes
            >>> X, y = [[0], [0], [1], [1]], ["ham", "ham", "spam", "spam"]
            >>> model = naive_bayes.fit_bernoulli(X, y)
            >>> model.with_priors({"ham": 0.75, "spam": 0.25}).predict_proba([[1]])
            array([[0.5, 0.5]])
        """
        return replace(self, priors=as_class_priors(priors, self.classes))

    def to_table(self, rows: int = DEFAULT_TABLE_ROWS) -> display.Table:
        """Tabulate the priors and the likelihood parameters.

        Args:
            rows: The maximum number of rows after the priors.

        Returns:
            A table with one column per class.

        Example:
            >>> from neuronbayes import naive_bayes
            >>> X, y = [[0], [0], [1], [1]], ["ham", "ham", "spam", "spam"]
            >>> model = naive_bayes.fit_bernoulli(X, y)
            >>> model.to_table().rows
            [['prior', '0.500', '0.500'], ['x1', '0.250', '0.750']]
        """
        description, row_count, body = self._format_parameters(rows)
        suffix = f", first {rows} of {row_count:,}" if row_count > rows else ""
        return display.Table(
            ["", *map(str, self.classes.tolist())],
            [["prior", *map(display.probability, self.priors)], *body],
            caption=f"{type(self).__name__} naive Bayes: {description}{suffix}",
        )

    @abstractmethod
    def _format_parameters(self, max_rows: int) -> tuple[str, int, list[list[str]]]:
        """Return the table's description, its full row count and its first `max_rows` rows."""

    def _get_feature_names(self, n_features: int) -> list[str]:
        return list(resolve_feature_names(self.feature_names, n_features))

    def _compute_relative_log_likelihood(self, X: ArrayLike) -> Floats:
        """Compute `log_likelihood` up to an additive term that is equal for all classes."""
        return self.log_likelihood(X)

    def _compute_log_joint(self, X: ArrayLike) -> Floats:
        log_joint = self._compute_relative_log_likelihood(X)
        log_joint += log(self.priors)
        if log_joint.min() == -np.inf:
            for row in np.flatnonzero(log_joint.max(axis=1) == -np.inf)[:1]:
                raise ValueError(
                    f"Row {row} of X (counting from 0) is impossible in every class, so it has no "
                    "posterior. Fit with alpha above 0, so that no likelihood is 0."
                )
        return log_joint

    def _require_two_classes(self) -> None:
        if len(self.classes) != 2:
            raise ValueError(
                f"The model has {len(self.classes)} classes, "
                f"{reprlib.repr(self.classes.tolist())}, but odds, weights of evidence and a "
                "neuron require two. Use as_softmax(), or binarise the labels: y == label."
            )

    def _require_posterior(self, X: ArrayLike) -> None:
        """Reject the inputs that `log_odds` rejects, such as a row whose weights sum ∞ and −∞."""
        self.log_odds(X)

    def _need_finite_weights(self, *likelihoods: Floats) -> None:
        self._require_two_classes()
        require_positive_likelihoods(*likelihoods)
        if not self.priors.all():
            raise ValueError(
                "The model has a prior of 0, whose log-odds are infinite, but a neuron's bias is "
                "finite. Give both classes a prior above 0."
            )


def require_positive_likelihoods(*likelihoods: Floats) -> None:
    """Raise a `ValueError` if any likelihood is 0, which no finite weight can represent."""
    if not all(table.all() for table in likelihoods):
        raise ValueError(
            "The model has a likelihood of 0, whose weight of evidence is infinite, but a "
            "neuron's weights are finite. Fit with alpha above 0."
        )


@np.errstate(over="ignore", invalid="ignore")  # `iter_blocks` then refuses the block
def compute_relative_scores(X: Matrix, log_likelihoods: Floats, domain: FeatureDomain) -> Floats:
    """Compute `X @ log_likelihoods.T` minus its first column, with one product fewer."""
    weights = log_likelihoods[1:] - log_likelihoods[0]
    scores = np.zeros((len(log_likelihoods), len(X)))
    for rows, block in domain.iter_blocks(X):
        scores[1:, rows] = multiply_by_class(weights, block.T)
    return scores.T


class LogProduct:
    """A callable that computes log Π_j `likelihoods[c][j] ** X[i][j]`, where 0^0 is 1."""

    def __init__(self, likelihoods: Floats) -> None:
        is_zero = likelihoods == 0
        self.log_likelihoods = np.log(np.where(is_zero, 1, likelihoods))
        self.zero_mask = is_zero.astype(float) if is_zero.any() else None

    def __call__(self, X: Floats) -> Floats:
        total = multiply_by_class(self.log_likelihoods, X.T)
        if self.zero_mask is not None:
            total[multiply_by_class(self.zero_mask, X.T) > 0] = -np.inf
        return total.T


def format_likelihoods(names: list[str], likelihoods: Floats, max_rows: int) -> list[list[str]]:
    """Format the first `max_rows` columns of `likelihoods` as table rows headed by `names`."""
    columns = zip(names[:max_rows], likelihoods.T, strict=False)
    return [[name, *map(display.probability, column)] for name, column in columns]


def compute_log_ratios(likelihoods: Floats) -> Floats:
    """Compute each column's log-likelihood ratio, or 0 where both likelihoods are 0."""
    log_likelihoods = log(np.where(likelihoods.any(axis=0), likelihoods, 1))
    return np.diff(log_likelihoods, axis=0).ravel()


def multiply_by_class(per_class: Floats, block: Floats) -> Floats:
    """Compute `per_class @ block`, where `per_class` has one row per class."""
    if len(per_class) > 3:
        product: Floats = per_class @ block
        return product
    # A matrix product first copies the block, which is slower than a few vector products.
    products: Floats = (per_class[:, None] @ block)[:, 0]
    return products


@np.errstate(over="ignore", invalid="ignore")  # `iter_blocks` then refuses the block
def sum_by_class(blocks: Iterable[tuple[slice, Floats]], codes: Codes, class_count: int) -> Floats:
    """Sum the rows of `blocks` by class index, into an array of shape (K, n)."""
    class_indices = np.arange(class_count)[:, None]
    totals: Any = 0.0
    for rows, block in blocks:
        indicators = (codes[rows] == class_indices).astype(float)
        if indicators[codes[rows.start]].all():  # rows grouped by class need only one product
            totals += indicators[:, :1] * (indicators[codes[rows.start]] @ block)
        else:
            totals += multiply_by_class(indicators, block)
    return np.asarray(totals)


def smooth(counts: ArrayLike, alpha: float, axis: int = -1) -> Floats:
    """Convert counts to probabilities with additive (Laplace) smoothing.

    Args:
        counts: Non-negative counts of any shape.
        alpha: The pseudo-count added to every entry.
        axis: The axis along which the result sums to 1.

    Returns:
        Probabilities in the shape of `counts`.

    Example:
        >>> from neuronbayes import naive_bayes
        >>> naive_bayes.smooth([2, 0], alpha=1)
        array([0.75, 0.25])
    """
    smoothed = np.add(counts, alpha, dtype=float)
    probabilities: Floats = smoothed / smoothed.sum(axis=axis, keepdims=True)
    return probabilities

"""Validate the classes, priors, feature names and feature values of a naive Bayes model."""

import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from neuronbayes.display import format_count
from neuronbayes.validation import (
    MAX_MAGNITUDE,
    Codes,
    FeatureNames,
    Floats,
    Matrix,
    as_labels,
    as_numbers,
    as_prior,
    get_column_names,
    iter_row_blocks,
)
from neuronbayes.validation.arrays import BLOCK_SIZE

Priors = ArrayLike | Mapping[Any, float] | None
MAX_CLASS_COUNT = 1000
# Discrete models make few temporaries, so their blocks can be large enough for OpenBLAS to multiply
# on several threads, and still fit in L3.
DISCRETE_BLOCK_SIZE = 8 * BLOCK_SIZE
_MAX_MAGNITUDE_BITS = np.float64(MAX_MAGNITUDE).view(np.uint64)
_MAX_MAGNITUDE_HIGH_BITS = int(_MAX_MAGNITUDE_BITS) >> 32


def as_classes_and_priors(
    y: ArrayLike, m: int, priors: Priors
) -> tuple[NDArray[Any], Codes, Floats]:
    """Return the sorted classes of `y`, each example's class index and each class's prior."""
    classes, codes = as_labels(y, m)
    if len(classes) == 1:
        raise ValueError(
            f"y has one class, {reprlib.repr(classes.tolist())}, but needs two or more. "
            "Include examples of another class."
        )
    is_continuous = classes.dtype.kind == "f" and len(classes) > 2 and (np.modf(classes)[0]).any()
    if is_continuous or len(classes) > MAX_CLASS_COUNT:
        raise ValueError(
            f"y has {len(classes):,} distinct values, {reprlib.repr(classes[:7].tolist())}, "
            f"but needs string or integer labels for at most {MAX_CLASS_COUNT:,} classes. "
            "If it is a continuous measurement, binarise it: y > threshold."
        )
    probabilities = np.bincount(codes) / m if priors is None else as_class_priors(priors, classes)
    return classes, codes, probabilities


def as_class_priors(priors: Priors, classes: NDArray[Any]) -> Floats:
    """Convert a sequence in class order, or a mapping by class, to one probability per class."""
    labels = classes.tolist()
    values: Any = priors
    # Treat a pandas Series as a mapping: value_counts() does not sort by class.
    if hasattr(values, "keys"):
        if set(values.keys()) != set(labels):
            raise ValueError(
                f"priors has the keys {reprlib.repr(list(values.keys()))}, but the classes are "
                f"{reprlib.repr(labels)}. Give one probability for each class."
            )
        values = list(map(dict(values.items()).get, labels))
    probabilities = as_prior(values, "priors")
    if len(probabilities) != len(labels):
        raise ValueError(
            f"priors has {format_count(len(probabilities), 'value')}, but there are "
            f"{len(labels)} classes, {reprlib.repr(labels)}. Give one for each, in that order."
        )
    return probabilities


def as_feature_names(
    X: object, feature_names: Sequence[str] | None, n_features: int
) -> FeatureNames:
    """Validate `feature_names`, which default to the column names of a data frame."""
    if feature_names is None:
        return get_column_names(X)
    names = tuple(map(str, feature_names))
    if len(names) != n_features or get_column_names(X) not in (None, names):
        raise ValueError(
            f"feature_names is {reprlib.repr(names)}, "
            f"but X has {format_count(n_features, 'column')}. "
            "Give one name for each, or omit feature_names to use a data frame's column names."
        )
    return names


@dataclass(frozen=True)
class FeatureDomain:
    """The feature values that a model accepts, validated one block of rows at a time.

    A block is validated after its use, when a threaded product has already loaded it into the CPU
    cache. A large integer matrix is never converted to floats all at once.
    """

    contains: Callable[[Matrix], bool]
    requirement: str
    block_size: int = BLOCK_SIZE

    def iter_blocks(self, X: Matrix) -> Iterator[tuple[slice, Floats]]:
        """Yield each block's row slice and float64 values. The caller must exhaust the iterator."""
        is_converted = X.dtype != np.float64  # the copy then needs cache too
        for rows in iter_row_blocks(X, self.block_size // (1 + is_converted)):
            yield rows, X[rows].astype(np.float64, copy=False)
            if not self.contains(X[rows]):
                self._raise_domain_error(X, rows.start)

    @np.errstate(over="ignore", invalid="ignore")  # `iter_blocks` then refuses the block
    def apply(self, function: Callable[[Floats], Floats], X: Matrix, column_count: int) -> Floats:
        """Compute `function(X)` block by block, as an array of shape (m, `column_count`)."""
        # Column-major order makes reductions across a few classes many times faster.
        result = np.empty((len(X), column_count), order="F")
        for rows, block in self.iter_blocks(X):
            result[rows] = function(block)
        return result

    def _raise_domain_error(self, X: Matrix, start: int) -> None:
        as_numbers(X, "X")
        row = next(i for i in range(start, len(X)) if not self.contains(X[i]))
        column = next(j for j in range(X.shape[1]) if not self.contains(X[row, j : j + 1]))
        raise ValueError(
            f"X has {X[row, column]:g} in row {row}, column {column} (counting from 0), "
            f"but {self.requirement}"
        )


def _is_within(block: Matrix, low: float, high: float) -> bool:
    return low <= float(block.min()) and float(block.max()) <= high


def _is_nonnegative(block: Matrix) -> bool:
    # Viewed as unsigned integers, negative floats and NaN sort last, so one pass tests both bounds.
    if block.dtype == np.float64:
        # A 32-bit maximum is faster. It suffices for counts, whose low 32 bits are 0.
        is_count = block.flags.c_contiguous and float(block.flat[0]).is_integer()
        if is_count and block.view(np.uint32).max() < _MAX_MAGNITUDE_HIGH_BITS:
            return True
        if block.view(np.uint64).max() <= _MAX_MAGNITUDE_BITS:
            return True
    return _is_within(block, 0, MAX_MAGNITUDE)


def _is_binary(block: Matrix) -> bool:
    if block.dtype.kind != "f":
        return _is_within(block, 0, 1)
    one_count = np.count_nonzero(block == 1)
    # Counting nonzero bit patterns is faster than a second comparison, but it also counts −0.0.
    if block.dtype == np.float64 and np.count_nonzero(block.view(np.uint64)) == one_count:
        return True
    return bool(np.count_nonzero(block == 0) + one_count == block.size)


BINARY_DOMAIN = FeatureDomain(
    _is_binary,
    "Bernoulli features are 0 or 1. Pass X > 0 to binarise them, or use fit_multinomial for "
    "counts and fit_gaussian for measurements.",
    DISCRETE_BLOCK_SIZE,
)

COUNT_DOMAIN = FeatureDomain(
    _is_nonnegative,
    "counts cannot be negative. Do not standardise counts, and use fit_gaussian for measurements.",
    DISCRETE_BLOCK_SIZE,
)

REAL_DOMAIN = FeatureDomain(
    lambda block: _is_within(block, -MAX_MAGNITUDE, MAX_MAGNITUDE), "needs finite numbers."
)

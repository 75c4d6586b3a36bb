"""Convert arguments to numeric arrays, and validate their shapes and values."""

import math
import reprlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from neuronbayes.display import format_count

Floats = NDArray[np.float64]
Matrix = NDArray[Any]  # of any numeric dtype
FeatureNames = tuple[str, ...] | None

# Sums of squares of larger values risk float64 overflow.
MAX_MAGNITUDE = 1e100
BLOCK_SIZE = 2**16  # float64 entries that fit in a core's L2 cache
MAX_BLOCK_ROWS = 8192  # bounds the per-row temporaries of a narrow X
_ROW_ALIGNED_ARGUMENTS = ("y", "a")  # their length must equal the row count of X


def as_numbers(values: ArrayLike, name: str, *, infinite: bool = False) -> Floats:
    """Convert `values` to a float64 array, rejecting NaN and magnitudes above `MAX_MAGNITUDE`.

    Args:
        values: A scalar or an array-like of any shape.
        name: The argument's name, for error messages.
        infinite: Whether to accept any magnitude, including infinity.

    Returns:
        An array of the same shape. A float64 array is not copied.

    Example:
        >>> from neuronbayes import validation
        >>> validation.as_numbers([1, True], "x")
        array([1., 1.])
    """
    validate_dense(values, name)
    try:
        array = np.asarray(values)
        if array.dtype.kind in "biufO":
            array = array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        _raise_conversion_error(values, name)
    if array.dtype != np.float64:
        _raise_conversion_error(values, name)
    if not _sum_squares(array) < MAX_MAGNITUDE**2:  # also detects NaN and infinity
        for index in np.argwhere(~(np.abs(array) <= (math.inf if infinite else MAX_MAGNITUDE)))[:1]:
            raise ValueError(
                f"{name} has {array[tuple(index)]}{format_location(*index)}, but needs finite "
                f"numbers no larger than {MAX_MAGNITUDE:g}. Impute, rescale or remove such values."
            )
    return array


def _sum_squares(array: Floats) -> float:
    """Sum the squared entries without a temporary array."""
    if array.flags.forc:
        values = array.ravel("K")
        return float(np.vdot(values, values))  # BLAS, so 4 times as fast as einsum
    axes = list(range(array.ndim))
    return float(np.einsum(array, axes, array, axes, []))


def as_number(value: ArrayLike, name: str) -> float:
    """Convert `value` to one finite float.

    Args:
        value: A scalar, or an array-like with one element.
        name: The argument's name, for error messages.

    Returns:
        The value as a Python float.

    Example:
        >>> from neuronbayes import validation
        >>> validation.as_number([[2]], "bias")
        2.0
    """
    array = as_numbers(value, name)
    if array.size != 1:
        raise ValueError(f"{name} has shape {array.shape}, but needs to be a single number.")
    return float(array.item())


def format_location(*index: int) -> str:
    """Format an array index as an error message suffix, or return "" for a scalar."""
    location = ", ".join(f"{axis} {i}" for axis, i in zip(("row", "column"), index, strict=False))
    return f" in {location} (counting from 0)" if location else ""


def validate_dense(values: object, name: str = "X") -> None:
    """Raise a `ValueError` if `values` is a sparse matrix, or has masked entries.

    Args:
        values: The argument to check.
        name: The argument's name, for error messages.

    Example:
        >>> from neuronbayes import validation
        >>> validation.validate_dense([[1, 0]])
    """
    if hasattr(values, "toarray"):
        raise ValueError(
            f"{name} is a sparse matrix, but needs to be dense. Pass {name}.toarray()."
        )
    # np.asarray would silently expose the values under a mask, also in a list of masked rows.
    arrays = values if isinstance(values, list | tuple) else [values]
    for row, array in enumerate(arrays):
        if isinstance(array, np.ndarray) and hasattr(array, "mask") and np.ma.is_masked(array):
            index = [row] * (arrays is values) + np.argwhere(np.ma.getmaskarray(array))[0].tolist()
            raise ValueError(
                f"{name} has a masked value{format_location(*index)}. Remove such values, or "
                f"impute them, as with {name}.filled(value)."
            )


def _raise_conversion_error(values: object, name: str) -> NoReturn:
    """Raise a `ValueError` that names the first ragged row or non-numeric entry."""
    try:
        cells = np.asarray(values, dtype=object)
    except ValueError:
        raise ValueError(f"{name} is ragged. Give every row the same shape.") from None
    if cells.ndim == 1:
        lengths = [len(row) if isinstance(row, list | tuple | np.ndarray) else 1 for row in cells]
        for row, length in enumerate(lengths):
            if length != lengths[0]:
                raise ValueError(
                    f"{name} is ragged: it has {format_count(length, 'value')}"
                    f"{format_location(row)} but {lengths[0]} in row 0. "
                    "Give every row the same number of values."
                )
    index, cell = next(
        (item for item in np.ndenumerate(cells) if not isinstance(item[1], Real)), ((), values)
    )
    raise ValueError(
        f"{name} has {reprlib.repr(cell)}{format_location(*index)}, but needs numbers. "
        "Encode text as numbers, and impute or remove missing values."
    ) from None


def get_column_names(X: object) -> FeatureNames:
    """Return the column names of a data frame.

    Args:
        X: A list, array or data frame of shape (m, n).

    Returns:
        The names as a tuple of strings, or `None` if `X` is not a data frame.

    Example:
        >>> from neuronbayes import validation
        >>> validation.get_column_names([[1, 0]]) is None
        True
    """
    columns = getattr(X, "columns", None)
    return None if columns is None else tuple(map(str, columns))


def resolve_feature_names(names: FeatureNames, n_features: int) -> Sequence[str]:
    """Return `names`, or default names if there are none.

    Args:
        names: The feature names, or `None`.
        n_features: The number of default names to generate.

    Returns:
        One name per feature.

    Example:
        >>> from neuronbayes import validation
        >>> validation.resolve_feature_names(None, 2)
        ['x1', 'x2']
    """
    return names or [f"x{j + 1}" for j in range(n_features)]


def as_features(X: ArrayLike, n_features: int | None = None, names: FeatureNames = None) -> Floats:
    """Convert `X` to a non-empty matrix of finite floats, with one row per example.

    Args:
        X: A list, array or data frame of shape (m, n).
        n_features: The expected number of columns, or `None` for any.
        names: The feature names of a fitted model. A data frame must have these columns, in order.

    Returns:
        A float64 array of shape (m, n). A float64 array is not copied.

    Example:
        >>> from neuronbayes import validation
        >>> validation.as_features([[1, 0]], n_features=2)
        array([[1., 0.]])
    """
    if names is not None and (columns := get_column_names(X)) not in (None, names):
        raise ValueError(
            f"X has the columns {reprlib.repr(columns)}, "
            f"but the model learnt from {reprlib.repr(names)}. "
            "Select the same columns in the same order: X[list(model.feature_names)]."
        )
    array = as_numbers(X, "X")
    if array.size == 0:
        raise ValueError(f"X is empty (shape {array.shape}). Give at least one row and one column.")
    if array.ndim != 2:
        raise ValueError(
            f"X has shape {array.shape}, but needs one row per example and one column per feature. "
            "Write one example as [[1, 0]], and one feature as np.reshape(x, (-1, 1))."
        )
    if n_features is not None and array.shape[1] != n_features:
        transposed = len(array) == n_features
        hint = "If it is transposed, pass X.T" if transposed else "Pass the training features"
        raise ValueError(
            f"X has shape {array.shape}, so {format_count(array.shape[1], 'feature')}, "
            f"but the model has {n_features}. {hint}."
        )
    return array


def as_matrix(X: ArrayLike, n_features: int | None = None, names: FeatureNames = None) -> Matrix:
    """Validate `X` as `as_features` does, without converting or scanning a numeric array.

    Args:
        X: A list, array or data frame of shape (m, n).
        n_features: The expected number of columns, or `None` for any.
        names: The feature names of a fitted model. A data frame must have these columns, in order.

    Returns:
        A numeric array of shape (m, n). The caller must check that its entries are finite.

    Example:
        >>> from neuronbayes import validation
        >>> validation.as_matrix([[True, False]]).dtype
        dtype('bool')
    """
    validate_dense(X)
    with suppress(ValueError):
        array = np.asarray(X)
        is_numeric_matrix = array.ndim == 2 and array.size > 0 and array.dtype.kind in "biuf"
        names_match = names is None or get_column_names(X) in (None, names)
        if is_numeric_matrix and names_match and n_features in (None, array.shape[1]):
            return array
    return as_features(X, n_features, names)


def iter_row_blocks(X: Matrix, block_size: int = BLOCK_SIZE) -> Iterator[slice]:
    """Partition the rows of `X` into consecutive blocks.

    Args:
        X: An array of shape (m, n).
        block_size: The approximate number of entries per block.

    Returns:
        An iterator of row slices, each spanning from 16 to `MAX_BLOCK_ROWS` rows.

    Example:
        >>> from neuronbayes import validation
        >>> X = validation.as_matrix([[0, 1]] * 40)
        >>> [len(X[rows]) for rows in validation.iter_row_blocks(X, block_size=32)]
        [16, 16, 8]
    """
    row_count = min(max(16, block_size // max(X.shape[1], 1)), MAX_BLOCK_ROWS)
    return (slice(start, start + row_count) for start in range(0, len(X), row_count))


def as_vector(values: ArrayLike, m: int | None, name: str) -> NDArray[Any]:
    """Convert `values` to a non-empty 1-D array, preserving the dtype.

    Args:
        values: An array-like of shape (m,) or (m, 1).
        m: The expected number of rows, or `None` for any.
        name: The argument's name, for error messages.

    Returns:
        An array of shape (m,).

    Example:
        >>> from neuronbayes import validation
        >>> validation.as_vector([[1], [0]], 2, "y")
        array([1, 0])
    """
    validate_dense(values, name)
    try:
        array = np.asarray(values)
    except ValueError:
        _raise_conversion_error(values, name)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1 or array.size == 0:
        raise ValueError(
            f"{name} has shape {array.shape}, but needs one value per example: "
            f"shape ({m or 'm'},) or ({m or 'm'}, 1)."
        )
    if m is not None and len(array) != m:
        hint = "; if X is transposed, with a column for each example, pass X.T"
        raise ValueError(
            f"{name} has {format_count(len(array), 'value')}, but there are {m:,} rows. "
            f"Give one value per row{hint if name in _ROW_ALIGNED_ARGUMENTS else ''}."
        )
    return array

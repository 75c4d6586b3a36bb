"""The penalised cross-entropy of a linear model, evaluated one block of rows at a time.

A point has one row per score: one for two classes, K for more. Each row holds the weights of the
centred features, and then a bias. Costs are sums over the examples, not means.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from neuronbayes.perceptron.solvers.losses import compute_loss
from neuronbayes.validation import Floats, Matrix

GAP_TOLERANCE = 8e-9  # in mean cost: `fit` promises 1e-8, and the bound is right to 10%
MAX_SCORE_CHANGE = 0.1  # a curvature then changes by at most that 10%
NEGLIGIBLE = 1e-13  # a few hundred ε, which rounding soon hides
MIN_EXPONENT = -746.0  # exp underflows to 0 in float64
MIN_BLOCK_SIZE, MAX_BLOCK_SIZE = 2**15, 2**19  # entries: from an L2 cache to a share of an L3
MAX_CONSTANT_NOISE = 1e-9  # a column that varies by more is never constant

type Block = tuple[Any, Matrix, int]


class State(NamedTuple):
    """A point, with the cost and the gradient there."""

    point: Floats
    cost: float
    gradient: Floats


class Objective:
    """The total loss of `X` for the class indices `codes`, plus Σ ridge·w²/2.

    A block is a design, its targets, and the number of examples that each of its rows represents.
    The design has one column per row of X: its centred features and a 1.
    """

    stride = 1  # the number of examples that each row of a sample represents,
    rare_count = 0  # except for this many at the start, which represent only themselves
    dtype: type[np.floating] = np.float64
    uses_views = False  # whether `evaluate` centres its results instead of copying X
    blocks: list[Block] | None = None
    basis: Floats | None = None  # for the Hessian; `None` is the identity
    null_space: Floats | None = None
    is_basis_final, is_rank_clear = False, True
    last_point: Floats | None = None

    def __init__(self, X: Matrix, codes: Matrix, ridge: float | Floats) -> None:
        (m, n), self.X, self.codes = X.shape, X, codes
        self.class_count = K = codes.item(codes.argmax()) + 1
        self.size, self.score_count = (K - 1) * (n + 1), 1 if K == 2 else K  # free parameters
        self.tolerance = GAP_TOLERANCE * m
        self.probe = probe = X[:: m // 16 | 1].astype(float)
        probe.sort(axis=0)
        self.center = probe[len(probe) // 2]  # a median leaves a constant column exactly 0
        self.constant_columns = self._find_constant_columns()
        self.penalty = np.zeros(n + 1)
        self.penalty[:-1] = ridge
        self.is_penalized = bool(np.count_nonzero(self.penalty))
        self.has_penalty_term = self.is_penalized or len(self.constant_columns) > 0
        if len(self.constant_columns):
            self.penalty[self.constant_columns] += 1  # their weights stay at 0
        # Below this a penalised cost is noise; an unpenalised one (< ln 2) proves separation.
        self.min_cost = NEGLIGIBLE * m if self.is_penalized else 0.5
        self.cache_bytes = max(int(1.2 * X.nbytes), 2**20)  # `fit` allocates at most twice X's size

    def _find_constant_columns(self) -> Matrix:
        columns: Matrix = (self.probe[-1] - self.probe[0] <= 2 * MAX_CONSTANT_NOISE).nonzero()[0]
        start = 0
        while len(columns) and start < len(self.X):  # 0.1 + 0.2 and 0.3 are one value
            rows = slice(start, start := start + MIN_BLOCK_SIZE // 2 // len(columns) + 1)
            center = self.center[columns]
            noise = np.minimum(4 * np.spacing(abs(center)), MAX_CONSTANT_NOISE)
            columns = columns[abs(self.X[rows, columns] - center).max(axis=0) <= noise]
        return columns

    def select_rows(self, rows: slice | Matrix = slice(None), **attributes: Any) -> Self:
        """Return the objective of `rows`, in float32 unless `attributes` says otherwise."""
        sample = copy(self)
        sample.X, sample.codes, sample.dtype = self.X[rows], self.codes[rows], np.float32
        sample.uses_views, sample.blocks, sample.last_point = False, None, None
        vars(sample).update(attributes)
        return sample

    def get_blocks(self, is_view: bool = False) -> Iterable[Block]:
        """Iterate over the blocks. A view is neither centred nor extended with ones."""
        if self.blocks is None:
            row_bytes = (len(self.penalty) + 2 * self.class_count) * np.dtype(self.dtype).itemsize
            if is_view or len(self.X) * row_bytes > self.cache_bytes:
                return self._build_blocks(is_view, is_cached=False)
            self.blocks = list(self._build_blocks(is_view, is_cached=True))
        return self.blocks

    def _build_blocks(self, is_view: bool, is_cached: bool) -> Iterator[Block]:
        (m, n), dtype = self.X.shape, self.dtype
        # Leave room for temporaries, of which QR in float64 makes the most.
        is_rounded = is_cached and dtype is np.float32 and self.X.itemsize == 8
        size = self.cache_bytes // (7 if is_rounded else 20 if is_cached or is_view else 80)
        width = n + 3 * self.score_count  # with the temporaries of the loss
        if is_view and self.X.dtype == float:  # the features then take no memory
            size *= width // (3 * self.score_count)
        step = max(min(max(size, MIN_BLOCK_SIZE), MAX_BLOCK_SIZE) // width, 16)
        rare_count = self.rare_count
        for start, stop in pairwise([*range(0, rare_count, step), *range(rare_count, m, step), m]):
            design = features = self.X[start:stop].T
            if not is_view:
                # NumPy's loops are slow along a short axis, and a long transpose misses the cache.
                design = np.empty((n + 1, features.shape[1]), dtype, "F" if n >= 16 else "C")
                np.subtract(features, self.center[:, None], out=design[:-1])
                design[-1] = 1
            count = 1 if start < rare_count else self.stride
            yield (
                design.astype(dtype, copy=False),
                self.encode_targets(self.codes[start:stop]),
                count,
            )

    def encode_targets(self, codes: Matrix) -> Matrix:
        """Convert a block's class indices to the `targets` of `compute_loss`."""
        if self.class_count == 2:
            return np.asarray(1.0 - 2.0 * codes.astype(self.dtype)[None])
        return np.arange(len(codes)) + len(codes) * codes.astype(np.intp)

    def evaluate(self, point: Floats) -> State:
        """Compute the cost and the gradient at `point`."""
        cost, weights, gradient = 0.0, point.astype(self.dtype, copy=False), np.zeros(point.shape)
        if is_view := self.uses_views and self.blocks is None:
            weights, biases = point[:, :-1], point[:, -1:] - point[:, :-1] @ self.center[:, None]
        self.last_point, self.last_residuals = point, []
        for block in self.blocks or self.get_blocks(is_view):
            design, targets, count = block
            scores = weights @ design
            if is_view:
                scores += biases
            loss, residuals = compute_loss(scores, targets)
            cost += count * loss
            if is_view:
                gradient[:, :-1] += residuals @ design.T
                gradient[:, -1] += residuals.sum(axis=1)
            else:
                gradient += (residuals if count == 1 else count * residuals) @ design.T
            if self.blocks:
                self.last_residuals.append((block, residuals))
        if is_view:
            gradient[:, :-1] -= gradient[:, -1:] * self.center
        if self.has_penalty_term:
            gradient += (slopes := self.penalty * point)
            cost += float(np.vdot(slopes, point)) / 2
        return State(point, cost, gradient)

    def get_residuals(self, point: Floats) -> Iterable[tuple[Block, Matrix]]:
        """Iterate over the blocks, each with its residuals at `point`."""
        if point is self.last_point and self.last_residuals:
            return self.last_residuals
        weights = point.astype(self.dtype, copy=False)
        return ((b, compute_loss(weights @ b[0], b[1])[1]) for b in self.get_blocks())

    def compute_max_change(self, point: Floats, step: Floats) -> float:
        """Bound the most that `step` changes a log-odds whose probability has not underflowed."""
        max_change = 0.0
        for design, _, _ in self.get_blocks():
            changes = step.astype(self.dtype, copy=False) @ design
            change = float(abs(changes).max()) * min(len(point), 2)
            if not change < MAX_SCORE_CHANGE:
                scores = point.astype(self.dtype) @ design
                if len(point) > 1:  # measure from the most probable class
                    scores -= scores.max(axis=0)
                    changes -= changes.max(axis=0, where=scores == 0, initial=-np.inf)
                change = abs(changes * (abs(changes) - abs(scores) > MIN_EXPONENT)).max()
            max_change = np.maximum(max_change, change)
        return float(max_change)

    def compute_scales(self) -> Floats:
        """Compute each column's median nonzero distance from `center`, or 1 if there is none."""
        distances = (np.abs(x[x != c] - c) for x, c in zip(self.X.T, self.center, strict=True))
        return np.array([np.sort(d)[(len(d) - 1) // 2] if len(d) else 1.0 for d in distances])

"""Approximations to the inverse Hessian, each a function from a gradient to minus a step."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from neuronbayes.perceptron.solvers.losses import compute_curvatures
from neuronbayes.perceptron.solvers.objective import Objective
from neuronbayes.validation import Floats, Matrix

DAMPING = 30  # in ε, relative to the diagonal: above the rounding error of a Cholesky pivot
DAMPING_BY_DTYPE: dict[type, tuple[float, float]] = {  # relative, and absolute
    info.dtype.type: (float(DAMPING * info.eps), float(info.tiny / info.eps))
    for info in (np.finfo(np.float32), np.finfo(np.float64))
}
MAX_DAMPING_SHARE = 0.1  # of any parameter's own curvature, in a well-conditioned Hessian
RANK_TOLERANCE = 1e-11  # on a relative singular value; rounding leaves 5 digits of its direction
MIN_RANK_GAP = 1e3  # between the singular values kept and dropped; powers of x give steps near 10
MAX_HESSIAN_SIZE = 5001  # 200 MB in float64
MAX_LAPACK_SIZE = 56  # above it, matrix products were measured to be faster than numpy.linalg


def invert_diagonal(objective: Objective, point: Floats, stride: int) -> Callable[[Floats], Floats]:
    """Invert the Hessian of uncorrelated features and scores, from every `stride`-th row."""
    sums, squares = np.zeros((2, *point.shape))
    for (design, targets, count), residuals in objective.get_residuals(point):
        curvatures = stride * count * compute_curvatures(residuals, targets)[:, ::stride]
        rows = design.T if stride == 1 else design.T[::stride]
        sums += curvatures @ rows
        squares += curvatures @ rows**2
    mean = sums / sums[:, -1:]  # centred here, each feature is orthogonal to the bias
    mean[:, -1] = 0
    diagonal = np.abs(squares - sums * mean) + objective.penalty
    diagonal[diagonal == 0] = np.inf

    def precondition(gradient: Floats) -> Floats:
        step = (gradient - gradient[:, -1:] * mean) / diagonal
        step[:, -1] -= np.vecdot(mean, step)
        return _center_scores(step)

    return precondition


class InverseHessian:
    """The inverse Hessian of `objective` at `point`: one matrix if coupled, else one per score.

    A coupled Hessian omits the first class, since adding one number to every score has no effect.
    """

    def __init__(self, objective: Objective, point: Floats, is_coupled: bool) -> None:
        self.objective, self.point = objective, point
        self.basis, penalty = objective.basis, objective.penalty
        self.first = first = int(is_coupled and len(point) > 1)
        self.matrix = matrix = _sum_row_hessians(objective, point, first)
        self.diagonal = matrix.reshape(-1, (size := matrix.shape[-1]) ** 2)[:, :: size + 1]
        if objective.has_penalty_term and self.basis is None and not first:
            self.diagonal += penalty
        elif objective.has_penalty_term:
            block = np.diag(penalty) if self.basis is None else self.basis.T * penalty @ self.basis
            # With coupled scores, the penalty is on the weights minus their mean over the scores.
            coupling = np.eye(count := size // len(block), dtype=matrix.dtype) - first / len(point)
            grid = matrix.reshape(-1, count, len(block), count, len(block))
            grid += coupling[:, None, :, None] * block.astype(matrix.dtype)[:, None]
        relative_damping, absolute_damping = DAMPING_BY_DTYPE[objective.dtype]
        self.damping = self.diagonal * relative_damping + absolute_damping
        self.diagonal += self.damping

    @cached_property
    def factor(self) -> Matrix:
        """The inverse Cholesky factor, with as much damping as it needs to exist."""
        while math.isfinite(self.diagonal.item(self.diagonal.argmax())):  # argmax finds NaN
            try:
                return invert_cholesky(self.matrix)
            except np.linalg.LinAlgError:
                self.damping *= 100
                self.diagonal += self.damping
        return np.full_like(self.matrix, np.nan)

    def is_well_conditioned(self) -> bool:
        """Test that each parameter has curvature, well above the damping, that no other has."""
        shares = np.add.reduce(np.square(self.factor), -2) * self.damping
        return bool(shares.item(shares.argmax()) < MAX_DAMPING_SHARE)  # argmax finds NaN

    def __call__(self, gradient: Floats, is_robust: bool = True) -> Floats:
        """Apply the inverse, by LU if it need not be robust: for one use, that is faster."""
        vectors = gradient if self.basis is None else gradient @ self.basis
        vector = vectors[self.first :].astype(self.matrix.dtype, copy=False)
        if self.matrix.ndim == 3:
            step = (vector[:, None] @ self.factor.mT @ self.factor)[:, 0]
        elif is_robust or "factor" in vars(self):
            step = self.factor.dot(vector.ravel()).dot(self.factor)
        else:
            try:
                step = np.linalg.solve(self.matrix, vector.ravel())
            except np.linalg.LinAlgError:
                return self(gradient)
        step = step.reshape(vector.shape).astype(float, copy=False)
        step = np.concatenate([np.zeros((1, step.shape[1])), step]) if self.first else step
        return _center_scores(step if self.basis is None else step @ self.basis.T)


def _sum_row_hessians(objective: Objective, point: Floats, first: int) -> Matrix:
    """Compute the loss's Hessian: one matrix without score 0 if `first` is 1, or one per score."""
    total: Any = None
    for (design, targets, count), residuals in objective.get_residuals(point):
        rows = design if objective.basis is None else objective.basis.T @ design
        roots = np.sqrt(compute_curvatures(residuals, targets))
        if len(point) == 1:
            matrix = _compute_gram(rows * roots)
        else:
            matrix = np.array([_compute_gram(rows * root) for root in roots[first:]])
        if first:
            (probabilities := residuals.copy()).ravel()[targets] += 1
            matrix = _couple_scores(matrix, rows, probabilities[1:, None])
        if count > 1:
            matrix *= count
        total = matrix if total is None else np.add(total, matrix, out=total)
    return np.asarray(total)


def _couple_scores(blocks: Matrix, design: Matrix, probabilities: Matrix) -> Matrix:
    """Put −Σ aₖ·aₗ·x·xᵀ between the diagonal `blocks`, in which a − a² would have cancelled."""
    count, size, _ = blocks.shape
    matrix = np.zeros((count * size, count * size), blocks.dtype)
    step = max(design.size // count, count * size**2, 2**16 // count) // size  # bounds memory
    for part in (slice(start, start + step) for start in range(0, design.shape[1], step)):
        weighted = np.multiply(probabilities[..., part], design[:, part], order="C")
        matrix -= _compute_gram(weighted.reshape(len(matrix), -1))
    np.einsum("kikj->kij", matrix.reshape(count, size, count, size))[:] = blocks
    return matrix


def _compute_gram(rows: Matrix) -> Matrix:
    gram: Matrix = rows.dot(rows.T)  # NumPy detects the symmetry, which halves the work
    return gram


def invert_hessian(objective: Objective, point: Floats, is_coupled: bool = True) -> InverseHessian:
    """Invert the Hessian. If the first is ill conditioned, use float64, and then a new basis."""
    if is_coupled and objective.size > MAX_HESSIAN_SIZE:
        raise ValueError(
            f"These data need the Hessian of {objective.size:,} parameters, but the limit is "
            f"{MAX_HESSIAN_SIZE:,}. Standardise X and pass a penalty, such as l2=0.01."
        )
    inverse = InverseHessian(objective, point, is_coupled)
    if not (objective.is_basis_final or inverse.is_well_conditioned()):
        if objective.dtype is np.float32:
            objective.dtype, objective.blocks, objective.last_point = np.float64, None, None
            return invert_hessian(objective, point, is_coupled)
        orthogonalize_columns(objective)
        inverse = InverseHessian(objective, point, is_coupled)
    objective.is_basis_final = True
    return inverse


def invert_cholesky(matrix: Matrix) -> Matrix:
    """Compute L⁻¹, where L·Lᵀ = `matrix`, by recursion on the Schur complement."""
    if matrix.shape[-1] <= MAX_LAPACK_SIZE:
        return np.linalg.inv(np.linalg.cholesky(matrix).mT).mT  # Lᵀ needs no pivoting
    half, inverse = matrix.shape[-1] // 2, np.zeros_like(matrix)
    top = inverse[..., :half, :half] = invert_cholesky(matrix[..., :half, :half])
    cross = matrix[..., half:, :half] @ top.mT
    bottom = invert_cholesky(matrix[..., half:, half:] - cross @ cross.mT)
    inverse[..., half:, half:], inverse[..., half:, :half] = bottom, -bottom @ (cross @ top)
    return inverse


def orthogonalize_columns(objective: Objective) -> None:
    """Set an orthonormalising basis and the null space by QR, twice as precise as Cholesky."""
    roots, scales = np.sqrt(objective.penalty), objective.compute_scales()[:, None]
    triangle = np.diag(roots)
    for design, _, _ in objective.get_blocks():
        # Scaling a row preserves the null space, and stops an outlier from hiding the other rows.
        rows = (design / (np.abs(design[:-1]) / scales).max(axis=0, initial=1.0)).T
        triangle = np.asarray(np.linalg.qr(np.vstack([triangle, rows]), mode="r"))
    norms = np.linalg.norm(triangle, axis=0) + ~triangle.any(axis=0)  # 1 for a column of zeros
    _, values, directions = np.linalg.svd(triangle / norms)
    directions = (directions / norms).T
    # X itself is rounded, so a copy of a column with a large offset differs from it slightly.
    # The cap stops a column that varies only in its last digits from discarding real directions.
    noise = np.spacing(abs(objective.center)) @ abs(directions[:-1]) * len(objective.X) ** 0.5
    is_kept = values > RANK_TOLERANCE * values[0] + np.minimum(noise, 1e-6)
    objective.is_rank_clear = values[is_kept][-1] > MIN_RANK_GAP * values[~is_kept].max(initial=0)
    basis, objective.null_space = directions[:, is_kept] / values[is_kept], directions[:, ~is_kept]
    # Damping is relative to the diagonal, so rotate whatever may dominate the Hessian onto axes:
    # the penalty when the loss is small, or else the outliers.
    designs = (basis.T @ design for design, _, _ in objective.get_blocks())
    dominant = roots[:, None] * basis if objective.is_penalized else sum(d @ d.T for d in designs)
    objective.basis = basis @ np.linalg.svd(dominant)[2].T


def _center_scores(step: Floats) -> Floats:
    """Remove the mean over classes, which changes no probability and only adds to the penalty."""
    return step if len(step) == 1 else step - np.add.reduce(step) / len(step)

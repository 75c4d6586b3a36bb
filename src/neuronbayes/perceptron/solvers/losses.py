"""The cross-entropy of a block of examples, and its derivatives with respect to their scores.

Scores have one column per example. With one score, `targets` is 1 − 2y; with K, it is the flat
index of each example's own score.
"""

import math

import numpy as np

from neuronbayes.validation import Matrix

MAX_EXPONENT = 80.0  # 100·exp(80) is finite in float32, and ln(1 + exp(t)) rounds to t above it
MIN_FLOAT32_EXPONENT = -30.0  # exp(−30)² is still a normal float32
PRODUCT_LENGTH = 128  # factors per logarithm; their product is finite up to a mean loss of 5


def compute_loss(scores: Matrix, targets: Matrix) -> tuple[float, Matrix]:
    """Return the total loss, and `scores` overwritten by a − y to full relative precision."""
    if is_binary := len(scores) == 1:  # the log-odds of each class against the example's own
        scores *= targets
    else:
        scores = np.ascontiguousarray(scores)  # `ravel` must not copy
        scores -= scores.take(targets)
    excess, loss = 0.0, math.inf
    if scores.item(scores.argmax()) > MAX_EXPONENT:
        scores -= (peaks := scores.max(axis=0))
        scores += (clipped := np.minimum(peaks, MAX_EXPONENT))
        excess = (peaks - clipped).sum()
    if scores.itemsize == 4 and scores.item(scores.argmin()) < MIN_FLOAT32_EXPONENT:
        np.putmask(scores, scores < MIN_FLOAT32_EXPONENT, -np.inf)  # subnormal numbers are slow
    odds = np.exp(scores, out=scores)
    if is_binary:
        totals = odds[0] + 1.0
        odds *= targets
    else:  # a − 1 is minus the sum of the other probabilities
        (flat := odds.ravel())[targets] = 0
        flat[targets] = -(totals := np.add.reduce(odds))
        totals += 1.0
    odds /= totals
    if len(totals) > 8 * PRODUCT_LENGTH:  # a logarithm costs five products
        starts = np.arange(0, len(totals), PRODUCT_LENGTH)
        loss = np.add.reduce(np.log(np.multiply.reduceat(totals, starts, dtype=float)))
    return float(excess + (loss if loss < math.inf else np.add.reduce(np.log(totals)))), odds


def compute_curvatures(residuals: Matrix, targets: Matrix) -> Matrix:
    """Compute a·(1 − a) from a − y, whose magnitude is either a or 1 − a."""
    curvatures: Matrix = (targets if len(residuals) == 1 else np.sign(residuals)) - residuals
    curvatures *= residuals
    return curvatures

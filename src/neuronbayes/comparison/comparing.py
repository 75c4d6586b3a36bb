"""Compare the models on one held-out split."""

import numpy as np

from neuronbayes import metrics
from neuronbayes.comparison.models import (
    DEFAULT_WIDTH,
    EncodedSplit,
    LinearModel,
    get_class_indices,
)
from neuronbayes.comparison.results import MODEL_NAMES, Comparison, Evidence, Performance
from neuronbayes.comparison.verdict import write_verdict, write_warnings
from neuronbayes.datasets import Dataset, split_rows
from neuronbayes.datasets.splitting import RowIndices
from neuronbayes.validation import Floats, Matrix

LEAK_AUC = 0.99
MIN_LEAK_ROW_COUNT = 20  # With fewer, an honest column often separates the classes by chance.


def compare(data: Dataset, seed: int = 0, test_fraction: float = 0.25) -> Comparison:
    """Train the neuron and naive Bayes on some rows of `data`, and test them on the rest.

    The medians, the categories and the scaling are all learnt from the training rows alone.

    - The neuron sees standardised numbers and a 0/1 feature for each category but the commonest.
      Its weights have a normal prior of width 1. With more than two classes it is a softmax layer.
    - Naive Bayes fits each numeric column with Gaussians of one shared variance. It counts the
      categories of the others, and of any column with two values, adding 1 to each count.
    - The guess ignores the features, and gives every row the training rows' base rates.

    Args:
        data: The dataset, with two or more classes.
        seed: The seed of the split, which is that of `datasets.split`.
        test_fraction: The share of each class to hold out.

    Returns:
        Each model's performance, the weights of evidence, a verdict and any warnings.

    Example:
        >>> from neuronbayes import comparison, datasets
        >>> result = comparison.compare(datasets.penguins())
        >>> result.test_rows, result.neuron.accuracy > result.guess.accuracy
        (55, True)
    """
    y = get_class_indices(data, "compare")
    train, test = split_rows(y, test_fraction, seed)
    split = EncodedSplit(data, y, train)
    models = split.fit_neuron(DEFAULT_WIDTH), split.fit_naive_bayes(), split.fit_baseline()
    neuron, bayes, guess = (
        Performance.from_logits(name, y[test], model.compute_logits(split.X[test]))
        for name, model in zip(MODEL_NAMES, models, strict=True)
    )
    leaks = _find_leaks(split, models[1], train, test) if len(y) >= MIN_LEAK_ROW_COUNT else ()
    return Comparison(
        neuron,
        bayes,
        guess,
        _list_evidence(split, models[0], models[1], data.classes),
        write_verdict(neuron, bayes, guess, data),
        write_warnings(neuron, data, leaks, _count_copied_rows(split.X, train, test)),
        leaks,
        data.classes,
        len(train),
        len(test),
    )


def _list_evidence(
    split: EncodedSplit, neuron: LinearModel, bayes: LinearModel, classes: tuple[str, ...]
) -> tuple[Evidence, ...]:
    features = [(e.name, *feature) for e in split.encoders for feature in e.describe_features()]
    evidence = []
    for (column, name, step), weights, bayes_weights, deviation in zip(
        features, neuron.weights, bayes.weights, split.X_train.std(axis=0), strict=True
    ):
        low, *_, high = np.argsort(weights) if len(classes) > 2 else (0, 1)
        weight, bayes_weight = (float(w[high] - w[low]) for w in (weights, bayes_weights))
        influence = abs(weight) * float(deviation)
        negative = classes[low] if len(classes) > 2 else None
        evidence.append(
            Evidence(name, column, step, weight, bayes_weight, influence, classes[high], negative)
        )
    return tuple(sorted(evidence, key=lambda entry: -entry.influence))


def _find_leaks(
    split: EncodedSplit, bayes: LinearModel, train: RowIndices, test: RowIndices
) -> tuple[str, ...]:
    """Name the columns that alone rank every class almost perfectly, on both sides of the split."""
    leaks = []
    for encoder, part, offset in zip(split.encoders, split.slices, bayes.offsets, strict=True):
        logits = split.X[:, part] @ bayes.weights[part] + offset
        if all(
            _has_leak_auc(split.y[rows] == k, logits[rows], k)
            for rows in (test, train)
            for k in range(len(offset))
        ):
            leaks.append(encoder.name)
    return tuple(leaks)


def _has_leak_auc(is_member: Matrix, logits: Floats, class_index: int) -> bool:
    """Test that a class's lead over the others in `logits` has an AUC of at least `LEAK_AUC`."""
    leads = logits[:, class_index] - logits[:, np.arange(logits.shape[1]) != class_index].max(1)
    # The pairs that one threshold shows to be misordered rule out most columns, without a sort.
    counts = np.bincount(2 * is_member + (leads > leads.mean()), minlength=4).tolist()
    if counts[1] * counts[2] > (1 - LEAK_AUC) * sum(counts[:2]) * sum(counts[2:]):
        return False
    return metrics.auc(is_member, leads) >= LEAK_AUC


def _count_copied_rows(X: Floats, train: RowIndices, test: RowIndices) -> int:
    """Count the test rows that are also training rows, if they are too many to be by chance."""
    training_rows = {X[row].tobytes() for row in train}
    copy_count = sum(X[row].tobytes() in training_rows for row in test)
    if 10 * copy_count < len(test):
        return 0
    # The probability that two rows match, were the columns independent. Rows made of a few
    # categories often do, and that is no fault.
    shares = (np.unique(column, return_counts=True)[1] / len(X) for column in X.T)
    match_probability = np.prod([share @ share for share in shares])
    return copy_count if match_probability * len(train) < 1e-4 else 0

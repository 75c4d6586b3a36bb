"""State what the held-out rows support, and no more."""

import math
from collections.abc import Sequence

import numpy as np

from neuronbayes.comparison.results import Performance, compute_rate_interval
from neuronbayes.datasets import Dataset, Report
from neuronbayes.display import number, percent, quote_text

# With fewer held-out rows outside the commonest class, no difference in log loss counts as clear.
MIN_MINORITY_COUNT = 10
RARE_CLASS_RATIO = 0.4  # A class is rare below this multiple of an equal share: 20% of two.
MAX_LISTED_LEAKS = 5
_RELATIONS = {1: "clearly better than", 0: "not clearly different from", -1: "clearly worse than"}


def compare_accuracy(first: Performance, second: Performance) -> int:
    """Return 1 or −1 if one model is clearly correct more often, and otherwise 0.

    Only rows on which one model alone is correct count. The lead is clear when the 95% interval
    for the first model's share of those excludes one half.
    """
    differences = (first.predictions == first.y).astype(int) - (second.predictions == second.y)
    wins, losses = int(np.sum(differences > 0)), int(np.sum(differences < 0))
    low, high = compute_rate_interval(wins, losses)
    return int(low > 0.5) - int(high < 0.5)


def compare_log_loss(first: Performance, second: Performance) -> int:
    """Return 1 or −1 if one log loss is lower by two paired standard errors, and otherwise 0."""
    if _has_too_few_rows(first):
        return 0
    gains = second.losses - first.losses
    standard_error = gains.std(ddof=1) / math.sqrt(len(gains))
    # A difference too small to show in the table is no lead, however consistent.
    return int(np.sign(gains.mean())) if abs(gains.mean()) > max(2 * standard_error, 0.001) else 0


def write_verdict(
    neuron: Performance, bayes: Performance, guess: Performance, data: Dataset
) -> Report:
    """Write the conclusion, then each model against guessing, then what the reader left out."""
    winners = [model for model in (neuron, bayes) if compare_log_loss(model, guess) > 0]
    if _has_too_few_rows(guess):
        headline = "There are too few held-out rows to say which model gives better probabilities."
    elif not winners:
        headline = "Neither model gives clearly better probabilities than guessing."
    elif len(winners) == 1:
        other = "naive Bayes" if winners[0] is neuron else "the neuron"
        headline = f"{winners[0].name} beats guessing on log loss, and {other} does not clearly."
    else:
        headline = (
            "Both models beat guessing"
            + {
                1: ", and the neuron gives the better probabilities.",
                0: ", and these rows cannot tell their probabilities apart.",
                -1: ", and naive Bayes gives the better probabilities.",
            }[compare_log_loss(neuron, bayes)]
        )
    commonest = quote_text(data.classes[guess.predictions[0]])
    lines = [
        headline,
        f"Always guessing {commonest} is right on {percent(guess.accuracy)} of held-out rows.",
        *(_describe_lead(model, guess) for model in (neuron, bayes)),
    ]
    if data.omissions:
        lines.append(f"Not used: {'; '.join(data.omissions)}. The data's report says why.")
    return Report("\n".join(lines))


def write_warnings(
    neuron: Performance, data: Dataset, leaks: Sequence[str], copy_count: int
) -> Report:
    """Write what to check before trusting the figures."""
    lines = [
        f"{quote_text(name)} alone predicts the target almost perfectly. If it is recorded after "
        "the outcome, or worked out from it, that is leakage: leave it out."
        for name in leaks[:MAX_LISTED_LEAKS]
    ]
    if len(leaks) > MAX_LISTED_LEAKS:
        lines.append(f"So do {len(leaks) - MAX_LISTED_LEAKS} more of the columns.")
    lines += data.warnings.splitlines()
    if copy_count:
        lines.append(
            f"{copy_count:,} of the held-out rows are exact copies of training rows, which "
            "flatters both models. Remove repeated rows."
        )
    counts = neuron.counts
    rarest = int(counts.sum(axis=1).argmin())
    name, size = quote_text(data.classes[rarest]), int(counts[rarest].sum())
    if size * len(counts) < RARE_CLASS_RATIO * len(neuron.y):
        is_binary = len(counts) == 2
        effect = "even guessing has a high accuracy" if is_binary else "accuracy hardly counts them"
        lines.append(
            f"Only {percent(size / len(neuron.y))} of held-out rows are {name}, so {effect}. The "
            f"neuron finds {counts[rarest, rarest]:,} of the {size:,}. "
            f"Judge by log loss{' and AUC' * is_binary}."
        )
    if size < MIN_MINORITY_COUNT:
        lines.append(
            f"The held-out rows include just {size} of {name}, so another seed may give very "
            "different figures."
        )
    return Report("\n".join(lines))


def _has_too_few_rows(model: Performance) -> bool:
    return bool(len(model.y) - model.counts.sum(axis=1).max() < MIN_MINORITY_COUNT)


def _describe_lead(model: Performance, guess: Performance) -> str:
    own, baseline = number(model.log_loss), number(guess.log_loss)
    relation = _RELATIONS[compare_log_loss(model, guess)]
    return (
        f"{model.name} is right on {percent(model.accuracy)}, "
        f"{_RELATIONS[compare_accuracy(model, guess)]} guessing. "
    ) + (
        f"Its log loss is {own} and guessing's is {baseline}, on too few rows to compare them."
        if _has_too_few_rows(model)
        else f"Its log loss, {own}, is {relation} guessing's {baseline}."
    )

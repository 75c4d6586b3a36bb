"""The results of a comparison on one held-out split."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from neuronbayes import metrics
from neuronbayes.bayes import Beta, normalize_logs
from neuronbayes.datasets import Report
from neuronbayes.display import Html, Table, number, percent, probability, quote_text, signed
from neuronbayes.perceptron import loss, sigmoid
from neuronbayes.validation import Floats

MODEL_NAMES = ("The neuron", "Naive Bayes", "Guessing")


@lru_cache(maxsize=256)  # the lab meets the same counts on many splits
def compute_rate_interval(success_count: int, failure_count: int) -> tuple[float, float]:
    """Compute the 95% credible interval for a success rate, from a flat prior."""
    return Beta(1, 1).update(success_count, failure_count).credible_interval()


@dataclass(frozen=True, eq=False, repr=False)
class Performance:
    """One model's results on m held-out rows.

    Attributes:
        name: The model's name.
        y: Each row's class index, of shape (m,).
        scores: The log-odds of the positive class, of shape (m,). With K > 2 classes, the logits,
            of shape (m, K).
    """

    name: str
    y: Floats
    scores: Floats

    @classmethod
    def from_logits(cls, name: str, y: NDArray[np.intp], logits: Floats) -> Self:
        """Build the result from class indices of shape (m,) and logits of shape (m, K)."""
        scores = logits[:, 1] - logits[:, 0] if logits.shape[1] == 2 else logits
        return cls(name, y.astype(np.float64), scores)

    @property
    def probabilities(self) -> Floats:
        """The probabilities that the `scores` stand for, in the same shape."""
        return sigmoid(self.scores) if self.scores.ndim == 1 else normalize_logs(self.scores)

    @property
    def predictions(self) -> NDArray[np.intp]:
        """The index of each row's most probable class."""
        best = self.scores > 0 if self.scores.ndim == 1 else self.scores.argmax(axis=1)
        return np.asarray(best, np.intp)

    @cached_property
    def losses(self) -> Floats:
        """Each row's cross-entropy."""
        if self.scores.ndim == 1:
            return loss(self.scores, self.y)
        true_logits = self.scores[np.arange(len(self.y)), self.y.astype(np.intp)]
        return np.asarray(np.logaddexp.reduce(self.scores - true_logits[:, None], axis=1))

    @property
    def counts(self) -> NDArray[np.intp]:
        """The confusion matrix for any number of classes: `counts[actual][predicted]`."""
        size = self.scores.shape[1] if self.scores.ndim == 2 else 2
        cells = size * self.y.astype(np.intp) + self.predictions
        return np.bincount(cells, minlength=size**2).reshape(size, size)

    @property
    def confusion(self) -> metrics.ConfusionMatrix:
        """For two classes, its decisions at a threshold of 0.5, with `recall` and `precision`."""
        return metrics.confusion_at(self.y, sigmoid(self._get_log_odds("confusion")))

    @property
    def accuracy(self) -> float:
        """The share of held-out rows that it predicted correctly."""
        return float(np.mean(self.predictions == self.y))

    @property
    def accuracy_interval(self) -> tuple[float, float]:
        """The 95% credible interval for its accuracy on new rows, from a flat prior."""
        correct_count = int(self.counts.trace())
        low, high = compute_rate_interval(correct_count, len(self.y) - correct_count)
        # A central interval never reaches 0 or 1, so extend it to include a perfect score.
        return min(low, self.accuracy), max(high, self.accuracy)

    @property
    def log_loss(self) -> float:
        """Its mean cross-entropy on the held-out rows. Lower is better."""
        return float(self.losses.mean())

    @cached_property
    def roc(self) -> metrics.RocCurve:
        """For two classes, its ROC curve, with the area under it as `roc.auc`."""
        return metrics.roc_curve(self.y, self._get_log_odds("roc"))

    @property
    def calibration(self) -> metrics.Calibration:
        """Its reliability in 5 to 10 bins. With K > 2 classes, all m × K probabilities count."""
        bin_count = min(max(len(self.y) // 50, 5), 10)
        y = self.y if self.scores.ndim == 1 else self.y[:, None] == np.arange(self.scores.shape[1])
        return metrics.calibration(y.ravel().astype(float), self.probabilities.ravel(), bin_count)

    def _get_log_odds(self, attribute: str) -> Floats:
        if self.scores.ndim == 2:
            raise ValueError(
                f"{attribute} needs two classes, but there are {self.scores.shape[1]}. "
                "Use counts, accuracy or log_loss."
            )
        return self.scores

    def __repr__(self) -> str:
        return f"{self.name}: accuracy {percent(self.accuracy)}, log loss {number(self.log_loss)}"


@dataclass(frozen=True, repr=False)
class Evidence:
    """What one step in a feature adds to the log-odds of a class, by each model.

    Attributes:
        feature: The feature's name.
        column: The column that it came from.
        step: One standard deviation of a number, or a category rather than the commonest.
        neuron: The neuron's weight, with the other features held fixed.
        naive_bayes: The weight of the feature alone.
        influence: The standard deviation of its term in the neuron's score, in the training rows.
        positive: The class that the odds are of. With K > 2 classes, the one most favoured.
        negative: With K > 2 classes, the one least favoured, which the odds are against.
    """

    feature: str
    column: str
    step: str
    neuron: float
    naive_bayes: float
    influence: float
    positive: str
    negative: str | None = None

    @property
    def sentence(self) -> str:
        """The two weights in words, as changes in the odds."""
        against = "" if self.negative is None else f" against {quote_text(self.negative)}"
        return (
            f"When {quote_text(self.column)} is {self.step}, the odds of "
            f"{quote_text(self.positive)}{against} are {_describe_factor(self.neuron)} for the "
            f"neuron, and {_describe_factor(self.naive_bayes)} for naive Bayes."
        )

    def __repr__(self) -> str:
        return self.sentence


def _describe_factor(weight: float) -> str:
    verb = "multiplied" if weight > 0 else "divided"
    if abs(weight) > math.log(1e6):
        return f"{verb} by over a million"
    factor = math.exp(abs(weight))
    if factor < 1.05:
        return "about the same"
    return f"{verb} by {number(factor, 1 if factor < 10 else 0)}"


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Three models on the same held-out rows.

    Attributes:
        neuron: The neuron's performance.
        naive_bayes: The performance of naive Bayes.
        guess: The performance of the base rates alone.
        evidence: An entry for each feature, the most influential first.
        verdict: What the figures support, and what the reader left out of the data.
        warnings: What to check before believing them.
        leaks: The columns that alone predict the target almost perfectly.
        classes: The names of the classes. Of two, the second is the positive class.
        training_rows: The number of training rows.
        test_rows: The number of held-out rows.
    """

    neuron: Performance
    naive_bayes: Performance
    guess: Performance
    evidence: tuple[Evidence, ...]
    verdict: Report
    warnings: Report
    leaks: tuple[str, ...]
    classes: tuple[str, ...]
    training_rows: int
    test_rows: int

    @property
    def models(self) -> tuple[Performance, Performance, Performance]:
        """The neuron, naive Bayes and the guess."""
        return self.neuron, self.naive_bayes, self.guess

    def table(self) -> Table:
        """Tabulate accuracy with its 95% interval, log loss and, for two classes, the AUC."""
        has_auc = len(self.classes) == 2
        rows = [
            [
                model.name,
                percent(model.accuracy),
                " to ".join(map(percent, model.accuracy_interval)),
                model.log_loss,
                *([probability(model.roc.auc)] if has_auc else []),
            ]
            for model in self.models
        ]
        header = ["model", "accuracy", "95% interval", "log loss", *["AUC"] * has_auc]
        caption = f"Trained on {self.training_rows:,} rows and tested on {self.test_rows:,} others"
        return Table(header, rows, caption)

    def evidence_table(self, rows: int = 10) -> Table:
        """Tabulate the weights of evidence of the `rows` most influential features."""
        shown, is_binary = self.evidence[:rows], len(self.classes) == 2
        caption = "Weights of evidence" + f" for {quote_text(self.classes[1])}" * is_binary
        if len(shown) < len(self.evidence):
            caption += f" ({len(shown)} of {len(self.evidence):,} features)"
        header = ["when", "is", "neuron", "naive Bayes", "for", "against"][: 4 if is_binary else 6]
        body = [
            [e.column, e.step, signed(e.neuron), signed(e.naive_bayes), e.positive, e.negative]
            for e in shown
        ]
        return Table(header, [row[: len(header)] for row in body], caption)

    def _join_sentences(self) -> Report:
        warnings = [f"Warning: {line}" for line in self.warnings.splitlines()]
        return Report("\n".join([*warnings, self.verdict]))

    def __repr__(self) -> str:
        return f"{self.table()!r}\n\n{self._join_sentences()}"

    def _repr_html_(self) -> Html:
        return Html(self.table().to_html() + self._join_sentences().to_html())

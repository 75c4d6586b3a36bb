"""Chapter 6: a confidently wrong neuron learns under two losses."""

import math
from typing import Any

import numpy as np

from neuronbayes.display import format_count, number, probability
from neuronbayes.labs.controls import Slider
from neuronbayes.labs.lab import Frame, lab
from neuronbayes.perceptron.stages import sigmoid
from neuronbayes.plots import GREEN, PURPLE, marks
from neuronbayes.plots.panel import Axis, Panel
from neuronbayes.validation import Floats

UPDATE_COUNT = 250
LEGEND = [marks.key("cross-entropy", GREEN), marks.key("squared error", PURPLE, "dashed")]


def _compute_slope(a: Any, is_squared_error: bool) -> Any:
    """Return the derivative of the loss with respect to the score, for y = 1."""
    return (a - 1) * (2 * a * (1 - a) if is_squared_error else 1)


def _simulate_training(z: float, is_squared_error: bool) -> Floats:
    """Return the probability after each update, shape (UPDATE_COUNT + 1,)."""
    probabilities = []
    for _ in range(UPDATE_COUNT + 1):
        probabilities.append(a := 1 / (1 + math.exp(-z)))  # NumPy is slow on one number
        z -= _compute_slope(a, is_squared_error)
    return np.array(probabilities)


SLOPE_PANEL = Panel(
    "The first step",
    Axis("starting score z", -8, 4, ticks=[-8, -4, 0, 4]),
    Axis("size of the slope", 0, 1),
    key=LEGEND,
    drag=("start", None),
)
PROBABILITY_PANEL = Panel(
    "Learning that the label is 1",
    Axis("updates made", 0, UPDATE_COUNT),
    Axis("probability a", 0, 1, ticks=[0, 0.5, 1]),
    key=LEGEND,
)


@lab(
    "stall",
    "Does a worse mistake teach more?",
    [Slider("start", "Starting score z", -2, -8, 0, 0.25)],
    panels=[PROBABILITY_PANEL, SLOPE_PANEL],
    presets={"Unsure": {"start": 0}, "Wrong": {"start": -4}, "Sure and wrong": {"start": -6}},
)
def stall(start: float) -> Frame:
    a = np.column_stack([_simulate_training(start, is_squared) for is_squared in (False, True)])
    # Scores below `start` are omitted, because the chapter asks the reader to predict them.
    scores = np.linspace(start, 4, 60)
    entropy_slopes = -_compute_slope(sigmoid(scores), is_squared_error=False)
    squared_slopes = -_compute_slope(sigmoid(scores), is_squared_error=True)
    updates = np.arange(UPDATE_COUNT + 1)
    return Frame(
        f"From a = {probability(a[0, 0])}, cross-entropy has a slope of "
        f"{number(-entropy_slopes[0])} and {_describe_crossing(a[:, 0])}. Squared error has a "
        f"slope of {number(-squared_slopes[0])} and {_describe_crossing(a[:, 1])}.",
        [
            PROBABILITY_PANEL.draw(
                marks.line(updates, a[:, 0], GREEN),
                marks.line(updates, a[:, 1], PURPLE, dashed=True),
            ),
            SLOPE_PANEL.draw(
                marks.line(scores, entropy_slopes, GREEN),
                marks.line(scores, squared_slopes, PURPLE, dashed=True),
                marks.dots(start, squared_slopes[0], PURPLE, "square", size=4.5),
                marks.dots(start, entropy_slopes[0], GREEN, size=5.5),
            ),
        ],
    )


def _describe_crossing(a: Floats) -> str:
    if a[-1] <= 0.5:
        return f"has not passed 0.5 after {UPDATE_COUNT} updates"
    update_index = int(np.argmax(a > 0.5))
    return f"passes 0.5 after {format_count(update_index, 'update')}"

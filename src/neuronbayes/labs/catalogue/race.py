"""Chapter 3: gradient descent from three initial points on one cost surface."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from neuronbayes.display import format_count, number
from neuronbayes.labs.controls import Slider
from neuronbayes.labs.lab import Frame, lab
from neuronbayes.labs.shared.truth_table import CONTOUR_PANEL, MIN_COST, OPTIMUM, X, y
from neuronbayes.perceptron import Parameters, stages
from neuronbayes.plots import GREEN, GREY, INK, PURPLE, RED, marks
from neuronbayes.plots.panel import Axis, Mark, Panel
from neuronbayes.validation import Floats

LEARNING_RATE, MAX_UPDATES = 4, 100
COST_TOLERANCE = 0.01  # a cost within this of the minimum counts as converged
RUN_STYLES: dict[str, tuple[str, marks.Shape]] = {
    "yours": (GREEN, "circle"),
    "zero": (PURPLE, "square"),
    "high": (RED, "triangle"),
}
ZERO_START, HIGH_COST_START = (0.0, 0.0), (-3.0, 3.0)

LEGEND = [marks.key(name, colour, shape) for name, (colour, shape) in RUN_STYLES.items()]
PATH_PANEL = replace(
    CONTOUR_PANEL,
    title="The cost map: point to choose a start",
    key=[*LEGEND, marks.key("lowest cost", INK, "cross")],
    drag=("w1", "w2"),
)
COST_PANEL = Panel(
    "The cost of each runner",
    Axis("updates made", 0, MAX_UPDATES),
    Axis("cost", 0, 3.6),
    still=lambda: [marks.horizontal_line(MIN_COST)],
    key=[marks.key(f"lowest possible, {number(MIN_COST)}", GREY, "dashed")],
)


@lru_cache(maxsize=8)
def _run_descent(start: tuple[float, float]) -> tuple[Floats, Floats]:
    """Return the weights and the cost after each number of updates."""
    weights, path, scores = np.array(start, dtype=float), [], []
    for _ in range(MAX_UPDATES + 1):
        # The bias is fixed at the contour plot's value, so the contours give each run's cost.
        parameters = Parameters(weights, OPTIMUM.bias)
        z, a = stages.forward(X, parameters)
        path.append(weights)
        scores.append(z)
        weights = stages.update(parameters, stages.backward(X, a, y), LEARNING_RATE).weights
    return np.array(path), stages.loss(np.array(scores), y).mean(axis=1)


@lab(
    "race",
    "Does it matter where you start?",
    [
        Slider("w1", "Your start, w₁", 8.5, -4, 9, 0.1),
        Slider("w2", "Your start, w₂", -8.5, -9, 4, 0.1),
        Slider("updates", "Updates made", 0, 0, MAX_UPDATES, 1, play=True),
    ],
    panels=[PATH_PANEL, COST_PANEL],
    presets={
        "Finish the race": {"updates": MAX_UPDATES},
        "Start top right": {"w1": 9, "w2": 4, "updates": MAX_UPDATES},
        "Start bottom left": {"w1": -4, "w2": -9, "updates": MAX_UPDATES},
    },
)
def race(w1: float, w2: float, updates: int) -> Frame:
    path_marks: list[Mark] = []
    cost_marks: list[Mark] = []
    descriptions = []
    for (name, (colour, shape)), start in zip(
        RUN_STYLES.items(), [(w1, w2), ZERO_START, HIGH_COST_START], strict=True
    ):
        path, costs = (values[: updates + 1] for values in _run_descent(start))
        path_marks += [
            marks.line(path[:, 0], path[:, 1], colour),
            marks.dots(path[0, 0], path[0, 1], colour, "ring", size=4),
            marks.dots(path[-1, 0], path[-1, 1], colour, shape, size=4.5),
        ]
        cost_marks += [
            marks.line(np.arange(len(costs)), costs, colour),
            marks.dots(updates, costs[-1], colour, shape, size=4.5),
        ]
        descriptions.append(f"“{name}” {_describe_progress(costs)}")
    return Frame(
        f"The costs after {format_count(updates, 'update')}: {'; '.join(descriptions)}.",
        [PATH_PANEL.draw(*path_marks), COST_PANEL.draw(*cost_marks)],
    )


def _describe_progress(costs: Floats) -> str:
    if len(costs) == 1:
        return number(costs[0])
    converged_indices = np.flatnonzero(costs < MIN_COST + COST_TOLERANCE)
    convergence_note = (
        f" (arrived at update {converged_indices[0]})" if converged_indices.size else ""
    )
    return f"{number(costs[-1])}, from {number(costs[0])}{convergence_note}"

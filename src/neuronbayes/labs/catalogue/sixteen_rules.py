"""Chapter 2: the 16 Boolean functions of two bits, and which are linearly separable."""

from functools import cache
from itertools import product

import numpy as np

from neuronbayes import perceptron
from neuronbayes.labs.controls import Toggle
from neuronbayes.labs.lab import Frame, lab
from neuronbayes.plots import BLUE, GREY, INK, ORANGE, RED, marks
from neuronbayes.plots.panel import Axis, Mark, Panel

Labels = tuple[int, ...]

X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
RULE_NAMES: dict[Labels, str] = {
    (0, 0, 0, 0): "always 0",
    (0, 0, 0, 1): "x₁ AND x₂",
    (0, 0, 1, 0): "x₁ AND NOT x₂",
    (0, 0, 1, 1): "copy x₁",
    (0, 1, 0, 0): "x₂ AND NOT x₁",
    (0, 1, 0, 1): "copy x₂",
    (0, 1, 1, 0): "the bits differ",
    (0, 1, 1, 1): "x₁ OR x₂",
    (1, 0, 0, 0): "neither bit is 1",
    (1, 0, 0, 1): "the bits agree",
    (1, 0, 1, 0): "NOT x₂",
    (1, 0, 1, 1): "x₁ OR NOT x₂",
    (1, 1, 0, 0): "NOT x₁",
    (1, 1, 0, 1): "x₂ OR NOT x₁",
    (1, 1, 1, 0): "not both",
    (1, 1, 1, 1): "always 1",
}
# These neurons realise every linearly separable labelling of the four inputs.
CANDIDATE_NEURONS = [
    perceptron.Parameters([w1, w2], bias)
    for w1, w2, bias in product((0, 1, -1), (0, 1, -1), (-0.5, 0.5, -1.5, 1.5))
]

BOUNDARY_PANEL = Panel(
    "Your rule, and the best line",
    Axis("feature x₁", -0.4, 1.4, ticks=[0, 1]),
    Axis("feature x₂", -0.4, 1.4, ticks=[0, 1]),
    key=[
        marks.key("y = 0", BLUE, "circle"),
        marks.key("y = 1", ORANGE, "triangle"),
        marks.key("wrong side", RED, "ring"),
    ],
)
GALLERY_PANEL = Panel(
    "All 16 rules",
    Axis("", -0.46, 4.46),
    Axis("", 4, 0),
    still=lambda: [mark for rule in RULE_NAMES for mark in _draw_tile(rule)],
    show_axes=False,
)


@cache
def _find_best_neuron(labels: Labels) -> tuple[perceptron.Parameters, np.ndarray]:
    """Return a neuron with the fewest errors, and the mask of the inputs it misclassifies."""
    candidates = [
        (neuron, (perceptron.forward(X, neuron)[0] > 0) != labels) for neuron in CANDIDATE_NEURONS
    ]
    return min(candidates, key=lambda candidate: int(candidate[1].sum()))


def _locate_tile(labels: Labels) -> tuple[float, float]:
    """Return the left and top of a rule's tile."""
    row, column = divmod(list(RULE_NAMES).index(labels), 4)
    return column + 0.06, row + 0.06


def _draw_tile(labels: Labels) -> list[Mark]:
    left, top = _locate_tile(labels)
    return [
        marks.area([left, left + 0.88], top, top + 0.88, GREY, 0.1),
        marks.examples([left + 0.22, top + 0.66] + X * [0.44, -0.44], labels, 5, 1),
    ]


def _annotate_tile(labels: Labels) -> Mark:
    left, top = _locate_tile(labels)
    annotation, colour = ("no line", RED) if _find_best_neuron(labels)[1].any() else ("✓", INK)
    return marks.text(left + 0.44, top + 0.44, annotation, colour, "middle", size=13)


@lab(
    "sixteen-rules",
    "Which rules can a line separate?",
    [
        *(
            Toggle(f"y{x1}{x2}", f"({x1}, {x2}) has label 1", (x1, x2) == (1, 0))
            for x1, x2 in X.tolist()
        ),
        Toggle("reveal", "Show which have no line"),
    ],
    panels=[BOUNDARY_PANEL, GALLERY_PANEL],
    presets={
        "AND": {"y10": False, "y11": True},
        "OR": {"y01": True, "y11": True},
        "Show the answer": {"y01": True, "reveal": True},
    },
)
def sixteen_rules(y00: bool, y01: bool, y10: bool, y11: bool, reveal: bool) -> Frame:
    labels = tuple(map(int, (y00, y01, y10, y11)))
    neuron, misclassified = _find_best_neuron(labels)
    (w1, w2), bias = neuron.weights, neuron.bias
    if misclassified.any():
        correct_count = 4 - misclassified.sum()
        description = f"No line separates it: the best gets {correct_count} of the 4 corners right."
    elif len(set(labels)) == 1:
        description = "There is only one class, so any line that passes outside the square will do."
    else:
        description = (
            f"A line separates it: w₁ = {w1:g}, w₂ = {w2:g} and b = {bias:g} get all 4 right."
        )
    outline = _locate_tile(labels) + 0.88 * X[[0, 1, 3, 2, 0]]
    return Frame(
        f"This rule is “{RULE_NAMES[labels]}”. {description.replace('-', '−')}",
        [
            BOUNDARY_PANEL.draw(
                marks.boundary(neuron.weights, bias, dashed=bool(misclassified.any())),
                marks.examples(X, labels, size=9, opacity=1),
                marks.dots(X[misclassified, 0], X[misclassified, 1], RED, "ring", size=17),
            ),
            GALLERY_PANEL.draw(
                marks.line(outline[:, 0], outline[:, 1], INK),
                *(map(_annotate_tile, RULE_NAMES) if reveal else ()),
            ),
        ],
    )

"""The marks of a lab or a figure. Each takes data coordinates and is rendered by `Panel.draw`."""

from functools import lru_cache
from html import escape
from itertools import chain
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from neuronbayes.display import as_html
from neuronbayes.plots.colours import BLUE, GREY, INK, ORANGE, PAPER, to_css
from neuronbayes.plots.contours import trace_contours
from neuronbayes.plots.panel import Mark, Panel
from neuronbayes.validation import Floats

Shape = Literal["circle", "triangle", "square", "ring", "cross"]

MAX_CURVE_POINTS = 600  # two for each unit of a panel's width


# Formatting floats is slow under Pyodide, and a panel has only a few thousand coordinates.
@lru_cache(maxsize=2**13)
def _format_coordinate(value: float) -> str:
    return str(value + 0.0)  # −0.0 and 0.0 share a cache entry


def _format_path(points: list[tuple[float, float]]) -> str:
    return "M" + " ".join(map(_format_coordinate, chain.from_iterable(points))) if points else ""


def _render_stroke(path: str, colour: str, width: float, dashed: bool, opacity: float) -> str:
    dashes = ' stroke-dasharray="5 4"' if dashed else ""
    return (
        f'<path d="{path}" style="stroke:{to_css(colour)}" stroke-width="{width:g}" '
        f'stroke-opacity="{opacity:g}"{dashes}/>'
    )


def _render_fill(path: str, colour: str, opacity: float) -> str:
    return f'<path d="{path}" style="fill:{to_css(colour)}" fill-opacity="{opacity:g}"/>'


def _render_markers(
    points: list[tuple[float, float]], colour: str, shape: Shape, radius: float, opacity: float
) -> str:
    diameter = 2 * radius
    arc = f"a{radius:g} {radius:g} 0 1 0"
    circle = f"m{-radius:g} 0{arc} {diameter:g} 0{arc} {-diameter:g} 0"
    corner = f"m{-radius:g} {-radius:g}"
    outline = {
        "triangle": f"m0 {-1.3 * radius:g}l{1.2 * radius:g} {2.1 * radius:g}h{-2.4 * radius:g}z",
        "square": f"{corner}h{diameter:g}v{diameter:g}h{-diameter:g}z",
        "cross": f"{corner}l{diameter:g} {diameter:g}m0 {-diameter:g}l{-diameter:g} {diameter:g}",
    }.get(shape, circle)
    path = "".join(f"M{x} {y}{outline}" for x, y in points)
    if shape in ("ring", "cross"):
        return _render_stroke(path, colour, 1.5, False, opacity)
    return _render_fill(path, colour, opacity)


def line(
    x: ArrayLike,
    y: ArrayLike,
    colour: str = INK,
    width: float = 2,
    dashed: bool = False,
    opacity: float = 1,
) -> Mark:
    """Create a polyline through the points.

    Args:
        x: The x coordinates, shape (n,) or a scalar.
        y: The y coordinates, shape (n,) or a scalar.
        colour: The colour.
        width: The stroke width in SVG units.
        dashed: Whether the line is dashed.
        opacity: The opacity, from 0 to 1.

    Returns:
        A mark for `Panel.draw`.

    Example:
        >>> from neuronbayes.plots import marks
        >>> from neuronbayes.plots.panel import Axis, Panel
        >>> panel = Panel("Cost", Axis("x", 0, 1), Axis("y", 0, 1))
        >>> 'd="M52.0 113.0 308.0 113.0"' in panel.draw(marks.line([0, 1], 0.5))
        True
    """
    return lambda panel: _render_stroke(
        _format_path(panel.transform_points(x, y)), colour, width, dashed, opacity
    )


def curve(x: ArrayLike, y: ArrayLike, colour: str = INK, opacity: float = 1) -> Mark:
    """Create a polyline of bounded size, from the extremes of `y` in each run of points."""
    x_values, y_values = np.asarray(x), np.asarray(y)
    if (count := len(y_values)) > MAX_CURVE_POINTS:
        run_length = -(-2 * count // MAX_CURVE_POINTS)
        runs = np.pad(y_values, (0, -count % run_length), "edge").reshape(-1, run_length)
        starts = np.arange(0, count, run_length)
        extremes = [[0, count - 1], starts + runs.argmin(axis=1), starts + runs.argmax(axis=1)]
        indices = np.unique(np.concatenate(extremes))
        x_values, y_values = x_values[indices], y_values[indices]
    return line(x_values, y_values, colour, opacity=opacity)


def horizontal_line(y: float, dashed: bool = True) -> Mark:
    """Create a thin grey reference line across the panel at height `y`."""
    return lambda panel: line([panel.x.low, panel.x.high], y, GREY, 1, dashed)(panel)


def dots(
    x: ArrayLike,
    y: ArrayLike,
    colour: str = INK,
    shape: Shape = "circle",
    size: float = 3,
    opacity: float = 1,
) -> Mark:
    """Create a marker at each point.

    Args:
        x: The x coordinates, shape (n,) or a scalar.
        y: The y coordinates, shape (n,) or a scalar.
        colour: The colour.
        shape: The marker's shape.
        size: The marker's radius in SVG units.
        opacity: The opacity, from 0 to 1.

    Returns:
        A mark for `Panel.draw`.

    Example:
        >>> from neuronbayes.plots import marks
        >>> from neuronbayes.plots.panel import Axis, Panel
        >>> panel = Panel("Cost", Axis("x", 0, 1), Axis("y", 0, 1))
        >>> "M180.0 113.0" in panel.draw(marks.dots(0.5, 0.5, shape="square"))
        True
    """
    return lambda panel: _render_markers(panel.transform_points(x, y), colour, shape, size, opacity)


def examples(X: ArrayLike, y: ArrayLike, size: float = 3, opacity: float = 0.8) -> Mark:
    """Create a scatter plot: blue circles for class 0 and orange triangles for class 1.

    Args:
        X: The features, shape (m, 2).
        y: The labels, 0 or 1, shape (m,).
        size: The markers' radius in SVG units.
        opacity: The opacity, from 0 to 1.

    Returns:
        A mark for `Panel.draw`.

    Example:
        >>> from neuronbayes.plots import marks
        >>> from neuronbayes.plots.panel import Axis, Panel
        >>> panel = Panel("Cost", Axis("x", 0, 1), Axis("y", 0, 1))
        >>> "--wb-orange" in panel.draw(marks.examples([[0, 0], [1, 1]], [0, 1]))
        True
    """
    points, positive = np.asarray(X), np.asarray(y) == 1
    negative_mark = dots(points[~positive, 0], points[~positive, 1], BLUE, "circle", size, opacity)
    positive_mark = dots(
        points[positive, 0], points[positive, 1], ORANGE, "triangle", size, opacity
    )
    return lambda panel: negative_mark(panel) + positive_mark(panel)


def area(
    x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str = INK, opacity: float = 0.18
) -> Mark:
    """Create a filled region between two curves.

    Args:
        x: The x coordinates, shape (n,).
        low: The lower curve, shape (n,) or a scalar.
        high: The upper curve, shape (n,) or a scalar.
        colour: The colour.
        opacity: The opacity, from 0 to 1.

    Returns:
        A mark for `Panel.draw`.

    Example:
        >>> from neuronbayes.plots import marks
        >>> from neuronbayes.plots.panel import Axis, Panel
        >>> panel = Panel("Cost", Axis("x", 0, 1), Axis("y", 0, 1))
        >>> "M52.0 218.0 308.0 218.0 308.0 8.0" in panel.draw(marks.area([0, 1], 0, 1))
        True
    """
    return lambda panel: _render_fill(
        _format_path(panel.transform_points(x, low) + panel.transform_points(x, high)[::-1]),
        colour,
        opacity,
    )


def columns(
    x: ArrayLike,
    heights: ArrayLike,
    width: float,
    colour: str = INK,
    opacity: float = 0.8,
    bases: ArrayLike = 0,
) -> Mark:
    """Create vertical bars.

    Args:
        x: The bars' centres, shape (n,).
        heights: The bars' upper ends, shape (n,).
        width: The width of a bar in data units.
        colour: The colour.
        opacity: The opacity, from 0 to 1.
        bases: The bars' lower ends, shape (n,) or a scalar.

    Returns:
        A mark for `Panel.draw`.

    Example:
        >>> from neuronbayes.plots import marks
        >>> from neuronbayes.plots.panel import Axis, Panel
        >>> panel = Panel("Cost", Axis("x", 0, 1), Axis("y", 0, 1))
        >>> "M116.0 218.0H244.0V8.0" in panel.draw(marks.columns([0.5], [1], width=0.5))
        True
    """

    def draw(panel: Panel) -> str:
        centres = np.asarray(x)
        base_corners, top_corners = (
            panel.transform_points(centres - width / 2, bases),
            panel.transform_points(centres + width / 2, heights),
        )
        path = "".join(
            f"M{a} {b}H{c}V{d}H{a}z"
            for (a, b), (c, d) in zip(base_corners, top_corners, strict=True)
        )
        return _render_fill(path, colour, opacity)

    return draw


def arrow(start: ArrayLike, end: ArrayLike, colour: str = INK, width: float = 2) -> Mark:
    """Create an arrow.

    Args:
        start: The (x, y) coordinates of the tail.
        end: The (x, y) coordinates of the tip.
        colour: The colour.
        width: The stroke width in SVG units.

    Returns:
        A mark for `Panel.draw`.

    Example:
        >>> from neuronbayes.plots import marks
        >>> from neuronbayes.plots.panel import Axis, Panel
        >>> panel = Panel("Cost", Axis("x", 0, 1), Axis("y", 0, 1))
        >>> "M52.0 218.0 308.0 8.0" in panel.draw(marks.arrow((0, 0), (1, 1)))
        True
    """

    def draw(panel: Panel) -> str:
        tail, tip = (complex(*point) for point in panel.transform_points(*np.array([start, end]).T))
        head_vector = (tail - tip) * min(8 / (abs(tail - tip) or 1), 1)
        corners = [
            tail,
            tip,
            tip + head_vector * (0.9 + 0.45j),
            tip,
            tip + head_vector * (0.9 - 0.45j),
        ]
        points = [(round(corner.real, 1), round(corner.imag, 1)) for corner in corners]
        return _render_stroke(_format_path(points), colour, width, False, 1)

    return draw


def text(
    x: float,
    y: float,
    words: str,
    colour: str = INK,
    anchor: Literal["start", "middle", "end"] = "start",
    offset: tuple[float, float] = (0, 0),
    size: float = 12,
) -> Mark:
    """Create a text label, outlined in the background colour to stay legible over lines.

    Args:
        x: The x coordinate.
        y: The y coordinate.
        words: The text, which is escaped.
        colour: The colour.
        anchor: The horizontal alignment.
        offset: A shift right and down, in SVG units.
        size: The font size in SVG units.

    Returns:
        A mark for `Panel.draw`.

    Example:
        >>> from neuronbayes.plots import marks
        >>> from neuronbayes.plots.panel import Axis, Panel
        >>> panel = Panel("Cost", Axis("x", 0, 1), Axis("y", 0, 1))
        >>> ">a &lt; b</text>" in panel.draw(marks.text(0.5, 0.5, "a < b"))
        True
    """

    def draw(panel: Panel) -> str:
        outline_width = 0 if colour == PAPER else 3
        [(svg_x, svg_y)] = panel.transform_points(x, y)
        return (
            f'<text x="{svg_x + offset[0]:.1f}" y="{svg_y + offset[1]:.1f}" dy="0.35em" '
            f'text-anchor="{anchor}" font-size="{size:g}" '
            f'stroke-width="{outline_width}" paint-order="stroke" '
            f'style="fill:{to_css(colour)};stroke:{to_css(PAPER)}">{escape(words)}</text>'
        )

    return draw


def boundary(
    weights: ArrayLike,
    bias: float,
    colour: str = INK,
    width: float = 2,
    dashed: bool = False,
    opacity: float = 1,
    shade: bool = True,
) -> Mark:
    """Create the decision boundary, where the score is zero.

    Args:
        weights: The neuron's weights, shape (2,).
        bias: The neuron's bias.
        colour: The colour.
        width: The stroke width in SVG units.
        dashed: Whether the line is dashed.
        opacity: The opacity, from 0 to 1.
        shade: Whether to fill each half-plane with the colour of its predicted class.

    Returns:
        A mark for `Panel.draw`.

    Example:
        >>> from neuronbayes.plots import marks
        >>> from neuronbayes.plots.panel import Axis, Panel
        >>> panel = Panel("Cost", Axis("x", 0, 1), Axis("y", 0, 1))
        >>> 'd="M180.0 218.0 180.0 8.0"' in panel.draw(marks.boundary([1, 0], -0.5))
        True
    """
    w1, w2 = np.asarray(weights, dtype=float).tolist()

    def draw(panel: Panel) -> str:
        x, y = panel.x, panel.y
        corners = [(x.low, y.low), (x.high, y.low), (x.high, y.high), (x.low, y.high)]
        scores = [w1 * x1 + w2 * x2 + bias for x1, x2 in corners]
        svg_corners = [complex(*point) for point in panel.transform_points(*np.array(corners).T)]
        # Clip the rectangle to both half-planes: each corner is in one, each crossing in both.
        sides: tuple[list[complex], list[complex]] = ([], [])
        crossings = []
        for current, following in ((0, 1), (1, 2), (2, 3), (3, 0)):
            sides[int(scores[current] > 0)].append(svg_corners[current])
            if (scores[current] > 0) != (scores[following] > 0):
                fraction = scores[current] / (scores[current] - scores[following])
                crossings.append(
                    svg_corners[current]
                    + fraction * (svg_corners[following] - svg_corners[current])
                )
                for side in sides:
                    side.append(crossings[-1])
        below, above, edge = (
            _format_path([(round(point.real, 1), round(point.imag, 1)) for point in outline])
            for outline in (*sides, crossings)
        )
        shading = _render_fill(below, BLUE, 0.1) + _render_fill(above, ORANGE, 0.1) if shade else ""
        return shading + _render_stroke(edge, colour, width, dashed, opacity)

    return draw


def contour(
    x: Floats,
    y: Floats,
    values: Floats,
    level: float,
    colour: str = INK,
    width: float = 2,
    opacity: float = 1,
) -> Mark:
    """Create the curves on which a function equals `level`. See `trace_contours`."""
    return lambda panel: _render_stroke(
        _format_contours(panel, x, y, values, level), colour, width, False, opacity
    )


def region(
    x: Floats, y: Floats, values: Floats, level: float, colour: str, opacity: float = 0.1
) -> Mark:
    """Create the filled region in which a function exceeds `level`. See `trace_contours`."""
    # A border of zero width below the level closes every curve along the edge of the grid.
    padded_values = np.full((len(y) + 2, len(x) + 2), level - 1.0)
    padded_values[1:-1, 1:-1] = values
    padded_x, padded_y = (np.concatenate([axis[:1], axis, axis[-1:]]) for axis in (x, y))
    return lambda panel: _render_fill(
        _format_contours(panel, padded_x, padded_y, padded_values, level), colour, opacity
    )


def _format_contours(panel: Panel, x: Floats, y: Floats, values: Floats, level: float) -> str:
    path = ""
    for points in trace_contours(x, y, values, level):
        # Points inside a horizontal or vertical run only add markup.
        is_straight = ((points[:-2] == points[1:-1]) & (points[1:-1] == points[2:])).any(axis=1)
        is_repeated = (points[1:] == points[:-1]).all(axis=1)
        is_redundant = is_straight & ~is_repeated[:-1] & ~is_repeated[1:]
        points = points[np.concatenate([[True], ~is_redundant, [True]])]
        path += _format_path(panel.transform_points(*points.T))
    return path


def key(
    label: str,
    colour: str = INK,
    shape: Shape | Literal["line", "dashed"] = "line",
    opacity: float = 1,
) -> str:
    """Render one legend entry.

    Args:
        label: The text, which is escaped.
        colour: The colour of the sample.
        shape: A marker shape, or a line style.
        opacity: The opacity of the sample, from 0 to 1.

    Returns:
        Markup for the `key` of a `Panel`.

    Example:
        >>> from neuronbayes.plots import BLUE, marks
        >>> marks.key("class 0", BLUE, "circle").endswith("class 0</span>")
        True
    """
    if shape == "line" or shape == "dashed":
        sample = _render_stroke("M1 6H15", colour, 2, shape == "dashed", opacity)
    else:
        sample = _render_markers([(8, 6)], colour, shape, 4, opacity)
    return (
        '<span class="wb-key-entry"><svg width="16" height="12" viewBox="0 0 16 12" '
        f'aria-hidden="true"><g fill="none">{sample}</g></svg> {as_html(label)}</span>'
    )

"""A comparison of the neuron, naive Bayes and the baseline, as the parts of a frame."""

from functools import lru_cache

import numpy as np

from neuronbayes import metrics
from neuronbayes.comparison import Comparison, Performance, Predictions
from neuronbayes.comparison.verdict import compare_log_loss
from neuronbayes.datasets import Report
from neuronbayes.display import Html, as_html, format_count, join_items, quote_text, signed
from neuronbayes.labs.parts import bars, block
from neuronbayes.plots import GREEN, GREY, PURPLE, RED, marks
from neuronbayes.plots.colours import to_css
from neuronbayes.plots.panel import Axis, Mark, Panel
from neuronbayes.plots.probability_plots import draw_calibration_bins

MAX_CURVE_POINTS = 300  # more than a panel's width in SVG units
MAX_BAR_COUNT = 6
PAGE_ROW_COUNT = 6
CONTROLS = {
    "leave_out": "Leave out",
    "keep": "Keep",
    "categories": "Read as categories",
    "positive": "Positive class",
    "negative": "Negative class",
    "missing": "Missing values",
    "decimal": "Decimal mark",
    "header": "First row holds",
    "multiclass": "on whenever every class has two rows or more",
}
BASELINE_WARNING = (
    "The neuron has no clear lead over guessing, so do not read much into these weights."
)

ROC_PANEL = Panel(
    "Ranking: the ROC curve",
    Axis("false-positive rate", 0, 1),
    Axis("recall", 0, 1),
    key=[
        marks.key("neuron", GREEN),
        marks.key("naive Bayes", PURPLE, "dashed"),
        marks.key("guessing", GREY),
    ],
    height=230,
)
RELIABILITY_PANEL = Panel(
    "Reliability: larger marks hold more rows",
    Axis("probability given", 0, 1),
    Axis("share that were positive", 0, 1),
    key=[
        marks.key("neuron", GREEN, "circle"),
        marks.key("naive Bayes", PURPLE, "square"),
        marks.key("calibrated", GREY),
    ],
    height=230,
)
DIAGONAL = marks.line([0, 1], [0, 1], GREY, width=1)


def render_comparison(title: str, result: Comparison) -> list[Html]:
    """Render the warnings and verdict, the charts, and the weights of evidence."""
    neuron, bayes = result.neuron, result.naive_bayes
    if len(result.classes) == 2:
        first_chart = ROC_PANEL.draw(
            DIAGONAL,
            _draw_roc_curve(bayes, PURPLE, dashed=True),
            _draw_roc_curve(neuron, GREEN, dashed=False),
        )
    else:
        confusion = metrics.ConfusionTable(neuron.counts, result.classes)
        first_chart = block("The neuron's decisions", confusion.to_table())
    verdict = result.verdict.to_html()
    return [
        block(title, render_warning(result.warnings), verdict, result.table(), wide=True),
        first_chart,
        RELIABILITY_PANEL.draw(
            DIAGONAL,
            *draw_calibration_bins(bayes.calibration, PURPLE, "square"),
            *draw_calibration_bins(neuron.calibration, GREEN, "circle"),
        ),
        _render_evidence(result),
    ]


def render_warning(text: str) -> Html:
    """Render each line of `text` with a red border, and map any option in it to its control."""
    style = (
        f"margin:6px 0;padding-left:8px;border-left:3px solid {to_css(RED)};overflow-wrap:anywhere"
    )
    html = "".join(f'<p style="{style}">{as_html(line)}</p>' for line in text.splitlines())
    if pairs := [f"{name}= is {label}" for name, label in CONTROLS.items() if f"{name}=" in text]:
        html += f"<p>In this lab, {join_items(pairs)}.</p>"
    return Html(html)


@lru_cache(maxsize=4)
def render_report(report: Report) -> Html:
    """Render a report in small print."""
    return Html(f'<div style="font-size:0.88em;overflow-wrap:anywhere">{report.to_html()}</div>')


def render_explanation(predictions: Predictions, row: int) -> Html:
    """Render the predictions near `row`, beside its prior and its columns' weights of evidence."""
    explanation = predictions.explain(row)
    pairs = zip(explanation.columns[:MAX_BAR_COUNT], explanation.values, strict=False)
    labels = ["prior", *(f"{name}: {quote_text(value)[1:-1]}" for name, value in pairs)]
    values = [explanation.prior, *explanation.weights[:MAX_BAR_COUNT]]
    if len(remainder := explanation.weights[MAX_BAR_COUNT:]):
        labels.append(format_count(len(remainder), "other column"))
        values.append(remainder.sum())
    values.append(explanation.log_odds)
    limit = max(1.0, *map(abs, values))
    chart = bars([*labels, "sum"], values, -limit, limit, show=signed)
    table = predictions.to_table(PAGE_ROW_COUNT, start=row - row % PAGE_ROW_COUNT)
    table.caption, table.highlight = "", {row % PAGE_ROW_COUNT}
    summary = Html(f"<p>{as_html(explanation.summary)}</p>")
    panels = block("The most probable class", table) + block(
        f"The evidence in row {row}", chart, summary
    )
    return Html(f'<div class="wb-frame">{panels}</div>')


def _draw_roc_curve(model: Performance, colour: str, dashed: bool) -> Mark:
    roc = model.roc
    last_index = len(roc.thresholds) - 1
    indices = np.linspace(0, last_index, min(last_index + 1, MAX_CURVE_POINTS)).round().astype(int)
    x, y = roc.false_positive_rates[indices], roc.true_positive_rates[indices]
    return marks.line(x, y, colour, dashed=dashed)


def _render_evidence(result: Comparison) -> Html:
    top_entries = result.evidence[:MAX_BAR_COUNT]
    weights = {
        "The neuron: with the other features held fixed": [entry.neuron for entry in top_entries],
        "Naive Bayes: each feature alone": [entry.naive_bayes for entry in top_entries],
    }
    axis_limit = max(1.0, np.abs(list(weights.values())).max())
    is_binary = len(result.classes) == 2
    names = [
        entry.feature + ("" if is_binary else f": {entry.positive} against {entry.negative}")
        for entry in top_entries
    ]
    subject = f" for {quote_text(result.classes[1])}" if is_binary else ""
    charts = "".join(
        block(title, bars(names, values, -axis_limit, axis_limit, show=signed))
        for title, values in weights.items()
    )
    full_table = result.evidence_table(len(result.evidence)).to_html()
    return block(
        f"Weights of evidence{subject}, the most influential first",
        render_warning(
            BASELINE_WARNING if compare_log_loss(result.neuron, result.guess) <= 0 else ""
        ),
        Report("\n".join(entry.sentence for entry in top_entries[:2])).to_html(),
        Html(f'<div class="wb-frame">{charts}</div>'),
        Html(f"<details><summary>Every feature, and its step</summary>{full_table}</details>"),
        wide=True,
    )

"""Chapter 18: compare both models on the reader's file, and predict a second file."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np

from neuronbayes import comparison, datasets
from neuronbayes.datasets.reader import limits, sources, summarize_columns
from neuronbayes.datasets.reader.building import build_dataset, get_missing_keys
from neuronbayes.datasets.reader.categories import BLANK, group_categories, group_classes
from neuronbayes.datasets.reader.numbers import factorize
from neuronbayes.datasets.reader.sheet import Sheet
from neuronbayes.display import Html, Table, format_count, quote_text
from neuronbayes.labs.controls import Choice, MultiChoice, Number, Slider, Text, Upload
from neuronbayes.labs.lab import Frame, lab
from neuronbayes.labs.parts import block, download
from neuronbayes.labs.shared.comparison_report import (
    RELIABILITY_PANEL,
    ROC_PANEL,
    render_comparison,
    render_explanation,
    render_report,
    render_warning,
)
from neuronbayes.validation.delimited import normalize_key
from neuronbayes.validation.files import MAX_FILE_BYTES, ZIP_SIGNATURE

File = tuple[str, bytes]

AUTOMATIC = "(automatic)"
HEADER_OPTIONS = {"(not sure)": None, "names": True, "data": False}
DECIMAL_OPTIONS = {"(not sure)": None, "point": ".", "comma": ","}
MODEL_OPTIONS = {"neuron": "neuron", "naive Bayes": "naive_bayes"}
FILE_TYPES = ".csv,.tsv,.txt,.data,.xlsx,.xlsm"
COLUMN_CONTROLS = ("leave_out", "keep", "categories")
READING_CONTROLS = ("keep", "categories", "negative", "missing", "decimal", "first_row", "sheet")

NO_TARGET_MESSAGE = (
    f"No column has from 2 to {limits.MAX_CLASS_COUNT} values, so none can be the target.\n"
    "Add a column of classes, such as yes and no, and pick the file again."
)


@cache
def _read_penguins_file() -> File:
    return "The bundled penguins", datasets.PENGUINS_CSV.read_bytes()


# Each cache holds two entries, so that returning to the previous setting is a cache hit.
_read_sheet = lru_cache(maxsize=2)(sources.read_file_sheet)
_summarize_columns = lru_cache(maxsize=2)(summarize_columns)
_compare_models = lru_cache(maxsize=2)(comparison.compare)


@lru_cache(maxsize=2)
def _list_labels(sheet: Sheet, index: int) -> tuple[str, ...]:
    factors = factorize(sheet.get_cells(index))
    return group_categories(factors).names if len(factors[0]) <= limits.MAX_CATEGORY_COUNT else ()


@lru_cache(maxsize=2)
def _build_dataset(sheet: Sheet, target: int, **options: Any) -> datasets.Dataset:
    codes = group_classes(sheet.get_cells(target), get_missing_keys(options["missing"])).codes
    # A class of one row is usually a typing error, which the two-class message locates.
    multiclass = bool(codes.max() > 1 and np.bincount(codes[codes >= 0]).min() > 1)
    return build_dataset(sheet, target, "", multiclass=multiclass, **options)


@lru_cache(maxsize=2)
def _fit_pipeline(data: datasets.Dataset, model: str) -> tuple[comparison.Pipeline, Html]:
    pipeline = comparison.fit_pipeline(data, model)
    return pipeline, download("Download the model", "model.json", pipeline.to_json().encode())


@lru_cache(maxsize=2)
def _select_unlabelled_rows(
    sheet: Sheet, index: int, missing: tuple[str, ...], classes: tuple[str, ...]
) -> Sheet | None:
    keys = get_missing_keys(missing) - {"" if c == BLANK else normalize_key(c) for c in classes}
    is_unlabelled = group_classes(sheet.get_cells(index), keys).codes < 0
    if not is_unlabelled.any():
        return None
    return replace(sheet.select_rows(is_unlabelled.tolist()), notes=())


@lru_cache(maxsize=2)
def _predict_rows(
    pipeline: comparison.Pipeline, source: bytes | Sheet, **options: Any
) -> tuple[comparison.Predictions, Html]:
    predictions = pipeline.predict_table(source, **options)
    return predictions, download(
        "Download the predictions", "predictions.csv", predictions.to_csv()
    )


@lab(
    "your-data",
    "Does either model beat guessing?",
    [
        Upload(
            "file",
            "Your CSV file or workbook",
            FILE_TYPES,
            MAX_FILE_BYTES,
            resets=("positive", "leave_out", *READING_CONTROLS, "new_file", "row"),
        ),
        Choice("target", "Target", "Sex"),
        Choice("positive", "Positive class", AUTOMATIC),
        MultiChoice("leave_out", "Leave out"),
        Slider("seed", "Seed of the split", 0, 0, 19, 1),
        MultiChoice("keep", "Keep"),
        MultiChoice("categories", "Read as categories"),
        Choice("negative", "Negative class", AUTOMATIC),
        Text("missing", "Missing values, as in unknown; -999", "", 500),
        Choice("decimal", "Decimal mark", "(not sure)", list(DECIMAL_OPTIONS)),
        Choice("first_row", "First row holds", "(not sure)", list(HEADER_OPTIONS)),
        Choice("sheet", "Worksheet", AUTOMATIC),
        Upload("new_file", "A second file", FILE_TYPES, MAX_FILE_BYTES, resets=("row",)),
        Choice("model", "Predict with", "neuron", list(MODEL_OPTIONS)),
        Number("row", "Row to explain, from 0", 0, 0, limits.MAX_LINE_COUNT),
    ],
    panels=[ROC_PANEL, RELIABILITY_PANEL],
    presets={
        "Penguins: full clutch?": {"file": None, "target": "Clutch Completion"},
        "Penguins: sex without mass": {"file": None, "leave_out": ["Body Mass (g)"]},
        "Penguins: which island?": {"file": None, "target": "Island"},
    },
    groups={
        "How to read the file": READING_CONTROLS,
        "Predict new rows": ("new_file", "model", "row"),
    },
)
def your_data(file: File | None, new_file: File | None, **settings: Any) -> Frame:
    source, content = (quote_text(file[0]), file[1]) if file else _read_penguins_file()
    choices: dict[str, tuple[Any, Sequence[str]]] = dict.fromkeys(COLUMN_CONTROLS, ((), ()))
    choices |= dict.fromkeys(["target", "positive", "negative", "sheet"], (AUTOMATIC, [AUTOMATIC]))

    def select_option(name: str, options: Sequence[str]) -> str | None:
        selected = settings[name] if settings[name] in options else None
        choices[name] = (selected or AUTOMATIC, list(dict.fromkeys([AUTOMATIC, *options])))
        return "" if selected == BLANK else selected  # the reader's name for an empty cell

    details: list[Table] = []
    try:
        worksheet = select_option("sheet", _list_worksheets(content))
        sheet = _read_sheet(content, HEADER_OPTIONS[settings["first_row"]], (), worksheet)
        missing = tuple(filter(None, map(str.strip, re.split(r"[;\n]", settings["missing"]))))
        columns = _summarize_columns(sheet, missing)
        details.append(columns.to_table())
        target = _choose_target(columns, settings["target"])
        # Every column is an option, so that the reader can report why one is not a valid target.
        choices["target"] = (target, list(dict.fromkeys([*columns.targets, *columns.names])))
        features, index = [n for n in columns.names if n != target], columns.names.index(target)
        for name in COLUMN_CONTROLS:
            choices[name] = (tuple(n for n in features if n in settings[name]), features)
        options = {"missing": missing, "decimal": DECIMAL_OPTIONS[settings["decimal"]]}
        data = _build_dataset(
            sheet,
            index,
            **{name: choices[name][0] for name in COLUMN_CONTROLS},
            **{n: select_option(n, _list_labels(sheet, index)) for n in ("positive", "negative")},
            **options,
        )
        result = _compare_models(data, settings["seed"])
        pipeline, model_link = _fit_pipeline(data, MODEL_OPTIONS[settings["model"]])
    except ValueError as error:
        # The error is a frame, so that it replaces the previous file's frame and options.
        title = f"{source}: no result"
        part = block(title, render_warning(str(error)), *details, wide=True)
        return Frame(f"{title}. {str(error).splitlines()[0]}", [part], choices)

    title = f"{source}, predicting {quote_text(target)}"
    sentence = f"{title}. {result.verdict.splitlines()[0]}"
    sentence += " The report has warnings: read them first." if result.warnings else ""
    parts = render_comparison(title, result)
    name, rows = (
        (quote_text(new_file[0]), new_file[1])
        if new_file
        else (
            f"this file with no {quote_text(target)}",
            _select_unlabelled_rows(sheet, index, missing, data.classes),
        )
    )
    row_index = settings["row"]
    summary, part = _render_predictions(pipeline, model_link, name, rows, row_index, **options)
    # Once the reader uses the prediction controls, their result belongs directly below them.
    if new_file or row_index or settings["model"] != "neuron":
        sentence, parts = f"{sentence} {summary}".strip(), [part, *parts]
    else:
        parts.append(part)
    parts.append(block("What was done to the file", render_report(data.report), wide=True))
    return Frame(sentence, parts, choices)


@lru_cache(maxsize=2)
def _list_worksheets(content: bytes) -> tuple[str, ...]:
    return sources.list_worksheets(content) if content.startswith(ZIP_SIGNATURE) else ()


def _choose_target(columns: datasets.FileColumns, selected: str) -> str:
    """Return the selected column, or else the last with two values, or else the last with few."""
    sizes = zip(columns.names, columns.distinct, strict=True)
    multiclass = [name for name, count in sizes if 2 < count <= limits.MAX_CLASS_COUNT]
    if selected in columns.names:
        return selected
    if not (candidates := [*multiclass, *columns.targets]):
        raise ValueError(NO_TARGET_MESSAGE)
    return candidates[-1]


@lru_cache(maxsize=2)
def _render_predictions(
    pipeline: comparison.Pipeline,
    model_link: Html,
    name: str,
    source: bytes | Sheet | None,
    row: int,
    **options: Any,
) -> tuple[str, Html]:
    """Return a sentence about the new rows, and the block with their predictions."""
    if source is None:
        advice = Html("<p>To use it here, pick a second file under Predict new rows.</p>")
        return "", block("The model, fitted to every row", advice, model_link, wide=True)
    try:
        predictions, link = _predict_rows(pipeline, source, **options)
    except ValueError as error:
        title = f"No predictions for the rows of {name}"
        return f"{title}.", block(title, render_warning(str(error)), model_link, wide=True)
    title = f"Predictions for {format_count(len(predictions), 'row')} of {name}"
    report = render_report(predictions.report)
    return f"{title} are above.", block(
        title,
        render_warning(predictions.warnings),
        render_explanation(predictions, min(row, len(predictions) - 1)),
        Html(f"<p>{link} {model_link}</p>"),
        Html(f"<details><summary>How these rows were read</summary>{report}</details>"),
        wide=True,
    )

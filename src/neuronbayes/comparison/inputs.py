"""Read new rows as a pipeline's columns, matched by name."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from neuronbayes.comparison.encoders import ColumnEncoder
from neuronbayes.comparison.models import get_columns
from neuronbayes.datasets import Dataset
from neuronbayes.datasets.columns import Column
from neuronbayes.datasets.reader import sources
from neuronbayes.datasets.reader.building import Selection, get_missing_keys
from neuronbayes.datasets.reader.categories import BLANK, match_categories
from neuronbayes.datasets.reader.features import RawColumn, find_decimal_mark
from neuronbayes.datasets.reader.numbers import factorize
from neuronbayes.datasets.reader.sheet import Sheet
from neuronbayes.display import format_count, join_items, quote_text
from neuronbayes.validation import as_features
from neuronbayes.validation.delimited import normalize_key

MAX_STANDARD_SCORE = 10  # A value further from the training mean is reported.


def read_sheet(
    source: Any, names: list[str], header: bool | None, sheet: str | int | None
) -> Sheet:
    """Read a file, a data frame, a dataset, or an array whose columns are `names`."""
    if isinstance(source, Sheet):
        return source
    if isinstance(source, Dataset):
        columns = get_columns(source)
        values = [
            np.take(c.categories, c.values.astype(np.intp)) if c.categories else c.values
            for c in columns
        ]
        return sources.build_typed_sheet([c.name for c in columns], values)
    if isinstance(source, np.ndarray | list | tuple):
        return sources.build_typed_sheet(names, list(as_features(source, len(names)).T))
    if hasattr(source, "iloc"):
        return sources.read_frame_sheet(source)
    return sources.read_file_sheet(source, header, names, sheet)


def match_columns(
    sheet: Sheet,
    encoders: Sequence[ColumnEncoder],
    missing: Selection,
    decimal: str | None,
    notes: list[str],
    warnings: list[str],
) -> list[Column]:
    """Return the sheet's column for each encoder, and append what needs attention to `warnings`."""
    indices = {normalize_key(name): index for index, name in enumerate(sheet.names)}
    if absent := [quote_text(e.name) for e in encoders if normalize_key(e.name) not in indices]:
        raise ValueError(
            f"The model needs the column{'s' * (len(absent) > 1)} {join_items(absent, 30)}, but "
            f"the new rows have only {join_items(map(quote_text, sheet.names), 30)}. Add or rename "
            "the columns; a cell may be empty."
        )
    used = [indices[normalize_key(encoder.name)] for encoder in encoders]
    if unused := sorted(set(indices.values()) - set(used)):
        notes.append(f"Not used: {join_items((quote_text(sheet.names[j]) for j in unused), 30)}.")
    raw_columns = {
        index: RawColumn(sheet, index, get_missing_keys(missing).union(encoder.missing))
        for encoder, index in zip(encoders, used, strict=True)
        if not encoder.categories
    }
    decimal = find_decimal_mark(raw_columns.values(), decimal)
    return [
        _match_categories(sheet, index, encoder, warnings)
        if encoder.categories
        else _match_numbers(raw_columns[index], encoder, decimal, notes, warnings)
        for encoder, index in zip(encoders, used, strict=True)
    ]


def _match_categories(
    sheet: Sheet, index: int, encoder: ColumnEncoder, warnings: list[str]
) -> Column:
    distinct, codes = factorize(sheet.get_cells(index))
    matches = np.array(match_categories(encoder.categories, distinct))
    if rows := np.flatnonzero(matches[codes] < 0).tolist():
        unseen = (
            quote_text(distinct[code].strip() or BLANK) for code in np.flatnonzero(matches < 0)
        )
        warnings.append(
            f"In {quote_text(encoder.name)}, training never saw {join_items(unseen, 5)} "
            f"({sheet.format_rows(rows)}). An unseen category counts as the commonest, "
            f"{quote_text(encoder.categories[0])}."
        )
    return Column(encoder.name, matches[codes].astype(np.float64), encoder.categories)


def _match_numbers(
    raw: RawColumn,
    encoder: ColumnEncoder,
    decimal: str | None,
    notes: list[str],
    warnings: list[str],
) -> Column:
    name, unit = quote_text(encoder.name), raw.parsed.unit
    column = raw.read_numbers(decimal or encoder.decimal or None, notes, can_omit=False)
    are_fractions = raw.numbers.any() and np.abs(raw.numbers).max() <= 1 < encoder.center
    if unit != encoder.unit and (unit or (encoder.unit == "%" and are_fractions)):
        found, expected = (
            f"in {quote_text(u)}" if u else "without a unit" for u in (unit, encoder.unit)
        )
        raise ValueError(
            f"Column {name} has numbers {found}, but the model learnt from numbers "
            f"{expected}. Convert the column."
        )
    if gap_count := int(np.isnan(column.values).sum()):
        filled = format_count(gap_count, "missing value")
        notes.append(f"Filled {filled} in {name} with {encoder.fill_value:.10g}, as in training.")
    distances = np.abs(column.values - encoder.center) / abs(encoder.scale)
    if rows := np.flatnonzero(distances > MAX_STANDARD_SCORE).tolist():
        warnings.append(
            f"In {name}, {quote_text(raw.get_cells()[rows[0]])} is far outside the training "
            f"values, which centre on {encoder.center:.4g}. Check {raw.sheet.format_rows(rows)}."
        )
    return column

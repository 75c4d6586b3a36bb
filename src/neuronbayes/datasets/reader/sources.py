"""Read a CSV file, a workbook or a data frame into a sheet."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from numbers import Real
from typing import Any
from zipfile import ZipFile

import numpy as np

from neuronbayes.datasets.reader import limits
from neuronbayes.datasets.reader.limits import check_limit
from neuronbayes.datasets.reader.numbers import PackedColumn
from neuronbayes.datasets.reader.sheet import Sheet, build_sheet, format_cell, make_unique_names
from neuronbayes.display import format_count, join_items, normalize_text, quote_text
from neuronbayes.validation import Matrix
from neuronbayes.validation.delimited import (
    CELL_END,
    drop_blank_records,
    find_separator,
    normalize_key,
    read_records,
)
from neuronbayes.validation.files import SAVE_AS_CSV, ZIP_SIGNATURE, Source, read_bytes, read_text

_EXCEL_ROW_COUNT = 2**20
_MAX_EXACT_INTEGER = 2**53  # in float64


def read_file_sheet(
    source: Source,
    header: bool | None = None,
    expected_names: Sequence[object] = (),
    selection: str | int | None = None,
) -> Sheet:
    """Read a workbook or a CSV file, whichever `source` holds."""
    content = read_bytes(source)
    if content.startswith(ZIP_SIGNATURE):
        return read_workbook_sheet(content, header, expected_names, selection)
    return read_csv_sheet(content, header, expected_names)


def read_csv_sheet(source: Source, header: bool | None, expected_names: Sequence[object]) -> Sheet:
    """Read delimited text. `expected_names` help to find the header."""
    notes: list[str] = []
    text = read_text(source, notes)
    line_count = max(text.count("\n"), text.count("\r"))
    check_limit(line_count, limits.MAX_LINE_COUNT, "lines")
    separator = find_separator(text)
    check_limit(text.count(separator) + line_count, limits.MAX_CELL_COUNT, "cells")
    return build_sheet(
        *read_records(text, separator, notes), notes, separator, header, expected_names
    )


def read_workbook_sheet(
    content: bytes,
    header: bool | None,
    expected_names: Sequence[object],
    selection: str | int | None,
) -> Sheet:
    """Read one worksheet of an .xlsx workbook: by default, the first visible one with a table."""
    with _open_workbook(content) as workbook:
        titles = [worksheet.title for worksheet in workbook.worksheets]
        candidates = [
            worksheet
            for index, worksheet in enumerate(workbook.worksheets)
            if (selection is None and worksheet.sheet_state == "visible")
            or selection in (index, index - len(titles))
            or (
                isinstance(selection, str)
                and normalize_key(selection) == normalize_key(worksheet.title)
            )
        ]
        listed = join_items(map(quote_text, titles), 30)
        if not candidates:
            raise ValueError(f"sheet is {selection!r}, but the workbook has {listed}. Choose one.")
        for worksheet in candidates:
            rows, typed_indices = _read_worksheet_rows(worksheet)
            if sum(len(row) - row.count("") > 1 for row in rows) > 2:
                break
        else:
            rows, typed_indices = _read_worksheet_rows(worksheet := candidates[0])
    notes = (
        [f"Read worksheet {quote_text(worksheet.title)} of {listed}."] if len(titles) > 1 else []
    )
    # Columns with no cell at all, such as a left margin, are not part of the table.
    used = sorted({index for row in rows for index, cell in enumerate(row) if cell})
    while rows and not any(rows[-1]):
        rows.pop()
    check_limit(len(rows), limits.MAX_LINE_COUNT, "rows")
    check_limit(len(rows) * len(used), limits.MAX_CELL_COUNT, "cells")
    records = [CELL_END.join(row[j] if j < len(row) else "" for j in used) for row in rows]
    records, row_numbers = drop_blank_records(records, range(1, len(rows) + 1), notes)
    typed = frozenset(new for new, old in enumerate(used) if old in typed_indices)
    sheet = build_sheet(records, row_numbers, notes, "", header, expected_names)
    return replace(sheet, typed_indices=typed)


def list_worksheets(content: bytes) -> tuple[str, ...]:
    """Return the names of a workbook's worksheets."""
    with _open_workbook(content) as workbook:
        return tuple(worksheet.title for worksheet in workbook.worksheets)


def read_frame_sheet(frame: Any) -> Sheet:
    """Read a pandas data frame. Its index is ignored, and rows are numbered from 0."""
    if not hasattr(frame, "iloc") or frame.ndim != 2:
        raise ValueError(
            f"Expected a pandas DataFrame, but got a {type(frame).__name__}. For a file, call "
            "read_csv or read_excel; for arrays, Dataset(X, y)."
        )
    check_limit(len(frame), limits.MAX_LINE_COUNT, "rows")
    check_limit(frame.shape[1], limits.MAX_COLUMN_COUNT, "columns", "Select those that you need.")
    check_limit(frame.size, limits.MAX_CELL_COUNT, "cells")
    sheet = build_typed_sheet(frame.columns, [_read_series(series) for _, series in frame.items()])
    declared = (index for index, dtype in enumerate(frame.dtypes) if dtype.name == "category")
    return replace(sheet, categorical_indices=frozenset(declared))


def _read_series(series: Any) -> Matrix:
    if isinstance(series.dtype, np.dtype) and series.dtype.kind in "iuf":
        return np.asarray(series)
    return np.where(series.notna(), series.astype(object), "")


def build_typed_sheet(names: Iterable[object], columns: Sequence[Matrix]) -> Sheet:
    """Build a sheet from one-dimensional arrays, in which NaN or empty text is a gap."""
    if not columns or not (row_count := len(columns[0])):
        raise ValueError("The table is empty. Give at least one row and one column.")
    notes = [f"Read {format_count(row_count, 'row')} and {format_count(len(columns), 'column')}."]
    headings = tuple(map(normalize_text, names))
    packed, has_numbers = zip(*map(_pack_column, columns), strict=True)
    unique_names = make_unique_names(headings, notes)
    typed = frozenset(np.flatnonzero(has_numbers).tolist())
    return Sheet(headings, unique_names, packed, range(row_count), tuple(notes), "", typed)


def _pack_column(column: Matrix) -> tuple[PackedColumn, bool]:
    """Return a column in the form that a sheet stores, and whether it holds any number."""
    if column.dtype.kind in "iuf":
        numbers = column.astype(float)
        if not (abs(numbers) >= _MAX_EXACT_INTEGER).any():
            return numbers, True
    types = set(map(type, cells := column.tolist()))
    text = CELL_END.join(cells) if types == {str} else None
    if text is None or text.count(CELL_END) >= len(cells):
        text = CELL_END.join(map(format_cell, cells))
    return text, any(issubclass(cell_type, Real) for cell_type in types)


def _open_workbook(content: bytes) -> closing[Any]:
    from openpyxl import load_workbook

    with _translate_workbook_errors(), ZipFile(io.BytesIO(content)) as archive:
        # zipfile never returns more than a member's declared size, so the sum is a true bound.
        size = sum(member.file_size for member in archive.infolist())
    check_limit(size, limits.MAX_UNCOMPRESSED_BYTES, "bytes once uncompressed", SAVE_AS_CSV)
    with _translate_workbook_errors():
        workbook = load_workbook(
            io.BytesIO(content), read_only=True, data_only=True, keep_links=False
        )
    return closing(workbook)


@contextmanager
def _translate_workbook_errors() -> Iterator[None]:
    """openpyxl raises whatever its zip, XML and schema layers raise."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that it skips
            yield
    except Exception as error:
        raise ValueError(
            f"This file is not an .xlsx workbook, or is damaged ({type(error).__name__}). "
            + SAVE_AS_CSV
        ) from error


def _read_worksheet_rows(worksheet: Any) -> tuple[list[list[str]], set[int]]:
    """Return a worksheet's rows as text, and the indices of the columns that hold numbers."""
    worksheet.reset_dimensions()  # Some programs declare a wrong size.
    rows: list[list[str]] = []
    typed_indices, cell_count = set(), 0
    with _translate_workbook_errors():
        for cells in worksheet.iter_rows():
            rows.append([""] * len(cells))
            for index, cell in enumerate(cells):
                if type(value := cell.value) in (int, float):
                    typed_indices.add(index)
                    if "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format):
                        value = f"{100 * value:.15g}%"
                rows[-1][index] = format_cell(value)
            cell_count += len(cells)
            if cell_count > limits.MAX_CELL_COUNT or len(rows) > _EXCEL_ROW_COUNT:
                break
    check_limit(cell_count, limits.MAX_CELL_COUNT, "cells or more")
    check_limit(len(rows), _EXCEL_ROW_COUNT, "rows or more")
    return rows, typed_indices

"""Find the table among rows of text: its header, its column names and its data rows."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import batched, compress
from typing import Self

import numpy as np

from neuronbayes.datasets.reader.limits import MAX_COLUMN_COUNT, check_limit
from neuronbayes.datasets.reader.numbers import MISSING, PackedColumn, is_number
from neuronbayes.display import format_count, join_items, normalize_text, quote_text
from neuronbayes.validation.delimited import (
    CELL_END,
    SAMPLE_ROW_COUNT,
    SEPARATORS,
    Row,
    find_modal_width,
    normalize_key,
)

MAX_TITLE_ROW_COUNT = 40
_CHUNK_SIZE = 256  # rows transposed at a time


@dataclass(frozen=True, eq=False)
class Sheet:
    """A table of cells. `names` are unique and never blank; `headings` are as in the source.

    `line_numbers` locate the rows in the source. `separator` is empty for a workbook or a data
    frame, in which the columns at `typed_indices` held numbers rather than text, and those at
    `categorical_indices` were declared as categories.
    """

    headings: tuple[str, ...]
    names: tuple[str, ...]
    packed_columns: Sequence[PackedColumn]
    line_numbers: Sequence[int]
    notes: tuple[str, ...] = ()
    separator: str = ""
    typed_indices: frozenset[int] = frozenset()
    categorical_indices: frozenset[int] = frozenset()

    def find_column(self, column: object, argument: str) -> int:
        """Return the index of a column that is given by name or by index."""
        count, keys = len(self.names), list(map(normalize_key, self.names))
        if isinstance(column, int | np.integer) and -count <= column < count:
            return int(column) % count
        if normalize_key(column) in keys:
            return keys.index(normalize_key(column))
        close = get_close_matches(normalize_key(column), keys, n=1)
        hint = f"Did you mean {quote_text(close[0])}?" if close else "Choose one of them."
        if not any(self.headings):
            hint += " If the first row holds the names, pass header=True."
        elif not close:
            hint += " If those are data, not names, pass header=False."
        raise ValueError(
            f"{argument} is {quote_text(column)}, but the file has no such column. "
            f"Its columns are {join_items(map(quote_text, self.names), 30)}. {hint}"
        )

    def format_rows(self, row_indices: Iterable[int]) -> str:
        """Locate rows in the source, as in `lines 4 and 9`."""
        return _format_lines([self.line_numbers[index] for index in row_indices], self.separator)

    def get_cells(self, index: int, max_count: int | None = None) -> list[str]:
        """Return the cells of the column at `index` as text, or only the first `max_count`."""
        if isinstance(column := self.packed_columns[index], str):
            return column.split(CELL_END, max_count or -1)[:max_count]
        return list(map(format_cell, column[:max_count].tolist()))

    def select_rows(self, mask: list[bool]) -> Self:
        """Return the sheet with only the rows where `mask` is true."""
        if all(mask):
            return self
        packed = [
            CELL_END.join(compress(c.split(CELL_END), mask)) if isinstance(c, str) else c[mask]
            for c in self.packed_columns
        ]
        line_numbers = list(compress(self.line_numbers, mask))
        return replace(self, packed_columns=packed, line_numbers=line_numbers)


def format_cell(value: object) -> str:
    """Convert a workbook's or a data frame's value to the text that a CSV file would hold."""
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0") if value == value else ""
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return "" if value is None else str(value).replace(CELL_END, "")


def build_sheet(
    records: list[str],
    line_numbers: list[int],
    notes: list[str],
    separator: str,
    header: bool | None,
    expected_names: Iterable[object],
) -> Sheet:
    """Skip titles and repeated headers, name the columns, and reject ragged rows."""
    if header is not None and not isinstance(header, bool):
        raise ValueError(f"header is {header!r}. Pass True, False, or None to detect it.")
    if not records:
        raise ValueError("The file is empty. Save or export it again.")
    widths = {record.count(CELL_END) + 1 for record in records}
    check_limit(max(widths), MAX_COLUMN_COUNT, "columns", "Save only those that you need.")
    sample = [record.split(CELL_END) for record in records[:SAMPLE_ROW_COUNT]]
    expected_keys = {normalize_key(name) for name in expected_names if isinstance(name, str)}
    start, has_header = _find_header(sample, header, expected_keys)
    first_record, width = records[start], len(sample[start])
    if start:
        title = quote_text(next(filter(str.strip, sample[0]), ""))
        skipped = _format_lines(line_numbers[:start], separator)
        notes.append(f"Skipped {skipped}, above the table: {title}.")
    header_location = _format_lines([line_numbers[start]], separator)
    records, line_numbers = records[start + has_header :], line_numbers[start + has_header :]
    if not has_header:
        notes.append('No row of names, so the columns are "column 1", "column 2" and so on.')
    elif first_record in records:
        repeats = list(compress(line_numbers, map(first_record.__eq__, records)))
        notes.append(f"Skipped {_format_lines(repeats, separator)}, where the names are repeated.")
        line_numbers = list(compress(line_numbers, map(first_record.__ne__, records)))
        records = list(filter(first_record.__ne__, records))
    if not records:
        raise ValueError("The file has column names but no rows of data. Export it again.")
    if widths != {width}:
        records = list(_align_records(records, line_numbers, sample[start:], separator))

    summary = f"Read {format_count(len(records), 'row')} and {format_count(width, 'column')}"
    summary += f", with their names on {header_location}." if has_header else "."
    summary += f" The cells are separated by {SEPARATORS[separator]}." if separator else ""
    headings = tuple(normalize_text(cell) if has_header else "" for cell in sample[start])
    names = make_unique_names(headings, notes)
    chunks = (CELL_END.join(c).split(CELL_END) for c in batched(records, _CHUNK_SIZE, strict=False))
    pieces = [[CELL_END.join(cells[j::width]) for j in range(width)] for cells in chunks]
    packed = list(map(CELL_END.join, zip(*pieces, strict=True)))
    return Sheet(headings, names, packed, line_numbers, (summary, *notes), separator)


def make_unique_names(headings: Sequence[str], notes: list[str]) -> tuple[str, ...]:
    """Name each blank or repeated heading after its position."""
    names = [heading or f"column {position}" for position, heading in enumerate(headings, 1)]
    counts = Counter(map(normalize_key, names))
    names = [
        name if counts[normalize_key(name)] == 1 else f"{name} (column {position})"
        for position, name in enumerate(names, 1)
    ]
    if any(headings) and (renamed := [name for name in names if name not in headings]):
        listed = join_items(map(quote_text, renamed))
        notes.append(f"Named by position, since the heading is blank or repeated: {listed}.")
    return tuple(names)


def _format_lines(line_numbers: Sequence[int], separator: str) -> str:
    noun = "line" if separator else "row"
    return f"{noun}{'s' * (len(line_numbers) > 1)} {join_items(line_numbers)}"


def _find_header(rows: Sequence[Row], header: bool | None, expected: set[str]) -> tuple[int, bool]:
    """Return the index of the table's first row, and whether that row is a header."""
    sample = [tuple(map(normalize_key, row)) for row in rows]
    width = find_modal_width(sample)[0]
    used_width = min(width, len({j for row in sample for j, cell in enumerate(row) if cell}))
    # The header is the row with the most names among those above the first data row.
    candidates: dict[int, tuple[int, int]] = {}
    for index, row in enumerate(sample[:MAX_TITLE_ROW_COUNT]):
        filled_count = sum(map(bool, row))
        if filled_count < min(2, used_width):
            continue
        names, number_count, repeat_count, pair_count, labels_numbers = set(), 0, 0, 0, False
        rows_below = [other for other in sample[index + 1 :] if other != row]
        for j, cell in enumerate(row):
            below = [other[j] for other in rows_below if j < len(other) and other[j] not in MISSING]
            if is_number(cell):
                number_count += 1
            elif cell in below:
                repeat_count += 1
            elif cell not in MISSING:
                names.add(cell)
                pair_count += len(set(below)) == 2 and len(below) > 3
                labels_numbers = labels_numbers or 2 * sum(map(is_number, below)) > len(below)
        match_count = len(expected.intersection(row))
        is_expected = match_count > 1 or (match_count == 1 and not number_count)
        is_full = 2 * filled_count > used_width
        is_data = number_count + repeat_count and not labels_numbers and pair_count <= repeat_count
        if not is_data or (is_expected and not candidates):
            if is_full or is_expected:
                candidates[index] = (len(names), match_count)
        elif len(row) >= width and (is_full or repeat_count):  # unlike "Rows, 200"
            if not candidates or header is False:
                return index, bool(header)
            break
    return max(candidates, key=candidates.__getitem__, default=0), header is not False


def _align_records(
    records: list[str], line_numbers: list[int], sample: Sequence[Row], separator: str
) -> Iterator[str]:
    """Pad or trim trailing empty cells that all rows share, and reject any other ragged row."""
    width, modal_width = len(sample[0]), find_modal_width(sample[1:])[0]
    named_width = max(position for position, cell in enumerate(sample[0], 1) if cell.strip())
    for record, line_number in zip(records, line_numbers, strict=True):
        row = record.split(CELL_END)
        is_harmless = len(row) == modal_width >= named_width and not "".join(row[width:]).strip()
        if len(row) != width and not is_harmless:
            remedy = (
                f"Put quotes round any cell with {SEPARATORS[separator]}, and name every column."
                if len(row) > width
                else "Add the cells that it lacks, even if empty, or delete the line."
            )
            raise ValueError(
                f"Line {line_number}, which starts {quote_text(row[0])}, has "
                f"{format_count(len(row), 'cell')}, but the table has {width} columns. {remedy}"
            )
        yield CELL_END.join(row[:width] + [""] * (width - len(row)))

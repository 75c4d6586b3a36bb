"""Decide from its values whether a column holds numbers, categories or no feature."""

import re
from collections.abc import Iterable, Set
from functools import cached_property

import numpy as np

from neuronbayes.datasets.columns import Column, NumberFormat
from neuronbayes.datasets.reader.categories import group_categories
from neuronbayes.datasets.reader.limits import MAX_CATEGORY_COUNT, check_limit
from neuronbayes.datasets.reader.numbers import MISSING, PLACEHOLDERS, factorize, parse_column
from neuronbayes.datasets.reader.sheet import Sheet
from neuronbayes.display import join_items, quote_text
from neuronbayes.validation.delimited import CELL_END, SAMPLE_ROW_COUNT, normalize_key

MAX_SHORT_LIST = 20  # A column with more distinct values is not taken for a list of categories.
# A heading only confirms what the values already suggest.
_INDEX_HEADING = re.compile(r"(?i)|#|index|idx|key|row[\W_]?(name|num|number)?s?|unnamed: \d+")
_CODE_HEADING = re.compile(
    r"(?i:^id[\W_]|(^|[\W_])(id|zip|(zip|post|postal)[\W_]?code|plz|(tele)?phone)$)|[a-z]I[dD]$"
)
_NOTES_HEADING = re.compile(r"(?i)(^|[\W_])(comments?|notes?|remarks?)$")
_ZERO_PADDED = re.compile(rf"{CELL_END} *0\d{{3}}")  # as in 02134, but not the month 02
_NOTABLE_FORMAT = re.compile(r"\d[,'’ :]\d|[()]|\d-$")
_DATE = re.compile(
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?([-/.])\d\d?\2\d\d(\d\d)?"
    r"|\d\d?[- ][^\W\d]{3,9}[- ]\d{2,4}|[^\W\d]{3,9}\.? \d\d?, \d{4})([t ,].*)?"
    r"|(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])|\d\d?(:\d\d)+ ?[ap]m"
)


class RawColumn:
    """One column of a sheet, with the statistics that decide how it is read."""

    def __init__(self, sheet: Sheet, index: int, missing: Set[str]) -> None:
        self.sheet, self.index, self.missing = sheet, index, missing
        self.name, packed = sheet.names[index], sheet.packed_columns[index]
        self.text = packed if isinstance(packed, str) else ""
        self.sample = sheet.get_cells(index, SAMPLE_ROW_COUNT)
        self.parsed = parse_column(packed, missing)
        self.texts, self.text_rows = self.parsed.texts, self.parsed.text_rows
        values = next(iter(self.parsed.values_by_mark.values()))
        self.numbers = values[~np.isnan(values)]
        self.is_whole = not (self.parsed.unit or np.any(self.numbers != np.rint(self.numbers)))
        self.filled_count = len(self.numbers) + len(self.text_rows)

    @cached_property
    def distinct_count(self) -> int:
        """The number of distinct values, not counting gaps."""
        return len(np.unique(self.numbers)) + len(self.texts)

    def get_cells(self) -> list[str]:
        """Return the column's cells."""
        return self.sheet.get_cells(self.index)

    @property
    def is_numeric(self) -> bool:
        """Whether the cells are numbers, apart from gaps and what may be typing errors."""
        text_count, number_count = len(self.texts), self.distinct_count - len(self.texts)
        if number_count > max(MAX_SHORT_LIST // 2, text_count):
            return text_count <= max(MAX_SHORT_LIST, number_count // 10)
        return number_count > 1 and len(self.text_rows) < min(3, len(self.numbers))

    @property
    def holds_codes(self) -> bool:
        """Whether the cells are whole numbers that label rather than measure, as postcodes do."""
        if self.texts or not self.is_whole or self.distinct_count <= 2:
            return False
        return bool(_CODE_HEADING.search(self.name) or _ZERO_PADDED.search(CELL_END + self.text))

    def find_exclusion(self) -> str | None:
        """Return the reason why the column is an ID, a date or free text, if it is one."""
        sample = self.sample if self.is_numeric else self.texts[:SAMPLE_ROW_COUNT]
        if 2 * sum(bool(_DATE.fullmatch(key.strip())) for key in sample) > len(sample):
            return "it holds dates or times"
        heading, count = self.sheet.headings[self.index], self.distinct_count
        all_differ = count == self.filled_count > 2
        most_differ = all_differ or (count > MAX_SHORT_LIST and 2 * count > self.filled_count)
        sizes = f"({count:,} values in {self.filled_count:,} cells)"
        if self.holds_codes and (most_differ or count > MAX_CATEGORY_COUNT):
            return f"it looks like an ID or a code {sizes}"
        if not self.is_numeric:
            word_count = sum(len(key.split()) for key in sample)
            if count > 2 and word_count >= 3 * len(sample) and _NOTES_HEADING.search(heading):
                return "it looks like free text"
            return f"it looks like an ID or free text {sizes}" if most_differ else None
        if not self.is_whole:
            return None
        is_counter = (count >= MAX_SHORT_LIST and 3 * count > self.filled_count) and (
            (all_differ and np.ptp(self.numbers) == count - 1)
            or np.mean(np.diff(self.numbers) == 1) > 0.9
        )
        is_index = all_differ and any(self.sheet.headings) and _INDEX_HEADING.fullmatch(heading)
        return "it only numbers the rows" if is_counter or is_index else None

    def read_categories(self, case_sensitive: bool, notes: list[str]) -> Column:
        """Read the column as categories. Each spelling of a gap is one of them."""
        name = quote_text(self.name)
        remedy = f"Merge the rare ones, or pass leave_out=[{name}]."
        check_limit(self.distinct_count, MAX_CATEGORY_COUNT, f"categories in column {name}", remedy)
        factors = self.parsed.factors or factorize(self.get_cells())
        groups = group_categories(factors, case_sensitive=case_sensitive)
        if len(groups.names) > 1:
            listed = join_items(map(quote_text, groups.names), 5)
            reason = (
                ", since it mixes numbers with words" if self.texts and self.numbers.size else ""
            )
            notes.append(f"Read {name} as {len(groups.names)} categories{reason}: {listed}.")
            notes += groups.describe_merges(self.name)
        return Column(self.name, groups.codes.astype(np.float64), groups.names)

    def read_numbers(self, decimal: str | None, notes: list[str], can_omit: bool = True) -> Column:
        """Read the column as numbers. `decimal` decides a value such as 1,234."""
        name, unit = quote_text(self.name), self.parsed.unit
        if self.texts:
            cells = self.get_cells()
            cell = cells[self.text_rows[0]]
            rows = [row for row in self.text_rows.tolist() if cells[row] == cell]
            total = f" ({len(self.text_rows):,} such cells in all)" if self.texts[1:] else ""
            alternatives = f", categories=[{name}] or leave_out=[{name}]" if can_omit else ""
            raise ValueError(
                f"Column {name} holds numbers{unit and ' in ' + quote_text(unit)}, but has "
                f"{quote_text(cell)} on {self.sheet.format_rows(rows)}{total}. Correct or empty "
                "the cell, or delete the line if it holds units or totals. Otherwise pass "
                f"missing=[{quote_text(cell)}]{alternatives}."
            )
        mark = self._choose_decimal_mark(decimal, notes)
        if unit:
            notes.append(f"Read {name} as numbers, without {quote_text(unit)}.")
        gaps = dict.fromkeys(map(normalize_key, self.parsed.gaps))
        if words := [quote_text(key) for key in gaps if key not in MISSING]:
            notes.append(f"In {name}, took {join_items(words)} to mean a missing value.")
        values = self.parsed.values_by_mark[mark or "."]
        for cell, value in zip(self.sample, values, strict=False):
            if _NOTABLE_FORMAT.search(cell) and not np.isnan(value):
                notes.append(f"In {name}, read {quote_text(cell)} as {value:.10g}.")
                break
        has_placeholders = not PLACEHOLDERS.isdisjoint(gaps)
        number_format = NumberFormat(mark, unit, tuple(sorted(self.missing - MISSING)))
        return Column(self.name, values, (), number_format, has_placeholders)

    def _choose_decimal_mark(self, decimal: str | None, notes: list[str]) -> str | None:
        by_mark = self.parsed.values_by_mark
        if self.index in self.sheet.typed_indices and "." in self.text:
            if "." not in by_mark:
                raise ValueError(
                    f"Column {quote_text(self.name)} mixes stored numbers with text that has a "
                    "decimal comma. Convert that text to numbers."
                )
            return "."
        if len(by_mark) == 1:
            return next(iter(by_mark))
        as_point, as_comma = np.abs(by_mark["."]), np.abs(by_mark[","])
        has_point, has_comma = as_point < as_comma, as_point > as_comma
        if decimal or not np.any(has_point | has_comma):
            return decimal
        # If every value has the same mark, a wrong guess only rescales the column.
        has_unmarked = np.any((as_point == as_comma) & (as_point > 0))
        if self.sheet.separator == "," and not (has_point.any() and has_unmarked):
            return "."
        row = int(np.argmax(has_point | has_comma))
        doubt = (
            f"Column {quote_text(self.name)} has {quote_text(self.get_cells()[row])} on "
            f"{self.sheet.format_rows([row])}, whose mark could be a decimal mark or could "
            "separate thousands."
        )
        if has_unmarked or (has_point.any() and has_comma.any()):
            raise ValueError(f'{doubt} Pass decimal="." or decimal="," to name the decimal mark.')
        mark, other = ".," if has_point.any() else ",."
        notes.append(f'{doubt} It was taken as a decimal mark; if not, pass decimal="{other}".')
        return mark


def find_decimal_mark(columns: Iterable[RawColumn], decimal: str | None) -> str | None:
    """Return `decimal`, or else the mark on which all columns that admit only one agree."""
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal is {decimal!r}, but must be "." or ",".')
    marks = {
        next(iter(column.parsed.values_by_mark))
        for column in columns
        if len(column.parsed.values_by_mark) == 1
        and not (column.texts or column.index in column.sheet.typed_indices)
    }
    return decimal or (marks.pop() if len(marks) == 1 else None)

"""Parse a column of numbers in any sign convention, digit grouping, currency or unit."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import compress, count

import numpy as np
from numpy.typing import NDArray

from neuronbayes.validation import MAX_MAGNITUDE, Floats
from neuronbayes.validation.delimited import CELL_END, normalize_key

Factors = tuple[list[str], NDArray[np.intp]]
PackedColumn = str | Floats  # cells joined by `CELL_END`, or numbers with NaN for a gap

MISSING = frozenset(
    {"", "na", "n/a", "n.a", "<na>", "nan", "null", "?"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
# Among numbers these may mean either zero or unknown, so their rows always get an indicator.
PLACEHOLDERS = frozenset({"-", "--", "–", "—", ".", "..", "none", "nil"})

_CURRENCY = r"[a-z]{0,2}[$€£¥₹₩₽₺]|chf|eur|usd|gbp|kr\.?|rs\.?"
_UNIT = r"(?:[^\W\d_]|[°%‰$€£¥₹₩₽₺])[^\s()+-]{0,11}(?: [^\W\d]+)?"
_NUMBER = re.compile(
    rf"([-+(]?) ?({_CURRENCY}|) ?([-+(]?)([.,]?\d(?:[\d.,'’ :]*\d)?(?:e[-+]?\d+)?)(?:[.,]-+|\.)?"
    rf"(\)?) ?({_UNIT}|)([-)]?)"
)
_SIGNS = {"": 1, "+": 1, "-": -1, "()": -1}
_DURATION = re.compile(r"\d+(:[0-5]\d){1,2}")
_GROUP_MARKS = {".": ", '’", ",": ". '’"}
_DIGITS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{groups}]\d{{3}})+"
        rf"|[1-9]\d?(?:[{groups[0]}]\d\d)+[{groups[0]}]\d{{3}})"  # in India, 12,34,567
        rf"(?:[{mark}]\d+)?(?:e[-+]?\d+)?"
    )
    for mark, groups in _GROUP_MARKS.items()
}
_TO_FLOAT_SYNTAX = {mark: str.maketrans(mark, ".", groups) for mark, groups in _GROUP_MARKS.items()}
_SURE_POINT = re.compile(r"\.(?!\d{3}(?!\d))|\d{4}\.|(?<!\d)0?\.")  # one that cannot group digits
_USUAL_GAPS = ("", "NA", "NaN", "nan", "N/A", "NULL", "?")


@dataclass(frozen=True)
class ParsedColumn:
    """A column whose cells are each classed as a number, a gap or text.

    `values_by_mark` has the rows' numbers, or NaN, under each decimal mark that fits best. `gaps`
    and `texts` are the distinct other cells, and `text_rows` the indices of the rows of text.
    """

    values_by_mark: dict[str, Floats]
    gaps: list[str]
    texts: list[str]
    text_rows: NDArray[np.intp]
    unit: str = ""
    factors: Factors | None = None  # kept if they were needed, so that they are computed once


def factorize(cells: Sequence[str]) -> Factors:
    """Return the distinct cells in order of appearance, and each cell's index among them."""
    indices: dict[str, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(indices.__getitem__, cells), np.intp, len(cells))
    return list(indices), codes


def is_number(key: str) -> bool:
    """Return whether a normalised cell has the form of a number."""
    return bool(_split_number(key)[0])


def parse_column(packed: PackedColumn, missing: Set[str]) -> ParsedColumn:
    """Parse a sheet's column. A key or a number in `missing` is a gap."""
    if isinstance(packed, str):
        parsed = _parse_plain_numbers(packed) or _parse_any_cells(packed.split(CELL_END), missing)
    else:
        marks = "." if (np.floor(packed) < packed).any() else ".,"
        parsed = ParsedColumn(dict.fromkeys(marks, packed.copy()), [], [], np.empty(0, np.intp))
    for key in filter(re.compile(r"-?\d+(\.\d+)?(e[-+]\d+)?").fullmatch, sorted(missing)):
        for values in parsed.values_by_mark.values():
            if (is_sentinel := values == float(key)).any():
                values[is_sentinel] = np.nan
                parsed.gaps.append(key)
    return parsed


def _parse_plain_numbers(packed: str) -> ParsedColumn | None:
    """The fast path, for numbers in Python's syntax whose decimal mark is not in doubt."""
    if "," in packed or "\n" in packed or ("." in packed and not _SURE_POINT.search(packed)):
        return None
    line = f",{packed},".replace(CELL_END, ",")
    gaps = [gap for gap in _USUAL_GAPS if gap[:1] in line and f",{gap}," in line]
    for gap in gaps * 2:  # twice, since adjacent gaps share a comma
        line = line.replace(f",{gap},", ",nan,")
    try:
        values = np.loadtxt([line[1:-1]], delimiter=",", comments=None, ndmin=1)
    except ValueError:
        return None
    by_mark = dict.fromkeys("." if "." in packed else ".,", values)
    is_valid = not np.any(np.abs(values) > MAX_MAGNITUDE)
    return ParsedColumn(by_mark, gaps, [], np.empty(0, np.intp)) if is_valid else None


def _parse_any_cells(cells: Sequence[str], missing: Set[str]) -> ParsedColumn:
    distinct, codes = factorize(cells)
    sample = map(normalize_key, distinct[:: len(distinct) // 200 + 1])
    if any(map(is_number, sample)):
        keys = list(map(normalize_key, distinct))
        by_mark, unit = _parse_keys(["" if key in missing else key for key in keys])
    else:  # Full normalisation of many IDs is slow, and would hardly change their count.
        keys = list(map(normalize_key if len(distinct) < 2_000 else str.lower, distinct))
        by_mark, unit = dict.fromkeys(".,", np.full(len(keys), np.nan)), ""
    is_gap = np.fromiter(map((missing | PLACEHOLDERS).__contains__, keys), bool, len(keys))
    is_text = np.isnan(next(iter(by_mark.values()))) & ~is_gap
    return ParsedColumn(
        {mark: values[codes] for mark, values in by_mark.items()},
        [cell.strip() for cell in compress(distinct, is_gap.tolist())],
        list(dict.fromkeys(compress(keys, is_text.tolist()))),
        np.flatnonzero(is_text[codes]),
        unit,
        (distinct, codes),
    )


def _parse_keys(keys: list[str]) -> tuple[dict[str, Floats], str]:
    """Return the keys' values under the decimal marks that fit best, and their unit."""
    signs, digits, units = zip(*map(_split_number, keys), strict=True)
    # The column's unit is its commonest, or its currency, which need not be in most cells.
    ranked = [unit for unit, _ in Counter(compress(units, signs)).most_common(2)] or [""]
    unit = ranked[0] or (ranked[-1] if re.fullmatch(_CURRENCY, ranked[-1]) else "")
    has_unit, is_bare = np.array(units) == unit, np.array(units) == ""
    by_mark = {}
    for mark in ".,":
        sizes = np.array([_parse_digits(text, mark) for text in digits])
        is_valid = has_unit.copy()
        if re.fullmatch(_CURRENCY, unit):
            is_valid |= is_bare
        elif (known := sizes[has_unit & (sizes > 0)]).size:
            # A number without the unit must be on the same scale: 0.12 among 12% and 15% is not.
            in_range = (known.min() / 2 <= sizes) & (sizes / 2 <= known.max())
            is_valid |= is_bare & (in_range | (sizes == 0))
        by_mark[mark] = np.where(is_valid & (sizes <= MAX_MAGNITUDE), sizes * signs, np.nan)
    fewest = min(np.isnan(values).sum() for values in by_mark.values())
    return {m: values for m, values in by_mark.items() if np.isnan(values).sum() == fewest}, unit


def _split_number(key: str) -> tuple[int, str, str]:
    """Return the sign (0 if `key` is no number), the digits and the unit."""
    if not (match := _NUMBER.fullmatch(key.replace("−", "-").replace("–", "-"))):
        return 0, "", ""
    first, currency, second, digits, third, unit, fourth = match.groups()
    unit = unit.removesuffix("s") if len(unit) > 3 and unit.isalpha() else unit  # year, years
    sign = _SIGNS.get(first + second + third + fourth, 0)
    return sign, digits if sign else "", currency + unit


def _parse_digits(digits: str, mark: str) -> float:
    if digits and _DIGITS[mark].fullmatch(digits):
        return float(digits.translate(_TO_FLOAT_SYNTAX[mark]))
    if _DURATION.fullmatch(digits):  # 5:30 is 5.5, in the unit of its first field
        return math.fsum(float(field) / 60**index for index, field in enumerate(digits.split(":")))
    return math.nan

"""Workbooks and data frames go through the same rules as CSV files."""

import datetime
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from neuronbayes.datasets import PENGUINS_CSV, from_dataframe, list_columns, read_csv, read_excel
from neuronbayes.datasets.reader import limits

ROWS = [["x", "y"], [1.234, "a"], [950, "b"], [7, "a"]]
WORKSHEET = "xl/worksheets/sheet1.xml"


def make_workbook(edit=None, **worksheets):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.remove(workbook.active)
    for title, rows in worksheets.items():
        worksheet = workbook.create_sheet(title)
        for row in rows:
            worksheet.append(row)
    if edit:
        edit(workbook)
    workbook.save(file)
    return file.getvalue()


def replace_in_worksheet(*replacements):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(make_workbook(data=ROWS))) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in source.namelist():
            content = source.read(name)
            for old, new in replacements if name == WORKSHEET else ():
                assert old in content
                content = content.replace(old, new, 1)
            archive.writestr(name, content)
    return file.getvalue()


def test_the_penguins_are_the_same_from_all_three_sources(tmp_path):
    frame = pd.read_csv(PENGUINS_CSV, parse_dates=["Date Egg"])
    frame.to_excel(tmp_path / "birds.xlsx")  # with the index, as pandas writes by default
    expected = read_csv(PENGUINS_CSV, "sex")
    for data in read_excel(tmp_path / "birds.xlsx", "sex"), from_dataframe(frame, "sex"):
        assert data.feature_names == expected.feature_names and data.classes == expected.classes
        assert pytest.approx(expected.X, rel=1e-14) == data.X and np.array_equal(data.y, expected.y)
    assert list_columns(tmp_path / "birds.xlsx").targets["Sex"] == ("FEMALE", "MALE")


@pytest.mark.parametrize("decimal", [None, ","])
def test_a_stored_number_has_no_ambiguous_decimal_mark(decimal):
    expected = [1.234, 950, 7]
    assert read_excel(make_workbook(data=ROWS), "y", decimal=decimal).X[:, 0].tolist() == expected
    frame = pd.DataFrame(ROWS[1:], columns=ROWS[0])
    assert from_dataframe(frame, "y", decimal=decimal).X[:, 0].tolist() == expected


def test_stored_numbers_do_not_decide_the_mark_of_numbers_typed_as_text():
    rows = [["x", "z", "y"], ["2.689 €", 0.5, "a"], ["986 €", 1.5, "b"]]
    with pytest.raises(ValueError, match=r'"2\.689 €" on row 2.*decimal='):
        read_excel(make_workbook(data=rows), "y")


def test_a_decimal_comma_in_text_never_rescales_a_stored_number():
    with pytest.raises(ValueError, match="mixes stored numbers with text"):
        read_excel(make_workbook(data=[*ROWS, ["1,5", "b"]]), "y")


def test_cell_types_a_title_and_a_margin():
    def format_percentages(workbook):
        for row in (4, 5, 6):
            workbook["data"].cell(row, 2).number_format = "0.0%"

    hours = [datetime.timedelta(hours=value) for value in (1.5, 30, 2)]
    rows = [
        [None, "Survey"],
        [],
        [None, "share", "time", "day", "ratio", "y"],
        [None, 0.07, hours[0], datetime.date(2024, 1, 5), 2, True],
        [None, 0.125, hours[1], datetime.date(2024, 1, 6), "#DIV/0!", False],
        [None, 1, hours[2], datetime.date(2024, 1, 9), 4, True],
    ]
    data = read_excel(make_workbook(format_percentages, data=rows), "y")
    assert data.X[:, :2].tolist() == [[7, 1.5], [12.5, 30], [100, 2]]
    assert data.y.tolist() == [1, 0, 1] and np.isnan(data.columns[2].values[1])
    assert data.omissions == ('the column "day"',) and "names on row 3" in data.report


def test_the_worksheet_is_the_first_visible_table_unless_one_is_named():
    def hide_old(workbook):
        workbook["old"].sheet_state = "hidden"

    old = [["x", "y"], [1, "a"], [2, "b"]]
    file = make_workbook(hide_old, cover=[["Read me"]], old=old, data=ROWS)
    assert 'worksheet "data" of "cover", "old" and "data"' in read_excel(file, "y").report
    for sheet in ("OLD", 1, -2):
        assert read_excel(file, "y", sheet=sheet).X.tolist() == [[1], [2]]
    with pytest.raises(ValueError, match=r"sheet is 'new'.*\"cover\""):
        read_excel(file, "y", sheet="new")


def test_a_formula_counts_as_its_saved_result():
    file = replace_in_worksheet((b"<v>950</v>", b"<f>900+50</f><v>950</v>"))
    assert read_excel(file, "y").X[1, 0] == 950


def test_a_wrong_declared_size_loses_no_rows():
    assert len(read_excel(replace_in_worksheet((b'ref="A1:B4"', b'ref="A1:B2"')), "y")) == 3


def make_compression_bomb():
    return replace_in_worksheet((b"<row", b" " * limits.MAX_UNCOMPRESSED_BYTES + b"<row"))


def make_wide_rows():
    rows = b"".join(b'<row r="%d"><c r="XFD%d"><v>1</v></c></row>' % (r, r) for r in range(5, 400))
    return replace_in_worksheet((b"</sheetData>", rows + b"</sheetData>"))


def make_entity_document():
    doctype = b'<!DOCTYPE worksheet [<!ENTITY a "950">]><worksheet'
    return replace_in_worksheet((b"<worksheet", doctype), (b">950<", b">&a;<"))


@pytest.mark.parametrize(
    ("make_file", "message"),
    [
        (make_compression_bomb, "uncompressed, but the limit is 100,000,000"),
        (make_wide_rows, "cells or more, but the limit is 5,000,000"),
        (lambda: replace_in_worksheet((b'<row r="4"', b'<row r="999999999999"')), "rows or more"),
        (lambda: make_workbook(data=[list(range(1001))] * 3), "columns, but the limit is 1,000"),
        (make_entity_document, "damaged"),
        (lambda: make_workbook(data=ROWS)[:-300], "damaged"),
        (lambda: replace_in_worksheet((b"</row>", b"</ro>")), "damaged"),
        (lambda: b"x,y\n1,a\n", r"not an \.xlsx workbook"),
        (lambda: make_workbook(data=[]), "empty"),
    ],
)
def test_oversized_and_damaged_workbooks_are_refused(make_file, message):
    with pytest.raises(ValueError, match=message):
        read_excel(make_file(), "y")


def test_data_frame_dtypes():
    frame = pd.DataFrame(
        {
            "count": pd.array([1, None, 5, 9], "Int64"),
            "zone": pd.Categorical([10, 20, 10, 10]),
            "city": pd.array(["a", None, "a", "a"], "string"),
            7: np.float32([0.5, 1.5, 2, 4]),
            "y": [0.0, 1.0, 1.0, 0.0],
        },
        index=list("pqrs"),
    )
    original = frame.copy()
    data = from_dataframe(frame, "y")
    assert [column.categories for column in data.columns] == [
        (),
        ("10", "20"),
        ("(blank)", "a"),
        (),
    ]
    assert data.columns[0].values == pytest.approx([1, np.nan, 5, 9], nan_ok=True)
    assert data.classes == ("0", "1") and data.feature_names[-1] == "7" and frame.equals(original)


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (np.ones((3, 2)), "pandas DataFrame"),
        (pd.Series([1]), "pandas DataFrame"),
        (pd.DataFrame(columns=["x", "y"]), "empty"),
        (pd.DataFrame({"x": [1, 2, np.inf, 4], "y": list("abab")}), '"inf" on row 2'),
        (pd.DataFrame(np.zeros((500_001, 2))), "rows, but the limit"),
        (pd.DataFrame(np.zeros((2, 1001))), "columns, but the limit"),
        (pd.DataFrame(np.zeros((50_001, 100), bool)), "cells, but the limit"),
    ],
)
def test_invalid_data_frames_are_refused(frame, message):
    with pytest.raises(ValueError, match=message):
        from_dataframe(frame, "y")


@pytest.mark.parametrize("options", [{}, {"missing": [-999]}, {"categories": ["grade"]}])
def test_numeric_dtypes_are_read_as_their_python_values_are(options):
    rng, row_count = np.random.default_rng(0), 60
    frame = pd.DataFrame(
        {
            "real": np.where(rng.random(row_count) < 0.2, np.nan, rng.normal(size=row_count)),
            "short": rng.normal(size=row_count).astype(np.float32),
            "thousandths": rng.integers(1000, 9999, row_count) / 1000,
            "sentinel": rng.choice([-999, 1, 2, 3, 50], row_count),
            "grade": rng.choice([1.0, 2.5, np.nan], row_count),
            "counter": np.arange(row_count, dtype=np.uint8),
            "zip": rng.choice([10115, 20095, 80331], row_count),
            "long id": rng.choice([2**62, 2**62 + 1, 2**62 + 2], row_count),
            "day": 20240101 + rng.integers(28, size=row_count),
            "blank": np.nan,
            "y": rng.choice([0, 1, 1, 0, np.nan], row_count),
        }
    )
    original = frame.copy()
    actual = from_dataframe(frame, "y", **options)
    expected = from_dataframe(frame.astype(object), "y", **options)
    assert (actual.report, actual.feature_names) == (expected.report, expected.feature_names)
    assert np.array_equal(actual.X, expected.X)
    assert np.array_equal(actual.y, expected.y)
    pd.testing.assert_frame_equal(frame, original)

from fractions import Fraction as F
from statistics import pvariance

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactcov.errors import InputError, TooLarge
from exactcov.tables import exact_ratio, read_observations


@pytest.fixture
def read(tmp_path):
    def read_text(text, **options):
        (tmp_path / "data.csv").write_text(text, encoding="utf-8")
        return read_observations(tmp_path / "data.csv", **options)

    return read_text


def test_iris(data):
    iris = read_observations(data / "iris.csv", group="GROUP")
    assert iris.columns == ("sepal_length", "sepal_width", "petal_length", "petal_width")
    assert sum(row[0] for row in iris.rows) == F("876.5")
    assert iris.labels.count("versicolor") == 50
    assert iris == read_observations(data / "iris.csv")


def test_a_large_offset_costs_no_digits(read):
    observed = read("x\n" + "\n".join(str(10**15 + i) for i in range(4)))
    assert pvariance([x for (x,) in observed.rows]) == F(5, 4)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1.5,-2\n0.25,1000\n",
        "Survey, spring\n\nx,y\n1.5,-2\n\n0.25,1000\n",
        "Results for 2027\nx,y\n1.5,-2\n0.25,1000\n",
        "Year:,2027\nx,y\n1.5,-2\n0.25,1000\n",
        "sep=;\nx;y\n1,5;-2\n0,25;1 000\n",
        "x;y\n1,500;−2\n0,25;1.000,0\n",
        "x\ty\n3/2\t-2/1\n2.5E-1\t1e3\n",
        'x,y\n"1,5",-2\n".25",+1000.\n',
        'x,y\n1.5,-2\n0.25,"1,000.00"\n',
        ",,\n,x,y\n,1.5,-2\n,0.25,1000\n",
        ",x,y\n0,1.5,-2\n7,0.25,1000\n",
        '"","x","y"\n"1",1.5,-2\n"2",0.25,1000\n',
        '"x"\t"y"\n"1"\t1.5\t-2\n"2"\t0.25\t1000\n',
        "Unnamed: 0,x,y\n0,1.5,-2\n1,0.25,1000\n",
        "Plant ID,x,y,name,notes\n17,1.5,-2,ash,\n12,0.25,1000,elm,\n",
    ],
)
def test_tables_as_people_save_them(read, text):
    observed = read(text)
    assert observed.columns == ("x", "y")
    assert observed.rows == [(F(3, 2), -2), (F(1, 4), 1000)]
    assert observed.labels is None


@pytest.mark.parametrize("text", ["1.5,2,a\n3,4,a\n", "1,5;2;a\n3;4;a\n"])
def test_without_a_header_the_first_row_is_kept(read, text):
    observed = read(text, group="3")
    assert (observed.rows, observed.labels) == ([(F(3, 2), 2), (3, 4)], ("a", "a"))
    assert "no header" in observed.notes[0]


@pytest.mark.parametrize("separator", ";\t")
@pytest.mark.parametrize(
    "top", ["length, cm;width, cm", "Lab, week 3, B\nlength, cm;width, cm", "Stats, Spring, 2027\n"]
)
def test_decimal_commas_under_other_commas_are_never_cut_in_two(read, top, separator):
    rows = read(f"{top}\n14,4;22,5\n12,1;19,9\n3,5;1,2\n".replace(";", separator)).rows
    assert rows == [(F(72, 5), F(45, 2)), (F(121, 10), F(199, 10)), (F(7, 2), F(6, 5))]


def test_numbers_as_headings(read):
    assert read(",0,1\n0,5,6\n1,7,8\n").rows == [(5, 6), (7, 8)]
    assert read("id,2026,2027\n1,5,6\n2,7,8\n").columns == ("2026", "2027")


@pytest.mark.parametrize("cell", ["", "NA", "nan", "inf", "abc", "2027-04-03", "5%", "1/0", "1_0"])
@pytest.mark.parametrize("row", [2, 3, 4])
def test_a_bad_cell_is_named_by_row_and_column(read, cell, row):
    lines = ["x,y", "1,2", "3,4", "5,6"]
    lines[row - 1] = f"9,{cell}"
    with pytest.raises(InputError, match=f"row {row}, column 'y'"):
        read("\n".join(lines))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('x,y\n"1,250",2\n3.5,4\n', "row 2, column 'x': '1,250' could be 1250 or 1.25"),
        ("x;y\n1.250;2,5\n3;4\n", "could be 1250 or 1.25"),
        ("x,y\nNA,NA\n1,2\n3,4\n", "row 2, column 'x'"),
        ("x,y\nabc,def\n1,2\n3,4\n", "row 2, column 'x'"),
        ("x\nabc\n1\n2\n", "row 2, column 'x'"),
        ("x\n1\n\n2\n", "row 3"),
        ("NA,1\n2,3\n4,5\n", "row 1, column 1"),
        ("x\n1,5\n2,5\n", "mark decimals"),
        ("x,y\n1,2\n3,4,5\n6,7\n", "row 3: there are 3 cells"),
        ("x,y\n1,2 cm\n3,4 cm\n", "row 2, column 'y'"),
        ("x,y\n1,NA\n3,NA\n", "row 2, column 'y'"),
        ("id,x\na,1\nb,2\nTotal,3\n", "summary"),
        ("x,g\n1,a\n2,a\n3,\n4,b\n", "row 4, column 'g': the group is missing"),
        ("x,sex,site\n1,f,a\n2,f,a\n", "'sex', 'site' could each hold the groups"),
        ("x,y\n", "no numbers"),
    ],
)
def test_nothing_is_guessed_or_dropped(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_the_notes_account_for_every_column(read):
    text = "id,x,y,Class,colour\n1,5,6,1,red\n2,7,8,2,red\n"
    assert read(text).notes == (
        "Columns used as variables: 'x', 'y'.",
        "Groups are from column 'Class'.",
        "Columns not used: 'id', 'colour'.",
    )
    chosen = read(text, columns=["Y", "id"])
    assert (chosen.rows, chosen.labels) == ([(6, 1), (8, 2)], None)
    with pytest.raises(InputError, match="nearest name is 'colour'"):
        read(text, group="color")


def test_a_variable_that_counts_up_is_still_a_variable(read):
    assert read("x,valid,y\n1,1,5\n2,2,3\n3,3,9\n").columns == ("x", "valid", "y")


def test_a_workbook_number_is_its_shortest_decimal(tmp_path):
    book = openpyxl.Workbook()
    for row in (["x"], [0.1], [1.125], [1e-20]):
        book.active.append(row)
    book.save(tmp_path / "data.xlsx")
    expected = [(F(1, 10),), (F(9, 8),), (F(1, 10**20),)]
    assert read_observations(tmp_path / "data.xlsx").rows == expected


@pytest.mark.parametrize("cell", ["1e999999999", "9" * 5000])
def test_huge_numbers_are_refused(read, cell):
    with pytest.raises(TooLarge, match="row 3"):
        read(f"x\n1\n{cell}\n")


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_decimal_is_the_number_written(value):
    assert F(*exact_ratio(repr(value))) == F(repr(value))
    assert F(*exact_ratio(repr(value).replace(".", ","), mark=",")) == F(repr(value))

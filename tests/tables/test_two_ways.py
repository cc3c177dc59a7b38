"""A table that could be meant in two ways stops and names its options; a clean one does not."""

import random
from collections import Counter
from fractions import Fraction as F

import openpyxl
import pandas as pd
import pytest
from tables.invented import CLEAN, FAULTY, offered, outcome

from exactcov import Groups
from exactcov.errors import InputError
from exactcov.tables import read_observations


@pytest.fixture
def read(tmp_path):
    def read_text(text, **options):
        (tmp_path / "data.csv").write_text(text.replace("|", "\n"), encoding="utf-8")
        return read_observations(tmp_path / "data.csv", **options)

    return read_text


@pytest.fixture
def iris(data):
    return pd.read_csv(data / "iris.csv")


def outcomes(kind, invent, path):
    return Counter(outcome(invent(random.Random(f"{kind}{seed}")), path) for seed in range(20))


@pytest.mark.parametrize("kind", CLEAN)
def test_clean_tables_need_no_option(tmp_path, kind):
    assert outcomes(kind, CLEAN[kind], tmp_path / "t.csv") == {"right": 20}


@pytest.mark.parametrize("kind", FAULTY)
def test_faulty_tables_are_read_rightly_with_the_options_offered(tmp_path, kind):
    found = outcomes(kind, FAULTY[kind], tmp_path / "t.csv")
    # Rounded like the data and given no label, a mean can be just like an observation.
    missable = kind in ("unlabelled summaries", "a summary in the middle")
    assert found["right"] + found["settled"] >= 20 - missable


@pytest.mark.parametrize(
    "text",
    [
        "x,y|2,0|-2,0|0,1|0,-1|0,0",
        "x,y|1,1|1,-1|-1,1|-1,-1|1,1|1,-1|-1,1|-1,-1",
        "x,y|1,2.1|2,3.9|3,6.2|4,8.1|5,9.8",
        "x,y|1,2|2,1|3,3",
        "x,y|0.5,1.5|1.5,0.5|2.5,3.5|3.5,2.5|2,2",
        "x,y|1000000001,5|1000000004,7|1000000002,1|1000000009,3",
        "x, y|1,2|2,1|3,3",
        "hours,score|1,52|2,55|3,61|4,70|5,68",
        "state,x,y|SD,1.5,2|ND,2.5,7|MN,4,1|SE,3,3",
        "x,y,rating|1.5,2,good|2,3,good|3,1,average|7,5,average|4,4,poor|6,1,poor",
        "x,y,blood|1.5,2,A+|2,3,A+|3,1,A-|7,5,A-",
        "x,y,notes|1.5,2,average|2,3,|3,1,|7,5,",
        "1, 2|2, 1|3, 3",
        "1,-2|2,1|3,3",
        "1,2,3|4,5,6|7,8,10|2,2,1",
        "132,287,485|133,239,420|158,277,382",
    ],
)
def test_small_tables_keep_every_row_and_column(read, text):
    rows = [line.split(",") for line in text.split("|")]
    numbers = [tuple(F(c) for c in row if c.strip(" -")[:1].isdigit()) for row in rows]
    assert read(text).rows == [row for row in numbers if row]


@pytest.mark.parametrize(
    "save",
    [
        lambda frame: frame.to_csv(),
        lambda frame: frame.set_axis(range(1, 151)).to_csv(quoting=2),
        lambda frame: frame.set_axis([*range(50)] * 3).to_csv(),
        lambda frame: frame.to_csv(header=False, index=False),
        lambda frame: frame.to_csv(sep=";", decimal=",", index=False),
        lambda frame: frame.assign(unit="cm", date="2027-01-05").to_csv(index=False),
    ],
)
def test_iris_as_programs_save_it(read, iris, data, save):
    found, clean = read(save(iris)), read_observations(data / "iris.csv")
    assert (found.rows, found.labels) == (clean.rows, clean.labels)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("1,5|2,5|3,25", ["1 5|2 5|3 25", "1.5|2.5|3.25"]),
        ("mass, g|1.234,5|987,1", ["1.234 5|987 1", "1234.5|987.1"]),
        ("170 100|165 120", ["170 100|165 120", "170100|165120"]),
        ("Lab,3,B|4,4;3,8|1,5;2,5", ["4 8|1 5", "4.4 3.8|1.5 2.5"]),
        ('x,y|"1,250",2|3,4', ["1250 2|3 4", "1.25 2|3 4"]),
        ("0,1,2|5,3,1|2,4,4", ["5 3 1|2 4 4", "0 1 2|5 3 1|2 4 4"]),
        ("x,y|1,2|2,5|4,1|3,3|10,11", ["1 2|2 5|4 1|3 3", "1 2|2 5|4 1|3 3|10 11"]),
        ("x,y|1,2|3,6|5,1||3,3", ["1 2|3 6|5 1", "1 2|3 6|5 1|3 3"]),
        ("x|1.5|2|-999|3|4", ["1.5|2|3|4", "1.5|2|-999|3|4"]),
        ("a,b|450,550|1.5,2|2,1|3,3", ["1.5 2|2 1|3 3", "450 550|1.5 2|2 1|3 3"]),
        ("ID,OD|2.5,3|2.1,4", ["3|4", "2.5 3|2.1 4"]),
        ("NO,O3|17,3.5|4,2|9,1", ["3.5|2|1", "17 3.5|4 2|9 1"]),
        ("tag,x|007,3.5|012,2|003,1", ["3.5|2|1", "7 3.5|12 2|3 1"]),
    ],
)
def test_each_option_offered_gives_its_reading(read, text, readings):
    with pytest.raises(InputError) as stop:
        read(text)
    found = [read(text, **options).rows for options in offered(stop.value)]
    assert found == [[tuple(map(F, row.split())) for row in x.split("|")] for x in readings]


@pytest.mark.parametrize(
    ("extra", "rows"),
    [
        (lambda x: x.describe(), "152-159"),
        (lambda x: x.describe().reset_index(drop=True), "152-159"),
        (lambda x: x.agg(["mean"]).round(1).set_axis(["x̄"]), "152"),
        (lambda x: x.agg(["median", "var"]).round(2).set_axis(["中位数", "方差"]), "152-153"),
        (lambda x: x.agg(["max"]).set_axis([150]), "152"),
    ],
)
def test_summaries_of_iris(read, iris, extra, rows):
    x = iris.drop(columns="group")
    text = pd.concat([x, extra(x)]).to_csv()
    with pytest.raises(InputError, match=f"--skip-rows {rows} "):
        read(text, columns=list(x))
    assert len(read(text, skip_rows=rows).rows) == 150


@pytest.mark.parametrize(("order", "rows"), [(1, "152-154"), (-1, "2-4")])
def test_the_means_of_the_groups_beside_the_data(read, iris, order, rows):
    both = pd.concat([iris, iris.groupby("group").mean().round(2).reset_index()][::order])
    with pytest.raises(InputError, match=f"--skip-rows {rows} "):
        read(both.to_csv(index=False))


def test_skipping_one_summary_does_not_excuse_another(read):
    text = "plant,x|a,1|b,2|c,6|Mean,3|Total,9"
    with pytest.raises(InputError, match="--skip-rows 5-6 "):
        read(text, skip_rows=[5])
    assert "Rows left out as asked: 5-6." in read(text, skip_rows=range(5, 7)).notes


@pytest.mark.parametrize(
    ("first", "second"),
    [("Setosa", "setosa"), ("site 1", "Site_1"), ("1", "1.0"), ("a  b", "a b"), ("Aa", "AA")],
)
def test_two_spellings_of_a_label(read, first, second):
    text = f"x,group|1,{first}|2,{first}|4,{second}|3,other"
    with pytest.raises(InputError, match=r"row 4.*another spelling"):
        read(text, group="group")
    assert read(text, merge_labels=True).labels == (first, first, first, "other")
    assert read(text, merge_labels=False).labels == (first, first, second, "other")


@pytest.mark.parametrize("labels", ["1 -1", "1.5 15", "A+ A-", "1-12 11-2", "は ば"])
def test_different_labels_stay_different(read, labels):
    a, b = labels.split()
    assert read(f"x,group|1,{a}|2,{a}|4,{b}|3,{b}").labels == (a, a, b, b)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kind,x|oak,1|,2|,4|elm,3|,7|,5", "'kind' could hold the groups"),
        ("name,x|ann,1,5|bo,2,25|cy,3,1", "one more cell than there are headings"),
        ("x,y|1,2 inches|3,4 inches", "row 2, column 'y'"),
        ("x,y|1,2 ± 0.1|3,4 ± 0.2", "row 2, column 'y'"),
        ("x,y|1,#DIV/0!|3,#DIV/0!", "row 2, column 'y'"),
        ("5.l,3|2.5,4|1.5,7", "may hold headings"),
        ("1.5 2.5|3.5 1.5", "--separator"),
    ],
)
def test_nothing_is_dropped_in_silence(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_formulas_with_no_saved_value(tmp_path):
    book = openpyxl.Workbook()
    for row in (["x", "y"], [1, 2], [2, "=A3+3"], [4, 1], ["=A2+1", "=B2+7"]):
        book.active.append(row)
    book.save(path := tmp_path / "data.xlsx")
    with pytest.raises(InputError, match=r"row 5, column 'x'.*no saved value"):
        read_observations(path)
    assert read_observations(path, columns=["x"], skip_rows=5).rows == [(1,), (2,), (4,)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"skip_rows": "0"}, "numbered from 1"),
        ({"skip_rows": "3-2"}, "numbered from 1"),
        ({"keep_rows": 2.5}, "numbered from 1"),
        ({"skip_rows": 9}, "no row 9"),
        ({"skip_rows": "1-3"}, "no row left"),
        ({"header": 0}, "True or False"),
        ({"header": False}, "row 1, column 1"),
        ({"separator": "ab"}, "comma, semicolon"),
        ({"decimal": ";"}, "point, comma"),
        ({"skiprows": 1}, "nearest name is 'skip_rows'"),
    ],
)
def test_bad_options(read, options, message):
    with pytest.raises(InputError, match=message):
        read("x,y|1,2|3,5", **options)


def lines(header, *columns):
    return "|".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


def noise(r, n, places=1):
    return [f"{r.gauss(2, 1):.{places}f}" for _ in range(n)]


@pytest.mark.parametrize("order", [sorted, lambda x: sorted(x, reverse=True), list])
@pytest.mark.parametrize(
    ("heading", "draw"),
    [
        ("Masse", lambda r: r.sample(range(2700, 6300), 25)),
        ("Alter", lambda r: r.sample(range(20, 80), 15)),
        ("height", lambda r: r.sample(range(58, 73), 15)),
        ("Jahre", lambda r: r.choices(range(18, 28), k=100)),
        ("income", lambda r: r.sample(range(10000, 99999), 40)),
    ],
)
def test_sorting_by_a_measurement_does_not_stop_it_being_read(read, heading, draw, order):
    values = order(draw(r := random.Random(heading)))
    assert read(lines(f"{heading},len", values, noise(r, len(values)))).columns == (heading, "len")


@pytest.mark.parametrize("order", [sorted, list])
@pytest.mark.parametrize(
    ("heading", "pool", "n"),
    [
        *((heading, range(1, 151), 24) for heading in ("X", "X.1", "...1", "V1", "tag")),
        ("Tier", range(10000, 99999), 60),
        ("Tier", range(1000, 9999), 40),
        ("Tier", range(1, 7), 6),
        ("Tier", range(58, 73), 15),
    ],
)
def test_ids_are_doubted_in_any_order(read, heading, pool, n, order):
    ids = order((r := random.Random(heading)).sample(pool, n))
    with pytest.raises(InputError, match=r"row numbers or ids.\n.*--columns len,wid "):
        read(lines(f"{heading},len,wid", ids, noise(r, n), noise(r, n)))


@pytest.mark.parametrize(
    "header", ["0.5,1.5,2.5", "0.5,1,2,4", "1.5,2.5", "-1,0,2", "1.25,2.5,3.75"]
)
def test_headings_with_fewer_decimals_than_the_data(read, header):
    r = random.Random(header)
    text = lines(header, *(noise(r, 30, 3) for _ in header.split(",")))
    with pytest.raises(InputError, match="may hold headings"):
        read(text)
    assert len(read(text, header=True).rows) == 30


@pytest.mark.parametrize("labels", [["Setosa", "Setosa", "setosa", "b"], ["a", "a", "a ", "b"]])
def test_two_spellings_of_a_label_in_an_array_or_a_frame(labels):
    frame = pd.DataFrame({"x": [1, 2, 4, 3], "kind": labels})
    for given in ({"data": frame, "labels": "kind"}, {"data": frame.x.values, "labels": labels}):
        with pytest.raises(InputError, match=r"Row 3 of the data.*another spelling"):
            Groups(**given)
        assert list(Groups(**given, merge_labels=True).sizes) == [3, 1]
        assert list(Groups(**given, merge_labels=False).sizes) == [2, 1, 1]

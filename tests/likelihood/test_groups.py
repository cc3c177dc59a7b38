from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp

import exactcov as ec

ROWS = [[1.5, 2], [0.1, 3], [4, 4], [2, 7], [3, 0.25]]
LABELS = ["b", "a", "b", "a", "b"]


def scatter(rows, mean=None):
    X = sp.Matrix([[sp.Rational(str(x)) for x in row] for row in rows])
    centre = sp.ones(1, X.rows) * X / X.rows if mean is None else sp.Matrix([mean])
    deviations = X - sp.ones(X.rows, 1) * centre
    return deviations.T * deviations


def test_every_kind_of_table_gives_the_same_groups():
    frame = pd.DataFrame(ROWS, columns=["x", "y"]).assign(kind=LABELS, other="text")
    expected = ec.Groups([3, 2], [scatter(ROWS[::2]), scatter(ROWS[1::2])])
    for rows in (ROWS, np.array(ROWS), np.array(ROWS, dtype="float32"), frame[["x", "y"]]):
        assert ec.Groups(data=rows, labels=np.array(LABELS)) == expected
    groups = ec.Groups(data=frame, labels="kind", columns=["x", "y"])
    assert (groups, groups.labels, groups.columns) == (expected, ("b", "a"), ("x", "y"))


def test_a_large_offset_costs_nothing():
    groups = ec.Groups(data=np.array([1e15 + k for k in range(4)]))
    assert ec.fit(groups, "V").covariances[0][0] == sp.Rational(5, 4)


def test_cells_of_any_exact_type():
    groups = ec.Groups(data=["1/3", Fraction(2, 3), Decimal("0.5"), 1], known_mean=0)
    assert groups.scatters[0][0] == sp.Rational(1 + 4, 9) + sp.Rational(5, 4)


def test_many_rows_are_summed_in_chunks():
    n = 4500
    assert ec.Groups(data=list(range(n))).scatters[0][0] == sp.Rational(n**3 - n, 12)


@pytest.mark.parametrize(
    ("given", "means"),
    [
        (0, [[0, 0], [0, 0]]),
        ([1, 2], [[1, 2], [1, 2]]),
        ([[1, 2], [3, 4]], [[1, 2], [3, 4]]),
        ({"a": [3, 4], "b": "[1, 2]"}, [[1, 2], [3, 4]]),
    ],
)
def test_known_means(given, means):
    groups = ec.Groups(data=ROWS, labels=LABELS, known_mean=given)
    assert groups.means == "known"
    assert groups.scatters == (scatter(ROWS[::2], means[0]), scatter(ROWS[1::2], means[1]))


FRAME = pd.DataFrame(ROWS, columns=["x", "y"]).assign(kind=[1, 0, 1, 0, 1])


@pytest.mark.parametrize("kind", [LABELS, FRAME.kind, FRAME.kind * 1.0])
def test_means_in_a_frame_go_by_their_names(kind):
    frame = FRAME.assign(kind=kind)
    means = frame.groupby("kind").max()[["y", "x"]]
    groups = ec.Groups(data=frame, labels="kind", known_mean=means)
    assert groups.scatters == (scatter(ROWS[::2], [4, 4]), scatter(ROWS[1::2], [2, 7]))
    alone = ec.Groups(data=frame, labels="kind", columns="y", known_mean=means.y)
    assert [W[0] for W in alone.scatters] == [W[1, 1] for W in groups.scatters]


@pytest.mark.parametrize("mean", [pd.Series({"y": 2, "x": 1}), pd.Series([1, 2])])
def test_one_mean_in_a_series(mean):
    groups = ec.Groups(data=FRAME, labels="kind", known_mean=mean)
    assert groups.scatters == (scatter(ROWS[::2], [1, 2]), scatter(ROWS[1::2], [1, 2]))


def test_the_column_of_labels_is_never_a_variable():
    expected = ec.Groups(data=ROWS, labels=LABELS)
    assert ec.Groups(data=FRAME, labels=FRAME.kind) == expected
    assert ec.Groups(data=FRAME.to_records(index=False), labels="kind") == expected
    assert ec.Groups(data=FRAME[["x", "y"]], labels=FRAME.x > 2).columns == ("x", "y")


def test_whole_numbers_are_the_same_label_as_floats():
    groups = ec.Groups(data=[1, 2, 3, 4], labels=[1, 1.0, 2.5, "1.0"], merge_labels=False)
    assert groups.labels == ("1", "2.5", "1.0")


def test_a_stray_label_is_remarked_on():
    groups = ec.Groups(data=[1, 2, 3], labels=["a", "A", "a"], merge_labels=False)
    assert "group 'A'" in groups.notes[0]


def test_a_rank_that_the_size_cannot_give_is_remarked_on():
    assert "No 2 observations" in ec.Groups([2], [[[2, 1], [1, 2]]]).notes[0]
    assert not ec.Groups([2], [[[2, 1], [1, 2]]], means="known").notes


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"sizes": [8]}, "both sizes= and scatters="),
        ({"sizes": [8], "scatters": [1], "data": ROWS}, "not both"),
        ({"sizes": 8, "scatters": [1]}, "sizes must be a list"),
        ({"sizes": [], "scatters": []}, "At least one group"),
        ({"sizes": [8], "scatters": [[2, 1], [1, 2]]}, "1 size came with 2 scatters"),
        ({"sizes": [8, "pi"], "scatters": [1, 1]}, "size of group 2 must be a decimal or a frac"),
        ({"sizes": ROWS, "scatters": LABELS}, "Observations go in data="),
        ({"sizes": [0], "scatters": [1]}, "above 0"),
        ({"sizes": [8], "scatters": [[[2, 1], [0, 2]]]}, r"group 1 is not symmetric.*\[1,2\]"),
        ({"sizes": [8, 8], "scatters": ["I(2)", [[1, 2], [2, 1]]]}, "2 is not positive semidef"),
        ({"sizes": [8], "scatters": ["diag(0, -1)"]}, "not positive semidefinite"),
        ({"sizes": [8, 8], "scatters": ["I(2)", "I(3)"]}, "3 by 3, but that of group 1"),
        ({"sizes": [8], "scatters": [1], "means": "given"}, "'known' or 'estimated'"),
        ({"data": ROWS, "means": "known"}, "known_mean"),
        ({"data": [[1, 2], [3, None]]}, "Row 2, column 2"),
        ({"data": pd.DataFrame({"x": [1, 2], "y": [1, np.nan]})}, "Row 2, column 'y'"),
        ({"data": pd.DataFrame({"x": [1, 2], "y": ["tall", "2"]})}, "Row 1, column 'y'"),
        ({"data": pd.DataFrame({"x": [1], "kind": [1]}), "labels": "knid"}, "nearest.*'kind'"),
        ({"data": [1, 2], "labels": ["a", np.nan]}, "Row 2 of the data has no label"),
        ({"data": ROWS, "labels": ["a"]}, "5 rows"),
        ({"data": ROWS, "known_mean": [1, 2, 3]}, "needs 2 numbers"),
        ({"data": ROWS, "labels": LABELS, "known_mean": {"a": 0}}, "group 'b'"),
        ({"data": FRAME.sort_values("x"), "labels": FRAME.kind}, "index in different orders"),
        ({"data": FRAME, "columns": ["x", "x"]}, "named twice"),
        (
            {"data": ROWS, "labels": LABELS, "known_mean": pd.DataFrame(ROWS[:2], ["a", "c"])},
            "no group named 'c'",
        ),
        ({"data": range(1001), "labels": range(1001)}, "limit is 1,000"),
        ({"data": np.eye(51)}, "limit is 50"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(ec.ExactcovError, match=cause):
        ec.Groups(**arguments)


def test_labels_may_be_a_table_of_one_column():
    groups = ec.Groups(data=[1, 2, 4, 8], labels=np.array([["a"], ["a"], ["b"], ["b"]]))
    assert groups.labels == ("a", "b")


def test_a_cell_that_is_no_number_is_named_with_its_place():
    with pytest.raises(ec.ExactcovError, match=r"Row 1, column 2 .*'setosa' is not a number"):
        ec.Groups(data=[[1, "setosa"], [2, "setosa"]])
    with pytest.raises(ec.ExactcovError, match="Row 1, column 1 of the scatter of group 2"):
        ec.Groups([3, 3], [[[1]], [[None]]])

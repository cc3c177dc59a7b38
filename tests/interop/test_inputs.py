from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from flint import fmpq
from scipy.sparse import csr_array

from exactcov import ExactcovError, exact
from exactcov.interop import as_matrix, as_number

TENTHS = [[0.1, 0.25], [0.25, 3]]
EXPECTED = exact.Matrix([[fmpq(1, 10), fmpq(1, 4)], [fmpq(1, 4), 3]])


@pytest.mark.parametrize(
    "given",
    [
        "[[1/10, 0.25], [25%, 3]]",
        "0.1 0.25; 0.25 3",
        "0.1,0.25\r\n0.25,3\r\n",
        "Sigma = [[0.1, 1/4], [1/4, 3]]",
        TENTHS,
        ((Fraction(1, 10), Decimal("0.250")), ("1/4", np.int8(3))),
        [[sp.Float(0.1), sp.Rational(1, 4)], [sp.Float("0.25", 40), "sqrt(9)"]],
        sp.Matrix(TENTHS),
        sp.ImmutableSparseMatrix(TENTHS),
        np.array(TENTHS),
        np.array(TENTHS, dtype=np.float32),
        np.array(TENTHS).astype(str),
        csr_array(TENTHS),
        np.rec.fromrecords(TENTHS),
        EXPECTED,
    ],
)
def test_every_form_of_a_matrix_is_read_as_written(given):
    assert as_matrix(given) == EXPECTED


def test_a_data_frame_keeps_each_column_type():
    pandas = pytest.importorskip("pandas")
    assert as_matrix(pandas.DataFrame(TENTHS).astype({0: "float32"})) == EXPECTED


@pytest.mark.parametrize("given", [2.5, "5/2", np.array(2.5), np.float32(2.5), [2.5]])
def test_a_number_is_a_one_by_one_matrix(given):
    assert as_matrix(given) == exact.Matrix([[fmpq(5, 2)]])


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([[1, float("nan")]], "column 2.*finite"),
        ([[1], [np.inf]], "Row 2.*finite"),
        ([[Decimal("sNaN")]], "finite"),
        ([[sp.oo]], "finite"),
        ([[True]], "not True"),
        (np.eye(2, dtype=bool), "bool"),
        ([[None]], "not None"),
        ([[1j]], "complex"),
        ([[sp.cbrt(-8)]], "complex"),
        ([[sp.Symbol("a")]], "symbol a"),
        ("[[a, 0], [0, 1]]", "name a"),
        ([[1, 0], [0]], "row 2 has 1"),
        ([], "empty"),
        ([[]], "empty"),
        ([["1/0"]], "division by zero"),
        ([["[1, 2]"]], "not a matrix"),
        ([[Decimal("1e999999999")]], "exponent"),
        (np.ones((2, 2, 2)), "ndarray"),
        (np.ma.array([[1]], mask=True), "Masked"),
        ("1 < 2", "relation"),
    ],
)
def test_bad_input_names_its_cause(given, cause):
    with pytest.raises(ExactcovError, match=cause):
        as_matrix(given)


def test_text_is_never_run(tmp_path):
    with pytest.raises(ExactcovError):
        as_number(f"open({str(tmp_path / 'made')!r}, 'w')")
    assert not list(tmp_path.iterdir())

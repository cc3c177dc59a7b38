from decimal import ROUND_DOWN, ROUND_HALF_EVEN, Context

import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st

from exactcov.claims import value_of
from exactcov.claims.rounding import is_rounding, rounds_to
from exactcov.notation import read


def rounds(text, target):
    return is_rounding(read(text), value_of(text), value_of(target))


@pytest.mark.parametrize(
    ("value", "shown", "true"),
    [
        ("256/81", "3.2", True),
        ("256/81", "3", True),
        ("256/81", "3.1600", False),
        ("-256/81", "-3.1605", True),
        ("-256/81", "3.1605", False),
        ("81/256", "31.6%", True),
        ("(25/16)^50", "4.909e9", True),
        ("(25/16)^50", "4.910e9", False),
        ("256/81", "19/6", False),
        ("pi", "3.14159265358979323846", True),
        ("pi", "3.14159265358979323847", False),
        ("[1/3, 2/3]", "[0.33, 0.667]", True),
        ("[1/3, 2/3]", "[0.33, 0.666]", False),
        ("[1/3, 2/3]", "[0.33, 0.667, 0]", False),
        ("diag(1/3, 2)", "diag(0.33, 2.0)", True),
        ("1/3", "[0.33, 0.33]", False),
    ],
)
def test_a_printed_rounding(value, shown, true):
    assert rounds_to(value_of(value), read(shown)) == true


@pytest.mark.parametrize(
    ("text", "target", "true"),
    [
        ("1.562", "25/16", True),
        ("1.563", "25/16", True),
        ("1.563", "25/16 - 10^-80", False),
        ("sqrt(2.01)", "sqrt(2.005)", True),
        ("sqrt(2.01)", "sqrt(2.005) - 10^-80", False),
        ("2.5*0.9798", "sqrt(6)", True),
        ("2.5*0.9790", "sqrt(6)", False),
        ("1/0.4082", "sqrt(6)", True),
        ("3.46 - 1.01", "sqrt(6)", True),
        ("3.46 - 1.00", "sqrt(6)", False),
        ("10.0 - 9.00", "200/199", True),
        ("10.0 - 9.00", "200/199 + 10^-80", False),
        ("1.0000000000000049", "1", True),
        ("1.0000000000000051", "1", False),
        ("0.577*[[1, -1], [0, 2]]", "[[1, -1], [0, 2]]/sqrt(3)", True),
        ("0.578*[[1, -1], [0, 2]]", "[[1, -1], [0, 2]]/sqrt(3)", False),
        ("1.414 + sqrt(1.00 - 1.00)", "sqrt(2)", True),
    ],
)
def test_a_students_rounding(text, target, true):
    assert rounds(text, target) == true


@given(st.integers(-(10**9), 10**9).filter(bool), st.integers(1, 10**6), st.integers(3, 15))
def test_a_calculator_rounds_and_a_truncation_does_not(p, q, digits):
    rounded, cut = (Context(digits, mode).divide(p, q) for mode in (ROUND_HALF_EVEN, ROUND_DOWN))
    target = f"{p}/{q}"
    assert rounds(f"{rounded:.{digits - 1}e}", target)
    error = abs(fmpq(*cut.as_integer_ratio()) - fmpq(p, q))
    if error > abs(fmpq(*rounded.as_integer_ratio()) - fmpq(p, q)):
        assert not rounds(f"{cut:.{digits - 1}e}", target)

import pytest

from exactcov import exact
from exactcov.claims import value_of
from exactcov.notation import to_text
from exactcov.writing import express, express_rounded

SYMBOLS = {name: exact.symbol(name, positive=True) for name in "abkp"}


@pytest.mark.parametrize(
    ("value", "written"),
    [
        ("(4/3)^4", "256/81"),
        ("-1.5", "-3/2"),
        ("sqrt(27/16)", "3*sqrt(3)/4"),
        ("1/sqrt(2)", "sqrt(2)/2"),
        ("2/(3 - sqrt(5))", "(3 + sqrt(5))/2"),
        ("2/(1 - sqrt(5))", "-(1 + sqrt(5))/2"),
        ("sqrt(3 - sqrt(8))", "sqrt(2) - 1"),
        ("24^(1/3)", "2*3^(1/3)"),
        ("2^(1/3)*3^(2/3)", "18^(1/3)"),
        ("sqrt(12)*pi", "2*pi*sqrt(3)"),
        ("log(256/81)", "4*log(4/3)"),
        ("log(3/4)", "-log(4/3)"),
        ("log(20) - 20*log(5/4)", "42*log(2) - 19*log(5)"),
        ("-4*log(12*pi^2*e^2)", "-8 - 8*log(2*pi) - 4*log(3)"),
        ("1/(2*pi*sqrt(4*e))", "exp(-1/2)/(4*pi)"),
        ("p*(1 + p)/2", "(p^2 + p)/2"),
        ("(b + a)^2", "a^2 + 2*a*b + b^2"),
        ("sqrt(a)*sqrt(8*b)", "2*sqrt(2*a*b)"),
        ("exp(p*log(k))*a", "a*k^p"),
        ("[[1, 2], [3, 4]]/2", "[[1/2, 1], [3/2, 2]]"),
        ("[[4], [-1]]", "[4, -1]"),
    ],
)
def test_values_are_written_as_a_lecturer_would(value, written):
    assert to_text(express(value_of(value, SYMBOLS))) == written


def test_an_integer_longer_than_python_will_print():
    assert to_text(express(value_of("10^5000"))) == "1" + "0" * 5000


def test_rounded_entries():
    shown = express_rounded(value_of("[-sqrt(2), 0, (25/16)^50]"), 4)
    assert to_text(shown) == "[-1.414, 0, 4.909e9]"

"""Particular identities, refusals and digits."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from flint import arb, ctx, fmpq, fmpz

from exactcov import exact
from exactcov.claims import evaluate
from exactcov.errors import InputError, NoValue, TooLarge, Undecided
from exactcov.exact.separation import is_algebraic_zero
from exactcov.notation import read

SCOPE = {name: exact.symbol(name, positive=True) for name in "abkp"} | {
    "t": exact.symbol("t"),
    "P": fmpq(2**127 - 1),
    "Q": fmpq(2**107 - 1),
}


def value(text):
    return evaluate(read(text, SCOPE.keys()), SCOPE)


IDENTITIES = [
    "(25/16)^10000 = (5/4)^20000",
    "sqrt(10 + 2*sqrt(5))*sqrt(10 - 2*sqrt(5)) = 4*sqrt(5)",
    "(2 + sqrt(5))^(1/3) + (2 - sqrt(5))^(1/3) = 1",
    "1/(2^(1/3) - 1) = 1 + 2^(1/3) + 4^(1/3)",
    "(3 + 2*sqrt(2))^(1/1000) = (1 + sqrt(2))^(1/500)",
    "sqrt(P*Q) = sqrt(P)*sqrt(Q)",
    "sqrt(P^2*Q) = P*sqrt(Q)",
    "log(P^11*Q) = 11*log(P) + log(Q)",
    "2^log(P*Q) = P^log(2)*Q^log(2)",
    "log(36)/log(6) = 2",
    "log(3 + 2*sqrt(2))/log(1 + sqrt(2)) = 2",
    "log((pi + sqrt(2))^2) = 2*log(pi + sqrt(2))",
    "exp((2 + sqrt(5))^(1/3)) = sqrt(e)*exp(sqrt(5)/2)",
    "sqrt((sqrt(2) - pi)^2) = pi - sqrt(2)",
    "(1 + pi)^400*(1 + pi) = (1 + pi)^401",
    "(-8)^(1/3) = -2",
    "cos(75°) = (sqrt(6) - sqrt(2))/4",
    "sin(-200°) = cos(70°)",
    "atan(sqrt(3) - 2) = -15°",
    "cos(atan(2)) = 1/sqrt(5)",
    "4*atan(1/5) - atan(1/239) = pi/4",
    "atan(2)/2 = atan((sqrt(5) - 1)/2)",
    "sin(t)^2 + cos(t)^2 = 1",
    "p + p*(p - 1)/2 = p*(p + 1)/2",
    "1/p - 1/(p + 1) = 1/(p^2 + p)",
    "(k^p*a)^(1/p) = k*a^(1/p)",
    "log(a*b/k^2) = log(a) + log(b) - 2*log(k)",
    "sqrt(a^2 + 2*a*b + b^2) = a + b",
    "sqrt((p + sqrt(2))^2) = p + sqrt(2)",
    "sqrt(t^4) = t^2",
    "((1 - t^2)/(1 + t^2))^2 + (2*t/(1 + t^2))^2 = 1",
]


@pytest.mark.parametrize("identity", IDENTITIES)
def test_identities_are_proved_and_a_nudge_is_refuted(identity):
    with exact.work_limit():
        left, right = map(value, identity.split(" = "))
        assert exact.equal(left, right)
        assert not exact.equal(left * (1 + fmpq(1, 10**60)), right)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("sqrt(2 + 10^-6000)", "sqrt(2)"),
        ("log(3) + exp(-10^6)", "log(3)"),
        ("24^0.6666667", "24^(2/3)"),
        ("sqrt(t^2)", "t"),
        ("sqrt((p - 3)^2)", "p - 3"),
        ("sqrt((p - 3)^2)", "3 - p"),
        ("(t^2)^(1/6)", "t^(1/3)"),
        ("atan(2) + atan(3)", "-pi/4"),
    ],
)
def test_look_alikes_are_refuted(left, right):
    with exact.work_limit():
        assert not exact.equal(value(left), value(right))


@pytest.mark.parametrize("power", [5, 40, 200])
def test_the_separation_bound_tells_a_tiny_surd_from_zero(power):
    hidden_zero = value("(2 + sqrt(5))^(1/3) - (1 + sqrt(5))/2")
    assert is_algebraic_zero(hidden_zero)
    assert not is_algebraic_zero(hidden_zero + value(f"(sqrt(2) - 1)^{power}"))


def test_what_is_beyond_the_prover_is_undecided():
    with exact.work_limit(), pytest.raises(Undecided):
        exact.equal(value("cos(pi/7) - cos(2*pi/7) + cos(3*pi/7)"), fmpq(1, 2))


@pytest.mark.parametrize(
    "text",
    [
        "0/((2 + sqrt(5))^(1/3) - (1 + sqrt(5))/2)",
        "1/(log(3 + sqrt(2)) + log(3 - sqrt(2)) - log(7))",
        "1/(1/p - 1/(p + 1) - 1/(p^2 + p))",
        "sqrt(3 - pi)",
        "sqrt(log(1/2))^2",
        "sqrt(-p)",
        "log(1 - sqrt(2))",
        "(-2)^pi",
        "0^-1",
    ],
)
def test_no_value(text):
    with pytest.raises(NoValue):
        value(text)


@pytest.mark.parametrize("text", ["9^9^9", "2^(10^30/3)", "pi^10^10", "exp(exp(100))"])
def test_a_huge_value_is_refused_even_when_trusted(text):
    with pytest.raises(TooLarge):
        value(text)


def test_trusted_work_may_be_larger_than_an_answer():
    assert exact.power(fmpq(25, 16), 10**6).p == fmpz(5) ** (2 * 10**6)
    with exact.work_limit(), pytest.raises(TooLarge):
        exact.power(fmpq(25, 16), 10**6)


def test_an_inner_limit_does_not_renew_the_budget():
    with exact.work_limit(), pytest.raises(TooLarge):
        for _ in range(4):
            with exact.work_limit():
                exact.spend(100_000)


@pytest.mark.parametrize(
    "text",
    [
        "(b - 1)^2/b^2",
        "(a + b)/2 - sqrt(a*b)",
        "a^2 - a*b + b^2",
        "(a - k)^2 + 4*t^2",
        "log((a + b)^2/(4*a*b))",
        "log(1 + t^2)",
    ],
)
def test_inequalities_in_symbols(text):
    assert exact.is_nonnegative(value(text))
    assert not exact.is_nonnegative(-value(text))


@pytest.mark.parametrize("text", ["t^2", "(b - 1)^2", "p - 1", "log(p)"])
def test_a_sign_must_hold_everywhere(text):
    with pytest.raises(Undecided):
        exact.sign(value(text))


@pytest.mark.parametrize(
    ("text", "digits", "expected"),
    [
        ("4*log(4/3)", 30, "1.15072828980712370975687602398"),
        ("log(1 + 10^-10)", 5, "1.0000e-10"),
        ("2", 3, "2.00"),
        ("-999", 2, "-1.0e+3"),
        ("999", 3, "999"),
        ("1/8", 2, "0.13"),
        ("-((2 + sqrt(5))^(1/3) + (2 - sqrt(5))^(1/3))/8", 2, "-0.13"),
        ("(2 + sqrt(5))^(1/3) + (2 - sqrt(5))^(1/3) - 1", 4, "0"),
        ("0.000123456", 3, "0.000123"),
        ("exp(10^6)", 5, "3.0332e+434294"),
        ("10^6000/3", 3, "3.33e+5999"),
    ],
)
def test_decimal(text, digits, expected):
    assert exact.decimal(value(text), digits) == expected


def test_more_digits_than_python_will_print():
    assert exact.decimal(fmpq(2, 3), 5000) == "0." + "6" * 4999 + "7"
    assert exact.decimal_places(fmpq(10) ** 5000, 1) == "1" + "0" * 5000 + ".0"
    with pytest.raises(InputError):
        exact.decimal(exact.PI, 0)


def test_decimal_places():
    found = [exact.decimal_places(value(x), 2) for x in ("-pi", "-1/1000", "1/200", "99.999")]
    assert found == ["-3.14", "0.00", "0.01", "100.00"]


def test_an_enclosure_that_never_shrinks_gives_no_digits():
    with pytest.raises(Undecided):
        exact.decimal(exact.enclosed(lambda bits: arb(1, 0.01), "blurred"), 5)


def test_a_pickled_form_is_the_same_form():
    x = value("sqrt(p + sqrt(1 + pi))*log(2) + exp(t)")
    assert pickle.loads(pickle.dumps(x)) == x


def test_threads_do_not_disturb_each_others_precision():
    def digits_of_pi(digits):
        return exact.decimal(4 * exact.atan(fmpq(1, 2)) + 4 * exact.atan(fmpq(1, 3)), digits)

    before, sizes = ctx.prec, [5, 300, 17, 1000] * 20
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(digits_of_pi, sizes)) == [exact.decimal(exact.PI, n) for n in sizes]
    assert ctx.prec == before

import copy
import pickle

import mpmath
import pytest
import sympy as sp
from flint import arb, fmpq, fmpz_poly
from hypothesis import given
from hypothesis import strategies as st

import exactcov as ec
from exactcov import claims, exact
from exactcov.errors import InputError, Undecided
from exactcov.exact.isolation import balls_by_descartes
from exactcov.interop import as_number, number_json, to_sympy
from exactcov.interop.symbolic import exact_text, from_sympy

R = sp.Rational
CUBIC = to_sympy(tuple(exact.real_roots(fmpz_poly([-43, 42, -12, 1]))))  # sum 12, product 43


def exactly(pairs):
    return [(as_number(base), as_number(exponent)) for base, exponent in pairs]


def power_product(pairs):
    return to_sympy(exact.power_product(exactly(pairs)))


def log_sum(pairs):
    return to_sympy(exact.log_sum(exactly(pairs)))


HUGE = power_product([(R(4, 3), 500_000)])
LOGS = log_sum([(R(4, 3), 500_000), (2 * sp.pi, -(10**6))])
fractions = st.builds(R, st.integers(1, 10**4), st.integers(1, 200))


def euler(bits):
    return arb.const_euler()


EULER = to_sympy(exact.enclosed(euler, "Euler's constant"))


def witness(name):
    return {
        "root": lambda: max(mpmath.polyroots([1, -12, 42, -43])),
        "power": lambda: (mpmath.mpf(4) / 3) ** 500_000,
        "logs": lambda: 500_000 * mpmath.log(mpmath.mpf(4) / 3) - 10**6 * mpmath.log(2 * mpmath.pi),
        "enclosed": lambda: +mpmath.euler,
    }[name]()


NODES = {"root": CUBIC[2], "power": HUGE, "logs": LOGS, "enclosed": EULER}


@pytest.mark.parametrize("name", NODES)
def test_nodes_are_ordinary_sympy_numbers(name):
    node = NODES[name]
    with mpmath.workdps(120):
        truth = witness(name)
        assert abs(mpmath.mpf(ec.decimal(node, 100)) / truth - 1) < 1e-99
        assert abs(mpmath.mpf((3 * node).evalf(100)) / truth - 3) < 1e-98
        assert bool(node > 1) == (truth > 1)
        assert float(node) == float(truth)
    for twin in pickle.loads(pickle.dumps(node)), copy.deepcopy(node), sp.simplify(node):
        assert twin == node
        assert hash(twin) == hash(node)
    assert node - node == 0
    assert all(len(text) < 200 for text in (str(node), sp.latex(node), sp.pretty(node)))


@pytest.mark.parametrize("name", NODES)
def test_nodes_go_into_mpmath_functions(name):
    x = sp.Symbol("x")
    with mpmath.workdps(80):
        assert abs(sp.lambdify(x, x / NODES[name], "mpmath")(witness(name)) - 1) < 1e-70


@pytest.mark.parametrize("printer", [sp.ccode, sp.rcode, sp.julia_code, sp.octave_code, sp.jscode])
def test_nodes_go_into_other_languages_as_doubles(printer):
    assert float(printer(LOGS).strip("()")) == float(LOGS)


@pytest.mark.parametrize("exponent", [10**21, -(10**30), 10**60])
@pytest.mark.parametrize("digits", [1, 30])
def test_a_number_whose_exponent_is_itself_long(exponent, digits):
    mantissa, _, power = ec.decimal(-power_product([(R(4, 3), exponent)]), digits).partition("e")
    with mpmath.workdps(120):
        logarithm = exponent * mpmath.log10(mpmath.mpf(4) / 3)
        assert abs(mpmath.mpf(mantissa) + 10 ** (logarithm - int(power))) < 5 * 10**-digits
    assert len(mantissa.replace(".", "")) == digits + 1


def test_a_sum_of_logs_keeps_its_brackets():
    assert sp.latex(1 - LOGS).startswith(r"1 - \left(")
    assert str(1 - LOGS).startswith("1 - (")
    assert sp.pretty(1 - LOGS).startswith("1 - (")


def test_a_small_ratio_is_a_fraction_and_a_large_one_a_power():
    assert power_product([(R(4, 3), 4)]) == R(256, 81)
    assert str(HUGE) == "(4/3)**500000"
    assert HUGE.equals(power_product([(R(16, 9), 250_000)]))
    assert HUGE.equals(power_product([(R(16, 9), 250_001)])) is False


def test_large_powers_give_up_their_whole_roots():
    assert power_product([(R(4**50, 9**50), R(1, 50))]) == R(4, 9)
    assert power_product([(R(6, 10**60), R(1, 3))]) == sp.cbrt(6) / 10**20
    assert power_product([(10**72 + 4, R(1, 2))]) ** 2 == 10**72 + 4


@given(fractions, fractions, st.integers(-7, 7), st.integers(1, 4))
def test_assembled_values_are_in_sympys_own_form(a, b, top, bottom):
    assert power_product([(a, R(top, bottom))]) == a ** R(top, bottom)
    product = (a + sp.sqrt(b)) * sp.sqrt(a)
    assert to_sympy(as_number(product)) == sp.expand(product)
    assert to_sympy(as_number(-a * sp.pi * sp.sqrt(b))) == -a * sp.pi * sp.sqrt(b)


@pytest.mark.parametrize(
    "text",
    [
        "sqrt(2) - sqrt(6)/4 + 1",
        "1/(1 + 2^(1/3))",
        "sqrt(2 + sqrt(3 + pi))",
        "10*log(5/4) - e^2/pi",
        "atan(2)*sin(1)^3/cos(1)",
        "sqrt(10^72 + 4) - 10^36",
        "log(1 + 1/10^30)",
    ],
)
def test_conversion_and_export_keep_the_value(text):
    value = claims.value_of(text)
    assert exact.equal(from_sympy(to_sympy(value)), value)
    exported = number_json(value, 40)
    assert exported["decimal"] == exact.decimal(value, 40)
    assert ec.decimal(sp.sympify(exported["exact"]), 40) == exported["decimal"]


@pytest.mark.parametrize(
    ("value", "digits", "expected"),
    [
        (0, 5, "0"),
        ("1/8", 2, "0.13"),
        (0.1125, 3, "0.113"),
        (sp.log(1 + R(1, 10**10)), 12, "9.99999999950e-11"),
        (sp.log(6) - sp.log(2) - sp.log(3), 5, "0"),
        (sp.sqrt(5 + 2 * sp.sqrt(6)) - sp.sqrt(2) - sp.sqrt(3) - R(15, 100), 1, "-0.2"),
        (sum(CUBIC) - 12, 30, "0"),
        (sum(CUBIC) - 12 + R(1, 10**300), 2, "1.0e-300"),
        (sp.prod(CUBIC) / 200, 2, "0.22"),
        (sp.prod(CUBIC) / 200 - R(1, 10**300), 2, "0.21"),
        (exact.held_product([(fmpq(3, 20), 2)]), 2, "0.023"),
        (log_sum([(4, 10**6), (2, -2 * 10**6)]), 5, "0"),
    ],
)
def test_zeros_and_ties_are_decided(value, digits, expected):
    assert ec.decimal(value, digits) == expected


def test_a_zero_that_cannot_be_proved_is_not_guessed():
    with pytest.raises(Undecided):
        exact.sign(as_number(EULER) - exact.enclosed(euler, "another name"))


@pytest.mark.parametrize(
    "value", [sp.I, sp.Symbol("x") + 1, sp.sqrt(1 - CUBIC[2]), sp.eye(2), None]
)
def test_only_real_numbers_have_digits(value):
    with pytest.raises(InputError):
        ec.decimal(value, 5)


@pytest.mark.parametrize("digits", [0, -1, 2.0, "3", True, 10**6])
def test_the_number_of_digits_is_checked(digits):
    with pytest.raises(InputError, match="digits"):
        ec.decimal(1, digits)


def test_values_with_no_short_closed_form_have_no_text():
    assert exact_text(EULER + 1) is None
    assert exact_text(sp.Integer(10) ** 5000) is None
    assert exact_text(HUGE) == "(4/3)**500000"
    with pytest.raises(InputError, match="no closed form"):
        ec.to_stock(EULER)


def test_roots_convert_to_stock_sympy():
    x = sp.Symbol("x")
    assert sp.minimal_polynomial(ec.to_stock(CUBIC[0] - 4), x) == x**3 - 6 * x - 3
    for factor in (x, sp.I):
        assert ec.to_stock(factor * CUBIC[0]).has(sp.CRootOf)
    assert sp.lambdify(x, x * CUBIC[2])(1) == float(CUBIC[2])


@given(st.lists(st.integers(-(10**9), 10**9), min_size=3, max_size=9))
def test_descartes_and_flint_find_the_same_roots(coefficients):
    for factor, _ in fmpz_poly(coefficients).factor()[1]:
        if factor.degree() > 1:
            ours = balls_by_descartes(tuple(map(int, factor.coeffs())), 100)
            with exact.precision(200):
                theirs = [z.real for z, _ in factor.complex_roots() if z.imag.is_zero()]
            assert len(ours) == len(theirs)
            assert all(map(arb.contains, ours, theirs))
            assert all(ball.rel_accuracy_bits() > 90 for ball in ours)


def test_a_cluster_of_roots_is_resolved():
    # The roots of a Chebyshev polynomial, shrunk into a cluster of width 10^-60 around 1.
    cluster = fmpz_poly.chebyshev_t(16)(fmpz_poly([-(10**60), 10**60]))
    largest = exact.real_roots(cluster)[15]
    with exact.precision(400):
        expected = arb.cos_pi_fmpq(fmpq(1, 32))
        found = exact.enclose((largest - 1) * 10**60, 400)
    assert found.overlaps(expected)
    assert found.rel_accuracy_bits() > 100


@pytest.mark.parametrize("index", [3, 20, 50])
@pytest.mark.parametrize(
    ("top", "bottom"),
    [(7, 1_000_003 * 1_000_033), (1_000_003 * (2**89 - 1), 101**7), (2**61 - 1, 3)],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_high_roots_of_fractions_with_large_factors_are_exported(top, bottom, index, sign):
    exported = number_json(exact.power_product([(fmpq(top, bottom), fmpq(sign, index))]))
    with mpmath.workdps(40):
        true = mpmath.root(mpmath.mpf(top) / bottom, index) ** sign
        for text in (exported["decimal"], str(sp.sympify(exported["exact"]).evalf(30))):
            assert abs(mpmath.mpf(text) / true - 1) < 1e-28


@pytest.mark.parametrize(
    ("field", "degree"),
    [
        (lambda d: d.eigenvalues[0], 3),
        (lambda d: d.eigenvalues[0] + d.eigenvalues[1], 3),
        (lambda d: d.orientation[0, 0], 6),
        (lambda d: d.semiaxes()[0], 6),
        (lambda d: d.shape[0, 0], 9),
    ],
)
def test_sympy_finds_the_minimal_polynomial_of_a_part(field, degree):
    value = field(ec.decompose([[4, 1, 2], [1, 3, 0], [2, 0, 5]]))
    polynomial = sp.minimal_polynomial(value, polys=True)
    assert polynomial.degree() == degree and value.is_algebraic
    with mpmath.workdps(50):
        residual = mpmath.polyval(list(map(int, polynomial.all_coeffs())), value.evalf(50))
        assert abs(residual) < 1e-40


@pytest.mark.parametrize("name", NODES)
def test_nodes_are_constants_to_sympys_algebra(name):
    node, x = NODES[name], sp.Symbol("x")
    assert sp.trigsimp(node * sp.sin(x) ** 2 + node * sp.cos(x) ** 2) == node
    assert sp.diff(node * x**2, x) == 2 * node * x
    assert sp.integrate(2 * node * x, (x, 0, 1)) == node
    assert sp.factor(node * x + node) == node * (x + 1)
    assert node.func(*node.args) == node and node.is_number


def test_sympy_can_test_an_identity_between_roots():
    assert sum(CUBIC).equals(12) and not sum(CUBIC).equals(13)


def test_a_product_of_many_sums_is_not_multiplied_out():
    sigma = sp.Matrix(20, 20, lambda i, j: min(i, j) + 1)
    value = sp.prod(1 - t for t in ec.decompose(sigma * 3).eigenvalues) + R(1, 3)
    assert ec.decimal(value, 10) == ec.decimal((sp.eye(20) - 3 * sigma).det() + R(1, 3), 10)


@pytest.mark.parametrize(
    "value", [sp.erf(R(1, 3)), sp.uppergamma(R(1, 3), 2), sp.atan2(R(1, 3), -sp.pi), sp.exp(10**12)]
)
def test_sympys_other_functions_have_digits(value):
    assert abs(sp.Float(ec.decimal(value, 30), 30) / value.evalf(40) - 1) < 1e-28

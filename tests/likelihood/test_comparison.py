import mpmath
import pytest
import sympy as sp
from scipy.stats import chi2
from sympy import Rational, log

import exactcov as ec

SPHERES = ec.Groups([10, 10], ["10*I(2)", "40*I(2)"], means="known")
CORRELATED = ec.Groups([8], [[[16, 8], [8, 16]]], means="known")
VARIANCES = ec.Groups([10, 10], [8, 32])
GENERAL = ec.Groups([30, 41], [[[3, 1], [1, 2]], [[1, -2], [-2, 7]]])


@pytest.mark.parametrize(
    ("groups", "models", "base", "power", "added", "criteria", "bic_favours"),
    [
        (SPHERES, "shared separate", Rational(25, 16), 10, 3, "-2.92574 0.0614548", "restricted"),
        (CORRELATED, "diagonal full", Rational(4, 3), 4, 1, "-0.301457 -0.222015", "full"),
        (VARIANCES, "E V", Rational(5, 4), 10, 1, "-2.46287 -1.46714", "full"),
    ],
)
def test_the_worked_examples(groups, models, base, power, added, criteria, bic_favours):
    c = ec.compare(groups, *models.split())
    assert (c.ratio, c.log_ratio, c.added_params) == (base**power, power * log(base), added)
    assert [ec.decimal(x, 6) for x in (c.delta_aic, c.delta_bic)] == criteria.split()
    assert (c.aic_favours, c.bic_favours, c.nested) == ("full", bic_favours, True)
    assert float(c.p_value) == pytest.approx(chi2.sf(2 * float(c.log_ratio), added))


def test_a_ratio_shows_as_a_power_a_fraction_and_a_decimal():
    c = ec.compare(CORRELATED, "diagonal", "full")
    assert "(4/3)^4 = 256/81 ≈ 3.1605" in repr(c)
    assert r"\frac{256}{81} \approx 3.1605" in c._repr_markdown_()


@pytest.mark.parametrize("full", ec.MODELS)
def test_differences_are_those_of_the_two_fits(full):
    c = ec.compare(GENERAL, "EVI", full)
    for difference, field in ((c.log_ratio, "loglik"), (c.delta_aic, "aic"), (c.delta_bic, "bic")):
        direct = float(getattr(c.full, field)) - float(getattr(c.restricted, field))
        assert float(difference) == pytest.approx(direct)
    ratio = c.to_json()["ratio"]
    assert float(ratio["decimal"]) == pytest.approx(float(mpmath.exp(float(c.log_ratio))))
    if ratio["exact"]:
        assert float(sp.sympify(ratio["exact"])) == pytest.approx(float(ratio["decimal"]))


def test_an_odd_size_leaves_a_square_root():
    groups = ec.Groups([3], [[[2, 1], [1, 2]]])
    assert ec.compare(groups, "diagonal", "full").ratio == 8 * sp.sqrt(3) / 9


def test_a_huge_ratio_is_never_expanded():
    c = ec.compare(ec.Groups([10**12], [[[2, 1], [1, 2]]]), "diagonal", "full")
    with mpmath.workdps(50):
        assert ec.decimal(c.ratio, 20) == mpmath.nstr((mpmath.mpf(4) / 3) ** (5 * 10**11), 20)
    assert c.to_json()["ratio"]["exact"] == "Pow(4/3, 500000000000, evaluate=False)"


def test_ties_are_proved():
    spherical_or_full = ec.compare(ec.Groups([2], [[[3, 1], [1, 1]]], "known"), "spherical", "full")
    assert spherical_or_full.bic_favours == "tie"  # the ratio squared is 4, which is n^2
    same = ec.compare(CORRELATED, "EEV", "full")
    assert (same.ratio, same.added_params, same.aic_favours, same.p_value) == (1, 0, "tie", None)
    diagonal = ec.Groups([5, 6, 7], ["diag(4, 1, 2)", "diag(1, 3, 3)", "diag(1, 2, 9)"])
    for pair in ("VEI VEE", "EVI EVV", "VVI VVE"):
        assert ec.compare(diagonal, *pair.split()).ratio == 1


def test_a_gain_too_small_for_doubles_keeps_its_digits():
    c = ec.compare(ec.Groups([2], [[[1, "1e-40"], ["1e-40", 1]]], "known"), "diagonal", "full")
    assert ec.decimal(c.log_ratio, 5) == "1.0000e-80"


@pytest.mark.parametrize(
    ("groups", "pair", "reason"),
    [
        (GENERAL, "EVI EEV", "not contained"),
        (GENERAL, "VVV EEE", "not contained"),
        *((GENERAL, f"EII {full}", "unidentified") for full in ("EVE", "VVE", "EEV", "VEV")),
        *((GENERAL, f"VII {full}", "unidentified") for full in ("VVE", "VEV")),
        (ec.Groups([9, 9], ["diag(4, 1)", "diag(1, 4)"]), "EEE EEV", "unidentified"),
        (ec.Groups([2, 9], ["diag(1, 0)", "diag(1, 4)"]), "EII EEE", "singular"),
    ],
)
def test_no_p_value_where_chi_square_does_not_apply(groups, pair, reason):
    c = ec.compare(groups, *pair.split())
    assert c.p_value is None and reason in c.p_value_note


@pytest.mark.parametrize("pair", ["EII EVV", "EEE EEV", "VVE VVV", "VEI VEV"])
def test_p_values_elsewhere(pair):
    c = ec.compare(GENERAL, *pair.split())
    assert float(c.p_value) == pytest.approx(chi2.sf(2 * float(c.log_ratio), c.added_params))


@pytest.mark.parametrize(
    ("pair", "words"),
    [("EEE VVV", "at least 1"), ("VVV EEE", "at most 1"), ("EVI EEV", "not nested")],
)
def test_what_nesting_guarantees(pair, words):
    assert words in ec.compare(GENERAL, *pair.split()).guarantee


def test_two_fits_must_share_data_and_conventions():
    shared = ec.fit(VARIANCES, "E")
    assert ec.compare(shared, ec.fit(ec.Groups([10, 10], [8, 32]), "V")).added_params == 1
    with pytest.raises(ec.ExactcovError, match="different data"):
        ec.compare(shared, ec.fit(ec.Groups([10, 10], [8, 33]), "V"))
    with pytest.raises(ec.ExactcovError, match="different conventions"):
        ec.compare(shared, ec.fit(ec.Groups([10, 10], [8, 32], "known"), "V"))
    with pytest.raises(ec.ExactcovError, match="different conventions"):
        ec.compare(shared, ec.Mixture([1], [0], [1]).observed([1, 2]))


def test_stock_sympy_reads_a_huge_ratio_without_expanding_it():
    groups = ec.Groups([10**9 + 1, 10**9], [[[5, 1], [1, 7]], [[9, -5], [-5, 30]]])
    c = ec.compare(groups, "EEE", "VVV")
    ratio = c.to_json()["ratio"]
    assert str(sp.sympify(ratio["exact"]).evalf(40))[:25] == ratio["decimal"][:25]
    assert ec.decimal(sp.log(c.ratio) - c.log_ratio) == "0"


def test_a_tie_hidden_in_the_roots_of_a_cubic():
    scatter = sp.Matrix([[4, 1, 2], [1, 3, 0], [2, 0, 5]])
    groups = ec.Groups([5, 11, 1], [scatter, scatter[::-1, ::-1], sp.zeros(3)])
    assert ec.compare(groups, "EEV", "EVV").to_json()["log_ratio"] == {"exact": "0", "decimal": "0"}

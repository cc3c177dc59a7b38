from itertools import product

import numpy as np
import pytest
from flint import fmpq
from float_witness import value
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize

from exactcov import exact
from exactcov.claims import entries, general_member, holds, value_of
from exactcov.errors import NoValue, Undecided
from exactcov.gaussian import MODELS, cov_params, is_nested
from exactcov.notation import read
from exactcov.writing import fill_prose, fill_text

small = st.integers(-3, 3)


@given(a=small, b=small, c=small, x=small)
@pytest.mark.parametrize(
    "text",
    [
        "volume({M})",
        "shape({M})",
        "semiaxes({M}, 3)",
        "axis_ratio({M})",
        "ellipsoid_volume({M}, 2)",
        "ellipsoid_volume(diag(1, 2, 3, 4 + {x}), 2)",
        "mahalanobis([{x}, 1], [0, 2], {M})",
        "density([{x}, 1], [0, 2], {M})",
        "loglik({M}, [[3, {x}], [{x}, 4]], 5)",
        "scatter([[1, {x}], [2, 0], [4, 4]], mean([[1, 1], [{x}, 2]]))",
    ],
)
def test_definitions_agree_with_scipy(text, a, b, c, x):
    text = text.format(M=f"[[{a * a + b * b + 1}, {b * c}], [{b * c}, {c * c + 1}]]", x=f"({x})")
    ours = [float(exact.decimal(entry, 17)) for entry in entries(value_of(text))]
    assert np.allclose(ours, np.ravel(value(read(text), {})))


@pytest.mark.parametrize(
    ("structure", "build"),
    [
        ("full", lambda t: [[t[0], t[1]], [t[1], t[2]]]),
        ("diagonal", lambda t: [[t[0], 0], [0, t[2]]]),
        ("spherical", lambda t: [[t[0], 0], [0, t[0]]]),
    ],
)
def test_the_score_equations_pick_out_the_numerical_maximum(structure, build):
    scope = {"S": np.array([[8.0, 4], [4, 16]])}
    best = minimize(
        lambda t: -value(read("loglik(M, S, 4)"), scope | {"M": np.array(build(t))}),
        [2.5, 0.5, 3.5],
        method="Nelder-Mead",
    )
    claim = "is_mle({}, [[8, 4], [4, 16]], 4, " + structure + ")"
    estimate = np.round(build(best.x), 2)
    assert holds(read(claim.format(estimate.tolist())))
    assert not holds(read(claim.format((estimate * 2).tolist())))


@pytest.mark.parametrize(("p", "K"), [(3, 2), (1, 3), (4, 1)])
def test_counts_and_nesting_agree_with_the_engine(p, K):
    for R, F in product(MODELS, repeat=2):
        assert value_of(f"params({R}, {p}, {K})") == cov_params(R, p, K)
        assert holds(read(f"nested({R}, {F}, {p}, {K})")) == is_nested(R, F, p, K)


def test_crossed_axes_obey_two_minimal_models():
    obeyed = {m for m in MODELS if holds(read(f"in_model({m}, diag(4, 1), diag(1, 4))"))}
    assert obeyed == {"EVI", "VVI", "EVE", "VVE", "EEV", "VEV", "EVV", "VVV"}


@pytest.mark.parametrize(
    ("claim", "always"),
    [
        ("det(D*U*D^T) = det(U)", True),
        ("det(D)^2 = 1", True),
        ("det(D) = 1", False),  # reflections
        ("D*U*D^T = U", False),
        ("U[1,1]*U[2,2] >= det(U)", True),
        ("U[1,2] >= 0", False),
        ("volume(9*U) = 9*volume(U)", True),
    ],
)
def test_a_general_claim_holds_only_if_it_does_for_every_value(claim, always):
    scope = {"U": general_member("U", "covariance(2)"), "D": general_member("D", "orthogonal(2)")}
    assert holds(read(claim), scope) is always


@pytest.mark.parametrize("claim", ["not(x = 1)", "x != 1", "any(x = 1, x = 2)", "x^2 > 0"])
def test_failing_somewhere_is_not_failing_everywhere(claim):
    with pytest.raises(Undecided):
        holds(read(claim), {"x": general_member("x", "real")})


@pytest.mark.parametrize("text", ["1 + I(2)", "1/I(2)", "I(0)", "4I", "det(1, 2)", "I(2)[3, 1]"])
def test_formulas_without_a_value(text):
    with pytest.raises(NoValue):
        value_of(text)


@pytest.mark.parametrize(
    ("template", "filled"),
    [
        ("{r}^2", "(-3/2)^2"),
        ("x + {r}*y", "x - (3/2)*y"),
        ("{one}*x^{one} + {zero}*y", "x"),
        ("{one}*4 - {zero}^2", "1*4 - 0^2"),
        ("x = {one} = {one} ≈ {one:3}", "x = 1"),
        ("{r^4:power} ≈ {r^4:2}", "(3/2)^4 ≈ 5.1"),
        ("{4*I(2):diag} + {diag(1, 2):diag}", "4*I(2) + diag(1, 2)"),
    ],
)
def test_values_are_spliced_into_the_tree(template, filled):
    scope = {"r": fmpq(-3, 2), "one": fmpq(1), "zero": fmpq(0)}
    assert fill_text(template, scope) == filled


def test_holes_among_words():
    text = fill_prose("{n} {kind} rows, {1/n}: $?x = {n}$", {"n": fmpq(3)}, {"kind": "long"})
    assert text == "3 long rows, $1/3$: $?x = 3$"

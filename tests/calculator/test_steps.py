import pytest
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from exactcov import exact, gaussian
from exactcov.calculator import comparison_steps, decomposition_steps
from exactcov.calculator.derivation import QUOTED
from exactcov.errors import InputError, VerificationError
from exactcov.gaussian.models import MODELS
from exactcov.notation import to_text
from exactcov.render.blocks import Display, Note
from exactcov.render.html import blocks_html

GROUPS = ["10", "7"], ["[[10, 2], [2, 11]]", "[[40, -3], [-3, 20]]"], "estimated"
HAVE_FORMULAS = {"EII", "VII", "EEI", "EVI", "VVI", "EEE", "EVV", "VVV"}


def steps(blocks, *, checked=True):
    """The printed steps, ticked or not, by what each starts with."""
    texts = (to_text(b.node) for b in blocks if isinstance(b, Display) and b.checked == checked)
    return {text.split()[0]: text for text in texts}


def test_the_lessons_turned_covariance():
    shown = steps(decomposition_steps("2.5\t1.5\n1.5\t2.5"))
    assert shown["lambda"].endswith("= 2")
    assert shown["A"].endswith("= [[2, 0], [0, 1/2]]")
    assert "45" in shown["D"]
    assert shown["s"].endswith("= [2, 1]")


@settings(max_examples=15)
@given(st.integers(1, 30), st.integers(-30, 30), st.integers(1, 30))
def test_every_step_of_a_2_by_2_is_checked(a, b, c):
    blocks = decomposition_steps(f"[[{a * a}, {a * b}], [{a * b}, {b * b + c}]]")
    assert len(steps(blocks)) == 10
    assert steps(blocks, checked=False) == {}
    assert Note((QUOTED,)) not in blocks


def test_the_roots_of_a_cubic_are_quoted_and_said_not_to_be_checked():
    blocks = decomposition_steps("[[4, 1, 0], [1, 3, 1], [0, 1, 7]]")
    assert list(steps(blocks)) == ["d", "lambda", "det(t*I(3)"]
    assert steps(blocks)["det(t*I(3)"].endswith("= t^3 - 14*t^2 + 59*t - 73")
    assert steps(blocks, checked=False)["v"] == "v ≈ [7.25342, 4.51997, 2.22661]"
    assert Note((QUOTED,)) in blocks


@pytest.mark.parametrize(
    ("owner", "field", "wrong"),
    [
        (gaussian.Decomposition, "volume", fmpq(5)),
        (gaussian.Decomposition, "shape", exact.Matrix([[1, 0], [0, 1]])),
        (gaussian.Decomposition, "orientation", exact.Matrix([[0, -1], [1, 0]])),
        (gaussian.Fit, "cov_params", 4),
        (gaussian.Comparison, "ratio", fmpq(3)),
        (gaussian.Comparison, "delta_bic", exact.log(2)),
    ],
)
def test_a_wrong_value_from_the_engine_is_never_printed(monkeypatch, owner, field, wrong):
    monkeypatch.setattr(owner, field, wrong)
    with pytest.raises(VerificationError):
        decomposition_steps("[[3, 1], [1, 2]]")
        comparison_steps(*GROUPS, "EEE", "VVV")


def test_the_lessons_shared_against_separate():
    shown = steps(comparison_steps(["10", "10"], ["10*I(2)", "40*I(2)"], "known", "EEE", "VVV"))
    assert shown["LR"].endswith("= 95367431640625/1099511627776 ≈ 86.7362")
    assert shown["Delta_AIC"].endswith("≈ -2.92574")
    assert shown["Delta_BIC"].endswith("≈ 0.0614548")


@pytest.mark.parametrize("model", MODELS)
def test_an_estimate_is_ticked_only_where_a_formula_gives_it(model):
    quoted = steps(comparison_steps(*GROUPS, model, "VVV"), checked=False)
    assert not quoted if model in HAVE_FORMULAS else {"Sigma_R1", "Sigma_R2"} <= set(quoted)


def test_a_named_matrix_too_large_to_draw_still_has_its_steps():
    blocks = decomposition_steps("S = diag(1e200, 1e-200)")
    assert steps(blocks)["lambda"].endswith("= 1")
    assert "<svg" not in blocks_html(blocks)


@pytest.mark.parametrize("model", MODELS)
def test_with_one_group_every_model_has_a_formula(model):
    blocks = comparison_steps(["8"], ["[[16, 8], [8, 24]]"], "known", model, "VVV")
    assert steps(blocks, checked=False) == {}


def test_measured_data_are_repeated_in_decimals_with_no_digit_lost():
    opening = decomposition_steps("10 -0.0424340001\n-0.0424340001 0.5")[0]
    assert to_text(opening.lines[0][-1]) == "Sigma = [[10, -0.0424340001], [-0.0424340001, 0.5]]"


def test_one_variable():
    assert steps(decomposition_steps("9"))["s"].endswith("= 3")
    assert steps(comparison_steps(["2", "2"], ["2", "8"], "known", "E", "V"))["LR"].endswith(
        "= 25/16"
    )


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (lambda: decomposition_steps("I(7)"), "up to 6 by 6"),
        (lambda: decomposition_steps("[[1, 2], [2, 1]]"), "positive definite"),
        (lambda: decomposition_steps("[[9^9^9, 0], [0, 1]]"), "digits"),
        (lambda: comparison_steps(["3"] * 7, ["1"] * 7, "known", "E", "V"), "up to 6 groups"),
        (lambda: comparison_steps(["10^30"], ["1"], "known", "E", "V"), "1,000,000 observations"),
        (lambda: comparison_steps(["3", "3"], ["1", "[1"], "known", "E", "V"), "group 2"),
        (lambda: comparison_steps(["3"], ["[[1, 1], [1, 1]]"], "known", "EII", "VVV"), "singular"),
    ],
)
def test_bad_input_is_named(work, cause):
    with pytest.raises(InputError, match=cause):
        work()

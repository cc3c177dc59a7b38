import pytest
from flint import fmpq
from float_witness import false_steps
from hypothesis import given, settings
from hypothesis import strategies as st

import exactcov as ec
from exactcov import exact, gaussian, tutor
from exactcov.calculator import pasted_comparison, pasted_decomposition, worked
from exactcov.calculator.plans import QUOTED
from exactcov.claims.vocabulary import FUNCTIONS, Definition
from exactcov.errors import InputError, Undecided, VerificationError
from exactcov.gaussian.models import MODELS
from exactcov.notation import to_text
from exactcov.render import outline
from exactcov.render.blocks import Display

GROUPS = ["10", "7"], ["[[10, 2], [2, 11]]", "[[40, -3], [-3, 20]]"], "estimated"


def steps(problem):
    """The ticked steps, by what each starts with. Of two that start alike, the first."""
    assert tutor.verify(problem) == []
    return {step.claim.split()[0]: step.claim for step in tutor.checked_steps(problem)[::-1]}


def quoted(problem):
    """What is displayed with no tick."""
    shown = [block for block in outline.worked(problem) if isinstance(block, Display)]
    assert not any(block.checked for block in shown)
    return {to_text(block.node).split()[0]: to_text(block.node) for block in shown}


def test_the_lessons_turned_covariance():
    problem = pasted_decomposition("2.5\t1.5\n1.5\t2.5")
    shown = steps(problem)
    assert shown["lambda"].endswith("= 2")
    assert shown["A"].endswith("= diag(2, 0.5)")
    assert any(step.claim == "D = rotation(degrees(45))" for step in problem.steps)
    assert shown["s"].endswith("= [2, 1]")


@settings(max_examples=15)
@given(st.integers(1, 30), st.integers(-30, 30), st.integers(1, 30))
def test_every_step_of_a_2_by_2_is_checked(a, b, c):
    problem = pasted_decomposition(f"[[{a * a}, {a * b}], [{a * b}, {b * b + c}]]")
    assert [part.symbol for part in problem.parts] == ["lambda", "v", "A", "D", "s", "r"]
    assert quoted(problem) == {}
    assert QUOTED not in problem.conclusion


@pytest.mark.parametrize(
    "matrix",
    [
        "3*I(4)",
        "diag(1, 5, 2, 7, 3, 3)",
        "[[2, 1, 1], [1, 2, 1], [1, 1, 2]]",
        "[[2, 1, 0], [1, 2, 1], [0, 1, 2]]",
        "[[2, 1, 0, 0], [1, 2, 0, 0], [0, 0, 5, 2], [0, 0, 2, 1]]",
        "[[2, sqrt(2)], [sqrt(2), 3]]",
        "0.6857 -0.0424\n-0.0424 0.19",
    ],
)
def test_eigenvalues_in_square_roots_are_followed_to_the_end(matrix):
    problem = pasted_decomposition(matrix)
    assert {"lambda", "v", "A", "D", "s", "r"} <= steps(problem).keys()
    assert false_steps(problem) == []


def test_a_ratio_too_large_to_prove_is_quoted_and_the_rest_is_checked():
    problem = pasted_comparison(["900000", "4001"], GROUPS[1], "known", "EEE", "VVV")
    assert list(quoted(problem)) == ["LR"]
    assert {"G", "Delta_AIC", "Delta_BIC"} <= steps(problem).keys()


def test_a_part_that_the_self_check_cannot_finish_is_quoted_with_what_needs_it(monkeypatch):
    def undecided(*_):
        raise Undecided("Too long.")

    monkeypatch.setitem(FUNCTIONS, "shape", Definition(undecided, "c"))
    problem = pasted_decomposition("[[3, 1], [1, 2]]")
    assert list(quoted(problem)) == ["A", "D"]
    assert [part.symbol for part in problem.parts] == ["lambda", "v", "s", "r"]


@pytest.mark.parametrize(
    ("owner", "field", "wrong"),
    [
        (gaussian.Decomposition, "volume", fmpq(5)),
        (gaussian.Decomposition, "shape", exact.Matrix([[1, 0], [0, 1]])),
        (gaussian.Decomposition, "orientation", exact.Matrix([[0, -1], [1, 0]])),
        (gaussian.Fit, "cov_params", 4),
        (gaussian.Fit, "loglik", fmpq(-50)),
        (gaussian.Fit, "covariances", (exact.Matrix.identity(2),) * 2),
        (gaussian.Comparison, "ratio", fmpq(3)),
        (gaussian.Comparison, "delta_bic", exact.log(2)),
    ],
)
def test_a_wrong_value_from_the_engine_is_never_printed(monkeypatch, owner, field, wrong):
    monkeypatch.setattr(owner, field, wrong)
    with pytest.raises(VerificationError):
        pasted_decomposition("[[3, 1], [1, 2]]")
        pasted_comparison(*GROUPS, "EEE", "VVV")


def test_a_power_comes_before_its_fraction():
    shown = steps(pasted_comparison(["8"], ["16 8\n8 16"], "known", "VVI", "VVV"))
    assert shown["LR"].endswith("= (4/3)^4 = 256/81 ≈ 3.16049")


def test_the_lessons_shared_against_separate():
    shown = steps(pasted_comparison(["10", "10"], ["10*I(2)", "40*I(2)"], "known", "EEE", "VVV"))
    assert shown["LR"].endswith("= (25/4)^5*(25/64)^5 ≈ 86.7362")
    assert shown["Delta_AIC"].endswith("≈ -2.92574")
    assert shown["Delta_BIC"].endswith("≈ 0.0614548")


def test_a_fit_with_no_formula_in_general_is_exact_where_these_numbers_allow():
    problem = pasted_comparison(["10", "10"], ["10*I(2)", "40*I(2)"], "known", "VEE", "VVV")
    assert quoted(problem) == {}
    assert steps(problem)["Sigma_R2"].endswith("= 4*I(2)")
    assert steps(problem)["LR"].endswith("= 1")


def test_a_named_matrix_too_large_to_draw_still_has_its_steps():
    problem = pasted_decomposition("S = diag(1e200, 1e-200)")
    assert steps(problem)["lambda"].endswith("= 1")
    assert problem.pictures == ()


@pytest.mark.parametrize("model", MODELS)
def test_with_one_group_every_model_has_a_formula(model):
    assert quoted(pasted_comparison(["8"], ["[[16, 8], [8, 24]]"], "known", model, "VVV")) == {}


def test_measured_data_stay_in_decimals_with_no_digit_lost():
    problem = pasted_decomposition("10 -0.0424340001\n-0.0424340001 0.5")
    assert "Sigma = [[10, -0.0424340001], [-0.0424340001, 0.5]]" in problem.prompt
    assert "= 10*0.5 - 0.00180064436448680001 = 4.99819935563551319999" in problem.steps[0].claim
    assert "5/2" in pasted_decomposition("diag(5/2, 1)").prompt  # and the next problem does not


def test_a_worked_result_marks_answers():
    groups = ec.Groups([8], [[[16, 8], [8, 16]]], means="known")
    problem = worked(ec.compare(groups, "diagonal", "full"))
    keys = {part.name: part.answer for part in problem.parts}
    assert {verdict.verdict for verdict in problem.check(keys).values()} == {"correct"}
    assert "upside down" in problem.check({"ratio": "81/256"})["ratio"].feedback


def test_a_fit_is_worked_and_its_labels_stay_words():
    groups = ec.Groups(data=[[1], [2], [4], [7]], labels=["a", "a", "a", "${1/0}"])
    problem = worked(ec.fit(groups, "E"))
    assert steps(problem)["Sigma_F"].endswith("= 7/6")
    assert "$(1/0)" in str(problem)


def test_one_variable():
    assert steps(pasted_decomposition("9"))["s"].endswith("= 3")
    assert steps(pasted_comparison(["2", "2"], ["2", "8"], "known", "E", "V"))["LR"].endswith(
        "= 25/16"
    )


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (lambda: pasted_decomposition("I(7)"), "up to 6 by 6"),
        (lambda: pasted_decomposition("[[1, 2], [2, 1]]"), "positive definite"),
        (lambda: pasted_decomposition("[[9^9^9, 0], [0, 1]]"), "digits"),
        (lambda: pasted_comparison(["3"] * 7, ["1"] * 7, "known", "E", "V"), "up to 6 groups"),
        (lambda: pasted_comparison(["10^30"], ["1"], "known", "E", "V"), "1,000,000 observations"),
        (lambda: pasted_comparison(["3", "3"], ["1", "[1"], "known", "E", "V"), "group 2"),
        (lambda: pasted_comparison(["3"], ["[[1, 1], [1, 1]]"], "known", "EII", "VVV"), "singular"),
    ],
)
def test_bad_input_is_named(work, cause):
    with pytest.raises(InputError, match=cause):
        work()

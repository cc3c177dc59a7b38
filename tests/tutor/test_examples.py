"""Decimals for an example are judged on their intervals."""

import numpy as np
import pytest

from exactcov import bank
from exactcov.claims import holds, value_of
from exactcov.claims.intervals.demands import clauses, demands
from exactcov.exact import decimal, is_zero, sign
from exactcov.notation import read
from exactcov.problems import Problem
from exactcov.tutor import Condition, Part

OTHER_SHAPE = ("is_covariance(X)", "det(X) = det(S)", "not(same_shape(X, S))")
SAME_AXES = ("is_covariance(X)", "same_axes(X, S)", "not(same_shape(X, S))")
ORIENTATION = ("is_orthogonal(X)", "X*diag(4, 1, 1)*X^T = [[2, 1, 1], [1, 2, 1], [1, 1, 2]]")


def asking(conditions, key, **givens):
    """The key only gives the shape here: it is no help in judging."""
    conditions = tuple(Condition(claim, f"fails {n}", "") for n, claim in enumerate(conditions, 1))
    part = Part("X", "a", "example", key, conditions=conditions)
    return Problem("by-hand", "by-hand", "", {"S": "[[3, 1], [1, 5]]", **givens}, (part,), ())


def outcome(conditions, answer):
    zero = value_of(answer) * 0
    key = str([[0] * zero.shape[1]] * zero.shape[0]) if hasattr(zero, "shape") else "0"
    verdict = asking(conditions, key).check({"X": answer})["X"]
    return verdict.feedback if verdict.verdict == "incorrect" else verdict.verdict


@pytest.mark.parametrize(
    ("conditions", "answer", "expected"),
    [
        (OTHER_SHAPE, "diag(7.48, 1.87)", "rounded"),  # sqrt(14)*diag(2, 1/2)
        (OTHER_SHAPE, "3.74*diag(2, 1/2)", "rounded"),
        (OTHER_SHAPE, "diag(3, 4.67)", "rounded"),
        (OTHER_SHAPE, "[[7.13, 2.41], [2.41, 2.78]]", "rounded"),
        (OTHER_SHAPE, "diag(1.00e8, 1.40e-7)", "correct"),
        (OTHER_SHAPE, "diag(3.00e8, 4.67e-8)", "rounded"),
        (OTHER_SHAPE, "diag(3.00e8, 4.77e-8)", "fails 2"),
        (OTHER_SHAPE, "diag(3, 4.66)", "fails 2"),
        (OTHER_SHAPE, "diag(7.48, 1.88)", "fails 2"),
        (OTHER_SHAPE, "diag(7.5, 1.9)", "fails 2"),
        (OTHER_SHAPE, "diag(3, 4.68*1.00)", "fails 2"),
        (OTHER_SHAPE, "[[7.13, 2.41], [2.43, 2.78]]", "fails 1"),
        (OTHER_SHAPE, "diag(-7.48, -1.87)", "fails 1"),
        (OTHER_SHAPE, "[[3.00, 1.00], [1.00, 5.00]]", "fails 3"),
        (OTHER_SHAPE, "diag(5.41, 2.59)", "fails 3"),  # the eigenvalues of S
        (SAME_AXES, "[[2.00, 1.73], [1.73, 5.47]]", "rounded"),
        (SAME_AXES, "[[2.00, 1.73], [1.73, 5.49]]", "fails 2"),
        (SAME_AXES, "[[5.20, 1.73], [1.73, 8.67]]", "fails 3"),
        (("X != [0, 0]", "S*X = (4 + sqrt(2))*X"), "[1, 2.41]", "rounded"),
        (("X != [0, 0]", "S*X = (4 + sqrt(2))*X"), "[1, 2.42]", "fails 2"),
        (("X != [0, 0]", "diag(2, 1)*X = 2*X"), "[-1, 2.2e-16]", "rounded"),
        (("X != [0, 0]", "diag(2, 1)*X = 2*X"), "[-1, 2.22e-9]", "fails 2"),
        (("is_covariance(X)", "volume(X) = 2"), "[[3.14, 1.00], [1.00, 1.59]]", "rounded"),
        (("is_covariance(X)", "volume(X) = 2"), "[[3.14, 1.00], [1.00, 1.61]]", "fails 2"),
        (("is_covariance(X)", "axis_ratio(X) = 3"), "diag(1.41, 12.7)", "rounded"),
        (("is_covariance(X)", "axis_ratio(X) = 3"), "diag(1.41, 12.9)", "fails 2"),
        (("is_covariance(X)", "axis_ratio(X) = 2"), "[[3.54, 2.12], [2.12, 3.53]]", "rounded"),
        (("det(X) = 7", "tr(X) = 9", "is_symmetric(X)"), "[[6.28, 3.17], [3.17, 2.72]]", "rounded"),
        (("det(X) = 7", "tr(X) = 9", "is_symmetric(X)"), "[[6.28, 3.19], [3.19, 2.72]]", "fails 1"),
        (("is_covariance(X)", "in_model(EEV, X, S)"), "diag(5.41, 2.59)", "rounded"),
        (("is_covariance(X)", "in_model(EEV, X, S)"), "diag(7.48, 1.87)", "fails 2"),
        (
            ("X^T*X = I", "X^T*S*X = diag(eigenvalues(S))"),
            "[[.383, .924], [.924, -.383]]",
            "rounded",
        ),
        (
            ("X^T*X = I", "X^T*S*X = diag(eigenvalues(S))"),
            "[[.385, .923], [.923, -.385]]",
            "fails 2",
        ),
        (("any(X^2 = 2, X^2 = 3)", "X >= 3/2"), "1.73", "rounded"),
        (("any(X^2 = 2, X^2 = 3)", "X >= 3/2"), "1.41", "fails 2"),
        (("X*log(X) = 1",), "1.763", "rounded"),
        (("X*log(X) = 1",), "1.764", "fails 1"),
        (("X^2 = 2", "X^3 = 2.83"), "1.41", "fails 2"),  # each alone holds in the interval
        (("X^2 > 2", "X^2 < 2"), "1.41", "fails 1"),
        (("is_whole(X^2)",), "1.41", "undecided"),
        (ORIENTATION, "[[.577, 0, .816], [.577, .707, -.408], [.577, -.707, -.408]]", "rounded"),
        (ORIENTATION, "[[.577, .241, .780], [.577, .555, -.599], [.577, -.796, -.181]]", "rounded"),
        (ORIENTATION, "[[.577, .244, .780], [.577, .555, -.599], [.577, -.796, -.181]]", "fails 1"),
    ],
)
def test_conditions_on_decimals(conditions, answer, expected):
    assert outcome(conditions, answer) == expected


def test_the_rounding_need_not_be_of_a_simple_example():
    problem = bank.problem_by_id("equal-volume-other-shape.1.95")
    answers = ("diag(12.8, 3.20)", "diag(12.8, 3.24)")
    assert [problem.check({"b": x})["b"].verdict for x in answers] == ["rounded", "incorrect"]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("family", ["decompose-2x2", "decompose-3x3"])
def test_the_eigenvectors_from_numpy(family, seed):
    problem = bank.find_family(family).draw(seed)
    sigma = np.array(
        [[float(decimal(x, 20)) for x in row] for row in value_of(problem.givens["Sigma"]).rows]
    )
    axes = np.linalg.eigh(sigma).eigenvectors[:, ::-1]

    def verdict(text):
        return problem.check({"orientation": text})["orientation"].verdict

    assert {verdict(x) for x in (repr(axes), str(axes), str(axes.tolist()))} <= {
        "correct",
        "rounded",
    }
    assert verdict(str((axes * (1 + 1e-6)).tolist())) == "incorrect"


@pytest.mark.parametrize(
    ("conditions", "lines"),
    [
        (OTHER_SHAPE, ["X = [[7.13, 2.41], [2.41, 2.78]]", "det(X) - det(S) = 0", "det(X) = 15"]),
        (
            ORIENTATION,
            [
                "X = [[.577, .241, .780], [.577, .555, -.599], [.577, -.796, -.181]]",
                "X^T X = I",
                "X^T X = 2I",
            ],
        ),
    ],
)
def test_working_goes_on_from_the_exact_example(conditions, lines):
    problem = asking(conditions, "I(3)" if conditions == ORIENTATION else "I(2)")
    report = problem.check_working("\n".join(lines))
    assert [line.status for line in report.lines] == ["rounded", "true", "false"]


MATRICES = [
    "diag(4, 1)",
    "diag(1, 4)",
    "2*I(2)",
    "diag(8, 2)",
    "[[5, 3], [3, 5]]/2",
    "[[2, 1], [1, 3]]",
]
STATEMENTS = [f"{name}(U, V)" for name in ("same_shape", "same_axes", "proportional")]
STATEMENTS += [f"{name}(U - V)" for name in ("is_covariance", "is_diagonal", "is_spherical")]
STATEMENTS += [
    f"in_model({a}{b}, U, V)" for a in "EV" for b in ["II", "EI", "VI", "EE", "VE", "EV"]
]
STATEMENTS += ["is_orthogonal(U/2)", "1 < det(U) <= det(V)", "any(U = V, not(tr(U) != 5))"]


@pytest.mark.parametrize("statement", STATEMENTS)
def test_the_demands_of_a_statement_are_its_meaning(statement):
    def is_met(wanted):
        equations = all(map(is_zero, wanted.zeros)) and all(sign(x) > 0 for x in wanted.positives)
        return equations and not any(map(is_met, wanted.denied))

    for scope in ({"U": value_of(u), "V": value_of(v)} for u in MATRICES for v in MATRICES):
        met = any(is_met(demands(clause, scope)) for clause in clauses(read(statement)))
        assert met == holds(read(statement), scope)

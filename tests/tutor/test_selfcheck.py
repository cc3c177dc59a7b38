from dataclasses import replace

import pytest

from exactcov.problems import Problem
from exactcov.render.html import solution_html
from exactcov.tutor import Part, Picture, Step, checked_steps, verify
from exactcov.tutor.verification import selfcheck


def with_step(problem, number, claim, why=""):
    steps = list(problem.steps)
    steps[number - 1] = Step(claim, why)
    return replace(problem, steps=tuple(steps))


def with_part(problem, number, **fields):
    parts = list(problem.parts)
    parts[number] = replace(parts[number], **fields)
    return replace(problem, parts=tuple(parts))


def with_option(problem, number, **fields):
    options = list(problem.parts[0].options)
    options[number] = replace(options[number], **fields)
    return with_part(problem, 0, options=tuple(options))


def places(problem):
    return [failure.where for failure in verify(problem)]


def test_true_problems_pass(comparison, tilted, repeated, conceptual):
    assert [verify(problem) for problem in (comparison, tilted, repeated, conceptual)] == [[]] * 4


@pytest.mark.parametrize(
    "claim",
    [
        "LR = (4/3)^5 = 256/81",
        "LR = (4/3)^-4",
        "LR = (4/3)^4 = 256/82",
        "LR = -256/81",
        "LR = 256/81 + 10^-60",
        "LR ≈ 3.1604",
        "LR ≈ 3.160500",
        "LR = 3.1605",
        "LR < 3",
        "LR > 256/81",
        "LR != 256/81",
        "LR = 4/0",
        "LR = a*b",
        "LR",
        "LR = ",
        "S = 256/81",
        "LR = 9^9^9",
        "__import__('os').getcwd()",
    ],
)
def test_a_false_or_meaningless_step_is_named(comparison, claim):
    assert places(with_step(comparison, 5, claim)) == ["step 5"]


@pytest.mark.parametrize(
    "claim", ["LR = 512/162", "LR = (16/9)^2 ≈ 3.2", "3 < LR <= 256/81", "1 + 1 = 2", None]
)
def test_a_different_but_true_step_passes(comparison, claim):
    assert verify(with_step(comparison, 5, claim)) == []


def test_the_message_shows_the_false_link_and_its_value(comparison):
    (failure,) = verify(with_step(comparison, 5, "LR = 256/81 = (4/3)^3"))
    assert str(failure) == "step 5: 256/81 = (4/3)^3 is false: the right side is 64/27."


def test_statements_in_prose_are_checked_unless_only_mentioned(comparison):
    assert places(with_step(comparison, 5, None, "So $LR < 1$.")) == ["step 5"]
    assert places(with_step(comparison, 5, None, "Is $?LR < 1$?")) == []
    assert places(replace(comparison, conclusion="So $LR ≈ 3.17$.")) == ["conclusion"]


def test_the_prompt_must_agree_with_the_givens(comparison):
    assert places(replace(comparison, prompt="Take $n = 9$.")) == ["prompt"]


def test_givens_may_come_in_any_order(comparison):
    givens = {"S": "n*[[2, 1], [1, 2]]", "n": "8"}
    assert verify(replace(comparison, givens=givens)) == []
    assert places(replace(comparison, givens={"S": "n", "n": "S"})) == ["givens"]


def test_true_steps_to_the_wrong_answer_fail_the_definition(comparison):
    doubled = with_step(with_part(comparison, 3, answer="(4/3)^8"), 5, "LR = r^n = (4/3)^8")
    assert places(doubled) == ["key of part ratio"]


@pytest.mark.parametrize("means", [None, "1 = 1"])
def test_a_key_without_a_definition_is_not_verified(comparison, means):
    assert places(with_part(comparison, 3, means=means)) == ["key of part ratio"]


def test_what_cannot_be_decided_is_not_passed(comparison):
    (failure,) = verify(with_step(comparison, 5, "sin(2) = 2*sin(1)*cos(1)"))
    assert "neither proved nor refuted" in failure.message


def test_only_the_total_of_the_trace_terms_matches_under_a_shared_fit():
    """The first likelihood example gives each group -p*n_g/2 = -10 in both models."""

    def failures(claim):
        givens = {"S_1": "10*I(2)", "S_2": "40*I(2)", "p": "2", "n_1": "10"}
        shared = Part("Sigma", "a", "value", "2.5*I(2)", means="is_mle(Sigma, S_1 + S_2, 20, full)")
        return verify(Problem("", "", "", givens, (shared,), (Step(claim),)))

    (failure,) = failures("-tr(S_1*Sigma^-1)/2 = -p*n_1/2")
    assert "the left side is -4 and the right side is -10" in failure.message
    assert failures("-tr(S_1*Sigma^-1)/2 - tr(S_2*Sigma^-1)/2 = -4 - 16 = -20") == []
    assert failures("exp(4.4629) = 1.5625^10") != []


def test_a_picture_must_show_the_problems_own_matrix(tilted):
    assert places(replace(tilted, pictures=(Picture({"Sigma": "I(2)"}),))) == ["picture 1"]


@pytest.mark.parametrize("answer", ["A", "A, B, C", "A, C, D", "none", "Z"])
def test_evidence_decides_the_key_of_a_choice(conceptual, answer):
    assert places(with_part(conceptual, 0, answer=answer)) == ["key of part which"]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"counterexample": {}}, "needs a counterexample"),
        ({"counterexample": {"U": "[[1, 2], [2, 1]]"}}, "not in the domain"),
        ({"counterexample": {"V": "I(2)"}}, "not an unknown"),
        ({"text": "Words", "claim": "det(V) = 16*det(U)"}, "holds at its supposed counterexample"),
        ({"text": "$?det(V) = 16*det(U)$"}, "evidence is for another claim"),
        ({"refutation": "det(V) = 15 != 4"}, "is false"),
    ],
)
def test_a_false_option_needs_a_real_counterexample(conceptual, fields, complaint):
    (failure,) = verify(with_option(conceptual, 1, **fields))
    assert failure.where == "option B of part which"
    assert complaint in failure.message


@pytest.mark.parametrize(
    "claim",
    [
        "LR ≈ 1000*0.0",
        "LR ≈ 1/(1.01 - 1.0)",
        "volume(-I(2)) = 1",
        "volume([[1, 5], [0, 1]]) = 1",
        "axis_ratio(-I(2)) = 1",
        "mahalanobis([1, 0], [0, 0], -I(2)) = -1",
        "ellipsoid_volume(I(2), -1) = pi",
        "proportional(0*I(2), S)",
        "is_mle(I(2), 0*I(2), 0, full)",
        "is_mle(I(2), [[1, 9], [2, 1]], 1, diagonal)",
        "not(is_mle(-I(2), I(2), 1, misspelt))",
        "in_model(VVV, I(2), I(3))",
        "nested(EII, VVV, 0, 0)",
        "params(VVV, 1/2, 1) < 9",
        "params(VVV, " * 24 + "9^9" + ", 1)" * 24 + " > 0",
    ],
)
def test_a_definition_is_not_stretched_beyond_its_domain(comparison, claim):
    assert places(with_step(comparison, 5, claim)) == ["step 5"]


def test_a_statement_buried_in_a_value_is_not_passed_over(comparison):
    assert places(replace(comparison, conclusion="So $2*(1 = 2)$.")) == ["conclusion"]


@pytest.mark.parametrize(
    ("givens", "unknowns"),
    [
        ({"pi": "3"}, {}),
        ({}, {"e": "real"}),
        ({"U": "I(2)"}, {}),
        ({}, {"x": "vector(2)", "x_1": "real"}),
    ],
)
def test_no_name_has_two_meanings(conceptual, givens, unknowns):
    more = {"givens": conceptual.givens | givens, "unknowns": conceptual.unknowns | unknowns}
    (failure,) = verify(replace(conceptual, **more))
    assert "already names something else" in failure.message


def test_a_part_must_be_one_that_the_marker_can_use(comparison, conceptual):
    assert places(with_option(conceptual, 1, letter="A")) == ["part which"]
    assert places(with_part(comparison, 3, kind="example")) == ["part ratio"]
    assert places(with_part(comparison, 3, aliases=("((",))) == ["key of part ratio"]


def test_a_definition_cannot_lean_on_the_solution(comparison):
    circular = with_part(with_step(comparison, 5, "z = 17"), 3, answer="17", means="LR = z")
    assert places(circular) == ["key of part ratio"]


@pytest.mark.parametrize(("claim", "ticks"), [("Lr = 5", 4), ("z = 2 + 3 = 5", 5), ("n = 8", 5)])
def test_a_step_that_only_names_something_has_no_tick(comparison, claim, ticks):
    problem = with_step(comparison, 5, claim)
    assert len(checked_steps(problem)) == ticks
    assert str(solution_html(problem)).count('class="tick"') == ticks + 1  # and the legend's


def test_the_work_of_a_whole_problem_is_limited(comparison, monkeypatch):
    monkeypatch.setattr(selfcheck, "MOST_WORK", 0.1)
    steps = tuple(Step(f"{n}^9000 > 1") for n in range(2, 500))
    (failure,) = verify(replace(comparison, steps=steps))
    assert "too much work" in failure.message

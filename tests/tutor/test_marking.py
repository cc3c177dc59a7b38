from dataclasses import replace
from math import cos, sin

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import exactcov as ec
from exactcov.tutor import Part, Slip


def last(problem, **answers):
    return problem.check(answers)[list(answers)[-1]]


@pytest.mark.parametrize(
    ("answer", "verdict", "slip"),
    [
        ("(4/3)^4", "correct", None),
        ("LR = (det(Sigma_R)/det(Sigma_F))^(n/2) = (4/3)^4", "correct", None),
        ("L_F/L_R = 256/81 ≈ 3.16", "correct", None),
        ("3.16", "rounded", None),
        ("exp(G) ≈ 3.16", "rounded", None),
        ("3.2", "incorrect", None),
        ("81/256", "incorrect", "inverted"),
        ("0.316", "incorrect", "inverted"),
        ("exp(G) = 0.32", "incorrect", "inverted"),
        ("3.158", "incorrect", "rounded-early"),
        ("(4/3)^3 = 256/81", "incorrect", None),
        ("n = 256/81", "correct", None),  # a label, though n is a given
        ("G = 3.16", "rounded", None),
        ("LR", "unfinished", None),
        ("ratio", "unfinished", None),
        ("L_F/L_R", "unfinished", None),
        ("exp(G)", "unfinished", None),
        ("(4/3)^(n/2)", "unfinished", None),
        ("LR = lik(Sigma_F, S, n)/lik(Sigma_R, S, n)", "unfinished", None),
        ("(4/det([[2,1],[1,2]]))^4", "unfinished", None),
        ("(4/|[[2,1],[1,2]]|)^4", "unfinished", None),
        ("LR + 0", "unreadable", None),
        ("e^LR = 256/81", "unreadable", None),
        ("LR^(2/n) = 256/81", "unreadable", None),
        ("LR(S) = 256/81", "correct", None),
        ("3 or 4", "unreadable", None),
        ("", "unreadable", None),
    ],
)
def test_one_part(comparison, answer, verdict, slip):
    marked = last(comparison, ratio=answer)
    assert (marked.verdict, marked.slip) == (verdict, slip)
    assert "256" not in marked.feedback.replace(answer, "")


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("[[16,8],[8,16]]/8", "correct"),
        ("S/n = [2 1; 1 2]", "correct"),
        ("S = [2 1; 1 2]", "correct"),
        ("S/n", "unfinished"),
        ("S/8", "unfinished"),
        ("[[2/3,-1/3],[-1/3,2/3]]^-1", "unfinished"),
        ("S/(n-1)", "incorrect"),
        ("2", "unreadable"),
    ],
)
def test_a_matrix_part(comparison, answer, verdict):
    assert last(comparison, full=answer).verdict == verdict


def test_one_digit_does_not_name_a_slip_that_is_near_the_key(comparison):
    slips = (Slip("near", "2.22", "Round last."), Slip("far", "0.43", "Upside down."))
    problem = replace(comparison, parts=(Part("r", "a", "value", "23/10", slips=slips),), steps=())
    assert [last(problem, r=x).slip for x in ("2", "2.22", "0.4")] == [None, "near", "far"]


def test_the_key_is_given_only_on_request(comparison):
    assert "256/81" in comparison.check({"ratio": "5"}, reveal=True)["ratio"].feedback


def test_parts_go_by_name_label_or_symbol(comparison):
    assert list(comparison.check({"d": "3.16", "G": "1.15"})) == ["G", "d"]
    with pytest.raises(ec.ExactcovError, match="nearest name is 'ratio'"):
        comparison.check({"ration": "3"})
    with pytest.raises(ec.ExactcovError, match="twice"):
        comparison.check({"ratio": "3", "d": "4"})


@pytest.mark.parametrize(
    ("answers", "verdict"),
    [
        ({"diagonal": "diag(16, 16)", "gain": "4 ln(256/3)"}, "carried"),
        ({"diagonal": "diag(16, 16)", "gain": "17.8"}, "carried"),
        ({"diagonal": "diag(16, 16)", "gain": "4 ln(256/3) - 7"}, "carried"),  # the traces kept
        ({"diagonal": "diag(16, 16)", "gain": "4 ln(256/3)", "ratio": "(256/3)^4"}, "carried"),
        ({"diagonal": "diag(16, 16)", "gain": "4 ln(4/3)"}, "correct"),
        ({"diagonal": "diag(16, 16)", "gain": "8 ln(256/3)"}, "incorrect"),
        ({"gain": "4 ln(256/3)"}, "incorrect"),
        ({"gain": "-4 ln(4/3)", "ratio": "81/256"}, "carried"),
        ({"gain": "2", "ratio": "exp(G) = e^2"}, "carried"),
        ({"gain": "1.15", "ratio": "3.158"}, "incorrect"),  # rounded too early
        ({"gain": "1.151", "ratio": "3.1614"}, "carried"),
        # Earlier answers chosen to leave nothing to do:
        ({"gain": "0", "ratio": "1"}, "incorrect"),
        ({"gain": "1", "ratio": "e"}, "incorrect"),
        ({"gain": "10^-9", "ratio": "1.00"}, "incorrect"),
        ({"gain": "1.000001", "ratio": "2.72"}, "incorrect"),
        ({"full": "[[2, 0.001], [0.001, 2]]", "ratio": "1.00"}, "incorrect"),
        ({"full": "diag(3, 3)", "diagonal": "diag(3, 3)", "gain": "0"}, "incorrect"),
        ({"full": "diag(2, 2)", "gain": "0"}, "incorrect"),
        ({"full": "I", "diagonal": "I", "gain": "0"}, "incorrect"),
        ({"full": "[[1, 1], [1, 1]]", "gain": "0"}, "incorrect"),
        ({"full": "-diag(1, 2)", "gain": "4 ln 2"}, "incorrect"),
        ({"gain": "10^9999", "ratio": "5"}, "incorrect"),
    ],
)
def test_carried_errors(comparison, answers, verdict):
    assert last(comparison, **answers).verdict == verdict


def test_a_part_can_refuse_roundings(comparison):
    strict = replace(
        comparison,
        parts=(*comparison.parts[:3], replace(comparison.parts[3], accepts_rounded=False)),
    )
    assert "needs it exactly" in last(strict, ratio="3.16").feedback
    assert last(strict, gain="2", ratio="7.39").verdict == "incorrect"


@pytest.mark.parametrize(
    ("answer", "verdict", "feedback"),
    [
        ("[[1, 1], [1, -1]]/sqrt(2)", "correct", ""),
        ("[[-1, 1], [-1, -1]]*sqrt(2)/2", "correct", ""),
        ("[[cos(45°), -sin(45°)], [sin(45°), cos(45°)]]", "correct", ""),
        ("[[-0.707, 0.707], [-0.707, -0.707]]", "rounded", ""),
        ("0.7071067811865475*[[1, 1], [1, -1]]", "rounded", ""),
        ("[[0.71, 0.71], [0.71, -0.71]]", "incorrect", ""),
        ("[[0.708, 0.708], [0.708, -0.708]]", "incorrect", ""),
        ("[[1, -1], [1, 1]]", "incorrect", "Not orthogonal."),
        ("[[-1, 1], [1, 1]]/sqrt(2)", "incorrect", "It gives"),
        ("[[-0.707, 0.707], [0.707, 0.707]]", "incorrect", "It gives"),
    ],
)
def test_any_valid_orientation_is_right(tilted, answer, verdict, feedback):
    marked = last(tilted, D=answer)
    assert marked.verdict == verdict
    assert feedback in marked.feedback


def test_an_orientation_may_turn_inside_a_repeated_eigenspace(repeated):
    assert last(repeated, D="[[1,0,0],[0,3/5,-4/5],[0,4/5,3/5]]").verdict == "correct"
    assert last(repeated, D="[[1,0,0],[0,0.866,-0.5],[0,0.5,0.866]]").verdict == "rounded"
    assert last(repeated, D="[[3/5,-4/5,0],[4/5,3/5,0],[0,0,1]]").verdict == "incorrect"


@pytest.mark.parametrize("style", [".4f", "#.3g", ".8f"])
@pytest.mark.parametrize("angle", [0.4, 1.9, 4.1])
def test_a_rounded_orientation_may_turn_by_any_angle(repeated, angle, style):
    def turned(error):
        c, s, wrong = (format(x, style) for x in (cos(angle), sin(angle), cos(angle) + error))
        return last(repeated, D=f"[[-1, 0, 0], [0, {c}, {s}], [0, {s}, -({wrong})]]").verdict

    assert (turned(0), turned(0.003)) == ("rounded", "incorrect")


def test_an_example_can_be_carried(tilted):
    assert last(tilted, t="[1, 4]", D="[[-1, 1], [1, 1]]/sqrt(2)").verdict == "carried"


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        *[(x, "correct") for x in ("A, C", "c a", "AC", "(a) and (c)", "Ａ;Ｃ.", "A, same shape")],
        ("A, C. Same shape", "correct"),
        *[(x, "correct") for x in ("The answers are A and C", r"$\text{A}$, $C$")],
        *[(x, "incorrect") for x in ("A", "same", "ABC", "none", "all of the above", "D")],
        *[(x, "unreadable") for x in ("", "A or C", "not B", "A, Z", "3", "A-C")],
    ],
)
def test_a_choice(conceptual, answer, verdict):
    assert last(conceptual, which=answer).verdict == verdict


def test_an_option_may_be_named_by_its_heading(conceptual):
    texts = ["Shape: the same.", "Volume: the same.", "Axes: the same.", "Volume: halved."]
    options = [replace(o, text=t) for o, t in zip(conceptual.parts[0].options, texts, strict=True)]
    headed = replace(conceptual, parts=(replace(conceptual.parts[0], options=tuple(options)),))
    verdicts = [last(headed, which=x).verdict for x in ("axes and shape", "shape", "volume")]
    assert verdicts == ["correct", "incorrect", "unreadable"]


def test_a_general_formula_may_lead_to_the_numbers(conceptual):
    problem = replace(conceptual, parts=(Part("d", "a", "value", "16"),))
    answers = ["d = det(V)/det(U)^2 = 16", "det(V) = 15", "det(V)"]
    assert [last(problem, d=x).verdict for x in answers] == ["correct", "incorrect", "incorrect"]


def test_naming_several_options_where_one_is_due_is_a_hedge(conceptual):
    single = replace(conceptual, parts=(replace(conceptual.parts[0], several=False, answer="A"),))
    assert last(single, which="A, B").verdict == "unreadable"


PIECES = ["S", "n", "G", "LR", "Sigma_F", "det(", "tr(", "(", ")", "[", "]", "^", "-1", "=", "*"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.lists(st.sampled_from([*PIECES, "/", ",", "0", "2.50", "I", "\n", "t"]), max_size=10))
def test_no_text_raises(comparison, tilted, conceptual, pieces):
    text = " ".join(pieces)
    for problem in (comparison, tilted, conceptual):
        verdicts = problem.check({part.name: text for part in problem.parts})
        assert all(verdict.feedback for verdict in verdicts.values())
        assert problem.check_working(text).feedback

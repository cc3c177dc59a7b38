"""Words that cannot be checked must not pass for an answer, nor hide a wrong one."""

import pytest

from exactcov import bank

ESTIMATES = "Σ_F = [[3, 1], [1, 6]]\nΣ_R = diag(3, 6)\n"


def report(problem, working):
    return bank.problem_by_id(problem).check_working(working)


@pytest.mark.parametrize(
    ("problem", "working"),
    [
        ("axis-ratio.1.185", "r = 1.732\nso the answer to b is twelve"),
        ("axis-ratio.1.185", "r = sqrt(3), so the long one is twice as long"),
        ("decompose-2x2.1.115", "λ = 7√5\nshape: 5 and 1/5"),
        ("decompose-2x2.1.115", "λ = 7√5\nA is the identity\nD = [1 1; -1 1]/√2"),
        ("semiaxes-and-directions.1.160", "s = (sqrt(21), 3)\nthe long axis is horizontal"),
        ("semiaxes-and-directions.1.160", "s = (sqrt(21), 3)\nit lies along the line y = -x"),
        ("scaling-the-volume.1.160", "f = 5, s = 25\nthe volume is unchanged"),
        ("full-vs-diagonal.1.705", ESTIMATES + "the full model is 18/17 times as likely"),
        ("compose-covariance.1.330", "λ1 = 10, A = diag(5, 1/5)\nΣ2 is the same as Σ1"),
        ("equal-volume-other-shape.1.395", "λ1 = sqrt 6\nno"),
    ],
)
def test_words_that_may_answer_an_open_part_leave_it_undecided(problem, working):
    assert report(problem, working).verdict == "undecided"


@pytest.mark.parametrize(
    "working",
    [
        "First the ratio of the deviations.\nr = sqrt(3)",
        "r = sqrt(3)\nI'm stuck",
        "r = sqrt(3)\nNow stretch the short one.\na = 4 sqrt(3)",
        "r = sqrt(3)\na = 4 sqrt(3)\nwhich looks sensible",
    ],
)
def test_commentary_does_not_count_against_right_working(working):
    assert report("axis-ratio.1.185", working).verdict == "correct"


@pytest.mark.parametrize("working", ["the answer is D", "so is D", "orientation = D", "D = D"])
def test_naming_an_example_does_not_give_one(working):
    assert report("decompose-2x2.1.115", working).reached == ()


@pytest.mark.parametrize(
    ("conclusion", "status"),
    [
        ("so the unrestricted model fits slightly better", "true"),
        ("the diagonal one is less likely than the full one", "true"),
        ("so the diagonal model has the higher likelihood", "false"),
        ("the full model fits worse", "false"),
        ("the diagonal model never fits better", "words"),
    ],
)
def test_which_model_fits_better(conclusion, status):
    lines = report("full-vs-diagonal.1.705", f"{ESTIMATES}LR = (18/17)^3\n{conclusion}").lines
    assert lines[-1].status == status

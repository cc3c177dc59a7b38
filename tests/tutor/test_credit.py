"""Credit is for right work: carried errors, labels, padding, and the part that is meant."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

import exactcov as ec
from exactcov import bank
from exactcov.claims import same_value
from exactcov.notation import to_text
from exactcov.problems import Problem
from exactcov.tutor import Option, Part, Slip, Step, numbered, slip_values
from exactcov.tutor.problem import page
from exactcov.writing import express


def last(problem, **answers):
    return problem.check(answers)[list(answers)[-1]].verdict


@pytest.mark.parametrize(
    ("problem", "answers", "verdict"),
    [
        ("decompose-2x2.1.198", {"b": "[[17,3],[3,9]]/12", "c": "I"}, "incorrect"),
        ("decompose-2x2.1.198", {"b": "[[9,-3],[-3,17]]/12", "c": "[0 -1; 1 0]"}, "incorrect"),
        # Sigma is [[14, 7], [7, 14]], and the shape is typed in increasing order.
        (
            "decompose-2x2.1.58",
            {"b": "diag(.577, 1.73)", "c": "[.707 .707; -.707 .707]"},
            "carried",
        ),
        # Sigma_1 is diag(50, 32), turned by 150 degrees.
        ("compose-covariance.1.333", {"b": "2I", "c": "80I"}, "incorrect"),
        ("compose-covariance.1.333", {"b": "1.25I", "c": "50I"}, "incorrect"),
        ("compose-covariance.1.333", {"b": "diag(9, 5)", "c": "40[8 -√3; -√3 6]"}, "incorrect"),
        ("compose-covariance.1.333", {"b": "diag(2, 1/2)", "c": "[65 -15√3; -15√3 35]"}, "carried"),
        (
            "compose-covariance.1.333",
            {"b": "diag(5/4, 1/4)", "c": "[40 -10√3; -10√3 20]"},
            "incorrect",  # a shape has determinant 1
        ),
        ("compose-covariance.1.333", {"a": "-2", "b": "diag(-25, -16)"}, "incorrect"),
        ("compose-covariance.1.333", {"a": "2", "b": "diag(25, 16)"}, "carried"),
        ("contour-to-covariance.1.907", {"a": "3I", "b": "3"}, "incorrect"),
        ("contour-to-covariance.1.907", {"a": "diag(4, 1)", "b": "2"}, "incorrect"),
        ("contour-to-covariance.1.907", {"a": "[5 1; 1 2]", "b": "3"}, "carried"),
        ("scaling-the-volume.1.127", {"a": "-2", "b": "-8"}, "incorrect"),
        ("scaling-the-volume.1.127", {"a": "2", "b": "8"}, "carried"),
        ("model-count.1.11", {"a": "7/3", "b": "19/3"}, "incorrect"),
        ("model-count.1.11", {"a": "7", "b": "11"}, "carried"),
        ("spherical-vs-diagonal.1.13", {"a": "[3 1; 1 5]", "b": "4"}, "incorrect"),
        ("spherical-vs-diagonal.1.13", {"a": "diag(3, 5)", "b": "4"}, "carried"),
        # The groups' own variances are 5 and 20.
        ("common-vs-separate-variances.1.36", {"a": "20", "b": "2 ln 4"}, "incorrect"),
        ("common-vs-separate-variances.1.36", {"a": "30", "b": "2 ln 9"}, "carried"),
        ("common-vs-separate-variances.1.36", {"b": "-3", "c": "8"}, "carried"),
    ],
)
def test_what_carries(problem, answers, verdict):
    assert last(bank.problem_by_id(problem), **answers) == verdict


def followed(problem, part, own):
    """The first formula of the solution for the part, on the answers given."""
    scope = dict(own)
    for claim in (page.formula(step.claim) for step in problem.steps if step.claim):
        with suppress(ec.ExactcovError):
            page.define(claim, scope)
            if to_text(claim).startswith(f"{part.symbol} = "):
                return page.value(to_text(claim.terms[1]), scope)
    return own[part.symbol]


def test_every_named_slip_carries():
    stored = bank.read_set(Path(__file__).parents[1] / "data" / "set_format_1.json")
    problems = [family.draw(1) for family in ec.families()] + list(stored.sheets[0].problems)
    verdicts = []
    for problem in problems:
        solved = page.with_keys(page.given_scope(problem), problem.parts)
        parts = [part for part in problem.parts if part.kind == "value"]
        for place, part in enumerate(parts):
            for slipped in slip_values(problem, part).values():
                own, answers = {**solved, part.symbol: slipped}, {}
                for later in parts[place + 1 :]:
                    own[later.symbol] = followed(problem, later, own)
                    if not same_value(own[later.symbol], solved[later.symbol]):
                        answers[later.name] = to_text(express(own[later.symbol]))
                marked = problem.check({part.name: to_text(express(slipped)), **answers})
                verdicts += [marked[name].verdict for name in answers]
    assert len(verdicts) > 50
    assert set(verdicts) == {"carried"}


def test_a_named_slip_carries_even_where_it_happens_to_leave_little_to_do():
    first = Part("r", "a", "value", "4", means="r = 2*k", slips=(Slip("halved", "k/2", "Twice."),))
    parts = (first, Part("s", "b", "value", "64", means="s = r^3"))
    problem = Problem("by-hand", "by-hand", "", {"k": "2"}, parts, (Step("s = r^3 = 64"),))
    assert last(problem, r="1", s="1") == "carried"
    assert last(replace(problem, givens={"k": "4"}), r="1", s="1") == "incorrect"


@pytest.mark.parametrize(
    "answer",
    [
        *(
            "2.5*1.00",
            "2.5/1.00",
            "2.5^1.00",
            "2.5+0.000",
            "1.00*5/2",
            "2.5*sqrt(1.00)",
            "2.5*100%",
        ),
        *("2.5*100.0%", "2.5*2.00/2", "2.5*1.01/1.01", "2.5+100.0-100", "2.5 + (1.23 - 1.23)"),
        *("2.5*exp(1.00-1)", "2.48*1.00", "sqrt(6.25*1.00)*1.00", "(2.5*1.00)^2/2.5"),
    ],
)
def test_padding_adds_no_digits(answer):
    assert ec.check(answer, "7776/3125").verdict == "incorrect"


def test_padding_takes_no_digits_away():
    answers = ["2.49*1.00", "2.488/1.00", "1.20^5*1.00", "1.44*1.728"]
    assert [ec.check(x, "2.4883").verdict for x in answers] == ["rounded"] * 4
    assert ec.check("1.00*[2.5, 1]", "[7776/3125, 1]").verdict == "incorrect"
    assert ec.check("[2.5*1.00, 1.00]", "[7776/3125, 1]").verdict == "incorrect"


RATIOS = ["LR", "L_F/L_R", "L(Sigma_F)/L(Sigma_R)", "L_1/L_0", "exp(l_F - l_R)", "likelihood ratio"]
GAINS = ["log(L_F/L_R)", "ln LR", "l_F - l_R", "log L_F - log L_R", "log likelihood ratio", "logLR"]
NEITHER = ["L_R/L_F", "L(Sigma_R)/L(Sigma_F)", "L_0/L_1", "l_R - l_F", "log(L_R/L_F)", "L_F - L_R"]
NEITHER += ["(L_F/L_R)^2", "sqrt(L_F/L_R)", "L_F*L_R", "l_F/l_R", "L_restricted/L_full"]


@pytest.mark.parametrize("label", RATIOS + GAINS + NEITHER)
def test_a_label_must_not_be_false(comparison, label):
    def verdicts(part, value):
        answer = f"{label} = {value}"
        return {ec.check(answer, value).verdict, last(comparison, **{part: answer})}

    assert verdicts("ratio", "256/81") == {"correct" if label in RATIOS else "unreadable"}
    if label not in ("LR", "likelihood ratio"):  # a plain name is the student's own
        assert verdicts("gain", "4*log(4/3)") == {"correct" if label in GAINS else "unreadable"}


def test_labels_of_other_values(comparison):
    for answer in ("L_R/L_F = 81/256", "sigma^2 = 25/2", "2*log(LR) = 18", "l_F - l_R = 7.6"):
        assert ec.check(answer, answer.partition("=")[2]).verdict == "correct"
    assert ec.check("log(L_F/L_R) = 1.151", 1.1507282898071236).verdict == "rounded"
    assert last(comparison, gain="2*log(LR) = 4*log(4/3)") == "unreadable"
    assert last(comparison, ratio="log(R) = 3.16") == "unreadable"
    assert comparison.check({"ratio": "L_R/L_F = 81/256"})["ratio"].slip == "inverted"
    assert last(comparison, gain="2", ratio="L_F/L_R = e^2") == "carried"
    assert last(comparison, gain="2", ratio="L_R/L_F = e^2") == "unreadable"
    statistic = bank.problem_by_id("chi-square-applies.1.890")
    labels = ("2*log(L_F/L_R)", "-2 log Λ", "chi^2", "log(L_F/L_R)")
    assert [last(statistic, a=f"{x} = 18") for x in labels] == ["correct"] * 3 + ["unreadable"]


@pytest.mark.parametrize(
    ("problem", "part", "true", "false", "value"),
    [
        ("aic-and-bic.1.203", "a", "AIC_F - AIC_R", "AIC_R - AIC_F", "-7.2"),
        ("aic-and-bic.1.203", "a", "ΔAIC", "ΔBIC", "-7.2"),
        ("spherical-vs-diagonal.1.150", "c", "L_diag/L_sph", "L_spherical/L_diagonal", "16"),
        ("shared-vs-separate.1.81", "d", "L_sep/L_shared", "L_shared/L_sep", "(25/24)^6"),
        ("shared-vs-separate.1.81", "c", "gain", "LR", "6 log(25/24)"),
    ],
)
def test_labels_in_the_problems_own_words(problem, part, true, false, value):
    verdicts = [
        last(bank.problem_by_id(problem), **{part: f"{x} = {value}"}) for x in (true, false)
    ]
    assert verdicts == ["correct", "unreadable"]


def test_a_key_in_decimals_may_be_a_logarithm():
    assert ec.check("log LR = 1.1507", "1.1507").verdict == "correct"
    assert ec.check("l_F - l_R = 5.625", 5.625).verdict == "correct"
    assert ec.check("log(det(S)) = 2.079", 2.0794415).verdict == "rounded"
    assert ec.check("log(L_F/L_R) = 7776/3125", "2.48832").verdict == "unreadable"
    assert ec.check("log(L_F/L_R) = 2.488", "7776/3125").verdict == "unreadable"


def test_a_letter_means_the_same_part_on_a_sheet():
    for family in ec.families():
        problem = family.draw(1)
        keys = {part.label: part.answer for part in problem.parts}
        for letter, key in keys.items():
            assert last(numbered(problem, 2), **{letter: key}) == "correct"


def test_letters_are_letters_though_one_is_also_a_name():
    parts = (Part("b", "1a", "value", "3"), Part("gain", "1b", "value", "5"))
    problem = Problem("by-hand", "by-hand", "", {}, parts, ())
    for answers in ({"a": "3", "b": "5"}, {"b": "3", "gain": "5"}, {"1a": "3", "1b": "5"}):
        assert {x.verdict for x in problem.check(answers).values()} == {"correct"}


LINES = [f"Line {n}." for n in range(1, 6)] + ["None of the lines."]


@pytest.mark.parametrize(
    ("texts", "answers", "letters"),
    [
        (LINES, ["5", "5.", "(5)", "#5", "line5", "Line no. 5", "line five", "5th"], "E"),
        (LINES, ["the fifth line", "It is line #5"], "E"),
        (LINES, ["2 and 4", "lines 2, 4", "B, 4"], "B, D"),
        (LINES, ["6", "0", "15", "2.5", "-5", "4 or 5", "not 5", "line", "2-4", "1/2"], None),
        (["Line 2", "Line 1", "Line 7"], ["1", "2", "option 1", "first"], None),
        (["Line 2", "Line 1", "Line 7"], ["7", "seventh"], "C"),
        (["Row 3", "Column 3"], ["3"], None),
        (["Only AIC favours it.", "Only BIC favours it.", "Neither does."], ["bic"], "B"),
        (
            ["Only AIC favours it.", "Only BIC favours it.", "AIC and BIC."],
            ["bic", "favours"],
            None,
        ),
    ],
)
def test_an_option_by_its_own_number_or_word(texts, answers, letters):
    options = tuple(Option(letter, text, "") for letter, text in zip("ABCDEF", texts, strict=False))
    part = Part("line", "a", "choice", letters or "A", options=options, several=True)
    problem = Problem("by-hand", "by-hand", "", {}, (part,), ())
    expected = "correct" if letters else "unreadable"
    assert {x: last(problem, line=x) for x in answers} == dict.fromkeys(answers, expected)

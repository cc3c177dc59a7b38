"""Factorials, and the sign that makes an answer a factor."""

import math

import pytest

import exactcov as ec
from exactcov.notation import formula, read, to_latex, to_text, to_unicode


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        *[(text, "6") for text in ("3!", "factorial(3)", "math.factorial(3)", "=FACT(3)", "$3!$")],
        *[(text, "6") for text in ("4!/(2!2!)", r"\frac{4!}{2!\,2!}", "k = 3!", "3! = 6", "３！")],
        *[(text, "6") for text in ("(1 + 2)!", "It is 3!.", "it is 4!/(2!*2!)", "3! parameters")],
        ("0!", "1"),
        ("-3!", "-6"),
        ("3!^2", "36"),
        ("(3!)!", "720"),
        ("pi^3/3!", "pi^3/6"),
        ("1/3!", "1/6"),
        ("24/3!", "4"),
        ("ln 3!", "log(6)"),
        ("2^(3!)", "64"),
        ("30!", str(math.factorial(30))),
        ("10000!/9999!", "10000"),
        ("[3! 0; 0 2!]", "[[6, 0], [0, 2]]"),
    ],
)
def test_factorials(answer, expected):
    assert ec.check(answer, expected).verdict == "correct"
    assert ec.check(answer, f"2*({expected})").verdict == "incorrect"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        *[(text, "exclamation") for text in ("it is 5!", "The answer is 5!", "So 5!", "5 !")],
        *[(text, "exclamation") for text in ("Answer: 5!", "256/81!", "5.0!", "5!!", "about 5!")],
        ("5!=120", "two ways"),
        ("(4/3)^4!", "unclear"),
        ("√4!", "unclear"),
        ("!5", "follows"),
        ("(-1)!", "negative"),
        ("(1/2)!", "whole number"),
        ("10001!", "10,000"),
        ("(9!)!", "10,000"),
        ("(10^9999)!", "10,000"),
    ],
)
def test_what_may_not_be_a_factorial_is_refused(answer, cause):
    for expected in ("5", "120"):
        verdict = ec.check(answer, expected)
        assert verdict.verdict == "unreadable"
        assert cause in verdict.feedback


def test_a_factorial_and_an_inequality_stay_apart():
    texts = ["n! = 6", "n != 6", "n!=0", "n! != 6"]
    plain = ["factorial(n) = 6", "n != 6", "n != 0", "factorial(n) != 6"]
    assert [to_text(read(text, {"n"})) for text in texts] == plain
    assert formula("n!=6") == read("n != 6")


def test_a_factorial_is_printed_with_its_sign():
    tree = read("factorial(n + 1)/factorial(3)")
    assert to_unicode(tree) == "(n + 1)!/3!"
    assert "{3!}" in to_latex(tree).replace(" ", "")


@pytest.mark.parametrize(
    ("line", "status"),
    [("n! = 40320", "true"), ("n! = 8", "false"), ("so n = 8!", "unreadable")],
)
def test_factorials_in_working(line, status):
    problem = ec.generate("full-vs-diagonal", seed=204)  # n = 8
    assert [read_line.status for read_line in problem.check_working(line).lines] == [status]


FACTORS = r"""
×√5 ¦ × √5 ¦ x√5 ¦ X sqrt(5) ¦ xsqrt5 ¦ *sqrt(5) ¦ $\times\sqrt{5}$ ¦ ✕√5 ¦ f = ×√5 ¦ √5×
√5 times ¦ √5× longer ¦ times √5 ¦ by a factor of √5 ¦ factor √5 ¦ by sqrt(5) ¦ √5-fold
multiplied by √5 ¦ It is multiplied by a factor of √5. ¦ scaled by √5 ¦ x(1 + 4)^(1/2) ¦ x5/√5
"""


@pytest.mark.parametrize("answer", FACTORS.strip().replace("\n", " ¦ ").split(" ¦ "))
def test_a_factor_may_carry_its_sign(answer):
    assert ec.check(answer, "sqrt(5)").verdict == "correct"
    assert ec.check(answer, "5").verdict == "incorrect"


@pytest.mark.parametrize(
    "answer", ["2*", "×", "x", "x2 + 0", "1 + 1×", "2x", "××2", "÷2", "2x = 4", "divided by 2"]
)
def test_other_loose_signs_are_refused(answer):
    assert ec.check(answer, "2").verdict == "unreadable"


def test_an_x_in_scope_is_a_name():
    assert ec.check("2x", "2*x").verdict == "correct"


def test_the_families_that_ask_for_a_factor():
    problem = ec.generate("scaling-the-volume", seed=1)
    answers = {part.name: f"×{part.answer}" for part in problem.parts[::2]}
    assert [problem.check(answers)[name].verdict for name in answers] == ["correct"] * 2

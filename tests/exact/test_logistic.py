"""Quotients of sums of exponentials, as responsibilities are: their proofs and their printing."""

import random
from pathlib import Path

import pytest

import exactcov as ec
from exactcov.exact.quotients import numerator_vanishes
from exactcov.interop import as_number
from exactcov.notation import to_text
from exactcov.writing import express


def test_a_family_that_takes_an_em_step_verifies(run):
    done = run("verify", str(Path(__file__).parents[1] / "data" / "em_step.py"))
    assert done.returncode == 0 and "16 problems verified" in done.stdout


@pytest.mark.parametrize(
    "text",
    [
        "1/(1 + exp(-9/4))",
        "1/(1 + exp(3))",
        "1/(1 + 3*exp(-15/4))",
        "1/(1 + exp(-3) + exp(-9/2))",
        "(1 + exp(3))/(2 + exp(3))",
        "exp(3)/(1 + exp(3))^2",
        "-2/(1 + exp(3))",
        "log(1 + exp(3))",
        "sqrt(1 + exp(3))",
    ],
)
def test_it_prints_as_it_is_written(text):
    assert to_text(express(as_number(text))) == text


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("(exp(2) - 1)/(e - 1)", "e + 1"),
        ("log(1 + exp(3))", "log(1 + e) + log(exp(2) - e + 1)"),
        ("sqrt(1 + exp(3))", "sqrt(1 + e)*sqrt(exp(2) - e + 1)"),
        ("sqrt(1 + 2*e + exp(2))", "1 + e"),
        ("sqrt((1 + e)^2*(2 + e))", "(1 + e)*sqrt(2 + e)"),
        ("(1 + exp(3))^(1/3)", "(1 + e)^(1/3)*(exp(2) - e + 1)^(1/3)"),
        ("1/(1 + exp(-9/4))", "1 - 1/(1 + exp(9/4))"),
    ],
)
def test_factors_that_stay_together_still_cancel(answer, expected):
    assert ec.check(answer, expected).verdict == "correct"


@pytest.mark.parametrize("seed", range(12))
def test_two_formulas_for_a_weighted_variance_agree_and_no_third(seed):
    draw = random.Random(seed)
    odds, xs = draw.choice(["1", "3", "sqrt(2)", "2^(1/3)/5"]), draw.sample(range(8), 3)
    r = [as_number(f"1/(1 + {odds}*exp({6 * x - 15}/{draw.choice([2, 4, 6])}))") for x in xs]
    m = sum(w * x for w, x in zip(r, xs, strict=True)) / sum(r)
    s = sum(w * x * x for w, x in zip(r, xs, strict=True)) / sum(r) - m * m
    gap = s * sum(r) - sum(w * (x - m) ** 2 for w, x in zip(r, xs, strict=True))
    assert gap == 0 or numerator_vanishes(gap)
    assert not numerator_vanishes(gap + r[0] / 10**40)
    printed = to_text(express(s))
    assert ec.decimal(printed, 40) == ec.decimal(s, 40)

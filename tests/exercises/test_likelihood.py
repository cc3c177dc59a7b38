"""The likelihood families: the lesson's numbers, independent witnesses, and students' answers."""

from itertools import count, islice

import numpy as np
import pytest
import sympy as sp
from scipy import optimize, stats

import exactcov as ec
from exactcov import author, bank, tutor
from exactcov.interop import to_sympy
from exactcov.tutor.problem import page


def lesson(name, item):
    return dict(bank.find_family(name).textbook())[f"likelihood {item}"]


def at(name, **point):
    family = bank.find_family(name)
    return family.at(
        next(i for i in range(family.size) if point.items() <= family.point(i).items())
    )


def sample(name, size=6):
    family = bank.find_family(name)
    return islice(filter(None, map(family.at, family.order("witness"))), size)


def floats(problem):
    """The givens and the keys that are plain numbers or matrices, by their symbols."""
    scope = page.with_keys(page.given_scope(problem), problem.parts)
    values = {
        name: to_sympy(value) for name, value in scope.items() if name not in problem.unknowns
    }
    return {
        name: np.array(value, dtype=float) if isinstance(value, sp.MatrixBase) else float(value)
        for name, value in values.items()
    }


def right_options(problem, name):
    part = page.find_part(problem, name)
    return {option.text for option in part.options if option.letter in tutor.chosen(part)}


def written(problem):
    steps = (f"{step.why} {step.claim}" for step in problem.steps)
    return " ".join([problem.prompt, *steps, problem.conclusion])


def loglik(covariance, scatter, n):
    """SciPy's density, summed over points that have this scatter about 0."""
    root = np.linalg.cholesky(np.atleast_2d(scatter)).T
    points = np.vstack([root, np.zeros((int(n) - len(root), len(root)))])
    return stats.multivariate_normal(cov=covariance).logpdf(points).sum()


@pytest.mark.parametrize(
    ("name", "item", "keys", "shown"),
    [
        (
            "shared-vs-separate",
            "example 1",
            {"pooled": "2.5*I", "added": "3", "gain": "10*ln(1.5625)", "ratio": "1.5625^10"},
            [
                *("S_1 = 10*I(2)", "S_2 = 40*I(2)", "-4 - 16 = -20", "25/4", "4.4629", "86.736"),
                *("95367431640625/1099511627776", "-2.9257", "0.061455", "They disagree"),
            ],
        ),
        (
            "full-vs-diagonal",
            "example 2",
            {"full": "[[2, 1], [1, 2]]", "diagonal": "diag(2, 2)", "ratio": "256/81"},
            [
                *("[[16, 8], [8, 16]]", "(4/3)^4 = 256/81 ≈ 3.1605", "4*log(4/3) ≈ 1.1507"),
                *("1 added parameter", "-0.30146", "-0.22202"),
            ],
        ),
        (
            "common-vs-separate-variances",
            "example 3",
            {"common": "2", "gain": "10*ln(1.25)", "aic": "2 - 20*ln(1.25)"},
            ["4/5 = 0.8", "16/5 = 3.2", "2.2314", "9765625/1048576 ≈ 9.3132", "-2.4629", "-1.4671"],
        ),
        ("count-parameters", "question 2", {"count": "10"}, ["p = 4"]),
        ("added-parameters", "question 3", {"added": "6"}, ["K = 3", "p = 2"]),
    ],
)
def test_the_lesson_has_its_own_numbers(name, item, keys, shown):
    problem = lesson(name, item)
    assert {verdict.verdict for verdict in problem.check(keys).values()} == {"correct"}
    assert [text for text in shown if text not in written(problem)] == []


def test_the_lessons_questions_in_words():
    assert right_options(lesson("nested-or-not", "question 1"), "guarantee") == {
        "No: each fit of EEE is open to VVV too."
    }
    assert right_options(lesson("valid-comparison", "question 4"), "valid") == {
        "It is unfair: one number sums over the labels, and one does not.",
        "If both models were the mixture above, the first would win.",
    }
    established = right_options(lesson("ratio-above-one", "question 5"), "shown")
    assert "The unrestricted covariance fits these points better." in established
    assert not any("true correlation" in text or "predict" in text for text in established)


def test_full_against_diagonal_agrees_with_a_numerical_fit():
    for x in map(floats, sample("full-vs-diagonal", 3)):
        fit = optimize.minimize(
            lambda logs, x=x: -loglik(np.diag(np.exp(logs)), x["S"], x["n"]), [1.0, 1.0]
        )
        assert np.diag(np.exp(fit.x)) == pytest.approx(x["Sigma_R"], rel=1e-4)
        assert np.exp(loglik(x["S"] / x["n"], x["S"], x["n"]) + fit.fun) == pytest.approx(x["LR"])


def test_spherical_against_diagonal_agrees_with_scipy():
    for x in map(floats, sample("spherical-vs-diagonal")):
        variances = np.diag(x["S"]) / x["n"]
        fits = [np.diag(variances), variances.mean() * np.eye(len(variances))]
        full, restricted = (loglik(fit, x["S"], x["n"]) for fit in fits)
        assert np.exp(full - restricted) == pytest.approx(x["LR"])


@pytest.mark.parametrize("name", ["shared-vs-separate", "common-vs-separate-variances"])
def test_the_gain_from_separate_groups_agrees_with_scipy(name):
    for x in map(floats, sample(name)):
        groups = [(x["S_1"], x["n_1"]), (x["S_2"], x["n_2"])]
        pooled = (x["S_1"] + x["S_2"]) / (x["n_1"] + x["n_2"])
        gain = sum(loglik(S / n, S, n) - loglik(pooled, S, n) for S, n in groups)
        assert gain == pytest.approx(x["G"])


def test_a_log_likelihood_and_a_scatter_agree_with_scipy_and_numpy():
    for x in map(floats, sample("loglik-at-covariance")):
        assert loglik(x["Sigma"], x["S"], x["n"]) == pytest.approx(x["l"])
    for x in map(floats, sample("scatter-from-points")):
        assert np.cov(x["X"].T, bias=True) == pytest.approx(x["Sigma"])


def test_the_break_even_size_agrees_with_a_search():
    for x in map(floats, sample("break-even-size")):
        T = x["T"]
        gains = ((n, loglik(T, n * T, n) - loglik(np.diag(np.diag(T)), n * T, n)) for n in count(2))
        assert next(n for n, gain in gains if gain > 1) == x["N"]


def test_the_break_even_size_does_not_hang_on_a_fourth_digit():
    for a, b, c in bank.find_family("break-even-size").grid["estimate"]:
        assert 0.05 < 2 / np.log(a * b / (a * b - c * c)) % 1 < 0.95


def test_the_mixtures_agree_with_scipy():
    for x in map(floats, sample("valid-comparison")):
        terms = stats.norm.pdf([[x["x_1"]], [x["x_2"]]], loc=[0, x["d"]]) * [x["w"], 1 - x["w"]]
        assert terms.sum(axis=1).prod() / np.diag(terms).prod() == pytest.approx(x["R"])
    for x in map(floats, sample("collapsing-component")):
        peak = stats.multivariate_normal(cov=x["Sigma"]).pdf(np.zeros(len(x["Sigma"])))
        assert x["w"] * peak == pytest.approx(x["h"])


@pytest.mark.parametrize(
    ("name", "point", "part", "right"),
    [
        ("collapsing-component", {"powers": (1, 1)}, "limit", "grows without bound"),
        ("collapsing-component", {"powers": (1, -1)}, "limit", "never changes"),
        ("collapsing-component", {"powers": (1, -2)}, "limit", "fades to 0"),
        ("valid-comparison", {"first": "classified", "second": "classified"}, "valid", "equal"),
        ("chi-square-applies", {"flaw": "boundary"}, "applies", "on the boundary"),
        ("aic-and-bic", {"band": 1}, "favoured", "Only AIC"),
        ("first-wrong-step-likelihood", {"slip": "unbiased"}, "line", "Line 1"),
        ("first-wrong-step-likelihood", {"slip": "spherical"}, "line", "Line 2"),
        ("first-wrong-step-likelihood", {"slip": "n-for-half-n"}, "line", "Line 3"),
        ("first-wrong-step-likelihood", {"slip": "base-10"}, "line", "Line 4"),
        ("first-wrong-step-likelihood", {"slip": "p-squared"}, "line", "Line 5"),
        ("first-wrong-step-likelihood", {"slip": "none"}, "line", "None"),
    ],
)
def test_the_right_option_follows_the_setting(name, point, part, right):
    (option,) = right_options(at(name, **point), part)
    assert right in option


@pytest.mark.parametrize(
    ("setting", "relation"),
    [((2, 2), "Each allows"), ((2, 1), "EEE allows all"), ((1, 2), "VII allows all")],
)
def test_nesting_depends_on_the_dimension_and_the_number_of_groups(setting, relation):
    problem = at("nested-or-not", first="VII", second="EEE", setting=setting)
    assert right_options(problem, "relation").pop().startswith(relation)


@pytest.mark.parametrize(
    ("name", "item", "part", "typed", "slip"),
    [
        ("full-vs-diagonal", "example 2", "ratio", "81/256", "inverted"),
        ("full-vs-diagonal", "example 2", "ratio", "1.15", "left-as-log"),
        ("full-vs-diagonal", "example 2", "ratio", "(4/3)^8", "n-for-half-n"),
        ("full-vs-diagonal", "example 2", "full", "[[16,8],[8,16]]/7", "unbiased"),
        ("shared-vs-separate", "example 1", "ratio", "90.0", "rounded-early"),
        ("shared-vs-separate", "example 1", "gain", "1.938", "base-10"),
        ("shared-vs-separate", "example 1", "added", "4", "p-squared"),
        ("common-vs-separate-variances", "example 3", "aic", "2.46", "aic-sign"),
        ("common-vs-separate-variances", "example 3", "aic", "6.46", "aic-sign"),
        ("count-parameters", "question 2", "count", "16", "p-squared"),
        ("added-parameters", "question 3", "added", "9", "total-for-added"),
    ],
)
def test_a_slip_is_named(name, item, part, typed, slip):
    verdict = lesson(name, item).check({part: typed})[part]
    assert (verdict.verdict, verdict.slip) == ("incorrect", slip)


@pytest.mark.parametrize(
    ("name", "point", "answers"),
    [
        ("added-parameters", {"p": 2, "K": 3}, {"shared": "4", "added": "8"}),
        ("model-count", {"model": "VVV", "p": 2, "K": 3}, {"count": "12", "total": "18"}),
        (
            "scatter-from-points",
            {"pair": ((1, 0), (2, 1)), "third": (-1, -2), "centre": (3, 4)},
            {"mean": "[4, 4]", "scatter": "[[14,2],[2,6]]", "estimate": "[[3.5,.5],[.5,1.5]]"},
        ),
        ("count-formula", {"pair": ("EEI", "VVV")}, {"formula": "K p^2", "added": "K p^2 - p"}),
        (
            "full-vs-diagonal",
            {"n": 8, "a": 2, "b": 2, "c": 1},
            {"diagonal": "diag(3, 2)", "ratio": "16"},
        ),
        (
            "common-vs-separate-variances",
            {"m": 10, "unit": 1, "roots": (1, 2)},
            {"common": "50/18", "gain": "10 ln(25/18)", "aic": "-4.57"},
        ),
        (
            "shared-vs-separate",
            {"m": 10, "scales": (1, 4)},
            {"pooled": "5I", "gain": "10 ln(25/4)", "ratio": "6.25^10"},
        ),
        (
            "spherical-vs-diagonal",
            {"n": 4, "variances": (1, 3)},
            {"variance": "4", "ratio": "(16/3)^2"},
        ),
        (
            "break-even-size",
            {"n": 10, "estimate": (5, 5, 2)},
            {"gain": "ln(25/21)", "aic": "-1.49", "size": "6"},
        ),
    ],
)
def test_sound_work_on_a_wrong_answer_is_carried(name, point, answers):
    first, *later = (verdict.verdict for verdict in at(name, **point).check(answers).values())
    assert (first, set(later)) == ("incorrect", {"carried"})


def test_a_harmless_rounding_is_no_slip():
    # Here the gain is 1.88001, so only rounding it to one place changes the ratio.
    ratio = at("full-vs-diagonal", n=8, a=3, b=8, c=3).parts[-1]
    early = [slip.formula for slip in ratio.slips if slip.name == "rounded-early"]
    assert early == ["exp(round(log(LR), 1))"]


def test_a_formula_is_keyed_as_a_lecturer_writes_it_and_accepted_in_any_form():
    problem = at("count-formula", pair=("EEE", "VVV"))
    assert [part.answer for part in problem.parts] == ["K*p*(p + 1)/2", "(K - 1)*p*(p + 1)/2"]
    assert problem.check({"added": "(K-1)(p^2+p)/2"})["added"].verdict == "correct"


def test_an_answer_written_by_hand_must_be_the_key():
    @author.family("Half", topic="likelihood", level="easy", version=1, n=[4])
    def half(q, n):
        q.given("Let $n = {n}$.")
        q.ask("h", "Find half of $n$.", means="2*h = n", key=2, answer="{n}/3")

    with pytest.raises(ec.ExactcovError, match="4/3 is not the key, 2"):
        half.at(0)

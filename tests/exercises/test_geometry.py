"""The geometry families against the lesson's numbers, NumPy, and what students type."""

from collections import Counter
from itertools import islice

import numpy as np
import pytest

import exactcov as ec
from exactcov import bank, tutor
from exactcov.exact import Matrix, decimal
from exactcov.tutor.problem import page


def lesson(item):
    (problem,) = [
        family.pinned(pin)
        for family in ec.families()
        for pin in family.pins
        if pin.item == f"geometry {item}"
    ]
    return problem


def sample(name, size=12):
    family = bank.find_family(name)
    return list(islice(filter(None, map(family.at, family.order("geometry"))), size))


def floats(value):
    if isinstance(value, Matrix):
        return np.squeeze([[floats(x) for x in row] for row in value.rows])
    return float(decimal(value, 15))


def numbers(problem):
    """The givens and the keys, by symbol."""
    scope = page.with_keys(page.given_scope(problem), problem.parts)
    return {name: floats(value) for name, value in scope.items() if name not in problem.unknowns}


def right_options(problem):
    (part,) = [part for part in problem.parts if part.options]
    return {option.text for option in part.options if option.letter in tutor.chosen(part)}


def verdicts(problem, **answers):
    return [v.slip or v.verdict for v in problem.check(answers).values()]


def volume(Sigma):
    return np.linalg.det(Sigma) ** (1 / len(Sigma))


def spectrum(Sigma):
    return np.linalg.eigvalsh(Sigma)[::-1]


def ratio(Sigma):
    return np.sqrt(np.linalg.cond(Sigma))


def turn(angle):
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


@pytest.mark.parametrize(
    ("item", "answers", "shown"),
    [
        (
            "example 1",
            {"volume1": "1", "volume2": "4", "radii": "2", "content": "4"},
            ["det(Sigma_2) = 4*4 = 16", "= I(2)", "= sqrt(c)", "= 2*sqrt(c)"],
        ),
        (
            "example 2",
            {"volume": "2", "shape1": "diag(2, 1/2)", "shape2": "diag(3, 1/3)", "ratios": "2, 3"},
            ["det(Sigma_1) = 4*1 = 4", "(2/3) = 4"],
        ),
        (
            "example 3",
            {"volume1": "2", "shape": "diag(2, 1/2)", "covariance": "[[5/2, 3/2], [3/2, 5/2]]"},
            ["det(Sigma_2) = 25/4 - 9/4 = 4"],
        ),
        ("question 2", {"volume": "3"}, ["27^(1/3) = 3"]),
        ("question 3", {"example": "diag(6, 2/3)"}, ["det(Sigma_1) = 4*1 = 4"]),
        ("question 4", {"lengths": "2"}, ["sqrt(k) = 2"]),
    ],
)
def test_the_textbook_has_the_numbers_of_the_lesson(item, answers, shown):
    problem = lesson(item)
    assert verdicts(problem, **answers) == ["correct"] * len(answers)
    working = "\n".join(step.claim or "" for step in problem.steps)
    assert [text for text in shown if text not in working] == []


def test_equal_volume_fixes_the_area_and_nothing_else():
    assert right_options(lesson("question 1")) == {"They enclose the same area."}


def test_equal_orientation_leaves_volume_and_shape_free():
    problem = lesson("question 5")
    assert right_options(problem) == {"They differ in their volumes and in their shapes."}
    assert verdicts(problem, example="[[10, 9], [9, 10]]") == ["correct"]
    for wrong in ("[[10, 2], [2, 10]]", "[[2, -1], [-1, 2]]", "diag(5, 1)", "3I", "[[1,2],[2,1]]"):
        assert verdicts(problem, example=wrong) == ["incorrect"]


def decomposition(x):
    return {
        "lambda": volume(x["Sigma"]),
        "A": np.diag(spectrum(x["Sigma"])) / volume(x["Sigma"]),
    }


def multiplied_back(x):
    return decomposition(x) | {"Sigma": x["lambda"] * x["D"] @ x["A"] @ x["D"].T}


def long_axis(Sigma):
    first, second = np.linalg.eigh(Sigma)[1][:, -1]
    return np.array([1, second / first])


WITNESSES = {
    "volume-from-determinant": lambda x: {"d": x["lambda"] ** x["p"], "t": x["a"] * x["lambda"]},
    "decompose-diagonal": multiplied_back,
    "decompose-2x2": multiplied_back,
    "decompose-3x3": multiplied_back,
    "irrational-eigenvalues": lambda x: decomposition(x) | {"m": long_axis(x["Sigma"])[1]},
    "compose-covariance": lambda x: {
        "lambda_1": volume(x["Sigma_2"]),
        "Sigma_2": turn(x["theta"]) @ x["Sigma_1"] @ turn(-x["theta"]),
    },
    "axis-ratio": lambda x: {"r": ratio(x["Sigma"]), "a": x["b"] * ratio(x["Sigma"])},
    "semiaxes-and-directions": lambda x: {
        "s": np.sqrt(x["c"] * spectrum(x["Sigma"])),
        "v": x["v"][0] * long_axis(x["Sigma"]),
    },
    "scaling-the-volume": lambda x: {"s": x["s_0"] * x["k"] ** 0.5, "F": x["k"] ** (x["p"] / 2)},
    "area-and-volume-ratios": lambda x: {
        "f": np.sqrt(x["Sigma_2"][0, 0] / x["Sigma_1"][0, 0]),
        "F": np.sqrt(np.linalg.det(x["Sigma_2"]) / np.linalg.det(x["Sigma_1"])),
    },
    "equal-determinants": lambda x: {
        "lambda": volume(x["Sigma_2"]),
        "r": [ratio(x["Sigma_1"]), ratio(x["Sigma_2"])],
    },
    "equal-volume-other-shape": lambda x: {"lambda_1": volume(x["Sigma_2"])},
    "inside-or-outside": lambda x: {
        "P": np.linalg.inv(x["Sigma"]),
        "m": (x["x"] - x["mu"]) @ np.linalg.solve(x["Sigma"], x["x"] - x["mu"]),
    },
}


@pytest.mark.parametrize("name", WITNESSES)
def test_keys_agree_with_numpy(name):
    for problem in sample(name):
        stored = numbers(problem)
        for symbol, expected in WITNESSES[name](stored).items():
            assert np.allclose(stored[symbol], expected), (problem.id, symbol)


def shared_parts(problem):
    x = numbers(problem)
    first, second = x["Sigma_1"], x["Sigma_2"]
    return {
        "volume": np.isclose(volume(first), volume(second)),
        "shape": np.isclose(ratio(first), ratio(second)),
        "orientation": np.allclose(first @ second, second @ first),
    }


def test_what_is_shared_agrees_with_numpy():
    for problem in sample("what-is-shared", 30):
        said = {text.partition(":")[0].lower() for text in right_options(problem)}
        assert said == {part for part, equal in shared_parts(problem).items() if equal}


def test_a_picture_shows_what_its_key_says():
    for problem in sample("match-the-picture", 30):
        (said,) = right_options(problem)
        assert shared_parts(problem) == {
            part: f"equal {part}" in said.lower() for part in ("volume", "shape", "orientation")
        }


@pytest.mark.parametrize(
    ("name", "answers"), [("inside-or-outside", 3), ("first-wrong-step-geometry", 6)]
)
def test_answers_in_a_fixed_order_come_up_evenly(name, answers):
    counts = Counter(problem.parts[-1].answer for problem in sample(name, 40 * answers))
    assert len(counts) == answers
    assert min(counts.values()) >= 25


@pytest.mark.parametrize(
    ("item", "answers", "expected"),
    [
        ("question 2", {"volume": "sqrt(27)"}, ["square-root"]),
        ("question 2", {"volume": "9", "entry": "2/3"}, ["divided", "carried"]),
        (
            "question 4",
            {"lengths": "4", "semiaxis": "12", "content": "16"},
            ["variance-for-length", "carried", "carried"],
        ),
        ("example 1", {"radii": "0.5"}, ["inverted"]),
        (
            "example 1",
            {"volume1": "1", "volume2": "16", "radii": "4"},
            ["correct", "no-root", "carried"],
        ),
        ("example 2", {"volume": "4", "shape1": "diag(1, 0.25)"}, ["no-root", "carried"]),
        ("example 2", {"shape1": "diag(5, 1/5)", "ratios": "5, 3"}, ["incorrect", "carried"]),
        ("example 2", {"ratios": "(4, 9)"}, ["variance-for-length"]),
        ("example 3", {"covariance": "[2.5 -1.5; -1.5 2.5]"}, ["clockwise"]),
        (
            "example 3",
            {"shape": "diag(4, 1)", "covariance": "[5 3; 3 5]"},
            ["not-normalised", "carried"],
        ),
        ("question 3", {"example": "diag(1, 4)"}, ["incorrect"]),
        ("question 3", {"example": "2I"}, ["correct"]),
    ],
)
def test_slips_are_named_and_errors_are_carried(item, answers, expected):
    assert verdicts(lesson(item), **answers) == expected


def test_an_orientation_may_change_signs_and_follows_an_unsorted_shape():
    family = bank.find_family("decompose-2x2")
    problem = next(
        problem
        for problem in map(family.sketch, range(family.size))
        if problem.givens["Sigma"] == "[[5, 3], [3, 5]]"
    )
    assert verdicts(problem, orientation="[[-1, 1], [-1, -1]]/sqrt(2)") == ["correct"]
    assert verdicts(problem, orientation="[[0.707, -0.707], [0.707, 0.707]]") == ["rounded"]
    assert verdicts(problem, orientation="[[1, -1], [1, 1]]") == ["incorrect"]
    swapped = verdicts(problem, shape="diag(1/2, 2)", orientation="[[1, 1], [-1, 1]]/sqrt(2)")
    assert swapped == ["increasing", "carried"]

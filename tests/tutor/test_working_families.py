"""Workings made mechanically from every family: its solution, its slips, and changed numbers."""

from pathlib import Path

import pytest

import exactcov as ec
from exactcov.claims import same_value
from exactcov.notation import Chain, Number, formula, to_text
from exactcov.notation import Product as Times
from exactcov.tutor import key_value, slip_values
from exactcov.tutor.problem.page import shape
from exactcov.writing import express

FOLDER = Path(__file__).parents[2] / "exercises"
FAMILIES = sorted(path.stem.replace("_", "-") for path in FOLDER.glob("[a-z]*.py"))


@pytest.fixture(params=FAMILIES)
def problems(request):
    return [ec.generate(request.param, seed=seed) for seed in range(3)]


def solution(problem):
    return [step.claim for step in problem.steps if step.claim]


def answers(problem):
    return [
        f"({part.letter}) {part.answer}" if part.options else f"{part.symbol} = {part.answer}"
        for part in problem.parts
    ]


def test_the_answers_alone_are_correct(problems):
    for problem in problems:
        report = problem.check_working("\n".join(answers(problem)))
        assert report.verdict == "correct", (problem.id, report)
        assert report.reached == tuple(part.name for part in problem.parts), (problem.id, report)


def test_the_worked_solution_is_correct(problems):
    for problem in problems:
        report = problem.check_working("\n".join(solution(problem) + answers(problem)))
        assert report.verdict == "correct", (problem.id, report.feedback, solution(problem))


def test_each_slip_is_named_under_the_parts_symbol(problems):
    for problem in problems:
        for part in (part for part in problem.parts if part.kind == "value"):
            for value in slip_values(problem, part).values():
                key, text = key_value(problem, part), to_text(express(value))
                if shape(value) == shape(key) and not same_value(value, key):
                    report = problem.check_working(f"{part.symbol} = {text}")
                    advice = problem.check({part.name: text})[part.name].feedback
                    assert report.verdict != "correct"
                    assert advice in report.feedback, (problem.id, text, report)


@pytest.mark.parametrize("label", ["my thing = ", "zz = ", "so we get ", ""])
def test_a_slip_under_any_name_is_never_correct(problems, label):
    for problem in problems[:1]:
        for place, part in enumerate(problem.parts):
            for value in slip_values(problem, part).values() if part.kind == "value" else []:
                keys = [key_value(problem, x) for x in problem.parts if x.symbol]
                if not any(same_value(value, key) for key in keys):
                    lines = [*answers(problem)[:place], label + to_text(express(value))]
                    report = problem.check_working("\n".join(lines))
                    assert report.verdict != "correct", (problem.id, lines, report)


def test_a_wrong_option_is_false(problems):
    for problem in problems:
        for part in problem.parts:
            for option in (x for x in part.options if x.letter not in part.answer):
                report = problem.check_working(f"({part.letter}) the answer is {option.letter}")
                assert report.first_false, (problem.id, option.letter)


def test_a_changed_step_is_found_on_its_line(problems):
    for problem in problems:
        steps = solution(problem)
        for place, claim in enumerate(map(formula, steps)):
            if (
                not isinstance(claim, Chain)
                or len(claim.terms) < 3
                or "=" not in claim.relations[-1]
            ):
                continue
            changed = Chain(
                (*claim.terms[:-1], Times(Number("3"), claim.terms[-1])), claim.relations
            )
            if set(to_text(claim.terms[-1])) <= set("[0, ]"):
                continue
            report = problem.check_working("\n".join([*steps[:place], to_text(changed)]))
            assert report.first_false and report.first_false.number == place + 1, (
                problem.id,
                to_text(changed),
                report.feedback,
            )

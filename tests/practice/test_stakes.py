"""Nothing is paid for twice, and what is announced is what is then paid."""

import re
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from exactcov import bank
from exactcov.practice import OWNER, Event, Progress


def solve(practice, problem):
    for part in problem.parts:
        practice.answer(problem, part, part.answer)


def percentages(words):
    return [int(number) for number in re.findall(r"(\d+)%", words)]


@pytest.mark.parametrize("tries", [["7/2", "7 / 2", " 7/2 "], ["7/2", "5", "7/2", "5", "7/2"]])
def test_a_wrong_answer_is_paid_for_once(practice, problem, tries):
    for text in tries:
        assert practice.answer(problem, problem.parts[2], text).verdict == "incorrect"
    attempt = practice.attempt(problem)
    assert attempt.worth("ratio") == (0.25 if "5" in tries else 0.5)
    assert attempt.answers()["ratio"].answer == tries[-1]


def test_a_wrong_choice_is_paid_for_once_however_it_is_spelt(practice):
    problem = bank.find_family("what-a-constraint-fixes").draw(1)
    for text in ["all", "all of the above", ", ".join(o.letter for o in problem.parts[0].options)]:
        assert practice.answer(problem, problem.parts[0], text).verdict == "incorrect"
    assert practice.attempt(problem).worth(problem.parts[0].name) == 0.5


def test_a_score_of_format_1_keeps_what_it_was_charged(practice, problem):
    for action, text in [*(("incorrect", x) for x in "353"), ("correct", "256/81")]:
        event = Event(0, problem.family, problem.id, action, "ratio", 1 / 3, text)
        practice.progress.record(OWNER, event)
    assert practice.attempt(problem).credit("ratio") == 0.125


def test_a_hint_is_paid_for_once_and_none_is_passed_over(practice, problem):
    ratio = problem.parts[2]
    assert [practice.hint(problem, ratio, seen) for seen in (7, 0, 0)] == [ratio.hints[0]] * 3
    assert practice.attempt(problem).worth("ratio") == 0.8


def test_the_solutions_price_is_stated_in_mastery(practice, problem):
    for index in range(3):
        solve(practice, practice.find_problem(f"steady-example.1.{index}"))
    assert percentages(practice.stakes(problem).of_solution) == [0, 88, 44]
    solve(practice, problem)
    assert not practice.stakes(problem).solution_lowers_mastery


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["hint", "wrong", "right"]))))
def test_what_is_announced_is_what_is_paid(practice, problem, tmp_path_factory, steps):
    with Progress(tmp_path_factory.mktemp("stakes") / "progress") as progress:
        practice = replace(practice, progress=progress)
        solve(practice, practice.find_problem("steady-example.1.0"))
        for k, (place, step) in enumerate(steps):
            part, stakes = problem.parts[place], practice.stakes(problem)
            told = percentages(stakes.of_part(part))
            if step == "hint":
                practice.hint(problem, part, stakes.attempt.hints(part.name))
            else:
                wrong = f"({part.answer})*({-7 - k})"
                practice.answer(problem, part, part.answer if step == "right" else wrong)
            at = {"right": 0, "wrong": 1, "hint": 2}[step]
            due = told[at] if at < len(told) else told[0]
            assert 100 * practice.attempt(problem).worth(part.name) == pytest.approx(due, abs=0.51)
        foreseen = practice.stakes(problem).mastery_if_revealed
        practice.reveal(problem)
        assert [r.mastery for r in practice.standings() if r.problems] == [foreseen]


def test_a_verdict_that_rested_on_an_earlier_answer_goes_with_it(practice, problem):
    full, _, ratio = problem.parts

    def after(part, text):
        verdict = practice.answer(problem, part, text).verdict
        return verdict, practice.attempt(problem).is_outdated(problem, ratio)

    assert after(ratio, "4^4") == ("incorrect", False)
    assert after(full, "[[2, 1], [1, 1]]") == ("incorrect", True)
    assert after(ratio, "4^4") == ("carried", False)
    assert after(full, full.answer) == ("correct", True)
    assert after(ratio, "4^4") == ("incorrect", False)
    assert practice.attempt(problem).credit("ratio") == 0.5


def test_asking_twice_restarts_one_problem_and_never_a_half_done_one(practice):
    ids = [f"steady-example.1.{index}" for index in range(6)]
    first, *rest = map(practice.find_problem, ids)
    practice.hint(first, first.parts[0], 0)
    for problem in rest:
        practice.reveal(problem)
    assert practice.next_problem(1, "steady-example") == first
    assert practice.attempt(first).hints("full") == 1
    assert [practice.next_problem(k, "steady-example", first.id).id for k in (1, 2)] == [ids[1]] * 2
    assert practice.next_problem(3, "steady-example", ids[1]) == first
    assert [event.action for event in practice.progress.events(OWNER)].count("restart") == 1

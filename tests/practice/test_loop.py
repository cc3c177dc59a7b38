import re
from dataclasses import replace

import pytest

from exactcov.author import Sheet, family
from exactcov.errors import InputError
from exactcov.practice import Event, by_topic

DAY = 86_400


def doubling(name, topic="geometry", sizes=range(2, 40)):
    def write(q: Sheet, k: int) -> None:
        q.given("A variance is $v = {v}$.", v=k)
        q.ask("w", "Find $w$, its double.", means="w - v = v")
        q.hints("Add it to itself.", "Or multiply.")
        q.step("w = 2*v = {w}", why="Double it.")

    write.__name__ = name
    return family(name, topic=topic, level="easy", version=1, k=sizes)(write)


class Student:
    """Practises families of one easy part, under a clock that the test moves."""

    def __init__(self, practice, families):
        self.now = 0.0
        self.practice = replace(practice, families=tuple(families), clock=lambda: self.now)

    def does(self, choice=None, *, right=True):
        self.now += 1
        problem = self.practice.next_problem("seed", choice)
        if right:
            self.practice.answer(problem, problem.parts[0], problem.parts[0].answer)
        else:
            self.practice.reveal(problem)
        return problem

    def standing(self, name):
        return next(record for record in self.practice.standings() if record.family == name)


@pytest.fixture
def student(practice):
    return Student(practice, [doubling(name) for name in "abcdefghij"])


def test_a_wrong_answer_is_named_and_halves_the_credit_once(practice, problem):
    ratio = problem.parts[2]
    for _ in range(2):
        verdict = practice.answer(problem, ratio, "(3/4)^4")
    assert (verdict.verdict, verdict.slip) == ("incorrect", "inverted")
    assert practice.answer(problem, ratio, "256/81").verdict == "correct"
    assert practice.attempt(problem).credit("ratio") == 0.5


@pytest.mark.parametrize(
    "text", ["", "3 or 4", "(1 +", "4/0", "[[1, 2], [3, 4]]", "LR", "1" * 9999]
)
def test_unreadable_and_unfinished_answers_cost_nothing(practice, problem, text):
    assert practice.answer(problem, problem.parts[2], text).verdict in ("unreadable", "unfinished")
    assert practice.attempt(problem).events == ()


def test_a_rounded_answer_to_an_exact_part_is_not_yet_right_and_costs_nothing(practice, problem):
    exact = replace(problem.parts[2], accepts_rounded=False)
    strict = replace(problem, parts=(*problem.parts[:2], exact))
    assert practice.answer(strict, exact, "3.16").verdict == "unfinished"
    assert practice.attempt(strict).events == ()
    assert practice.answer(problem, problem.parts[2], "3.16").verdict == "rounded"
    assert practice.attempt(problem).credit("ratio") == 1


def test_an_error_is_carried_from_the_students_earlier_answer(practice, problem):
    full, _, ratio = problem.parts
    assert practice.answer(problem, full, "[[2, 1], [1, 1]]").verdict == "incorrect"
    assert practice.answer(problem, ratio, "4^4").verdict == "carried"
    assert practice.attempt(problem).score == pytest.approx(1 / 3)


def test_hints_come_one_at_a_time_and_each_costs_a_fifth(practice, problem):
    ratio = problem.parts[2]
    hints = [practice.hint(problem, ratio, seen) for seen in range(len(ratio.hints) + 2)]
    assert hints == [*ratio.hints, None, None]
    practice.answer(problem, ratio, "256/81")
    assert practice.attempt(problem).credit("ratio") == pytest.approx(0.8 ** len(ratio.hints))


def test_only_answers_given_before_the_solution_earn_credit(practice, problem):
    full, _, ratio = problem.parts
    practice.answer(problem, full, full.answer)
    practice.reveal(problem)
    assert practice.answer(problem, ratio, ratio.answer).verdict == "correct"
    assert practice.answer(problem, full, "I").verdict == "incorrect"
    assert [practice.attempt(problem).credit(part.name) for part in problem.parts] == [1, 0, 0]


def test_a_problem_left_halfway_is_offered_again(practice, problem):
    assert list(practice.unfinished()) == []
    practice.answer(problem, problem.parts[0], problem.parts[0].answer)
    assert list(practice.unfinished()) == [problem]
    practice.reveal(problem)
    assert list(practice.unfinished()) == []


def test_three_faultless_problems_master_a_family(student):
    stages = []
    for _ in range(3):
        student.does("a")
        stages.append((student.standing("a").stage, student.standing("a").mastery))
    assert stages == [("learning", 0.5), ("learning", 0.75), ("mastered", 0.875)]
    (topic,) = by_topic(student.practice.standings())
    assert (topic.mastered, topic.mastery) == (1, 0.0875)


def test_a_weak_family_comes_back_before_one_that_went_well(student):
    student.does("a")
    student.does("b", right=False)
    assert [student.does().family for _ in range(6)] == ["c", "d", "b", "e", "f", "a"]


def test_passing_over_problems_visits_every_family_and_solving_one_returns_to_the_first(student):
    passed = ["a"]
    for _ in range(10):
        passed.append(student.practice.next_problem("seed", after=passed[-1]).family)
    assert "".join(passed) == "abcdefghija"
    student.does("f")
    assert student.practice.next_problem("seed", after="f").family == "a"


def test_a_finished_problem_is_summed_up(practice, problem):
    practice.hint(problem, problem.parts[0], 0)
    for part in problem.parts:
        assert practice.stakes(problem).summary == ""
        practice.answer(problem, part, part.answer)
    assert re.findall(r"\d+%", practice.stakes(problem).summary) == ["93%", "47%"]


def test_a_mastered_family_rests_for_days_and_then_for_longer(student):
    def due_after(days):
        student.now += days * DAY
        return student.standing("a").due

    for _ in range(3):
        student.does("a")
    assert "a" not in {student.does().family for _ in range(12)}
    assert [due_after(2), due_after(2)] == [False, True]
    student.does("a")
    assert [due_after(4), due_after(3)] == [False, True]


def test_no_problem_repeats_until_all_are_seen_and_a_fresh_memory_earns_nothing(practice):
    student = Student(practice, [doubling("a", sizes=[2, 3, 4])])
    first = [student.does(right=False).id for _ in range(3)]
    assert len(set(first)) == 3
    assert student.does().id == first[0]
    assert student.standing("a").mastery == 0
    student.now += 2 * DAY
    assert student.does().id == first[1]
    assert student.standing("a").mastery == 0.5


def test_a_topic_is_kept_to_and_a_misspelt_one_is_named(practice):
    student = Student(practice, [doubling("a"), doubling("b", "likelihood")])
    assert {student.does("likelihood").family for _ in range(3)} == {"b"}
    with pytest.raises(InputError, match="nearest name is 'geometry'"):
        student.does("geometri")


@pytest.mark.parametrize("old_id", ["gone.1.5", "steady-example.999.5"])
def test_the_record_of_a_problem_that_has_gone_is_kept_and_passed_over(practice, old_id):
    event = Event(0, old_id.split(".")[0], old_id, "incorrect", "x", 1, "5")
    practice.progress.record(practice.student, event)
    assert list(practice.unfinished()) == []
    assert len(practice.standings()) == len(practice.families)
    assert practice.progress.events(practice.student) == [event]

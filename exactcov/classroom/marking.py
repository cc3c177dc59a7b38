"""Marking one attempt: the instructor's decisions, spreadsheet damage, then the checker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from exactcov.classroom.damage import damage, serial_date, with_zeros
from exactcov.classroom.gradebook import Credit, Mark
from exactcov.classroom.responses import Submission
from exactcov.classroom.review import Decision, Decisions, ReviewItem
from exactcov.errors import InputError
from exactcov.tutor import Part, Problem, Student, Verdict


@dataclass(frozen=True, slots=True)
class Marked:
    submission: Submission
    parts: dict[str, Mark]
    review: list[ReviewItem]


def mark_attempt(
    student: Student,
    problems: Sequence[Problem],
    submission: Submission,
    credit: Credit,
    decisions: Decisions,
) -> Marked:
    marked = Marked(submission, {}, [])
    for problem in problems:
        items = {part.label: _item(student, problem, part, submission) for part in problem.parts}
        decided = {label: decisions.about(item) for label, item in items.items()}
        answers = {label: _answer(item, decided[label]) for label, item in items.items()}
        verdicts = _verdicts(problem, answers)
        for part in problem.parts:
            answer, verdict = answers[part.label], verdicts.get(part.label)
            decision = decided[part.label]
            spoilt = None if verdict else damage(answer)
            corrected = decision and decision.corrected_answer
            if verdict and verdict.verdict == "incorrect" and not corrected:
                spoilt = _misstored(problem, part, answers, submission)
            mark = _mark(part, answer, Verdict("unreadable", spoilt) if spoilt else verdict, credit)
            marked.parts[part.label] = mark = _overridden(mark, decision) if decision else mark
            if mark.score is None:
                reason = "spreadsheet" if spoilt else mark.verdict
                marked.review.append(
                    replace(items[part.label], reason=reason, message=mark.feedback)
                )
    return marked


def _item(student: Student, problem: Problem, part: Part, submission: Submission) -> ReviewItem:
    return ReviewItem(
        id=student.id,
        name=student.name,
        part=part.label,
        answer=submission.answers.get(part.label, ""),
        key=part.answer,
        max=part.marks,
        row=submission.row,
        code=problem.id,
    )


def _answer(item: ReviewItem, decision: Decision | None) -> str:
    return (decision and decision.corrected_answer) or item.answer


def _verdicts(problem: Problem, answers: dict[str, str]) -> dict[str, Verdict]:
    """The parts of a problem are checked together, so that an error can be carried."""
    intact = {label: answer for label, answer in answers.items() if answer and not damage(answer)}
    try:
        return problem.check(intact) if intact else {}
    except Exception as error:  # whatever goes wrong here, the rest of the class is marked
        failure = Verdict("undecided", f"The checker failed ({type(error).__name__}).")
        if len(intact) == 1:
            return dict.fromkeys(intact, failure)
    alone = {label: _verdicts(problem, {label: answer})[label] for label, answer in intact.items()}
    # Alone, a carried error would pass for a wrong answer.
    return {label: failure if v.verdict == "incorrect" else v for label, v in alone.items()}


def _misstored(
    problem: Problem, part: Part, answers: dict[str, str], submission: Submission
) -> str | None:
    """A sentence if a wrong number may be what a spreadsheet made of a better answer."""
    answer = answers[part.label]
    if part.accepts_rounded and part.label in submission.numbers and (typed := with_zeros(answer)):
        verdict = _verdicts(problem, answers | {part.label: typed})[part.label].verdict
        if verdict in ("rounded", "carried"):
            return f"A spreadsheet drops final zeros. Typed as {typed}, this would be {verdict}."
    return serial_date(answer)


def _mark(part: Part, answer: str, verdict: Verdict | None, credit: Credit) -> Mark:
    if verdict is None:
        return Mark("blank", Fraction(0), part.marks)
    score = credit.score(part, verdict.verdict)
    return Mark(verdict.verdict, score, part.marks, answer, verdict.feedback, verdict.slip)


def _overridden(mark: Mark, decision: Decision) -> Mark:
    if decision.score is not None:
        if not 0 <= decision.score <= mark.max:
            raise InputError(f"{decision.source}: the score must be from 0 to {mark.max}.")
        return replace(mark, score=decision.score, feedback=decision.comment, overridden=True)
    feedback = f"{mark.feedback} {decision.comment}".strip()
    return replace(mark, feedback=feedback, overridden=bool(decision.corrected_answer))

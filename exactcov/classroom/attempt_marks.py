"""Marking one attempt: the instructor's decisions, spreadsheet damage, then the checker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from exactcov.classroom.attempts import Work
from exactcov.classroom.damage import damage, serial_date, with_zeros
from exactcov.classroom.decisions import Decisions
from exactcov.classroom.gradebook import Credit, Mark
from exactcov.classroom.responses import Submission
from exactcov.classroom.review import Decision, ReviewItem
from exactcov.errors import InputError
from exactcov.problems import Problem
from exactcov.tutor import Part, Student, Verdict
from exactcov.tutor.problem.worth import shown


@dataclass(frozen=True, slots=True)
class Marked:
    work: Work
    parts: dict[str, Mark]
    items: list[ReviewItem]  # every part, as a decision would name it
    review: list[ReviewItem]


def mark_attempt(
    student: Student, problems: Sequence[Problem], work: Work, credit: Credit, decisions: Decisions
) -> Marked:
    marked = Marked(work, {}, [], [])
    for problem in problems:
        items = {part.label: _item(student, problem, part, work) for part in problem.parts}
        marked.items.extend(items.values())
        decided = {label: decisions.about(item) for label, item in items.items()}
        answers = {label: _answer(item, decided[label]) for label, item in items.items()}
        verdicts = verdicts_of(problem, answers)
        for part in problem.parts:
            answer, verdict = answers[part.label], verdicts.get(part.label)
            decision, origin = decided[part.label], work.origin(part.label)
            if verdict and verdict.verdict == "incorrect" and origin is not work:
                verdict = _carried_then(problem, part, answer, origin) or verdict
            spoilt = None if verdict else damage(answer)
            corrected = decision and decision.corrected_answer
            if verdict and verdict.verdict == "incorrect" and not corrected:
                spoilt = _misstored(problem, part, answers, origin.submission)
            mark = _mark(part, answer, Verdict("unreadable", spoilt) if spoilt else verdict, credit)
            mark = replace(mark, row=items[part.label].row if answer else None)
            marked.parts[part.label] = mark = _overridden(mark, decision) if decision else mark
            if mark.score is None:
                reason = "spreadsheet" if spoilt else mark.verdict
                message = spoilt or (verdict.feedback if verdict else "")
                marked.review.append(replace(items[part.label], reason=reason, message=message))
    return marked


def _item(student: Student, problem: Problem, part: Part, work: Work) -> ReviewItem:
    submission = work.origin(part.label).submission
    return ReviewItem(
        id=student.id,
        name=student.name,
        part=part.label,
        answer=submission.answers.get(part.label, ""),
        key=part.answer,
        max=part.marks,
        row=submission.row or None,
        code=problem.id,
    )


def _carried_then(problem: Problem, part: Part, answer: str, origin: Work) -> Verdict | None:
    """Correcting 1a alone does not cost the credit that 1b earned by following the old 1a."""
    given = origin.answers | {part.label: answer}
    then = verdicts_of(problem, {each.label: given.get(each.label, "") for each in problem.parts})
    return then[part.label] if then[part.label].verdict == "carried" else None


def _answer(item: ReviewItem, decision: Decision | None) -> str:
    return (decision and decision.corrected_answer) or item.answer


def verdicts_of(problem: Problem, answers: dict[str, str]) -> dict[str, Verdict]:
    """The parts of a problem are checked together, so that an error can be carried."""
    intact = {label: answer for label, answer in answers.items() if answer and not damage(answer)}
    try:
        return problem.check(intact) if intact else {}
    except Exception as error:  # whatever goes wrong here, the rest of the class is marked
        failure = Verdict("undecided", f"The checker failed ({type(error).__name__}).")
        if len(intact) == 1:
            return dict.fromkeys(intact, failure)
    alone = {
        label: verdicts_of(problem, {label: answer})[label] for label, answer in intact.items()
    }
    # Alone, a carried error would pass for a wrong answer.
    return {label: failure if v.verdict == "incorrect" else v for label, v in alone.items()}


def _misstored(
    problem: Problem, part: Part, answers: dict[str, str], submission: Submission
) -> str | None:
    """A sentence if a wrong number may be what a spreadsheet made of a better answer."""
    answer = answers[part.label]
    if part.accepts_rounded and part.label in submission.numbers and (typed := with_zeros(answer)):
        verdict = verdicts_of(problem, answers | {part.label: typed})[part.label].verdict
        if verdict in ("rounded", "carried"):
            return f"A spreadsheet drops final zeros. Typed as {typed}, this would be {verdict}."
    return serial_date(answer)


def _mark(part: Part, answer: str, verdict: Verdict | None, credit: Credit) -> Mark:
    if verdict is None:
        return Mark("blank", Fraction(0), part.marks)
    score = credit.score(part, verdict.verdict)
    return Mark(verdict.verdict, score, part.marks, answer, verdict.feedback, verdict.slip)


def _overridden(mark: Mark, decision: Decision) -> Mark:
    mark = replace(mark, comment=decision.comment)
    if decision.score is not None:
        if not 0 <= decision.score <= mark.max:
            raise InputError(f"{decision.source}: the score must be from 0 to {shown(mark.max)}.")
        return replace(mark, score=decision.score, feedback=decision.comment, overridden=True)
    feedback = f"{mark.feedback} {decision.comment}".strip()
    return replace(mark, feedback=feedback, overridden=bool(decision.corrected_answer))

"""From a set and a file of responses to the marks of a class."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import get_args

from exactcov.classroom.attempts import Attempt, Clock
from exactcov.classroom.gradebook import Credit, Gradebook, Result, Status, total
from exactcov.classroom.labels import Labels
from exactcov.classroom.marking import Marked, mark_attempt
from exactcov.classroom.matching import Directory, match, students_named
from exactcov.classroom.responses import Submission, read_responses
from exactcov.classroom.review import (
    IGNORE,
    Decision,
    Decisions,
    ReviewItem,
    read_decisions,
    row_item,
)
from exactcov.errors import InputError, require_type, unknown_name
from exactcov.files import File, as_path, as_paths
from exactcov.progress import Progress, quietly
from exactcov.tutor import Problem, ProblemSet, Student

type Enrolled = tuple[Student, tuple[Problem, ...]]

_USUAL_CREDIT = Credit()


def grade(
    problem_set: ProblemSet | File,
    responses: File,
    *,
    attempt: Attempt = "latest",
    credit: Credit = _USUAL_CREDIT,
    overrides: File | Sequence[File] = (),
    id_column: str | None = None,
    progress: Progress = quietly,
) -> Gradebook:
    """Mark a class. Whatever a person must decide is in `.review`, and has no score.

    `overrides` are review files with decisions filled in; where two disagree, the later prevails.
    """
    if attempt not in get_args(Attempt.__value__):
        raise unknown_name("choice of attempt", attempt, get_args(Attempt.__value__))
    require_type(credit, Credit, "credit is a Credit, such as Credit(rounded=0.5)")
    sources = [as_path(responses)]
    if not isinstance(problem_set, ProblemSet):
        from exactcov.bank import read_set

        sources.append(as_path(problem_set))
        problem_set = read_set(problem_set)
    layout = problem_set.sheets[0].problems
    handed_in = read_responses(responses, layout, id_column)
    files = as_paths(overrides)
    roster = Directory(sheet.student for sheet in problem_set.sheets if sheet.student)
    decisions = Decisions(
        _with_roster_id(decision, roster)
        for file in files
        for decision in read_decisions(file, Labels(layout))
    )
    enrolled = _enrolled(problem_set, handed_in.submissions, decisions)
    matches = match(handed_in.submissions, Directory(s for s, _ in enrolled), decisions)
    marker = _Marker(attempt, credit, decisions, Clock(s.time for s in handed_in.submissions))
    results = [
        marker.result(student, problems, matches.attempts.get(student.id, []))
        for student, problems in progress(enrolled, "Marking")
    ]
    return Gradebook(
        title=problem_set.title,
        problems=layout,
        students=tuple(replace(r, status="review") if r.id in matches.held else r for r in results),
        review=(*matches.review, *marker.review),
        attempt=attempt,
        credit=credit,
        notes=(*handed_in.notes, *matches.notes, *_account(decisions, results)),
        applied=decisions.applied(),
        lapsed=decisions.lapsed(),
        sources=tuple(sources),
        overrides=files,
    )


def _with_roster_id(decision: Decision, roster: Directory) -> Decision:
    """An instructor may name a student as a response does: by address, or as 123 for 00123."""
    student = roster.find(decision.item.id) if decision.item.part else None
    return replace(decision, item=replace(decision.item, id=student.id)) if student else decision


def _enrolled(
    problem_set: ProblemSet, submissions: Sequence[Submission], decisions: Decisions
) -> list[Enrolled]:
    sheets = problem_set.sheets
    if named := [(sheet.student, sheet.problems) for sheet in sheets if sheet.student]:
        return named
    if len(sheets) > 1:
        raise InputError(
            f"The set has {len(sheets)} sheets and no roster, so nothing says who had which. "
            "Generate it with --roster, or with one sheet for everybody."
        )
    return [(student, sheets[0].problems) for student in students_named(submissions, decisions)]


@dataclass(frozen=True, slots=True)
class _Marker:
    rule: Attempt
    credit: Credit
    decisions: Decisions
    clock: Clock
    review: list[ReviewItem] = field(default_factory=list)

    def result(
        self, student: Student, problems: tuple[Problem, ...], attempts: list[Submission]
    ) -> Result:
        if not attempts:
            return Result(student, problems, "not submitted", {})
        candidates = attempts if self.rule == "best" else self.clock.candidates(attempts, self.rule)
        marked = [
            mark_attempt(student, problems, submission, self.credit, self.decisions)
            for submission in (candidates if self.rule == "best" else candidates[:1])
        ]
        counted = max(reversed(marked), key=lambda attempt: total(attempt.parts))
        # Another attempt matters only if its open answers could make it the best.
        rivals = [m for m in marked if m is counted or _utmost(m) > total(counted.parts)]
        waiting = list({item.subject: item for m in rivals for item in m.review}.values())
        if self.rule != "best" and any(c.answers != candidates[0].answers for c in candidates):
            waiting += self._unordered(candidates)
        self.review.extend(waiting)
        status: Status = "review" if waiting else "marked"
        row, time = counted.submission.row, counted.submission.time
        return Result(student, problems, status, counted.parts, len(attempts), row, time)

    def _unordered(self, candidates: list[Submission]) -> list[ReviewItem]:
        message = (
            f"This id has {len(candidates)} different rows, and the file does not show which is "
            f"the {self.rule}. Row {candidates[0].row} counts for now; write {IGNORE!r} as the "
            "right id of each row that should not count."
        )
        return [
            row_item(c, "attempt", f"{message} This one is dated {c.time}." if c.time else message)
            for c in sorted(candidates, key=lambda candidate: candidate.row)
        ]


def _utmost(marked: Marked) -> Fraction:
    return total(marked.parts) + sum(item.max or 0 for item in marked.review)


def _account(decisions: Decisions, results: Sequence[Result]) -> list[str]:
    applied = decisions.applied()
    notes = [f"Decisions applied: {len(applied)}."] if applied else []
    for item in decisions.unconditional:
        notes.append(
            f"The decision on {item.part} of {item.id} quotes no answer; "
            f"it was applied to {item.answer[:40]!r}."
        )
    ids = {result.id.casefold() for result in results}
    for decision in decisions.lapsed():
        item = decision.item
        subject = f"{item.part} of {item.id}" if item.part else f"a row of {item.id}"
        cause = "what it was about has changed, or is not in the attempt that counts"
        if item.part and item.id.casefold() not in ids:
            cause = f"no student has the id {item.id!r}"
        notes.append(f"The decision on {subject} was not applied: {cause}.")
    return notes

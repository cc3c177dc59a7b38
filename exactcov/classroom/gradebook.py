"""The marks of a class, and the credit policy that turns verdicts into them."""

from dataclasses import dataclass, field, fields
from fractions import Fraction
from pathlib import Path
from typing import Literal

from exactcov.classroom.attempts import AttemptRule
from exactcov.classroom.decisions import SetIdentity
from exactcov.classroom.review import Decision, Queue, ReviewItem
from exactcov.errors import InputError
from exactcov.problems import Problem
from exactcov.tables import exact_ratio
from exactcov.tutor import Outcome, Part, Student
from exactcov.tutor.problem.worth import Marks, total_marks

type Status = Literal["marked", "review", "not submitted"]
type CreditShare = Fraction | float | str


@dataclass(frozen=True, slots=True)
class Credit:
    """The share of a part's marks, from 0 to 1, that each verdict short of `correct` earns.

    >>> Credit(carried="1/2").share("carried")
    Fraction(1, 2)
    """

    rounded: CreditShare = 1
    carried: CreditShare = 1
    unfinished: CreditShare = 0

    def __post_init__(self) -> None:
        for verdict in fields(self):
            self.share(verdict.name)

    def share(self, verdict: str) -> Fraction:
        given = str(getattr(self, verdict))
        try:
            share = Fraction(*exact_ratio(given.removesuffix("%"))) / (100 if "%" in given else 1)
        except InputError:
            share = None
        if share is None or not 0 <= share <= 1:
            raise InputError(f"The credit for {verdict} must be from 0 to 1, not {given[:40]!r}.")
        return share

    def score(self, part: Part, verdict: Outcome) -> Fraction | None:
        """The marks earned, or None if a person must decide."""
        match verdict:
            case "unreadable" | "undecided":
                return None
            case "correct":
                return Fraction(part.marks)
            case "incorrect":
                return Fraction(0)
            case "rounded" if not part.accepts_rounded:
                return Fraction(0)
        return part.marks * self.share(verdict)


@dataclass(frozen=True, slots=True)
class Mark:
    """What one answer earned. The score is None while it waits for review."""

    verdict: Outcome | Literal["blank"]
    score: Fraction | None
    max: Marks
    answer: str = ""
    feedback: str = ""
    slip: str | None = None
    overridden: bool = False  # the instructor gave the score, or corrected the answer
    comment: str = ""  # the instructor's, with which the feedback ends
    row: int | None = None  # of the attempt that gave the answer


@dataclass(frozen=True, slots=True)
class Result:
    """One student's marks. Under review, the score is that of the answers decided so far."""

    student: Student
    problems: tuple[Problem, ...] = field(repr=False)
    status: Status
    parts: dict[str, Mark]  # by label; empty if nothing of theirs was marked
    comments: tuple[str, ...] = ()  # the instructor's, on the work as a whole
    attempts: int = 0
    row: int | None = None  # of the attempt that counted
    submitted: str = ""  # its time, as the file has it

    @property
    def id(self) -> str:
        return self.student.id

    @property
    def score(self) -> Fraction | None:
        return total(self.parts) if self.parts else None

    @property
    def max(self) -> Marks:
        return total_marks(part.marks for problem in self.problems for part in problem.parts)


@dataclass(frozen=True, slots=True)
class Gradebook:
    """The marks of a class. It shows as its summary."""

    title: str
    problems: tuple[Problem, ...]  # one sheet; all have the same parts
    students: tuple[Result, ...]
    review: tuple[ReviewItem, ...]
    unplaced: bool  # a row under review could be anybody's
    attempt: AttemptRule
    credit: Credit
    notes: tuple[str, ...]
    applied: tuple[Decision, ...]
    lapsed: tuple[Decision, ...]  # about another set, or answers and rows that have changed
    sources: tuple[Path, ...]  # the set and the responses, which no output may replace
    queues: tuple[Queue, ...]  # the files whose decisions were read
    other_queues: tuple[Path, ...]  # those of other gradebooks, which were searched for more
    scope: SetIdentity
    summary: str = ""  # written last, from all of the above

    @property
    def max(self) -> Marks:
        return total_marks(part.marks for problem in self.problems for part in problem.parts)

    def __repr__(self) -> str:
        return self.summary


def total(marks: dict[str, Mark]) -> Fraction:
    return sum((mark.score for mark in marks.values() if mark.score), Fraction(0))

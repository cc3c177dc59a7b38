"""A set: one sheet of problems, or one for each student."""

from dataclasses import dataclass, field

from exactcov.tutor.problem import Problem
from exactcov.tutor.showable import Showable

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str = ""
    email: str = ""
    identity: dict[str, str] = field(default_factory=dict)  # roster columns that an LMS wants back


@dataclass(frozen=True, slots=True)
class StudentSheet:
    student: Student | None
    problems: tuple[Problem, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class ProblemSet(Showable):
    """All that a set's file holds. Printing it shows the questions alone."""

    format: int = FORMAT
    title: str = "Check Your Understanding"
    seed: str | None = None  # never on a student's copy
    sheets: tuple[StudentSheet, ...]

    def __repr__(self) -> str:
        problems = sum(len(sheet.problems) for sheet in self.sheets)
        return f"<ProblemSet {self.title!r}: sheets {len(self.sheets)}, problems {problems}>"

"""A set: one sheet of problems, or one for each student."""

from dataclasses import dataclass, field

from exactcov.tutor.problem.problem_text import ProblemText

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str = ""
    email: str = ""
    identity: dict[str, str] = field(default_factory=dict)  # roster columns that an LMS wants back


@dataclass(frozen=True, slots=True)
class StudentSheet[P: ProblemText = ProblemText]:
    student: Student | None
    problems: tuple[P, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class SetText[P: ProblemText = ProblemText]:
    """All that a set's file holds."""

    format: int = FORMAT
    title: str = "Check Your Understanding"
    seed: str | None = None  # never on a student's copy
    sheets: tuple[StudentSheet[P], ...]

    def __repr__(self) -> str:
        problems = sum(len(sheet.problems) for sheet in self.sheets)
        return f"<ProblemSet {self.title!r}: sheets {len(self.sheets)}, problems {problems}>"

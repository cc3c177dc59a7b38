"""A set: one sheet of problems, or one for each student."""

from dataclasses import dataclass, field

from exactcov.tutor.problem.problem_text import ProblemText

FORMAT = 2  # the newest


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

    title: str = "Check Your Understanding"
    seed: str | None = None  # never on a student's copy
    sheets: tuple[StudentSheet[P], ...]

    @property
    def format(self) -> int:
        """The lowest that holds the set, so that as many releases as possible can read it."""
        problems = {id(problem): problem for sheet in self.sheets for problem in sheet.problems}
        return max(map(_format_of, problems.values()), default=1)

    def __repr__(self) -> str:
        problems = sum(len(sheet.problems) for sheet in self.sheets)
        return f"<ProblemSet {self.title!r}: sheets {len(self.sheets)}, problems {problems}>"


def _format_of(problem: ProblemText) -> int:
    return 2 if any(part.marks % 1 for part in problem.parts) else 1

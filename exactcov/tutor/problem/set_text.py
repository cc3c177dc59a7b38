"""A set: one sheet of problems, or one for each student."""

import re
from dataclasses import dataclass, field

import msgspec

from exactcov.notation import DISTRIBUTED
from exactcov.tutor.problem.problem_text import ProblemText

FORMAT = 2  # the newest
# What format 1 lacks in its notation: a sum, a call with a dot, and "distributed as".
_NEW_NOTATION = re.compile(rf'\bsum\([^"$]*,|\w\.\(|\$\?[^$]*{DISTRIBUTED}')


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
    has_new_parts = any(part.marks % 1 or part.exact or part.any_signs for part in problem.parts)
    if problem.data is not None or problem.functions or problem.assumptions or has_new_parts:
        return 2
    text = msgspec.json.encode(problem, enc_hook=str).decode()
    may_be_new = any(sign in text for sign in ("sum(", ".(", "~", "∼", "\\sim"))  # for speed
    return 2 if may_be_new and _NEW_NOTATION.search(text) else 1

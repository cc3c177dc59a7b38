"""Verifying a whole set, and saying what was and was not checked."""

from dataclasses import dataclass

from exactcov.errors import ExactcovError
from exactcov.progress_bar import ProgressBar, quietly
from exactcov.tutor.problem.page import checked_steps
from exactcov.tutor.problem.problem_text import ProblemText
from exactcov.tutor.problem.set_text import SetText
from exactcov.tutor.verification.selfcheck import verify


@dataclass(frozen=True, slots=True)
class Fault:
    student: str | None
    problem: int  # its number on the sheet
    id: str
    family: str
    where: str
    message: str

    def __str__(self) -> str:
        sheet = "" if self.student is None else f"student {self.student}, "
        text = f"{sheet}problem {self.problem} ({self.id}), {self.where}: {self.message}"
        return "".join(character if character.isprintable() else " " for character in text)


@dataclass(frozen=True, slots=True)
class Audit:
    problems: int
    steps: int  # that claim something
    keys: int
    explained: int  # options that no machine can decide
    failures: tuple[Fault, ...]

    @property
    def verified(self) -> bool:
        return not self.failures

    def __str__(self) -> str:
        if self.failures:
            return "\n".join([*map(str, self.failures), f"Failed checks: {len(self.failures)}."])
        counts = f"problems {self.problems:,}, steps {self.steps:,}, keys {self.keys:,}"
        explained = f" Options explained, not proved: {self.explained:,}." * bool(self.explained)
        return f"Verified: {counts}. Formulas are checked; words are not.{explained}"


def audit(problem_set: SetText, progress: ProgressBar = quietly) -> Audit:
    """Check every problem of a set from its text alone: no checksum, no regeneration."""
    placed = [
        (sheet.student, number, problem)
        for sheet in problem_set.sheets
        for number, problem in enumerate(sheet.problems, 1)
    ]
    faults = tuple(
        Fault(
            student.id if student else None, number, problem.id, problem.family, f.where, f.message
        )
        for student, number, problem in progress(placed, "Verifying")
        for f in verify(problem)
    )
    parts = [part for *_, problem in placed for part in problem.parts]
    return Audit(
        problems=len(placed),
        steps=sum(_count_steps(problem) for *_, problem in placed),
        keys=len(parts),
        explained=sum(option.claim is None for part in parts for option in part.options),
        failures=faults,
    )


def _count_steps(problem: ProblemText) -> int:
    try:
        return len(checked_steps(problem))
    except ExactcovError:  # a step cannot be read, which is among the faults
        return 0

"""Verifying a whole set, and saying what was and was not checked."""

from dataclasses import dataclass
from functools import partial
from itertools import starmap

from exactcov.errors import ExactcovError
from exactcov.progress_bar import ProgressBar, quietly
from exactcov.tutor.problem.page import checked_steps
from exactcov.tutor.problem.problem_text import ProblemText
from exactcov.tutor.problem.set_text import SetText
from exactcov.tutor.verification.selfcheck import verify
from exactcov.tutor.verification.sources import is_sourced
from exactcov.tutor.verification.unsourced import doubts

MOST_DOUBTS_SHOWN = 10
UNSOURCED = (
    "Problems that do not say where their numbers come from, as in format 1: {:,}. In those, "
    "numbers in words, quoted formulas, slips and the levels of pictures could not be checked "
    "against the keys."
)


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
    unsourced: int = 0  # problems whose figures could not be checked
    doubts: tuple[Fault, ...] = ()  # in those, numbers that a person should look at

    @property
    def verified(self) -> bool:
        return not self.failures

    def __str__(self) -> str:
        if self.failures:
            return "\n".join([*map(str, self.failures), f"Failed checks: {len(self.failures)}."])
        counts = f"problems {self.problems:,}, steps {self.steps:,}, keys {self.keys:,}"
        explained = f" Options explained, not proved: {self.explained:,}." * bool(self.explained)
        if not self.unsourced:
            return (
                f"Verified: {counts}. Formulas and numbers are checked; words are not.{explained}"
            )
        verdict = f"Verified in part: {counts}. Statements are checked; words are not.{explained}"
        return "\n".join([verdict, UNSOURCED.format(self.unsourced), *self._doubt_lines()])

    def _doubt_lines(self) -> list[str]:
        lines = [f"Check by hand: {doubt}" for doubt in self.doubts[:MOST_DOUBTS_SHOWN]]
        more = len(self.doubts) - len(lines)
        return lines + [f"There are {more:,} more of these, which --json lists."] * bool(more)


def audit(problem_set: SetText, progress: ProgressBar = quietly) -> Audit:
    """Check every problem of a set from its text alone: no checksum, no regeneration."""
    placed = [
        (sheet.student, number, problem)
        for sheet in problem_set.sheets
        for number, problem in enumerate(sheet.problems, 1)
    ]
    faults: list[Fault] = []
    doubtful: list[Fault] = []
    unsourced = 0
    for student, number, problem in progress(placed, "Verifying"):
        fault = partial(Fault, student.id if student else None, number, problem.id, problem.family)
        faults += (failures := [fault(f.where, f.message) for f in verify(problem)])
        if not is_sourced(problem):
            unsourced += 1
            doubtful += [] if failures else starmap(fault, doubts(problem))
    parts = [part for *_, problem in placed for part in problem.parts]
    return Audit(
        problems=len(placed),
        steps=sum(_count_steps(problem) for *_, problem in placed),
        keys=len(parts),
        explained=sum(option.claim is None for part in parts for option in part.options),
        failures=tuple(faults),
        unsourced=unsourced,
        doubts=tuple(doubtful),
    )


def _count_steps(problem: ProblemText) -> int:
    try:
        return len(checked_steps(problem))
    except ExactcovError:  # a step cannot be read, which is among the faults
        return 0

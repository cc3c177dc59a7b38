"""The report on a student's own working: a status for each line, up to the first false one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from exactcov import exact
from exactcov.errors import InputError, Undecided
from exactcov.notation import Node
from exactcov.tutor.marking.verdict import Finding, LineStatus, Outcome
from exactcov.tutor.problem.problem_text import ProblemText
from exactcov.tutor.working.reasoning import Follower
from exactcov.tutor.working.statements import statements, written_lines

MAX_LINES = 200
MAX_WORKING_LENGTH = 20_000

# From the gravest: a line with several statements takes the first status that one of them has.
_FEEDBACK: dict[LineStatus, str] = {
    "false": "",
    "unreadable": "",
    "undecided": "",
    "equation": "An equation to solve or a general formula, so not checked itself.",
    "rounded": "True to the digits shown.",
    "true": "True.",
    "defines": "A definition, so there is nothing to check.",
    "words": "No statement here, so nothing was checked.",
}


@dataclass(frozen=True, slots=True)
class LineVerdict:
    number: int
    text: str
    status: LineStatus
    feedback: str
    reading: Node | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class WorkingReport:
    """The lines up to the first false one."""

    lines: tuple[LineVerdict, ...]
    verdict: Outcome
    feedback: str

    @property
    def first_false(self) -> LineVerdict | None:
        return next((line for line in self.lines if line.status == "false"), None)


def check_working(problem: ProblemText, working: str) -> WorkingReport:
    if len(working) > MAX_WORKING_LENGTH or sum(map(bool, working.splitlines())) > MAX_LINES:
        limit = f"Working may have at most {MAX_LINES} lines and {MAX_WORKING_LENGTH:,} characters."
        return WorkingReport((), "unreadable", limit)
    with exact.work_limit():
        lines = tuple(_checked(Follower(problem), written_lines(working)))
    return WorkingReport(lines, *_summary(lines))


def _checked(follower: Follower, lines: Iterable[tuple[int, str]]) -> Iterator[LineVerdict]:
    previous = None
    for number, text in lines:
        findings: list[Finding] = [("words", "")]
        readings = []
        try:
            for written in statements(text, frozenset(follower.scope), previous):
                statement = follower.as_meant(written)
                readings.append(previous := statement.chain)
                findings += follower.follow(statement, number)
        except Undecided as error:
            findings.append(("undecided", str(error)))
        except InputError as error:
            findings.append(("unreadable", str(error)))
            previous = None  # the next line must not go on from the wrong one
        status, feedback = min(findings, key=lambda finding: list(_FEEDBACK).index(finding[0]))
        # The status is of the whole line, and must not be shown against a part of it.
        reading = readings[0] if len(readings) == 1 and previous else None
        yield LineVerdict(number, text, status, feedback or _FEEDBACK[status], reading)
        if status == "false":
            return


def _summary(lines: tuple[LineVerdict, ...]) -> tuple[Outcome, str]:
    outcomes: dict[LineStatus, Outcome] = {
        "false": "incorrect",
        "unreadable": "unreadable",
        "undecided": "undecided",
    }
    for status, outcome in outcomes.items():
        for line in lines:
            if line.status == status:
                return outcome, f"Line {line.number} is {status}. {line.feedback}"
    checked = sum(line.status in ("true", "rounded") for line in lines)
    if not checked:
        return "unreadable", "There is nothing to check. Write equations, such as det(S) = 12."
    return "correct", f"No false line: {checked} of {len(lines)} could be checked, and all hold."

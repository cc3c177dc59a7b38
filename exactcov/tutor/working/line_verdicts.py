"""The report on a student's own working: a status for each line, up to the first false one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain

from exactcov import exact
from exactcov.errors import InputError, Undecided
from exactcov.notation import Chain, Node
from exactcov.plurals import counted
from exactcov.tutor.marking.verdict import Finding, LineStatus, Outcome
from exactcov.tutor.problem.problem_text import Part, ProblemText
from exactcov.tutor.working.asides import Aside
from exactcov.tutor.working.clauses import asserted, prose_of, stretches
from exactcov.tutor.working.lexicon import terms_of
from exactcov.tutor.working.loose_ends import Doubt, may_answer
from exactcov.tutor.working.page_lines import RELATION, written_lines
from exactcov.tutor.working.reasoning import Follower
from exactcov.tutor.working.statements import Statement, statements

MAX_LINES = 200
MAX_WORKING_LENGTH = 20_000

# From the gravest: a line with several statements takes the first status that one of them has.
_FEEDBACK: dict[LineStatus, str] = {
    "false": "",
    "unreadable": "",
    "undecided": "",
    "arithmetic": "Only the arithmetic was checked, not what it stands for.",
    "equation": "An equation to solve or a general formula, so not checked itself.",
    "rounded": "True of this problem, to the digits shown.",
    "true": "True of this problem.",
    "defines": "Taken as your own definition, so not checked.",
    "words": "Not checked.",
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
    """The lines up to the first false one, and the names of the parts that they answer."""

    lines: tuple[LineVerdict, ...]
    verdict: Outcome
    feedback: str
    reached: tuple[str, ...] = ()

    @property
    def first_false(self) -> LineVerdict | None:
        return next((line for line in self.lines if line.status == "false"), None)


def check_working(problem: ProblemText, working: str) -> WorkingReport:
    if len(working) > MAX_WORKING_LENGTH or sum(map(bool, working.splitlines())) > MAX_LINES:
        limit = f"Working may have at most {MAX_LINES} lines and {MAX_WORKING_LENGTH:,} characters."
        return WorkingReport((), "unreadable", limit)
    with exact.work_limit():
        reader = _PageReader(Follower(problem))
        for number, text in written_lines(working):
            if reader.read(number, text).status == "false":
                break
        return reader.report()


@dataclass(slots=True)
class _PageReader:
    follower: Follower
    lines: dict[int, LineVerdict] = field(default_factory=dict)
    previous: Statement | None = None
    supposed: list[int] = field(default_factory=list)  # lines with a number that is not asserted
    unread: dict[int, list[Part]] = field(default_factory=dict)  # words that may answer a choice
    asides: list[Aside] = field(default_factory=list)

    def read(self, number: int, text: str) -> LineVerdict:
        book, findings = self.follower.book, []
        said: list[Statement | None] = []  # None for a clause in words
        clauses: list[str] = []
        try:
            book.line, (book.letter, clauses, supposes_number) = number, asserted(text)
            self.supposed += [number] * supposes_number
            for finding in chain.from_iterable(self._noted(x, said) for x in clauses):
                findings.append(finding)
                if finding[0] == "false":
                    break
        except (Undecided, InputError) as error:
            findings.append(
                ("undecided" if isinstance(error, Undecided) else "unreadable", str(error))
            )
            self.previous = None  # the next line must not go on from the wrong one
        # The status is of the whole line, and must not be shown against a part of it.
        is_alone = len(clauses) == 1 and len(stretches(clauses[0], book.names)) == 1
        only = said[0] if is_alone and len(said) == 1 and self.previous else None
        is_formula = only and only.relations and not (only.label or only.goes_on or only.is_case)
        reading = Chain(only.terms, only.relations) if only and is_formula else None
        self.lines[number] = LineVerdict(number, text, *_merged(findings), reading)
        return self.lines[number]

    def _noted(self, clause: str, said: list[Statement | None]) -> Iterator[Finding]:
        """A clause's findings. If none of them is a check, the clause is kept as an aside."""
        book, statuses = self.follower.book, set()
        for finding in self._clause(clause, said):
            statuses.add(finding[0])
            yield finding
        if statuses <= {"words", "equation"}:
            self.asides.append(Aside(book.line, clause, len(book.reached)))

    def _clause(self, clause: str, said: list[Statement | None]) -> Iterator[Finding]:
        follower, book = self.follower, self.follower.book
        chosen, count = follower.conclusions.by_letter(clause, book.letter), len(said)
        if not chosen or RELATION.search(clause):
            for written in statements(clause, lambda: book.names, self.previous):
                said.append(statement := follower.as_meant(written))
                self.previous = statement
                yield from follower.follow(statement)
        words = prose_of(clause, book.names)
        concluded = [*follower.conclusions.by_words(words, book.scope), *filter(None, [chosen])]
        yield from concluded
        if concluded or len(said) == count:
            said.append(None)
        if not concluded and len(said) == count + 1 and said[-1] is None and terms_of(clause):
            self.unread.setdefault(book.line, []).extend(follower.conclusions.bears_on(words))
            yield "words", "Its words were not checked."

    def report(self) -> WorkingReport:
        book, doubts = self.follower.book, list(self._doubts())
        for doubt in doubts:
            if doubt.is_false:
                line = self.lines[doubt.line]
                self.lines[doubt.line] = replace(line, status="false", feedback=doubt.feedback)
        false = (line.number for line in self.lines.values() if line.status == "false")
        last = next(false, MAX_WORKING_LENGTH)
        lines = tuple(line for line in self.lines.values() if line.number <= last)
        if lines and lines[-1].status == "false" and (origin := self._origin(last)):
            advice = f"The mistake may begin on line {origin}, which was not tied to the problem."
            lines = (*lines[:-1], replace(lines[-1], feedback=f"{lines[-1].feedback} {advice}"))
        reached = [part for part in book.problem.parts if book.reached.get(part.name, last) < last]
        wanted = [part for part in book.problem.parts if part not in reached]
        first_doubt = min(doubts, key=lambda doubt: doubt.line, default=None)
        verdict, feedback = _summary(lines, first_doubt, reached, wanted)
        return WorkingReport(lines, verdict, feedback, tuple(part.name for part in reached))

    def _origin(self, false_line: int) -> int | None:
        """The first earlier result that is used, and that no right route is known to pass."""
        earlier = (
            end for end in self.follower.loose_ends if end.line < false_line and end.is_used()
        )
        with suppress(Undecided, InputError):
            return next(
                (x.line for x in earlier if not x.is_known(self.follower.book.glossary)), None
            )
        return None

    def _doubts(self) -> Iterator[Doubt]:
        """The lines that may hold a wrong answer, though no check has failed on them."""
        book = self.follower.book
        for number, parts in self.unread.items():
            for part in (part for part in parts if part.name not in book.reached):
                yield Doubt(
                    number, f"Its words were not understood. Give the letter for part {part.label}."
                )
        for number in self.supposed:
            if book.problem.parts[-1].name not in book.reached and may_answer(
                book.problem, book.reached, number
            ):
                yield Doubt(number, "It only supposes or asks. State your result plainly.")
        for end in self.follower.loose_ends:
            try:
                yield from filter(None, [end.doubt(book.glossary, book.reached)])
            except Undecided, InputError:
                yield Doubt(end.line, "Its result could not be checked.")
                return
        yield from filter(None, (aside.doubt(book) for aside in self.asides))


def _merged(findings: list[Finding]) -> Finding:
    """The gravest status, with all that was and was not established."""
    statuses = {status for status, _ in findings}
    status: LineStatus = next((x for x in _FEEDBACK if x in statuses), "words")
    if status in ("false", "unreadable", "undecided"):
        return next(finding for finding in findings if finding[0] == status)
    said = list(dict.fromkeys(words for _, words in findings if words))
    is_plain = not any(words for kind, words in findings if kind in ("true", "rounded", status))
    if status == "words" or is_plain or status in ("arithmetic", "equation"):
        said = [_FEEDBACK[status], *said * (status != "words")]
    return status, " ".join(said)


def _summary(
    lines: tuple[LineVerdict, ...], doubt: Doubt | None, reached: list[Part], wanted: list[Part]
) -> tuple[Outcome, str]:
    outcomes: dict[LineStatus, Outcome] = {
        "false": "incorrect",
        "unreadable": "unreadable",
        "undecided": "undecided",
    }
    for status, outcome in outcomes.items():
        for line in lines:
            if line.status == status:
                return outcome, f"Line {line.number} is {status}. {line.feedback}"
    if not (reached or doubt) and all(
        line.status in ("words", "defines", "equation") for line in lines
    ):
        return "unreadable", "There is nothing to check. Write equations in the question's names."
    progress = f"the answer to {_parts(reached)}" if reached else "no answer yet"
    found = f"No line was found false, and the working reaches {progress}."
    if doubt:
        outcome = "undecided" if reached else "unfinished"
        return outcome, f"{found} But look at line {doubt.line}. {doubt.feedback}"
    if untied := sum(line.status not in ("true", "rounded") for line in lines):
        found += f" Of {counted(len(lines), 'line')}, {untied} could not be tied to the problem."
    if not reached:
        return "unfinished", found
    return "correct", f"{found} Still to do: {_parts(wanted)}." if wanted else found


def _parts(parts: list[Part]) -> str:
    *others, last = (part.label for part in parts)
    return f"parts {', '.join(others)} and {last}" if others else f"part {last}"

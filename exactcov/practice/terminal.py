"""The practice loop as a dialogue in a terminal."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeAlias

from rich.cells import cell_len
from rich.console import Console
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from exactcov import tutor
from exactcov.errors import InputError, Unreadable
from exactcov.notation import Node, to_text, to_unicode
from exactcov.practice.keyboard import Keyboard
from exactcov.practice.loop import Practice
from exactcov.practice.progress import ProgressError
from exactcov.practice.schedule import TopicStanding, by_topic
from exactcov.practice.wording import HEADINGS, LINE_HEADINGS, Heading
from exactcov.render.blocks import clean
from exactcov.render.terminal import show_part, show_prose, show_solution, show_statement
from exactcov.tutor import Part, Problem

Exit: TypeAlias = Literal["next", "solution"]

COMMANDS = {
    "hint": "the next hint for this part",
    "work": "have your own working checked, line by line",
    "skip": "leave this part, and go on to the next",
    "solution": "the worked solution; parts still open then earn nothing",
    "next": "leave this problem for another",
    "progress": "your mastery of each topic",
    "help": "this list",
    "quit": "stop, as Ctrl-C and Ctrl-D do; progress is always saved",
}
COLOURS = {"right": "green", "wrong": "red", "free": "yellow"}
BAR = 20


@dataclass(slots=True)
class Dialogue:
    practice: Practice
    console: Console
    keyboard: Keyboard
    seed: str
    choice: str | None = None  # the topic or family that problems come from
    drawn: int = 0

    def run(self, problem: Problem | None = None) -> None:
        """Set problems until the student quits, starting with `problem` if there is one."""
        if problem is None and self.choice is None:
            problem = self.practice.unfinished()
        problem = problem or self._draw(self.choice)
        with suppress(EOFError, KeyboardInterrupt):
            self._say(f"Type an answer, or: {', '.join(COMMANDS)}.", "dim")
            while True:
                left = self._pose(problem) == "next"
                problem = self._draw(self.choice, problem.family) if left else self._after(problem)
        self._say(f"\nYour progress is saved in {self.practice.progress.path}.")

    def _draw(self, choice: str | None, after: str | None = None) -> Problem:
        self.drawn += 1
        return self.practice.next_problem(f"{self.seed}/{self.drawn}", choice, after)

    def _pose(self, problem: Problem) -> Exit | None:
        self.console.print()
        self.console.print(Rule(Text(clean(problem.title), "bold"), align="left", style="dim"))
        self._say(f"{problem.level}, id {problem.id}\n", "dim")
        self.console.print(show_statement(problem))
        for part in problem.parts:
            self.console.print()
            self.console.print(show_part(part))
            attempt = self.practice.attempt(problem)
            if attempt.solved(part.name):
                self._say(f"You answered {clean(attempt.answers()[part.name].answer)}", "dim")
            elif way_out := self._work_on(problem, part):
                return way_out
        return None

    def _work_on(self, problem: Problem, part: Part) -> Exit | None:
        """Ask for a part until it is solved or skipped, or the whole problem is left."""
        while True:
            line = self.keyboard.ask(f"{part.label}> ", partial(_preview, problem, part))
            match line.strip().lower():
                case "skip":
                    return None
                case "next":
                    return "next"
                case "solution":
                    self._solution(problem)
                    return "solution"
                case "hint":
                    self._hint(problem, part)
                case "help" | "?":
                    self.console.print(_help())
                case command if command and not self._obeyed(problem, command):
                    if self._answer(problem, part, line):
                        return None

    def _after(self, problem: Problem) -> Problem:
        """Ask what the student would like next, until that is a problem."""
        while True:
            self._say(
                "\nPress Enter for the next problem, or type: again (another like it), solution, "
                "back (to skipped parts), work, progress, a topic or family, quit.",
                "dim",
            )
            match self.keyboard.ask("> ").strip().lower():
                case "" | "next":
                    return self._draw(self.choice, problem.family)
                case "again":
                    return self._draw(problem.family)
                case "back":
                    return problem
                case "solution":
                    self._solution(problem)
                case command if command not in ("help", "?") and not self._obeyed(problem, command):
                    if self._chose(command):
                        return self._draw(self.choice)

    def _obeyed(self, problem: Problem, command: str) -> bool:
        """Carry out a command that means the same at every prompt, if it is one."""
        match command:
            case "quit" | "exit":
                raise EOFError
            case "work":
                self._working(problem)
            case "progress":
                self.console.print(show_mastery(by_topic(self.practice.standings())))
            case _:
                return False
        return True

    def _chose(self, choice: str) -> bool:
        try:
            self.practice.suggestion(choice)
        except ProgressError:
            raise
        except InputError as error:
            self._say(clean(str(error)))
            return False
        self.choice = choice
        return True

    def _answer(self, problem: Problem, part: Part, text: str) -> bool:
        verdict = self.practice.answer(problem, part, text)
        heading = HEADINGS[verdict.verdict]
        if verdict.reading is not None:
            self._say(f"Read as {self._one_line(verdict.reading)}", "dim")
        elif verdict.position is not None:
            before = clean(text[: verdict.position][-40:])
            self._say(f"  {before}{clean(text[verdict.position :][:30])}")
            self._say(f"  {' ' * cell_len(before)}^")
        self._tell(heading, verdict.feedback)
        if heading.tone == "free":
            self._say("This did not count as a try.", "dim")
        return heading.tone == "right"

    def _hint(self, problem: Problem, part: Part) -> None:
        if hint := self.practice.hint(problem, part):
            given = self.practice.attempt(problem).hints(part.name)
            self._say(f"Hint {given} of {len(part.hints)}", "bold")
            self.console.print(show_prose(hint))
        else:
            self._say("There are no more hints for this part. Type solution to see it worked.")

    def _working(self, problem: Problem) -> None:
        self._say("Write one statement on each line, and an empty line to finish.", "dim")
        lines: list[str] = []
        with suppress(EOFError):
            while text := self.keyboard.ask(f"{len(lines) + 1}: ").strip():
                lines += text.splitlines()  # a paste can bring several
        report = problem.check_working("\n".join(lines))
        for line in report.lines:
            self._tell(LINE_HEADINGS[line.status], line.feedback, f"Line {line.number}: ")
        if report.first_false is None:
            self._say(clean(report.feedback))

    def _solution(self, problem: Problem) -> None:
        self.practice.reveal(problem)
        self._say("\nWorked solution\n", "bold")
        self.console.print(show_solution(problem))

    def _tell(self, heading: Heading, feedback: str, lead: str = "") -> None:
        sign = "" if self.console.options.ascii_only else heading.sign
        status = (f"{sign} {heading.words}".strip(), f"bold {COLOURS[heading.tone]}")
        self.console.print(Text.assemble(lead, status, " ", clean(feedback)))

    def _one_line(self, node: Node) -> str:
        return to_text(node) if self.console.options.ascii_only else to_unicode(node)

    def _say(self, words: str, style: str = "") -> None:
        self.console.print(Text(words, style))


def _preview(problem: Problem, part: Part, line: str) -> str:
    if part.kind != "choice" and line.strip().lower() not in COMMANDS:
        with suppress(Unreadable):
            return f"Read as {to_unicode(tutor.read_answer(problem, part, line))}"
    return "  ".join(COMMANDS)


def _help() -> Table:
    table = Table.grid(padding=(0, 2))
    for command, meaning in COMMANDS.items():
        table.add_row(Text(command, "bold"), meaning)
    return table


def show_mastery(topics: list[TopicStanding]) -> Table:
    """Each topic, and under it the families that have been tried."""
    table = Table("Topic and family", "Mastery", "", "", box=None, pad_edge=False)
    for topic in topics:
        mastered = f"{topic.mastered} of {len(topic.families)} mastered"
        table.add_row(topic.topic, *_bar(topic.mastery), mastered, style="bold")
        for record in topic.families:
            if record.problems:
                stage = record.stage + ", due" * record.due
                table.add_row(Text(f"  {record.family}"), *_bar(record.mastery), stage)
    return table


def _bar(mastery: float) -> tuple[Text, Text]:
    bar = ("#" * round(BAR * mastery)).ljust(BAR, ".")
    return Text(bar), Text(f"{mastery:.0%}", justify="right")

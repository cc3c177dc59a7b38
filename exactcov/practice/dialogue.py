"""The practice loop as a dialogue in a terminal."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal

from rich.table import Table
from rich.text import Text

from exactcov import bank, tutor
from exactcov.errors import InputError, Unreadable
from exactcov.practice.faults import Withheld
from exactcov.practice.keyboard import Keyboard
from exactcov.practice.loop import Practice
from exactcov.practice.notes import notes
from exactcov.practice.schedule import by_topic
from exactcov.practice.screen import Screen, show_mastery, show_unfinished
from exactcov.practice.wording import HEADINGS, OUTDATED
from exactcov.problems import Problem
from exactcov.render.terminal import Shown, show_part, show_prose, show_solution, show_statement
from exactcov.tutor import Part

type WayOut = Literal["next", "again", "resume", "solution"]

COMMANDS = {
    "hint": "the next hint for this part, for a fifth of what the part is worth",
    "notes": "the lesson in brief, and how to type answers",
    "work": "have your own working checked, line by line",
    "skip": "leave this part, and go on to the next",
    "solution": "the worked solution; parts still open then earn nothing",
    "again": "leave this problem for another like it",
    "next": "leave this problem for the next suggestion",
    "resume": "leave this problem for one that you left halfway",
    "progress": "your mastery of each topic, and the problems left halfway",
    "help": "this list",
    "quit": "stop, as Ctrl-C and Ctrl-D do; progress is always saved",
}


@dataclass(slots=True)
class Dialogue:
    practice: Practice
    screen: Screen
    keyboard: Keyboard
    seed: str
    choice: str | None = None  # the topic or family that problems come from
    drawn: int = 0
    warned: bool = False  # of the solution's cost, in reply to the last line

    def run(self, problem: Problem | None = None) -> None:
        """Set problems until the student quits, starting with `problem` if there is one."""
        if problem is None and self.choice is None:
            problem = next(self.practice.unfinished(), None)
        problem = problem or self._draw(self.choice)
        with suppress(EOFError, KeyboardInterrupt):
            self.screen.say(f"Type an answer, or: {', '.join(COMMANDS)}.", "dim")
            while True:
                problem = self._after(problem, self._pose(problem))
        self.screen.show("", f"Your progress is saved in {self.practice.progress.path}.")

    def _draw(self, choice: str | None, after: str | None = None) -> Problem:
        self.drawn += 1
        return self.practice.next_problem(f"{self.seed}/{self.drawn}", choice, after)

    def _ask(self, prompt: str, footer: Callable[[str], str] | None = None) -> str:
        line = self.keyboard.ask(prompt, footer).strip()
        self.warned &= line.lower() == "solution"
        if line.lower() in ("quit", "exit"):
            raise KeyboardInterrupt
        return line

    def _pose(self, problem: Problem) -> WayOut | None:
        self.screen.title(problem.title)
        self.screen.say(f"{problem.level}, id {problem.id}", "dim")
        self.screen.say(self.practice.stakes(problem).of_problem, "dim")
        self.screen.show("", show_statement(problem))
        for part in problem.parts:
            self.screen.show("", show_part(part))
            attempt = self.practice.attempt(problem)
            if latest := attempt.answers().get(part.name):
                heading = f"({HEADINGS[latest.action].words.rstrip('.')})"
                remark = f"before. {OUTDATED}" if attempt.is_outdated(problem, part) else heading
                self.screen.say(f"You answered {latest.answer} {remark}", "dim")
            if not attempt.solved(part.name):
                for number, _ in enumerate(part.hints[: attempt.hints(part.name)], 1):
                    self._show_hint(part, number)
                if way_out := self._work_on(problem, part):
                    return way_out
        return None

    def _work_on(self, problem: Problem, part: Part) -> WayOut | None:
        """Ask for a part until it is solved or skipped, or the whole problem is left."""
        while True:
            self.screen.say(self.practice.stakes(problem).of_part(part), "dim")
            line = self._ask(f"{part.label}> ", partial(self._preview, problem, part))
            match line.lower():
                case "skip":
                    return None
                case "solution" if self._warns(problem):
                    pass
                case "resume" if not self._left_halfway(problem):
                    pass
                case "next" | "again" | "resume" | "solution" as way_out:
                    return way_out
                case "hint":
                    self._hint(problem, part)
                case "help" | "?":
                    self.screen.show(_help())
                case command if command and not self._obeyed(problem, command):
                    if self._answer(problem, part, line):
                        return None

    def _after(self, problem: Problem, way_out: WayOut | None) -> Problem:
        """Do what the student asks next, until that is a problem."""
        command: str = way_out or self._ask_onward(problem)
        while True:
            try:
                if onward := self._onward(problem, command):
                    return onward
            except Withheld as error:
                self.screen.say(str(error))
                self.choice = None
            command = self._ask_onward(problem)

    def _onward(self, problem: Problem, command: str) -> Problem | None:
        match command:
            case "" | "next":
                return self._draw(self.choice, problem.id)
            case "again":
                return self._draw(problem.family, problem.id)
            case "back":
                return problem
            case "resume":
                return self._left_halfway(problem)
            case "solution" if not self._warns(problem):
                self.practice.reveal(problem)
                self.screen.title("Worked solution")
                self.screen.show("", show_solution(problem))
            case _ if command in ("solution", "help", "?") or self._obeyed(problem, command):
                pass
            case _ if self._chose(command):
                return self._draw(self.choice)
        return None

    def _warns(self, problem: Problem) -> bool:
        """A solution that would lower mastery has to be asked for twice in a row."""
        stakes = self.practice.stakes(problem)
        if self.warned or not stakes.solution_lowers_mastery:
            return False
        self.screen.say(f"{stakes.of_solution} To see it all the same, type solution again.")
        self.warned = True
        return True

    def _left_halfway(self, problem: Problem) -> Problem | None:
        """The one after this among the unfinished, so that asking again visits them all."""
        waiting = list(self.practice.unfinished())
        at = waiting.index(problem) if problem in waiting else -1
        if others := waiting[at + 1 :] + waiting[: max(at, 0)]:
            return others[0]
        self.screen.say("No other problem is left halfway.")
        return None

    def _ask_onward(self, problem: Problem) -> str:
        stakes = self.practice.stakes(problem)
        if not self.warned or stakes.finished:
            skipped = f"Type back for the parts skipped. {stakes.of_solution}"
            self.screen.show("", stakes.summary or skipped)
            self.screen.say(
                "Press Enter for the next problem, or type: again (another like it), solution, "
                "resume, notes, work, progress, a topic or family, quit.",
                "dim",
            )
        return self._ask("> ").lower()

    def _obeyed(self, problem: Problem, command: str) -> bool:
        """Carry out a command that means the same at every prompt, if it is one."""
        match command:
            case "notes":
                self.screen.show("", Shown(tuple(notes(problem.topic))), "")
            case "work":
                self._working(problem)
            case "progress":
                self.screen.show(show_mastery(by_topic(self.practice.standings())))
                self.screen.show(*show_unfinished(self.practice.unfinished()))
            case _:
                return False
        return True

    def _chose(self, choice: str) -> bool:
        try:
            bank.catalogue(self.practice.families, [choice])
        except InputError as error:
            self.screen.say(str(error))
            return False
        self.choice = choice
        return True

    def _preview(self, problem: Problem, part: Part, line: str) -> str:
        if part.kind != "choice" and line.strip().lower() not in COMMANDS:
            with suppress(Unreadable):
                return f"Read as {self.screen.one_line(tutor.read_answer(problem, part, line))}"
        return "  ".join(COMMANDS)

    def _answer(self, problem: Problem, part: Part, text: str) -> bool:
        verdict = self.practice.answer(problem, part, text)
        self.screen.verdict(verdict, text)
        tone = HEADINGS[verdict.verdict].tone
        if tone == "free":
            self.screen.say("This did not count as a try. Type help for the commands.", "dim")
        return tone == "right"

    def _hint(self, problem: Problem, part: Part) -> None:
        seen = self.practice.attempt(problem).hints(part.name)
        if self.practice.hint(problem, part, seen):
            self._show_hint(part, seen + 1)
        else:
            self.screen.say("This part has no more hints. Type solution to see it worked.")

    def _show_hint(self, part: Part, number: int) -> None:
        self.screen.say(f"Hint {number} of {len(part.hints)}", "bold")
        self.screen.show(show_prose(part.hints[number - 1]))

    def _working(self, problem: Problem) -> None:
        self.screen.say("Write one statement on each line, and an empty line to finish.", "dim")
        lines: list[str] = []
        with suppress(EOFError):
            while text := self._ask(f"{len(lines) + 1}: "):
                lines += text.splitlines()  # a paste can bring several
        self.practice.begin(problem)
        self.screen.working(problem.check_working("\n".join(lines)))


def _help() -> Table:
    table = Table.grid(padding=(0, 2))
    for command, meaning in COMMANDS.items():
        table.add_row(Text(command, "bold"), meaning)
    return table

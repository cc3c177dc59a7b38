"""How the terminal tutor prints verdicts, working and mastery."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from anyascii import anyascii
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from exactcov.notation import Node, to_text, to_unicode
from exactcov.notation.characters import GREEK, SUPERSCRIPTS
from exactcov.practice.schedule import TopicStanding
from exactcov.practice.wording import HEADINGS, LINE_HEADINGS, VerdictHeading
from exactcov.problems import Problem
from exactcov.render.blocks import clean
from exactcov.tutor import Verdict, WorkingReport

COLOURS = {"right": "green", "wrong": "red", "free": "yellow"}
BAR = 20
_SPELT = str.maketrans({letter: name for name, letter in GREEK.items()} | {"√": "sqrt ", "≠": "!="})
_EXPONENT = re.compile(f"[{''.join(SUPERSCRIPTS.values())}ᵀ]+")


@dataclass(frozen=True, slots=True)
class Screen:
    console: Console

    def show(self, *things: RenderableType) -> None:
        for thing in things:
            self.console.print(thing)

    def say(self, words: str, style: str = "") -> None:
        self.show(Text(self._legible(words), style))

    def title(self, words: str) -> None:
        self.show("", Rule(Text(self._legible(words), "bold"), align="left", style="dim"))

    def one_line(self, node: Node) -> str:
        return to_text(node) if self.console.options.ascii_only else to_unicode(node)

    def verdict(self, verdict: Verdict, text: str) -> None:
        if verdict.reading is not None:
            self.say(f"Read as {self.one_line(verdict.reading)}", "dim")
        elif (at := verdict.position) is not None:
            before = self._legible(text[:at][-40:])
            self.say(f"  {before}{text[at:][:30]}")
            self.say(f"  {' ' * cell_len(before)}^")
        self._tell(HEADINGS[verdict.verdict], verdict.feedback)

    def working(self, report: WorkingReport) -> None:
        for line in report.lines:
            self._tell(LINE_HEADINGS[line.status], line.feedback, f"Line {line.number}: ")
        if report.first_false is None:
            self.say(report.feedback)

    def _tell(self, heading: VerdictHeading, feedback: str, lead: str = "") -> None:
        sign = "" if self.console.options.ascii_only else heading.sign
        status = (f"{sign} {heading.words}".strip(), f"bold {COLOURS[heading.tone]}")
        self.show(Text.assemble(lead, status, " ", self._legible(feedback)))

    def _legible(self, words: str) -> str:
        """Words that cannot steer the terminal; in ASCII, λ² is lambda^2 and not l2."""
        if self.console.options.ascii_only:
            words = anyascii(_EXPONENT.sub(r"^\g<0>", words).translate(_SPELT))
        return clean(words)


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


def show_unfinished(problems: Iterable[Problem]) -> list[Text]:
    ids = [Text(f"  {problem.id}") for problem in problems]
    return ids and [Text("\nLeft halfway", "bold"), *ids]


def _bar(mastery: float) -> tuple[Text, Text]:
    bar = ("#" * round(BAR * mastery)).ljust(BAR, ".")
    return Text(bar), Text(f"{mastery:.0%}", justify="right")

"""What marking says about one answer."""

from dataclasses import dataclass, field
from typing import Literal

from exactcov.notation import Node, to_text

type Outcome = Literal[
    "correct", "rounded", "carried", "unfinished", "incorrect", "unreadable", "undecided"
]
type LineStatus = Literal[  # of a line of working
    "false",
    "unreadable",
    "undecided",
    "arithmetic",
    "equation",
    "rounded",
    "true",
    "defines",
    "words",
]
type Finding = tuple[LineStatus, str]


@dataclass(frozen=True, slots=True)
class Verdict:
    """An outcome and a plain-text sentence for the student. It never holds the key."""

    verdict: Outcome
    feedback: str
    reading: Node | None = field(default=None, repr=False)
    slip: str | None = None  # the name of the known mistake, if it is one
    position: int | None = None  # where an unreadable answer goes wrong

    @property
    def read_as(self) -> str | None:
        """How the answer was understood, in the plain notation."""
        return None if self.reading is None else to_text(self.reading)

    def __str__(self) -> str:
        return f"{self.verdict}: {self.feedback}"

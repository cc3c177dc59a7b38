"""What a student did with one problem, and the credit that it earns."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from typing import Annotated, Literal

from msgspec import Meta

from exactcov.problems import Problem
from exactcov.tutor import Part

type Action = Literal[
    "correct", "rounded", "carried", "incorrect", "hint", "solution", "begin", "restart", "edited"
]
type Share = Annotated[float, Meta(ge=0, le=1)]

RIGHT = frozenset({"correct", "rounded", "carried"})
ANSWERS = RIGHT | {"incorrect"}
CREDIT_KEPT = {"hint": 0.8, "incorrect": 0.5, "solution": 0.0}
DAY = 86_400


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened. Answers that cost nothing, such as unreadable ones, are none."""

    time: float
    family: str
    problem: str
    action: Action
    part: str = ""  # empty if it concerns the whole problem
    share: Share = 0  # of the problem's marks; kept so that scoring needs no problem
    answer: str = ""
    feedback: str = ""
    reading: str = ""  # of the answer, in the plain notation; format 1 has none
    edition: str = ""  # of the problem; format 1 has none


@dataclass(frozen=True, slots=True)
class Attempt:
    """The events of one problem since it was last started."""

    events: tuple[Event, ...] = ()
    remembered: bool = False  # restarted within a day, so it shows nothing about mastery
    edited: bool = False  # not begun, and the last attempt was at another edition of the problem

    def continued_by(self, event: Event) -> list[Event]:
        """What to record, so that the event counts towards this attempt."""
        if self.edited:
            start = Event(event.time, event.family, event.problem, "edited", edition=event.edition)
            return [start, event]
        return [event]

    @property
    def begun(self) -> bool:
        return any(event.action != "restart" for event in self.events)

    @property
    def solution_seen(self) -> bool:
        return any(event.action == "solution" for event in self.events)

    def hints(self, part: str) -> int:
        return sum(event.action == "hint" and event.part == part for event in self.events)

    def answers(self) -> dict[str, Event]:
        """The latest answer to each part that has one."""
        return {event.part: event for event in self.events if event.action in ANSWERS}

    @property
    def solved_parts(self) -> dict[str, Share]:
        return {event.part: event.share for event in self.events if event.action in RIGHT}

    def solved(self, part: str) -> bool:
        return part in self.solved_parts

    def finishes(self, problem: Problem) -> bool:
        return self.solution_seen or all(self.solved(part.name) for part in problem.parts)

    def is_outdated(self, problem: Problem, part: Part) -> bool:
        """Whether the part's verdict depended on earlier answers, and these have since changed."""
        latest = self.answers().get(part.name)
        if latest is None or part.kind == "choice" or latest.action in ("correct", "rounded"):
            return False
        then = Attempt(tuple(takewhile(lambda event: event is not latest, self.events)))
        return then.to_carry(problem, part) != self.to_carry(problem, part)

    def to_carry(self, problem: Problem, part: Part) -> dict[str, str]:
        """The answers before this part that differ from the keys, and so may be worked on."""
        before = {p.name for p in problem.parts[: problem.parts.index(part)] if p.kind != "choice"}
        return {
            name: event.answer
            for name, event in self.answers().items()
            if name in before and event.action != "correct"
        }

    def worth(self, part: str) -> float:
        """From 0 to 1: what the hints, wrong answers and solution before a right answer leave.

        A wrong answer is paid for once, however often and with whatever spacing it is sent.
        """
        worth, paid = 1.0, set[str]()
        for event in self.events:
            if event.part in (part, ""):
                if event.action in RIGHT:
                    break
                if not (event.reading and paid & {event.reading, event.answer}):
                    worth *= CREDIT_KEPT.get(event.action, 1)
                paid |= {event.reading, event.answer}
        return worth

    def credit(self, part: str) -> float:
        return self.worth(part) if self.solved(part) else 0

    @property
    def score(self) -> float:
        """The share of the problem's marks earned."""
        return sum(event.share * self.credit(part) for part, event in self.answers().items())

    @property
    def tried(self) -> float:
        """The share of the problem's marks answered, or given up by reading the solution."""
        return 1 if self.solution_seen else sum(event.share for event in self.answers().values())


def attempts(events: Iterable[Event]) -> list[Attempt]:
    """Sort a student's events into attempts, in the order in which these began."""
    begun: list[tuple[list[Event], bool]] = []
    current: dict[str, list[Event]] = {}
    for event in events:
        earlier = current.get(event.problem)
        if earlier is None or event.action in ("restart", "edited"):
            current[event.problem] = []
            recent = earlier is not None and event.time - earlier[-1].time < DAY
            begun.append((current[event.problem], recent and event.action == "restart"))
        current[event.problem].append(event)
    return [Attempt(tuple(its_events), remembered) for its_events, remembered in begun]

"""What a student did with one problem, and the credit that it earns."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from exactcov.problems import Problem

type Action = Literal["correct", "rounded", "carried", "incorrect", "hint", "solution", "restart"]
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


@dataclass(frozen=True, slots=True)
class Attempt:
    """The events of one problem since it was last started."""

    events: tuple[Event, ...] = ()
    remembered: bool = False  # restarted within a day, so it shows nothing about mastery

    @property
    def solution_seen(self) -> bool:
        return any(event.action == "solution" for event in self.events)

    def hints(self, part: str) -> int:
        return sum(event.action == "hint" and event.part == part for event in self.events)

    def answers(self) -> dict[str, Event]:
        """The latest answer to each part that has one."""
        return {event.part: event for event in self.events if event.action in ANSWERS}

    def solved(self, part: str) -> bool:
        return any(event.action in RIGHT and event.part == part for event in self.events)

    def finishes(self, problem: Problem) -> bool:
        return self.solution_seen or all(self.solved(part.name) for part in problem.parts)

    def credit(self, part: str) -> float:
        """From 0 to 1: what the hints, wrong answers and solution before a right answer leave."""
        credit = 1.0
        for event in self.events:
            if event.part in (part, ""):
                if event.action in RIGHT:
                    return credit
                credit *= CREDIT_KEPT.get(event.action, 1)
        return 0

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
        if earlier is None or event.action == "restart":
            current[event.problem] = []
            remembered = earlier is not None and event.time - earlier[-1].time < DAY
            begun.append((current[event.problem], remembered))
        current[event.problem].append(event)
    return [Attempt(tuple(its_events), remembered) for its_events, remembered in begun]

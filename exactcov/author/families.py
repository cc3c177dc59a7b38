"""A family: a pure function of a finite grid, each point of which becomes a verified problem."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import prod
from pathlib import Path
from typing import Literal, get_args

from exactcov.author.holes import Keywords
from exactcov.author.sheet import Sheet, Skipped
from exactcov.author.shuffle import shuffled
from exactcov.errors import ExactcovError, FamilyError
from exactcov.notation import Chain, Name, formula
from exactcov.problems import Problem
from exactcov.tutor import Failure, Level, verify

type Topic = Literal["geometry", "likelihood", "both"]
type FamilyFunction = Callable[..., None]


@dataclass(frozen=True, slots=True)
class Pin:
    """A particular case, on the grid or off it, such as an example of the lessons."""

    item: str
    point: Keywords


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Family:
    write: FamilyFunction
    title: str
    topic: Topic
    level: Level
    version: int
    grid: dict[str, Sequence[object]]
    pins: tuple[Pin, ...] = ()

    @property
    def name(self) -> str:
        return self.write.__name__.replace("_", "-")

    @property
    def summary(self) -> str:
        """The first line of the family's file."""
        return (self.write.__globals__.get("__doc__") or "").strip().partition("\n")[0]

    @property
    def size(self) -> int:
        """The number of grid points, skipped ones included."""
        return prod(map(len, self.grid.values()))

    def __repr__(self) -> str:
        return f"<Family {self.name}: {self.topic}, {self.level}>"

    def point(self, index: int) -> Keywords:
        point = {}
        for name, values in self.grid.items():
            index, place = divmod(index, len(values))
            point[name] = values[place]
        return point

    def order(self, seed: int | str) -> Iterator[int]:
        return shuffled(self.size, self.name, self.version, seed)

    def draw(self, seed: int | str) -> Problem:
        """The problem at the first point, in the seed's order, that is not skipped."""
        for index in self.order(seed):
            if problem := self.at(index):
                return problem
        raise FamilyError(f"Every point of the family {self.name} is skipped.")

    def at(self, index: int) -> Problem | None:
        """The verified problem at a point of the grid, or None if the point is skipped."""
        try:
            return self.verified(self.draft(index))
        except Skipped:
            return None

    def sketch(self, index: int) -> Problem | None:
        """A look at a point before the self-check: for choosing points, never for showing."""
        try:
            return self.draft(index).problem
        except Skipped:
            return None

    def pinned(self, pin: Pin) -> Problem:
        return self.verified(self.draft(pin))

    def textbook(self) -> list[tuple[str, Problem]]:
        return [(pin.item, self.pinned(pin)) for pin in self.pins]

    def draft(self, place: int | Pin) -> Draft:
        """Run the author's function at a pin or an index of the grid. Raises Skipped."""
        pinned = isinstance(place, Pin)
        point = place.point if isinstance(place, Pin) else self.point(place)
        tag = f"p{self.pins.index(place)}" if pinned else place
        sheet = Sheet(point, pinned=pinned)
        try:
            self.write(sheet, **point)
            return Draft(point, sheet, self._assembled(sheet, f"{self.name}.{self.version}.{tag}"))
        except Skipped:
            raise
        except Exception as error:
            line = line_of(error, self.write.__code__.co_filename)
            raise self.fault(point, line, described(error)) from error

    def verified(self, draft: Draft) -> Problem:
        """A failed or undecided check is an error, never a redraw."""
        for failure in _gaps(draft.problem) or verify(draft.problem):
            raise self.fault(draft.point, draft.sheet.lines.get(failure.where, 0), str(failure))
        return draft.problem

    def fault(self, point: Keywords, line: int, message: str) -> FamilyError:
        code = self.write.__code__
        inputs = " ".join(f"{name}={value}" for name, value in point.items())
        place = f"{Path(code.co_filename).name}:{line or code.co_firstlineno}"
        return FamilyError(f"{place}: family {self.name}, at {inputs}\n  {message}")

    def _assembled(self, sheet: Sheet, problem_id: str) -> Problem:
        problem = Problem(
            id=problem_id,
            family=self.name,
            prompt="\n\n".join(sheet.paragraphs),
            givens=sheet.givens,
            parts=sheet.parts,
            steps=tuple(sheet.steps),
            title=self.title,
            topic=self.topic,
            level=self.level,
            unknowns=sheet.unknowns,
            pictures=tuple(sheet.pictures),
            conclusion=sheet.conclusion,
        )
        parts = [
            sheet.choices[p.name].dealt(p, problem, sheet.lines) if p.kind == "choice" else p
            for p in problem.parts
        ]
        return replace(problem, parts=tuple(parts)) if sheet.choices else problem


@dataclass(frozen=True, slots=True)
class Draft:
    """A problem not yet verified, with what is needed to report a fault in it."""

    point: Keywords
    sheet: Sheet
    problem: Problem


def _gaps(problem: Problem) -> list[Failure]:
    """A solution must arrive at each answer that the problem asks for."""
    if not problem.parts:
        return [Failure("prompt", "the problem asks nothing.")]
    claims = [formula(step.claim) for step in problem.steps if step.claim]
    solved = [c.terms[0] for c in claims if isinstance(c, Chain) and c.relations[0] == "="]
    return [
        Failure(f"part {part.name}", f"no step finds the answer; add `{part.symbol} = ...`.")
        for part in problem.parts
        if part.symbol and Name(part.symbol) not in solved
    ]


def line_of(error: BaseException, filename: str) -> int:
    """The last line of the author's file on the way to an error."""
    frames = traceback.extract_tb(error.__traceback__)
    return next((f.lineno or 0 for f in reversed(frames) if f.filename == filename), 0)


def described(error: BaseException) -> str:
    return str(error) if isinstance(error, ExactcovError) else f"{type(error).__name__}: {error}"


def family(
    title: str, /, *, topic: Topic, level: Level, version: int, **grid: Sequence[object]
) -> Callable[[FamilyFunction], Family]:
    """Declare a family. Each further keyword is a parameter with the values that it may take."""
    for role, value, allowed in (
        ("topic", topic, get_args(Topic.__value__)),
        ("level", level, get_args(Level.__value__)),
    ):
        if value not in allowed:
            raise FamilyError(f"The {role} must be one of {', '.join(allowed)}, not {value!r}.")
    for name, values in grid.items():
        # A set has no fixed order, so it would give other problems on another machine.
        if not isinstance(values, list | tuple | range) or not values:
            raise FamilyError(f"The values of {name} must be a list or a range, and not empty.")
    return lambda write: Family(write, title, topic, level, version, grid)


def pin(item: str, /, **point: object) -> Callable[[Family], Family]:
    """Name a particular case, which `exactcov verify` always checks."""
    return lambda family: replace(family, pins=(Pin(item, point), *family.pins))

"""A family: a pure function of a finite grid, each point of which becomes a verified problem."""

import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from math import prod
from pathlib import Path
from typing import get_args

from exactcov.author.holes import Keywords
from exactcov.author.keywords import Keyword
from exactcov.author.sheet import Sheet, Skipped
from exactcov.author.shuffle import shuffled
from exactcov.errors import ExactcovError, FamilyError
from exactcov.problems import Problem
from exactcov.tutor import Level, verify
from exactcov.writing.templates import names_shown

type FamilyFunction = Callable[..., None]

MOST_SEARCHED = 2000  # points of a grid, for one that uses a keyword


@dataclass(frozen=True, slots=True)
class Pin:
    """A particular case, on the grid or off it, such as an example of the lessons."""

    item: str
    point: Keywords


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Family:
    write: FamilyFunction
    title: str
    topic: str
    level: Level
    version: int
    grid: dict[str, Sequence[object]]
    pins: tuple[Pin, ...] = ()
    _is_used: dict[Keyword, bool] = field(default_factory=dict, init=False)  # at some point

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
        point = self._point_at(place)
        tag = f"p{self.pins.index(place)}" if pinned else place
        sheet = Sheet(point, pinned=pinned)
        try:
            self.write(sheet, **point)
            if not (idle := self._never_used(sheet.keywords.idle)):
                problem = self._assembled(sheet, f"{self.name}.{self.version}.{tag}")
                return Draft(point, sheet, problem)
        except Skipped:
            raise
        except Exception as error:
            line = line_of(error, self.write.__code__.co_filename)
            raise self.fault(point, line, described(error)) from error
        complaints = (keyword.complaint() for keyword in idle if keyword.line == idle[0].line)
        raise self.fault(point, idle[0].line, "\n  ".join(complaints))

    def _point_at(self, place: int | Pin) -> Keywords:
        return place.point if isinstance(place, Pin) else self.point(place)

    def _never_used(self, idle: list[Keyword]) -> list[Keyword]:
        """A keyword that is idle at one point may serve a branch that other points take."""
        if unseen := set(idle) - self._is_used.keys():
            places: list[int | Pin] = [*self.pins, *islice(self.order("keywords"), MOST_SEARCHED)]
            for place in places:
                sheet = Sheet(point := self._point_at(place), pinned=isinstance(place, Pin))
                with suppress(Exception):  # a fault there is reported there
                    self.write(sheet, **point)
                self._is_used.update(dict.fromkeys(sheet.keywords.used, True))
                if not (unseen := unseen - sheet.keywords.used):
                    break
            for keyword in unseen:
                self._is_used[keyword] = self.size > MOST_SEARCHED and self._has_hole(keyword.name)
        return [keyword for keyword in idle if not self._is_used[keyword]]

    def _has_hole(self, name: str) -> bool:
        source = Path(self.write.__code__.co_filename).read_text(encoding="utf-8")
        return name in names_shown(source)

    def verified(self, draft: Draft) -> Problem:
        """A failed or undecided check is an error, never a redraw."""
        if not draft.problem.parts:
            raise self.fault(draft.point, 0, "prompt: the problem asks nothing.")
        problem = draft.sheet.bound(draft.problem)
        for failure in verify(problem):
            raise self.fault(draft.point, draft.sheet.lines.get(failure.where, 0), str(failure))
        return problem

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
            functions=tuple(sheet.functions),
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


def line_of(error: BaseException, filename: str) -> int:
    """The last line of the author's file on the way to an error."""
    frames = traceback.extract_tb(error.__traceback__)
    return next((f.lineno or 0 for f in reversed(frames) if f.filename == filename), 0)


def described(error: BaseException) -> str:
    return str(error) if isinstance(error, ExactcovError) else f"{type(error).__name__}: {error}"


def family(
    title: str, /, *, topic: str, level: Level, version: int, **grid: Sequence[object]
) -> Callable[[FamilyFunction], Family]:
    """Declare a family. Each further keyword is a parameter with the values that it may take."""
    if not (isinstance(topic, str) and re.fullmatch(r"[^\W\d_][\w-]{0,39}", topic)):
        raise FamilyError(f"The topic is one word, such as geometry or time-series, not {topic!r}.")
    topic = topic.casefold().replace("_", "-")
    if level not in (levels := get_args(Level.__value__)):
        raise FamilyError(f"The level must be one of {', '.join(levels)}, not {level!r}.")
    for name, values in grid.items():
        # A set has no fixed order, so it would give other problems on another machine.
        if not isinstance(values, list | tuple | range) or not values:
            raise FamilyError(f"The values of {name} must be a list or a range, and not empty.")
    return lambda write: Family(write, title, topic, level, version, grid)


def pin(item: str, /, **point: object) -> Callable[[Family], Family]:
    """Name a particular case, which `exactcov verify` always checks."""
    return lambda family: replace(family, pins=(Pin(item, point), *family.pins))

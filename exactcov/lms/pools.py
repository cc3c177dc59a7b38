"""A set turned sideways: for each problem, the versions of it that the sheets hold."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from exactcov.bank import question_of
from exactcov.errors import InputError, TooLarge, Undecided
from exactcov.lms.boxes import Boxes, Numbers, boxes_for
from exactcov.lms.decimals import Unmarkable
from exactcov.plurals import counted
from exactcov.problems import Problem
from exactcov.tutor import Part
from exactcov.tutor.problem.worth import Marks, total_marks


@dataclass(frozen=True, slots=True)
class Omission:
    """A part that the LMS cannot mark in so many `variants`, and what was left out for it."""

    label: str
    reason: str
    variants: int
    left_out: Literal["part", "variants"]

    def __str__(self) -> str:
        count = counted(self.variants, "variant")
        if self.left_out == "part":
            return f"Part {self.label} is not marked, because {self.reason} ({count})."
        return f"Left out {count}, because in part {self.label} {self.reason}."


@dataclass(frozen=True, slots=True)
class Variant:
    problem: Problem
    boxes: dict[str, Boxes]  # by label, for the parts that are marked


@dataclass(frozen=True, slots=True)
class Pool:
    """The variants of one problem. They all mark the same parts, so any draw is fair."""

    number: int
    variants: tuple[Variant, ...]
    omissions: tuple[Omission, ...]
    whole: frozenset[str]  # the labels whose key is a whole number in every variant

    @property
    def parts(self) -> list[Part]:
        first = self.variants[0]
        return [part for part in first.problem.parts if part.label in first.boxes]

    @property
    def marks(self) -> Marks:
        return total_marks(part.marks for part in self.parts)


def pool_of(number: int, problems: Sequence[Problem], most_places: int) -> Pool:
    if len({tuple((p.label, p.kind, p.marks) for p in each.parts) for each in problems}) > 1:
        raise InputError(f"Problem {number} does not have the same parts and marks on every sheet.")
    faults: Counter[tuple[str, str]] = Counter()
    distinct = {question_of(problem): problem for problem in problems}.values()
    variants = [_variant(problem, most_places, faults) for problem in distinct]
    marked = _parts_to_mark(variants)
    kept = tuple(
        Variant(variant.problem, {label: variant.boxes[label] for label in marked})
        for variant in variants
        if variant.boxes.keys() >= set(marked)
    )
    omissions = (
        Omission(label, reason, count, "variants" if label in marked else "part")
        for (label, reason), count in faults.items()
    )
    whole = (label for label in marked if all(_is_whole(each.boxes[label]) for each in kept))
    return Pool(number, kept, tuple(omissions), frozenset(whole))


def _variant(problem: Problem, most_places: int, faults: Counter[tuple[str, str]]) -> Variant:
    boxes = {}
    for part in problem.parts:
        try:
            boxes[part.label] = boxes_for(problem, part, most_places)
        except Unmarkable as reason:
            faults[part.label, str(reason)] += 1
        except TooLarge, Undecided:
            faults[part.label, "its decimal could not be certified within the work limit"] += 1
    return Variant(problem, boxes)


def _parts_to_mark(variants: list[Variant]) -> tuple[str, ...]:
    """Where a part cannot always be marked, drop it or those variants: whichever loses less."""
    counts = Counter(tuple(variant.boxes) for variant in variants)

    def worth(labels: tuple[str, ...]) -> tuple[int, int]:
        serving = sum(count for others, count in counts.items() if set(others) >= set(labels))
        return serving * len(labels), len(labels)

    return max(counts, key=worth)


def _is_whole(boxes: Boxes) -> bool:
    return isinstance(boxes, Numbers) and boxes.is_whole

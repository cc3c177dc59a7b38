"""A part's answer as the boxes that an LMS can mark: decimals, or letters to choose from."""

from dataclasses import dataclass

from flint import fmpq

from exactcov import tutor
from exactcov.claims import entries
from exactcov.exact import Matrix, symbols_in, work_limit
from exactcov.lms.decimals import Target, Unmarkable, choose_places, ends_by, fits_a_box, target
from exactcov.problems import Problem
from exactcov.tutor import Part

NONE = "None of these"  # neither LMS can mark a question whose right answer is to tick nothing


@dataclass(frozen=True, slots=True)
class Choices:
    right: dict[str, bool]  # by letter
    several: bool


@dataclass(frozen=True, slots=True)
class Numbers:
    """A box for each entry of the key, row by row."""

    targets: tuple[Target, ...]
    columns: int
    places: int
    slips: tuple[tuple[Target, str], ...]  # with their feedback; only a lone number has any

    @property
    def is_whole(self) -> bool:
        values = (each.value for each in self.targets)
        return self.places > 0 and all(isinstance(x, fmpq) and x.q == 1 for x in values)


type Boxes = Choices | Numbers


def boxes_for(problem: Problem, part: Part, most_places: int) -> Boxes:
    """Raises `Unmarkable` if boxes would refuse a right answer or accept a known wrong one."""
    if part.kind == "example" or part.any_signs:
        raise Unmarkable("it has more than one right answer")
    if part.kind == "value":
        with work_limit():
            return _numbers(problem, part, most_places)
    chosen = tutor.chosen(part)
    right = {option.letter: option.letter in chosen for option in part.options}
    if part.several:
        right[NONE] = not chosen
    if len(right) < 2:
        raise Unmarkable("it has only one option")
    return Choices(right, part.several)


def _numbers(problem: Problem, part: Part, most_places: int) -> Numbers:
    value = tutor.key_value(problem, part)
    key = entries(value)
    slips = {
        name: numbers
        for name, slip in tutor.slip_values(problem, part).items()
        if len(numbers := entries(slip)) == len(key) and not any(map(symbols_in, numbers))
    }
    places = choose_places(key, list(slips.values()), most_places)
    if not (part.accepts_rounded or all(ends_by(entry, places) for entry in key)):
        raise Unmarkable("it asks for an exact answer, which is not a short decimal")
    lone = {name: slip[0] for name, slip in slips.items() if len(key) == 1 and fits_a_box(slip[0])}
    return Numbers(
        targets=tuple(target(entry, places) for entry in key),
        columns=value.shape[1] if isinstance(value, Matrix) else 1,
        places=places,
        slips=tuple(
            (target(lone[s.name], places), s.feedback) for s in part.slips if s.name in lone
        ),
    )

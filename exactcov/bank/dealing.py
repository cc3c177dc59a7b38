"""Dealing one family's problems to a class, so that no two students have the same answers."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import islice
from typing import TYPE_CHECKING

from exactcov.errors import InputError
from exactcov.problems import Problem

if TYPE_CHECKING:
    from exactcov.author import Family

type Likeness = tuple[str, ...]  # equal for problems that count as the same
type Piles = dict[Likeness, list[int]]  # the grid points that are alike

# A search ends when so many problems in a row bring nothing new, however large the grid.
PATIENCE = 1000
PLENTY = 300  # answers enough to call a family fit for a class of any size


def question_of(problem: Problem) -> Likeness:
    """All that a student reads and sees."""
    return (
        problem.prompt,
        *(part.question for part in problem.parts),
        *(option.text for part in problem.parts for option in part.options),
        *(repr(picture) for picture in problem.pictures if not picture.in_solution),
    )


def answers_of(problem: Problem) -> Likeness:
    """What a neighbour could copy. Letters must recur, so choices count by their question."""
    if _only_choices(problem):
        return question_of(problem)
    return tuple(part.answer for part in problem.parts)


def _only_choices(problem: Problem) -> bool:
    return all(part.kind == "choice" for part in problem.parts)


def questions(family: Family, seed: str) -> Iterator[Likeness]:
    """Each of the family's different problems once, found only as it is asked for."""
    found = (_look(family, index, question_of) for index in family.order(seed))
    looks, seen = filter(None, found), set[Likeness]()
    while new := next((each for each in islice(looks, PATIENCE) if each not in seen), None):
        seen.add(new)
        yield new


def serves(family: Family, seed: str, sheets: int) -> bool:
    """Whether the family has answers of their own for so many sheets, or at least plenty."""
    wanted = min(sheets, PLENTY)
    if family.size < wanted or _only_choices(family.draw(seed)):
        return False
    return len(_piles(family, seed, answers_of, wanted, set())) == wanted


def deal(
    family: Family, seed: str, sheets: int, earlier: Sequence[Sequence[Problem]]
) -> list[list[int]]:
    """Grid points for new sheets: a list for each place that the family has on a sheet.

    `earlier` holds, place by place, the problems of the sheets that were already handed out.
    """
    places = len(earlier)
    for likeness in (answers_of, question_of):  # few answers: a sheet repeats one, in new numbers
        uses = [Counter(map(likeness, problems)) for problems in earlier]
        piles = _piles(family, seed, likeness, sheets * places, taken=set().union(*uses))
        if len(piles) >= places:
            return list(_dealt(piles, uses, sheets))
    raise InputError(
        f"A sheet needs {places} from the family {family.name}, but it has only {len(piles)} "
        "different problems. Ask for fewer problems, or name more families."
    )


def _piles(
    family: Family,
    seed: str,
    likeness: Callable[[Problem], Likeness],
    wanted: int,
    taken: set[Likeness],
) -> Piles:
    """`wanted` piles that are not taken; failing that, all the piles there are."""
    piles: Piles = {}
    fresh: Piles = {}
    idle = 0
    for index in family.order(seed):
        if (key := _look(family, index, likeness)) is None:
            continue
        pile = piles.setdefault(key, [])
        idle = idle + 1 if pile else 0
        pile.append(index)
        if key not in taken:
            fresh[key] = pile
        if len(fresh) == wanted:
            return fresh
        if idle == PATIENCE:
            break
    return piles


@lru_cache(maxsize=20_000)  # `deal` walks again the points that `serves` has seen
def _look(family: Family, index: int, likeness: Callable[[Problem], Likeness]) -> Likeness | None:
    sketch = family.sketch(index)
    return None if sketch is None else likeness(sketch)


def _dealt(piles: Piles, uses: list[Counter[Likeness]], sheets: int) -> Iterator[list[int]]:
    """In each place, every sheet gets the pile least used there that it does not hold already."""
    keys = list(piles)
    hands: list[set[Likeness]] = [set() for _ in range(sheets)]
    for place, used in enumerate(uses):
        # Each place starts from its own stretch of the piles, so that places seldom compete.
        start = place * len(keys) // len(uses)
        queue = [(used[key], (turn - start) % len(keys), key) for turn, key in enumerate(keys)]
        heapify(queue)
        points = []
        for hand in hands:
            held = []
            while queue[0][2] in hand:
                held.append(heappop(queue))
            count, turn, key = heappop(queue)
            for entry in (*held, (count + 1, turn, key)):
                heappush(queue, entry)
            hand.add(key)
            pile = piles[key]
            points.append(pile[count % len(pile)])  # a repeat, if it can, in new numbers
        yield points

"""A list given entry by entry, as in `λ₁ = 8/2 = 4, λ₂ = 1`."""

import re
from collections.abc import Sequence

from exactcov.errors import Unreadable

from ..tree import Chain, Name, Node, Relation, Vector

# A second name and its equals sign, after a separator.
NAMED_ENTRIES = re.compile(
    r"[^=≈]+[=≈].*?(?:[,;\n]|\band\b)[\s\\]{0,9}[^\W\d][\w\\{} \u0304]{0,30}[=≈]", re.DOTALL
)


def from_named_entries(entries: Sequence[Node]) -> Node:
    """The list, or a chain of lists where some entry shows its steps."""
    chains = [_checked(entry, place) for place, entry in enumerate(entries)]
    steps = range(1, max(len(chain.terms) for chain in chains))
    lists = [Vector(tuple(c.terms[min(step, len(c.terms) - 1)] for c in chains)) for step in steps]
    relations: list[Relation] = [
        "≈" if any(chain.relations[step : step + 1] == ("≈",) for chain in chains) else "="
        for step in steps[:-1]
    ]
    return Chain(tuple(lists), tuple(relations)) if relations else lists[0]


def _checked(entry: Node, place: int) -> Chain:
    """Names out of order, or with no order, could contradict the order of the values."""
    match entry:
        case Chain([Name(name), *_], relations) if set(relations) <= {"=", "≈"}:
            marks = {str(place + 1), "abc"[place : place + 1], "xyz"[place : place + 1]}
            if marks & set(re.findall(r"\d+|[A-Za-z]+", name.removesuffix("bar"))):
                return entry
    raise Unreadable("Type the list without names, in the order asked for, as in [3, 1].")

"""Whether a formula with decimals in it is a rounding of a value.

A rounded literal stands for an interval. The formula is evaluated exactly with its literals at the
ends of theirs, and takes every value in between, so even a tie is decided exactly.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from flint import fmpq

from exactcov import exact
from exactcov.claims.arithmetic import ScaledIdentity, entries, sized
from exactcov.claims.evaluation import NO_NAMES, Ledger, Scope, evaluate, literal_value
from exactcov.claims.vocabulary import by_size
from exactcov.errors import NoValue
from exactcov.exact import Matrix, Real, Value
from exactcov.notation import (
    Call,
    Grid,
    Name,
    Neg,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Vector,
    children,
    map_children,
    summation,
    walk,
)

LEAST_DIGITS = 3
MOST_DIGITS = 15  # what a calculator or a float gets right
TOLERANCE = fmpq(1, 200)
NEAR = fmpq(1, 9)
NOISE = fmpq(1, 10**14)  # what floating point leaves in a matrix, as a share of its largest entry

# How far a literal may be from what it stands for, given whether it is the whole of its entry.
type Slack = Callable[[Number, bool], fmpq | None]
type Interval = tuple[Real, Real]


def rounds_to(value: Value, node: Node, scope: Scope = NO_NAMES) -> bool:
    """The rule for what we print: the value is within half a unit of the literal's last place.

    A longer formula must also come near the value, as it can magnify those half units without end.

    >>> rounds_to(fmpq(256, 81), Number("3.1605")), rounds_to(fmpq(256, 81), Number("3.1604"))
    (True, False)
    """
    shown = sized(evaluate(node, scope), value)
    if getattr(shown, "shape", None) != getattr(value, "shape", None):
        return False
    written = _entry_terms(node, scope) if isinstance(value, Matrix) else []
    plain = all(plain_literal(entry) for entry in written or [node] if entry)
    return (plain or is_near(shown, value)) and _reaches(node, value, scope, _half_unit)


def is_rounding(term: Node, value: Value, target: Value, scope: Scope = NO_NAMES) -> bool:
    """The rule for students: would a careful person with a calculator write `term` for `target`?

    `value` is the exact value of the term, and has the shape of the target.

    >>> [is_rounding(n, literal_value(n), fmpq(2, 3)) for n in map(Number, ["0.667", "0.67"])]
    [True, False]
    """
    return (
        has_rounded_literal(term)
        and _within(value, target, TOLERANCE)
        and _reaches(term, target, scope, careful_slack)
        and (
            (bare := unpadded(term, scope)) == term or _reaches(bare, target, scope, careful_slack)
        )
    )


def unpadded(term: Node, scope: Scope = NO_NAMES) -> Node:
    """The term without arithmetic that only comes back to a value already written in it.

    The digits of such padding say nothing about the digits of the value.

    >>> from exactcov.notation import read, to_text
    >>> [to_text(unpadded(read(x))) for x in ("2.5*1.00", "5/2 + 100.0 - 100", "2.5*1.01")]
    ['2.5', '5/2', '2.5*1.01']
    """
    if all(map(plain_literal, children(term) if isinstance(term, Grid | Vector) else [term])):
        return term
    ledger = Ledger()
    ledger.update(scope)

    def stripped(node: Node) -> Node:
        if summation(node):  # its term has no value apart from its index
            return node
        node = map_children(node, stripped)
        exact.spend(len(inner := list(walk(node))[1:]))
        if isinstance(node, Grid | Vector) or not has_rounded_literal(node):
            return node
        value = evaluate(node, ledger)
        same: list[Node] = [x for x in inner if isinstance(x, Number) and literal_value(x) == value]
        same += [x for x in inner if x in ledger.worked and ledger.worked[x] == value]
        return max(same, key=has_rounded_literal, default=node)

    return stripped(term)


def spans_of(term: Node, value: Value, scope: Scope, *, noise: bool) -> list[Interval]:
    """For each entry, the least and the greatest number of which it is a careful rounding.

    With `noise`, the decimals are taken to come from floating point: one that is tiny beside the
    others is 0, and the last digits of a float shown in full may be wrong.

    >>> spans_of(Number("3.20"), fmpq(16, 5), {}, noise=False)
    [(639/200, 641/200)]
    """
    term, centres = unpadded(term, scope), entries(value)
    written = _entry_terms(term, scope) if isinstance(value, Matrix) else []
    if written:
        pairs = zip(written, centres, strict=True)
        found = [_spans(entry, x, scope)[0] if entry else (x, x) for entry, x in pairs]
    else:
        found = _spans(term, value, scope)
    literals = [x for x in walk(term) if isinstance(x, Number) and not x.text.isdigit()]
    if not (noise and literals):
        return found
    floor = NOISE * _in_order(*(x * exact.sign(x) for x in centres))[-1]
    in_full = any(significant_digits(literal) > MOST_DIGITS for literal in literals)

    def cleaned(x: Real, span: Interval) -> Interval:
        if _between(x, -floor, floor):
            return fmpq(0), fmpq(0)
        error = _in_order(floor, x * exact.sign(x) / 10**9)[0]
        return (span[0] - error, span[1] + error) if in_full and span[0] != span[1] else span

    return list(map(cleaned, centres, found))


def _spans(term: Node, value: Value, scope: Scope) -> list[Interval]:
    centres = entries(value)
    if not has_rounded_literal(term):
        return [(x, x) for x in centres]
    loose = _loosened(term, value, scope, careful_slack)
    lows, highs = (loose.furthest(centres, [fmpq(way)] * len(centres)) for way in (-1, 1))

    def near(x: Real, end: Real) -> Real:
        return _in_order(end, x / (1 + TOLERANCE), x / (1 - TOLERANCE))[1]

    return [(near(x, a), near(x, b)) for x, a, b in zip(centres, lows, highs, strict=True)]


def _in_order(*numbers: Real) -> list[Real]:
    return sorted(numbers, key=by_size)


def is_close(term: Node, value: Value, target: Value, scope: Scope = NO_NAMES) -> bool:
    """Whether more digits would mend it: too few were kept, or they were cut off."""
    if all(isinstance(x, fmpq) and x.q == 1 for x in entries(value) + entries(target)):
        return False
    return is_near(value, target) and (
        _within(value, target, TOLERANCE) or _reaches(term, target, scope, _careless)
    )


def is_near(value: Value, target: Value) -> bool:
    """Whether dropping digits could take one to the other."""
    return _within(value, target, NEAR)


def has_rounded_literal(term: Node) -> bool:
    return any(isinstance(part, Number) and _may_be_rounded(part) for part in walk(term))


def plain_literal(term: Node) -> Number | None:
    """The literal in `3.16`, `-3.16`, `31.6%` or `3.16*10^2`; None for a longer formula."""
    match term:
        case Number():
            return term
        case (
            Neg(inner) | Call("percent" | "degrees", [inner]) | Product(inner, Power(Number("10")))
        ):
            return plain_literal(inner)
    return None


def significant_digits(literal: Number) -> int:
    return len(_mantissa(literal).replace(".", "").lstrip("0"))


def _mantissa(literal: Number) -> str:
    return literal.text.lower().partition("e")[0]


def _last_place(literal: Number) -> fmpq:
    mantissa = _mantissa(literal)
    places = len(mantissa.partition(".")[2])
    return literal_value(Number("1" + literal.text[len(mantissa) :])) / fmpq(10) ** places


def _may_be_rounded(literal: Number) -> bool:
    return not literal.text.isdigit() and significant_digits(literal) >= LEAST_DIGITS


def _half_unit(literal: Number, alone: bool) -> fmpq | None:
    return _last_place(literal) / 2 if alone or not literal.text.isdigit() else None


def careful_slack(literal: Number, alone: bool) -> fmpq | None:
    """How far a student's literal may be from what it stands for; None if it is exact."""
    if not _may_be_rounded(literal):
        return None
    beyond = max(0, significant_digits(literal) - MOST_DIGITS)
    return _last_place(literal) * fmpq(10) ** beyond / 2


def _careless(literal: Number, alone: bool) -> fmpq | None:
    """Nearly a whole unit, which covers digits that were cut off."""
    half = _half_unit(literal, alone)
    return half and half * fmpq(199, 100)


def _within(value: Value, target: Value, share: fmpq) -> bool:
    return all(
        _between(x, true * (1 - share), true * (1 + share))
        for x, true in zip(entries(value), entries(target), strict=True)
    )


def _between(x: Real, a: Real, b: Real) -> bool:
    return _agreement(x - a, b - x) >= 0


def _agreement(a: Real, b: Real) -> int:
    """The sign of a*b. With symbols it is -1 if the signs differ anywhere."""
    if not (exact.symbols_in(a) or exact.symbols_in(b)):
        return exact.sign(a) * exact.sign(b)
    return 0 if exact.is_zero(a * b) else 1 if exact.is_nonnegative(a * b) else -1


def _reaches(term: Node, target: Value, scope: Scope, slack: Slack) -> bool:
    """Whether each entry of the target is in the interval of the term's entry."""
    if isinstance(target, Matrix) and (written := _entry_terms(term, scope)):
        pairs = zip(written, target.entries(), strict=True)
        return all(
            _reaches(entry, true, scope, slack) if entry else exact.is_zero(true)
            for entry, true in pairs
        )
    if isinstance(term, Neg) and isinstance(term.operand, Number):
        term, target = term.operand, -target
    if isinstance(term, Number) and not isinstance(target, Matrix):
        x, radius = literal_value(term), slack(term, True) or 0
        return _between(target, x - radius, x + radius)
    loose = _loosened(term, target, scope, slack)
    centre = loose.entries_at({})
    return centre is not None and all(loose.reaches(centre))


def _entry_terms(term: Node, scope: Scope) -> list[Node | None]:
    """A formula for each entry, None for an unwritten 0; or nothing, if they cannot be parted.

    This only saves work: otherwise the whole matrix is evaluated for each of its literals.
    """

    def is_number(node: Node) -> bool:
        return not isinstance(evaluate(node, scope), Matrix | ScaledIdentity)

    match term:
        case Grid() | Vector():
            return list(children(term))
        case Call("diag", diagonal) if len(diagonal) > 1:
            p = range(len(diagonal))
            return [diagonal[i] if i == j else None for i in p for j in p]
        case Product(a, b) | Quotient(a, b) if is_number(b):
            return [entry and type(term)(entry, b) for entry in _entry_terms(a, scope)]
        case Product(a, b) if is_number(a):
            return [entry and Product(a, entry) for entry in _entry_terms(b, scope)]
    return []


@dataclass(frozen=True)
class _Loose:
    """A formula whose rounded literals have become names, so that they can be moved."""

    term: Node
    scope: Scope
    centres: Mapping[str, fmpq]
    radii: Mapping[str, fmpq]
    target: Value

    def entries_at(self, moves: Mapping[str, int]) -> list[Real] | None:
        """With literals moved to an end (1 or -1) of their intervals, if that has a value."""
        exact.spend(4 * sum(1 for _ in walk(self.term)))
        moved = {
            name: x + moves.get(name, 0) * self.radii[name] for name, x in self.centres.items()
        }
        try:
            value = evaluate(self.term, {**self.scope, **moved})
        except NoValue:
            return None
        if isinstance(value, Matrix | ScaledIdentity) != isinstance(self.target, Matrix):
            return None
        return entries(sized(value, self.target))

    def reaches(self, centre: list[Real]) -> Iterator[bool]:
        target = entries(self.target)
        gaps = [true - x for x, true in zip(centre, target, strict=True)]
        return map(_between, target, centre, self.furthest(centre, gaps))

    def furthest(self, centre: list[Real], directions: Sequence[Real]) -> Iterator[Real]:
        """For each entry, move every literal the way that takes it in its direction."""
        probes = {name: self._probe(name) or (0, centre) for name in self.radii}
        for i, (x, direction) in enumerate(zip(centre, directions, strict=True)):
            if exact.is_zero(direction):
                yield x
                continue
            moves = {n: way * _agreement(direction, at[i] - x) for n, (way, at) in probes.items()}
            end = self.entries_at(moves)
            yield x if end is None else end[i]

    def _probe(self, name: str) -> tuple[int, list[Real]] | None:
        return next(((way, at) for way in (1, -1) if (at := self.entries_at({name: way}))), None)


def _loosened(term: Node, target: Value, scope: Scope, slack: Slack) -> _Loose:
    centres: dict[str, fmpq] = {}
    radii: dict[str, fmpq] = {}
    names = (f"#{i}" for i in count())
    alone = plain_literal(term)

    def loosen(node: Node) -> Node:
        if isinstance(node, Number) and (radius := slack(node, node is alone)):
            name = next(names)
            centres[name], radii[name] = literal_value(node), radius
            return Name(name)
        return map_children(node, loosen)

    return _Loose(loosen(term), scope, centres, radii, target)

"""The formula that a lecturer would write for a value."""

from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from functools import lru_cache, reduce
from math import lcm, prod
from typing import NamedTuple, cast

from flint import fmpq

from exactcov import exact
from exactcov.claims import entries
from exactcov.errors import NoValue
from exactcov.exact import Atom, Form, Matrix, Monomial, Real, Value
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
    Sum,
    Vector,
    to_text,
)

_HALF = fmpq(1, 2)
_MOST_DIGITS = 100
_MERGED_BITS = 14  # logarithms and roots are merged while the numbers in them stay this small

# While this is set, a fraction that is exactly a decimal is written as one: 0.6857, not 6857/10000.
IN_DECIMALS = ContextVar("in_decimals", default=False)


class _Term(NamedTuple):
    coefficient: fmpq
    monomial: Monomial
    logarithm: Node | None = None  # a last factor, in which several logarithms may be merged


def express(value: Value) -> Node:
    """A tree whose value is exactly this one.

    >>> from exactcov.notation import to_text
    >>> to_text(express(2 - 10 * exact.log(fmpq(25, 16))))
    '2 - 20*log(5/4)'
    """
    return _entrywise(value, _real)


def can_be_written(value: Value) -> bool:
    """Not if it has no formula, or holds a symbol that stands in for one under assumptions."""
    return not any(
        exact.contains(x, "root", "enclosed") or any(name[0] == "#" for name in exact.symbols_in(x))
        for x in entries(value)
    )


def short_formula(x: Real, longest: int) -> Node | None:
    """The formula for x, if it has one of at most so many characters."""
    size = x.size if isinstance(x, Form) else x.height_bits() // 64
    if size > longest or exact.contains(x, "root", "enclosed"):
        return None
    return node if len(to_text(node := _real(x))) <= longest else None


def brief(x: Real) -> str:
    """The value in a few characters, for a message.

    >>> brief(exact.sqrt(8)), brief(fmpq(10**40, 3))
    ('2*sqrt(2)', 'about 3.3333333333333333333e+39')
    """
    node = short_formula(x, 200 if exact.symbols_in(x) else 32)
    if node is None and exact.symbols_in(x):
        return "a long formula"
    return f"about {exact.decimal(x, 20)}" if node is None else to_text(node)


def express_rounded(value: Value, digits: int) -> Node:
    """Decimal literals, each correctly rounded to this many significant digits.

    >>> express_rounded(fmpq(256, 81), 5)
    Number(text='3.1605')
    """

    def literal(x: Real) -> Node:
        text = exact.decimal(x, digits).replace("e+", "e")
        return Neg(Number(text[1:])) if text.startswith("-") else Number(text)

    return _entrywise(value, literal)


def _entrywise(value: Value, write: Callable[[Real], Node]) -> Node:
    if not isinstance(value, Matrix):
        return write(value)
    if value.shape[1] == 1:
        return Vector(tuple(map(write, value.entries())))
    return Grid(tuple(tuple(map(write, row)) for row in value.rows))


def _rational(x: fmpq) -> Node:
    return (_small_fraction if x.height_bits() < 64 else _fraction)(str(x))


def _as_measured(x: fmpq) -> Node:
    whole = x * fmpq(10) ** x.q.bit_length()
    if x.q == 1 or whole.q > 1 or (digits := len(str(abs(whole)).rstrip("0"))) > _MOST_DIGITS:
        return _rational(x)
    return express_rounded(x, digits)


def _fraction(text: str) -> Node:
    top, slash, bottom = text.removeprefix("-").partition("/")
    size = Quotient(Number(top), Number(bottom)) if slash else Number(top)
    return Neg(size) if text[0] == "-" else size


_small_fraction = lru_cache(maxsize=1024)(_fraction)


def _real(x: Real) -> Node:
    if not isinstance(x, Form):
        return _as_measured(x) if IN_DECIMALS.get() else _rational(x)
    if logistic := _over_exponentials(x):
        return logistic
    terms = _ordered(list(_with_merged_logarithms(x)))
    if len(terms) == 1 or any(term.coefficient.q == 1 or term.logarithm for term in terms):
        return _sum(terms)
    # Fractions throughout go over one denominator: (3 + sqrt(5))/2.
    denominator = exact.content(x).q
    scale = denominator if terms[0].coefficient > 0 else -denominator
    top = _sum([term._replace(coefficient=term.coefficient * scale) for term in terms])
    fraction = Quotient(top, Number(str(denominator)))
    return fraction if scale > 0 else Neg(fraction)


def _over_exponentials(x: Form) -> Node | None:
    """Terms over powers of one sum of exponentials, as one fraction: 1/(1 + exp(-9/4))."""
    match [atom for atom in x.atoms if atom.kind == "sum"]:
        case [atom] if "exp" in atom.kinds and not x.symbols and "log" not in x.kinds:
            exponents = [monomial.powers.get(atom, fmpq(0)) for monomial in x.terms]
        case _:
            return None
    if not all(e.q == 1 and -2 <= e < 0 for e in exponents):
        return None
    power = -min(exponents)
    top, bottom = x * Form({Monomial([(atom, power)]): fmpq(1)}), atom.argument
    if power == 1 and isinstance(top, Form) and len(top.terms) == 1:
        [monomial] = top.terms
        if exact.terms_of(bottom).get(monomial) == top.terms[monomial]:  # a part over the whole
            top, bottom = fmpq(1), bottom / top
    side, scale = 1 if max(exact.terms_of(top).values()) > 0 else -1, exact.content(top).q
    below = _raised(_real(bottom), power)
    below = Product(Number(str(scale)), below) if scale > 1 else below
    fraction = Quotient(_real(top * (side * scale)), below)
    return fraction if side > 0 else Neg(fraction)


def _ordered(terms: list[_Term]) -> list[_Term]:
    """Symbols by falling degree, numbers from the plainest; but start with a plus if possible."""

    def place(term: _Term) -> tuple[object, ...]:
        powers = term.monomial.powers
        degrees = [(atom.order, -e) for atom, e in powers.items() if atom.symbols]
        size = prod(atom.argument for atom in powers if atom.kind == "integer")
        ranks = [atom.order for atom in powers if atom.kind != "integer"]
        return sum(e for _, e in degrees), degrees, term.logarithm is not None, ranks, size

    terms.sort(key=place)
    first = next((i for i, term in enumerate(terms) if term.coefficient > 0), 0)
    return [terms.pop(first), *terms]


def _sum(terms: list[_Term]) -> Node:
    nodes = tuple(_product(t) if t.coefficient > 0 else Neg(_product(t)) for t in terms)
    return Sum(nodes) if len(nodes) > 1 else nodes[0]


def _with_merged_logarithms(x: Form) -> Iterator[_Term]:
    multiples: dict[Monomial, dict[Real, fmpq]] = {}
    for monomial, coefficient in x.terms.items():
        logs = [atom for atom in monomial.powers if atom.kind == "log"]
        if len(logs) == 1 and monomial.powers[logs[0]] == 1:
            rest = Monomial(pair for pair in monomial.powers.items() if pair[0] is not logs[0])
            multiples.setdefault(rest, {})[logs[0].argument] = coefficient
        else:
            yield _Term(coefficient, monomial)
    for rest, weights in multiples.items():
        for argument, weight in _merged(weights):
            yield _Term(weight, rest, Call("log", (_real(argument),)))


def _merged(weights: dict[Real, fmpq]) -> Iterator[tuple[Real, fmpq]]:
    """A sum of multiples of logarithms, as fewer of them: 8 log 2 - 4 log 3 is 4 log(4/3)."""
    two = fmpq(2)
    if exact.PI in weights and two in weights:  # as the Gaussian density has it
        weights[two] -= weights[exact.PI]
        yield 2 * exact.PI, weights.pop(exact.PI)
    whole = {n: weights[n] for n in sorted(n for n in weights if isinstance(n, fmpq)) if weights[n]}
    common = reduce(fmpq.gcd, whole.values(), fmpq(0))
    counts = {n: int((weight / common).p) for n, weight in whole.items()}
    if counts and all(abs(count) <= _MERGED_BITS for count in counts.values()):
        ratio = prod((n**count for n, count in counts.items()), start=fmpq(1))
        if ratio.height_bits() <= _MERGED_BITS:
            whole = {ratio: common} if ratio > 1 else {1 / ratio: -common}
    yield from whole.items()
    yield from ((x, weight) for x, weight in weights.items() if isinstance(x, Form))


def _product(term: _Term) -> Node:
    """The term without its sign."""
    size, powers = abs(term.coefficient), term.monomial.powers
    above: list[Node] = [Number(str(size.p))] if size.p != 1 else []
    below: list[Node] = [Number(str(size.q))] if size.q != 1 else []
    integers = {a.argument: e for a, e in powers.items() if a.kind == "integer"}
    radicands = [
        a
        for a, e in powers.items()
        if a.kind not in ("integer", "exp") and a.positive and e == _HALF
    ]
    for atom, exponent in powers.items():
        if atom.kind not in ("integer", "exp") and atom not in radicands:
            (above if exponent > 0 else below).append(_raised(_atom(atom), abs(exponent)))
    roots = _roots(cast(dict[fmpq, fmpq], integers))
    for atom in radicands:  # square roots share one sign: sqrt(2*c*a)
        roots[_HALF] = Product(roots[_HALF], _atom(atom)) if _HALF in roots else _atom(atom)
    above += [_raised(base, exponent) for exponent, base in roots.items()]
    above += _exponentials({atom: e for atom, e in powers.items() if atom.kind == "exp"})
    above += [term.logarithm] if term.logarithm else []
    top = reduce(Product, above or [Number("1")])
    return Quotient(top, reduce(Product, below)) if below else top


def _roots(powers: Mapping[fmpq, fmpq]) -> dict[fmpq, Node]:
    """The integer to be raised to each exponent; all go under one root if that is short."""
    degree = lcm(*(int(exponent.q) for exponent in powers.values()))
    if len(powers) > 1 and degree <= _MERGED_BITS:
        radicand = prod((n ** int((e * degree).p) for n, e in powers.items()), start=fmpq(1))
        if radicand.height_bits() <= _MERGED_BITS:
            powers = {radicand: fmpq(1, degree)}
    bases: dict[fmpq, fmpq] = {}
    for base, exponent in powers.items():
        bases[exponent] = base * bases.get(exponent, 1)
    return {exponent: _rational(base) for exponent, base in bases.items()}


def _exponentials(powers: Mapping[Atom, fmpq]) -> Iterator[Node]:
    """exp(p log k) is written k^p, and the other exponentials are gathered into one."""
    exponent = exact.total(atom.argument * e for atom, e in powers.items())
    terms = _with_merged_logarithms(exponent) if isinstance(exponent, Form) else []
    plain = {} if isinstance(exponent, Form) else dict(exact.terms_of(exponent))
    for coefficient, monomial, logarithm in terms:
        if isinstance(logarithm, Call):
            yield Power(logarithm.arguments[0], _sum([_Term(coefficient, monomial)]))
        else:
            plain[monomial] = coefficient
    if plain:
        rest = _sum(_ordered([_Term(c, monomial) for monomial, c in plain.items()]))
        yield Name("e") if rest == Number("1") else Call("exp", (rest,))


def _raised(base: Node, exponent: fmpq) -> Node:
    if exponent == 1:
        return base
    return Call("sqrt", (base,)) if exponent == _HALF else Power(base, _rational(exponent))


def _atom(atom: Atom) -> Node:
    if atom.constant:
        raise NoValue("This number has no formula in radicals, so it cannot be written exactly.")
    if atom.name or atom.kind == "pi":
        return Name(atom.name or "pi")
    argument = _real(atom.argument)
    return argument if atom.kind in ("sum", "held") else Call(atom.kind, (argument,))

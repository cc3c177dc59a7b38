"""Proofs that a form is zero although its terms do not cancel. False only means "not proved"."""

from collections.abc import Mapping
from itertools import combinations

from flint import arb, fmpq, fmpz_mat

from exactcov.exact import decide, factors, functions
from exactcov.exact.balls import (
    ball_sign,
    enclose,
    enclose_at,
    nearest_integer,
    precision,
    sample_points,
)
from exactcov.exact.budget import spend
from exactcov.exact.form import (
    ONE,
    ZERO,
    Form,
    Real,
    atoms_within,
    collect,
    contains,
    from_atom,
    terms_of,
    times,
    total,
    whole_power,
)
from exactcov.exact.identities import without_roots
from exactcov.exact.integers import coprime_basis, remove
from exactcov.exact.quotients import numerator_vanishes
from exactcov.exact.rewriting import rewritten, unfolded
from exactcov.exact.separation import is_algebraic_zero
from exactcov.exact.terms import Atom, Monomial

Rewrite = Mapping[Atom, Real]  # atoms, and other ways of writing the same numbers

_ROUNDS = 12
_MOST_DEGREE = 6
_MOST_LOGS = 16
_MOST_ANGLES = 200


def proves_zero(x: Real, by_logs: bool = True) -> bool:
    """Rewrite atoms that are tied to others until x cancels, or nothing is left to try."""
    if contains(x, "exp") and numerator_vanishes(x):
        return True
    for _ in range(_ROUNDS):
        x, _outside = factors.cleared(_opened(x))
        x = _opened(x)  # clearing may have multiplied out a sum of roots
        if isinstance(x, fmpq):
            return not x
        atoms = atoms_within(x)
        rewrite = _shared_factors(atoms)
        if not rewrite and _coefficients_vanish(x):
            return True
        rewrite = rewrite or _log_relation(atoms) or _equal_arguments(atoms)
        if not rewrite:
            return _angles_cancel(x) or _powers_agree(x) or (by_logs and _logs_agree(x))
        x = rewritten(x, dict(rewrite))
    return False


def _opened(x: Real) -> Real:
    """Roots cancel first, while each term has few: a common denominator would mix them all."""
    return without_roots(unfolded(without_roots(x)))


def _coefficients_vanish(x: Form) -> bool:
    """Whether the algebraic number that multiplies each product of other atoms is zero."""
    groups: dict[Monomial, dict[Monomial, fmpq]] = {}
    for monomial, c in x.terms.items():
        spend(20)
        pairs = monomial.powers.items()
        other = Monomial(pair for pair in pairs if not pair[0].algebraic)
        groups.setdefault(other, {})[Monomial(pair for pair in pairs if pair[0].algebraic)] = c
    return all(len(terms) > 1 and is_algebraic_zero(Form(terms)) for terms in groups.values())


def _shared_factors(atoms: list[Atom]) -> Rewrite:
    """Integers too large to factor, rewritten over the factors that they have in common."""
    integers = {
        atom: atom.argument.p
        for atom in atoms
        if atom.kind in ("integer", "log") and isinstance(atom.argument, fmpq)
    }
    if all(n.bit_length() <= 50 for n in integers.values()):
        return {}
    basis = coprime_basis(dict.fromkeys(integers.values()))
    rewrite: dict[Atom, Real] = {}
    for atom, n in integers.items():
        if n not in basis:
            logs = (remove(n, base)[1] * functions.log(base) for base in basis if n % base == 0)
            rewrite[atom] = total(logs)
    return rewrite


def _log_relation(atoms: list[Atom]) -> Rewrite:
    """The logarithm of a sum in terms of the others. LLL suggests it; algebra proves it."""
    logs = [atom for atom in atoms if atom.kind == "log"]
    of_sums = [atom for atom in logs if len(terms_of(atom.argument)) > 1]
    if not of_sums or len(logs) > _MOST_LOGS:
        return {}
    for relation in _suggested_relations(logs):
        counts = {atom: n for atom, n in zip(logs, relation, strict=True) if n}
        pivot = next((atom for atom in reversed(of_sums) if atom in counts), None)
        if pivot and proves_zero(_product(counts, 1) - _product(counts, -1), by_logs=False):
            scale = fmpq(-1, counts.pop(pivot))
            return {pivot: total(from_atom(atom) * (n * scale) for atom, n in counts.items())}
    return {}


def _product(counts: Mapping[Atom, int], side: int) -> Real:
    result: Real = ONE
    for atom, n in counts.items():
        result = times(result, functions.power(atom.argument, max(0, side * n)))
    return result


def _suggested_relations(atoms: list[Atom]) -> list[list[int]]:
    """Small integer combinations of the atoms that come very near to zero."""
    size = len(atoms)
    bits = 60 + 20 * size
    spend(100 + 3 * size**3)
    [point] = sample_points(Form({Monomial((atom, ONE) for atom in atoms): ONE}), 1)
    balls = [enclose_at(from_atom(atom), 4 * bits, point) for atom in atoms]
    with precision(4 * bits):
        if not all(abs(ball) < 2**30 for ball in balls):
            return []
        scaled = [nearest_integer(ball * arb(2) ** bits) for ball in balls]
    lattice = [[int(i == j) for j in range(size)] + [scaled[i]] for i in range(size)]
    rows = fmpz_mat(lattice).lll().tolist()
    return [[int(n) for n in row[:-1]] for row in rows if all(abs(n) < 2**14 for n in row)]


def _equal_arguments(atoms: list[Atom]) -> Rewrite:
    """One atom as another of its kind, when their arguments are equal in disguise."""
    opaque = [
        atom
        for atom in atoms
        if not (atom.algebraic or atom.name or atom.kind in ("pi", "enclosed"))
    ]
    for first, second in combinations(opaque, 2):
        spend(1)
        if first.kind == second.kind:
            gap = second.argument - first.argument
            if isinstance(gap, Form) and _seems_zero(gap) and proves_zero(gap, by_logs=False):
                return {second: from_atom(first)}
    return {}


def _seems_zero(x: Form) -> bool:
    return not any(ball_sign(enclose_at(x, 128, point)) for point in sample_points(x, 1))


def _powers_agree(x: Form) -> bool:
    """Put the outermost root alone on one side, and raise both sides to its degree."""
    roots = [atom for atom in x.atoms if atom.kind == "sum" and not atom.algebraic]
    if not roots:
        return False
    root = max(roots, key=lambda atom: atom.depth)
    [exponent, *others] = {m.powers[root] for m in x.terms if root in m.powers}
    if others or not 1 < exponent.q <= _MOST_DEGREE:
        return False
    a = collect({m: c for m, c in x.terms.items() if root in m.powers})
    b, degree = a - x, int(exponent.q)
    gap = whole_power(a, degree) - whole_power(b, degree)
    return proves_zero(gap, by_logs=False) and (degree % 2 == 1 or decide.sign(a) == decide.sign(b))


def _logs_agree(x: Form) -> bool:
    """a - b is zero if a and b have the same sign and the same logarithm."""
    a = collect({m: c for m, c in x.terms.items() if c > 0})
    b = a - x
    if not (a and b) or (side := decide.sign(a)) == 0 or side != decide.sign(b):
        return False
    return proves_zero(functions.log(side * a) - functions.log(side * b), by_logs=False)


def _angles_cancel(x: Form) -> bool:
    """A sum of n atan(t) is the angle of the product of (1 + it)^n, up to whole turns.

    If that product is real the sum is a multiple of pi, and an enclosure says which.
    """
    if any(list(monomial.powers.values()) != [1] for monomial in x.terms):
        return False
    scale = 1 / factors.content(x)
    counts = {atom: c * scale for m, c in x.terms.items() for atom in m.powers if atom.kind != "pi"}
    if any(atom.kind != "atan" or atom.symbols for atom in counts):
        return False
    if sum(map(abs, counts.values())) > _MOST_ANGLES or not abs(enclose(x * scale, 128)) < 1:
        return False
    re: Real = ONE
    im: Real = ZERO
    for atom, n in counts.items():
        t = atom.argument * decide.sign(n)
        for _ in range(abs(int(n.p))):
            re, im = re - times(im, t), im + times(re, t)
    return proves_zero(im, by_logs=False)

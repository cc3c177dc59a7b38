"""Inequalities between symbols, and the signs that follow from them.

A symbol is traded for one that ranges freely: 0 < rho < 1 becomes rho = t/(1 + t) for any t > 0.
That covers every value assumed, so a sign that is evident in t is proved. An inequality that cannot
be traded is still recognised where it occurs as a factor.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from exactcov.exact import decide, factors, functions, inequalities
from exactcov.exact.form import ONE, ZERO, Form, Real, from_atom, from_powers
from exactcov.exact.inequalities import Bound, coefficient_of
from exactcov.exact.named import symbol, symbols_in
from exactcov.exact.rewriting import rewritten, unfolded
from exactcov.exact.terms import Atom

_MOST_COMPARED = 10

type Comparator = Literal[">", ">=", "!="]


class Fact(NamedTuple):
    """How a value stands to 0."""

    value: Real
    relation: Comparator = ">"


@dataclass(frozen=True)
class Assumptions:
    """
    >>> rho = symbol("rho")
    >>> given = Assumptions().assuming(Fact(rho), Fact(1 - rho))
    >>> given.side(rho - rho * rho), given.side(2 * rho - 1), given.assuming(Fact(rho - 2))
    (1, None, None)
    """

    facts: tuple[Fact, ...] = ()  # none follows from those before it
    traded: Mapping[Atom, Real] = field(default_factory=dict, compare=False)

    def general(self, x: Real) -> Real:
        """x in freely ranging symbols."""
        return unfolded(rewritten(x, dict(self.traded)))

    def side(self, x: Real) -> int | None:
        """The sign that x has wherever the facts hold, if that can be shown."""
        if decide.is_zero(x):
            return 0
        found = self.bound(x)
        return found.side if found and found.strict else None

    def bound(self, x: Real) -> Bound | None:
        if not symbols_in(x) or decide.is_zero(x):
            return inequalities.bound(x)
        side, doubtful, unsure = self._by_sign(x)
        if unsure == 1:
            return Bound(side, strict=not doubtful)
        found = self._of_whole(unsure)
        return found and Bound(side * found.side, found.strict and not doubtful)

    def assuming(self, *facts: Fact) -> Assumptions | None:
        """These facts as well, or None if they are shown to be impossible."""
        known: Assumptions | None = self
        for fact in facts:
            known = known and known._with(fact)
        return known

    def essential(self) -> tuple[Fact, ...]:
        """The facts without those that the others imply, if they are few enough to try each."""
        kept = list(self.facts)
        for fact in reversed(self.facts) if len(kept) <= _MOST_COMPARED else ():
            others = Assumptions().assuming(*(other for other in kept if other is not fact))
            if others and others.assuming(fact) == others:
                kept.remove(fact)
        return tuple(kept)

    def _with(self, fact: Fact) -> Assumptions | None:
        x, relation = fact
        if not symbols_in(x) or decide.is_zero(x):
            sign = decide.sign(x)
            return self if {">": sign > 0, ">=": sign >= 0, "!=": sign != 0}[relation] else None
        side, doubtful, unsure = self._by_sign(x)
        if relation == "!=":
            bases = [*doubtful, *map(from_atom, factors.factored(unsure)[1])]
            return self._noting(*(Fact(b, "!=") for b in bases if not self._is_nonzero(b)))
        if relation == ">=" and doubtful:  # a factor that may be zero says nothing of the others
            return self if side * unsure == 1 else self._noting(fact)
        known = self.assuming(*(Fact(base, "!=") for base in doubtful))
        return known and known._bounded(Fact(side * unsure, relation))

    def _bounded(self, fact: Fact) -> Assumptions | None:
        """With an inequality whose factors of known sign have been set aside."""
        x, is_strict = fact.value, fact.relation == ">"
        if found := self.bound(x):
            if found.side < 0:
                return None if is_strict or found.strict else self._noting(fact)
            if found.strict or not is_strict:
                return self
        c, powers = factors.factored(x)
        if is_strict and len(powers) == 2:  # -1 < rho < 1, for 1 - rho^2 > 0
            f, g = map(from_atom, powers)
            cases = [self.assuming(Fact(f * s), Fact(g * c * s)) for s in (1, -1)]
            if None in cases:
                return cases[0] or cases[1]
        return self._noting(fact)._traded(fact)

    def _noting(self, *facts: Fact) -> Assumptions:
        noted = list(self.facts)
        for fact in facts:
            weak = [f for f in noted if f.relation == ">=" and _ratio(f.value, fact.value)]
            if weak and fact.relation == "!=":
                noted[noted.index(weak[0])] = Fact(weak[0].value)
            else:
                noted.append(fact)
        return replace(self, facts=tuple(noted))

    def _traded(self, fact: Fact) -> Assumptions:
        side, doubtful, unsure = Assumptions()._by_sign(self.general(fact.value))
        name, is_strict = f"#{len(self.facts)}", fact.relation == ">"
        if doubtful and not is_strict:
            return self
        slack = symbol(name, positive=True) if is_strict else symbol(name) * symbol(name)
        for variable, value in _solutions(side * unsure, slack, is_strict):
            traded = {x: rewritten(y, {variable: value}) for x, y in self.traded.items()}
            return replace(self, traded={variable: value} | traded)
        return self

    def _by_sign(self, x: Real) -> tuple[int, list[Real], Real]:
        """The sign of x's known factors, those of them that may be 0, and the other factors."""
        coefficient, powers = factors.factored(x)
        side, doubtful, unsure = decide.sign(coefficient), [], {}
        for atom, exponent in powers.items():
            base, is_even = from_atom(atom), exponent.p * exponent.q % 2 == 0
            found = self._of_whole(base)
            if not (found or is_even):
                unsure[atom] = ONE
                continue
            side *= found.side if found and not is_even else 1
            if exponent > 0 and not self._is_nonzero(base, found):
                doubtful.append(base)
        return side, doubtful, from_powers(ONE, unsure)

    def _of_whole(self, x: Real) -> Bound | None:
        for fact in self.facts:
            if fact.relation != "!=" and (side := _ratio(x, fact.value)):
                return Bound(side, fact.relation == ">")
        if x not in self._bounds:
            self._bounds[x] = inequalities.bound(self.general(x))
        return self._bounds[x]

    @cached_property
    def _bounds(self) -> dict[Real, Bound | None]:
        return {}

    def _is_nonzero(self, x: Real, found: Bound | None = None) -> bool:
        found = found or self._of_whole(x)
        excluded = (_ratio(x, fact.value) for fact in self.facts if fact.relation == "!=")
        return bool(found and found.strict) or any(excluded)


NO_ASSUMPTIONS = Assumptions()  # for results in numbers


def _ratio(x: Real, y: Real) -> int:
    """The sign of x/y if that is plainly a fraction, and otherwise 0."""
    (c, above), (d, below) = factors.as_term(x), factors.as_term(y)
    return decide.sign(c * d) if above == below else 0


def _solutions(x: Real, slack: Real, is_strict: bool) -> Iterator[tuple[Atom, Real]]:
    """For each symbol v in which x is a*v + b, the values of v that make x positive."""
    if not isinstance(x, Form):
        return
    nested = {inner for atom in x.atoms if not atom.name for inner in atom.symbols}
    bounded = []
    for v in sorted(x.symbols - nested, key=lambda atom: (atom.positive, atom.order)):
        if not {monomial.powers.get(v, ZERO) for monomial in x.terms} <= {ZERO, ONE}:
            continue
        a, b = coefficient_of(x, v, 1), coefficient_of(x, v, 0)
        slope, rest = inequalities.bound(a), inequalities.bound(-b)
        if not (slope and slope.strict):
            continue
        if not v.positive or (slope.side > 0 and rest and rest.side > 0):
            yield v, functions.divide(slack - b, a)
        elif slope.side < 0:  # v lies between 0 and -b/a
            bounded.append((v, functions.divide(-b * (slack if is_strict else 1), a * (1 + slack))))
    yield from bounded

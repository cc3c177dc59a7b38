"""Where a result in symbols holds, as inequalities that read the usual way."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

from flint import fmpq

from exactcov import exact
from exactcov.analysis.report import Report
from exactcov.errors import InputError, TooLarge, Undecided
from exactcov.exact import Assumptions, Fact, Real
from exactcov.exact.form import collect
from exactcov.gaussian import UnknownOrder
from exactcov.interop import conditions_in_sympy
from exactcov.notation import Chain, Relation, to_text
from exactcov.writing import brief, express

_REVERSED: dict[Relation, Relation] = {">": "<", ">=": "<=", "!=": "!="}


def sides(fact: Fact) -> tuple[Real, Relation, Real]:
    """1 - rho > 0 as rho < 1, and a*c - b^2 > 0 as a*c > b^2."""
    terms = exact.terms_of(exact.unfolded(fact.value))
    general = {
        monomial: c for monomial, c in terms.items() if exact.symbols_in(collect({monomial: c}))
    }
    if len(general) == 1:
        [(monomial, c)] = general.items()
        alone = collect({monomial: fmpq(1)})
        bound = alone - collect(terms) / c
        return alone, fact.relation if c > 0 else _REVERSED[fact.relation], bound
    above = collect({monomial: c for monomial, c in terms.items() if c > 0})
    return above, fact.relation, above - collect(terms)


def as_text(facts: Iterable[Fact]) -> list[str]:
    """In the notation, as `where` takes them."""
    links = map(sides, facts)
    return [to_text(Chain((express(x), express(y)), (relation,))) for x, relation, y in links]


class Conditional(Report):
    """A result that holds where its symbols, if it has any, meet some conditions."""

    exact: Any

    @cached_property
    def _facts(self) -> tuple[Fact, ...]:
        assumptions: Assumptions = self.exact.assumptions
        with suppress(TooLarge, Undecided), exact.work_limit():
            return assumptions.essential()
        return assumptions.facts

    @property
    def conditions(self) -> tuple[Any, ...]:
        """The inequalities under which the result holds, in SymPy. Numbers need none."""
        return conditions_in_sympy(map(sides, self._facts), self.symbols)

    @property
    def where(self) -> list[str]:
        """The same in the notation."""
        return as_text(self._facts)

    def holding(self) -> list[str]:
        return [f"This holds where {', '.join(self.where)}."] if self.where else []


@contextmanager
def asking_for_order() -> Iterator[None]:
    try:
        yield
    except UnknownOrder as doubt:
        advice = f', such as "{", ".join(as_text(doubt.facts))}"' if doubt.facts else ""
        raise InputError(
            f"Which of the eigenvalues {brief(doubt.first)} and {brief(doubt.second)} is the "
            f"larger depends on the symbols. Add an assumption with where (--where){advice}."
        ) from None

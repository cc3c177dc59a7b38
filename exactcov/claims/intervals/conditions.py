"""Whether a value known only to within intervals, entry by entry, meets some conditions.

It does if some exact value in the intervals is proved to meet them all, and if none that meets the
equations could fail the rest: `[[3.00, 1.00], [1.00, 5.00]]` is not shown to differ in shape from
`[[3, 1], [1, 5]]`. Each entry becomes a variable. Equations that are linear, or quadratic in one
variable, are solved exactly, which disposes of those that repeat one another; `boxes` has the rest.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import batched, pairwise
from typing import Literal

from flint import fmpq

from exactcov import exact
from exactcov.claims.arithmetic import ScaledIdentity, has_symbols
from exactcov.claims.evaluation import Scope, evaluate
from exactcov.claims.intervals.demands import Clause, Demands, clauses, demands, leading_minors
from exactcov.claims.intervals.solvability import BITS, Region
from exactcov.claims.kinds import factors_of
from exactcov.claims.rounding import Interval
from exactcov.claims.truth import same_value
from exactcov.errors import NoValue, Undecided
from exactcov.exact import Atom, Form, Matrix, Real, Value, terms_of
from exactcov.exact.form import from_atom, from_powers
from exactcov.exact.polynomials import quadratic_roots
from exactcov.notation import Call, Chain, Name, Node, Product, names_in

type Judgement = Literal["met", "undecided", "blurred", "failed"]  # blurred: too few digits to tell
type Polynomial = dict[tuple[Atom, ...], Real]  # x*y^2 is (x, y, y)

_BEST_FIRST: tuple[Judgement, ...] = ("met", "undecided", "blurred", "failed")


def judge_within(
    conditions: Sequence[Node], symbol: str, spans: Sequence[Interval], scope: Scope
) -> Judgement:
    """`spans` bound the entries of `symbol`, row by row. Its value in `scope` gives the shape."""
    findings: set[Judgement] = set()
    for clause in clauses(Call("all", tuple(conditions))):
        try:
            with exact.precision(BITS):
                findings.add(_Unknown.within(spans, symbol, scope).judged(clause))
        except NoValue, Undecided:
            findings.add("undecided")
        if "met" in findings:
            break
    return min(findings, key=_BEST_FIRST.index)


def exact_within(
    conditions: Sequence[Node], symbol: str, spans: Sequence[Interval], scope: Scope
) -> Iterator[Value]:
    """Exact values in the intervals that should meet the conditions, if square roots write any."""
    for clause in clauses(Call("all", tuple(conditions))):
        unknown = _Unknown.within(spans, symbol, scope)
        with suppress(NoValue, Undecided):
            with exact.precision(BITS):
                unknown.settle(clause)
            if not has_symbols(value := unknown.value()):
                yield Matrix(value.rows) if isinstance(value, Matrix) else value


@dataclass(slots=True)
class _Unknown:
    """The value that the decimals stand for."""

    symbol: str
    scope: Scope
    spans: dict[Atom, Interval]  # of each entry that is not exact
    box: Region
    variables: list[Real]  # for each entry, its variable or its exact value
    entries: list[Real]  # the same, in terms of the variables that are not yet solved for

    @staticmethod
    def within(spans: Sequence[Interval], symbol: str, scope: Scope) -> _Unknown:
        ends, entries = {}, []
        for place, (low, high) in enumerate(spans):
            variable = Atom("symbol" if exact.sign(low) > 0 else "real symbol", name=f"#{place}")
            if low != high:
                ends[variable] = (low, high)
            entries.append(from_atom(variable) if low != high else low)
        return _Unknown(symbol, scope, ends, Region.between(ends), entries, entries)

    def judged(self, clause: Clause) -> Judgement:
        wanted = self._reduced(clause)
        zeros = _distinct([*self._ties(), *wanted.zeros])
        if any(not exact.symbols_in(f) for f in zeros) or not self._is_still_inside():
            return "failed"
        if any(self._is_nowhere_positive(f) for f in wanted.positives):
            return "failed"
        if self.box.has_no_solution(zeros):
            return "failed"
        if not all(self._is_ruled_out(denied, zeros) for denied in wanted.denied):
            return "blurred"
        doubtful = [f for f in wanted.positives if not self._is_positive(f)]
        if not all(self.box.has_no_solution([*zeros, f]) for f in doubtful):
            return "blurred"
        if not (solution := self.box.about_a_solution(zeros)):
            return "undecided"
        return "met" if all(solution.enclose(f) > 0 for f in doubtful) else "blurred"

    def settle(self, clause: Clause) -> None:
        """Fix free variables near a solution, one by one, until the rest can be solved for."""
        wanted = self._reduced(clause)
        if not (solution := self.box.about_a_solution(_distinct([*self._ties(), *wanted.zeros]))):
            return
        for x, (low, high) in self.spans.items():
            if from_atom(x) in self.entries:
                share = (solution.centres[x] - self.box.centres[x]) / self.box.radii[x]
                near = low + (high - low) * fmpq(round(500 * (1 + float(share))), 1000)
                self.entries = [_moved(entry, x, near - from_atom(x)) for entry in self.entries]
                self._reduced(clause)

    def value(self) -> Value:
        like = self.scope[self.symbol]
        if not isinstance(like, Matrix):
            return self.entries[0]
        value = _MatrixInBox(batched(self.entries, like.shape[1], strict=True))
        value.box = self.box
        return value

    def _reduced(self, clause: Clause) -> Demands:
        """What is still demanded, once all that can be solved exactly has been."""
        clause = _with_orthogonality_used(clause, self.symbol, self.scope)
        wanted = Demands()
        for place, statement in enumerate(clause):  # later ones may need symmetry to have a value
            wanted += self._demands([statement])
            while self._solves_some(wanted.zeros):
                wanted = self._demands(clause[: place + 1])
        return wanted

    def _demands(self, clause: Sequence[Node]) -> Demands:
        wanted = demands(clause, {**self.scope, self.symbol: self.value()})
        if any(isinstance(f, Form) and f.symbols - self.spans.keys() for f in wanted.zeros):
            raise Undecided("An equation for all values of an unknown is not judged on decimals.")
        return wanted

    def _solves_some(self, zeros: Sequence[Real]) -> bool:
        """Solve every linear equation; failing those, a quadratic with one root in the box."""
        linear = [f for f in zeros if _degree(f) == 1]
        before = self.entries
        while linear:
            if _degree(f := linear.pop()) == 1:
                slopes = {x[0]: c for x, c in (_polynomial(f) or {}).items() if x}
                # The loosest entry is the one to solve for, as it bends most easily to the others.
                x = max(slopes, key=lambda x: self._play(x, slopes[x]))
                change = exact.divide(-f, slopes[x])
                linear = [_moved(g, x, change) for g in linear]
                self.entries = [_moved(entry, x, change) for entry in self.entries]
        return self.entries is not before or any(map(self._solves_quadratic, zeros))

    def _play(self, x: Atom, slope: Real) -> float:
        return float(abs(exact.enclose(slope, BITS) * self.box.radii[x]).log().mid())

    def _solves_quadratic(self, f: Real) -> bool:
        terms = _polynomial(f) or {}
        if _degree(f) != 2 or len(variables := {x for term in terms for x in term}) > 1:
            return False
        [x] = variables
        b, c = (exact.divide(terms.get(term, fmpq(0)), terms[x, x]) for term in ((x,), ()))
        with suppress(NoValue):
            roots = {root for root in quadratic_roots(b, c) if _is_inside(root, self.spans[x])}
            if len(roots) == 1:
                change = roots.pop() - from_atom(x)
                self.entries = [_moved(entry, x, change) for entry in self.entries]
                return True
        return False

    def _ties(self) -> list[Real]:
        """The equations that tie each solved entry to the variables that are left."""
        pairs = zip(self.variables, self.entries, strict=True)
        return [variable - entry for variable, entry in pairs if exact.symbols_in(entry)]

    def _is_still_inside(self) -> bool:
        return all(
            _is_inside(entry, self.spans[variable.atoms[0]])
            for variable, entry in zip(self.variables, self.entries, strict=True)
            if exact.symbols_in(variable) and isinstance(variable, Form)
            if not exact.symbols_in(entry)
        )

    def _is_positive(self, f: Real) -> bool:
        return bool(self.box.enclose(f) > 0) if exact.symbols_in(f) else exact.sign(f) > 0

    def _is_nowhere_positive(self, f: Real) -> bool:
        return bool(self.box.enclose(f) <= 0) if exact.symbols_in(f) else exact.sign(f) <= 0

    def _is_ruled_out(self, denied: Demands, zeros: list[Real]) -> bool:
        own = _distinct(denied.zeros)
        return (
            any(map(self._is_nowhere_positive, denied.positives))
            or any(self._is_positive(f) or self._is_positive(-f) for f in own)
            or (bool(own) and self.box.has_no_solution([*zeros, *own]))
        )


class _MatrixInBox(Matrix):
    """A matrix of variables that settles questions of sign within its box, not for all values."""

    box: Region

    def is_positive_definite(self) -> bool:
        return self.is_symmetric() and all(self.box.enclose(x) > 0 for x in leading_minors(self))

    def eigenvalues(self) -> tuple[Real, ...]:
        if self != Matrix.diag(self.diagonal()):
            return super().eigenvalues()
        ordered = sorted(self.diagonal(), key=lambda x: -self.box.enclose(x).mid())
        if not all(a == b or self.box.enclose(a - b) > 0 for a, b in pairwise(ordered)):
            raise Undecided("The order of these eigenvalues depends on digits that are not given.")
        return tuple(ordered)


def _with_orthogonality_used(clause: Clause, symbol: str, scope: Scope) -> Clause:
    """Where D is orthogonal, `D*A*D^T = Sigma` is `D*A = Sigma*D`, which is linear."""
    d = Name(symbol)
    turned, orthogonal = Call("transpose", (d,)), Call("is_orthogonal", (d,))

    def is_orthogonality(statement: Node) -> bool:
        match statement:
            case Chain([left, right], ["="]) if left in (Product(turned, d), Product(d, turned)):
                rows, columns = getattr(scope[symbol], "shape", (0, 1))
                is_fixed = rows == columns and symbol not in names_in(right)
                return is_fixed and same_value(evaluate(right, scope), ScaledIdentity(fmpq(1)))
        return statement == orthogonal

    def linear(statement: Node) -> Node:
        if isinstance(statement, Chain) and statement.relations == ("=",):
            for side, other in (statement.terms, statement.terms[::-1]):
                match factors_of(side):
                    case [_, *_, last] as factors if last == turned:
                        return Chain((reduce(Product, factors[:-1]), Product(other, d)), ("=",))
                    case [first, _, *_] as factors if first == turned:
                        return Chain((reduce(Product, factors[1:]), Product(d, other)), ("=",))
        return statement

    others = [statement for statement in clause if not is_orthogonality(statement)]
    return clause if len(others) == len(clause) else (*map(linear, others), orthogonal)


def _polynomial(f: Real) -> Polynomial | None:
    """The coefficients that are not 0, if f is a polynomial of low degree in its symbols."""
    addends = defaultdict(list)
    for monomial, coefficient in terms_of(f).items():
        powers = {atom: k for atom, k in monomial.powers.items() if atom.symbols}
        if not all(atom.name and k.q == 1 and 0 < k < 10 for atom, k in powers.items()):
            return None
        constant = {atom: k for atom, k in monomial.powers.items() if not atom.symbols}
        term = tuple(atom for atom, k in powers.items() for _ in range(int(k.p)))
        addends[term].append(from_powers(coefficient, constant) if constant else coefficient)
    totals = {term: exact.total(parts) for term, parts in addends.items()}
    return {term: c for term, c in totals.items() if not exact.is_zero(c)}


def _degree(f: Real) -> int | None:
    terms = _polynomial(f)
    return None if terms is None else max(map(len, terms), default=0)


def _moved(linear: Real, x: Atom, change: Real) -> Real:
    """With x + change in place of x."""
    slope = (_polynomial(linear) or {}).get((x,))
    return linear if slope is None else linear + exact.times(slope, change)


def _distinct(zeros: Sequence[Real]) -> list[Real]:
    """Without those that always hold, or that are rational multiples of another."""
    kept = {}
    for f in zeros:
        if _polynomial(f) != {}:
            terms = terms_of(f)
            kept[f / terms[min(terms, key=lambda monomial: monomial.order)]] = f
    return list(kept.values())


def _is_inside(x: Real, span: Interval) -> bool:
    return exact.sign(x - span[0]) >= 0 and exact.sign(span[1] - x) >= 0

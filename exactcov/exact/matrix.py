"""Immutable matrices of exact numbers. Large rational ones are handed to FLINT."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial, reduce, wraps
from itertools import chain
from math import prod
from operator import add, mul
from typing import Any, cast

from flint import arb, arb_mat, fmpq, fmpq_mat, fmpz

from exactcov.errors import NoValue, TooLarge, Undecided
from exactcov.exact import decide, functions, polynomials
from exactcov.exact.balls import enclose, precision
from exactcov.exact.budget import UNTRUSTED, afford, limits, spend, tabulated
from exactcov.exact.enclosed import enclosed, few_sizes
from exactcov.exact.form import (
    ONE,
    ZERO,
    Form,
    Operand,
    Real,
    contains,
    height,
    real,
    terms_of,
    times,
    total,
)

_REALS = {fmpq, Form}
_SCALARS = (fmpq, Form, int, fmpz)
_MOST_ENTRIES = 4_000_000
_NO_DIVISOR = "Nothing can be divided by a matrix: multiply by its inverse."


def _remembered[T](method: Callable[[Matrix], T]) -> Callable[[Matrix], T]:
    """A solution asks for one determinant or inverse many times.

    A matrix of symbols may outlive one answer, and must cost the next the same.
    """
    name = method.__name__

    @wraps(method)
    def recalled(matrix: Matrix) -> T:
        if not matrix.is_rational:
            return method(matrix)
        if name not in matrix._known:
            matrix._known[name] = method(matrix)
        return cast(T, matrix._known[name])

    return recalled


class Matrix:
    """A rectangle of exact numbers. `==` compares normal forms; `equal` compares values.

    >>> Matrix([[2, 1], [1, 2]]).eigenvalues()
    (3, 1)
    """

    __slots__ = ("_known", "is_rational", "rows", "shape")

    def __init__(self, rows: Iterable[Iterable[Operand]]) -> None:
        table: Any = tuple(map(tuple, rows))
        kinds = set(map(type, chain.from_iterable(table)))
        if not kinds or len(set(map(len, table))) > 1:
            raise NoValue("A matrix needs at least one entry, and rows of equal length.")
        if not kinds <= _REALS:
            table = tuple(tuple(map(real, row)) for row in table)
        self.rows: tuple[tuple[Real, ...], ...] = table
        self.shape = (len(table), len(table[0]))
        self.is_rational = Form not in kinds
        self._known: dict[str, Any] = {}

    @staticmethod
    def diag(entries: Iterable[Operand]) -> Matrix:
        values = tuple(entries)
        p = len(values)
        _afford_square(p)
        return Matrix((ZERO,) * i + (x,) + (ZERO,) * (p - 1 - i) for i, x in enumerate(values))

    @staticmethod
    def identity(p: int) -> Matrix:
        _afford_square(p)
        return Matrix.diag([ONE] * p)

    @staticmethod
    def column(entries: Iterable[Operand]) -> Matrix:
        return Matrix((entry,) for entry in entries)

    @property
    def T(self) -> Matrix:
        spend(prod(self.shape) // 4)
        return Matrix(zip(*self.rows, strict=True))

    @property
    def is_enclosed(self) -> bool:
        """Whether some entry is known by enclosures alone. Multiplying out then gains nothing."""
        return not self.is_rational and any(contains(x, "enclosed") for x in self.entries())

    def __getitem__(self, index: tuple[int, int]) -> Real:
        return self.rows[index[0]][index[1]]

    def entries(self) -> Iterator[Real]:
        """Row by row."""
        return chain.from_iterable(self.rows)

    def diagonal(self) -> tuple[Real, ...]:
        return tuple(self.rows[i][i] for i in range(min(self.shape)))

    def map(self, function: Callable[[Real], Operand]) -> Matrix:
        spend(prod(self.shape))
        return Matrix(map(function, row) for row in self.rows)

    def __add__(self, other: Matrix) -> Matrix:
        if not isinstance(other, Matrix) or other.shape != self.shape:
            raise NoValue(f"{_described(self)} and {_described(other).lower()} cannot be added.")
        _afford_entries(self, other, terms=1)
        return Matrix(map(add, a, b) for a, b in zip(self.rows, other.rows, strict=True))

    __radd__ = __add__

    def __neg__(self) -> Matrix:
        return self.map(lambda x: -x)

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -other

    def __rsub__(self, other: Matrix) -> Matrix:
        return -self + other

    def __mul__(self, other: Matrix | Operand) -> Matrix:
        if not isinstance(other, Matrix):
            return self.__rmul__(other)
        if self.shape[1] != other.shape[0]:
            raise NoValue(f"{_described(self)} cannot multiply {_described(other).lower()}.")
        _afford_entries(self, other, terms=self.shape[1])
        if self.is_rational and other.is_rational and self.shape[1] > 3:
            return Matrix((self._flint() * other._flint()).tolist())
        columns = tuple(zip(*other.rows, strict=True))
        if self.is_rational and other.is_rational:
            return Matrix([reduce(add, map(mul, r, c)) for c in columns] for r in self.rows)
        return Matrix([total(map(mul, r, c)) for c in columns] for r in self.rows)

    def __rmul__(self, scalar: Operand) -> Matrix:
        if not isinstance(scalar, _SCALARS):
            return NotImplemented
        factor = real(scalar)
        if self.is_rational and isinstance(factor, fmpq):
            afford(max(map(height, self.entries())) + factor.height_bits(), prod(self.shape))
            return Matrix([[factor * x for x in row] for row in self.rows])
        return self.map(lambda x: times(factor, x))

    def __truediv__(self, scalar: Operand) -> Matrix:
        if isinstance(scalar, Matrix):
            raise NoValue(_NO_DIVISOR)
        return self * functions.divide(1, scalar)

    def __rtruediv__(self, other: object) -> Matrix:
        raise NoValue(_NO_DIVISOR)

    def trace(self) -> Real:
        self._size("a trace")
        return total(self.diagonal())

    @_remembered
    def det(self) -> Real:
        p = self._size("a determinant")
        if p > 1 and self.is_enclosed and all(map(any, self.rows)):
            return enclosed(partial(_determinant_ball, self), "determinant", self)
        if p == 2:
            (a, b), (c, d) = self.rows
            return times(a, d) - times(b, c)
        if self.is_rational:
            return fmpq(self._for_elimination().det())
        if self._is_diagonal():
            return reduce(times, self.diagonal())
        if multiple := self._as_multiple():
            return functions.power(multiple[0], p) * multiple[1].det()
        if p == 3:
            return total(times(self[0, j], self._cofactor(0, j)) for j in range(3))
        return self.charpoly()[-1] * (-ONE) ** p

    @_remembered
    def inverse(self) -> Matrix:
        p = self._size("an inverse")
        determinant = self.det()
        if decide.is_zero(determinant):
            raise NoValue("The matrix is singular, so it has no inverse.")
        if p == 2:
            (a, b), (c, d) = self.rows
            adjugate = Matrix(((d, -b), (-c, a)))
        elif self.is_rational:
            return Matrix(self._for_elimination().inv().tolist())
        elif self._is_diagonal():
            return Matrix.diag(functions.divide(1, x) for x in self.diagonal())
        elif multiple := self._as_multiple():
            return multiple[1].inverse() / multiple[0]
        elif self.is_enclosed:
            return _enclosed_inverse(self)
        elif p == 3:
            adjugate = Matrix([self._cofactor(j, i) for j in range(3)] for i in range(3))
        else:
            adjugate = self._leverrier()[1]
        return adjugate.map(lambda x: functions.divide(x, determinant))

    def power(self, k: int) -> Matrix:
        p = self._size("powers")
        base, result = self.inverse() if k < 0 else self, None
        for digit in f"{abs(k):b}" if k else "":
            result = base if result is None else result * result * (base if digit == "1" else 1)
        return result or Matrix.identity(p)

    def charpoly(self) -> tuple[Real, ...]:
        """The coefficients of det(tI - M), from that of t^p, which is 1, down to the constant."""
        self._size("a characteristic polynomial")
        if self.is_rational:
            return tuple(reversed(self._for_elimination().charpoly().coeffs()))
        if self.is_enclosed:
            ball, degrees = partial(_coefficient_ball, self), reversed(range(self.shape[0]))
            return ONE, *(enclosed(partial(ball, k), "charpoly", self, k) for k in degrees)
        return self._leverrier()[0]

    @_remembered
    def eigenvalues(self) -> tuple[Real, ...]:
        """In descending order, with repeats."""
        p = self._size("eigenvalues")
        if self._is_diagonal():
            return polynomials.descending(self.diagonal())
        if p == 2:
            return polynomials.quadratic_roots(-self.trace(), self.det())
        if not self.is_rational:
            raise Undecided("The eigenvalues of this matrix were not found in closed form.")
        spend(10 * p**3)
        return polynomials.roots_of(self._for_elimination().charpoly())

    def is_symmetric(self) -> bool:
        spend(prod(self.shape) // 4)
        columns = tuple(zip(*self.rows, strict=True))
        square = len(columns) == len(self.rows)
        return self.rows == columns or (square and decide.all_same(self.entries(), chain(*columns)))

    @_remembered
    def is_positive_definite(self) -> bool:
        """Symmetric, with positive leading minors or, which is the same, positive eigenvalues."""
        if not self.is_symmetric():
            return False
        p = self.shape[0]
        if p <= 3 or not self.is_rational:
            inner = (Matrix(row[:k] for row in self.rows[:k]).det() for k in range(2, p))
            with suppress(Undecided):
                return all(map(decide.is_positive, chain([self[0, 0]], inner, [self.det()])))
        # Real roots are all positive exactly when the coefficients alternate in sign.
        return all(decide.is_positive(c * (-1) ** k) for k, c in enumerate(self.charpoly()))

    def _size(self, wanted: str) -> int:
        if self.shape[0] != self.shape[1]:
            raise NoValue(f"{_described(self)} is not square, and only a square one has {wanted}.")
        return self.shape[0]

    def _is_diagonal(self) -> bool:
        spend(prod(self.shape) // 4)
        return not any(x for i, row in enumerate(self.rows) for x in row[:i] + row[i + 1 :])

    def _as_multiple(self) -> tuple[Real, Matrix] | None:
        """One product of atoms times a matrix of fractions, if that is what this is."""
        terms = [[terms_of(x) if x else {} for x in row] for row in self.rows]
        monomials = {monomial for row in terms for entry in row for monomial in entry}
        if len(monomials) != 1:
            return None
        [monomial] = monomials
        return Form({monomial: ONE}), Matrix([x.get(monomial, ZERO) for x in row] for row in terms)

    def _flint(self) -> fmpq_mat:
        return fmpq_mat(*self.shape, cast(list[fmpq], list(self.entries())))

    def _for_elimination(self) -> fmpq_mat:
        if limits() is UNTRUSTED:
            p = self.shape[0]
            afford(p * _bits(self), p**2 + p**3 // 8)
        return self._flint()

    def _cofactor(self, i: int, j: int) -> Real:
        """Of a 3 x 3 matrix, where taking rows and columns cyclically supplies the sign."""
        return Matrix([self[(i + r) % 3, (j + c) % 3] for c in (1, 2)] for r in (1, 2)).det()

    def _leverrier(self) -> tuple[tuple[Real, ...], Matrix]:
        """The characteristic polynomial and the adjugate, dividing by integers only."""
        p = self.shape[0]
        coefficients: list[Real] = [ONE]
        so_far, product = Matrix.identity(p), self
        for k in range(1, p + 1):
            coefficients.append(product.trace() * fmpq(-1, k))
            if k < p:
                so_far = product + Matrix.diag([coefficients[-1]] * p)
                product = self * so_far
        return tuple(coefficients), so_far * (-1) ** (p - 1)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Matrix) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.rows)

    def __repr__(self) -> str:
        return f"Matrix({[list(row) for row in self.rows]})"


def enclose_matrix(matrix: Matrix, bits: int) -> arb_mat:
    return arb_mat([[enclose(entry, bits) for entry in row] for row in matrix.rows])


def _enclosed_inverse(matrix: Matrix) -> Matrix:
    def entry(i: int, j: int) -> Real:
        return enclosed(partial(_inverse_ball, matrix, i, j), "inverse", matrix, i, j)

    places, mirrored = range(matrix.shape[0]), matrix == matrix.T
    return Matrix([entry(*sorted((i, j)) if mirrored else (i, j)) for j in places] for i in places)


def _inverse_ball(matrix: Matrix, i: int, j: int, bits: int) -> arb:
    return _inverse_balls(matrix, few_sizes(bits))[i, j]


@tabulated(price=10, entries=64)
def _inverse_balls(matrix: Matrix, bits: int) -> arb_mat:
    with precision(bits):
        return enclose_matrix(matrix, bits).inv(nonstop=True)


def _determinant_ball(matrix: Matrix, bits: int) -> arb:
    return enclose_matrix(matrix, bits).det()


def _coefficient_ball(matrix: Matrix, degree: int, bits: int) -> arb:
    return enclose_matrix(matrix, bits).charpoly()[degree]


def _described(value: object) -> str:
    return "A {} x {} matrix".format(*value.shape) if isinstance(value, Matrix) else "A number"


def _afford_square(p: int) -> None:
    if p * p > _MOST_ENTRIES:
        raise TooLarge(f"A matrix may have at most {_MOST_ENTRIES:,} entries.")
    spend(p * p)


@_remembered
def _bits(matrix: Matrix) -> int:
    """The size of the rational entries once they are put over one denominator."""
    largest, denominator = 1, fmpz(1)
    for x in matrix.entries():
        if isinstance(x, fmpq):
            largest = max(largest, x.height_bits())
            if x.q != 1 and denominator % x.q:
                afford(denominator.bit_length() + largest)
                denominator = denominator.lcm(x.q)
    return largest + denominator.bit_length()


def _afford_entries(a: Matrix, b: Matrix, terms: int) -> None:
    """Pay for the rational part of a sum or product; a form pays for itself."""
    if limits() is UNTRUSTED:
        entries = a.shape[0] * b.shape[1]
        rate = 16 if a.is_rational and b.is_rational else 1
        afford(_bits(a) + _bits(b), entries * (3 + terms // rate))

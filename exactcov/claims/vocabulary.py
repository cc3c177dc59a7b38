"""The vocabulary: each function and predicate that a formula may name, and what it takes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cmp_to_key
from typing import Any

from flint import fmpq, fmpz

from exactcov import exact
from exactcov.claims import arithmetic
from exactcov.claims.arithmetic import Quantity, dimension, matrix, number, whole
from exactcov.claims.definitions import constraints, geometry, likelihood, stationary
from exactcov.claims.definitions.principal_axes import principal_axes
from exactcov.errors import NoValue, TooLarge
from exactcov.exact import Matrix, Real
from exactcov.plurals import counted

MAX_FACTORIAL = 10_000
CONNECTIVES = ("all", "any", "not")


@dataclass(frozen=True, slots=True)
class Definition[Result]:
    """`takes` has a letter per argument: `w` for a word, or one of those in CONVERT.

    A final `?` makes the last argument optional, and `+` lets it repeat.
    """

    compute: Callable[..., Result]
    takes: str

    def kinds(self, name: str, count: int) -> str:
        kinds = self.takes.rstrip("?+")
        if count > len(kinds) and self.takes.endswith("+"):
            return kinds.ljust(count, kinds[-1])
        if count == len(kinds) or (count == len(kinds) - 1 and self.takes.endswith("?")):
            return kinds[:count]
        raise NoValue(f"{name} takes {counted(len(kinds), 'argument')}, not {count}.")


# Outside its domain a definition has no value, whatever its formula would give.
CONVERT: dict[str, Callable[[Quantity], Any]] = {
    "a": lambda anything: anything,
    "n": number,
    "p": arithmetic.positive,
    "k": arithmetic.count,
    "m": matrix,
    "s": lambda x: likelihood.as_scatter(matrix(x)),
    "c": lambda x: geometry.as_covariance(matrix(x)),
}


@cmp_to_key
def by_size(a: Real, b: Real) -> int:
    return exact.sign(a - b)


def _sqrt(x: Quantity) -> Quantity:
    if isinstance(x, Matrix) and x.shape[1] == 1:
        return x.map(exact.sqrt)
    return arithmetic.power(x, fmpq(1, 2))


def _log(x: Real, base: Real | None = None) -> Real:
    return exact.log(x) if base is None else exact.divide(exact.log(x), exact.log(base))


def _bars(x: Quantity) -> Real:
    """|x| is a determinant if x is a matrix."""
    if isinstance(x, Matrix):
        return x.det()
    size = number(x)
    return exact.sqrt(size * size) if exact.symbols_in(size) else size * exact.sign(size)


def _round(x: Real, places: Real) -> Real:
    scale = exact.power(fmpq(10), fmpq(whole(places, "A number of decimal places")))
    sign = exact.sign(x)
    return exact.divide(fmpq(exact.floor(x * sign * scale + fmpq(1, 2))) * sign, scale)


def _factorial(x: Real) -> Real:
    if (n := whole(x, "The number before a factorial sign")) < 0:
        raise NoValue("A negative number has no factorial.")
    if n > MAX_FACTORIAL:
        raise TooLarge(f"A factorial may be of a number up to {MAX_FACTORIAL:,}.")
    exact.afford(n * n.bit_length())
    return fmpq(fmpz.fac_ui(fmpz(n)))


def _diag(*arguments: Quantity) -> Matrix:
    """As in R and NumPy: a list becomes a diagonal matrix, and a matrix gives its diagonal."""
    match arguments:
        case [Matrix() as m] if 1 not in m.shape:
            return Matrix.column(m.diagonal())
        case [Matrix() as m]:
            diagonal = arithmetic.entries(m)
        case _:
            diagonal = [number(x) for x in arguments]
    dimension(fmpq(len(diagonal)))
    return Matrix.diag(diagonal)


# What a calculator or plain matrix notation offers; an answer that uses only these is finished.
ELEMENTARY: dict[str, Definition[Quantity]] = {
    "sqrt": Definition(_sqrt, "a"),
    "root": Definition(lambda x, n: exact.power(x, exact.divide(fmpq(1), n)), "nn"),
    "log": Definition(_log, "nn?"),
    "exp": Definition(exact.exp, "n"),
    "abs": Definition(_bars, "a"),
    "factorial": Definition(_factorial, "n"),
    "percent": Definition(lambda x: x / 100, "n"),
    "degrees": Definition(lambda x: x * exact.PI / 180, "n"),
    "sin": Definition(exact.sin, "n"),
    "cos": Definition(exact.cos, "n"),
    "tan": Definition(exact.tan, "n"),
    "asin": Definition(exact.asin, "n"),
    "acos": Definition(exact.acos, "n"),
    "atan": Definition(exact.atan, "n"),
    "diag": Definition(_diag, "a+"),
    "I": Definition(lambda p: Matrix.identity(dimension(p)), "n"),
    "transpose": Definition(lambda x: x.T if isinstance(x, Matrix) else x, "a"),
}

FUNCTIONS: dict[str, Definition[Quantity]] = ELEMENTARY | {
    "floor": Definition(lambda x: fmpq(exact.floor(x)), "n"),
    "ceil": Definition(lambda x: -fmpq(exact.floor(-x)), "n"),
    "round": Definition(_round, "nn"),
    "min": Definition(lambda *xs: min(xs, key=by_size), "nn+"),
    "max": Definition(lambda *xs: max(xs, key=by_size), "nn+"),
    "det": Definition(Matrix.det, "m"),
    "tr": Definition(Matrix.trace, "m"),
    "rotation": Definition(geometry.rotation, "n"),
    "volume": Definition(geometry.volume, "c"),
    "shape": Definition(geometry.shape, "c"),
    "eigenvalues": Definition(geometry.eigenvalues, "m"),
    "principal_axes": Definition(principal_axes, "m"),
    "semiaxes": Definition(geometry.semiaxes, "cp?"),
    "axis_ratio": Definition(geometry.axis_ratio, "c"),
    "ellipsoid_volume": Definition(geometry.ellipsoid_volume, "cp"),
    "mahalanobis": Definition(geometry.mahalanobis, "mmc"),
    "mean": Definition(likelihood.mean, "m"),
    "scatter": Definition(likelihood.scatter, "mm"),
    "density": Definition(likelihood.density, "mmc"),
    "loglik": Definition(likelihood.loglik, "csp"),
    "lik": Definition(likelihood.lik, "csp"),
    "relative_volumes": Definition(stationary.relative_volumes, "mms+"),
    "common_axes": Definition(stationary.common_axes, "wmms+"),
    "params": Definition(constraints.params, "wkk"),
}

PREDICATES: dict[str, Definition[bool]] = {
    "is_whole": Definition(lambda x: exact.equal(x, fmpq(exact.floor(x))), "n"),
    "is_symmetric": Definition(Matrix.is_symmetric, "m"),
    "is_covariance": Definition(geometry.is_covariance, "m"),
    "is_diagonal": Definition(arithmetic.is_diagonal, "m"),
    "is_spherical": Definition(geometry.is_spherical, "m"),
    "is_orthogonal": Definition(geometry.is_orthogonal, "m"),
    "same_shape": Definition(geometry.same_shape, "cc"),
    "same_axes": Definition(geometry.same_axes, "cc"),
    "proportional": Definition(geometry.proportional, "cc"),
    "is_mle": Definition(likelihood.is_mle, "mspw"),
    "in_model": Definition(constraints.in_model, "wc+"),
    "nested": Definition(constraints.nested, "wwkk"),
}

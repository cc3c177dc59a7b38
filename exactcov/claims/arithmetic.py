"""The four operations and powers, on numbers, matrices and an `I` whose size is not yet known."""

from dataclasses import dataclass

from flint import fmpq

from exactcov import exact
from exactcov.errors import NoValue, TooLarge
from exactcov.exact import Matrix, Real, Value

MAX_DIMENSION = 50


@dataclass(frozen=True, slots=True)
class ScaledIdentity:
    """`4I` as typed: it takes its size from the matrix that it meets."""

    scale: Real


type Quantity = Value | ScaledIdentity
MATRICES = (Matrix, ScaledIdentity)


def sized(quantity: Quantity, like: Quantity) -> Value:
    """Give a multiple of `I` the size of the matrix `like`; other values pass through."""
    if isinstance(quantity, ScaledIdentity) and isinstance(like, Matrix):
        return Matrix.diag([quantity.scale] * like.shape[0])
    return definite(quantity)


def definite(quantity: Quantity) -> Value:
    if isinstance(quantity, ScaledIdentity):
        raise NoValue("I is a matrix whose size is not known here. Give its size, as in I(2).")
    return quantity


def number(quantity: Quantity) -> Real:
    if isinstance(quantity, MATRICES):
        raise NoValue("There is a matrix where a number is needed.")
    return quantity


def whole(quantity: Quantity, role: str) -> int:
    if isinstance(quantity, fmpq) and quantity.q == 1:
        return int(quantity.p)
    raise NoValue(f"{role} must be a whole number.")


def positive(quantity: Quantity) -> Real:
    if exact.sign(x := number(quantity)) <= 0:
        raise NoValue("A sample size, or the level of a contour, must be positive.")
    return x


def count(quantity: Quantity) -> Real:
    """A number of dimensions or of groups, which may be left as a symbol."""
    x = number(quantity)
    if not exact.symbols_in(x) and whole(x, "A count") < 1:
        raise NoValue("A count of dimensions or of groups must be at least 1.")
    return x


def dimension(quantity: Quantity) -> int:
    p = whole(quantity, "A dimension")
    if p < 1:
        raise NoValue("A dimension must be at least 1.")
    if p > MAX_DIMENSION:
        raise TooLarge(f"A dimension may be at most {MAX_DIMENSION}.")
    return p


def matrix(quantity: Quantity) -> Matrix:
    """A number counts as a 1 x 1 matrix, so that p = 1 needs no formulas of its own."""
    value = definite(quantity)
    return value if isinstance(value, Matrix) else Matrix([[value]])


def collapsed(value: Matrix) -> Value:
    """A 1 x 1 result, such as a quadratic form, is a number."""
    return value[0, 0] if value.shape == (1, 1) else value


def negate(a: Quantity) -> Quantity:
    return ScaledIdentity(-a.scale) if isinstance(a, ScaledIdentity) else -a


def add(a: Quantity, b: Quantity) -> Quantity:
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        exact.afford(a.height_bits() + b.height_bits())
        return a + b
    if isinstance(a, ScaledIdentity) and isinstance(b, ScaledIdentity):
        return ScaledIdentity(exact.total((a.scale, b.scale)))
    if isinstance(a, MATRICES) != isinstance(b, MATRICES):
        raise NoValue("A number and a matrix cannot be added.")
    left, right = sized(a, b), sized(b, a)
    if isinstance(left, Matrix) and isinstance(right, Matrix):
        return left + right
    return exact.total((number(left), number(right)))


def multiply(a: Quantity, b: Quantity) -> Quantity:
    if not (isinstance(a, MATRICES) or isinstance(b, MATRICES)):
        return exact.times(a, b)
    if isinstance(b, ScaledIdentity):
        a, b = b, a
    if isinstance(a, ScaledIdentity):
        if isinstance(b, Matrix):
            return b * a.scale
        return ScaledIdentity(exact.times(a.scale, b.scale if isinstance(b, ScaledIdentity) else b))
    if not isinstance(a, Matrix):
        a, b = matrix(b), a
    b = definite(b)
    if any(exact.contains(x, "enclosed") for x in (*a.entries(), *entries(b))):
        factor = b.map(_sealed) if isinstance(b, Matrix) else _sealed(b)
        return collapsed((a.map(_sealed) * factor).map(_sealed))
    return collapsed(a * (b if isinstance(b, Matrix) else _held(b)))


def _sealed(x: Real) -> Real:
    """Among numbers with no formula, nothing is gained by multiplying out."""
    return x if len(exact.terms_of(x)) < 2 or exact.symbols_in(x) else exact.sealed(x)


def _held(scale: Real) -> Real:
    """A long sum of roots, kept whole lest a determinant raise it to a power term by term."""
    if not isinstance(scale, exact.Form) or len(scale.terms) <= 1 + scale.square_roots_only:
        return scale
    is_of_roots = all(atom.kind == "integer" for atom in scale.atoms) and scale.evidently_positive
    return exact.held_product([(scale, 1)]) if is_of_roots else scale


def divide(a: Quantity, b: Quantity) -> Quantity:
    if isinstance(b, MATRICES):
        raise NoValue("A matrix cannot be a divisor. Write its inverse as A^-1.")
    if isinstance(a, MATRICES):
        return multiply(a, exact.divide(fmpq(1), b))
    return exact.divide(a, b)


def power(base: Quantity, exponent: Quantity) -> Quantity:
    k = number(exponent)
    if isinstance(base, ScaledIdentity):
        return ScaledIdentity(exact.power(base.scale, k))
    if not isinstance(base, Matrix):
        return exact.power(base, k)
    if is_diagonal(base):
        return Matrix.diag([exact.power(entry, k) for entry in base.diagonal()])
    return base.power(whole(k, "The power of a matrix that is not diagonal"))


def is_diagonal(m: Matrix) -> bool:
    return m.shape[0] == m.shape[1] and all(
        i == j or exact.is_zero(entry)
        for i, row in enumerate(m.rows)
        for j, entry in enumerate(row)
    )


def entries(value: Value) -> list[Real]:
    return list(value.entries()) if isinstance(value, Matrix) else [value]


def has_symbols(value: Value) -> bool:
    return any(exact.symbols_in(entry) for entry in entries(value))

"""The likelihood equations that no formula solves, and their solutions near given decimals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations

from flint import acb, acb_mat, arb, ctx, fmpq

from exactcov import exact
from exactcov.claims.arithmetic import entries
from exactcov.claims.definitions.contraction import solution
from exactcov.errors import NoValue, TooLarge
from exactcov.exact import Matrix, Real

MOST = 6  # variables, and groups


@dataclass(frozen=True)
class _Equations:
    start: Matrix
    sizes: Matrix
    scatters: tuple[Matrix, ...]

    def __post_init__(self) -> None:
        if max(len(self.scatters), self.p) > MOST:
            raise TooLarge(f"The equations are solved for up to {MOST} groups and variables.")
        if self.sizes.shape != (len(self.scatters), 1) or len(self.scatters) < 2:
            raise NoValue("The equations need two groups or more, each with a size and a scatter.")
        if any(W.shape != (self.p, self.p) for W in self.scatters):
            raise NoValue("The scatters must have the same size.")

    @property
    def p(self) -> int:
        return self.scatters[0].shape[0]


class _Volumes(_Equations):
    """Σ_g = w_g C, where w_1 = 1, nC is the sum of W_g/w_g, and tr(W_g Σ_g⁻¹) = n_g p."""

    @property
    def unknowns(self) -> int:
        return len(self.scatters) - 1

    def known(self, i: int, j: int) -> Real | None:
        return None if i else fmpq(1)

    def value(self, x: Sequence[acb]) -> acb_mat:
        start = _balls(self.start).entries()
        return acb_mat([[1], *([w * (1 + u)] for w, u in zip(start[1:], x, strict=True))])

    def gaps(self, x: Sequence[acb]) -> list[acb]:
        sizes, volumes = _balls(self.sizes).entries(), self.value(x).entries()
        terms = [_balls(W) / w for W, w in zip(self.scatters, volumes, strict=True)]
        precision = sum(terms[1:], terms[0]).inv(nonstop=True) * sum(sizes)
        return [(precision * W).trace() - n * self.p for W, n in zip(terms, sizes, strict=True)][1:]


@dataclass(frozen=True)
class _Axes(_Equations):
    """Σ_g is a multiple of D diag(DᵀW_g D) Dᵀ, and the sum of Σ_g⁻¹W_g is symmetric."""

    equal_volumes: bool

    @cached_property
    def supports(self) -> list[frozenset[int]]:
        """The variables of each axis. If no scatter links those of two axes, neither turns towards
        the other, and their equation holds exactly."""
        every = frozenset(range(self.p))
        found = [frozenset(i for i in every if axis[i]) for axis in self.start.T.rows]
        is_split = all(a == b or a.isdisjoint(b) for a, b in combinations(found, 2)) and not any(
            W[i, j] for W in self.scatters for a in found for i in a for j in every - a
        )
        is_full = all(found.count(a) == len(a) for a in found)
        return found if is_split and is_full and len(set(found)) < self.p else [every] * self.p

    @property
    def planes(self) -> list[tuple[int, int]]:
        pairs = combinations(range(self.p), 2)
        return [(i, j) for i, j in pairs if self.supports[i] == self.supports[j]]

    @property
    def unknowns(self) -> int:
        return len(self.planes)

    def known(self, i: int, j: int) -> Real | None:
        if i not in self.supports[j]:
            return fmpq(0)
        return fmpq(exact.sign(self.start[i, j])) if len(self.supports[j]) == 1 else None

    def value(self, x: Sequence[acb]) -> acb_mat:
        """The start, turned by Cayley's rotation for the skew matrix of x."""
        skew = acb_mat(self.p, self.p)
        for (i, j), u in zip(self.planes, x, strict=True):
            skew[i, j], skew[j, i] = u, -u
        return _orthonormal(self.start, ctx.prec) * (1 - skew).solve(1 + skew, nonstop=True)

    def gaps(self, x: Sequence[acb]) -> list[acb]:
        D, total = self.value(x), acb_mat(self.p, self.p)
        for W, weight in zip(self.scatters, _balls(self.sizes).entries(), strict=True):
            B = D.transpose() * _balls(W) * D
            if self.equal_volumes:
                logs = (B[i, i].log(analytic=True) for i in range(self.p))
                weight = (sum(logs, acb(0)) / self.p).exp()
            scales = acb_mat(self.p, self.p)
            for i in range(self.p):
                scales[i, i] = weight / B[i, i]
            total += scales * B
        return [total[i, j] - total[j, i] for i, j in self.planes]


def relative_volumes(start: Matrix, sizes: Matrix, *scatters: Matrix) -> Matrix:
    """Each group's volume over the first's, where the covariances are proportional."""
    if start.shape != sizes.shape:
        raise NoValue("Each group needs a volume to start from.")
    return _solved(_Volumes(start, sizes, scatters))


def common_axes(model: str, start: Matrix, sizes: Matrix, *scatters: Matrix) -> Matrix:
    """The orientation at which the likelihood of EVE or VVE is stationary."""
    if model not in ("EVE", "VVE") or 1 in start.shape or start.shape != scatters[0].shape:
        raise NoValue("Common axes are those of EVE or VVE, and start from a square matrix.")
    return _solved(_Axes(start, sizes, scatters, equal_volumes=model == "EVE"))


def _solved(equations: _Volumes | _Axes) -> Matrix:
    numbers = (x for M in (equations.start, *equations.scatters) for x in entries(M))
    if any(map(exact.symbols_in, numbers)):
        raise NoValue("The likelihood equations are solved for numbers, not symbols.")
    exact.spend(10_000)
    _value(equations, 256)  # which raises unless there is a solution

    def entry(i: int, j: int) -> Real:
        if (known := equations.known(i, j)) is not None:
            return known
        return exact.enclosed(partial(_entry, equations, i, j), equations, i, j)

    rows, columns = map(range, equations.start.shape)
    return Matrix([entry(i, j) for j in columns] for i in rows)


def _entry(equations: _Volumes | _Axes, i: int, j: int, bits: int) -> arb:
    return _value(equations, exact.few_sizes(bits))[i, j].real


@exact.tabulated(price=5, entries=64)
def _value(equations: _Volumes | _Axes, bits: int) -> acb_mat:
    with exact.precision(bits):
        return equations.value(solution(equations, bits))


def _balls(matrix: Matrix) -> acb_mat:
    return _balls_at(matrix, ctx.prec)


@exact.tabulated(price=0, entries=256)
def _balls_at(matrix: Matrix, bits: int) -> acb_mat:
    return acb_mat([[exact.enclose(x, bits) for x in row] for row in matrix.rows])


@exact.tabulated(price=0, entries=64)
def _orthonormal(start: Matrix, bits: int) -> acb_mat:
    """By Gram and Schmidt."""
    rows: list[acb_mat] = []
    for column in _balls_at(start.T, bits).tolist():
        row = acb_mat([column])
        for earlier in rows:
            row -= (row * earlier.transpose()) * earlier
        rows.append(row / (row * row.transpose())[0, 0].sqrt())
    return acb_mat([row.entries() for row in rows]).transpose()

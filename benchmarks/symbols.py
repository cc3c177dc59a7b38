"""Decompositions and ratios in symbols, against SymPy's own `eigenvects` and `simplify`."""

from collections.abc import Iterator
from statistics import median

import sympy as sp

import exactcov as ec
from benchmarks.measure import Row, command, cpu_time

a, b, c, n, rho, sigma = sp.symbols("a b c n rho sigma", positive=True)
MATRICES = {
    "σ²[[1, ρ], [ρ, 1]]": sigma**2 * sp.Matrix([[1, rho], [rho, 1]]),
    "[[a, b], [b, c]]": sp.Matrix([[a, b], [b, c]]),
}


def decomposition(matrix: sp.Matrix) -> tuple:
    d = ec.decompose(matrix)
    return d.volume, d.eigenvalues, d.shape, d.orientation


def plain_decomposition(matrix: sp.Matrix) -> tuple:
    """It neither orders the eigenvalues nor proves anything."""
    values, _, vectors = zip(*matrix.eigenvects(), strict=True)
    volume = sp.simplify(sp.sqrt(matrix.det()))
    axes = sp.Matrix.hstack(*(v / sp.sqrt(v.dot(v)) for [v] in vectors))
    return volume, values, sp.simplify(sp.diag(*values) / volume), sp.simplify(axes)


def ratio(matrix: sp.Matrix) -> sp.Expr:
    return ec.compare(ec.Groups([n], [n * matrix], "known"), "diagonal", "full").ratio


def plain_ratio(matrix: sp.Matrix) -> sp.Expr:
    full = n * matrix / n
    return sp.simplify((sp.diag(*full.diagonal()).det() / full.det()) ** (n / 2))


def rows() -> Iterator[Row]:
    jobs = {"decompose": (decomposition, plain_decomposition), "Ratio for": (ratio, plain_ratio)}
    for work, solvers in jobs.items():
        for name, matrix in MATRICES.items():
            turns = [[cpu_time(solver, matrix) for solver in solvers] for _ in range(8)]
            ours, theirs = map(median, zip(*turns[1:], strict=True))  # the first loads modules
            yield Row(f"{work} {name}", "Python", ours, theirs, "2x")
    equicorrelation = sp.Matrix(50, 50, lambda i, j: 1 if i == j else rho)
    yield Row("decompose 50x50 equicorrelation", "Python", cpu_time(decomposition, equicorrelation))
    seconds, megabytes = command("decompose", "[[a, b], [b, c]]")
    yield Row("decompose [[a, b], [b, c]]", "command line", seconds, megabytes=megabytes)

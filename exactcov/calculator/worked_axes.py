"""The part that finds the orientation, with how each eigenvector is solved for."""

from math import lcm

from flint import fmpq

from exactcov.author import decomposing, matrix
from exactcov.calculator.own_sheet import OwnSheet, in_decimals
from exactcov.claims import has_symbols
from exactcov.claims.arithmetic import is_diagonal
from exactcov.errors import Undecided
from exactcov.exact import Matrix, Real, divide, is_zero, sign, symbols_in
from exactcov.gaussian import Decomposition
from exactcov.notation import to_text
from exactcov.writing import express

_SIGNS = "Any column of $D$ could change its sign."


def orientation(d: Decomposition, q: OwnSheet) -> None:
    if q.rough:
        _in_decimals(d, q)
    else:
        key = d.orientation
        decomposing.ask_orientation(q, "D", of="Sigma", volume="lambda", shape="A", key=key)
        if is_diagonal(d.covariance):
            why = "The axes of a diagonal covariance are the coordinate axes, in the order of $v$."
            q.step("D = {D}", why=why)
        elif d.p == 2 and has_symbols(d.orientation):
            _without_dividing(q)
        elif d.p == 2:
            _by_slope(d, q)
        else:
            _by_elimination(d, q)
        product = "lambda*D*A*D^T = {lambda*D*A}*{D^T} = {Sigma}"
        if not d.orientation.is_rational:
            product = "lambda*D*A*D^T = {Sigma}"
        q.step(product, why=f"Multiplying back gives $Sigma$ again. {_SIGNS}")
    q.slip("rows", "D^T", "The eigenvectors go in the columns of $D$, not in its rows.")


def _by_slope(d: Decomposition, q: OwnSheet) -> None:
    q.step(
        "m = (v[1] - {Sigma[1,1]})/{Sigma[1,2]} = {(v[1] - Sigma[1,1])/Sigma[1,2]}",
        why="The long axis is an eigenvector $[1, m]$ for $v[1]$. The first row of "
        "$?Sigma*x = v[1]*x$ is $?{Sigma[1,1]} + {Sigma[1,2]}*m = v[1]$, which gives its slope.",
    )
    why = "The short axis is perpendicular to it, and belongs to the other eigenvalue."
    q.step("Sigma*[-m, 1] = v[2]*[-m, 1]", why=why)
    why = "These two axes, each divided by its length, are the columns of $D$."
    q.step("D = [[1, -m], [m, 1]]/sqrt(1 + m^2) = {D}", why=why)
    if not has_symbols(d.covariance) and isinstance(d.angle, fmpq):
        q.step("D = rotation({angle}°)", why="This is a turn of the axes.", angle=d.angle)


def _without_dividing(q: OwnSheet) -> None:
    """A slope would divide by the covariance, whose sign may not be known."""
    q.step(
        "Sigma*[v[1] - {Sigma[2,2]}, {Sigma[1,2]}] = v[1]*[v[1] - {Sigma[2,2]}, {Sigma[1,2]}]",
        why="The second row of $?Sigma*x = v[1]*x$ is "
        "$?{Sigma[1,2]}*x[1] = (v[1] - {Sigma[2,2]})*x[2]$, which gives the long axis.",
    )
    why = "The short axis is perpendicular to it. Scaled to length 1, they are the columns of $D$."
    q.step("D = {D}", why=why)


def _by_elimination(d: Decomposition, q: OwnSheet) -> None:
    axes, eigenvalues = _axes(d), matrix(q.value("v")).entries()
    for k, (axis, t) in enumerate(zip(axes, eigenvalues, strict=True), 1):
        rows = Matrix(_reduced(d.covariance - Matrix.identity(d.p) * t))
        why = (
            f"For $v[{k}] = {{v[{k}]}}$, row operations reduce $Sigma - v[{k}]*I$ to the rows "
            "below. Choose the free entries of the eigenvector, and they give the others."
        )
        if k > 1 and d.eigenvalues[k - 1] == d.eigenvalues[k - 2]:
            why = "That eigenvalue is repeated. Choose a solution perpendicular to those before."
        q.step("{rows}*{axis} = {rows*axis}", why=why, rows=rows, axis=axis)
    q.step(
        "D = {V}*{scales:diag} = {D}",
        why="The columns of $D$ are these eigenvectors, each divided by its length.",
        V=Matrix(axis.entries() for axis in axes).T,
        scales=Matrix.diag(map(_scale, axes, matrix(d.orientation).T.rows)),
    )


def _reduced(M: Matrix) -> list[list[Real]]:
    """The nonzero rows of the reduced echelon form."""
    done: list[list[Real]] = []
    left = [list(row) for row in M.rows]
    for j in range(M.shape[1]):
        if found := next((row for row in left if not is_zero(row[j])), None):
            left.remove(found)
            pivot = [divide(x, found[j]) for x in found]
            for row in (*done, *left):
                row[:] = [x - row[j] * y for x, y in zip(row, pivot, strict=True)]
            done.append(pivot)
    return [[fmpq(0) if is_zero(x) else x for x in row] for row in done]


def _axes(d: Decomposition) -> list[Matrix]:
    """Each as one finds it by hand, with an entry of 1, unless that is longer to write."""
    axes = []
    for unit in map(Matrix.column, matrix(d.orientation).T.rows):
        first = _first(unit)
        by_hand = unit / (first if symbols_in(first) else first * sign(first))
        by_hand *= fmpq(lcm(*(int(x.q) for x in by_hand.entries() if isinstance(x, fmpq))))
        axes.append(min(by_hand, unit, key=lambda axis: len(to_text(express(axis)))))
    return axes


def _first(axis: Matrix) -> Real:
    return next(x for x in axis.entries() if not is_zero(x))


def _scale(axis: Matrix, unit: tuple[Real, ...]) -> Real:
    return divide(_first(Matrix.column(unit)), _first(axis))


def _in_decimals(d: Decomposition, q: OwnSheet) -> None:
    """Where the axes have no formula, any signs of the checker's own are right."""
    if not d.orientation_unique:
        raise Undecided("Axes that can turn freely are not marked in decimals.")
    signs = Matrix.diag(sign(_first(Matrix.column(axis))) for axis in d.orientation.T.rows)
    question = "Give an orientation matrix $D$ that goes with that $A$."
    key = d.orientation * signs
    q.ask("D", question, means="D = principal_axes(Sigma)", key=key, name="orientation")
    q.allow_any_signs()
    q.hints(
        "The columns of $D$ point along the principal axes.",
        "Find an eigenvector for each eigenvalue, largest first, and scale it to length 1.",
    )
    if any(map(is_zero, key.rows[0])):
        q.explain("For each eigenvalue $t$, solve $?(Sigma - t*I)*x = 0$ by elimination.")
    else:
        _solve_for_each(d, q)
    why = "The columns of $D$ are these eigenvectors, each divided by its length."
    q.step("D = {D}", why=why)
    back = in_decimals(q.value("lambda*D*A*D^T"))
    q.step(f"lambda*D*A*D^T ≈ {back}", why=f"Multiplying back gives $Sigma$ again. {_SIGNS}")


def _solve_for_each(d: Decomposition, q: OwnSheet) -> None:
    lower = d.covariance.rows[1:]
    why = (
        "Let an eigenvector for $t$ have 1 as its first entry, and $y$ as the rest. Below the "
        "first row, $?Sigma*x = t*x$ reads $?b + B*y = t*y$, with these parts of $Sigma$."
    )
    q.step("b = {b}", why=why, b=Matrix(row[:1] for row in lower))
    q.step("B = {B}", why="", B=Matrix(row[1:] for row in lower))
    for k in range(1, d.p + 1):
        y = f"(v[{k}]*I({d.p - 1}) - B)^-1*b"
        why = "Solve for $y$ at each eigenvalue." * (k == 1)
        q.step(f"y_{k} = {y} ≈ {in_decimals(q.value(y))}", why=why)

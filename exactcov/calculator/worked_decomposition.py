"""The problem of writing a user's covariance as λDADᵀ."""

from functools import partial
from math import lcm

from flint import fmpq

from exactcov import analysis
from exactcov.author import Sheet, decomposing, matrix
from exactcov.calculator.plans import Plan, Section, verbatim
from exactcov.claims.arithmetic import is_diagonal, number
from exactcov.exact import Matrix, decimal, is_zero, sign
from exactcov.gaussian import Decomposition
from exactcov.notation import to_text
from exactcov.render.picture import scene_of
from exactcov.tutor import Picture
from exactcov.writing import express


def decomposition_plan(result: analysis.Decomposition) -> Plan:
    d = result.exact

    def opening(q: Sheet) -> None:
        q.given("Write $Sigma = {M}$ as $lambda*D*A*D^T$.", M=d.covariance)
        q.paragraphs += map(verbatim, result.notes)

    sections = [Section(partial(_volume, d), "lambda", d.volume, "The volume:")]
    if d.p > 2 and not is_diagonal(d.covariance):
        sections.append(Section(_polynomial))
    if d.p > 1:
        sections += [
            Section(
                partial(_eigenvalues, d), "v", Matrix.column(d.eigenvalues), "The eigenvalues:"
            ),
            Section(partial(_shape, d), "A", d.shape, "The shape, which is those over the volume:"),
            Section(partial(_orientation, d), "D", d.orientation, "The orientation:"),
        ]
    semiaxes = Matrix.column(d.semiaxes())
    sections.append(Section(partial(_semiaxes, d), "s", semiaxes, "The semiaxes at level 1:"))
    if d.p > 1:
        sections.append(Section(partial(_axis_ratio, d), "r", d.axis_ratio, "The axis ratio:"))
    if d.p == 2:
        sections.append(Section(_picture))
    conclusion = f"{_contours(d)} {result.orientation_note}" if d.p > 1 else _contours(d)
    title = "Decompose a covariance"
    return Plan(
        "own-decomposition", title, "geometry", [d.covariance], opening, sections, conclusion
    )


def _volume(d: Decomposition, q: Sheet) -> None:
    decomposing.ask_volume(q, "lambda", of="Sigma", key=d.volume)


def _polynomial(q: Sheet) -> None:
    q.for_any(t="real")
    decomposing.ask_polynomial(q, "P", of="Sigma", variable="t")


def _eigenvalues(d: Decomposition, q: Sheet) -> None:
    question = "Find the eigenvalues, as a list $v$ with the largest first."
    q.ask("v", question, means="v = eigenvalues(Sigma)", key=d.eigenvalues, name="eigenvalues")
    q.hints("They are the variances along the axes.", "Solve $?det(t*I - Sigma) = 0$.")
    decomposing.eigenvalues(q, "Sigma", symbol="v")


def _shape(d: Decomposition, q: Sheet) -> None:
    decomposing.ask_shape(q, "A", of="Sigma", volume="lambda", key=d.shape)
    decomposing.shape(q, "A", eigenvalues=d.eigenvalues, volume="lambda")


def _orientation(d: Decomposition, q: Sheet) -> None:
    decomposing.ask_orientation(q, "D", of="Sigma", volume="lambda", shape="A", key=d.orientation)
    if is_diagonal(d.covariance):
        axes = _axes(d)
        q.explain("A diagonal covariance has the coordinate axes as its principal axes.")
    elif d.p == 2:
        decomposing.slope(q, "m", of="Sigma")
        x, y = _whole(Matrix.column([fmpq(1), number(q.value("m"))])).entries()
        axes = [Matrix.column([x, y]), Matrix.column([-y, x])]
        decomposing.short_axis(q, "Sigma", axes)
    else:
        axes = _axes(d)
        why = "An axis solves $?(Sigma - {eigenvalue}*I)*x = 0$, at right angles to the others."
        for axis, eigenvalue in zip(axes, d.eigenvalues, strict=True):
            decomposing.eigenvector(q, "Sigma", axis, eigenvalue, why=why)
    decomposing.orientation(q, "D", axes=axes, of="Sigma", volume="lambda", shape="A")
    q.step(f"D^T*D = I({d.p})", why="The columns are perpendicular, and of length 1.")
    if isinstance(d.angle, fmpq):
        q.step("D = rotation({angle}°)", why="This is a turn of the axes.", angle=d.angle)


def _axes(d: Decomposition) -> list[Matrix]:
    """Each as one finds it by hand, from a first entry of 1, unless that is longer to write."""
    axes = []
    for unit in map(Matrix.column, matrix(d.orientation).T.rows):
        first = next(x for x in unit.entries() if not is_zero(x))
        by_hand = _whole(unit / (first * sign(first)))
        axes.append(min(by_hand, unit, key=lambda axis: len(to_text(express(axis)))))
    return axes


def _whole(axis: Matrix) -> Matrix:
    return axis * fmpq(lcm(*(int(x.q) for x in axis.entries() if isinstance(x, fmpq))))


def _semiaxes(d: Decomposition, q: Sheet) -> None:
    q.ask(
        "s",
        "Find the semiaxes $s$ of the contour at level $c = 1$, longest first.",
        means="s = semiaxes(Sigma, c)",
        key=d.semiaxes(),
        name="semiaxes",
    )
    q.hints("Start from the eigenvalues.", "They are variances, and a semiaxis is a length.")
    decomposing.semiaxes(q, "s", of="Sigma", level="c")


def _axis_ratio(d: Decomposition, q: Sheet) -> None:
    question = "Find the axis ratio $r$: the longest axis over the shortest."
    q.ask("r", question, means="r = axis_ratio(Sigma)", key=d.axis_ratio, name="ratio")
    q.hints("Start from the eigenvalues.", "Lengths go with their square roots.")
    decomposing.axis_ratio(q, "r", of="Sigma")


def _picture(q: Sheet) -> None:
    scene_of(Picture({"Sigma": to_text(express(q.value("Sigma")))}))  # refuses what it cannot draw
    q.picture("Sigma")


def _contours(d: Decomposition) -> str:
    if d.p == 1:
        return "One variable has a volume alone: its shape and its orientation are both 1."
    if d.is_spherical:
        return "The contours are round."
    return f"The contours are about {decimal(d.axis_ratio, 3)} times as long as they are wide."

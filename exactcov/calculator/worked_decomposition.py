"""The problem of writing a user's covariance as λDADᵀ."""

from decimal import Decimal
from functools import partial
from itertools import groupby
from typing import cast

from flint import fmpq, fmpq_poly

from exactcov import analysis
from exactcov.author import decomposing
from exactcov.calculator.own_sheet import OwnSheet, in_decimals
from exactcov.calculator.plans import Plan, Section, has_formula, verbatim
from exactcov.calculator.worked_axes import orientation
from exactcov.claims import has_symbols
from exactcov.claims.arithmetic import is_diagonal
from exactcov.exact import Matrix, Real, decimal, floor, is_zero, symbols_in
from exactcov.gaussian import Decomposition
from exactcov.notation import to_text
from exactcov.render.picture import scene_of
from exactcov.tutor import Picture
from exactcov.writing import express, fill_text


def decomposition_plan(result: analysis.Decomposition) -> Plan:
    d = result.exact

    def opening(q: OwnSheet) -> None:
        text = "Write the covariance $Sigma = {M}$ as $lambda*D*A*D^T$: volume, orientation, shape."
        q.given(text, M=d.covariance)
        q.paragraphs += map(verbatim, result.notes)
        if not is_diagonal(d.covariance) or has_symbols(d.covariance):
            q.for_any(t="real")

    eigenvalues, semiaxes = Matrix.column(d.eigenvalues), Matrix.column(d.semiaxes())
    part = partial(Section, rough=not has_formula(eigenvalues))
    sections = [Section(partial(_volume, d), "lambda", d.volume, "The volume:")]
    if d.p > 2 and not is_diagonal(d.covariance):
        sections.append(Section(partial(_polynomial, d)))
    if d.p > 1:
        sections += [
            part(partial(_eigenvalues, d), "v", eigenvalues, "The eigenvalues:"),
            part(partial(_shape, d), "A", d.shape, "The shape:"),
            part(partial(orientation, d), "D", d.orientation, "The orientation:"),
        ]
    sections.append(part(partial(_semiaxes, d), "s", semiaxes, "The semiaxes at level 1:"))
    if d.p > 1:
        sections.append(part(partial(_axis_ratio, d), "r", d.axis_ratio, "The axis ratio:"))
    if d.p == 2 and not result.symbols:
        sections.append(Section(_picture))
    conclusion = f"{_contours(d)} {result.orientation_note}" if d.p > 1 else _contours(d)
    title, data = "Decompose a covariance", [d.covariance]
    return Plan(
        "own-decomposition",
        title,
        "geometry",
        data,
        opening,
        sections,
        conclusion,
        result.where,
        in_decimals=result.in_decimals,
    )


def _volume(d: Decomposition, q: OwnSheet) -> None:
    decomposing.ask_volume(q, "lambda", of="Sigma", key=d.volume)


def _polynomial(d: Decomposition, q: OwnSheet) -> None:
    written = _in_powers(d.covariance.charpoly(), q.named("t"))
    question = "Find the characteristic polynomial $P$ of $Sigma$, in $t$."
    means = "P = det(t*I - Sigma)"
    q.ask("P", question, means=means, key=q.value(means[4:]), answer=written, name="polynomial")
    q.hints("Expand $det(t*I - Sigma)$.", "The trace and the determinant give two coefficients.")
    why = (
        "Up to sign, the coefficients are sums of the principal minors of each size: first the "
        "trace, and last the determinant."
    )
    q.step(means + " = {P}", why=why)
    if d.p % 2:
        q.slip("other-sign", "-P", "That is $det(Sigma - t*I)$. Make the leading coefficient 1.")


def _in_powers(coefficients: tuple[Real, ...], t: str) -> str:
    """A polynomial from its leading coefficient down, each written as the data are."""
    degree = len(coefficients) - 1
    powers = [*(f"*{t}^{k}" for k in range(degree, 1, -1)), f"*{t}", ""]
    kept = [k for k, c in enumerate(coefficients) if not is_zero(c)]
    template = " + ".join(f"{{c[{k + 1}]}}{powers[k]}" for k in kept)
    return fill_text(template, {"c": Matrix.column(coefficients)})


def _factored(d: Decomposition, t: str) -> str:
    factors: list[tuple[tuple[Real, ...], int]]
    if d.covariance.is_rational:
        found = fmpq_poly(cast(list[fmpq], list(d.covariance.charpoly()[::-1]))).factor()[1]
        factors = [(tuple((f / f[f.degree()]).coeffs()[::-1]), k) for f, k in found]
    else:
        factors = [((fmpq(1), -x), len(list(run))) for x, run in groupby(d.eigenvalues)]
    return "*".join(f"({_in_powers(f, t)})" + f"^{k}" * (k > 1) for f, k in factors)


def _eigenvalues(d: Decomposition, q: OwnSheet) -> None:
    means, places = "v = eigenvalues(Sigma)", range(1, d.p + 1)
    if has_symbols(d.covariance):  # for which the checker finds none, but can confirm them
        roots = "*".join(f"(t - v[{k}])" for k in places)
        means = f"all(det(t*I - Sigma) = {roots}, {' >= '.join(f'v[{k}]' for k in places)})"
    question = "Find the eigenvalues, as a list $v$ with the largest first."
    q.ask("v", question, means=means, key=d.eigenvalues, name="eigenvalues")
    q.hints("They are the variances along the axes.", "Solve $?det(t*I - Sigma) = 0$.")
    if is_diagonal(d.covariance):
        decomposing.eigenvalues(q, "Sigma", symbol="v")
    elif d.p == 2:
        _quadratic(d, q)
    else:
        _roots(d, q)
    backwards = ", ".join(f"v[{k}]" for k in reversed(places))
    q.slip("increasing", f"[{backwards}]", "Put the largest first.")
    q.slip(
        "diagonal", "diag(Sigma)", "The variances are the eigenvalues only if $Sigma$ is diagonal."
    )


def _quadratic(d: Decomposition, q: OwnSheet) -> None:
    q.step(
        "det(t*I - Sigma) = t^2 - tr(Sigma)*t + det(Sigma) = t^2 - {tr(Sigma)}*t + {det(Sigma)}",
        why="The eigenvalues are the roots of the characteristic polynomial.",
    )
    roots = (f"({{tr(Sigma)}} {sign} sqrt({{tr(Sigma)^2 - 4*det(Sigma)}}))/2" for sign in "+-")
    q.step(f"v = [{', '.join(roots)}] = {{v}}", why="Use the quadratic formula.")


def _roots(d: Decomposition, q: OwnSheet) -> None:
    factors = _factored(d, q.named("t"))
    if ")*(" in factors or factors.endswith(tuple(f")^{k}" for k in range(7))):
        q.step(
            "P = {factors}", why="The eigenvalues are the roots of $P$. Factor it.", factors=factors
        )
    if not q.rough:
        q.step("v = {v}", why="Solve each factor, and list the roots from the largest.")
        return
    why = (
        "Square roots cannot write all the roots of $?P = 0$. Find where it changes sign, and "
        "halve each interval until the digits are certain."
    )
    q.step("v = {v}", why=why)
    unit = fmpq(10) ** (Decimal(decimal(d.eigenvalues[0], 3)).adjusted() - 2)
    low = floor(d.eigenvalues[0] / unit) * unit
    ends = {"low": in_decimals(low, 3), "high": in_decimals(low + unit, 3)}
    change = "det({low}*I - Sigma) < 0 < det({high}*I - Sigma)"
    if q.holds(change, **ends):
        q.step(change, why="For instance, this change of sign encloses the largest.", **ends)


def _shape(d: Decomposition, q: OwnSheet) -> None:
    question = "Find the shape matrix $A$, with its diagonal entries in decreasing order."
    means = "A = diag(v)/lambda" if has_symbols(d.covariance) else "A = shape(Sigma)"
    q.ask("A", question, means=means, key=d.shape, name="shape")
    q.hints("The diagonal of $lambda*A$ holds the eigenvalues.", "Divide each by $lambda$.")
    why = "Divide the eigenvalues by the volume parameter, which leaves $?det(A) = 1$."
    q.step("A = diag(v)/lambda = {diag(v):diag}/{lambda} = {A}", why=why)
    rising = ", ".join(f"v[{k}]" for k in range(d.p, 0, -1))
    decomposing.shape_slips(q, "A", "lambda", f"diag({rising})")


def _semiaxes(d: Decomposition, q: OwnSheet) -> None:
    v = "v" if d.p > 1 else "Sigma"
    question = "Find the semiaxes $s$ of the contour $?x^T*Sigma^-1*x = 1$, longest first."
    q.ask("s", question, means=f"s = sqrt({v})", key=d.semiaxes(), name="semiaxes")
    q.hints("Start from the eigenvalues.", "They are variances, and a semiaxis is a length.")
    roots = ", ".join(f"sqrt(v[{k + 1}])" for k in range(d.p))
    why = (
        "At a distance $y$ along an axis with eigenvalue $t$, the contour reads $?y^2/t = 1$. So "
        "each semiaxis is the square root of its eigenvalue."
    )
    q.step(f"s = [{roots}] = {{s}}" if d.p > 1 else "s = sqrt(Sigma) = {s}", why=why)
    q.slip("no-root", v, "Those are variances. A semiaxis is a length, so take square roots.")
    q.slip("full-axes", "2*s", "Those are the whole axes. A semiaxis runs from the centre.")


def _axis_ratio(d: Decomposition, q: OwnSheet) -> None:
    question = "Find the axis ratio $r$: the longest axis over the shortest."
    means = f"r = s[1]/s[{d.p}]"
    q.ask("r", question, means=means, key=d.axis_ratio, name="ratio")
    q.hints("Start from the eigenvalues.", "Lengths go with their square roots.")
    q.step(means + " = {r}", why="Every contour has the same ratio, so use these semiaxes.")
    q.slip("no-root", "r^2", "That is the ratio of the variances. Take its square root.")
    q.slip("inverted", "1/r", "That is upside down: the longest axis goes on top.")


def _picture(q: OwnSheet) -> None:
    scene_of(Picture({"Sigma": to_text(express(q.value("Sigma")))}))  # refuses what it cannot draw
    q.picture("Sigma")


def _contours(d: Decomposition) -> str:
    if d.p == 1:
        return "One variable has a volume alone: its shape and its orientation are both 1."
    if d.is_spherical:
        return "The contours are round."
    if symbols_in(d.axis_ratio):
        return "The contours are $r$ times as long as they are wide."
    return f"The contours are about {decimal(d.axis_ratio, 3)} times as long as they are wide."

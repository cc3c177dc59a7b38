"""The steps from a covariance to its volume, shape and orientation."""

from contextlib import suppress

from flint import fmpq

from exactcov import analysis
from exactcov.calculator.derivation import Derivation
from exactcov.calculator.inputs import pasted_matrix
from exactcov.errors import InputError
from exactcov.exact import Matrix, power, symbol, total
from exactcov.gaussian import Decomposition
from exactcov.gaussian.spectrum import is_diagonal
from exactcov.notation import to_text
from exactcov.render.blocks import Block
from exactcov.render.picture import scene_of
from exactcov.tutor import Picture
from exactcov.writing import express


def decomposition_steps(text: str) -> tuple[Block, ...]:
    """Σ = λDADᵀ for a matrix in the answer notation, step by step.

    >>> steps = decomposition_steps("[[5/2, 3/2], [3/2, 5/2]]")
    >>> [to_text(step.node) for step in steps if getattr(step, "checked", False)][1]
    'lambda = d^(1/2) = 2'
    """
    sigma = pasted_matrix(text)
    found = analysis.decompose(sigma)
    parts = found.exact
    steps = Derivation()
    steps.given("The covariance was read as $?Sigma = {Sigma}$", Sigma=sigma)
    _volume(steps, parts)
    _shape(steps, parts)
    _orientation(steps, parts, found.orientation_note)
    _contour(steps, parts)
    if parts.p == 2:
        picture = Picture({"Sigma": to_text(express(sigma))})
        with suppress(InputError):  # a contour that cannot be drawn is no reason to withhold steps
            scene_of(picture)
            steps.blocks.append(picture)
    return steps.finished()


def _volume(steps: Derivation, parts: Decomposition) -> None:
    steps.heading("Volume")
    method = "det(Sigma)" + " = {Sigma[1,1]}*{Sigma[2,2]} - {Sigma[1,2]}^2" * (parts.p == 2)
    steps.find("d", parts.determinant, method, "Start from the determinant.")
    why = f"The volume is the determinant's $p$-th root, and here $p = {parts.p}$."
    steps.find("lambda", parts.volume, f"d^(1/{parts.p})", why)


def _shape(steps: Derivation, parts: Decomposition) -> None:
    steps.heading("Shape")
    why, method = "The eigenvalues are the variances along the axes.", "eigenvalues(Sigma)"
    if parts.p == 2 and not is_diagonal(parts.covariance):
        why += " They lie on either side of half the trace."
        gap = "sqrt({tr(Sigma)/2}^2 - {det(Sigma)})"
        method += f" = [{{tr(Sigma)/2}} + {gap}, {{tr(Sigma)/2}} - {gap}]"
    if parts.p > 2 and not is_diagonal(parts.covariance):
        _polynomial(steps, parts.covariance)
    steps.find("v", Matrix.column(parts.eigenvalues), method, why)
    steps.find("A", parts.shape, "diag(v)/lambda", "Dividing them by the volume gives the shape.")
    steps.check("No overall scale is left in it.", "det(A) = 1")


def _polynomial(steps: Derivation, sigma: Matrix) -> None:
    """This step can be checked even where the roots have no formula."""
    t, rising = symbol("t"), reversed(sigma.charpoly())
    steps.scope |= {"t": t, "P": total([c * power(t, fmpq(k)) for k, c in enumerate(rising)])}
    why = "Find the characteristic polynomial, whose roots are the eigenvalues."
    steps.check(why, f"det(t*I({sigma.shape[0]}) - Sigma) = {{P}}")


def _orientation(steps: Derivation, parts: Decomposition, note: str) -> None:
    steps.heading("Orientation")
    turned = isinstance(parts.angle, fmpq)
    why = f"The columns of $D$ are unit eigenvectors, in the same order. {note}"
    method = f"rotation(({parts.angle})°)" if turned else "D"
    definition = f"all(D^T*D = I({parts.p}), Sigma*D = D*diag(v))"
    steps.find("D", parts.orientation, method, why, provided=definition)
    steps.check("They are perpendicular and of unit length.", f"D^T*D = I({parts.p})")
    steps.check("The three parts multiply back to the covariance.", "lambda*D*A*D^T = Sigma")


def _contour(steps: Derivation, parts: Decomposition) -> None:
    steps.heading("Contour")
    why = "At squared Mahalanobis distance 1, the semiaxes are the roots of the eigenvalues."
    steps.find("s", Matrix.column(parts.semiaxes()), "semiaxes(Sigma)", why)
    if parts.p > 1:
        why = "The axis ratio is the longest over the shortest."
        steps.find("r", parts.axis_ratio, f"s[1]/s[{parts.p}]", why)

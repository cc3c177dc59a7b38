"""The parts and steps that recur wherever a covariance is written as λDADᵀ.

`g` is the subscript of a component: with `g="_2"` the page's `Sigma_2` gives `lambda_2` and `A_2`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from exactcov.author.ellipses import Ellipse
from exactcov.author.holes import diag
from exactcov.author.sheet import Sheet
from exactcov.claims.arithmetic import is_diagonal
from exactcov.exact import Matrix, sqrt

_ROOTS = {2: "square", 3: "cube"}
_DIAGONALS = {2: "{M[1,1]}*{M[2,2]}", 3: "{M[1,1]}*{M[2,2]}*{M[3,3]}"}
_FIRST_ROW = (
    "{M[1,1]}*{M[2,2]*M[3,3] - M[2,3]^2}",
    "{M[1,2]}*{M[1,3]*M[2,3] - M[1,2]*M[3,3]}",
    "{M[1,3]}*{M[1,2]*M[2,3] - M[1,3]*M[2,2]}",
)


def show_determinant(q: Sheet, M: Matrix, g: str = "") -> None:
    """A step that works out the determinant of a covariance in two or three dimensions."""
    if is_diagonal(M):
        terms = _DIAGONALS[M.shape[0]]
        why = "The determinant of the diagonal matrix ${S}$ is the product of its variances."
    elif M.shape[0] == 2:
        terms = "{M[1,1]}*{M[2,2]} - {M[1,2]^2}"
        why = "Multiply the variances in ${S}$, and subtract the square of the covariance."
    else:
        row = zip(_FIRST_ROW, M.rows[0], M.inverse().rows[0], strict=True)
        terms = " + ".join(term for term, entry, cofactor in row if entry * cofactor != 0)
        why = "Multiply each entry of the first row by its cofactor, and add the nonzero terms."
    q.step("det({S}) = " + terms + " = {det(M)}", why=why, S="Sigma" + g, M=M)


def show_eigenvalues(q: Sheet, M: Matrix, g: str = "") -> None:
    """A step that finds the eigenvalues of a covariance, diagonal or 2 x 2, the quickest way."""
    if is_diagonal(M):
        working = ""
        why = "${S}$ is diagonal, so its eigenvalues are its variances. List the largest first."
    elif M[0, 0] == M[1, 1]:
        working = "[{M[1,1]} + {abs(M[1,2])}, {M[1,1]} - {abs(M[1,2])}] = "
        why = (
            "The variances in ${S}$ are equal, so its eigenvalues are that variance plus and "
            "minus the size of the covariance."
        )
    else:
        root = "sqrt({tr(M)^2 - 4*det(M)})"
        working = "[({tr(M)} + " + root + ")/2, ({tr(M)} - " + root + ")/2] = "
        why = (
            "Since $tr({S}) = {tr(M)}$ and $det({S}) = {det(M)}$, the eigenvalues are the roots "
            "$t$ of $?t^2 - {tr(M)}*t + {det(M)} = 0$."
        )
    q.step("eigenvalues({S}) = " + working + "{eigenvalues(M)}", why=why, S="Sigma" + g, M=M)


def show_slope(q: Sheet, ellipse: Ellipse) -> None:
    """A step that finds the slope `m` of the long axis of the page's tilted `Sigma`."""
    q.step(
        "m = ({t} - {Sigma[1,1]})/{Sigma[1,2]} = {v[2]/v[1]}",
        why="The long axis is an eigenvector $[1, m]$ for the larger eigenvalue, {t}. The first "
        "row of the eigenvector equation is $?{Sigma[1,1]} + {Sigma[1,2]}*m = {t}$, which gives "
        "the slope $m$.",
        t=ellipse.large,
        v=ellipse.axes[0],
    )


def ask_volume(q: Sheet, M: Matrix, key: object, g: str = "") -> None:
    p = M.shape[0]
    names = {"S": "Sigma" + g, "L": "lambda" + g, "root": _ROOTS[p], "p": str(p)}
    q.ask(
        "lambda" + g,
        "Find the volume parameter ${L}$ of ${S}$.",
        means="{L} = volume({S})",
        key=key,
        name="volume" + g.removeprefix("_"),
        S="Sigma" + g,
        L="lambda" + g,
    )
    q.hints("Start from the determinant.", "In $p$ dimensions, take its $p$-th root.")
    show_determinant(q, M, g)
    q.step(
        "{L} = det({S})^(1/{p}) = {key}",
        why="In {p} dimensions the volume parameter is the {root} root of the determinant.",
        key=key,
        **names,
    )
    for name, wrong, feedback in (
        ("no-root", "det({S})", "That is the determinant. The volume parameter is a root of it."),
        ("square-root", "sqrt(det({S}))", "In {p} dimensions take the {root} root."),
        ("mean-variance", "tr({S})/{p}", "That averages the variances. Use the determinant."),
    ):
        q.slip(name, wrong, feedback, optional=True, **names)


@contextmanager
def asking_shape(q: Sheet, eigenvalues: Sequence[object], key: object) -> Iterator[None]:
    """The steps inside the block find the eigenvalues of the page's `Sigma`."""
    q.ask(
        "A",
        "Find the shape matrix $A$, with its diagonal entries in decreasing order.",
        means="A = shape(Sigma)",
        key=key,
        name="shape",
        style="diag",
    )
    q.hints(
        "The diagonal of $lambda*A$ holds the eigenvalues of $Sigma$.",
        "Find them, largest first, and divide each by the volume parameter.",
    )
    yield
    q.step(
        "A = {spectrum:diag}/lambda = {A:diag}",
        why="Divide the eigenvalues by the volume parameter, which leaves $det(A) = 1$.",
        spectrum=diag(*eigenvalues),
    )
    q.slip("not-normalised", "lambda*A", "Those are the eigenvalues. Divide them by $lambda$.")
    q.slip(
        "increasing",
        "{backwards:diag}/lambda",
        "Put the largest entry first.",
        backwards=diag(*reversed(eigenvalues)),
    )


@contextmanager
def asking_orientation(q: Sheet, axes: Sequence[Matrix]) -> Iterator[None]:
    """The steps inside the block find the `axes`: eigenvectors of any length, in the order of A."""
    columns = Matrix([v.entries() for v in axes]).T
    lengths = [sqrt((v.T * v)[0, 0]) for v in axes]
    scales = Matrix.diag(lengths).inverse()
    q.ask_example(
        "D",
        "Give an orientation matrix $D$ that goes with that $A$.",
        key=columns * scales,
        name="orientation",
    )
    q.must(
        "is_orthogonal(D)",
        "The columns of $D$ must be perpendicular, and each must have length 1.",
        miss="2*D",
    )
    q.must(
        "lambda*D*A*D^T = Sigma",
        "Each column (not row) must be an eigenvector, in the same order as the entries of $A$.",
        miss="D*{swap}",
        swap=Matrix(reversed(Matrix.identity(len(axes)).rows)),
    )
    q.hints(
        "The columns of $D$ point along the principal axes.",
        "Find an eigenvector for each eigenvalue, largest first, and scale it to length 1.",
    )
    yield
    q.step(
        "D = {V}/{length} = {D}" if len(set(lengths)) == 1 else "D = {V}*{scales:diag} = {D}",
        why="The columns of $D$ are these axes, in the order of $A$, each scaled to length 1.",
        V=columns,
        length=lengths[0],
        scales=scales,
    )
    q.step(
        "lambda*D*A*D^T = Sigma",
        why="Multiplying back confirms all three parts. Any column of $D$ could change its sign.",
    )


def must_be_covariance(q: Sheet, symbol: str) -> None:
    """The first condition on any example of a 2 x 2 covariance."""
    q.must(
        "is_covariance({S})",
        "A covariance must be symmetric and positive definite.",
        miss="-I(2)",
        S=symbol,
    )

"""The three parts of "write Σ as λDADᵀ", for a page that gives `Sigma` and `p`.

Each family supplies the steps that are particular to its kind of matrix.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from exactcov.author.sheet import Sheet
from exactcov.author.values import diag
from exactcov.exact import Matrix
from exactcov.gaussian import Decomposition


@contextmanager
def asking_volume(q: Sheet, parts: Decomposition) -> Iterator[None]:
    """The steps inside the block find the determinant."""
    q.ask(
        "lambda",
        "Find the volume $lambda$.",
        means="lambda = volume(Sigma)",
        key=parts.volume,
        name="volume",
    )
    q.hints("Start from the determinant.", "The volume is its $p$-th root.")
    yield
    q.step(
        "lambda = det(Sigma)^(1/p) = {det(Sigma)}^(1/{p}) = {lambda}",
        why="The volume is the $p$-th root of the determinant.",
    )
    q.slip("no-root", "det(Sigma)", "That is the determinant. The volume is a root of it.")
    q.slip(
        "square-root",
        "sqrt(det(Sigma))",
        "Take the $p$-th root, not the square root.",
        optional=True,
    )


@contextmanager
def asking_shape(q: Sheet, parts: Decomposition) -> Iterator[None]:
    """The steps inside the block find the eigenvalues."""
    q.ask(
        "A",
        "Find the shape matrix $A$, with its entries in decreasing order.",
        means="A = shape(Sigma)",
        key=parts.shape,
        name="shape",
        style="diag",
    )
    q.hints("Find the eigenvalues, largest first.", "Divide each by the volume.")
    yield
    q.step(
        "A = {spectrum:diag}/lambda = {A:diag}",
        why="Dividing the eigenvalues by the volume leaves $det(A) = 1$.",
        spectrum=diag(*parts.eigenvalues),
    )
    q.slip(
        "not-normalised",
        "lambda*A",
        "Those are the eigenvalues. Divide them by the volume.",
        optional=True,
    )
    q.slip(
        "increasing",
        "{backwards:diag}/lambda",
        "Put the largest entry first.",
        optional=True,
        backwards=diag(*reversed(parts.eigenvalues)),
    )


@contextmanager
def asking_orientation(q: Sheet, parts: Decomposition) -> Iterator[None]:
    """The steps inside the block find D."""
    q.ask_example(
        "D",
        "Give an orientation matrix $D$ that goes with that $A$.",
        key=parts.orientation,
        name="orientation",
    )
    q.must(
        "is_orthogonal(D)",
        "The columns of $D$ must be perpendicular, and each must have length 1.",
        miss="2*D",
    )
    q.must(
        "lambda*D*A*D^T = Sigma",
        "Each column must be an eigenvector, in the same order as the entries of $A$.",
        miss="D*{swap}",
        swap=Matrix(reversed(Matrix.identity(len(parts.eigenvalues)).rows)),
    )
    q.hints("Its columns are eigenvectors, in the order of $A$.", "Scale each to length 1.")
    yield
    q.step(
        "lambda*D*A*D^T = Sigma",
        why="Multiplying back confirms all three parts. Any column of $D$ may change its sign.",
    )

"""The methods of `decomposing` on the usual names: Sigma, lambda, A, D and the slope m.

`g` is the subscript of a component: with `g="_2"` the page's `Sigma_2` gives `lambda_2`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from exactcov.author.ellipses import Ellipse
from exactcov.author.methods import decomposing
from exactcov.author.sheet import Sheet
from exactcov.exact import Matrix


def show_determinant(q: Sheet, M: Matrix, g: str = "") -> None:
    decomposing.determinant(q, "Sigma" + g)


def show_eigenvalues(q: Sheet, M: Matrix, g: str = "") -> None:
    decomposing.eigenvalues(q, "Sigma" + g)


def show_slope(q: Sheet, ellipse: Ellipse) -> None:
    decomposing.slope(q, "m", of="Sigma")


def ask_volume(q: Sheet, M: Matrix, key: object, g: str = "") -> None:
    name = "volume" + g.removeprefix("_")
    decomposing.ask_volume(q, "lambda" + g, of="Sigma" + g, key=key, name=name)


@contextmanager
def asking_shape(q: Sheet, eigenvalues: Sequence[object], key: object) -> Iterator[None]:
    """The steps inside the block find the eigenvalues."""
    decomposing.ask_shape(q, "A", of="Sigma", volume="lambda", key=key)
    yield
    decomposing.shape(q, "A", eigenvalues=eigenvalues, volume="lambda")


@contextmanager
def asking_orientation(q: Sheet, axes: Sequence[Matrix]) -> Iterator[None]:
    """The steps inside the block find the `axes`."""
    key = decomposing.unit_columns(axes)
    decomposing.ask_orientation(q, "D", of="Sigma", volume="lambda", shape="A", key=key)
    yield
    decomposing.orientation(q, "D", axes=axes, of="Sigma", volume="lambda", shape="A")

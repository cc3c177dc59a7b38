"""The shared methods work on whatever names they are given."""

import re

from exactcov import author
from exactcov.author import Ellipse, Family, comparing, decomposing, fitting, gaussian

ELLIPSE = Ellipse(9, 4, (2, 1))
PARTS = gaussian.decompose(ELLIPSE.covariance)


def verified(write):
    return Family(write, "A title", "geometry", "easy", 1, {}).draw(0)


def decomposition(Sigma, volume, A, D, m):
    def write(q):
        q.given(f"Take ${Sigma} = {{matrix}}$.", matrix=ELLIPSE.covariance)
        decomposing.ask_volume(q, volume, of=Sigma, key=6)
        decomposing.ask_shape(q, A, of=Sigma, volume=volume, key=PARTS.shape)
        decomposing.eigenvalues(q, Sigma)
        decomposing.shape(q, A, eigenvalues=[9, 4], volume=volume)
        decomposing.ask_orientation(q, D, of=Sigma, volume=volume, shape=A, key=PARTS.orientation)
        decomposing.slope(q, m, of=Sigma)
        decomposing.orientation(q, D, axes=ELLIPSE.axes, of=Sigma, volume=volume, shape=A)

    return verified(write)


def test_a_decomposition_under_other_names_never_mentions_the_usual_ones():
    problem = decomposition("M", "w", "B", "V", "k")
    assert [part.answer for part in problem.parts[:2]] == ["6", "diag(3/2, 2/3)"]
    assert not re.search(r"Σ|λ|\bD\b", str(problem.solution()))


def test_the_shorthands_are_the_methods_on_the_usual_names():
    def write(q):
        q.given("Take $Sigma = {matrix}$.", matrix=ELLIPSE.covariance)
        author.ask_volume(q, ELLIPSE.covariance, 6)
        with author.asking_shape(q, [9, 4], PARTS.shape):
            author.show_eigenvalues(q, ELLIPSE.covariance)
        with author.asking_orientation(q, ELLIPSE.axes):
            author.show_slope(q, ELLIPSE)

    assert verified(write) == decomposition("Sigma", "lambda", "A", "D", "m")


def test_a_comparison_under_other_names():
    def write(q):
        q.given("Take $W = [[16, 8], [8, 16]]$ and $m = 8$.")
        for symbol, structure in (("U", "full"), ("V", "spherical")):
            q.ask(symbol, "Fit it.", means=f"is_mle({symbol}, W, m, {structure})")
            fitting.estimate(q, symbol, structure, scatter="W", size="m")
        q.ask("R", "Find the ratio.", means="R = lik(U, W, m)/lik(V, W, m)")
        comparing.traces_cancel(q, restricted="V", full="U", scatters="W")
        comparing.ratio(q, "R", restricted="V", full="U", sizes="m")

    assert verified(write).parts[-1].answer == "256/81"

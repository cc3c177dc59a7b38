"""Problems written out by hand, so that these tests do not move when the families do."""

import pytest

from exactcov.problems import Problem
from exactcov.tutor import Condition, Option, Part, Slip, Step


@pytest.fixture
def comparison():
    return Problem(
        id="by-hand",
        family="by-hand",
        prompt="Take $n = 8$ and $S = [[16, 8], [8, 16]]$.",
        givens={"n": "8", "S": "[[16, 8], [8, 16]]"},
        parts=(
            Part(
                "full",
                "a",
                "value",
                "[[2, 1], [1, 2]]",
                symbol="Sigma_F",
                means="is_mle(Sigma_F, S, n, full)",
                slips=(Slip("unbiased", "S/(n - 1)", "Divide by $n$."),),
            ),
            Part(
                "diagonal",
                "b",
                "value",
                "diag(2, 2)",
                symbol="Sigma_R",
                means="is_mle(Sigma_R, S, n, diagonal)",
            ),
            Part(
                "gain",
                "c",
                "value",
                "4*log(4/3)",
                symbol="G",
                means="G = loglik(Sigma_F, S, n) - loglik(Sigma_R, S, n)",
                aliases=("l_F - l_R",),
                slips=(Slip("base-10", "G/log(10)", "Use natural logarithms."),),
            ),
            Part(
                "ratio",
                "d",
                "value",
                "256/81",
                symbol="LR",
                means="LR = exp(G)",
                aliases=("L_F/L_R",),
                slips=(
                    Slip("inverted", "1/LR", "Upside down."),
                    Slip("rounded-early", "exp(round(G, 2))", "Round last."),
                ),
            ),
        ),
        steps=(
            Step("Sigma_F = S/n = [[2, 1], [1, 2]]", "Average.", "full"),
            Step("Sigma_R = diag(S[1,1], S[2,2])/n = diag(2, 2)", "Each alone.", "diagonal"),
            Step("r = det(Sigma_R)/det(Sigma_F) = 4/3", "As $det(Sigma_F) = 3$.", "gain"),
            Step("G = (n/2)*log(r) = 4*log(4/3) ≈ 1.1507", "The traces cancel.", "gain"),
            Step("LR = exp(G) = (4/3)^4 = 256/81 > 1", "Exponentiate.", "ratio"),
        ),
    )


def _decomposition(sigma, eigenvalues, orientation):
    conditions = (
        Condition("is_orthogonal(D)", "Not orthogonal.", "2*D"),
        Condition("D*diag(t)*D^T = Sigma", "It gives ${D*diag(t)*D^T}$.", "I(2)"),
    )
    return Problem(
        id="by-hand",
        family="by-hand",
        prompt=f"Take $Sigma = {sigma}$.",
        givens={"Sigma": sigma},
        parts=(
            Part("t", "a", "value", eigenvalues, means="t = eigenvalues(Sigma)"),
            Part("D", "b", "example", orientation, conditions=conditions),
        ),
        steps=(),
    )


@pytest.fixture
def tilted():
    return _decomposition("[[5/2, 3/2], [3/2, 5/2]]", "[4, 1]", "[[1, -1], [1, 1]]/sqrt(2)")


@pytest.fixture
def repeated():
    return _decomposition("diag(4, 1, 1)", "[4, 1, 1]", "I(3)")


@pytest.fixture
def conceptual():
    options = (
        Option("A", "$?det(V) = 16*det(U)$", "Two rows.", "det(V) = 16*det(U)"),
        Option("B", "$?det(V) = 4*det(U)$", "One row.", "det(V) = 4*det(U)", {"U": "I(2)"}),
        Option("C", "Same shape", "Ratios stay.", "same_shape(U, V)"),
        Option("D", "It looks nicer", "Taste.", held=False),
    )
    return Problem(
        id="by-hand",
        family="by-hand",
        prompt="Let $V = 4*U$.",
        givens={"V": "4*U"},
        unknowns={"U": "covariance(2)"},
        parts=(Part("which", "a", "choice", "A, C", options=options, several=True),),
        steps=(),
    )

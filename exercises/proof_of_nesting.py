"""Complete the proof that a model cannot fit worse than one nested in it."""

from exactcov.author import Fallacy, Line, Sheet, complete_the_proof, family

PROOF = [
    Line(
        "The best diagonal fit $Sigma_R$ is positive definite, so the larger model allows it too:",
        "det(Sigma_R) > 0",
    ),
    Line(
        "$L_F$ is the greatest likelihood over all that the larger model allows, so",
        "L_F >= L_R",
        [
            Fallacy("L_F > L_R", "The two fits coincide when $T$ is diagonal."),
            Fallacy("L_F < L_R", "More choices cannot lower a maximum."),
            Fallacy("L_F >= 2*L_R", "Nesting sets no least gain."),
        ],
    ),
    Line(
        "Likelihoods are positive, so dividing keeps the direction:",
        "L_F/L_R >= 1",
        [
            Fallacy("L_F/L_R > 1", "The two fits coincide when $T$ is diagonal."),
            Fallacy("L_R/L_F > 1", "That is upside down."),
            Fallacy("L_F/L_R >= n", "A large sample need not give a large ratio."),
        ],
    ),
    Line(
        "The ratio is $(det(Sigma_R)/det(T))^(n/2)$, so as a by-product",
        "det(Sigma_R) >= det(T)",
        [
            Fallacy("det(Sigma_R) > det(T)", "The two fits coincide when $T$ is diagonal."),
            Fallacy("det(Sigma_R) < det(T)", "The better fit has the smaller determinant."),
            Fallacy("det(Sigma_R) >= n*det(T)", "The sample size plays no part in it."),
        ],
    ),
]


@family("Nesting: a proof", topic="both", level="medium", version=1, n=[4, 6, 8], gap=[2, 3, 4])
def proof_of_nesting(q: Sheet, n: int, gap: int) -> None:
    q.for_any(T="covariance(2)")
    q.given(
        "A sample of $n = {n}$ points in the plane has any positive-definite mean scatter $T$. "
        "This proof compares $L_F$, the maximised likelihood over all covariances, with $L_R$, the "
        "maximum over diagonal ones."
    )
    q.define(
        Sigma_R="diag(T[1,1], T[2,2])",
        L_F="(2*pi*e)^(-n)*det(T)^(-n/2)",
        L_R="(2*pi*e)^(-n)*det(Sigma_R)^(-n/2)",
    )
    complete_the_proof(q, PROOF, gap, against={"T": "I(2)"})
    q.step(
        "tr(n*T*Sigma_R^-1) = tr(n*T*T^-1) = 2*n",
        why="The formula for the ratio holds because the two trace terms agree.",
    )
    q.conclude("Only the inclusion of one set in another was used, so this serves any nested pair.")

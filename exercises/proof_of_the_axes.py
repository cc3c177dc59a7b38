"""Complete the proof that a contour is an ellipse with axes D and semiaxes sqrt(cλa)."""

from exactcov.author import Fallacy, Line, Sheet, complete_the_proof, family

PROOF = [
    Line(
        "$D$ is orthogonal, so",
        "D^-1 = D^T",
        [
            Fallacy("D^-1 = D", "That needs a symmetric $D$ as well."),
            Fallacy("D^-1 = -D^T", "The sign is wrong."),
            Fallacy("D*D = I(2)", "One factor must be transposed."),
        ],
    ),
    Line(
        "Invert the product:",
        "Sigma^-1 = D*A^-1*D^T/lambda",
        [
            Fallacy("Sigma^-1 = D^T*A^-1*D/lambda", "Inverting also reverses the order."),
            Fallacy("Sigma^-1 = lambda*D*A^-1*D^T", "The volume is inverted too."),
            Fallacy("Sigma^-1 = D*A*D^T/lambda", "The shape is inverted too."),
        ],
    ),
    Line(
        "Change to the coordinates $y$:",
        "z^T*Sigma^-1*z = y[1]^2/(lambda*A[1,1]) + y[2]^2/(lambda*A[2,2])",
        [
            Fallacy(
                "z^T*Sigma^-1*z = z[1]^2/(lambda*A[1,1]) + z[2]^2/(lambda*A[2,2])",
                "The cross term vanishes only in the turned coordinates.",
            ),
            Fallacy(
                "z^T*Sigma^-1*z = A[1,1]*y[1]^2/lambda + A[2,2]*y[2]^2/lambda",
                "The shape must be inverted.",
            ),
            Fallacy(
                "z^T*Sigma^-1*z = y[1]^2/(lambda*A[1,1])^2 + y[2]^2/(lambda*A[2,2])^2",
                "The eigenvalues are already squared lengths.",
            ),
        ],
    ),
    Line(
        "So the squared distance is $c$ at the point $s*u$ on the first axis $u$, where",
        "s^2 = c*lambda*A[1,1]",
        [
            Fallacy("s = c*lambda*A[1,1]", "A length needs a square root."),
            Fallacy("s^2 = c*lambda/A[1,1]", "A larger entry of $A$ gives a longer axis."),
            Fallacy("s^2 = c^2*lambda*A[1,1]", "The level is already a squared distance."),
        ],
    ),
]


@family("The axes of a contour: a proof", topic="both", level="hard", version=1, gap=range(1, 5))
def proof_of_the_axes(q: Sheet, gap: int) -> None:
    q.for_any(
        **{"lambda": "positive"}, c="positive", A="shape(2)", D="orthogonal(2)", z="vector(2)"
    )
    q.given(
        "In two dimensions let $Sigma = lambda*D*A*D^T$. Let $z$ be a point's offset from the mean, "
        "and $y = D^T*z$. This proof finds the semiaxis $s$ of the contour at level $c$ that lies "
        "along $u$, the first column of $D$."
    )
    q.define(u="D*[1, 0]", s="sqrt(c/mahalanobis(u, [0, 0], Sigma))")
    turned = {
        "lambda": "2",
        "c": "3",
        "A": "diag(2, 1/2)",
        "D": "[[3, -4], [4, 3]]/5",
        "z": "[5, 0]",
    }
    complete_the_proof(q, PROOF, gap, against=turned)
    q.conclude("In the coordinates $y$ the contour is an upright ellipse, which $D$ then turns.")

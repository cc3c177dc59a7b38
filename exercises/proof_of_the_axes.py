"""Complete the proof that a contour is an ellipse with axes D and semiaxes sqrt(cλa)."""

from exactcov.author import Fallacy, Line, Sheet, complete_the_proof, family, fraction, sqrt

PROOF = [
    Line(
        "$D$ is orthogonal, so",
        "D^-1 = D^T",
        [
            Fallacy("D^-1 = D", "That needs a symmetric $D$ as well."),
            Fallacy("D^-1 = -D^T", "Then $D^T*D$ would be $-I(2)$."),
            Fallacy("D^T = -D", "That needs zeros on the diagonal."),
            Fallacy("D^T = D", "Orthogonal does not mean symmetric."),
            Fallacy("D*D = I(2)", "One factor must be transposed."),
        ],
        working="D^-1 = (D^T*D)*D^-1 = D^T",
    ),
    Line(
        "Invert the product, factor by factor:",
        "Sigma^-1 = D*A^-1*D^T/lambda",
        [
            Fallacy("Sigma^-1 = D^T*A^-1*D/lambda", "Inverting also reverses the order."),
            Fallacy("Sigma^-1 = lambda*D*A^-1*D^T", "The volume is inverted too."),
            Fallacy("Sigma^-1 = D*A*D^T/lambda", "The shape is inverted too."),
            Fallacy("Sigma^-1 = D^T*A*D/lambda", "Invert the shape, and reverse the order."),
            Fallacy("Sigma^-1 = lambda*D^T*A^-1*D", "Invert the volume, and reverse the order."),
        ],
        working="Sigma^-1 = (D^T)^-1*A^-1*D^-1/lambda = D*A^-1*D^T/lambda",
    ),
    Line(
        "Write the squared distance in the coordinates $y$:",
        "z^T*Sigma^-1*z = y^T*A^-1*y/lambda",
        [
            Fallacy("z^T*Sigma^-1*z = z^T*A^-1*z/lambda", "That drops $D$ without turning $z$."),
            Fallacy("z^T*Sigma^-1*z = y^T*A*y/lambda", "The shape stays inverted."),
            Fallacy("z^T*Sigma^-1*z = lambda*y^T*A^-1*y", "The volume stays inverted."),
            Fallacy("z^T*Sigma^-1*z = lambda*y^T*A*y", "That is the form of $Sigma$ itself."),
            Fallacy("z^T*Sigma^-1*z = y^T*D*A^-1*D^T*y/lambda", "That turns the point twice."),
        ],
        working="z^T*Sigma^-1*z = (D^T*z)^T*A^-1*(D^T*z)/lambda = y^T*A^-1*y/lambda",
    ),
    Line(
        "$A$ is diagonal, so there is no cross term:",
        "z^T*Sigma^-1*z = y[1]^2/(lambda*A[1,1]) + y[2]^2/(lambda*A[2,2])",
        [
            Fallacy("z^T*Sigma^-1*z = " + terms, why)
            for terms, why in (
                ("z[1]^2/(lambda*A[1,1]) + z[2]^2/(lambda*A[2,2])", "$z$ must be turned first."),
                ("A[1,1]*y[1]^2/lambda + A[2,2]*y[2]^2/lambda", "The shape must be inverted."),
                (
                    "y[1]^2/(lambda*A[1,1])^2 + y[2]^2/(lambda*A[2,2])^2",
                    "Do not square a variance.",
                ),
                ("y[1]/(lambda*A[1,1]) + y[2]/(lambda*A[2,2])", "Each coordinate appears twice."),
                ("lambda*y[1]^2/A[1,1] + lambda*y[2]^2/A[2,2]", "The volume must be inverted."),
            )
        ],
        working="z^T*Sigma^-1*z = y^T*diag(1/A[1,1], 1/A[2,2])*y/lambda "
        "= y[1]^2/(lambda*A[1,1]) + y[2]^2/(lambda*A[2,2])",
    ),
    Line(
        "The contour is thus an upright ellipse in $y$. Its point $s*u$ has the $y$-coordinates",
        "D^T*(s*u) = [s, 0]",
        [
            Fallacy("D^T*(s*u) = [0, s]", "$u$ is the first column, not the second."),
            Fallacy("D^T*(s*u) = [s, s]", "$u$ is perpendicular to the second column."),
            Fallacy("D^T*(s*u) = [s^2, 0]", "A turn keeps lengths."),
            Fallacy("D^T*(s*u) = [0, s^2]", "A turn keeps lengths, and $u$ is the first column."),
            Fallacy("D^T*(s*u) = s*u", "Those are its coordinates before the turn."),
        ],
        working="D^T*(s*u) = s*D^T*D*[1, 0] = [s, 0]",
    ),
    Line(
        "The squared distance of that point is $c$, so",
        "s^2 = c*lambda*A[1,1]",
        [
            Fallacy("s = c*lambda*A[1,1]", "That is the squared length."),
            Fallacy("s^2 = c*lambda/A[1,1]", "A larger entry of $A$ gives a longer axis."),
            Fallacy("s^2 = c^2*lambda*A[1,1]", "The level is already a squared distance."),
            Fallacy("s = c*lambda/A[1,1]", "Multiply by the entry of $A$, and take a root."),
            Fallacy("s^2 = lambda*A[1,1]/c", "A higher level gives a larger contour."),
        ],
        working="s^2 = (s^2/(lambda*A[1,1]))*lambda*A[1,1] = c*lambda*A[1,1]",
    ),
]
TURNED = {"lambda": "2", "c": "3", "A": "diag(2, 1/2)", "D": "[[3, -4], [4, 3]]/5", "z": "[5, 0]"}


@family(
    "The axes of a contour: a proof",
    topic="both",
    level="hard",
    version=1,
    gap=range(1, len(PROOF) + 1),
    volume=range(2, 11),
    stretch=range(2, 6),
    height=[2, 3, 5, 9],
)
def proof_of_the_axes(q: Sheet, gap: int, volume: int, stretch: int, height: int) -> None:
    q.for_any(
        **{"lambda": "positive"}, c="positive", A="shape(2)", D="orthogonal(2)", z="vector(2)"
    )
    q.given(
        "In two dimensions let $Sigma = lambda*D*A*D^T$. Let $z$ be a point's offset from the "
        "mean, and $y = D^T*z$. This proof finds how far the contour at level $c$ reaches along "
        "$u$, the first column of $D$. Call that length $s$."
    )
    q.define(u="D*[1, 0]", s="sqrt(c/mahalanobis(u, [0, 0], Sigma))")
    complete_the_proof(q, PROOF, gap, against=TURNED)

    q.let(M=[[stretch, 0], [0, fraction(1, stretch)]])
    q.ask(
        "L",
        "Apply the result to a component with $lambda_1 = {volume}$ and $A_1 = {M:diag}$: find the "
        "long semiaxis $L$ of its contour at level $c_1 = {height}$.",
        means="L = semiaxes(lambda_1*A_1, c_1)[1]",
        key=sqrt(height * volume * stretch),
        name="semiaxis",
    )
    q.hints("Does the length depend on $D$?", "Put the numbers into the last line of the proof.")
    q.step(
        "L = sqrt({c_1}*{lambda_1}*{stretch}) = {L}",
        why="The last line gives the squared length, whatever $D$ is.",
    )
    q.slip("variance-for-length", "L^2", "That is the squared length.")
    q.slip("no-level", "L/sqrt(c_1)", "That belongs to the level 1. Bring in $c_1$.")
    q.conclude(
        "In the coordinates $y$ the contour is an upright ellipse, with the semiaxis "
        "$sqrt(c*lambda*a)$ for each entry $a$ of $A$. $D$ turns those axes onto its columns."
    )

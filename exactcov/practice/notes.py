"""What a student needs before the first problem, as prose. The tests prove its arithmetic."""

from exactcov.render.blocks import Block, Heading, prose

GEOMETRY = {
    "Three parts of a covariance": """
A covariance in $p$ dimensions is a symmetric, positive definite matrix, and it factors as

$?Sigma = lambda*D*A*D^T$

The volume parameter $?lambda = det(Sigma)^(1/p)$ is one number, which says how widely the points
spread. The shape $A$ is diagonal. It holds the eigenvalues, largest first, each divided by
$lambda$, so that $?det(A) = 1$. The orientation $D$ has the matching unit eigenvectors as its
columns. Any column may change sign, and columns with the same eigenvalue may turn together.

For example, take $?Sigma = [[5, 4], [4, 5]]$. Its volume parameter is $sqrt(5*5 - 4^2) = 3$, and

$eigenvalues([[5, 4], [4, 5]]) = [5 + 4, 5 - 4] = [9, 1]$

So the shape is $diag(9, 1)/3 = diag(3, 1/3)$. The long axis lies along $[1, 1]$, and the parts
multiply back:

$3*rotation(45°)*diag(3, 1/3)*rotation(45°)^T = [[5, 4], [4, 5]]$
""",
    "Contours": """
The density is constant wherever the squared Mahalanobis distance from the mean is:

$?(x - mu)^T*Sigma^-1*(x - mu) = c$

That is an ellipse, or an ellipsoid, with its axes along the columns of $D$. An eigenvalue $v$
gives a semiaxis of $sqrt(c*v)$, so the axis ratio is the square root of a ratio of eigenvalues. The
space inside grows as $lambda^(p/2)$, whatever the shape and orientation.
""",
    "What components share": """
Components may share any of the three parts without the others. Equal determinants, for instance,
mean equal volumes and no more. Orientation counts as shared when the components have a common
set of axes.

A model is named by three letters, for volume, shape and orientation. E is equal in all
components, V varies, and I is the identity. So EEE is one shared covariance, VVV leaves each
free, VVI makes each diagonal, and VII makes each spherical.
""",
}

LIKELIHOOD = {
    "Fitting a covariance": """
The scatter $S$ of $n$ points is the sum of $(x - mu)*(x - mu)^T$ over them, and it is all that the
likelihood needs. Apart from a constant, the log-likelihood is

$?l = -(n*log(det(Sigma)) + tr(S*Sigma^-1))/2$

It is greatest at $?Sigma = S/n$. A diagonal model keeps the diagonal of that matrix, and a
spherical one the mean of its diagonal. Groups that share a covariance add up their scatters and
their sizes.
""",
    "The likelihood ratio": """
We compare a restricted fit $Sigma_R$ with a full fit $Sigma_F$, and put the full one on top. The
trace is $n*p$ at both, so only the determinants remain:

$?L_F/L_R = (det(Sigma_R)/det(Sigma_F))^(n/2)$

Several groups give one such factor each. For example, 4 points with $?S = [[20, 16], [16, 20]]$
have a full fit of determinant $5*5 - 4^2 = 9$ and a diagonal fit of determinant $5*5 = 25$, so the
ratio is $(25/9)^(4/2) ≈ 7.72$.

One model is nested in another if the other allows everything that it does. The ratio is then at
least 1 on any data, so a ratio above 1 is no evidence in itself.
""",
    "What the gain costs": """
A spherical covariance has 1 free parameter, a diagonal one $p$, and a full one $p*(p + 1)/2$: that
is 1 for the volume, $p - 1$ for the shape and $p*(p - 1)/2$ for the orientation. With $K$
components, count a shared part once and a varying part $K$ times.

For a model with $k$ parameters, $?AIC = 2*k - 2*l$ and $?BIC = k*log(n) - 2*l$, and the smaller
value is preferred. In the example the full model adds 1 parameter, and AIC changes by
$2 - 2*log((25/9)^2) ≈ -2.09$, in its favour.
""",
    "When a comparison fails": """
Both models must be fitted to the same observations with the same kind of likelihood. A mixture's
likelihood sums over the unknown memberships, and cannot be set against one that takes them as
known. It may have no maximum, since a component can shrink onto a single point. The chi-square
approximation needs nested, regular models: it fails between different numbers of components.
""",
}

TYPING = {
    "Typing answers": """
Type as on a calculator: 7/3, (5/4)^10, 2 sqrt(3), log(2), pi. A logarithm is natural. A list is
[4, 1], and a matrix is [[2, 1], [1, 2]] or diag(4, 1). Unless the exact value is asked for, a
decimal is accepted if it is rightly rounded to at least 3 significant digits.
"""
}


def notes(topic: str = "both") -> list[Block]:
    """The notes on one lesson, or on both."""
    lessons = {"geometry": GEOMETRY, "likelihood": LIKELIHOOD}
    blocks: list[Block] = []
    for heading, text in (lessons.get(topic, GEOMETRY | LIKELIHOOD) | TYPING).items():
        paragraphs = (" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
        blocks += Heading(heading), *prose("\n\n".join(paragraphs))
    return blocks

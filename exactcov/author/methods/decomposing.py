"""The parts and steps that write a covariance as λDADᵀ, and measure its contours.

`of` names the covariance, and `symbol` what is to be found.
"""

from collections.abc import Sequence
from typing import Any

from flint import fmpq

from exactcov.author.holes import diag
from exactcov.author.sheet import Sheet
from exactcov.claims.arithmetic import has_symbols, is_diagonal, matrix
from exactcov.exact import Matrix, Real, divide, sqrt

_ROOTS = {1: "first", 2: "square", 3: "cube"}
_FIRST_ROW = (
    "{M[1,1]}*{M[2,2]*M[3,3] - M[2,3]^2}",
    "{M[1,2]}*{M[1,3]*M[2,3] - M[1,2]*M[3,3]}",
    "{M[1,3]}*{M[1,2]*M[2,3] - M[1,3]*M[2,2]}",
)


# Volume


def determinant(q: Sheet, of: str) -> None:
    """|Σ|, by the quickest way that the matrix allows."""
    M = matrix(q.value(of))
    p, more = M.shape[0], {}
    if is_diagonal(M):
        terms = "*".join(f"{{M[{i},{i}]}}" for i in range(1, p + 1))
        why = f"The determinant of the diagonal matrix ${of}$ is the product of its variances."
    elif p == 2:
        terms = "{M[1,1]}*{M[2,2]} - {M[1,2]^2}"
        why = f"Multiply the variances in ${of}$, and subtract the square of the covariance."
    elif p == 3:
        row = zip(_FIRST_ROW, M.rows[0], M.inverse().rows[0], strict=True)
        terms = " + ".join(term for term, entry, cofactor in row if entry * cofactor != 0)
        why = "Multiply each entry of the first row by its cofactor, and add the nonzero terms."
    else:
        terms = "*".join(f"{{pivots[{i}]}}" for i in range(1, p + 1))
        why = f"Make ${of}$ triangular by elimination, and multiply the pivots."
        minors = [Matrix(row[:k] for row in M.rows[:k]).det() for k in range(1, p + 1)]
        more["pivots"] = Matrix.column(map(divide, minors, [fmpq(1), *minors]))
    q.step(f"det({of}) = {terms}" + " = {det(M)}", why=why, M=M, **more)


def ask_volume(q: Sheet, symbol: str, *, of: str, key: object, name: str = "volume") -> None:
    """A whole part: λ = |Σ|^(1/p)."""
    p = matrix(q.value(of)).shape[0]
    root = _ROOTS.get(p, f"{p}th")
    question = f"Find the volume parameter ${symbol}$ of ${of}$."
    volume = f"det({of})^(1/{p})" if has_symbols(q.value(of)) else f"volume({of})"
    q.ask(symbol, question, means=f"{symbol} = {volume}", key=key, name=name)
    q.hints("Start from the determinant.", "In $p$ dimensions, take its $p$-th root.")
    if p == 1:
        q.step(f"{symbol} = {of}", why="In one dimension the volume parameter is the variance.")
        return
    determinant(q, of)
    q.step(
        f"{symbol} = det({of})^(1/{p}) = {{{symbol}}}",
        why=f"In {{{p}}} dimensions the volume parameter is the {root} root of the determinant.",
    )
    for slip, wrong, feedback in (
        ("no-root", f"det({of})", "That is the determinant. The volume parameter is a root of it."),
        ("square-root", f"sqrt(det({of}))", f"In {{{p}}} dimensions take the {root} root."),
        ("mean-variance", f"tr({of})/{p}", "That averages the variances. Use the determinant."),
    ):
        q.slip(slip, wrong, feedback, optional=True)


# Shape


def eigenvalues(q: Sheet, of: str, *, symbol: str = "") -> None:
    """Largest first, by the quickest way that the matrix allows."""
    M, working = matrix(q.value(of)), ""
    if is_diagonal(M):
        why = f"${of}$ is diagonal, so its eigenvalues are its variances. List the largest first."
    elif M.shape[0] > 2:
        why = "Factor the characteristic polynomial, and list its roots from the largest."
    elif M[0, 0] == M[1, 1] and not has_symbols(M):
        working = "[{M[1,1]} + {abs(M[1,2])}, {M[1,1]} - {abs(M[1,2])}] = "
        why = (
            f"The variances in ${of}$ are equal, so its eigenvalues are that variance plus and "
            "minus the size of the covariance."
        )
    else:
        root = "sqrt({tr(M)^2 - 4*det(M)})"
        working = "[({tr(M)} + " + root + ")/2, ({tr(M)} - " + root + ")/2] = "
        why = (
            f"Since $tr({of}) = {{tr(M)}}$ and $det({of}) = {{det(M)}}$, the eigenvalues are the "
            "roots $t$ of $?t^2 - {tr(M)}*t + {det(M)} = 0$."
        )
    name, found = (symbol, symbol) if symbol else (f"eigenvalues({of})", "eigenvalues(M)")
    q.step(f"{name} = {working}{{{found}}}", why=why, M=M)


def ask_shape(q: Sheet, symbol: str, *, of: str, volume: str, key: object) -> None:
    """The question and its hints. Find the eigenvalues next, and end with `shape`."""
    q.ask(
        symbol,
        f"Find the shape matrix ${symbol}$, with its diagonal entries in decreasing order.",
        means=f"{symbol} = shape({of})",
        key=key,
        name="shape",
        style="diag",
    )
    q.hints(
        f"The diagonal of ${volume}*{symbol}$ holds the eigenvalues of ${of}$.",
        "Find them, largest first, and divide each by the volume parameter.",
    )


def shape(q: Sheet, symbol: str, *, eigenvalues: Sequence[object], volume: str) -> None:
    """A = diag(eigenvalues)/λ, and the ways to miss it."""
    q.step(
        f"{symbol} = {{spectrum:diag}}/{volume} = {{key:diag}}",
        why=f"Divide the eigenvalues by the volume parameter, which leaves $det({symbol}) = 1$.",
        spectrum=diag(*eigenvalues),
        key=q.value(symbol),
    )
    shape_slips(q, symbol, volume, "{backwards:diag}", backwards=diag(*reversed(eigenvalues)))


def shape_slips(q: Sheet, symbol: str, volume: str, rising: str, **values: Any) -> None:
    """`rising` is the diagonal matrix of the eigenvalues, smallest first."""
    q.slip(
        "not-normalised",
        f"{volume}*{symbol}",
        f"Those are the eigenvalues. Divide them by ${volume}$.",
    )
    q.slip("increasing", f"{rising}/{volume}", "Put the largest entry first.", **values)


# Orientation


def slope(q: Sheet, symbol: str, *, of: str) -> None:
    """That of the long axis of a tilted 2 x 2 covariance."""
    M = matrix(q.value(of))
    large = M.eigenvalues()[0]
    q.step(
        symbol + " = ({t} - {M[1,1]})/{M[1,2]} = {slope}",
        why=f"The long axis is an eigenvector $[1, {symbol}]$ for the larger eigenvalue, {{t}}. "
        "The first row of the eigenvector equation is $?{M[1,1]} + {M[1,2]}*"
        f"{symbol} = {{t}}$, which gives the slope ${symbol}$.",
        M=M,
        t=large,
        slope=divide(large - M[0, 0], M[0, 1]),
    )


def eigenvector(q: Sheet, of: str, axis: Matrix, eigenvalue: object, *, why: str) -> None:
    """Σv = tv."""
    q.step(of + "*{axis} = {eigenvalue}*{axis}", why=why, axis=axis, eigenvalue=eigenvalue)


def short_axis(q: Sheet, of: str, axes: Sequence[Matrix]) -> None:
    """In the plane, once the `slope` has given the first of the two axes."""
    q.step(
        of + "*{w} = {t}*{w}",
        why="So the long axis lies along ${v}$. The short axis is perpendicular to it, and "
        "belongs to the other eigenvalue.",
        v=axes[0],
        w=axes[1],
        t=matrix(q.value(of)).eigenvalues()[1],
    )
    q.tie(f"{of}*{{v}} = eigenvalues({of})[1]*{{v}}", v=axes[0])


def ask_orientation(
    q: Sheet, symbol: str, *, of: str, volume: str, shape: str, key: object
) -> None:
    """The question, its conditions and its hints. Find the axes next; end with `orientation`."""
    question = f"Give an orientation matrix ${symbol}$ that goes with that ${shape}$."
    q.ask_example(symbol, question, key=key, name="orientation")
    q.must(
        f"is_orthogonal({symbol})",
        f"The columns of ${symbol}$ must be perpendicular, and each must have length 1.",
        miss=f"2*{symbol}",
    )
    q.must(
        f"{volume}*{symbol}*{shape}*{symbol}^T = {of}",
        "Each column (not row) must be an eigenvector, in the same order as the entries of "
        f"${shape}$.",
        miss=symbol + "*{swap}",
        swap=Matrix(reversed(Matrix.identity(matrix(q.value(of)).shape[0]).rows)),
    )
    q.hints(
        f"The columns of ${symbol}$ point along the principal axes.",
        "Find an eigenvector for each eigenvalue, largest first, and scale it to length 1.",
    )


def orientation(
    q: Sheet, symbol: str, *, axes: Sequence[Matrix], of: str, volume: str, shape: str
) -> None:
    """D, from eigenvectors of any length in the order of the shape; then λDADᵀ = Σ."""
    columns, lengths = _columns(axes)
    one_length = len(set(lengths)) == 1
    scaled = "{V}/{scale}" if one_length else "{V}*{scale:diag}"
    q.step(
        f"{symbol} = {scaled} = {{key}}",
        why=f"The columns of ${symbol}$ are these axes, in the order of ${shape}$, each scaled to "
        "length 1.",
        V=columns,
        key=q.value(symbol),
        scale=lengths[0] if one_length else Matrix.diag(lengths).inverse(),
    )
    q.step(
        f"{volume}*{symbol}*{shape}*{symbol}^T = {of}",
        why=f"Multiplying back confirms all three parts. Any column of ${symbol}$ could change its "
        "sign.",
    )


def unit_columns(axes: Sequence[Matrix]) -> Matrix:
    """The orientation that has these axes."""
    columns, lengths = _columns(axes)
    return columns * Matrix.diag(lengths).inverse()


def _columns(axes: Sequence[Matrix]) -> tuple[Matrix, list[Real]]:
    return Matrix([v.entries() for v in axes]).T, [sqrt((v.T * v)[0, 0]) for v in axes]


# Contours


def semiaxes(q: Sheet, symbol: str, *, of: str, level: str) -> None:
    """√(ct) for each eigenvalue t."""
    t = matrix(q.value(f"eigenvalues({of})"))
    roots = ", ".join(f"sqrt({{c}}*{{t[{i + 1}]}})" for i in range(t.shape[0]))
    q.step(
        f"{symbol} = [{roots}] = {{key}}",
        why=f"Along an axis with eigenvalue $t$ the contour reads $?y^2/t = {level}$, so it "
        f"reaches $sqrt({level}*t)$ from the mean.",
        t=t,
        c=q.value(level),
        key=q.value(symbol),
    )


def axis_ratio(q: Sheet, symbol: str, *, of: str, why: str = "") -> None:
    """The root of the largest eigenvalue over the smallest."""
    large, *_, small = matrix(q.value(of)).eigenvalues()
    q.step(
        f"{symbol} = sqrt({{large}}/{{small}}) = {{key}}",
        why=why
        or "At level $c$ the semiaxis for an eigenvalue $t$ is $sqrt(c*t)$, and $c$ cancels.",
        large=large,
        small=small,
        key=q.value(symbol),
    )


def must_be_covariance(q: Sheet, symbol: str) -> None:
    """The first condition on any example of a 2 x 2 covariance."""
    feedback = "A covariance must be symmetric and positive definite."
    q.must(f"is_covariance({symbol})", feedback, miss="-I(2)")

"""How much precision a fit of weighted groups can lose, judged by the sizes of things."""

from collections.abc import Container, Sequence

from flint import arb

from exactcov import exact
from exactcov.errors import Undecided
from exactcov.exact import Matrix, Real

MOST_BITS = 4000
_LEAST_BITS = 32


def bits_at_risk(
    counts: Sequence[Real], scatters: Sequence[Matrix], singular: Container[int]
) -> int:
    """The spread of the sizes and of the scatters, and the flatness of the flattest scatter."""
    sizes = [_magnitude(count) for count in counts]
    traces = {g: _magnitude(W.trace()) for g, W in enumerate(scatters) if W.trace()}
    p = scatters[0].shape[0]
    flatness = [
        (p * trace - _magnitude(scatters[g].det())) // max(1, p // 4)
        for g, trace in traces.items()
        if g not in singular
    ]
    spreads = (max(x) - min(x) for x in (sizes, list(traces.values())) if x)
    if (bits := _LEAST_BITS + max(spreads) + max(flatness, default=0)) > MOST_BITS:
        raise Undecided(
            f"the groups' sizes and variances span more than {MOST_BITS * 3 // 10:,} powers of ten"
        )
    return bits


def _magnitude(x: Real) -> int:
    """The logarithm to base 2, roughly."""
    ball: arb = exact.accurate(x, 8)
    if ball.is_zero():
        raise Undecided("a scatter is too nearly singular for its determinant to be enclosed")
    mantissa, exponent = ball.mid().man_exp()
    return int(exponent) + mantissa.bit_length()

"""What the calculator accepts: no more than can be read on a page, and worked out in seconds."""

from exactcov import claims
from exactcov.errors import TooLarge
from exactcov.exact import Matrix, work_limit
from exactcov.notation import Chain, Name, read

MAX_DIMENSION = 6
MAX_GROUPS = 6


def pasted_matrix(text: str) -> Matrix:
    """A matrix as an answer would be read, so bare rows from a spreadsheet serve too."""
    match tree := read(text, due="matrix"):
        case Chain([Name(), named], ["="]):
            tree = named
    with work_limit():
        value = claims.definite(claims.evaluate(tree))
    matrix = value if isinstance(value, Matrix) else Matrix([[value]])
    if max(matrix.shape) > MAX_DIMENSION:
        raise TooLarge(
            f"The calculator takes matrices up to {MAX_DIMENSION} by {MAX_DIMENSION}. "
            "For larger ones, use the commands `exactcov decompose` and `exactcov compare`."
        )
    return matrix

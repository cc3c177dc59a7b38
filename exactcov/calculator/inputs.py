"""What the calculator accepts: no more than can be read on a page, and worked out in seconds."""

from exactcov import interop
from exactcov.errors import TooLarge
from exactcov.exact import Matrix

MAX_DIMENSION = 6
MAX_GROUPS = 6
MAX_OBSERVATIONS = 1_000_000


def pasted_matrix(text: str) -> Matrix:
    matrix = interop.as_matrix(text)
    if max(matrix.shape) > MAX_DIMENSION:
        raise TooLarge(
            f"The calculator takes matrices up to {MAX_DIMENSION} by {MAX_DIMENSION}. "
            "For larger ones, use the commands `exactcov decompose` and `exactcov compare`."
        )
    return matrix

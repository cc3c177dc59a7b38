import pytest

from exactcov import claims
from exactcov.notation import Chain, split_prose
from exactcov.practice.notes import GEOMETRY, LIKELIHOOD

STATED = [
    piece.node
    for text in (GEOMETRY | LIKELIHOOD).values()
    for piece in split_prose(text)
    if not isinstance(piece, str) and piece.asserted and isinstance(piece.node, Chain)
]


@pytest.mark.parametrize("claim", STATED)
def test_the_arithmetic_of_the_notes_is_right(claim):
    assert claims.holds(claim, {})

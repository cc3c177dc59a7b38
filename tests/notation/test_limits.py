"""Any text gets a tree that every printer can take, or a refusal."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactcov import notation
from exactcov.errors import Unreadable
from exactcov.notation import MAX_DEPTH, MAX_LENGTH, read, to_text

PRINTERS = [getattr(notation, name) for name in notation.__all__ if name.startswith("to_")]
WORDS = r"""
ln log sqrt det diag matrix c I S e x Kp np. pow root rbind and is nrow= T 1,5 2.5
\frac \sqrt \\ \, \hat \text \boxed \left \begin{pmatrix} \end{pmatrix} \over ■(
"""
FRAGMENTS = [*"0123 \n()[]{}|,;:&@.+-*/^_='~%$°½²⁻ᵀ₁√∛λΔπ≈\u200b", *WORDS.split()]


@given(st.text())
def test_any_text_is_read_or_refused(text):
    assert_read_or_refused(text, None)


@pytest.mark.parametrize("due", [None, "number", "vector", "matrix"])
def test_any_jumble_of_notation_is_read_or_refused(due):
    generator = random.Random(str(due))
    for _ in range(4000):
        jumble = generator.choices(FRAGMENTS, k=generator.randint(1, 7))
        assert_read_or_refused("".join(jumble), due)


def assert_read_or_refused(text, due):
    try:
        tree = read(text, {"K", "p", "S"}, due)
    except Unreadable as refusal:
        assert 0 <= refusal.position <= len(text)
    else:
        assert all(printer(tree) for printer in PRINTERS)


TOWERS = {
    "brackets": lambda n: "(" * n + "4" + ")" * n,
    "products": lambda n: "2*" * n + "2",
    "powers": lambda n: "2^" * n + "2",
    "signs": lambda n: "-" * n + "2",
    "radicals": lambda n: "√" * n + "2",
    "primes": lambda n: "A" + "'" * n,
    "calls": lambda n: "inv(" * n + "A" + ")" * n,
    "fractions": lambda n: r"\frac1{" * n + "2" + "}" * n,
}


@pytest.mark.parametrize("tower", TOWERS.values(), ids=TOWERS)
def test_depth_is_limited_whatever_nests(tower):
    deepest = read(tower(MAX_DEPTH - 2))
    assert all(printer(deepest) for printer in PRINTERS)
    assert read(to_text(deepest)) == deepest
    for height in (MAX_DEPTH + 1, 3000, 100_000):
        with pytest.raises(Unreadable, match="nested"):
            read(tower(height), max_length=10**6)


def test_a_long_sum_is_not_deep():
    assert len(read("+".join(["1"] * 900)).terms) == 900


def test_length_is_limited_unless_the_caller_allows_more():
    row = "[" + ", ".join(["123456789/987654321"] * 50) + "]"
    matrix = "[" + ", ".join([row] * 50) + "]"
    with pytest.raises(Unreadable, match=f"{MAX_LENGTH:,} characters"):
        read(matrix)
    assert len(read(matrix, max_length=len(matrix)).rows) == 50


def test_threads_do_not_share_state():
    texts = [f"[{k} -1; 1 {k}]" for k in range(300)]
    with ThreadPoolExecutor(8) as pool:
        readings = list(pool.map(lambda text: to_text(read(text)), texts))
    assert readings == [f"[[{k}, -1], [1, {k}]]" for k in range(300)]

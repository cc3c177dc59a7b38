"""Pseudo-random order from a hash of the seed, so that it is the same on every machine."""

from collections.abc import Iterator
from hashlib import sha256


def stable_hash(*parts: object) -> int:
    text = "\0".join(map(str, parts))
    return int.from_bytes(sha256(text.encode(errors="surrogatepass")).digest())


def shuffled(size: int, *seed: object) -> Iterator[int]:
    """Each of 0 ... size - 1 once: a Fisher-Yates shuffle that costs only what is drawn."""
    moved: dict[int, int] = {}
    for place in range(size):
        drawn = place + stable_hash(*seed, place) % (size - place)
        yield moved.get(drawn, drawn)
        moved[drawn] = moved.pop(place, place)

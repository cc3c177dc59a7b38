"""How well a typed name fits another, whatever its order, accents, initials and misprints."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from anyascii import anyascii

_PLACEHOLDERS = {("anonymous",), ("anon",), ("n", "a"), ("none",), ("unknown",)}


@lru_cache(maxsize=2**14)
def words(name: str) -> tuple[str, ...]:
    """
    >>> words("O'Dwyer, Ciarán"), words("N/A")
    (('odwyer', 'ciaran'), ())
    """
    found = tuple(re.findall("[a-z0-9]+", re.sub("['`]", "", anyascii(name[:200]).lower())))
    return () if found in _PLACEHOLDERS else found


def fit(typed: str, name: str) -> int:
    """Two for each word of the name that was typed and one for each that nearly was.

    Initials count only if nothing else was typed, or beside a word that fits.

    >>> [fit(typed, "Zoë Müllner") for typed in ("MULLNER Zoe", "Z. Muellner", "Z. Okonwe")]
    [4, 2, 0]
    """
    given, monogram = words(typed), tuple(part[0] for part in words(name))
    given = monogram if given == ("".join(monogram),) else given
    initials = {word for word in given if len(word) == 1 and word.isalpha()}
    scores = [max((_likeness(word, part) for word in given), default=0) for part in words(name)]
    if not any(scores) and len(initials) < len(set(given)):
        return 0
    return sum(s or part[0] in initials for s, part in zip(scores, words(name), strict=True))


def spellings(name: str) -> tuple[str, frozenset[str]]:
    """The name to the letter, and its words in any order. Either may single a student out."""
    return " ".join(name.casefold().split()), frozenset(words(name))


def is_part_of(typed: str, name: str) -> bool:
    return all(fit(word, name) for word in words(typed))


def agree(one: str, other: str) -> bool:
    """Whether either name accounts for every word of the other."""
    return is_part_of(one, other) or is_part_of(other, one)


def may_be_nickname(typed: str, name: str) -> bool:
    """One word, as in `Bill` or `Bill C.` for William Carter. Two are somebody's full name."""
    return set(words(typed)[1:]) <= {part[0] for part in words(name)}


def is_whole(typed: str, name: str) -> bool:
    """Whether the name accounts for all that was typed, or shares two words with it."""
    shared = set(words(typed)) & set(words(name))
    return len(shared) > 1 or is_part_of(typed, name)


@lru_cache(maxsize=2**16)
def _likeness(word: str, part: str) -> int:
    if word == part:
        return 2
    short, long = sorted((word, part), key=len)
    if len(short) < 3 or not (word + part).isalpha():
        return 0
    shortened = long.startswith(short) or long.endswith(short)  # or two words run together
    return int(shortened or SequenceMatcher(None, word, part).ratio() >= 0.75)

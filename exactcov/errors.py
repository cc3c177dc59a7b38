"""Everything exactcov raises on purpose. Each message is a sentence that names the cause."""

import reprlib
from collections.abc import Iterable
from difflib import get_close_matches
from types import UnionType


class ExactcovError(Exception):
    """The base of all our errors."""


class InputError(ExactcovError, ValueError):
    """A matrix, file, name or option that cannot be used."""


class Unreadable(InputError):
    """Text that has no single meaning in the notation; `position` indexes the place, if known."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.position = position


class NoValue(InputError):
    """An expression with no real value, such as 4/0 or the sum of a number and a matrix."""


class TooLarge(InputError):
    """An input or a value past a stated limit."""


class NoMaximum(InputError):
    """A covariance model whose likelihood has no maximum on these data."""


class Undecided(ExactcovError):
    """A statement neither proved nor refuted within the work limit."""


class VerificationError(ExactcovError):
    """A result, step or key that failed its check."""


class FamilyError(VerificationError):
    """A fault in a family of exercises, reported at its author's own line."""


def require_type(value: object, kind: type | UnionType, rule: str) -> None:
    """Refuse a caller's argument of the wrong type, before it fails somewhere obscure.

    >>> require_type(2.5, int, "n is a whole number")
    Traceback (most recent call last):
    exactcov.errors.InputError: n is a whole number, not 2.5.
    """
    if not isinstance(value, kind):
        raise InputError(f"{rule}, not {reprlib.repr(value)}.")


def unknown_name(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a misspelt name, suggesting the nearest one.

    >>> print(unknown_name("model", "diagnal", ["diagonal", "full"]))
    There is no model named 'diagnal'. The nearest name is 'diagonal'.
    """
    if not isinstance(name, str):
        return InputError(f"The {kind} is named by text, not by {reprlib.repr(name)}.")
    spellings = {option.casefold(): option for option in known}
    nearest = get_close_matches(name[:100].casefold(), spellings, n=1, cutoff=0)
    advice = f" The nearest name is {spellings[nearest[0]]!r}." if nearest else ""
    return InputError(f"There is no {kind} named {name[:100]!r}.{advice}")

"""The numbers that have a name: pi, e and symbols."""

from exactcov.exact.form import ONE, Form, Operand, Real, from_atom
from exactcov.exact.terms import Atom

PI = from_atom(Atom("pi"))
E = from_atom(Atom("exp", ONE))


def symbol(name: str, positive: bool = False) -> Real:
    """A symbol for any real number, or for any positive one.

    >>> p = symbol("p", positive=True)
    >>> p * (p + 1) / 2
    1/2*p^(2) + 1/2*p
    """
    return from_atom(Atom("symbol" if positive else "real symbol", name=name))


def symbols_in(x: Operand) -> set[str]:
    return {atom.name for atom in x.symbols} if isinstance(x, Form) else set()

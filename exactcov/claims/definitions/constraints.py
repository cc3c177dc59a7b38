"""What the letters of a model's name mean: its count, its members and what it contains."""

import re
from itertools import combinations

from flint import fmpq

from exactcov import exact
from exactcov.claims.arithmetic import is_diagonal
from exactcov.claims.definitions import geometry
from exactcov.errors import NoValue
from exactcov.exact import Matrix, Real

_FREEDOM = "IEV"  # the identity, equal across groups, free to vary


def letters_of(model: str) -> str:
    if not re.fullmatch("[EV](II|[EV][IEV])?", model):
        raise NoValue(f"{model} is not the name of a covariance model, such as EEE or VVI.")
    return model.ljust(3, "I")


def params(model: str, p: Real, groups: Real) -> Real:
    """A volume has 1 free number, a shape p - 1, an orientation p(p - 1)/2."""
    copies = {"I": fmpq(0), "E": fmpq(1), "V": groups}
    volumes, shapes, orientations = (copies[letter] for letter in letters_of(model))
    return volumes + exact.times(p - 1, shapes + exact.times(orientations, p) / 2)


def nested(restricted: str, full: str, p: Real, groups: Real) -> bool:
    """Every constraint of `full` is implied by one of `restricted`."""

    def freedom(model: str) -> list[int]:
        letters = letters_of(model)
        if exact.equal(groups, fmpq(1)):
            letters = letters.replace("V", "E")
        return [_FREEDOM.index(x) for x in (letters[0] if exact.equal(p, fmpq(1)) else letters)]

    return all(r <= f for r, f in zip(freedom(restricted), freedom(full), strict=True))


def in_model(model: str, *covariances: Matrix) -> bool:
    letters = letters_of(model)
    if len({sigma.shape for sigma in covariances}) > 1:
        raise NoValue("The covariances of one model must have the same size.")
    pairs = list(combinations(covariances, 2))
    if letters[0] == "E" and not all(exact.equal(a.det(), b.det()) for a, b in pairs):
        return False
    if letters[1] == "I":
        return all(map(geometry.is_spherical, covariances))
    if letters[2] == "I" and not all(map(is_diagonal, covariances)):
        return False
    if letters[1] == "E":
        alike = geometry.same_shape if letters[2] == "V" else geometry.proportional
        return all(alike(a, b) for a, b in pairs)
    return letters[2] != "E" or all(geometry.same_axes(a, b) for a, b in pairs)

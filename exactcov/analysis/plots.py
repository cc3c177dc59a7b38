"""`plot`: the contours of covariances, fits or a mixture, for a notebook or a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any, Unpack

from exactcov.analysis.clusterings import Clustering, of_fits, of_mixture
from exactcov.analysis.comparison_report import Comparison
from exactcov.analysis.fit_report import Fit
from exactcov.analysis.fit_table import Fits
from exactcov.analysis.given_groups import Groups
from exactcov.analysis.mixtures import Mixture
from exactcov.analysis.report import SHOWN_DIGITS
from exactcov.errors import InputError
from exactcov.exact import Real, decimal, sign
from exactcov.files import as_path, save_files
from exactcov.gaussian.likelihood.calibration import chi_square_quantile
from exactcov.interop import SympyNumber, as_number, as_symmetric, to_sympy
from exactcov.notation import to_text
from exactcov.render.picture import contours_svg, describe
from exactcov.render.picture.panels import chart_svg
from exactcov.stamps import stamped
from exactcov.tables import TableOptions, given_options
from exactcov.tutor import Picture
from exactcov.writing import brief, express

DEFAULT_PROBABILITY = "19/20"


@dataclass(frozen=True, repr=False)
class Plot:
    svg: str
    description: str
    exact_level: Real

    @cached_property
    def level(self) -> SympyNumber:
        """The squared Mahalanobis distance of every contour from its centre."""
        return to_sympy(self.exact_level)

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """An earlier plot is replaced, and any other file only with `force`."""
        if as_path(path).suffix.lower() != ".svg":
            raise InputError(f"A plot is saved as SVG: give a name ending in .svg, not {path}.")
        save_files({as_path(path): self.svg}, force=force)

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return self.description


def plot(
    *subjects: object,
    level: object = None,
    probability: object = None,
    variables: Any = None,
    data: object = None,
    labels: Any = None,
    columns: Sequence[Any] | None = None,
    **reading: Unpack[TableOptions],
) -> Plot:
    """Contours (x - mean)' Σ⁻¹ (x - mean) = level, or those that hold a `probability`.

    2 x 2 covariances are drawn around the origin, at level 1 by default. Fits, a table of fits, a
    comparison or a mixture are drawn at their means, at 95% by default, in one or two `variables`.
    A mixture takes observations as `Groups` does.

    >>> plot([[1, 0], [0, 1]], level=4)
    Drawn to scale and centred at the origin. The contour of Σ is a circle of radius about 2.
    >>> plot(Mixture([1], means=[[5, 3]], covariances=["diag(4, 1)"])).level
    4*log(2) + 2*log(5)
    """
    if level is not None and probability is not None:
        raise InputError("Give the contours a level or a probability, but not both.")
    is_mixture = len(subjects) == 1 and isinstance(subjects[0], Mixture)
    if not (labels is None and columns is None and not given_options(reading)) and data is None:
        raise InputError(
            "labels=, columns= and the options for reading go with a mixture's data=. "
            "variables= picks what is drawn."
        )
    if data is not None and not is_mixture:
        raise InputError("Only a mixture is drawn with data=. A fit brings its own observations.")
    match subjects:
        case [Mixture() as mixture]:
            sample = None if data is None else mixture.sample(data, labels, columns, reading)
            clustering = of_mixture(mixture.exact, sample, is_labelled=labels is not None)
        case _ if any(isinstance(s, Fit | Fits | Comparison | Mixture | Groups) for s in subjects):
            clustering = of_fits(_as_table(subjects))
        case _ if variables is not None:
            raise InputError("variables= picks from those of a fit or a mixture.")
        case _:
            return _around_origin(subjects, level, probability)
    return _at_means(clustering, variables, level, probability)


def _as_table(subjects: Sequence[object]) -> Fits:
    fits: list[Fit] = []
    for subject in subjects:
        match subject:
            case Fits() if len(subjects) == 1:
                return subject
            case Comparison():
                fits += subject.restricted, subject.full
            case Fit():
                fits.append(subject)
            case Groups():
                raise InputError("Groups are drawn under a model: plot(fit(groups, 'VVV')).")
            case _:
                raise InputError(
                    "One picture holds covariances, or fits, or one table of fits, or one mixture."
                )
    if any(fit.groups is not fits[0].groups for fit in fits):
        raise InputError("Fits that are drawn side by side must be fits of one Groups.")
    return Fits(fits[0].groups, {fit.model: fit for fit in fits}, {})


def _around_origin(covariances: Sequence[object], level: object, probability: object) -> Plot:
    formulas = {
        "Sigma" if len(covariances) == 1 else f"Sigma_{g}": to_text(
            express(as_symmetric(covariance))
        )
        for g, covariance in enumerate(covariances, 1)
    }
    if probability is None:
        c = _level(1 if level is None else level)
    else:
        c = chi_square_quantile(_probability(probability), 2)
    picture = Picture(formulas, to_text(express(c)))
    return _stamped(contours_svg(picture), describe(picture), c)


def _at_means(
    clustering: Clustering, variables: object, level: object, probability: object
) -> Plot:
    axes = clustering.axes(variables)
    figure = "interval" if len(axes) == 1 else "contour"
    if level is not None:
        c = _level(level)
        meaning = f"Each {figure} reaches a squared Mahalanobis distance of {brief(c)}."
    else:
        share = _probability(DEFAULT_PROBABILITY if probability is None else probability)
        c = chi_square_quantile(share, 1 if len(axes) == 1 else 2)
        meaning = (
            f"Each {figure} holds {_percentage(share)} of its group's Gaussian, within a squared "
            f"Mahalanobis distance of about {decimal(c, SHOWN_DIGITS)}."
        )
    return _stamped(*chart_svg(clustering.chart(axes, c, meaning)), c)


def _level(value: object) -> Real:
    if sign(level := as_number(value)) <= 0:
        raise InputError("The level of a contour must be a positive number.")
    return level


def _probability(value: object) -> Real:
    if sign(share := as_number(value)) <= 0 or sign(1 - share) <= 0:
        raise InputError("The probability of a contour lies between 0 and 1, such as 0.95.")
    return share


def _percentage(share: Real) -> str:
    text = decimal(100 * share, 12)
    text = text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text
    return f"{text}%" if as_number(text) == 100 * share else f"about {decimal(100 * share, 4)}%"


def _stamped(svg: str, description: str, level: Real) -> Plot:
    return Plot(stamped(svg.encode(), ".svg", "plot").decode(), description, level)

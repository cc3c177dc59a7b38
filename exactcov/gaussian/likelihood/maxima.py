"""The route to each model's maximum: a closed form, a model it collapses to, or an iteration."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from exactcov import exact
from exactcov.errors import ExactcovError, NoMaximum, Undecided
from exactcov.gaussian.likelihood import closed_forms, own_axes
from exactcov.gaussian.likelihood.closed_forms import restricted_to
from exactcov.gaussian.likelihood.enclosed_spectrum import scatter_spectrum
from exactcov.gaussian.likelihood.estimate import Estimate, estimate_from
from exactcov.gaussian.likelihood.existence import why_no_maximum
from exactcov.gaussian.likelihood.groups import Groups
from exactcov.gaussian.likelihood.shared_axes import shared_axes
from exactcov.gaussian.likelihood.shared_shape import shared_shape
from exactcov.gaussian.models import simplest_equivalent
from exactcov.gaussian.sharing import are_proportional, commute, same_shape
from exactcov.gaussian.spectrum import is_diagonal


def maximise(groups: Groups, name: str) -> Estimate:
    try:
        return _estimate(groups, simplest_equivalent(name, groups.p, groups.K))
    except NoMaximum as reason:
        raise NoMaximum(f"Model {name} has no maximum: {reason}.") from None
    except Undecided as reason:
        raise Undecided(f"Model {name} is undecided: {str(reason).rstrip('.')}.") from None


def _estimate(groups: Groups, model: str) -> Estimate:
    """Models that coincide on these groups share one estimate, so their ratio is exactly 1."""
    if model not in groups.estimates:
        if groups.singular and (reason := why_no_maximum(groups, model)):
            raise NoMaximum(reason)
        twin = None
        with suppress(Undecided):  # enclosures cannot prove a symmetry, and no fit needs one
            twin = _collapse(groups, model)
        estimate = _estimate(groups, twin) if twin else _solve(groups, model)
        groups.estimates[model] = _noting_free_shape(estimate, groups, model)
    return groups.estimates[model]


def _solve(groups: Groups, model: str) -> Estimate:
    structure = model[1:]
    match model:
        case "EII" | "EEI" | "EEE":
            return closed_forms.shared(groups, structure)
        case "VII" | "VVI" | "VVV":
            return closed_forms.separate(groups, structure)
        case "EVI" | "EVV":
            return closed_forms.rescaled(groups, structure)
        case "VEI" | "VEE":
            scatters = [restricted_to(structure, W) for W in groups.matrices]
            return estimate_from(shared_shape(groups, scatters), groups.K, "global")
        case "EEV":
            return own_axes.equal_spectra(groups)
        case "VEV":
            return own_axes.proportional_spectra(groups)
    rivals = _found(groups, ["EEE"] if model == "EVE" else ["EEE", "VEE", "EVE"])
    return shared_axes(groups, model == "EVE", list(rivals))


def _found(groups: Groups, models: list[str]) -> Iterator[Estimate]:
    for model in models:
        with suppress(ExactcovError):
            yield _estimate(groups, model)


def _collapse(groups: Groups, model: str) -> str | None:
    """Another model whose maximum on these groups is also this one's."""
    scatters = groups.matrices
    match model:
        case "VEI" if are_proportional([restricted_to("EI", W) for W in scatters]):
            return "VVI"
        case "VEE" if are_proportional(scatters):
            return "VVV"
        case "VEE" if all(map(is_diagonal, scatters)):
            return "VEI"
        case "EVE" | "VVE" if commute(scatters):
            return model[0] + "VV"
        case "EEV" | "VEV" if not groups.singular and same_shape(scatters):
            return model[0] + "VV"
        case "EEV" | "VEV" if commute(scatters) and _ranked_alike(groups):
            return model[0] + "EE"
    return None


def _ranked_alike(groups: Groups) -> bool:
    """Sorted eigenvalues add up just when all scatters rank one set of axes in the same order."""
    spectra = (scatter_spectrum(W).eigenvalues for W in (groups.pooled, *groups.matrices))
    gaps = (exact.total(parts) - whole for whole, *parts in zip(*spectra, strict=True))
    return all(exact.proved_sign(gap) == 0 for gap in gaps)


def _noting_free_shape(estimate: Estimate, groups: Groups, model: str) -> Estimate:
    for g in groups.singular if model.startswith("EV") else ():
        if exact.is_zero(groups.spans[g].trace()):
            note = f"The scatter of {groups.name(g)} is zero, so every shape fits it equally well."
            return replace(estimate, note=note)
    return estimate

"""The parts that find one model's covariances and its log-likelihood."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from operator import add

from flint import fmpq

from exactcov.author import decomposing, fitting
from exactcov.calculator.own_sheet import OwnSheet, in_decimals
from exactcov.calculator.own_values import is_readable
from exactcov.calculator.plans import Section, has_formula, listed
from exactcov.claims import has_symbols
from exactcov.exact import (
    Form,
    Matrix,
    Real,
    Value,
    divide,
    enclose,
    power_product,
    terms_of,
    unfolded,
)
from exactcov.exact.balls import midpoint
from exactcov.gaussian import Fit, Groups, decompose_in_general
from exactcov.gaussian.models import simplest_equivalent
from exactcov.gaussian.spectrum import Spectrum, spectrum
from exactcov.writing import express

POOLED, SEPARATE = ("EII", "EEI", "EEE"), ("VII", "VVI", "VVV")
_START_DIGITS = 15  # from which the checker solves the likelihood equations again
_GIVEN_DIGITS = 10  # so that a student who works on from them gets the answer's digits

_LOGLIK = (
    "Each group of $m$ points with scatter $S$ and covariance $Sigma$ adds "
    "$-(m*p/2)*log(2*pi) - (m/2)*log(det(Sigma)) - tr(S*Sigma^-1)/2$ to the log-likelihood."
)
_LOGLIK_OF_ONE = (
    "The log-likelihood of a covariance $Sigma$ is "
    "$-(n*p/2)*log(2*pi) - (n/2)*log(det(Sigma)) - tr(S*Sigma^-1)/2$."
)
_WHY_TRACES = {
    "full": "A scatter is its size times its estimate, so $S*Sigma^-1$ is the size times $I$.",
    "diagonal": "The inverse is diagonal, so the trace adds up each sum of squares over its "
    "variance, and each of those quotients is the size.",
    "spherical": "The trace is the sum of all the squares over their mean, so it counts them.",
}
_ENCLOSED = " Interval arithmetic proves that an exact solution has these digits."
_BY_SCALING = (
    "Multiplying all the covariances by one number keeps them in the model. At the maximum that "
    "cannot help, which is just when the traces add up to $n*p$."
)


def names(letter: str, groups: Groups) -> list[str]:
    return [letter] if groups.K == 1 else [f"{letter}_{g + 1}" for g in range(groups.K)]


@dataclass(frozen=True)
class NamedFit:
    """A fit, with the subscript that the page gives its covariances and its log-likelihood."""

    fit: Fit
    tag: str

    @cached_property
    def model(self) -> str:
        """The one whose method finds it: with one group, EVE is just a full covariance."""
        groups = self.fit.groups
        model = simplest_equivalent(self.fit.model, groups.p, groups.K)
        if model.endswith("VE") or (model.endswith("EV") and groups.p > 2):
            twins = (model[0] + "VV", model[0] + "EE")
            return next((m for m in twins if groups.estimates.get(m) is self.fit.estimate), model)
        return model

    @property
    def structure(self) -> fitting.Structure:
        if self.fit.groups.p == 1 or not self.model.endswith("I"):
            return "full"
        return "spherical" if self.model.endswith("II") else "diagonal"

    @property
    def covariances(self) -> list[str]:
        K = self.fit.groups.K
        numbers = [""] * K if self.model in POOLED else range(1, K + 1)
        return [f"Sigma_{self.tag}{g}" for g in numbers]

    @property
    def volumes(self) -> str:
        """The list of each group's volume over the first's."""
        return "w" if self.tag == "R" else "u"

    @property
    def scatters(self) -> list[str]:
        return names("S", self.fit.groups)

    @property
    def sizes(self) -> list[str]:
        return names("n", self.fit.groups)

    @property
    def traces(self) -> list[str]:
        return list(map("tr({}*{}^-1)".format, self.scatters, self.covariances))

    @cached_property
    def rough(self) -> bool:
        """Whether the covariances are too long for proofs about them to be quick."""
        found = self.fit.covariances
        if all(sigma.is_rational for sigma in found) or self.model in (*POOLED, *SEPARATE):
            return False
        if self.fit.groups.p * self.fit.groups.K > 6 or not all(map(has_formula, found)):
            return True
        opened = [sigma.map(unfolded) for sigma in found]
        sums = (x for sigma in opened for x in sigma.entries() if len(terms_of(x)) > 1)
        if not all(isinstance(x, Form) and x.square_roots_only for x in sums):
            return True
        return not all(is_readable(express(sigma)) for sigma in opened)

    def sections(self) -> list[Section]:
        model, found = self.fit.model, []
        part = partial(Section, rough=self.rough)
        if self.model in (*POOLED, *SEPARATE):
            write = self._average
        elif self.model in ("EVI", "EVV"):
            found, write = [part(self._common_volume)], self._rescaled
        elif self.model in ("EEV", "VEV"):
            found, write = [part(self._spectrum)], self._turned_back
        else:
            write = self._proportional if self.model[1] == "E" else self._along_axes
        for g, name in enumerate(dict.fromkeys(self.covariances)):
            value = self.fit.covariances[g]
            found.append(part(partial(write, g), name, value, f"Fitted by {model}:"))
        meaning = f"The log-likelihood of {model}:"
        return [*found, part(self._maximum, f"l_{self.tag}", self.fit.loglik, meaning)]

    def _ask(
        self, g: int, q: OwnSheet, means: str, lead: str = "", key: Value | None = None
    ) -> None:
        whose = "" if self.model in POOLED else f" for group {g + 1}"
        if (
            g == 0
            and self.fit.model.endswith("EV")
            and self.model.endswith("EE")
            and self.fit.groups.K > 1
        ):
            lead += "If several fits are equally good, take the one with common axes. "
        question = f"{lead}Find ${self.covariances[g]}$, the {self.fit.model} estimate{whose}."
        q.ask(self.covariances[g], question, means=means, key=key or self.fit.covariances[g])
        if g == 0 and self.model not in ("EVI", "EVV", "EEV", "VEV"):
            self._note_twin(q)

    def _note_twin(self, q: OwnSheet) -> None:
        groups = self.fit.groups
        if self.model != simplest_equivalent(self.fit.model, groups.p, groups.K):
            alike = "shape" if self.fit.model.endswith("EV") and self.model[2] == "V" else "axes"
            q.explain(
                f"These scatters have the same {alike}, so the {self.fit.model} fit is the "
                f"{self.model} fit."
            )

    def _kept(self, q: OwnSheet) -> list[str]:
        """What the model sees of each scatter."""
        if self.model.endswith("EV"):
            return [f"diag({v})" for v in names("v", self.fit.groups)]
        return [fitting.kept(q, S, self.structure) for S in self.scatters]

    # Averages

    def _average(self, g: int, q: OwnSheet) -> None:
        symbol, structure = self.covariances[g], self.structure
        scatters, sizes = self.scatters, self.sizes
        if self.model in SEPARATE:
            scatters, sizes = [scatters[g]], [sizes[g]]
        S, n = " + ".join(scatters), " + ".join(sizes)
        seen = fitting.kept(q, f"({S})", structure)
        means = f"is_mle({symbol}, {S}, {n}, {structure})"
        self._ask(g, q, f"({n})*{symbol} = {seen}" if q.has_symbols else means)
        q.hints("A scatter is a sum over the points.", "Average what the model allows of it.")
        then = f"= {{{seen}:diag}}/{{{n}}} = {{{symbol}}}"
        why = "Likewise for this group." if g else ""
        fitting.estimate(q, symbol, structure, scatter=scatters, size=sizes, then=then, why=why)
        q.slip("not-divided", seen, "That is a sum. Divide it by the number of points.")
        unbiased = "Maximum likelihood divides by the number of points, with nothing taken off."
        q.slip("unbiased", f"{seen}/({n} - {len(sizes)})", unbiased)
        q.slip("unrestricted", f"({S})/({n})", f"That is not {structure}, as the model requires.")

    # Equal volumes

    def _common_volume(self, q: OwnSheet) -> None:
        symbol, p = f"lambda_{self.tag}", self.fit.groups.p
        total = " + ".join(f"det({W})^(1/{p})" for W in self._kept(q))
        question = f"Find ${symbol}$, the volume that the groups share under {self.fit.model}."
        key = power_product([(self.fit.estimate.determinants[0], fmpq(1, p))])
        q.ask(symbol, question, means=f"{symbol} = ({total})/n", key=key)
        q.hints("Every group informs the volume.", "Take the $p$-th root of each determinant.")
        self._note_twin(q)
        fitting.common_volume(q, symbol, self.structure, scatters=self.scatters, size="n")
        q.slip("not-divided", f"n*{symbol}", "Divide that sum by the total size.")
        pooled = f"volume({' + '.join(self._kept(q))})/n"
        q.slip("pooled", pooled, "That pools the scatters. Add up their volumes instead.")

    def _rescaled(self, g: int, q: OwnSheet) -> None:
        symbol, volume, W = self.covariances[g], f"lambda_{self.tag}", self._kept(q)[g]
        self._ask(g, q, f"{symbol} = ({volume}/det({W})^(1/{self.fit.groups.p}))*{W}")
        q.hints("The group's own scatter gives its shape.", "Give that the common volume.")
        fitting.rescaled(q, symbol, self.structure, scatter=self.scatters[g], volume=volume)
        self._slip_of_own_fit(g, q, W, "volume")

    def _slip_of_own_fit(self, g: int, q: OwnSheet, scatter: str, shared: str) -> None:
        feedback = f"That is the group's own fit. The model gives all the groups the same {shared}."
        q.slip("own-fit", f"{scatter}/{self.sizes[g]}", feedback)

    # One shape

    def _spectrum_of(self, scatter: Matrix) -> Spectrum:
        if has_symbols(scatter):
            return decompose_in_general(scatter, self.fit.assumptions, "scatter").spectrum
        return spectrum(scatter)

    def _spectrum(self, q: OwnSheet) -> None:
        """EEV and VEV: the eigenvalues of the first covariance."""
        symbol, lists = f"Lambda_{self.tag}", names("v", self.fit.groups)
        spectra = [
            Matrix.column(self._spectrum_of(W).eigenvalues) for W in self.fit.groups.matrices
        ]
        if q.has_symbols and not q.knows("t"):
            q.for_any(t="real")
        for v, S, found in zip(lists, self.scatters, spectra, strict=True):
            _supply(q, v, found if q.has_symbols else f"eigenvalues({S})")
        lead = f"Let {listed([f'${v}$' for v in lists])} list the scatters' eigenvalues, falling. "
        lead += self._volumes(q) if self.model == "VEV" else ""
        method, weights = self._weighted(q), self._weights()
        key = reduce(
            add, (Matrix.diag(v.entries()) / w for v, w in zip(spectra, weights, strict=True))
        )
        whose = "every covariance" if self.model == "EEV" else f"${self.covariances[0]}$"
        question = f"{lead}Find ${symbol}$, the diagonal matrix of the eigenvalues of {whose}."
        key /= self.fit.groups.total
        q.ask(symbol, question, means=f"{symbol} = {method}", key=key)
        q.hints("Each group may turn to its own axes.", "Pool the largest with the largest.")
        self._note_twin(q)
        for v, S in zip(lists, self.scatters, strict=True):
            why = f"The roots of $?det(t*I - {S}) = 0$ are:"
            if q.has_symbols:  # which the checker did not find for itself
                factors = (f"(t - {v}[{k + 1}])" for k in range(self.fit.groups.p))
                why = f"These make $det(t*I - {S}) = {'*'.join(factors)}$:"
            q.step(f"{v} = {{{v}}}", why=why)
        why = (
            "A group fits best along the axes of its own scatter, with the longest on the longest. "
            "So pool the eigenvalues in order, and average over all the points."
        )
        q.step(f"{symbol} = {method} = {{{symbol}}}", why=why)
        q.slip("not-divided", f"n*{symbol}", "Divide that sum by the total size.")

    def _turned_back(self, g: int, q: OwnSheet) -> None:
        symbol, S, D, v = self.covariances[g], self.scatters[g], f"D_{g + 1}", f"v_{g + 1}"
        own = self._spectrum_of(self.fit.groups.matrices[g])
        is_free, fitted = max(own.multiplicities) > 1, self.fit.covariances[g]
        if is_free and fitted.is_rational:  # so choose as the engine did
            own = spectrum(fitted + self.fit.groups.matrices[g])
        _supply(q, D, f"principal_axes({S})" if q.rough else Matrix(own.axes).T)
        scale = f"{self.volumes}[{g + 1}]*" * (self.model == "VEV" and g > 0)
        method = f"{scale}{D}*Lambda_{self.tag}*{D}^T"
        lead = f"The axes of ${S}$ are not unique; take {_stated(q, D)}. " * is_free
        self._ask(g, q, f"{symbol} = {method}", lead, q.value(method) if is_free else None)
        q.hints(f"Find the unit eigenvectors of ${S}$.", "Put the pooled eigenvalues along them.")
        why = f"Solve $?({S} - t*I)*x = 0$ for each $t$ in ${v}$, and make the columns of length 1."
        if not q.rough:
            why += f" Then ${S}*{D} = {D}*diag({v})$ and ${D}^T*{D} = I$."
        q.step(f"{D} = {{{D}}}", why=why)
        q.step(f"{symbol} = {method} = {{{symbol}}}", why="Turn the eigenvalues to those axes.")
        q.slip("not-turned", f"{scale}Lambda_{self.tag}", "Now turn that to the group's own axes.")
        self._slip_of_own_fit(g, q, S, "shape")
        self._show_volumes_solve(g, q)

    def _weights(self) -> list[Real]:
        """Each group's volume over the first's."""
        traces = [sigma.trace() for sigma in self.fit.covariances]
        return [fmpq(1) if self.model[0] == "E" else divide(x, traces[0]) for x in traces]

    def _weighted(self, q: OwnSheet) -> str:
        first, *others = self._kept(q)
        if self.model[0] == "V":
            others = [f"{W}/{self.volumes}[{g}]" for g, W in enumerate(others, 2)]
        return f"({' + '.join([first, *others])})/n"

    def _volumes(self, q: OwnSheet) -> str:
        """Supply the relative volumes, and return the words that state them."""
        w, found = self.volumes, Matrix.column(self._weights())
        start = in_decimals(found, _START_DIGITS)
        _supply(
            q, w, f"relative_volumes({start}, {self._data(self._kept(q))})" if q.rough else found
        )
        return (
            f"Under {self.fit.model} the volumes solve $?tr(S_g*Sigma_g^-1) = n_g*p$ for every "
            f"group $g$, in general by iteration. Relative to the first, they are {_stated(q, w)}. "
        )

    def _data(self, scatters: Iterable[str]) -> str:
        return f"[{', '.join(self.sizes)}], {', '.join(scatters)}"

    def _proportional(self, g: int, q: OwnSheet) -> None:
        """VEI and VEE."""
        symbol, lead = self.covariances[g], "" if g else self._volumes(q)
        method = f"{self.volumes}[{g + 1}]*{self.covariances[0]}" if g else self._weighted(q)
        self._ask(g, q, f"{symbol} = {method}", lead)
        q.hints("The covariances differ only by their volumes.", "Pool the scatters at one scale.")
        why = "Bring every scatter to the first group's scale, and average over all the points."
        why = "This group's covariance is a multiple of the first." if g else why
        q.step(f"{symbol} = {method} = {{{symbol}}}", why=why)
        self._slip_of_own_fit(g, q, self._kept(q)[g], "shape")
        self._show_volumes_solve(g, q)

    def _show_volumes_solve(self, g: int, q: OwnSheet) -> None:
        if self.model[0] == "V" and g == self.fit.groups.K - 1:
            due = f"[{', '.join(f'{n}*p' for n in self.sizes)}]"
            why = (
                "The volumes do solve the likelihood equations: each trace is the group's size "
                "times $p$. The equations have only one solution, so this is the maximum."
            ) + _ENCLOSED * q.rough
            _equation(q, f"[{', '.join(self.traces)}]", due, why)

    # One orientation

    def _common_axes(self, q: OwnSheet) -> str:
        """Supply the orientation, and return the words that state it."""
        D, fitted = f"D_{self.tag}", self.fit.covariances
        if q.rough:
            start = _axes_of([sigma.map(_nearby_fraction) for sigma in fitted])
            data = f"{in_decimals(start, _START_DIGITS)}, {self._data(self.scatters)}"
            _supply(q, D, f"common_axes({self.model}, {data})")
        else:
            _supply(q, D, _axes_of(fitted))
        return (
            f"No formula gives the common axes of {self.fit.model}. They make the sum of "
            f"$Sigma_g^-1*S_g$ over the groups symmetric, and a search finds {_stated(q, D)}. "
        )

    def _along_axes(self, g: int, q: OwnSheet) -> None:
        """EVE and VVE."""
        symbol, D, lead = self.covariances[g], f"D_{self.tag}", "" if g else self._common_axes(q)
        B, p = [name.replace("Sigma", "B") for name in self.covariances], self.fit.groups.p
        for name, S in zip(B, self.scatters, strict=True):
            _supply(q, name, f"diag(diag({D}^T*{S}*{D}))")
        method = f"{D}*{B[g]}*{D}^T/{self.sizes[g]}"
        if self.model == "EVE":
            roots = [f"det({name})^(1/{p})" for name in B]
            method = f"(({' + '.join(roots)})/(n*{roots[g]}))*({D}*{B[g]}*{D}^T)"
        self._ask(g, q, f"{symbol} = {method}", lead)
        q.hints(
            "Turn the scatter to the common axes.", "Keep its diagonal, scale it, and turn back."
        )
        for name, S in zip(B, self.scatters, strict=True) if g == 0 else ():
            why = f"Along those axes only the diagonal of ${D}^T*{S}*{D}$ counts:"
            q.step(f"{name} = {{{name}:diag}}", why=why)
        scaling = "Give it the common volume" if self.model == "EVE" else "Average over the group"
        q.step(f"{symbol} = {method} = {{{symbol}}}", why=f"{scaling}, and turn back.")
        self._slip_of_own_fit(g, q, self.scatters[g], "axes")
        if g == self.fit.groups.K - 1:
            terms = " + ".join(map("{}^-1*{}".format, self.covariances, self.scatters))
            why = "This sum is symmetric, so the likelihood is stationary at these axes."
            if q.rough:
                why += _ENCLOSED
            else:
                why += f" Indeed $({terms})^T = {terms}$, and ${D}^T*{D} = I$."
            q.step(f"{terms} = {{{terms}}}", why=why)

    # The log-likelihood

    def _trace_terms(self) -> str:
        """What the traces come to, one step before their total."""
        Sigma, p = self.covariances[0], self.fit.groups.p
        if self.fit.groups.K > 1:
            return " + ".join(f"{{{trace}}}" for trace in self.traces)
        if self.structure == "full":
            return f"tr(n*I({p}))" * (p > 1)
        return " + ".join(f"{{S[{i},{i}]}}/{{{Sigma}[{i},{i}]}}" for i in range(1, p + 1))

    def _maximum(self, q: OwnSheet) -> None:
        symbol, groups = f"l_{self.tag}", self.fit.groups
        # The checker's own function wants a covariance, which symbols need not evidently be.
        spelt = "(-({2}/2)*(p*log(2*pi) + log(det({0}))) - tr({1}*{0}^-1)/2)"
        term = spelt if q.has_symbols else "loglik({}, {}, {})"
        terms = map(term.format, self.covariances, self.scatters, self.sizes)
        question = f"Find ${symbol}$, the maximised log-likelihood of {self.fit.model}."
        means = f"{symbol} = {' + '.join(terms)}"
        q.ask(symbol, question, means=means, key=self.fit.loglik, by_method=True)
        q.hints("You need each determinant.", "At the maximum the traces add up to $n*p$.")
        if not q.knows("l_R") or self.tag == "R":
            q.explain(_LOGLIK if groups.K > 1 else _LOGLIK_OF_ONE)
        is_own = self.model in SEPARATE or groups.K == 1
        why = _WHY_TRACES[self.structure] if is_own else _BY_SCALING
        _equation(q, " + ".join(self.traces), "n*p", why, self._trace_terms())
        distinct = list(dict.fromkeys(self.covariances))
        if len(distinct) == 1 and groups.p > 1:
            decomposing.determinant(q, distinct[0])
        elif groups.p > 1:
            listing = f"[{', '.join(f'det({name})' for name in distinct)}]"
            q.step(f"{listing} = {{{listing}}}", why="Next come the determinants.")
        pairs = zip(distinct, self.sizes if len(distinct) > 1 else ["n"], strict=True)
        logs = " - ".join(f"({n}/2)*log(det({name}))" for name, n in pairs)
        method = f"-(n*p/2)*log(2*pi) - {logs} - n*p/2"
        q.step(f"{symbol} = {method} = {{{symbol}}}", why="Put the three terms together.")
        q.slip("no-constant", f"{symbol} + (n*p/2)*log(2*pi)", "Include the term in $log(2*pi)$.")
        q.slip("no-trace", f"{symbol} + n*p/2", "Include the trace term, which is not zero.")


def _axes_of(covariances: Sequence[Matrix]) -> Matrix:
    """Those of a blend of covariances with shared axes, whose eigenvalues are unlikely to tie."""
    shares = (sigma / sigma.trace() * fmpq(97, 89) ** g for g, sigma in enumerate(covariances))
    return Matrix(spectrum(reduce(add, shares)).axes).T


def _nearby_fraction(x: Real) -> Real:
    return midpoint(enclose(x, 80))


def _supply(q: OwnSheet, name: str, meaning: Value | str) -> None:
    """A name that the question describes in words. The other fit may have needed it first."""
    if not q.knows(name):
        q.define(**{q.named(name): meaning})


def _stated(q: OwnSheet, name: str) -> str:
    if q.rough or not is_readable(express(q.value(name))):
        return f"${name} ≈ {in_decimals(q.value(name), _GIVEN_DIGITS)}$"
    return f"${name} = {{{name}}}$"


def _equation(q: OwnSheet, left: str, right: str, why: str, terms: str = "") -> None:
    """Proved, or for a rough fit seen to hold in decimals."""
    if q.rough:
        q.step(f"{left} ≈ {{{right}:8}}", why=why)
    else:
        q.step(" = ".join(filter(None, [left, terms, right, f"{{{right}}}"])), why=why)

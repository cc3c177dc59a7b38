"""Whatever `exact` decides, mpmath at 150 digits agrees."""

import gc
import weakref
from contextlib import suppress

import pytest
from flint import fmpq
from formulas import NearSingular, agree, approximate, formulas, mp, rewritings
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st

from exactcov import exact
from exactcov.claims import evaluate
from exactcov.errors import NoValue, TooLarge, Undecided
from exactcov.exact import decide
from exactcov.notation import Neg, read, to_text
from exactcov.writing import express

SYMBOLS = {"p": exact.symbol("p", positive=True), "t": exact.symbol("t")}
POINTS = [{"p": p, "t": t} for p in ("0.07", "1.3", "41.1") for t in ("-5.3", "-0.3", "0.4", "7.9")]
algebraic = formulas(names=(), functions=("sqrt",))
symbolic = formulas(names=("p", "t", "p", "t"))


def witnessed(node):
    try:
        return approximate(node)
    except NearSingular, ValueError:
        reject()


def positive(node):
    size = witnessed(node)
    assume(abs(size) > 1e-9)
    return node if size > 0 else Neg(node)


def at_points(*nodes):
    for point in POINTS:
        with suppress(NearSingular, ValueError):
            yield [approximate(node, point) for node in nodes]


@settings(max_examples=150)
@given(formulas())
def test_digits_signs_and_domains_agree_with_mpmath(node):
    try:
        true = approximate(node)
    except NearSingular:
        reject()
    except ValueError:
        with pytest.raises(NoValue):
            evaluate(node)
        return
    value = evaluate(node)
    assume(abs(true) > 1e-30)
    assert abs(mp.mpf(exact.decimal(value, 45)) / true - 1) < 1e-44
    assert exact.sign(value) == mp.sign(true)
    assert exact.floor(value) == mp.floor(true + mp.mpf(10) ** -60)


@given(st.one_of(algebraic, formulas(leaves=3)), formulas(leaves=2), st.integers(0, 7))
def test_rewritings_are_proved_and_near_misses_refuted(x, y, which):
    x, y = positive(x), positive(y)
    value, other = evaluate(x), evaluate(rewritings(x, y)[which])
    assert exact.equal(other, value)
    assert not exact.equal(other + fmpq(1, 10**60), value)


@given(formulas(leaves=4), algebraic, st.integers(0, 7), st.sampled_from([5, 45, 400]))
def test_the_prover_alone_accepts_no_false_pair(x, y, which, places):
    x, y = positive(x), positive(y)
    value, other = evaluate(x), evaluate(rewritings(x, y)[which])
    nudge = 1 + fmpq(1, 10**places)
    pairs = [(other * nudge, value), (-other, value), (exact.log(other * nudge), exact.log(value))]
    with pytest.MonkeyPatch.context() as patch:
        for a, b in pairs:
            if isinstance(gap := a - b, exact.Form):
                # Only the first look at the gap is skipped: the prover's own steps need signs.
                patch.setattr(decide, "_refuted", unless(gap))
                with suppress(Undecided), exact.work_limit():
                    assert not exact.is_zero(gap)


def unless(gap, refuted=decide._refuted):
    return lambda x, *rest, **more: x is not gap and refuted(x, *rest, **more)


@settings(max_examples=150)
@given(symbolic)
def test_a_formula_in_symbols_keeps_its_values_and_its_proved_sign(node):
    try:
        with exact.work_limit():
            value = evaluate(node, SYMBOLS)
    except NoValue, TooLarge, Undecided:
        reject()
    pairs = list(at_points(node, express(value)))
    assert all(agree(a, b) for a, b in pairs)
    with suppress(Undecided):
        side = exact.sign(value)
        assert all(agree(a, 0) or mp.sign(a) == side for a, _ in pairs)
    with suppress(Undecided):
        assert not exact.is_nonnegative(value) or all(a > -1e-40 for a, _ in pairs)


@given(formulas())
def test_an_expressed_value_reads_back_as_itself(node):
    true = witnessed(node)
    value = evaluate(node)
    shown = read(to_text(express(value)))
    assert exact.equal(evaluate(shown), value)
    with suppress(NearSingular):
        assert agree(approximate(shown), true)


def test_a_root_is_refused_only_if_it_is_proved_to_have_no_value():
    with pytest.raises(NoValue):
        exact.sqrt(-1 - SYMBOLS["p"])
    with pytest.raises(Undecided):
        exact.sqrt(SYMBOLS["p"] - 10**6)


def test_no_cache_keeps_a_large_value_alive():
    value = exact.sqrt(exact.PI + 7**5000) * exact.log(fmpq(11**3000 + 2)) * exact.E
    atoms = [weakref.ref(atom) for atom in value.atoms if atom.size > 100]
    del value
    gc.collect()
    assert [atom() for atom in atoms] == [None, None]

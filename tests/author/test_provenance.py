"""Whatever an author writes still generates, and `verify` points at numbers that nothing checks."""

import pytest
from mutations import mutants, stored

import exactcov as ec

BODY = """
q.given("Take $n = {n}$.")
q.ask("w", "Find $w$, its square.", means="w = n^2")
q.step("w = n*n = {w}", why="Multiply.")
"""


def notes(run, path):
    result = run("verify", path)
    assert result.returncode == 0, result.stdout
    return [line for line in result.stdout.splitlines() if ": note: " in line]


def test_a_bare_numeral_is_pointed_at(run, own):
    assert notes(run, own(BODY + 'q.conclude("So the square is 9 here, not 1.")')) == [
        'mine.py:7: note: "the square is 9 here," has the bare numeral 9. '
        "Show a value by a hole, or a constant as {9}."
    ]


@pytest.mark.parametrize(
    "line",
    ['q.given("It has variance 1.")', 'q.hints("Try $12$.")', 'q.explain(f"It is {n * n}.")'],
)
def test_so_are_its_relatives(run, own, line):
    found = notes(run, own(BODY + line))
    assert 1 <= len(found) <= 3 and all(note.startswith("mine.py:7:") for note in found)


def test_holes_formulas_and_constants_are_not(run, own):
    assert notes(run, own(BODY + 'q.conclude("{w} is $n^2$ in base {10}, and $w > 2$.")')) == []


def test_a_value_that_nothing_checks_needs_a_tie(run, own):
    loose = BODY + 'q.conclude("The cube is {c}.", c=n**3)\n'
    assert "{c} shows a value that nothing checks" in notes(run, own(loose))[0]
    assert notes(run, own(loose + 'q.tie("{c} = n*w", c=n**3)', name="tied")) == []
    false = run("verify", own(loose + 'q.tie("{c} = w", c=n**3)', name="false"))
    assert false.returncode == 1 and "false.py:8" in false.stdout


@pytest.mark.parametrize("family", ec.families(), ids=lambda family: family.name)
def test_our_own_prose_has_no_loose_numbers(family):
    for pin_or_point in [*family.pins, *filter(family.sketch, range(0, family.size, 97))][:4]:
        family.verified(draft := family.draft(pin_or_point))
        assert draft.sheet.remarks == set()


@pytest.mark.parametrize(
    "line",
    [
        'q.explain("{n}.{n}, {n}{n}, -{n}, -{-n}, {n}th, {n}e3, 1{n} and {n}-{n}.")',
        r'q.explain("It costs \\${n}, or \\${n/2:decimal} each: {n/7:3} or {n/7}.")',
        'q.explain("{e} and $e^{e}$, with {w} for $w$.", e=n + 1, w=7)',
        'q.explain("$?{f} = {g}$, {words}", f="0*{n} + x", g="1*{h}", h="{n}^1", words="two {n}")',
        'q.let(k=2); q.explain("{k}"); q.let(k=3); q.step("{k} < {k + n}", why="{k} or $x^{k}$")',
        'q.explain("{k} and {k:3}", k=gaussian.decompose("[[4, 1], [1, 2]]").axis_ratio)',
        'q.given("Let $f(x) = {k}*x$, so $f(2)$ and $?X ~ N({k}, 1)$.", k=n + 1)',
    ],
)
def test_awkward_prose_generates_and_is_protected(own, line):
    own(BODY + line)
    problem = ec.generate("mine", seed=1, folders="own")
    shown = [m for m in mutants(stored(problem)) if m.kind in ("numeral", "bare", "quoted")]
    survivors = [mutant.change for mutant in shown if mutant.survives]
    assert shown and all(change.startswith("$?0*<") for change in survivors)  # which is still 0

"""Change a number anywhere on a stored page, and `verify` fails.

These try a few numbers of each kind in each field. `python tests/mutations.py` tries them all.
"""

import re
from collections import defaultdict
from random import Random

import pytest
from mutations import loaded, mutants, shortened, stored

import exactcov as ec
from exactcov.calculator import worked
from exactcov.tutor import slip_values, verify

EACH_KIND = 2
# These are decided, so a change that leaves them true passes. The keys' tests are in test_bank.
DECIDED = {"givens", "ties", "steps.claim", "parts.means"}
DECIDED |= {"parts.options.counterexample", "parts.options.refutation"}

each_family = pytest.mark.parametrize("family", ec.families(), ids=lambda family: family.name)


def is_harmless(mutant, problem):
    if mutant.field == "parts.slips.formula":
        return slips_of(mutant.problem) == slips_of(problem)
    if mutant.kind == "statement":  # in a question, only n_1 = n_2 made n_2 = n_2
        asked = mutant.field in ("prompt", "parts.question")
        return not asked or bool(re.search(r"_<\d", mutant.change))
    return False


def slips_of(problem):
    return [slip_values(problem, part) for part in problem.parts]


def missed(problem):
    kinds = defaultdict(list)
    for mutant in mutants(stored(problem)):
        if mutant.field not in DECIDED and not mutant.field.endswith("sources"):
            kinds[mutant.field, mutant.kind].append(mutant)
    assert kinds and not verify(loaded(stored(problem)))
    draw = Random(problem.id)
    tried = [m for kind in kinds.values() for m in draw.sample(kind, min(len(kind), EACH_KIND))]
    return [(m.field, m.change) for m in tried if m.survives and not is_harmless(m, problem)]


@each_family
def test_a_changed_number_is_caught_in_every_field(family):
    assert missed(family.draw("mutations")) == []


@pytest.mark.parametrize(
    "result",
    [
        lambda: ec.decompose("[[6, -2], [-2, 3]]"),
        lambda: ec.decompose("[[2.31, 0.4], [0.4, 1.07]]"),
        lambda: ec.fit(ec.Groups([6, 4], ["diag(12, 6)", "diag(4, 8)"], means="known"), "VVI"),
        lambda: ec.compare(ec.Groups([8], ["[[16, 8], [8, 16]]"], means="known"), "EEI", "EEE"),
    ],
)
def test_own_numbers_have_the_same_protection(result):
    assert missed(worked(result())) == []


@each_family
def test_a_solution_must_still_reach_each_answer(family):
    fields = stored(problem := family.draw("mutations"))
    for part in problem.parts:
        others = [step for step in fields["steps"] if step["part"] != part.name]
        if others != fields["steps"]:
            assert verify(loaded(fields | {"steps": others})), part.name
    finding = tuple(f"{part.symbol} = " for part in problem.parts if part.symbol)
    assert not [m.change for m in shortened(fields) if m.change.startswith(finding) and m.survives]

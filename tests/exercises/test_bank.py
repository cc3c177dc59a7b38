"""What must be true of every family. `exactcov verify --all` walks the whole of each grid."""

import re
from collections import Counter
from dataclasses import replace
from itertools import count, islice

import pytest
from float_witness import false_steps

import exactcov as ec
from exactcov import bank, tutor
from exactcov.author.trial import try_family
from exactcov.notation import Neg, Number, formula, map_children, names_in, to_text, walk

each_family = pytest.mark.parametrize("family", ec.families(), ids=lambda family: family.name)


def sample(family, size):
    return list(islice(filter(None, map(family.at, family.order("tests"))), size))


@each_family
def test_a_sample_verifies_and_its_keys_and_slips_get_their_verdicts(family):
    trial = try_family(family, sample=12)
    assert trial.failures == []
    assert trial.problems >= 4


@each_family
def test_every_problem_has_the_same_parts_and_teaches(family):
    problems = sample(family, 8)
    assert len({tuple((p.name, p.kind, p.marks) for p in q.parts) for q in problems}) == 1
    for problem in problems:
        assert problem.conclusion
        assert problem.steps
        assert all(step.why for step in problem.steps)
        assert all(len(part.hints) >= 2 for part in problem.parts)
        for text in (problem.prompt, *(step.claim or "" for step in problem.steps)):
            assert not re.search(r"(?<![\w./^])(?<!\^-)1\*[A-Za-z]|\+ -|- -|\^1(?![\d/])", text), (
                text
            )


@each_family
def test_floating_point_agrees_with_every_step(family):
    assert [false_steps(problem) for problem in sample(family, 4)] == [[]] * 4


def mutants(text):
    """The formula with one digit changed, or with one sign dropped or added."""
    tree = formula(text)
    for target in range(sum(1 for _ in walk(tree))):
        for change in (_other_digit, _resigned):
            if (mutant := _changed_at(tree, target, change, count())) != tree:
                yield to_text(mutant)


def _other_digit(node):
    if not isinstance(node, Number):
        return node
    mantissa, e, exponent = node.text.partition("e")
    return Number(mantissa[:-1] + str((int(mantissa[-1]) + 3) % 10) + e + exponent)


def _resigned(node):
    return (
        node.operand if isinstance(node, Neg) else Neg(node) if isinstance(node, Number) else node
    )


def _changed_at(node, target, change, places):
    if next(places) == target:
        return change(node)
    return map_children(node, lambda child: _changed_at(child, target, change, places))


@each_family
def test_a_changed_number_or_sign_survives_only_if_the_step_is_still_true(family):
    (problem,) = sample(family, 1)
    for number, step in enumerate(problem.steps):
        for claim in islice(mutants(step.claim), 0, None, 2) if step.claim else ():
            steps = list(problem.steps)
            steps[number] = replace(step, claim=claim)
            if not tutor.verify(mutated := replace(problem, steps=tuple(steps))):
                assert false_steps(mutated) == []
                assert not _names_another_value(problem, step.claim, claim), claim


def _names_another_value(problem, original, mutant):
    """`t = 3` for a new name is true whatever the number, so a later step must depend on it."""
    name, _, before = original.partition(" = ")
    known = {*problem.givens, *problem.unknowns, *(part.symbol for part in problem.parts)}
    if not name.isidentifier() or name in known or names_in(formula(before)) or "=" in before:
        return False
    return ec.check(mutant.partition(" = ")[2], before).verdict != "correct"


@each_family
def test_a_changed_key_is_caught(family):
    (problem,) = sample(family, 1)
    for number, part in enumerate(problem.parts):
        letters = [option.letter for option in part.options if option.letter != part.answer]
        for answer in letters or mutants(part.answer):
            if letters or ec.check(answer, part.answer).verdict != "correct":
                parts = list(problem.parts)
                parts[number] = replace(part, answer=answer)
                assert tutor.verify(replace(problem, parts=tuple(parts))), (part.name, answer)


@each_family
def test_a_choice_cannot_be_guessed_from_position_or_length(family):
    problems = sample(family, 40) if any(p.options for p in family.draw(0).parts) else []
    for parts in zip(*(problem.parts for problem in problems), strict=True):
        if parts[0].options and len(parts) >= 30:
            assert max(Counter(part.answer for part in parts).values()) <= 0.7 * len(parts)
            for extreme in (max, min):
                guesses = [extreme(p.options, key=lambda o: len(o.text)).letter for p in parts]
                hits = sum(g in tutor.chosen(p) for p, g in zip(parts, guesses, strict=True))
                assert hits <= 0.7 * len(parts), parts[0].name


def test_the_textbook_holds_the_six_examples_and_the_ten_questions():
    items = {pin.item for family in ec.families() for pin in family.pins}
    assert items == {
        f"{lesson} {kind} {number}"
        for lesson in ("geometry", "likelihood")
        for kind, total in (("example", 3), ("question", 5))
        for number in range(1, total + 1)
    }


def test_an_id_finds_its_problem_again():
    problem = ec.generate("full-vs-diagonal", seed=7)
    assert bank.problem_by_id(problem.id) == problem

"""Trying a whole family: every problem verified, and its key and slips sent through the marker."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, islice
from pathlib import Path

from flint import fmpq

from exactcov.author.families import Family, Pin
from exactcov.author.provenance import Remark
from exactcov.author.sheet import Skipped
from exactcov.claims import holds, same_value
from exactcov.errors import FamilyError, NoValue
from exactcov.exact import Matrix, Value
from exactcov.notation import formula, to_text
from exactcov.problems import Problem
from exactcov.progress_bar import ProgressBar, quietly
from exactcov.tutor import Failure, Part, chosen, first_unmet
from exactcov.tutor.problem import page
from exactcov.writing import express

MOST_NOTES = 3  # on one line of a family


@dataclass(slots=True)
class Trial:
    family: str
    problems: int = 0
    distinct_questions: int = 0
    distinct_answers: int = 0
    skipped: dict[str, int] = field(default_factory=dict)  # points, by the reason
    longest_answer: str = ""
    two_witnesses: list[str] = field(default_factory=list)  # parts with no independent key
    failures: list[str] = field(default_factory=list)  # the first at each line of the file
    notes: list[str] = field(default_factory=list)  # on numbers in prose that nothing checks

    def __str__(self) -> str:
        if self.failures:
            return "\n".join(self.failures)
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in self.skipped.items())
        lines = [
            f"{self.family}: {self.problems:,} problems verified, {self.distinct_questions:,} "
            f"distinct questions, {self.distinct_answers:,} distinct answers",
            f"  skipped points: {sum(self.skipped.values()):,}" + f" ({reasons})" * bool(reasons),
            f"  longest answer: {self.longest_answer}",
        ]
        if self.two_witnesses:
            parts = ", ".join(self.two_witnesses)
            lines.append(f"  two witnesses agreed, the definition and the steps, for: {parts}")
        return "\n".join([*lines, *self.notes])


def try_family(
    family: Family,
    sample: int | None = None,
    progress: ProgressBar = quietly,
) -> Trial:
    """Walk the pins and the grid, or a seeded `sample` of its problems."""
    trial = Trial(family.name)
    faults: dict[str, list[str]] = {}
    remarks: set[Remark] = set()
    questions, answers = set(), set()
    for problem in islice(_problems(family, trial, faults, remarks, progress), sample):
        trial.problems += 1
        questions.add(_as_asked(problem))
        answers.add(tuple(_key_in_words(part) for part in problem.parts))
        trial.longest_answer = max(
            trial.longest_answer, *(p.answer for p in problem.parts), key=len
        )
    trial.distinct_questions, trial.distinct_answers = len(questions), len(answers)
    trial.failures = [_counted(messages) for messages in faults.values()]
    trial.notes = _notes(family, remarks)
    if not trial.problems and not faults:
        trial.failures.append(
            f"Every point of the family {family.name} is skipped, by: {', '.join(trial.skipped)}."
        )
    return trial


def _problems(
    family: Family,
    trial: Trial,
    faults: dict[str, list[str]],
    remarks: set[Remark],
    progress: ProgressBar,
) -> Iterator[Problem]:
    def tried(place: int | Pin) -> Problem | None:
        try:
            draft = family.draft(place)
            problem = family.verified(draft)
            for failure in marking_failures(problem):
                raise family.fault(draft.point, draft.sheet.lines[failure.where], str(failure))
        except Skipped as reason:
            trial.skipped[str(reason)] = trial.skipped.get(str(reason), 0) + 1
        except FamilyError as error:
            faults.setdefault(str(error).partition(" ")[0], []).append(str(error))
        else:
            trial.two_witnesses = draft.sheet.keyless
            remarks.update(draft.sheet.remarks)
            return problem
        return None

    for pin in family.pins:
        tried(pin)
    return filter(None, map(tried, progress(family.order("trial"), family.name, family.size)))


def _notes(family: Family, remarks: set[Remark]) -> list[str]:
    """A few for each line: an f-string there makes another remark at every point of the grid."""
    name = Path(family.write.__code__.co_filename).name
    return [
        f"{name}:{line}: note: {remark.message}"
        for line, group in groupby(sorted(remarks), lambda remark: remark.line)
        for remark in islice(group, MOST_NOTES)
    ]


def marking_failures(problem: Problem) -> Iterator[Failure]:
    """Wrong answers are tests: each must get its own verdict, or its check is idle."""
    scope = page.with_keys(page.given_scope(problem), problem.parts)
    for part in problem.parts:
        for message in _mismarked(problem, part, scope):
            yield Failure(f"part {part.name}", message)


def _mismarked(problem: Problem, part: Part, scope: dict[str, Value]) -> Iterator[str]:
    if (verdict := problem.check({part.name: part.answer})[part.name]).verdict != "correct":
        yield f"the key {part.answer} is marked {verdict}"
    for slip in part.slips:
        typed = to_text(express(page.value(slip.formula, scope)))
        if (verdict := problem.check({part.name: typed})[part.name]).slip != slip.name:
            yield f"the slip {slip.name}, {typed}, is marked {verdict}"
    for condition in part.conditions:
        missed = {**scope, part.symbol: page.value(condition.miss, scope)}
        typed = to_text(express(missed[part.symbol]))
        verdict = problem.check({part.name: typed})[part.name]
        if first_unmet(part, missed) != condition or verdict.verdict != "incorrect":
            yield f"{condition.miss} should fail first at {condition.claim}; it is marked {verdict}"
    if part.means and _accepts_a_wrong_answer(part, scope):
        yield f"the definition {part.means} also holds for a wrong answer."


def _accepts_a_wrong_answer(part: Part, scope: dict[str, Value]) -> bool:
    wrong = [page.value(slip.formula, scope) for slip in part.slips]
    key = scope[part.symbol]
    # A definition such as `x < 5` holds for a small miss, and `x^2 = 4` for the other sign.
    misses = [key * 2, key * fmpq(1001, 1000), -key]
    misses += [] if isinstance(key, Matrix) else [key + 1]
    wrong += [miss for miss in misses if not same_value(miss, key)]
    for value in wrong:
        with suppress(NoValue):
            if holds(formula(part.means or ""), {**scope, part.symbol: value}):
                return True
    return False


def _as_asked(problem: Problem) -> tuple[object, ...]:
    parts = [(p.question, frozenset(o.text for o in p.options)) for p in problem.parts]
    return problem.prompt, *problem.givens.values(), *problem.functions, *parts


def _key_in_words(part: Part) -> object:
    """A choice's letters say nothing: what counts is the options that they stand for."""
    return frozenset(o.text for o in part.options if o.letter in chosen(part)) or part.answer


def _counted(messages: list[str]) -> str:
    more = f" (and {len(messages) - 1} more points)" if messages[1:] else ""
    return messages[0].replace("\n", f"{more}\n", 1)

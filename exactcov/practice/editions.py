"""Whether a record is of the problem that its id means today, or its family has been edited."""

import hashlib

import msgspec

from exactcov.practice.attempt import RIGHT, Attempt
from exactcov.problems import Problem


def edition(problem: Problem) -> str:
    """A digest of what verdicts and scores rest on. Better words or hints leave it unchanged."""
    parts = [
        (
            (part.name, part.answer, part.means, float(part.marks), part.accepts_rounded),
            [condition.claim for condition in part.conditions],
            [option.claim or option.text for option in part.options],
        )
        for part in problem.parts
    ]
    return hashlib.sha256(msgspec.json.encode([problem.givens, parts])).hexdigest()[:16]


def is_attempt_at(attempt: Attempt, problem: Problem) -> bool:
    """Events of format 1 name no edition, so their answers are marked again."""
    if recorded := attempt.events[-1].edition:
        return recorded == edition(problem)
    if not {event.part for event in attempt.events} <= {"", *(p.name for p in problem.parts)}:
        return False
    answers = attempt.answers()
    verdicts = problem.check({name: event.answer for name, event in answers.items()})
    return all(
        (answers[part.name].action in RIGHT) == (verdicts[part.name].verdict in RIGHT)
        for part in problem.parts
        if part.name in answers and not attempt.is_outdated(problem, part)
    )

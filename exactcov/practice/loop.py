"""The practice loop that the terminal and the browser share. It shows nothing itself."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from exactcov import bank
from exactcov.author import Family
from exactcov.errors import InputError
from exactcov.practice.attempt import RIGHT, Action, Attempt, Event, attempts
from exactcov.practice.progress import OWNER, Progress
from exactcov.practice.schedule import Standing, standings, suggest
from exactcov.problems import Problem
from exactcov.tutor import Part, Verdict

_problem_among = lru_cache(1024)(bank.problem_among)  # each keystroke's preview needs the problem


@dataclass(frozen=True, slots=True)
class Practice:
    """One student's practice. All its state is in the progress file."""

    families: tuple[Family, ...]
    progress: Progress
    student: str = OWNER
    clock: Callable[[], float] = time.time

    def find_problem(self, problem_id: str) -> Problem:
        return _problem_among(self.families, problem_id)

    def standings(self) -> list[Standing]:
        return standings(self.families, attempts(self.progress.events(self.student)), self.clock())

    def suggestion(self, choice: str | None = None, after: str | None = None) -> Standing:
        """What to practise in the topic or family chosen; if possible, not `after` again."""
        chosen = {
            family.name for family in bank.catalogue(self.families, [choice] if choice else [])
        }
        return suggest([record for record in self.standings() if record.family in chosen], after)

    def next_problem(
        self, seed: int | str, choice: str | None = None, after: str | None = None
    ) -> Problem:
        """A problem new to the student, or if the family has none left, its least recent."""
        name = self.suggestion(choice, after).family
        family = next(family for family in self.families if family.name == name)
        last_seen = {event.problem: event.time for event in self.progress.events(self.student)}
        seen = []
        for problem in filter(None, map(family.sketch, family.order(seed))):
            if problem.id not in last_seen:
                return self.find_problem(problem.id)
            seen.append(problem.id)
        if not seen:
            raise InputError(f"The family {name} has no problems.")
        oldest = self.find_problem(min(seen, key=last_seen.__getitem__))
        self._record(oldest, "restart")
        return oldest

    def unfinished(self) -> Problem | None:
        """The problem that was left halfway, unless its family has since changed or gone."""
        events = self.progress.events(self.student)
        try:
            problem = self.find_problem(events[-1].problem) if events else None
        except InputError:
            return None
        return None if problem is None or self.attempt(problem).finishes(problem) else problem

    def attempt(self, problem: Problem) -> Attempt:
        history = attempts(self.progress.events(self.student, problem.id))
        return history[-1] if history else Attempt()

    def summary(self, problem: Problem) -> str:
        """What a finished problem came to, or nothing while it is unfinished."""
        attempt = self.attempt(problem)
        if not attempt.finishes(problem):
            return ""
        own = tuple(family for family in self.families if family.name == problem.family)
        [record] = replace(self, families=own).standings()
        return (
            f"Finished, with a score of {attempt.score:.0%}. "
            f"Your mastery of this kind of problem is {record.mastery:.0%}."
        ) + " The worked solution is now free to read." * (not attempt.solution_seen)

    def answer(self, problem: Problem, part: Part, text: str) -> Verdict:
        """Mark one part, in the light of the student's answers to the parts before it."""
        attempt = self.attempt(problem)
        before = {earlier.name for earlier in problem.parts[: problem.parts.index(part)]}
        answers = {name: old.answer for name, old in attempt.answers().items() if name in before}
        verdict = problem.check(answers | {part.name: text})[part.name]
        if verdict.verdict == "rounded" and not part.accepts_rounded:
            return replace(verdict, verdict="unfinished")
        match verdict.verdict:
            case "correct" | "rounded" | "carried" | "incorrect" as outcome:
                if _is_news(attempt, part, outcome, text):
                    self._record(problem, outcome, part, text, verdict.feedback)
        return verdict

    def hint(self, problem: Problem, part: Part) -> str | None:
        """The part's next hint, as prose, or None if all have been given."""
        given = self.attempt(problem).hints(part.name)
        if given >= len(part.hints):
            return None
        self._record(problem, "hint", part)
        return part.hints[given]

    def reveal(self, problem: Problem) -> None:
        """Note that the student is shown the solution: parts still open now earn nothing."""
        if not self.attempt(problem).solution_seen:
            self._record(problem, "solution")

    def _record(
        self,
        problem: Problem,
        action: Action,
        part: Part | None = None,
        answer: str = "",
        feedback: str = "",
    ) -> None:
        event = Event(self.clock(), problem.family, problem.id, action)
        if part:
            share = float(part.marks / sum(each.marks for each in problem.parts))
            event = replace(event, part=part.name, share=share, answer=answer, feedback=feedback)
        self.progress.record(self.student, event)


def _is_news(attempt: Attempt, part: Part, outcome: Action, text: str) -> bool:
    """Sending an answer twice is one try, and experiments on a solved part cost nothing."""
    latest = attempt.answers().get(part.name)
    if latest is None:
        return True
    if attempt.solved(part.name):
        return outcome in RIGHT and latest.action != "correct" and outcome != latest.action
    return (outcome, text) != (latest.action, latest.answer)

"""The practice loop that the terminal and the browser share. It shows nothing itself."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache

from exactcov import bank, tutor
from exactcov.author import Family
from exactcov.errors import FamilyError, InputError
from exactcov.practice.attempt import Action, Attempt, Event, attempts
from exactcov.practice.editions import edition, is_attempt_at
from exactcov.practice.faults import FAULTS_IN_A_ROW, Faults, Withheld
from exactcov.practice.progress import OWNER, Progress
from exactcov.practice.schedule import Standing, mastery, standings, suggest
from exactcov.practice.stakes import Stakes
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
    faults: Faults = field(default_factory=Faults)

    def find_problem(self, problem_id: str) -> Problem:
        try:
            return _problem_among(self.families, problem_id)
        except FamilyError as error:
            name = problem_id.partition(".")[0]
            self.faults.failed(bank.catalogue(self.families, [name])[0].name, error)
            raise Withheld("This problem") from None

    def standings(self) -> list[Standing]:
        return standings(self.families, attempts(self.progress.events(self.student)), self.clock())

    def suggestion(self, choice: str | None = None, after: str | None = None) -> Standing:
        """What to practise in the topic or family chosen; if possible, not `after` again."""
        chosen = {
            family.name for family in bank.catalogue(self.families, [choice] if choice else [])
        }
        if not (sound := chosen - self.faults.withdrawn):
            raise Withheld("This kind of problem")
        return suggest([record for record in self.standings() if record.family in sound], after)

    def next_problem(
        self, seed: int | str, choice: str | None = None, after: str | None = None
    ) -> Problem:
        """A problem of the suggested family. `after` is the id or the family of the one left."""
        while True:
            name = self.suggestion(choice, after and after.partition(".")[0]).family
            family = next(family for family in self.families if family.name == name)
            history = attempts(self.progress.events(self.student, family=name))
            if problem := self._sound(family, _in_turn(family, seed, history, after)):
                if (attempt := self.attempt(problem)).finishes(problem):
                    self._record(attempt, self._event(problem, "restart"))
                return problem

    def try_out(self, family: Family) -> None:
        """Find a broken family now, before any student does."""
        self._sound(family, _in_turn(family, 0, [], None))

    def _sound(self, family: Family, offers: Iterator[str | FamilyError]) -> Problem | None:
        """The first of these problems that passes its check. If none does, the family goes."""
        for _, offer in zip(range(FAULTS_IN_A_ROW), offers, strict=False):
            if isinstance(offer, FamilyError):
                self.faults.failed(family.name, offer)
                continue
            with suppress(Withheld):
                return self.find_problem(offer)
        self.faults.withdraw(family.name)
        return None

    def unfinished(self) -> Iterator[Problem]:
        """The problems left halfway, latest first, but for those since changed or withdrawn."""
        latest = _latest(attempts(self.progress.events(self.student)))
        for problem_id, attempt in reversed(latest.items()):
            solved = sum(attempt.solved_parts.values())  # which spares drawing the finished ones
            if attempt.begun and not attempt.solution_seen and round(solved, 9) < 1:
                with suppress(InputError, Withheld):
                    problem = self.find_problem(problem_id)
                    if is_attempt_at(attempt, problem):
                        yield problem

    def attempt(self, problem: Problem) -> Attempt:
        return self._current(problem, attempts(self.progress.events(self.student, problem.id)))

    def _current(self, problem: Problem, history: list[Attempt]) -> Attempt:
        """Once the family has been edited, that is a new one, to be saved with its first step."""
        own = [attempt for attempt in history if attempt.events[0].problem == problem.id]
        if not own:
            return Attempt()
        if is_attempt_at(own[-1], problem):
            return own[-1]
        self.faults.edited(problem.family)
        return Attempt(edited=True)

    def stakes(self, problem: Problem) -> Stakes:
        events = self.progress.events(self.student, family=problem.family)
        attempt = self._current(problem, history := attempts(events))
        now = revealed = mastery(history)
        if not attempt.finishes(problem):
            giving_up = attempt.continued_by(self._event(problem, "solution"))
            revealed = mastery(attempts(events + giving_up))
        return Stakes(problem, attempt, now, revealed)

    def begin(self, problem: Problem) -> None:
        """Note work that costs nothing, so that the problem can be found again."""
        if not (attempt := self.attempt(problem)).begun:
            self._record(attempt, self._event(problem, "begin"))

    def answer(self, problem: Problem, part: Part, text: str) -> Verdict:
        """Mark one part, in the light of the student's answers to the parts before it."""
        attempt = self.attempt(problem)
        verdict = problem.check(attempt.to_carry(problem, part) | {part.name: text})[part.name]
        if verdict.verdict == "rounded" and not part.accepts_rounded:
            return replace(verdict, verdict="unfinished")
        match verdict.verdict:
            case "correct" | "rounded" | "carried" | "incorrect" as outcome:
                if _is_news(attempt, part, outcome, text) or attempt.is_outdated(problem, part):
                    reading = letters(part, text) if part.kind == "choice" else verdict.read_as
                    event = self._event(problem, outcome, part)
                    event = replace(event, answer=text, feedback=verdict.feedback)
                    self._record(attempt, replace(event, reading=reading or text))
        return verdict

    def hint(self, problem: Problem, part: Part, seen: int) -> str | None:
        """The hint after the `seen` that the student has before them, or None if there is none.

        Asking for the same one again costs nothing.
        """
        attempt = self.attempt(problem)
        given = attempt.hints(part.name)
        if (seen := min(seen, given)) >= len(part.hints):
            return None
        if seen == given:
            self._record(attempt, self._event(problem, "hint", part))
        return part.hints[seen]

    def reveal(self, problem: Problem) -> None:
        """Note that the student is shown the solution: parts still open now earn nothing."""
        if not (attempt := self.attempt(problem)).solution_seen:
            self._record(attempt, self._event(problem, "solution"))

    def _record(self, attempt: Attempt, event: Event) -> None:
        for each in attempt.continued_by(event):
            self.progress.record(self.student, each)

    def _event(self, problem: Problem, action: Action, part: Part | None = None) -> Event:
        event = Event(self.clock(), problem.family, problem.id, action, edition=edition(problem))
        if part:
            share = float(part.marks / sum(each.marks for each in problem.parts))
            event = replace(event, part=part.name, share=share)
        return event


def letters(part: Part, text: str) -> str:
    """The options that an answer to a choice names, however it was typed."""
    return tutor.spelled(tutor.chosen(replace(part, answer=text)))


def _latest(history: list[Attempt]) -> dict[str, Attempt]:
    """The last attempt at each problem, by id, from the one that was left longest ago."""
    latest = {attempt.events[0].problem: attempt for attempt in history}
    return dict(sorted(latest.items(), key=lambda item: item[1].events[-1].time))


def _in_turn(
    family: Family, seed: int | str, history: list[Attempt], after: str | None
) -> Iterator[str | FamilyError]:
    """The ids of the problems new to the student, and then of the others, least recent first.

    One that was restarted and not touched leads those, so that asking twice restarts only one.
    """
    latest, seen = _latest(history), set()
    for index in family.order(seed):
        try:
            problem = family.sketch(index)
        except FamilyError as error:
            yield error
        else:
            if problem and problem.id in latest:
                seen.add(problem.id)
            elif problem:
                yield problem.id
    yield from sorted((x for x in latest if x in seen), key=lambda x: (x == after, latest[x].begun))


def _is_news(attempt: Attempt, part: Part, outcome: Action, text: str) -> bool:
    """Sending an answer twice is one try, and an experiment never replaces a right answer."""
    if (latest := attempt.answers().get(part.name)) is None:
        return True
    rank = {"correct": 2, "rounded": 1}
    is_worse = rank.get(outcome, 0) < rank.get(latest.action, 0)
    return not is_worse and (outcome, text) != (latest.action, latest.answer)

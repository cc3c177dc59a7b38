"""What a student stands to gain or lose, in the words that both front ends show beforehand."""

from dataclasses import dataclass

from exactcov.practice.attempt import CREDIT_KEPT, Attempt
from exactcov.problems import Problem
from exactcov.tutor import Part


@dataclass(frozen=True, slots=True)
class Stakes:
    problem: Problem
    attempt: Attempt
    mastery: float
    mastery_if_revealed: float

    @property
    def finished(self) -> bool:
        return self.attempt.finishes(self.problem)

    @property
    def summary(self) -> str:
        """What a finished problem came to, or nothing while it is unfinished."""
        if not self.finished:
            return ""
        return (
            f"Finished, with a score of {self.attempt.score:.0%}. {self._mastery}."
            + " The worked solution is now free to read." * (not self.attempt.solution_seen)
        )

    @property
    def of_problem(self) -> str:
        if self.attempt.remembered:
            return f"{self._mastery}. You met this one less than a day ago, so it does not count."
        if self.attempt.edited:
            return f"{self._mastery}. This one has changed since you met it, so it starts afresh."
        risk = " A wrong first try at a part lowers it at once."
        return f"{self._mastery}.{risk * self.solution_lowers_mastery}"

    def of_part(self, part: Part) -> str:
        worth = self.attempt.worth(part.name)
        if self.attempt.solved(part.name):
            return f"Earned {worth:.0%}. Further tries and hints are free."
        if self.attempt.solution_seen:
            return "You have seen the solution, so this part earns nothing and costs nothing."
        hint = f", or {worth * CREDIT_KEPT['hint']:.0%} after a hint"
        return (
            f"Worth {worth:.0%} now; {worth * CREDIT_KEPT['incorrect']:.0%} after a wrong answer"
            f"{hint * (self.attempt.hints(part.name) < len(part.hints))}."
        )

    @property
    def of_solution(self) -> str:
        if self.finished:
            return ""
        fall = (
            f", and lowers your mastery from {self.mastery:.0%} to {self.mastery_if_revealed:.0%}"
        )
        return (
            f"Seeing the solution now ends this problem with a score of {self.attempt.score:.0%}"
            f"{fall * self.solution_lowers_mastery}."
        )

    @property
    def solution_lowers_mastery(self) -> bool:
        return round(self.mastery_if_revealed, 2) < round(self.mastery, 2)

    @property
    def _mastery(self) -> str:
        return f"Your mastery of this kind of problem is {self.mastery:.0%}"

"""Marking a problem: each answer against its key, then as a carried error, then as a known slip."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from exactcov.claims import Scope, has_symbols, same_value
from exactcov.claims.rounding import is_near
from exactcov.errors import ExactcovError, InputError
from exactcov.exact import Value, equal, work_limit
from exactcov.notation import Node, prose_to_unicode
from exactcov.tutor.marking.answer_labels import require_true
from exactcov.tutor.marking.answer_terms import Typed, evaluate_typed, read_due
from exactcov.tutor.marking.carried import (
    Earlier,
    can_be_carried,
    carried_values,
    is_free,
    shortcuts,
)
from exactcov.tutor.marking.chains import false_link, offered_terms
from exactcov.tutor.marking.choices import mark_choice
from exactcov.tutor.marking.examples import judge_example, signed_like
from exactcov.tutor.marking.finished import is_finished
from exactcov.tutor.marking.judge import closeness, guarded, judge
from exactcov.tutor.marking.verdict import Verdict
from exactcov.tutor.problem import page
from exactcov.tutor.problem.problem_text import Part, ProblemText, Slip

RIGHT = ("correct", "rounded")
UNFINISHED = Verdict("unfinished", "That says what to work out. Now work it out, down to numbers.")
CARRIED = Verdict(
    "carried", "This follows rightly from your earlier answers, but one of them is not right."
)


def mark(
    problem: ProblemText, answers: Mapping[str, str], *, reveal: bool = False
) -> dict[str, Verdict]:
    parts = page.find_parts(problem, answers)
    asked = {part.name: name for part, name in zip(parts, answers, strict=True)}
    marker, verdicts = _Marker(problem), {}
    for part in problem.parts:
        if part.name in asked:
            verdict = marker.verdict(part, str(answers[asked[part.name]]))
            if reveal and verdict.verdict != "correct":
                verdict = replace(verdict, feedback=f"{verdict.feedback} The key is {part.answer}.")
            verdicts[asked[part.name]] = verdict
    return verdicts


def read_answer(problem: ProblemText, part: Part, text: str) -> Node:
    """How an answer will be read, without marking it."""
    marker = _Marker(problem)
    return read_due(text, marker.scope(part), marker.solved[part.symbol], part.symbol)


@dataclass(slots=True)
class _Marker:
    problem: ProblemText
    solved: dict[str, Value] = field(init=False)  # the givens and the keys
    earlier: Earlier = field(default_factory=Earlier)

    def __post_init__(self) -> None:
        with work_limit():
            self.solved = page.with_keys(page.given_scope(self.problem), self.problem.parts)

    def scope(self, part: Part) -> Scope:
        """An answer may name the givens and the earlier parts."""
        later = {p.symbol for p in self.problem.parts[self.problem.parts.index(part) :]}
        return {name: value for name, value in self.solved.items() if name not in later}

    def verdict(self, part: Part, text: str) -> Verdict:
        if part.kind == "choice":
            return guarded(lambda: mark_choice(part, text))
        scope, key = self.scope(part), self.solved[part.symbol]

        def of_reading(reading: Node) -> Verdict:
            if reading in page.names_for(part):
                return replace(UNFINISHED, reading=reading)
            verdict = guarded(
                lambda: self._marked(part, evaluate_typed(text, reading, scope, key, part.symbol))
            )
            return replace(verdict, reading=reading)

        return guarded(lambda: of_reading(read_due(text, scope, key, part.symbol)))

    def _marked(self, part: Part, typed: Typed) -> Verdict:
        typed = self._without_restatement(part, typed)
        verdict = self._judged(part, typed, self.solved)
        if verdict.verdict in RIGHT:
            require_true(typed.labels, self.problem, part, self.solved)
        if verdict.verdict == "rounded":
            self.earlier.rounded[part.symbol] = offered_terms(typed)[-1].value
            if not part.accepts_rounded:
                return replace(verdict, feedback=f"{verdict.feedback} This part needs it exactly.")
        if verdict.verdict != "incorrect" or false_link(typed):
            return verdict
        return self._explained(part, typed, verdict)

    def _without_restatement(self, part: Part, typed: Typed) -> Typed:
        """In `det(S) = 7` the first term only names the question; what follows is the answer.
        So does a general formula, such as `pi*c*lambda`, where numbers are due."""
        key, start = self.solved[part.symbol], 0
        for term, value in zip(typed.terms[:-1], typed.values, strict=False):
            is_general = has_symbols(value) and not has_symbols(key)
            is_question = not is_finished(term, self.problem, part, typed.scope)
            if not (is_general or (is_question and equal(value, key))):
                break
            start += 1
        return _terms(typed, range(start, len(typed.terms)))

    def _judged(self, part: Part, typed: Typed, solved: Scope) -> Verdict:
        """Only a term that is worked out can earn the marks."""

        def against(terms: Typed) -> Verdict:
            if part.kind == "example":
                return judge_example(part, terms, solved)
            key = solved[part.symbol]
            return judge(terms, signed_like(key, terms.values[-1]) if part.any_signs else key)

        if (verdict := against(typed)).verdict not in RIGHT:
            return verdict
        finished = [
            place
            for place, (term, _) in enumerate(offered_terms(typed))
            if is_finished(term, self.problem, part, typed.scope)
        ]
        if len(finished) == len(typed.terms):
            return verdict
        return against(_terms(typed, finished)) if finished else UNFINISHED

    def _explained(self, part: Part, typed: Typed, verdict: Verdict) -> Verdict:
        """Explain a wrong answer, and keep it if later parts may be worked on it.

        Going on from one's own rounding is carried too, unless that is itself a named slip.
        """
        earlier, offered = self.earlier, offered_terms(typed)[-1]
        slip, slipped = self._slip(part, typed, self.solved) or (None, None)
        may_follow = earlier.wrong or (earlier.rounded and not slip)
        if may_follow and (followed := self._followed(part, typed)) is not None:
            require_true(typed.labels, self.problem, part, self.solved)
            earlier.keep(part, offered.value, followed, forced=not earlier.invented)
            return CARRIED
        if slip:
            earlier.keep(part, offered.value, slipped, forced=True)
            return Verdict("incorrect", prose_to_unicode(slip.feedback), slip=slip.name)
        second = self._slip(part, typed, self.solved | earlier.wrong) if earlier.wrong else None
        with suppress(ExactcovError):
            if can_be_carried(offered, part, self.solved, is_slip=bool(second)):
                earlier.keep(part, offered.value, second[1] if second else None, forced=False)
        return verdict

    def _followed(self, part: Part, typed: Typed) -> Value | None:
        """The value that the answer rightly gives for the part, on the student's earlier ones."""
        earned = RIGHT if part.accepts_rounded else ("correct",)

        def answers(own: Scope, key: Value) -> bool:
            return self._judged(part, typed, {**own, part.symbol: key}).verdict in earned

        for own, forced in self.earlier.readings(self.solved):
            with suppress(InputError):
                if part.kind == "example" and answers(own, own[part.symbol]):
                    example = offered_terms(typed)[-1].value
                    if forced or not is_free(example, self.problem, part, own):
                        return example
                for key in carried_values(self.problem, part, own, None if forced else self.solved):
                    if answers(own, key):
                        easy = () if forced else shortcuts(self.problem, part, own, self.earlier)
                        if not any(answers(own, x) for x in easy if not same_value(x, key)):
                            return key
                        break
        return None

    def _slip(self, part: Part, typed: Typed, scope: Scope) -> tuple[Slip, Value] | None:
        """The slip that the answer is nearest to, and its value. Failing here loses no verdict."""
        term, value = offered_terms(typed)[-1]
        with suppress(ExactcovError):
            results = [(slip, page.value(slip.formula, scope)) for slip in part.slips]
            found = {
                closeness(term, value, result, typed.scope): (slip, result)
                for slip, result in reversed(results)
                if page.shape(result) == page.shape(value)
            }
            if match := found.get("correct") or found.get("rounded"):
                return match
            key = self.solved[part.symbol]
            if "close" in found and closeness(term, value, key, typed.scope) != "close":
                is_blurred = is_near(found["close"][1], key)  # too few digits to tell them apart
                return None if is_blurred else found["close"]
        return None


def _terms(typed: Typed, places: Iterable[int]) -> Typed:
    kept = list(places)
    return replace(
        typed,
        terms=tuple(typed.terms[i] for i in kept),
        values=tuple(typed.values[i] for i in kept),
        relations=tuple(typed.relations[i - 1] for i in kept[1:]),
    )

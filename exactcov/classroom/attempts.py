"""A student's rows as one piece of work: their order, and the answers that a later row keeps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from exactcov.classroom.responses import Submission

type AttemptRule = Literal["latest", "first", "best"]


@dataclass(frozen=True, slots=True, eq=False)
class Work:
    """A student's answers as they stood after one row. A blank keeps the earlier answer."""

    submission: Submission
    kept: dict[str, Work] = field(default_factory=dict, repr=False)  # where each was given

    @property
    def answers(self) -> dict[str, str]:
        kept = {label: work.submission.answers[label] for label, work in self.kept.items()}
        return kept | self.submission.answers

    def origin(self, label: str) -> Work:
        return self.kept.get(label, self)

    def followed_by(self, row: Submission) -> Work:
        blank = [label for label in self.answers if label not in row.answers]
        return Work(row, {label: self.origin(label) for label in blank})


class History:
    """One student's rows. Those that nothing puts in order stay as the file has them."""

    def __init__(
        self, rows: Sequence[Submission], precedes: Callable[[Submission, Submission], bool]
    ) -> None:
        self._rows = {row.row: row for row in rows}
        self._later = {a.row: {b.row for b in rows if a is not b and precedes(a, b)} for a in rows}

    def contenders(self, rule: AttemptRule) -> list[Work]:
        """The work that counts or, for `best`, all that may."""
        first, *others = self._in_order()
        stages = [Work(first)]
        for row in others:
            stages.append(stages[-1].followed_by(row))
        return {"first": stages[:1], "latest": stages[-1:], "best": stages}[rule]

    def unordered(self, rule: AttemptRule) -> list[Submission]:
        """The rows whose order is unknown, and would change the answers that count."""
        if rule == "first":
            earliest = self._rows.keys() - set().union(*self._later.values())
            rows = [self._rows[number] for number in sorted(earliest or self._rows)]
            return rows if any(row.answers != rows[0].answers for row in rows) else []
        labels = {label for row in self._rows.values() for label in row.answers}
        rows = [self._rows[n] for n in sorted(set().union(*map(self._disputing, labels)))]
        # The best of whole rows is the same in any order.
        whole = rule == "best" and all(row.answers.keys() == labels for row in rows)
        return [] if whole else rows

    def _disputing(self, label: str) -> set[int]:
        """The rows that may hold the last answer to a part, unless they agree on it."""
        answering = {number for number, row in self._rows.items() if label in row.answers}
        last = {n for n in answering if self._later[n].isdisjoint(answering)} or answering
        return last if len({self._rows[n].answers[label] for n in last}) > 1 else set()

    def _in_order(self) -> list[Submission]:
        ahead = {n: sum(n in later for later in self._later.values()) for n in self._rows}
        ordered = []
        while ahead:
            number = min(ahead, key=ahead.__getitem__)
            del ahead[number]
            for later in self._later[number] & ahead.keys():
                ahead[later] -= 1
            ordered.append(self._rows[number])
        return ordered

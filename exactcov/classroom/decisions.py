"""Which decisions apply. Each belongs to one set, and to the answer or row that it was about."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from exactcov.classroom.directory import Directory
from exactcov.classroom.part_labels import Labels
from exactcov.classroom.record import digest
from exactcov.classroom.responses import Submission
from exactcov.classroom.review import NOT_APPLIED, UNKNOWN_SET, Decision, Queue, ReviewItem
from exactcov.errors import InputError
from exactcov.problems import ProblemSet

_UNDECIDED = Decision(ReviewItem(""))


def _set_code(problem_set: ProblemSet) -> str:
    """It survives late students and mended keys. Its letter keeps it text in a spreadsheet."""
    first = problem_set.sheets[0]
    sheet = (first.student and first.student.id, [problem.id for problem in first.problems])
    return "s" + digest(ascii((problem_set.title, problem_set.seed, sheet)))[:8]


class SetIdentity:
    """The set being marked and its responses: what the rows of a queue may be about."""

    def __init__(
        self, problem_set: ProblemSet, roster: Directory, rows: Sequence[Submission]
    ) -> None:
        self._sheets, self._roster, self.rows = problem_set.sheets, roster, rows
        self._labels = Labels(self._sheets[0].problems)
        self.set_code = _set_code(problem_set)

    def decisions(self, queue: Queue) -> list[Decision]:
        """What is filled in, with the decisions on this set in the set's own terms."""
        found: dict[tuple[str, ...], Decision] = {}
        for row in queue.rows if queue.has_set_codes else self._traced(queue.rows):
            if row.is_blank:
                continue
            ours = row.set_code in ("", self.set_code)
            if ours or (row.set_code == UNKNOWN_SET and self._is_our_problem(row.item)):
                row = replace(row, item=self._item(row), set_code=self.set_code)
            earlier = found.setdefault((row.set_code, *row.item.subject), row)
            if earlier.ruling != row.ruling:
                raise InputError(f"{row.source} contradicts {earlier.source}; keep one of them.")
        return list(found.values())

    def _item(self, decision: Decision) -> ReviewItem:
        item = decision.item
        if item.code and not item.part:
            rows = self._by_nameless_code.get(item.code, [])
            rows = [row for row in rows if len(rows) == 1 or row.name == item.name]
            return replace(item, code=rows[0].code) if rows else item
        parts = self._labels.meant_by(item.part)
        if item.part and len(parts) != 1:
            raise InputError(f"{decision.source}: {item.part[:40]!r} is not the label of one part.")
        # An instructor may name a student as a response does: by address, or as 123 for 00123.
        student = self._roster.find(item.id)
        return replace(item, id=student.id if student else item.id, part="".join(parts))

    def _traced(self, rows: Sequence[Decision]) -> list[Decision]:
        """A queue without set codes shows its set by the problems and rows that it quotes."""
        answers = [row for row in rows if row.item.part and row.item.code]
        current = [self._is_our_problem(row.item) for row in answers if row.state != NOT_APPLIED]
        if current and not any(current):
            return list(rows)
        shown = any(current) or any(row.item.code in self._by_nameless_code for row in rows)
        unmixed = all(self._is_our_problem(row.item) for row in answers)

        def is_ours(row: Decision) -> bool:
            if row.item.code:
                return not row.item.part
            return shown and (unmixed or row.state != NOT_APPLIED)

        return [replace(row, set_code="") if is_ours(row) else row for row in rows]

    def _is_our_problem(self, item: ReviewItem) -> bool:
        return not self._problems.isdisjoint({(item.id.casefold(), item.code), ("", item.code)})

    @cached_property
    def _problems(self) -> set[tuple[str, str]]:
        return {
            (sheet.student.id.casefold() if sheet.student else "", problem.id)
            for sheet in self._sheets
            for problem in sheet.problems
        }

    @cached_property
    def _by_nameless_code(self) -> dict[str, list[Submission]]:
        rows = defaultdict(list)
        for row in self.rows:
            rows[row.nameless_code].append(row)
        return rows


class Decisions:
    """The instructor's decisions, and which of them this marking has used. Later ones prevail."""

    def __init__(self, decisions: Iterable[Decision], set_code: str) -> None:
        every = {(d.set_code, *d.item.subject): d for d in decisions}.values()
        self._by_subject = {d.item.subject: d for d in every if d.set_code == set_code}
        self._students = {d.item.id.casefold() for d in self._by_subject.values() if d.item.part}
        self._used: set[tuple[str, ...]] = set()
        self.foreign = tuple(d for d in every if d.set_code != set_code)
        self.unconditional: list[ReviewItem] = []  # answers decided by a row that quotes none

    def on_row(self, submission: Submission) -> Decision:
        return (self._use((submission.code,)) if self._by_subject else None) or _UNDECIDED

    def on_student(self, student_id: str) -> Decision:
        """A comment on the student's work as a whole."""
        return self._use(ReviewItem(student_id).subject) or _UNDECIDED

    def about(self, item: ReviewItem) -> Decision | None:
        return self._use(item.subject) if self.concern(item.id) else None

    def concern(self, student_id: str) -> bool:
        return student_id.casefold() in self._students

    def on_paper(self) -> list[str]:
        """The ids that are given marks for no row of the responses."""
        awarded = (decision.item for decision in self._by_subject.values() if decision.awards)
        return [item.id for item in awarded if item.id and item.row is None and not item.answer]

    def tie(self, items: Iterable[ReviewItem]) -> bool:
        """Tie decisions typed by hand to these answers from now on. Say whether there were any."""
        tied = False
        for item in items:
            student, part, answer, _ = item.subject
            for loose in ((student, part, "", ""), (student, part, answer, "")):
                if decision := self._by_subject.pop(loose, None):
                    self._by_subject[item.subject] = replace(decision, item=item)
                    if item.answer and not decision.item.answer:
                        self.unconditional.append(item)
                    tied = True
        return tied

    def _use(self, subject: tuple[str, ...]) -> Decision | None:
        decision = self._by_subject.get(subject)
        if decision:
            self._used.add(subject)
        return decision

    def applied(self) -> tuple[Decision, ...]:
        return tuple(d for subject, d in self._by_subject.items() if subject in self._used)

    def lapsed(self) -> tuple[Decision, ...]:
        return tuple(d for subject, d in self._by_subject.items() if subject not in self._used)

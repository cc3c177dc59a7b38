"""From a set and a file of responses to the marks of a class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import get_args

from exactcov.classroom.attempt_marks import Marked, mark_attempt
from exactcov.classroom.attempts import AttemptRule, History, Work
from exactcov.classroom.decisions import Decisions, SetIdentity
from exactcov.classroom.directory import Directory
from exactcov.classroom.gradebook import Credit, Gradebook, Result, total
from exactcov.classroom.matching import Matches, match, students_named
from exactcov.classroom.other_queues import borrowed, queues_in
from exactcov.classroom.reports import summary
from exactcov.classroom.responses import Submission, read_responses
from exactcov.classroom.review import (
    IGNORE,
    UNKNOWN_SET,
    ReviewItem,
    read_queue,
    review_path,
    row_item,
)
from exactcov.classroom.times import Clock
from exactcov.errors import InputError, require_type, unknown_name
from exactcov.files import File, as_path, as_paths
from exactcov.plurals import counted
from exactcov.problems import Problem, ProblemSet
from exactcov.progress_bar import ProgressBar, quietly
from exactcov.tutor import Student

type Enrolled = tuple[Student, tuple[Problem, ...]]

_USUAL_CREDIT = Credit()
_NO_ROW = Work(Submission(0, {}))  # for the instructor's marks on work that came on paper


def grade(
    problem_set: ProblemSet | File,
    responses: File,
    *,
    attempt: AttemptRule = "latest",
    credit: Credit = _USUAL_CREDIT,
    overrides: File | Sequence[File] = (),
    gradebook: File | None = None,
    id_column: str | None = None,
    encoding: str | None = None,
    progress: ProgressBar = quietly,
) -> Gradebook:
    """Mark a class. Whatever a person must decide is in `.review`, and has no score.

    `overrides` are review files with decisions filled in; where two disagree, the later prevails.
    `gradebook` is where the results will go. Its queue is read, and so are the set's other queues
    beside it, beside the responses and in the current folder.
    `encoding` is that of the responses and the overrides, if they are text but not Unicode.
    """
    if attempt not in get_args(AttemptRule.__value__):
        raise unknown_name("choice of attempt", attempt, get_args(AttemptRule.__value__))
    require_type(credit, Credit, "credit is a Credit, such as Credit(rounded=0.5)")
    sources = [as_path(responses)]
    if not isinstance(problem_set, ProblemSet):
        from exactcov.bank import read_set

        sources.append(as_path(problem_set))
        problem_set = read_set(problem_set)
    layout = problem_set.sheets[0].problems
    roster = Directory(sheet.student for sheet in problem_set.sheets if sheet.student)
    handed_in = read_responses(responses, layout, roster, id_column, encoding)
    scope = SetIdentity(problem_set, roster, handed_in.submissions)
    files, others = list(as_paths(overrides)), []
    if gradebook is not None:
        own = review_path(as_path(gradebook))
        files = [own] * own.exists() + files
        others = queues_in([own.parent, sources[0].parent, Path()], but=files)
    queues = tuple(read_queue(file, encoding) for file in files)
    given = [decision for queue in queues for decision in scope.decisions(queue)]
    decisions = Decisions([*given, *borrowed(others, scope, given)], scope.set_code)
    enrolled = _enrolled(problem_set, handed_in.submissions, decisions)
    directory = roster if roster.by_id else Directory(student for student, _ in enrolled)
    sheets = {student.id: problems for student, problems in enrolled if roster.by_id}
    matches = match(handed_in.submissions, directory, sheets, decisions)
    if not roster.by_id:
        enrolled = [(_named(student, matches), problems) for student, problems in enrolled]
    marker = _Marker(attempt, credit, decisions, handed_in.clock, matches)
    results = tuple(marker.result(*each) for each in progress(enrolled, "Marking"))
    review = (*matches.review, *marker.review)
    book = Gradebook(
        title=problem_set.title,
        problems=layout,
        students=results,
        review=review,
        unplaced=matches.unplaced,
        attempt=attempt,
        credit=credit,
        notes=(
            *handed_in.notes,
            *matches.notes,
            *_account(decisions, results, review, marker.told),
        ),
        applied=decisions.applied(),
        lapsed=decisions.lapsed() + decisions.foreign,
        sources=tuple(sources),
        queues=queues,
        other_queues=tuple(others),
        scope=scope,
    )
    return replace(book, summary=summary(book))


def _enrolled(
    problem_set: ProblemSet, submissions: Sequence[Submission], decisions: Decisions
) -> list[Enrolled]:
    sheets = problem_set.sheets
    if named := [(sheet.student, sheet.problems) for sheet in sheets if sheet.student]:
        return named
    if len(sheets) > 1:
        raise InputError(
            f"The set has {len(sheets)} sheets and no roster, so nothing says who had which. "
            "Generate it with --roster, or with one sheet for everybody."
        )
    return [(student, sheets[0].problems) for student in students_named(submissions, decisions)]


def _named(student: Student, matches: Matches) -> Student:
    """Without a roster, a name comes from the rows that are surely the student's."""
    rows = matches.attempts.get(student.id, [])
    return replace(student, name=next((row.name for row in rows if row.name), ""))


@dataclass(frozen=True, slots=True)
class _Marker:
    rule: AttemptRule
    credit: Credit
    decisions: Decisions
    clock: Clock
    matches: Matches
    review: list[ReviewItem] = field(default_factory=list)
    told: set[tuple[str, ...]] = field(default_factory=set)  # subjects that are in some feedback

    def result(self, student: Student, problems: tuple[Problem, ...]) -> Result:
        held = student.id in self.matches.held
        comments = self._comments(student)
        absent = Result(student, problems, "review" if held else "not submitted", {}, comments)
        rows = self.matches.attempts.get(student.id, [])
        if not rows and not self.decisions.concern(student.id):
            return absent
        history = History(rows, self._precedes)
        works = history.contenders(self.rule) if rows else [_NO_ROW]
        marked = self._marked(student, problems, works)
        best = _best(marked)
        self.told.update(item.subject for item in best.items if best.parts[item.part].comment)
        if not rows and not any(mark.overridden for mark in best.parts.values()):
            remarks = [f"{label}: {m.comment}" for label, m in best.parts.items() if m.comment]
            return replace(absent, comments=(*comments, *remarks))
        # Another attempt matters only if its open answers could make it the best.
        rivals = [m for m in marked if m is best or _utmost(m) > total(best.parts)]
        waiting = list({item.subject: item for m in rivals for item in m.review}.values())
        if len(rows) > 1 and not (self.rule == "best" and total(best.parts) == absent.max):
            waiting += _unordered(student, history.unordered(self.rule))
        self.review.extend(waiting)
        return replace(
            absent,
            status="review" if waiting or held else "marked",
            parts=best.parts,
            attempts=len(rows),
            row=best.work.submission.row or None,
            submitted=best.work.submission.time,
        )

    def _marked(
        self, student: Student, problems: Sequence[Problem], works: Sequence[Work]
    ) -> list[Marked]:
        marked = [mark_attempt(student, problems, w, self.credit, self.decisions) for w in works]
        if self.decisions.concern(student.id) and self.decisions.tie(_best(marked).items):
            return self._marked(student, problems, works)
        return marked

    def _comments(self, student: Student) -> tuple[str, ...]:
        rows = self.matches.authored.get(student.id, [])
        decided = [*map(self.decisions.on_row, rows), self.decisions.on_student(student.id)]
        self.told.update(each.item.subject for each in decided)
        return tuple(dict.fromkeys(each.comment for each in decided if each.comment))

    def _precedes(self, first: Submission, second: Submission) -> bool:
        a, b = self.decisions.on_row(first).order, self.decisions.on_row(second).order
        return self.clock.precedes(first.time, second.time) if a is None or b is None else a < b


def _best(marked: Sequence[Marked]) -> Marked:
    return max(reversed(marked), key=lambda attempt: total(attempt.parts))


def _utmost(marked: Marked) -> Fraction:
    return total(marked.parts) + sum(item.max or 0 for item in marked.review)


def _unordered(student: Student, rows: Sequence[Submission]) -> list[ReviewItem]:
    message = (
        f"The file does not show the order of {len(rows)} rows of {student.id}. Number them under "
        f"'attempt order', 1 for the earliest, or write {IGNORE!r} as the right id of any that "
        "should not count."
    )
    return [
        row_item(
            row, "attempt", f"{message} This one is dated {row.time}." if row.time else message
        )
        for row in rows
    ]


def _account(
    decisions: Decisions,
    results: Sequence[Result],
    review: Sequence[ReviewItem],
    told: set[tuple[str, ...]],
) -> Iterator[str]:
    """What became of the decisions. One counts as applied only if it had an effect."""
    ownerless = {item.subject for item in review if item.reason == "unknown id"}
    applied = 0
    for decision in decisions.applied():
        item, comment = decision.item, decision.comment
        reached = bool(comment) and item.subject in told
        rules = any(replace(decision, comment="").ruling) and item.subject not in ownerless
        applied += rules or reached
        if comment and not reached:
            yield (
                f"The comment on {_subject(item)} has reached no student. To send it, add a row "
                "to the review queue with the student's id and the comment."
            )
    if applied:
        yield f"Decisions applied: {applied}."
    if lent := {d.source.rpartition(", row")[0] for d in decisions.applied() if d.borrowed}:
        yield f"Decisions were taken from {', '.join(sorted(lent))}."
    if on_paper := [result.id for result in results if result.parts and not result.attempts]:
        yield f"Marked from your decisions alone, with 0 for other parts: {', '.join(on_paper)}."
    for item in decisions.unconditional:
        yield (
            f"The decision on {_subject(item)} quotes no answer; "
            f"it was applied to {item.answer[:40]!r}."
        )
    yield from _not_applied(decisions, {result.id.casefold() for result in results})


def _not_applied(decisions: Decisions, ids: set[str]) -> Iterator[str]:
    for decision in decisions.lapsed():
        item = decision.item
        cause = "what it was about has changed, or is not in the attempt that counts"
        if (item.part or not item.code) and item.id.casefold() not in ids:
            cause = f"no student has the id {item.id!r}"
        yield f"The decision on {_subject(item)} was not applied: {cause}."
    unsure = [d for d in decisions.foreign if d.set_code == UNKNOWN_SET and not d.item.code]
    for decision in unsure:
        yield (
            f"The decision on {_subject(decision.item)} was not applied: nothing shows which set "
            "it is for. If it is for this one, empty its 'set code' cell in the review queue."
        )
    if others := len(decisions.foreign) - len(unsure):
        yield f"Kept in the queue and not applied: {counted(others, 'decision')} on another set."


def _subject(item: ReviewItem) -> str:
    if item.part:
        return f"{item.part} of {item.id}"
    return f"a row of {item.id or 'no id'}" if item.code else item.id

"""The review queue: what a person must decide, and the decisions that come back.

A decision is tied to the text that it was made about, so it never applies to a changed answer.
"""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, field, fields, replace
from fractions import Fraction
from os import PathLike
from typing import Literal

from exactcov.classroom.damage import damage, typed_text
from exactcov.classroom.headings import (
    EMAILS,
    IDS,
    LOGINS,
    Spreadsheet,
    key,
    split_at_header,
    tidy_id,
)
from exactcov.classroom.labels import Labels
from exactcov.classroom.responses import Submission
from exactcov.errors import InputError
from exactcov.tables import Cell, Row, exact_ratio, plain_name, read_table, stored_text

type Reason = Literal[
    "unreadable", "undecided", "spreadsheet", "unknown id", "conflicting id", "attempt", "row"
]

IGNORE = "ignore"  # as the right id: the row does not count
_DECISION_HEADINGS = ("score", "corrected answer", "right id", "comment")


@dataclass(frozen=True, slots=True)
class ReviewItem:
    """One answer, or with no `part` one whole row, that waits for the instructor."""

    id: str
    name: str = ""
    part: str = ""
    answer: str = ""
    reason: str = ""
    message: str = ""
    key: str = ""
    max: int | None = None
    row: int | None = None
    code: str = ""  # the problem's id, or the submission's code

    @property
    def subject(self) -> tuple[str, ...]:
        """What must be unchanged for a decision to apply."""
        if not self.part:
            return (self.code,)
        answer = " ".join(stored_text(self.answer).lstrip("'").split())
        return (self.id.casefold(), self.part, answer, self.code)


_ITEM_HEADINGS = [each.name for each in fields(ReviewItem)]


@dataclass(frozen=True, slots=True)
class Decision:
    item: ReviewItem
    score: Fraction | None = None
    corrected_answer: str = ""
    right_id: str = ""
    comment: str = ""
    source: str = ""  # the file and row, for messages
    notes: dict[str, str] = field(default_factory=dict)  # in columns that the instructor added


def row_item(submission: Submission, reason: Reason, message: str) -> ReviewItem:
    answers = "; ".join(f"{label}: {answer}" for label, answer in submission.answers.items())
    return ReviewItem(
        id=submission.id or submission.account,
        name=submission.name,
        answer=answers[:500],
        reason=reason,
        message=message,
        row=submission.row,
        code=submission.code,
    )


class Decisions:
    """The instructor's decisions, and which of them this marking has used. Later ones prevail."""

    def __init__(self, decisions: Iterable[Decision] = ()) -> None:
        self._by_subject = {decision.item.subject: decision for decision in decisions}
        self._used: set[tuple[str, ...]] = set()
        self.unconditional: list[ReviewItem] = []  # answers decided by a row that quotes none

    def owner(self, submission: Submission) -> str:
        """The id that the instructor gave to a row, or IGNORE; empty if neither."""
        decision = self._use((submission.code,)) if self._by_subject else None
        return decision.right_id if decision else ""

    def about(self, item: ReviewItem) -> Decision | None:
        """The decision on an answer. One that was typed by hand is tied to that answer from now."""
        if not self._by_subject:
            return None
        student, part, answer, _ = item.subject
        for loose in ((student, part, "", ""), (student, part, answer, "")):
            if decision := self._by_subject.pop(loose, None):
                self._by_subject[item.subject] = replace(decision, item=item)
                self.unconditional += [] if decision.item.answer else [item]
        return self._use(item.subject)

    def _use(self, subject: tuple[str, ...]) -> Decision | None:
        decision = self._by_subject.get(subject)
        if decision:
            self._used.add(subject)
        return decision

    def applied(self) -> tuple[Decision, ...]:
        return tuple(d for subject, d in self._by_subject.items() if subject in self._used)

    def lapsed(self) -> tuple[Decision, ...]:
        return tuple(d for subject, d in self._by_subject.items() if subject not in self._used)


def read_decisions(path: str | PathLike[str], labels: Labels) -> list[Decision]:
    """The decisions in a review file, or in a table with `id`, `part` and `score`."""
    sheet = split_at_header(read_table(path, formulas=True))
    if not sheet.columns({plain_name(heading) for heading in _DECISION_HEADINGS[:3]}):
        raise InputError(f"{sheet.name} has no column 'score', 'corrected answer' or 'right id'.")
    who = sheet.columns(IDS) or sheet.columns(LOGINS | EMAILS)
    decisions: dict[tuple[str, ...], Decision] = {}
    for row in sheet.body:
        cells = {name: row.cell(i).removeprefix("'") for i, name in enumerate(sheet.keys)}
        cells["id"] = row.cell(who[0])
        notes = _notes(sheet, row)
        ruled = any(cells.get(plain_name(heading)) for heading in _DECISION_HEADINGS)
        if not (ruled or (notes and cells.get("code"))):
            continue
        decision = replace(_decision(cells, labels, f"{sheet.name}, row {row.number}"), notes=notes)
        earlier = decisions.setdefault(decision.item.subject, decision)
        if _ruling(earlier) != _ruling(decision):
            raise InputError(f"{decision.source} contradicts {earlier.source}; keep one of them.")
    return list(decisions.values())


def _notes(sheet: Spreadsheet, row: Row) -> dict[str, str]:
    ours = {"state", *IDS, *map(plain_name, (*_ITEM_HEADINGS, *_DECISION_HEADINGS))}
    return {
        sheet.header.cell(column) or f"column {column + 1}": cell
        for column, cell in enumerate(row.cells)
        if cell and key(sheet.header.cell(column)) not in ours
    }


def _decision(cells: dict[str, str], labels: Labels, source: str) -> Decision:
    def text(heading: str) -> str:
        return cells.get(plain_name(heading), "")

    def count(heading: str) -> int | None:
        return int(text(heading)[:9]) if text(heading).isdecimal() else None

    parts = labels.meant_by(text("part"))
    if text("part") and len(parts) != 1:
        raise InputError(f"{source}: {text('part')[:40]!r} is not the label of one part.")
    item = ReviewItem(
        id=tidy_id(text("id")),
        part="".join(parts),
        max=count("max"),
        row=count("row"),
        **{name: text(name) for name in ("name", "answer", "reason", "message", "key", "code")},
    )
    right_id = tidy_id(text("right id"))
    decision = Decision(
        item,
        score=_score(text("score"), source) if text("score") else None,
        corrected_answer=typed_text(text("corrected answer")),
        right_id=IGNORE if right_id.casefold() == IGNORE else right_id,
        comment=text("comment"),
        source=source,
    )
    _check(decision)
    return decision


def _score(text: str, source: str) -> Fraction:
    try:
        return Fraction(*exact_ratio(text.removeprefix("=")))
    except InputError as error:
        raise InputError(f"{source}: the score {text[:40]!r} {error}.") from None


def _check(decision: Decision) -> None:
    marks = decision.score is not None or decision.corrected_answer
    if decision.item.part and decision.right_id:
        fault = "this row is about one answer; give it a score or a corrected answer, not an id."
    elif not decision.item.part and (marks or not decision.item.code):
        fault = f"this row names no part, so it takes only a right id, or {IGNORE!r}."
    elif decision.score is not None and decision.corrected_answer:
        fault = "give a score or a corrected answer, not both."
    elif damaged := damage(decision.corrected_answer):
        fault = f"{damaged} Type an apostrophe before the corrected answer."
    else:
        return
    raise InputError(f"{decision.source}: {fault}")


def _ruling(decision: Decision) -> list[Cell]:
    score = "" if decision.score is None else str(decision.score)
    return [score, decision.corrected_answer, decision.right_id, decision.comment]


def review_table(
    waiting: Sequence[ReviewItem], applied: Sequence[Decision], lapsed: Sequence[Decision]
) -> list[list[Cell]]:
    """The open items, then every decision so far, so that the file is also their record."""
    unsettled = {decision.item.subject: decision for decision in applied}
    rows = [("open", item, unsettled.pop(item.subject, Decision(item))) for item in waiting]
    rows += [("decided", decision.item, decision) for decision in unsettled.values()]
    rows += [("not applied", decision.item, decision) for decision in lapsed]

    def line(state: str, about: Sequence[Cell], ruling: Sequence[Cell]) -> list[Cell]:
        return [state, *about[:4], *ruling, *about[4:]]  # the cells to fill in follow the answer

    added = list(dict.fromkeys(heading for *_, decision in rows for heading in decision.notes))
    table = [line("state", [*_ITEM_HEADINGS, *added], _DECISION_HEADINGS)]
    for state, item, decision in rows:
        notes = [decision.notes.get(heading, "") for heading in added]
        table.append(line(state, [*astuple(item), *notes], _ruling(decision)))
    return table

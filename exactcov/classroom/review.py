"""The review queue: what a person must decide, and the decisions that come back.

This is the file's layout. Which decisions apply is a matter for `decisions`.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from pathlib import Path
from typing import Literal

from exactcov.classroom.damage import damage, typed_text
from exactcov.classroom.identity_columns import (
    EMAILS,
    IDS,
    LOGINS,
    Spreadsheet,
    key,
    split_at_header,
    tidy_id,
)
from exactcov.classroom.record import file_digest
from exactcov.classroom.responses import Submission
from exactcov.errors import InputError
from exactcov.tables import Cell, Row, Table, exact_ratio, plain_name, read_table, stored_text
from exactcov.tutor.problem.worth import Marks, as_marks, shown

type Reason = Literal[
    "unreadable", "undecided", "spreadsheet", "unknown id", "conflicting id", "attempt", "row"
]

IGNORE = "ignore"  # as the right id: the row does not count
NOT_APPLIED = "not applied"
QUEUE_ENDING = "-review.xlsx"
UNKNOWN_SET = "unknown"  # the set code of a row from a queue that had none
_SET_HEADING = "set code"
_DECISION_HEADINGS = ("score", "corrected answer", "right id", "comment", "attempt order")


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
    max: Marks | None = None
    row: int | None = None
    code: str = ""  # the problem's id, or the submission's code

    @property
    def cells(self) -> list[Cell]:
        cells = (getattr(self, heading) for heading in _ITEM_HEADINGS)
        return [shown(cell) if isinstance(cell, Fraction) else cell for cell in cells]

    @property
    def subject(self) -> tuple[str, ...]:
        """What must be unchanged for a decision to apply."""
        if not self.part:
            return (self.code,) if self.code else (self.id.casefold(), "")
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
    order: int | None = None  # the row's place among its student's attempts
    set_code: str = ""  # empty in a table of overrides, which is for the set being marked
    state: str = ""
    source: str = ""  # the file and row, for messages
    notes: dict[str, str] = field(default_factory=dict)  # in columns that the instructor added
    borrowed: bool = False  # from another gradebook's queue, where it stays

    @property
    def ruling(self) -> list[str]:
        """The cells that the instructor fills in."""
        score, order = (
            "" if number is None else str(number) for number in (self.score, self.order)
        )
        return [score, self.corrected_answer, self.right_id, self.comment, order]

    @property
    def awards(self) -> bool:
        return self.score is not None or bool(self.corrected_answer)

    @property
    def is_blank(self) -> bool:
        return not any(self.ruling) and not (self.notes and self.item.code)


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


@dataclass(frozen=True, slots=True)
class Queue:
    """A review queue, or a table of overrides, as it was read."""

    path: Path
    digest: str  # of its bytes, to notice it being saved again
    table: Table
    rows: tuple[Decision, ...]  # those with nothing filled in too
    has_set_codes: bool


def review_path(gradebook: Path) -> Path:
    return gradebook.with_name(gradebook.stem + QUEUE_ENDING)


def read_queue(path: Path, encoding: str | None = None) -> Queue:
    """Read a review file, or a table with `id`, `part` and `score`."""
    before = file_digest(path)
    table = read_table(path, encoding=encoding, formulas=True)
    sheet = split_at_header(table)
    if not sheet.columns({plain_name(heading) for heading in _DECISION_HEADINGS}):
        raise InputError(f"{sheet.name} has no column 'score', 'corrected answer' or 'right id'.")
    who = sheet.columns(IDS) or sheet.columns(LOGINS | EMAILS)
    # A row that the instructor adds belongs to the set that the queue was last written for.
    stamps = [sheet.header.cell(column) for column in sheet.columns({plain_name(_SET_HEADING)})]
    is_queue = bool(stamps) or {"state", "code"} <= set(sheet.keys)
    stamp = re.search(r"\((\w+)\)", "".join(stamps))
    own_set = stamp[1] if stamp else UNKNOWN_SET if is_queue else ""
    rows = []
    for row in sheet.body:
        cells = {name: row.cell(i).removeprefix("'") for i, name in enumerate(sheet.keys)}
        cells["id"] = row.cell(who[0])
        decision = _decision(cells, f"{sheet.name}, row {row.number}")
        set_code = decision.set_code or own_set
        rows.append(replace(decision, notes=_notes(sheet, row), set_code=set_code))
    return Queue(path, before, table, tuple(rows), has_set_codes=bool(stamps))


def _notes(sheet: Spreadsheet, row: Row) -> dict[str, str]:
    ours = {"state", *IDS, *map(plain_name, (*_ITEM_HEADINGS, *_DECISION_HEADINGS, _SET_HEADING))}
    return {
        sheet.header.cell(column) or f"column {column + 1}": cell
        for column, cell in enumerate(row.cells)
        if cell and key(sheet.header.cell(column)) not in ours
    }


def _decision(cells: dict[str, str], source: str) -> Decision:
    def text(heading: str) -> str:
        return cells.get(plain_name(heading), "")

    def count(heading: str) -> int | None:
        return int(text(heading)[:9]) if text(heading).isdecimal() else None

    if text("attempt order") and count("attempt order") is None:
        raise InputError(f"{source}: the attempt order is a whole number, 1 for the earliest.")
    item = ReviewItem(
        id=tidy_id(text("id")),
        part=text("part"),
        max=_most(text("max")),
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
        order=count("attempt order"),
        set_code=text(_SET_HEADING),
        state=text("state"),
        source=source,
    )
    _check(decision)
    return decision


def _most(text: str) -> Marks | None:
    """The column only informs: a score is held to the marks of the set itself."""
    with suppress(InputError):
        return as_marks(Fraction(*exact_ratio(text)))
    return None


def _score(text: str, source: str) -> Fraction:
    try:
        return Fraction(*exact_ratio(text.removeprefix("=")))
    except InputError as error:
        raise InputError(f"{source}: the score {text[:40]!r} {error}.") from None


def _check(decision: Decision) -> None:
    item, places = decision.item, decision.right_id or decision.order is not None
    if item.part and places:
        fault = "this row is about one answer, so it takes a score or a corrected answer."
    elif not item.part and item.code and decision.awards:
        fault = f"this row names no part, so it takes only a right id, or {IGNORE!r}."
    elif not item.part and not item.code and (decision.awards or places):
        fault = "this row names no part, so it takes only a comment."
    elif decision.score is not None and decision.corrected_answer:
        fault = "give a score or a corrected answer, not both."
    elif damaged := damage(decision.corrected_answer):
        fault = f"{damaged} Type an apostrophe before the corrected answer."
    else:
        return
    raise InputError(f"{decision.source}: {fault}")


def review_table(
    waiting: Sequence[ReviewItem],
    applied: Sequence[Decision],
    lapsed: Sequence[Decision],
    set_code: str,
) -> list[list[Cell]]:
    """The open items, then every decision so far, so that the file is also their record."""
    unsettled = {decision.item.subject: decision for decision in applied}
    rows = [("open", item, unsettled.pop(item.subject, Decision(item))) for item in waiting]
    rows += [("decided", decision.item, decision) for decision in unsettled.values()]
    rows += [(NOT_APPLIED, decision.item, decision) for decision in lapsed]

    def line(state: str, about: Sequence[Cell], ruling: Sequence[Cell]) -> list[Cell]:
        return [state, *about[:4], *ruling, *about[4:]]  # the cells to fill in follow the answer

    added = list(dict.fromkeys(heading for *_, decision in rows for heading in decision.notes))
    headings = [*_ITEM_HEADINGS, f"{_SET_HEADING} ({set_code})", *added]
    table = [line("state", headings, _DECISION_HEADINGS)]
    for state, item, decision in rows:
        notes = [decision.notes.get(heading, "") for heading in added]
        about = [*item.cells, decision.set_code or set_code, *notes]
        table.append(line(state, about, decision.ruling))
    return table

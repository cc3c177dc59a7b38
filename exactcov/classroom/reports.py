"""Marks in words: feedback for each student, and a summary of the class."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from fractions import Fraction
from statistics import mean, median

from exactcov.classroom.gradebook import Gradebook, Mark, Result
from exactcov.classroom.layouts import attempt_counted
from exactcov.plurals import counted
from exactcov.render.direction import isolated
from exactcov.tutor import Part
from exactcov.tutor.problem.worth import shown

_SHORT_LIST = 5
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"  # part of a Persian or Indian spelling
_ISOLATES = "\N{FIRST STRONG ISOLATE}\N{POP DIRECTIONAL ISOLATE}"
_STANDING = r"Score: .* of \d+.*\.|Not submitted\.|Waiting for the instructor\.|No answers have .*"
_FEEDBACK_LINE = re.compile(rf"{_STANDING}|Attempt that counted: .*|  \d+[a-z]*: .*| {{6}}\S.*")


def feedback(book: Gradebook, result: Result, *, key: bool = False) -> str:
    """What one student is told, as plain text. It holds the right answers only if `key`."""
    name, student_id = _set_apart(result.student.name), _set_apart(result.id)
    lines = [book.title, f"{name} ({student_id})" if name else student_id]
    if result.score is None:
        return _text([*lines, _absence(book, result), *_comments(result)])
    so_far = " so far; the instructor has more to decide" if result.status == "review" else ""
    lines.append(f"Score: {shown(result.score)} of {shown(result.max)}{so_far}.")
    if result.attempts > 1:
        lines.append(f"Attempt that counted: {attempt_counted(book, result)}.")
    lines += _comments(result)
    for number, problem in enumerate(result.problems, 1):
        lines += ["", f"{number}. {problem.title}".rstrip()]
        for part in problem.parts:
            lines += _part_feedback(part, result.parts[part.label], key)
    return _text(lines)


def _absence(book: Gradebook, result: Result) -> str:
    if result.status == "review":
        return "Waiting for the instructor."
    if book.unplaced:
        return "No answers have been found under your id so far. Some have yet to be identified."
    return "Not submitted."


def _comments(result: Result) -> list[str]:
    return [f"From the instructor: {comment}" for comment in result.comments]


def is_feedback(text: str) -> bool:
    """Whether a file opens as ours do: a title, a student, and how they stand."""
    return any(re.fullmatch(_STANDING, line) for line in text.splitlines()[2:4])


def probably_written(saved: str, new: str) -> str | None:
    """Our own lines in a feedback file that no record describes, if it is about the same work."""
    old, current = saved.splitlines(), set(new.splitlines())
    answers = {line for line in old if line.startswith("      Your answer: ")}
    if not is_feedback(saved) or not answers or not answers <= current:
        return None
    return _text(line for line in old if line in current or _FEEDBACK_LINE.fullmatch(line))


def _part_feedback(part: Part, mark: Mark, key: bool) -> Iterator[str]:
    if mark.score is None:
        yield f"  {part.label}: waiting for the instructor"
    else:
        verdict = "decided by the instructor" if mark.overridden else mark.verdict
        yield f"  {part.label}: {shown(mark.score)} of {shown(mark.max)}, {verdict}"
    if mark.answer:
        yield f"      Your answer: {_clipped(mark.answer, 300)}"
    if mark.feedback and (mark.verdict != "correct" or mark.overridden):
        yield f"      {mark.feedback}"
    elif mark.comment:
        yield f"      {mark.comment}"
    if key and mark.verdict != "correct":
        yield f"      {'One' if part.kind == 'example' else 'The'} right answer: {part.answer}"


def scores(book: Gradebook) -> str:
    """A line for each student."""
    rows = [[r.id, r.student.name, _out_of(r), r.status] for r in book.students]
    return _text(_aligned([[_clipped(cell, 40) for cell in row] for row in rows]))


def _out_of(result: Result) -> str:
    return "" if result.score is None else f"{shown(result.score)}/{shown(result.max)}"


def summary(book: Gradebook, *, brief: bool = False, advice: Sequence[str] = ()) -> str:
    """How the class did, and what is left to do. `brief` keeps the head of each list."""
    sections = {
        "Hardest parts": _hardest_parts(book),
        "Commonest slips": _commonest_slips(book),
        "To review": _to_review(book),
        "Not submitted" + ", unless a row to review is theirs" * book.unplaced: [
            r.id for r in book.students if r.status == "not submitted"
        ],
        "Several attempts": [
            f"{_set_apart(r.id)}: {attempt_counted(book, r)}"
            for r in book.students
            if r.attempts > 1
        ],
    }
    lines = list(_overview(book))
    for heading, entries in sections.items():
        if entries:
            kept = entries[:_SHORT_LIST] if brief else entries
            more = [f"and {len(entries) - len(kept):,} more"] * (len(kept) < len(entries))
            lines += ["", heading, *(f"  {entry}" for entry in kept + more)]
    for paragraph in filter(None, (book.notes, advice)):
        lines += ["", *paragraph]
    return _text(lines)


def _overview(book: Gradebook) -> Iterator[str]:
    statuses = Counter(result.status for result in book.students)
    yield (
        f"{_set_apart(book.title)}: {statuses['marked']:,} marked, "
        f"{statuses['review']:,} under review, {statuses['not submitted']:,} not submitted."
    )
    if totals := [r.score or Fraction(0) for r in book.students if r.status == "marked"]:
        yield (
            f"Of {shown(book.students[0].max)} marks: mean {shown(round(mean(totals), 1))}, "
            f"median {shown(median(totals))}, from {shown(min(totals))} to {shown(max(totals))}."
        )
    credit = ", ".join(f"{name} {book.credit.share(name)}" for name in asdict(book.credit))
    yield f"The {book.attempt} attempt counts. Credit: {credit}."


def _hardest_parts(book: Gradebook) -> list[str]:
    ranked = []
    for problem in book.problems:
        for part in problem.parts:
            marks = [r.parts[part.label] for r in book.students if r.parts]
            earned = [mark.score for mark in marks if mark.score is not None]
            if earned and part.marks and (share := mean(earned) / part.marks) < 1:
                blank = sum(mark.verdict == "blank" and not mark.overridden for mark in marks)
                about = f"{problem.title or problem.family}: {part.name}"
                about += f" ({blank:,} blank)" if blank else ""
                ranked.append((share, [part.label, f"{int(100 * share)}% of its marks", about]))
    return _aligned([cells for _, cells in sorted(ranked, key=lambda entry: entry[0])])


def _commonest_slips(book: Gradebook) -> list[str]:
    slips = Counter(
        (label, mark.slip) for r in book.students for label, mark in r.parts.items() if mark.slip
    )
    return _aligned(
        [[label, counted(count, "student"), slip] for (label, slip), count in slips.most_common()]
    )


def _to_review(book: Gradebook) -> list[str]:
    return _aligned(
        [
            [
                _clipped(item.id, 30),
                item.part or f"row {item.row}",
                item.reason,
                _clipped(item.answer, 40) if item.part else _clipped(item.message, 70),
            ]
            for item in book.review
        ]
    )


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, width: int) -> str:
        return _set_apart(cell) + " " * (width - len(cell))

    return ["  ".join(map(padded, row, widths)).rstrip() for row in rows]


def _clipped(text: str, length: int) -> str:
    line = " ".join(_printable(text.replace("\n", "; ")).split())
    return line if len(line) <= length else f"{line[: length - 3]}..."


def _set_apart(text: str) -> str:
    return isolated(_printable(text))


def _printable(text: str, but: str = _JOINERS) -> str:
    """With no control character of a student's left to act on a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in but else " " for c in text)


def _text(lines: Iterable[str]) -> str:
    return "".join(_printable(line, _JOINERS + _ISOLATES) + "\n" for line in lines)

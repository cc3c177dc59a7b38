"""Which of a student's attempts came first or last, and when the file cannot say."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Literal

from exactcov.classroom.responses import Submission

type Attempt = Literal["latest", "first", "best"]

_DAY_AND_MONTH = re.compile(r"(?<![\d/.:-])(\d\d?)[-/.](\d\d?)[-/.]\d{2,4}")
_COUNT = re.compile(r"[0-9]{1,10}(\.[0-9]+)?")  # an attempt's number, or a spreadsheet's days


class Clock:
    """Orders attempts. 03/04 is read both ways, unless a date such as 13/04 settles the file's."""

    def __init__(self, times: Iterable[str]) -> None:
        pairs = [found.groups() for time in times if (found := _DAY_AND_MONTH.search(time))]
        day_first = any(int(first) > 12 for first, _ in pairs)
        month_first = any(int(second) > 12 for _, second in pairs)
        self._day_first = (day_first,) if day_first != month_first else (True, False)

    def candidates(self, attempts: Sequence[Submission], rule: Attempt) -> list[Submission]:
        """The attempts that may be the first, or the latest. The likeliest one leads."""
        ordered = list(attempts if rule == "first" else reversed(attempts))
        if len(ordered) == 1:
            return ordered
        possible = set()
        for day_first in self._day_first:
            moments = {attempt.row: _moment(attempt.time, day_first) for attempt in ordered}
            known = [moment for moment in moments.values() if moment is not None]
            extreme = (min if rule == "first" else max)(known, default=None)
            possible |= {row for row, moment in moments.items() if moment in (None, extreme)}
        return [attempt for attempt in ordered if attempt.row in possible]


def _moment(time: str, day_first: bool) -> float | None:
    from dateutil.parser import parse

    if _COUNT.fullmatch(time):
        return float(time)
    # In GMT+1 the forms mean an hour ahead; dateutil would take it, as POSIX does, for one behind.
    text = re.sub(r"(?:GMT|UTC)(?=[+-])", "", time[:100].replace("\u202f", " "))
    try:
        moment = parse(
            text,
            default=datetime(2000, 1, 1),
            dayfirst=day_first and bool(_DAY_AND_MONTH.search(text)),
            tzinfos=lambda name, offset: offset or 0,  # a file names only one zone
        )
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except ValueError, ArithmeticError:
        return None

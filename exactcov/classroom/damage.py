"""What spreadsheets do to answers, and how much of it can be undone."""

import re
from datetime import date, timedelta
from decimal import Decimal

from exactcov.claims.rounding import LEAST_DIGITS

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})(?:[a-z]*)\.?"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?"
_DATES = [
    re.compile(rf"{pattern}(?:[ t]{_CLOCK})?")
    for pattern in (
        r"(?P<year>(?:19|20)\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>(?:19|20)?\d\d)",
        rf"(?P<day>\d\d?)\.?[-/ ]{_MONTH}(?:[-/ ]\d{{2,4}})?",
        rf"{_MONTH}[-/ ](?P<day>\d{{1,4}})(?:,? \d{{4}})?",
    )
]
_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:\d+")
_STORED_NUMBER = re.compile(
    r"(?P<digits>-?[0-9]+(?:[.,](?P<decimals>[0-9]*[1-9]))?)(?P<power>[eE][-+][0-9]+)?"
)
_DAY_ZERO = date(1899, 12, 30)
_RECENT_SERIALS = range(43_831, 51_136)  # the years 2020 to 2039


def typed_text(cell: str) -> str:
    """What the student typed, without the marks that make a cell text or a formula.

    >>> typed_text("'-3/2"), typed_text("=4/3"), typed_text("-")
    ('-3/2', '4/3', '')
    """
    text = cell.removeprefix("'").strip()
    return "" if text in ("-", "–", "—") else text.removeprefix("=").strip() or text


def damage(answer: str) -> str | None:
    """A sentence if the answer is a spreadsheet's work rather than the student's.

    >>> damage("3-Apr")
    'A spreadsheet has made this answer a date; it may have been 4/3 or 3/4.'
    """
    if _ERROR.fullmatch(answer):
        return "A spreadsheet has replaced this answer with an error code."
    text = answer.casefold()
    if re.fullmatch(_CLOCK, text):
        return "A spreadsheet may have made this answer a time of day."
    for pattern in _DATES:
        if found := pattern.fullmatch(text):
            return f"A spreadsheet has made this answer a date; it may have been {_typed(found)}."
    return None


def serial_date(answer: str) -> str | None:
    """A sentence if the answer could be a recent date, shown as its count of days."""
    if not re.fullmatch(r"[0-9]{5}", answer) or int(answer) not in _RECENT_SERIALS:
        return None
    day = _DAY_ZERO + timedelta(int(answer))
    return (
        f"This may be a spreadsheet's number for the date {day}, "
        f"typed as {day.month}/{day.day} or {day.day}/{day.month}."
    )


def with_zeros(number: str) -> str | None:
    """A stored number as it may have been typed, if zeros would make it long enough for a rounding.

    >>> [with_zeros(number) for number in ("2.5", "-0,07", "1200", "1.6e-05", "2.51", "0.70")]
    ['2.50', '-0.0700', '1200.0', '1.60e-05', None, None]
    """
    if not (found := _STORED_NUMBER.fullmatch(number)):
        return None
    digits = Decimal(found["digits"].replace(",", "."))
    places = max(1, LEAST_DIGITS - 1 - digits.adjusted())
    if places <= len(found["decimals"] or ""):
        return None
    return f"{digits:.{places}f}{found['power'] or ''}"


def _typed(found: re.Match[str]) -> str:
    """The fractions that give this date, in one locale or another."""
    month = int(found["month"]) if found["month"].isdigit() else _MONTHS.index(found["month"]) + 1
    day = int(found["day"])
    readings = [f"{month}/{day}", f"{day}/{month}"]
    if day == 1 and (year := found.groupdict().get("year")):
        readings.append(f"{month}/{int(year[-2:])}")  # 4/81 becomes the first of April 1981
    return " or ".join(dict.fromkeys(readings))

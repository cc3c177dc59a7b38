"""Which of two timestamps is the earlier. One that is not understood in full settles nothing."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache

_HOUR, _DAY = 3_600, 86_400
_ANY_ZONE = 26 * _HOUR  # between the world's first clock and its last

_DATE = re.compile(
    r"(?<![\d:])(\d{4}|\d\d?) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d{4}|\d\d?)(?![\d:])[日일]?"
)
_CLOCK = re.compile(r"(?<![\d+-])(\d\d?)[:.](\d\d)(?:[:.](\d\d(?:[.,]\d+)?))?(?!\d)")
_OFFSET = re.compile(r"(?:gmt|utc)?([+-])(\d\d?)(?::?(\d\d))?$")
_NUMBER = re.compile(r"[0-9]{1,10}(\.[0-9]+)?")
_SERIALS = range(36_526, 73_051)  # a spreadsheet's days, from 2000 to 2099
_FILLERS = {"t", "at", "um", "uhr", "kl", "klo"}

_HALVES = "am/pm sa/ch vorm/nachm fm/em de/du dop/odp öö/ös pg/ptg"
_HALVES += " πμ/μμ ص/م 上午/下午 午前/午後 오전/오후"
_NOONS = {word: 12 * i for pair in _HALVES.split() for i, word in enumerate(pair.split("/"))}

# Hours ahead of a base. A name that several countries use is measured only against its own kin.
_HOURS_AHEAD: dict[str, dict[str, float]] = {
    "utc": {"utc": 0, "gmt": 0, "z": 0, "wet": 0, "west": 1, "wez": 0, "wesz": 1, "bst": 1}
    | {"cet": 1, "cest": 2, "mez": 1, "mesz": 2, "eet": 2, "eest": 3, "oez": 2, "oesz": 3}
    | {"msk": 3, "wat": 1, "cat": 2, "sast": 2, "eat": 3, "pkt": 5, "ict": 7, "wib": 7}
    | {"sgt": 8, "hkt": 8, "myt": 8, "awst": 8, "jst": 9, "kst": 9, "acst": 9.5, "acdt": 10.5}
    | {"aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13, "nst": -3.5, "ndt": -2.5, "brt": -3}
    | {"est": -5, "edt": -4, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "akst": -9, "akdt": -8}
    | {"hst": -10},
    "ast": {"ast": 0, "adt": 1},
    "cst": {"cst": 0, "cdt": 1},
    "ist": {"ist": 0, "idt": 1},
}
_ZONES = {name: (base, h) for base, kin in _HOURS_AHEAD.items() for name, h in kin.items()}

_READINGS = ("dmy", "mdy", "ymd")


@dataclass(frozen=True, slots=True)
class _Span:
    """The seconds that a timestamp may mean: `09:30` is a whole minute, a date a whole day."""

    base: str  # the zone that they are counted in; empty if none is named
    start: float
    length: float

    def precedes(self, other: _Span) -> bool:
        slack = 0 if self.base == other.base else _ANY_ZONE
        return self.start < other.start and self.start + self.length + slack <= other.start


class Clock:
    """Compares a file's times. 03/04 is read both ways, unless a date such as 13/04 settles it.

    >>> Clock([]).precedes("2026/11/01 1:30:00 AM EDT", "2026/11/01 1:10:00 AM EST")
    True
    """

    def __init__(self, times: Iterable[str], *, numbered: bool = False) -> None:
        self._numbered = numbered  # the "times" count attempts: 1, 2, 3
        self._readings = _readings({found.groups() for t in times if (found := _DATE.search(t))})
        self._span = cache(_span)

    def precedes(self, first: str, second: str) -> bool:
        """Whether the first is surely the earlier."""
        if self._numbered and _NUMBER.fullmatch(first) and _NUMBER.fullmatch(second):
            return float(first) < float(second)
        spans = ((self._span(first, way), self._span(second, way)) for way in self._readings)
        return all(a and b and a.precedes(b) for a, b in spans)


def _readings(dates: set[tuple[str, ...]]) -> list[str]:
    """The orders of day, month and year in which all of a file's dates make sense."""
    spreads = {}
    for reading in _READINGS:
        days = [day for fields in dates if (day := _day(fields, reading))]
        if days and len(days) == len(dates):
            spreads[reading] = (max(days) - min(days)).days
    within_a_year = [reading for reading, spread in spreads.items() if spread <= 366]
    return within_a_year or list(spreads or _READINGS)


def _day(fields: tuple[str, ...], reading: str) -> date | None:
    named = dict(zip("ymd" if len(fields[0]) == 4 else reading, fields, strict=True))
    year = int(named["y"]) + (2000 if len(named["y"]) < 4 else 0)
    with suppress(ValueError):
        return date(year, int(named["m"]), int(named["d"]))
    return None


def _span(time: str, reading: str) -> _Span | None:
    if _NUMBER.fullmatch(time):
        return _counted(float(time))
    text = " ".join(time[:100].lower().replace("−", "-").split())
    dated, text = _taken(_DATE, text)
    clock, text = _taken(_CLOCK, text)
    offset, text = _taken(_OFFSET, text) if clock else (None, text)
    words = re.sub(r"\b(\w)\. ?(\w)\b\.?", r"\1\2", text).replace(",", " ").split()  # "p. m."
    words = [word for each in words if (word := each.strip(".()-")) and word not in _FILLERS]
    noons = [_NOONS[word] for word in words if word in _NOONS]
    zones = [_ZONES[word] for word in words if word in _ZONES]
    if offset:
        hours = int(offset[2]) + int(offset[3] or 0) / 60
        zones.append(("utc", -hours if offset[1] == "-" else hours))
    rest = " ".join(word for word in words if word not in _NOONS and word not in _ZONES)
    if dated:
        day = _day(dated.groups(), reading)
        day = day and _spelt_day(f"{rest} {day}") if rest else day
    else:
        day = _spelt_day(rest)
    within = _time_of_day(clock, noons)
    if not day or not within or len(zones) > 1:
        return None
    base, ahead = zones[0] if zones else ("", 0)
    return _Span(base, day.toordinal() * _DAY + within[0] - ahead * _HOUR, within[1])


def _taken(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    return pattern.search(text), pattern.sub(" ", text, count=1).strip()


def _counted(number: float) -> _Span | None:
    """A time stored as a spreadsheet's days, or as Unix's seconds."""
    if int(number) in _SERIALS:
        start = (date(1899, 12, 30).toordinal() + number) * _DAY
        return _Span("", start, _DAY if number.is_integer() else 0)
    if number >= 10**9:
        return _Span("utc", date(1970, 1, 1).toordinal() * _DAY + number, 0)
    return None


def _spelt_day(text: str) -> date | None:
    """A date with an English month or weekday. Two defaults show up a field that it lacks."""
    from dateutil.parser import parse

    defaults = (datetime(2000, 1, 1, 1), datetime(2004, 3, 3, 3))
    with suppress(ValueError, ArithmeticError):
        first, second = (parse(text, default=default, ignoretz=True) for default in defaults)
        if first.date() == second.date() and first.hour != second.hour:
            return first.date()
    return None


def _time_of_day(clock: re.Match[str] | None, noons: list[int]) -> tuple[float, float] | None:
    """Seconds since midnight, and for how many the clock shows the same."""
    if not clock:
        return None if noons else (0, _DAY)
    hour, minute, second = int(clock[1]), int(clock[2]), float((clock[3] or "0").replace(",", "."))
    if hour > (12 if noons else 23) or minute > 59 or second >= 61 or len(noons) > 1:
        return None
    hour = hour % 12 + noons[0] if noons else hour
    return hour * _HOUR + minute * 60 + second, 0 if clock[3] else 60

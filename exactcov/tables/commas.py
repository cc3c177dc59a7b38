"""Commas and spaces that could either separate two numbers or stand inside one."""

import re
from itertools import dropwhile

from exactcov.errors import InputError
from exactcov.tables.numbers import is_number
from exactcov.tables.options import option, two_ways
from exactcov.tables.reading import Table

_TWO_HEADINGS = re.compile(r".*,\S.*|[^\W\d]\d?, +[^\W\d]\d?")  # unlike `length, cm`
_TORN = re.compile(r"(^|,)\d+[;\t]|[;\t] ?[-+−]?\d+,\d")
_LAST_PAIR = re.compile(r"[^,]+(,.*)?,[-−]?\d+,\d+")
_THOUSANDS = re.compile(r"-?\d{1,3}( \d{3})+(\.\d+)?")


def refuse_unclear_separator(table: Table) -> None:
    """Stop if the separator that was found may have cut numbers in two, or run several together."""
    lines = [line.strip() for line in table.first_lines if line.strip()]
    listed = list(dropwhile(lambda line: not is_number(line), lines))
    above, last = lines[: len(lines) - len(listed)], lines[len(lines) // 2 :]
    if listed and all(map(_THOUSANDS.fullmatch, listed)) and (not above or " " in above[-1]):
        raise _unclear(table, listed[0], "space", "none")
    if table.separator != ",":
        return
    if 2 * sum(bool(_TORN.search(line)) for line in last) > len(last):
        raise _unclear(table, last[-1], "comma", "semicolon" if ";" in last[-1] else "tab")
    if not (above and _TWO_HEADINGS.fullmatch(above[-1])) and _may_be_one_column(listed):
        raise _unclear(table, next(line for line in listed if "," in line), "comma", "none")


def may_end_in_decimals(table: Table) -> bool:
    """Whether rows such as `oak,1,5` may hold one cell fewer than they seem to."""
    last = [
        line.strip() for line in table.first_lines[len(table.first_lines) // 2 :] if line.strip()
    ]
    return bool(last) and all(_LAST_PAIR.fullmatch(line[-200:]) for line in last)


def _may_be_one_column(lines: list[str]) -> bool:
    pairs = [line.split(",") for line in lines if "," in line]
    if not pairs or not all(len(pair) == 2 and is_number(",".join(pair)) for pair in pairs):
        return False
    wholes, decimals = map(set, zip(*pairs, strict=True))
    is_varied = len(wholes) > 3 and len(decimals) > 4 and any(d[-1:] not in "05" for d in decimals)
    if len(pairs) < len(lines) or not is_varied or not all(map(str.isdecimal, decimals)):
        return True
    # Across several units, measurements take every digit for their tenths.
    tenths = [int(d[0]) for d in decimals]
    return ((max(tenths) - min(tenths) + 1) / 10) ** len(pairs) > 1e-4


def _unclear(table: Table, line: str, separator: str, other: str) -> InputError:
    marked = "decimals" if separator == "comma" else "thousands"
    number = next(i for i, text in enumerate(table.first_lines, 1) if text.strip() == line)
    return two_ways(
        f"{table.name}, row {number}: in {line[:40]!r}, it is unclear whether {separator}s "
        f"separate the cells or mark {marked}.",
        ("If they separate cells", option(separator=separator)),
        (f"If they mark {marked}", option(separator=other)),
    )

"""The columns that say who a row is about, found by their headings in rosters and responses."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from exactcov.errors import InputError, require_type, unknown_name
from exactcov.tables import Row, Table, plain_name

IDS = {"id", "studentid", "studentnumber", "studentno", "studentnr", "studentidnumber", "sid"}
IDS |= {"idnumber", "idno", "sisuserid", "sisid", "userid", "universityid", "studentcode"}
IDS |= {"matriculationnumber", "matricno", "matrikelnummer", "registrationnumber", "regno"}
IDS |= {"rollnumber", "rollno", "candidatenumber", "orgdefinedid"}
LOGINS = {"username", "login", "loginid", "sisloginid", "netid"}
EMAILS = {"email", "emailaddress", "mail", "studentemail", "universityemail"}
NAMES = {"name", "fullname", "studentname", "student"}
FIRST_NAMES = {"firstname", "firstnames", "givenname", "givennames", "forename", "first"}
LAST_NAMES = {"lastname", "surname", "familyname", "last"}
SCORING = "[score]"  # the key of a column in which a form keeps its own marks

_ROWS_SEARCHED = 50
_HEADINGS_LISTED = 12
_ASKING = re.compile(r"^(q?\d+)?(please)?(enter|type|whatis)?(your)?")
_MOMENT = re.compile(r"\d+[-/.]\d+[-/.]\d+\D+\d+[:.]\d\d")
_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+")
_BRACKETED = re.compile(r"(.*\S)\s*\[([^\[\]]+)\]", re.DOTALL)
_ASIDE = re.compile(r"(?<=\w)\s*[(\[].*")


@dataclass(frozen=True, slots=True)
class Spreadsheet:
    """A table split at its header."""

    name: str
    header: Row
    keys: tuple[str, ...]  # each heading as `key` spells it
    body: tuple[Row, ...]

    def columns(self, keys: Collection[str]) -> list[int]:
        return [column for column, key in enumerate(self.keys) if key in keys]

    def column(self, keys: Collection[str]) -> int | None:
        """The first such column that is not empty."""
        return next(filter(self.is_filled, self.columns(keys)), None)

    def is_filled(self, column: int) -> bool:
        return any(row.cell(column) for row in self.body)

    def describe(self, column: int) -> str:
        return repr(self.header.cell(column)[:60])

    def not_used(self, columns: Sequence[int]) -> str:
        listed = ", ".join(map(self.describe, columns[:_HEADINGS_LISTED]))
        more = len(columns) - _HEADINGS_LISTED
        return f"Columns not used: {listed}{f' and {more:,} more' if more > 0 else ''}."

    def named(self, heading: str) -> int:
        """The one column with this heading."""
        require_type(heading, str, "A column is named by its heading")
        wanted = plain_name(heading)
        found = [i for i, cell in enumerate(self.header.cells) if plain_name(cell) == wanted]
        if not found:
            raise InputError(f"{self.name}: {unknown_name('column', heading, self.header.cells)}")
        if len(found) > 1:
            raise InputError(f"{self.name} has {len(found)} columns named {heading!r}; keep one.")
        return found[0]

    def holds_times(self, column: int) -> bool:
        return bool(self.body) and all(_MOMENT.match(row.cell(column)) for row in self.body[:3])

    def holds_addresses(self, column: int) -> bool:
        return any(_ADDRESS.fullmatch(row.cell(column)) for row in self.body)

    def is_microsoft_form(self) -> bool:
        """In any language, its files start with a response's number and two times."""
        starts_so = self.keys[0] == "id" and self.holds_times(1) and self.holds_times(2)
        return starts_so or {"starttime", "completiontime", "email"} <= set(self.keys)

    def id_columns(self) -> list[int]:
        """The columns headed like an id, less the one in which Microsoft Forms counts responses."""
        counter = self.columns({"id"})[:1] if self.is_microsoft_form() else []
        return [column for column in self.columns(IDS) if column not in counter]

    def only_id(self, candidates: list[int]) -> int | None:
        """The id column among these. Empty ones and copies do not count."""
        filled = [column for column in candidates if self.is_filled(column)]
        if len({tuple(row.cell(column) for row in self.body) for column in filled}) > 1:
            headings = " and ".join(map(self.describe, filled))
            raise InputError(
                f"{self.name}: the columns {headings} could each be the student's id. "
                "Choose one with --id-column."
            )
        return filled[0] if filled else None


def key(heading: str) -> str:
    """What a heading asks for, without a form's politeness.

    >>> key("1. What is your Student ID? "), key("E-mail (university)")
    ('studentid', 'email')
    """
    return _ASKING.sub("", plain_name(_ASIDE.sub("", heading)))


def split_at_header(table: Table, id_column: str | None = None) -> Spreadsheet:
    """Find the header, under any title: an early row that names an id column."""
    require_type(id_column, str | None, "id_column is the heading of a column")
    identifying = IDS | LOGINS | EMAILS | ({key(id_column)} if id_column else set())
    early = table.rows[:_ROWS_SEARCHED]
    named = [
        row
        for row in early
        if any(key(cell) in identifying for cell in row.cells)
        and not any(map(_ADDRESS.fullmatch, row.cells))  # a caption such as `Email, me@x.edu`
    ]
    if not named:
        if id_column:
            cells = (cell for row in early[:5] for cell in row.cells)
            raise InputError(f"{table.name}: {unknown_name('column', id_column, cells)}")
        found = ", ".join(repr(cell[:30]) for cell in early[0].cells[:8])
        raise InputError(
            f"{table.name} has no column of student ids; row {early[0].number} holds {found}. "
            "Head one column 'id', or name it with --id-column. If it has one, remove the title "
            "above it, whose commas may have passed for separators."
        )
    # A student's answer may happen to read "id", so a later row must be clearly fuller to win.
    header = next((row for row in named if len(row.cells) > 2), named[0])
    body = (r for r in table.rows if r.number > header.number and r.cells != header.cells)
    scoring = _scoring_columns(header.cells)
    keys = (SCORING if i in scoring else key(cell) for i, cell in enumerate(header.cells))
    return Spreadsheet(table.name, header, tuple(keys), tuple(body))


def _scoring_columns(cells: Sequence[str]) -> set[int]:
    """A Google Forms quiz follows each question Q with `Q [Score]` and `Q [Feedback]`.

    The two words are translated, so the pair is also known by its place.

    >>> sorted(_scoring_columns(["Name", "Name [Punktzahl]", "Name [Feedback]", "1a [exact]"]))
    [1, 2]
    """
    split = {i: found for i, cell in enumerate(cells) if (found := _BRACKETED.fullmatch(cell))}
    scoring = {i for i, found in split.items() if found[2].casefold() in ("score", "feedback")}
    for i, cell in enumerate(cells):
        if all(j in split and split[j][1] == cell for j in (i + 1, i + 2)):
            scoring |= {i + 1, i + 2}
    return scoring


def tidy_id(cell: str) -> str:
    """An id without what spreadsheets add to it.

    >>> tidy_id("'00123"), tidy_id('="00123"'), tidy_id("123.0")
    ('00123', '00123', '123')
    """
    text = re.sub("[\u200b\u200e\u200f\ufeff]", "", cell).removeprefix("'").strip()
    wrapped = re.fullmatch(r'="(.*)"|([0-9]+)\.0+', text)
    return (wrapped[1] or wrapped[2] or "") if wrapped else text


def has_lost_digits(student_id: str) -> bool:
    """Whether a spreadsheet has shortened a long id to something like 1.23E+11."""
    return bool(re.fullmatch(r"[0-9]([.,][0-9]+)?[eE]\+[0-9]+", student_id))

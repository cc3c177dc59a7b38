"""Which columns are variables and which holds the groups, where the caller has not said."""

import re
from collections import Counter
from dataclasses import dataclass

from exactcov.errors import InputError
from exactcov.tables import codes
from exactcov.tables.columns import Column, Variable, listed, typed_name
from exactcov.tables.numbers import is_number
from exactcov.tables.options import option, two_ways
from exactcov.tables.reading import plain_name

# These headings decide what a column is.
_GROUP = re.compile(
    r"(groups?|class|label|cluster|species|component)(id|no|nr|num|number|code|name|label|index)?"
)
_ID = re.compile(r"(?i:(^|[\W_])id$|^id[\W_])|[a-z]I[dD]$")
_INDEX = re.compile(r"|unnamed0\d?|index|row(s|names?|number)?|obs(ervation)?|subject|participant")
_COUNTER = re.compile(r"no|nr|case|sample|number")  # but NO is a gas, and a number may be a count
_REMARK = re.compile(r"(notes?|remarks?|comments?)\d*")
# These words in a heading, over whole numbers, are only cause to ask.
_CLASS_WORDS = re.compile(
    r"gr(ou)?p|class|label|cluster|species|target|treat(ment)?|trt|cond(ition)?|cat(egory)?|type"
    r"|kind|sex|gender|batch|block|site|cohort|variety|cultivar|gruppe|groupe|grupp?o|klasse"
    r"|clas+e|espe[cz]i?e|группа|класс"
)
_ID_WORDS = re.compile(
    r"(patient|student|person|pupil|specimen|animal|plant|record|serial|item|subj)(id)?|id|code|key"
    r"|idx|tag|ring|barcode|\w*nummer|numero|номер"
)
# Under these, whole numbers are measurements even if they run 58, 59, 60, ...
_QUANTITY = re.compile(
    r"age|height|weight|mass|length|width|depth|distance|speed|temp(erature)?|income|salary|price"
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?[-/.]\w{1,3}[-/.]\d{2,4}.*")

_MOST_NAMED = 60  # more variables than can be fitted
_CLASSES, _IDS = "class numbers", "row numbers or ids"


@dataclass(frozen=True, slots=True)
class Roles:
    """The plain reading of a table's columns."""

    source: str
    present: list[Column]
    used: list[Column]
    labels: Column | None

    @classmethod
    def of(cls, source: str, present: list[Column], labels: Column | None, headed: bool) -> Roles:
        others = [column for column in present if column is not labels]
        numeric = [c for c in others if not (headed and _is_identifier(c)) and c.is_numeric()]
        if not numeric:
            raise InputError(
                f"{source} has no column of measurements, only labels, ids or row numbers. "
                "Name the variables with --columns (columns=)."
            )
        roles = cls(source, present, numeric, labels)
        labels = labels or roles._evident_groups()
        return cls(source, present, [c for c in numeric if c is not labels], labels)

    def refuse_doubts(self, variables: tuple[Variable, ...]) -> None:
        """Stop at a variable that may be a code, and at a column left out that may be groups."""
        doubts: dict[Column, str] = {}
        for column, variable in zip(self.used, variables, strict=True):
            others = [other for other in variables if other is not variable]
            if others and (doubt := _doubt(column, variable, others)):
                doubts[column] = doubt
        if doubts:
            raise self._codes_or_variables(doubts)
        if not self.labels or len(set(self.labels.cells)) == 1:
            unused = (c for c in self.present if c not in self.used)
            if possible := [column for column in unused if _may_hold_labels(column)]:
                raise self._groups_or_not(possible)

    def _evident_groups(self) -> Column | None:
        named = [c for c in self.present if _names_groups(c) and self.used != [c]]
        found = named or [c for c in self.present if c not in self.used and _holds_labels(c)]
        found = [column for column in found if len(set(column.cells)) > 1] or found
        if len(found) > 1:
            raise self._groups_or_not(found)
        return found[0] if found else None

    def _groups_or_not(self, found: list[Column]) -> InputError:
        measured = [column for column in self.used if column not in found]
        which = f"columns {listed(found)} could each" if found[1:] else f"column {found[0]} could"
        return two_ways(
            f"{self.source}: {which} hold the groups.",
            *((f"If {column} does", self._options(None, column)) for column in found[:5]),
            ("If there is a single group", self._options(measured, None)),
        )

    def _codes_or_variables(self, doubts: dict[Column, str]) -> InputError:
        measured = [column for column in self.used if column not in doubts] or self.used[-1:]
        groups = [c for c, doubt in doubts.items() if doubt == _CLASSES and c not in measured]
        found = "; ".join(f"column {column} may hold {doubt}" for column, doubt in doubts.items())
        return two_ways(
            f"{self.source}: {found}.",
            *((f"If {c} gives the groups", self._options(measured, c)) for c in groups[:3]),
            (
                f"To leave {'them' if len(doubts) > 1 else 'it'} out",
                self._options(measured, self.labels),
            ),
            ("If they are measurements", self._options(self.used, self.labels)),
        )

    def _options(self, variables: list[Column] | None, labels: Column | None) -> str:
        values: dict[str, str | list[str]] = {}
        if labels:
            values["labels"] = typed_name(self.present, labels)
        if variables is not None:
            values["columns"] = [typed_name(self.present, c) for c in variables[:_MOST_NAMED]]
        return option(**values)


def _doubt(column: Column, variable: Variable, others: list[Variable]) -> str | None:
    words = [plain_name(w) for w in re.split(r"[\W_]+|(?<=[a-z])(?=[A-Z])", column.heading) if w]
    if codes.numbers_classes(variable, others):
        return _CLASSES
    is_quantity = any(map(_QUANTITY.fullmatch, words))
    if _ID.search(column.heading) or (not is_quantity and codes.numbers_rows(variable, others)):
        return _IDS
    if variable.denominator > 1:
        return None
    if _recur(column) and any(map(_CLASS_WORDS.fullmatch, words[-1:])):
        return _CLASSES
    key = plain_name(column.heading)
    named = key and (_INDEX.fullmatch(key) or _COUNTER.fullmatch(key) or _GROUP.fullmatch(key))
    numbered = any(_ID_WORDS.fullmatch(word) or word in ("no", "nr") for word in words[-1:])
    padded = any(re.match(r"0\d+$", cell) for cell in column.cells[:1000])
    return (_CLASSES if _recur(column) else _IDS) if named or numbered or padded else None


def _is_identifier(column: Column) -> bool:
    """Whether the heading says so, and the cells agree: an inner diameter is headed ID too."""
    if _ID.search(column.heading):
        return not any(re.fullmatch(r"\d+[.,]0*[1-9]\d*", cell) for cell in column.cells)
    key = plain_name(column.heading)
    if not (_INDEX.fullmatch(key) or _COUNTER.fullmatch(key)):
        return False
    numbers = [cell for cell in column.cells if cell.isdecimal() or is_number(cell)]
    if not numbers or not all(cell.isdecimal() and len(cell) < 20 for cell in numbers):
        return False
    values = list(map(int, numbers))
    if _COUNTER.fullmatch(key) or (not key and column.position > 1):
        return codes.counts_up(values) or sorted(values) == list(range(1, len(values) + 1))
    return not key or codes.counts_up(values) or len(set(values)) == len(values)


def _recur(column: Column) -> bool:
    """Whether at least half of the filled cells have a twin, as labels do and names do not."""
    sizes = Counter(filter(None, column.cells))
    return 0 < sizes.total() <= 2 * sum(size for size in sizes.values() if size > 1)


def _names_groups(column: Column) -> bool:
    """A column headed `label` may name each observation, and a `component` may be measured."""
    if not _GROUP.fullmatch(plain_name(column.heading)):
        return False
    return len(column.cells) < 4 or _recur(column)


def _holds_labels(column: Column) -> bool:
    key = plain_name(column.heading)
    is_full = 2 * column.cells.count("") < len(column.cells)
    is_other = _ID.search(column.heading) or _REMARK.fullmatch(key) or key == "date"
    is_text = not (_DATE.fullmatch(column.cells[0]) or is_number(column.cells[0]))
    return is_full and is_text and not is_other and _recur(column)


def _may_hold_labels(column: Column) -> bool:
    """Ids or dates that recur, or labels written once at the top of each block."""
    cells = column.cells
    if _REMARK.fullmatch(plain_name(column.heading)) or len(set(cells)) == 1:
        return False
    if "" in cells and cells[0] and len(cells) - cells.count("") > 1:
        return 2 * cells.count("") >= len(cells) or _recur(column)
    if all(cell.isdecimal() and len(cell) < 20 for cell in cells) and _is_index(column):
        return False
    return _recur(column)


def _is_index(column: Column) -> bool:
    """The row numbers of data frames that were stacked."""
    return not _ID.search(column.heading) and codes.counts_up(list(map(int, column.cells)))

"""Which part a heading means: `1a`, `Q1a`, `1(a)`, `1 a. Volume`, or `Q1` for a lone part."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from exactcov.classroom.identity_columns import Spreadsheet
from exactcov.errors import InputError
from exactcov.problems import Problem
from exactcov.tables import plain_name

_NUMBER = re.compile(
    r"\W*(?:(?:question|problem|exercise|answer|part|task|ex|no|q|p)[\W_]*)?"
    r"0*(?P<number>\d{1,6})(?!\d|\.\d)(?P<rest>.*)",
    re.DOTALL,
)
# After "1. " a bare letter may be the word "a" or "I", opening the title of problem 1.
_LETTER = re.compile(r"(?!\W+\s[ai] \w)[\W_]*(?:part[\W_]*)?(?P<letter>[a-z])(?![^\W_]|['’-]\w)")


class Labels:
    """The part labels of a sheet."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        parts = [part for problem in problems for part in problem.parts]
        uses = Counter(plain_name(part.name) for part in parts)
        self.of_problem = {n: [part.label for part in p.parts] for n, p in enumerate(problems, 1)}
        self.spellings = {
            plain_name(p.name): p.label for p in parts if uses[plain_name(p.name)] == 1
        }
        if len(problems) == 1:
            self.spellings |= {part.label.lstrip("0123456789"): part.label for part in parts}
        self.spellings |= {plain_name(part.label): part.label for part in parts}

    def meant_by(self, heading: str) -> list[str]:
        """The part that a heading names, or every part of the problem that it names."""
        text = heading.casefold()
        if label := self.spellings.get(plain_name(text)):
            return [label]
        numbered = _NUMBER.match(text)
        if not numbered:
            return []
        labels = self.of_problem.get(int(numbered["number"]), [])
        lettered = _LETTER.match(numbered["rest"])
        if not lettered:
            return [] if numbered["rest"][:1].isalnum() else labels
        named = [label for label in labels if label == numbered["number"] + lettered["letter"]]
        symbol = len(labels) == 1 and re.match(r"\W+\s[a-z] ", numbered["rest"])  # "2. S is..."
        return labels if symbol else named

    def columns(self, sheet: Spreadsheet, candidates: list[int]) -> dict[str, int]:
        """The column of each part that has one."""
        meant = {column: self.meant_by(sheet.header.cell(column)) for column in candidates}
        found = defaultdict(list)
        for column, labels in meant.items():
            if len(labels) == 1:
                found[labels[0]].append(column)
        for column, labels in meant.items():
            if len(labels) > 1 and found.keys().isdisjoint(labels):
                raise InputError(
                    f"{sheet.name}: the column {sheet.describe(column)} names a whole problem. "
                    f"Give each of its parts a column: {', '.join(labels)}."
                )
        if not found:
            example = ", ".join(label for n in (1, 2) for label in self.of_problem.get(n, []))
            raise InputError(
                f"{sheet.name} has no column for any part of the set. Start each heading with its "
                f"part's label ({example}); --template writes such a file."
            )
        return {label: _only(sheet, label, columns) for label, columns in found.items()}


def _only(sheet: Spreadsheet, label: str, columns: list[int]) -> int:
    """Of several columns for one part, the one in use: a form keeps those of deleted questions."""
    filled = [column for column in columns if sheet.is_filled(column)] or columns[:1]
    answers = [c for c in filled if not re.search("working|comment|explain", sheet.keys[c])]
    if len(answers or filled) > 1:
        raise InputError(
            f"{sheet.name}: the columns {' and '.join(map(sheet.describe, filled))} "
            f"could each hold part {label}. Rename all but one."
        )
    return (answers or filled)[0]

"""Working out as much of a result as the checker can follow.

Each value that it can prove is a part of the problem. One that has no formula, or whose proof is
past the work limit, is quoted from the engine after the parts, and so has no tick.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass

from flint import fmpq

from exactcov.analysis.report import value_chain
from exactcov.author import Sheet
from exactcov.calculator.own_sheet import DIGITS, UNCHECKABLE, OwnSheet
from exactcov.claims import collapsed, entries
from exactcov.errors import TooLarge, VerificationError
from exactcov.exact import Matrix, Value, contains, unfolded, work_limit
from exactcov.notation import to_text
from exactcov.problems import Problem
from exactcov.tutor import verify
from exactcov.writing import IN_DECIMALS

QUOTED = (
    "These results are the engine's alone, and have no tick. Their digits are certified, but they "
    "could not be checked again here: they have no simple formula, or the proof is too long."
)

type Writer = Callable[[Sheet], None]


@dataclass(frozen=True, eq=False)
class Section:
    """What `write` puts on the sheet. If that cannot be checked, the `value` is quoted."""

    write: Writer
    symbol: str = ""
    value: Value | None = None
    meaning: str = ""  # the words before the quotation


@dataclass(frozen=True)
class Plan:
    name: str
    title: str
    topic: str
    data: Sequence[Matrix]
    opening: Writer
    sections: Sequence[Section]
    conclusion: str

    def problem(self) -> Problem:
        return copy_context().run(self._verified)

    def _verified(self) -> Problem:
        IN_DECIMALS.set(_are_measured(self.data))
        kept = [s for s in self.sections if s.value is None or has_formula(s.value)]
        while True:
            sheet, owners, unwritten = self._draft(kept)
            if unwritten:
                kept.remove(unwritten)
                continue
            problem = sheet.bound(
                self._assembled(sheet, [s for s in self.sections if s not in kept])
            )
            failures = verify(problem)
            if not failures:
                return problem
            for failure in failures:
                if failure.refuted:
                    raise VerificationError(f"{failure} This is a fault in exactcov.")
            if not kept:
                raise TooLarge(f"These numbers are too long to work with. {failures[0].message}")
            unproved = {owners.get(failure.where, kept[0]) for failure in failures}
            kept = [section for section in kept if section not in unproved]

    def _draft(self, kept: list[Section]) -> tuple[Sheet, dict[str, Section], Section | None]:
        """The sheet, the section of each place on it, and the first that could not be written."""
        sheet = OwnSheet()
        self.opening(sheet)
        owners: dict[str, Section] = {}
        for section in kept:
            before = set(sheet.lines)
            try:
                with work_limit():
                    section.write(sheet)
            except UNCHECKABLE:
                return sheet, owners, section
            owners |= dict.fromkeys(sheet.lines.keys() - before, section)
        return sheet, owners, None

    def _assembled(self, sheet: Sheet, unchecked: list[Section]) -> Problem:
        quoted = [quotation(s.meaning, s.symbol, s.value) for s in unchecked if s.value is not None]
        return Problem(
            id=self.name,
            family=self.name,
            title=self.title,
            topic=self.topic,
            prompt="\n\n".join(sheet.paragraphs),
            givens=sheet.givens,
            unknowns=sheet.unknowns,
            parts=sheet.parts,
            steps=tuple(sheet.steps),
            pictures=tuple(sheet.pictures),
            conclusion="\n\n".join([self.conclusion, *[QUOTED] * bool(quoted), *quoted]),
        )


def has_formula(value: Value) -> bool:
    with suppress(*UNCHECKABLE), work_limit():
        return not any(contains(unfolded(x), "root", "enclosed", "held") for x in entries(value))
    return False


def quotation(meaning: str, symbol: str, value: Value) -> str:
    """Prose that displays a value and claims nothing."""
    value = collapsed(value) if isinstance(value, Matrix) else value
    shown = tuple(value.entries()) if isinstance(value, Matrix) and value.shape[1] == 1 else value
    return f"{meaning}\n\n$?{to_text(value_chain(symbol, shown, DIGITS))}$".lstrip()


def verbatim(*sentences: str | None) -> str:
    """Sentences that may hold a user's labels, made safe to use as prose with holes."""
    return " ".join(filter(None, sentences)).replace("$", r"\$").replace("{", "(").replace("}", ")")


def _are_measured(data: Sequence[Matrix]) -> bool:
    """Whether the numbers are decimals, rather than halves and quarters or other fractions."""
    numbers = [x for matrix in data for x in matrix.entries()]
    sizes = [int(x.q) for x in numbers if isinstance(x, fmpq)]
    decimals = [size for size in sizes if 10 ** size.bit_length() % size == 0]
    return len(decimals) == len(numbers) and any(size % 5 == 0 or size > 20 for size in decimals)

"""Working out as much of a result as the checker can follow.

Each value is a part of the problem, proved equal to the engine's or, failing that, enclosed by the
checker for itself. One that is past even that is quoted after the parts, and so has no tick.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass

from flint import fmpq

from exactcov.analysis.report import value_chain
from exactcov.calculator.own_sheet import DIGITS, UNCHECKABLE, OwnSheet
from exactcov.claims import collapsed, entries, has_symbols
from exactcov.errors import TooLarge, VerificationError
from exactcov.exact import Matrix, Value, contains, symbols_in, unfolded, work_limit
from exactcov.notation import to_text
from exactcov.problems import Problem
from exactcov.tutor import verify
from exactcov.writing import IN_DECIMALS, express

QUOTED = (
    "These results are the engine's alone, and have no tick: they could not be checked again here."
)

type Writer = Callable[[OwnSheet], None]
type Manners = dict[Section, bool]  # the sections that are kept, and whether each is rough


@dataclass(frozen=True, eq=False)
class Section:
    """What `write` puts on the sheet. If that cannot be checked, the `value` is quoted."""

    write: Writer
    symbol: str = ""
    value: Value | None = None
    meaning: str = ""  # the words before the quotation
    rough: bool = False  # even if the value has a formula, as a proof would take too long


@dataclass(frozen=True)
class Plan:
    name: str
    title: str
    topic: str
    data: Sequence[Matrix]
    opening: Writer
    sections: Sequence[Section]
    conclusion: str
    where: Sequence[str] = ()  # the assumptions about the data's symbols
    meant_alike: Collection[str] = ()  # as for an OwnSheet
    in_decimals: bool = False  # whether the data were written so

    @property
    def symbols(self) -> list[str]:
        return sorted({name for M in self.data for x in M.entries() for name in symbols_in(x)})

    def problem(self) -> Problem:
        return copy_context().run(self._verified)

    def _verified(self) -> Problem:
        IN_DECIMALS.set(not self.symbols and (self.in_decimals or _are_measured(self.data)))
        kept = {s: not self.symbols and (s.rough or _lacks_formula(s)) for s in self.sections}
        while True:
            sheet, owners, unwritten = self._draft(kept)
            if unwritten:
                self._retreat(kept, unwritten)
                continue
            problem = sheet.bound(
                self._assembled(sheet, [s for s in self.sections if s not in kept])
            )
            failures = verify(problem)
            if not failures and problem.parts:
                return problem
            for failure in failures:
                # An assumption that the checker cannot use may rule out its counterexample.
                if failure.refuted and not self.where:
                    raise VerificationError(f"{failure} This is a fault in exactcov.")
            if not (kept and failures):
                raise TooLarge("The steps for this result are too long to check.")
            last = next(reversed(kept))
            for section in {owners.get(failure.where, last) for failure in failures}:
                self._retreat(kept, section)

    def _retreat(self, kept: Manners, section: Section) -> None:
        if kept[section] or self.symbols:
            del kept[section]
        else:
            kept[section] = True

    def _draft(self, kept: Manners) -> tuple[OwnSheet, dict[str, Section], Section | None]:
        """The sheet, the section of each place on it, and the first that could not be written."""
        sheet = OwnSheet(self.symbols, self.meant_alike)
        self.opening(sheet)
        if self.where:
            sheet.paragraphs.append(f"Assume that {listed([f'$?{x}$' for x in self.where])}.")
        owners: dict[str, Section] = {}
        for section, sheet.rough in kept.items():
            before = set(sheet.lines)
            try:
                with work_limit():
                    section.write(sheet)
            except UNCHECKABLE:
                return sheet, owners, section
            owners |= dict.fromkeys(sheet.lines.keys() - before, section)
        return sheet, owners, None

    def _assembled(self, sheet: OwnSheet, unchecked: list[Section]) -> Problem:
        quoted = [
            _quotation(s.meaning, sheet.named(s.symbol), s.value)
            for s in unchecked
            if s.value is not None
        ]
        sheet.conclude(self.conclusion)
        return Problem(
            id=self.name,
            family=self.name,
            title=self.title,
            topic=self.topic,
            prompt="\n\n".join(sheet.paragraphs),
            givens=sheet.givens,
            unknowns=sheet.unknowns,
            assumptions=tuple(self.where),
            parts=sheet.parts,
            steps=tuple(sheet.steps),
            pictures=tuple(sheet.pictures),
            conclusion="\n\n".join([sheet.conclusion, *[QUOTED] * bool(quoted), *quoted]),
        )


def _lacks_formula(section: Section) -> bool:
    return section.value is not None and not has_formula(section.value)


def has_formula(value: Value) -> bool:
    with suppress(*UNCHECKABLE), work_limit():
        return not any(contains(unfolded(x), "root", "enclosed", "held") for x in entries(value))
    return False


def _quotation(meaning: str, symbol: str, value: Value) -> str:
    """Prose that displays a value and claims nothing."""
    value = collapsed(value) if isinstance(value, Matrix) else value
    if has_symbols(value):
        return f"{meaning}\n\n$?{symbol} = {to_text(express(value))}$"
    shown = tuple(value.entries()) if isinstance(value, Matrix) and value.shape[1] == 1 else value
    return f"{meaning}\n\n$?{to_text(value_chain(symbol, shown, DIGITS))}$"


def listed(items: Sequence[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def verbatim(*sentences: str | None) -> str:
    """Sentences that may hold a user's labels, made safe to use as prose with holes."""
    return " ".join(filter(None, sentences)).replace("$", r"\$").replace("{", "(").replace("}", ")")


def _are_measured(data: Sequence[Matrix]) -> bool:
    """Whether the numbers look measured, rather than chosen as simple fractions."""
    numbers = [x for matrix in data for x in matrix.entries()]
    sizes = [int(x.q) for x in numbers if isinstance(x, fmpq)]
    return len(sizes) == len(numbers) and any(size > 30 for size in sizes)

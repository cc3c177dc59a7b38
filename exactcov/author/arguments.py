"""Questions about a written argument: supply its missing line, or find its first wrong one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from exactcov.author.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Fallacy:
    """A line that looks as if it might do, and why it will not."""

    claim: str
    why: str


@dataclass(frozen=True, slots=True)
class Line:
    reason: str
    claim: str
    fallacies: Sequence[Fallacy] = ()


def complete_the_proof(
    q: Sheet, proof: Sequence[Line], gap: int, *, against: Mapping[str, str]
) -> None:
    """Leave out the claim of line `gap`, counted from 1. `against` refutes each of its fallacies."""
    shown = [
        f"{number}. {line.reason} " + ("(missing)" if number == gap else f"${line.claim}$")
        for number, line in enumerate(proof, 1)
    ]
    q.given("\n".join(shown))
    missing = proof[gap - 1]
    choice = q.ask_choice("step", f"Which statement completes line {gap}?", marks=2)
    choice.statement(missing.claim, why="It holds for every value of the unknowns.")
    for fallacy in missing.fallacies:
        choice.statement(fallacy.claim, why=fallacy.why, against=against)
    q.hints(
        "Read the reason given for the line, and see what the next line needs.",
        "Try each statement on small numbers: one failure rules it out.",
    )
    q.step(missing.claim, why=missing.reason)


def find_the_wrong_line(q: Sheet, lines: Sequence[str], **values: object) -> None:
    """Show a student's lines, unchecked, and let the checker say which is the first false one."""
    q.given("\n".join(f"{n}. $?{line}$" for n, line in enumerate(lines, 1)), **values)
    choice = q.ask_choice("line", "Which is the first wrong line?", shuffle=False)
    for n, line in enumerate(lines, 1):
        evidence = ", ".join([*lines[: n - 1], f"not({line})"])
        choice.option(f"Line {n}.", f"all({evidence})", **values)  # type: ignore[arg-type]
    choice.option("None of the lines.", f"all({', '.join(lines)})", **values)  # type: ignore[arg-type]
    q.hints(
        "Work each line out yourself before you read it.",
        "The arithmetic may be right while the formula is wrong.",
    )

"""Questions about a written argument: supply its missing line, or find its first wrong one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from exactcov.author.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Fallacy:
    """A line that looks as if it might do, and why it will not."""

    claim: str
    why: str
    against: Mapping[str, str] = field(default_factory=dict)  # where the usual case will not do


@dataclass(frozen=True, slots=True)
class Line:
    """A line of a proof. `working` is its claim with the steps between, for the solution."""

    reason: str
    claim: str
    fallacies: Sequence[Fallacy] = ()
    working: str = ""


def complete_the_proof(
    q: Sheet, proof: Sequence[Line], gap: int, *, against: Mapping[str, str]
) -> None:
    """Leave out the claim of line `gap`, counted from 1. `against` refutes its fallacies."""
    shown = [
        f"{{{number}}}. {line.reason} " + ("(missing)" if number == gap else f"${line.claim}$")
        for number, line in enumerate(proof, 1)
    ]
    q.given("\n".join(shown))
    missing = proof[gap - 1]
    choice = q.ask_choice("step", f"Which statement completes line {{{gap}}}?", pick=4, marks=2)
    choice.statement(missing.claim, why="It holds for every value of the unknowns.")
    for fallacy in missing.fallacies:
        choice.statement(fallacy.claim, why=fallacy.why, against={**against, **fallacy.against})
    q.hints(
        "Read the reason given for the line, and see what the rest of the proof needs from it.",
        "Try each statement on small numbers: one failure rules it out.",
    )
    q.step(missing.working or missing.claim, why=missing.reason)


def find_the_wrong_line(q: Sheet, lines: Sequence[str], **values: object) -> None:
    """Show a student's lines, unchecked, and let the checker say which is the first false one."""
    q.let(**values)
    q.given("\n".join(f"{{{n}}}. $?{line}$" for n, line in enumerate(lines, 1)))
    sound = len(list(takewhile(q.holds, lines)))
    gone_wrong = f"Line {{{sound + 1}}} is already false."
    whys = [*["This line is true."] * sound, "It is false, and nothing before it is."]
    whys += [gone_wrong] * len(lines)

    choice = q.ask_choice("line", "Which is the first wrong line?", shuffle=False)
    for n, line in enumerate(lines):
        evidence = ", ".join([f"not({line})", *lines[:n]])
        choice.option(f"Line {{{n + 1}}}.", f"all({evidence})", why=whys[n])
    choice.option(
        "None of the lines.",
        f"all({', '.join(lines)})",
        why="Every line is true." if sound == len(lines) else f"Line {{{sound + 1}}} is false.",
    )
    q.hints(
        "Work each line out yourself before you read it.",
        "The arithmetic may be right while the formula is wrong.",
    )

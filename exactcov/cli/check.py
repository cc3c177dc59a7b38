"""`exactcov check`: one verdict, or the first false line of a student's working."""

from pathlib import Path
from string import digits
from typing import TYPE_CHECKING, Annotated

import typer

from exactcov.cli.output import AsJson, Folders, print_json
from exactcov.errors import InputError

if TYPE_CHECKING:
    from exactcov.problems import Problem
    from exactcov.tutor import Part, Verdict, WorkingReport

EXIT_STATUS = {"correct": 0, "rounded": 0, "carried": 0, "unreadable": 2, "undecided": 3}


def check(
    answer: Annotated[str | None, typer.Argument(help="The answer, as typed.")] = None,
    expected: Annotated[str | None, typer.Option(metavar="EXPR", help="The right value.")] = None,
    problem: Annotated[str | None, typer.Option(metavar="ID", help="A problem's id.")] = None,
    part: Annotated[
        str | None, typer.Option(metavar="NAME", help="The part answered, by name or letter.")
    ] = None,
    earlier: Annotated[
        list[str] | None,
        typer.Option(metavar="PART=ANSWER", help="An earlier answer, for carried errors."),
    ] = None,
    working: Annotated[
        typer.FileText | None,
        typer.Option(
            metavar="FILE",
            encoding="utf-8-sig",
            errors="replace",
            help="Check a student's working line by line; - reads standard input.",
        ),
    ] = None,
    stored_set: Annotated[
        Path | None, typer.Option("--set", metavar="SET", help="Take the problem from this set.")
    ] = None,
    reveal: Annotated[bool, typer.Option("--reveal", help="Give the key as well.")] = False,
    folders: Folders = None,
    as_json: AsJson = False,
) -> None:
    """Mark one answer, or check a student's working."""
    from exactcov import tutor

    if (expected is None) == (problem is None):
        raise InputError("Give either --expected EXPR or --problem ID.")
    if (answer is None) == (working is None) or (working and problem is None):
        raise InputError("Give an answer, or else --working FILE with --problem ID.")
    if problem is None and (part or earlier or stored_set):
        raise InputError("--part, --earlier and --set need --problem ID, not --expected.")
    if problem is None:
        verdict = tutor.check(answer or "", expected)
    else:
        asked = _find_problem(problem, stored_set, folders or [])
        if working:
            report = asked.check_working(working.read(tutor.MAX_WORKING_LENGTH + 1))
            _show_working(report, as_json)
            raise typer.Exit(EXIT_STATUS.get(report.verdict, 1))
        answered = _find_part(asked, part)
        answers = _earlier(asked, earlier or [], answered) | {answered.name: answer or ""}
        verdict = asked.check(answers, reveal=reveal)[answered.name]
    _show_verdict(verdict, answer or "", as_json)
    raise typer.Exit(EXIT_STATUS.get(verdict.verdict, 1))


def _find_problem(problem_id: str, stored_set: Path | None, folders: list[Path]) -> Problem:
    from exactcov import bank

    if stored_set is None:
        return bank.problem_by_id(problem_id, folders)
    for sheet in bank.read_set(stored_set).sheets:
        for problem in sheet.problems:
            if problem.id == problem_id:
                return problem
    raise InputError(f"{stored_set} holds no problem with the id {problem_id!r}.")


def _find_part(problem: Problem, name: str | None) -> Part:
    """By name, label or letter. A problem on no sheet has no number, so 3b is its own b."""
    from exactcov.tutor import find_part

    if name is None and len(problem.parts) > 1:
        names = ", ".join(part.name for part in problem.parts)
        raise InputError(f"This problem has several parts. Choose one with --part: {names}.")
    if name is None:
        return problem.parts[0]
    meant = [
        part
        for part in problem.parts
        if name in (part.name, part.letter) or part.label == name.lstrip(digits)
    ]
    if len(meant) > 1:
        labels = (f"1{p.label}" if p.label == p.letter else p.label for p in meant)
        raise InputError(
            f"{name} is the name of one part and the letter of another. "
            f"Give the label instead: {' or '.join(labels)}."
        )
    return meant[0] if meant else find_part(problem, name)


def _earlier(problem: Problem, pairs: list[str], answered: Part) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise InputError("Write each --earlier as PART=ANSWER, for example a=3/2.")
    answers = {}
    for name, text in (pair.split("=", 1) for pair in pairs):
        part = _find_part(problem, name.strip())
        if part.name in answers or part == answered:
            raise InputError(f"Part {part.label} ({part.name}) is answered twice.")
        answers[part.name] = text
    return answers


def _show_verdict(verdict: Verdict, answer: str, as_json: bool) -> None:
    if as_json:
        fields = ("verdict", "feedback", "read_as", "slip", "position")
        print_json({name: getattr(verdict, name) for name in fields})
        return
    print(verdict)
    if verdict.read_as is not None:
        print(f"read as: {verdict.read_as}")
    elif verdict.position is not None and answer.strip():
        start = max(0, verdict.position - 40)
        print(f"  {_printable(answer[start : start + 70])}\n  {' ' * (verdict.position - start)}^")


def _show_working(report: WorkingReport, as_json: bool) -> None:
    if as_json:
        fields = ("number", "text", "status", "feedback")
        lines = [{name: getattr(line, name) for name in fields} for line in report.lines]
        print_json({
            "verdict": report.verdict,
            "feedback": report.feedback,
            "reached": list(report.reached),
            "first_false": lines[-1] if report.first_false else None,
            "lines": lines,
        })  # fmt: skip
        return
    for line in report.lines:
        print(f"{line.number:>3}  {line.status:<10}  {_printable(line.text)}")
        if line.status != "false":  # the verdict says why
            print(f"{'':17}{_printable(line.feedback)}")
    print(f"{report.verdict}: {_printable(report.feedback)}")


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)

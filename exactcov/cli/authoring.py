"""`exactcov verify` and `exactcov new`: checking sets and families, and starting a family."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from exactcov.cli.output import AsJson, Folders, Force, console, print_json, progress
from exactcov.errors import InputError

if TYPE_CHECKING:
    from exactcov.author import Family
    from exactcov.author.trial import Trial


def verify(
    targets: Annotated[
        list[str] | None,
        typer.Argument(metavar="SET | FAMILY.py | FAMILY ...", help="What to check."),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Check every family.")] = False,
    sample: Annotated[
        int | None, typer.Option(min=1, help="Check only this many problems of each family.")
    ] = None,
    folders: Folders = None,
    as_json: AsJson = False,
) -> None:
    """Check a set from its text alone, or a whole family."""
    from exactcov import bank

    if bool(targets) == everything:
        raise InputError("Name a set or a family to verify, or pass --all for every family.")
    sets = [Path(target) for target in targets or [] if _is_set(Path(target))]
    if sets and len(targets or []) > 1:
        raise InputError("Verify one set at a time, and families apart from sets.")
    if sets and sample:
        raise InputError("--sample is for families. A set is always checked whole.")
    if sets:
        passed = _verify_set(sets[0], as_json)
    else:
        named = [_family(target, folders or []) for target in targets or []]
        passed = _verify_families(named or list(bank.families(folders or [])), sample, as_json)
    raise typer.Exit(0 if passed else 1)


def new(
    name: Annotated[str, typer.Argument(help="The family's name, such as my-family.")],
    folder: Annotated[Path, typer.Option("--in", help="Where to write it.")] = Path(),
    like: Annotated[
        str | None, typer.Option(metavar="FAMILY", help="Start from a copy of this family.")
    ] = None,
    folders: Folders = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Start a family of your own, from a file that passes."""
    from exactcov.bank.starter import start_family

    path = start_family(name, folder, like=like, folders=folders or (), force=force)
    if as_json:
        print_json({"file": str(path)})
    else:
        print(f"Wrote {path}. Edit it, then run: exactcov verify {path}")


def _is_set(path: Path) -> bool:
    return path.suffix != ".py" and (bool(path.suffix) or path.is_file())


def _family(target: str, folders: list[Path]) -> Family:
    from exactcov.bank.loading import find_family, load_family

    return load_family(Path(target)) if target.endswith(".py") else find_family(target, folders)


def _verify_set(path: Path, as_json: bool) -> bool:
    from exactcov import bank
    from exactcov.tutor.verification.audit import audit

    report = audit(bank.read_set(path), progress)
    if as_json:
        print_json({"verified": report.verified, **asdict(report)})
    else:
        print(report)
    return report.verified


def _verify_families(families: list[Family], sample: int | None, as_json: bool) -> bool:
    from exactcov.author.trial import try_family

    trials = []
    for family in families:
        trials.append(trial := try_family(family, sample, progress))
        if not as_json:
            _show_trial(family, trial, with_example=len(families) == 1)
    if as_json:
        reports = [asdict(trial) for trial in trials]
        print_json({"verified": not any(t.failures for t in trials), "families": reports})
    return not any(trial.failures for trial in trials)


def _show_trial(family: Family, trial: Trial, *, with_example: bool) -> None:
    from exactcov.render import terminal

    if with_example and not trial.failures:
        example = family.draw(1)
        for shown in terminal.show_statement(example), terminal.show_solution(example):
            console().print(shown, "")
    print(trial, flush=True)

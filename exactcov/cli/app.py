"""The `exactcov` command: its table of subcommands, and how errors leave it."""

import io
import os
import sys
from glob import glob
from pathlib import Path
from typing import Annotated

import typer

from exactcov import __version__
from exactcov.cli.authoring import new, verify
from exactcov.cli.check import check
from exactcov.cli.decompose import decompose
from exactcov.cli.documents import render
from exactcov.cli.export import export
from exactcov.cli.fit import ListOptions, compare, fit
from exactcov.cli.generate import generate, list_families, textbook
from exactcov.cli.grade import grade
from exactcov.cli.output import note
from exactcov.cli.practice import practice, serve
from exactcov.cli.reference import reference
from exactcov.errors import ExactcovError, Undecided, VerificationError

WINDOWS = os.name == "nt"
FILE_SUFFIXES = (".py", ".json", ".csv", ".tsv", ".xlsx", ".zip", ".txt")  # no formula ends so

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # boxes would cut a narrow terminal's help, and break a message in two
    context_settings={"help_option_names": ["-h", "--help"]},
)
# An answer or a matrix may start with a minus sign, even as -h does.
FORMULAS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}

app.command("list")(list_families)
app.command()(generate)
app.command()(textbook)
app.command(context_settings=FORMULAS)(decompose)
app.command(cls=ListOptions)(fit)
app.command(cls=ListOptions)(compare)
app.command()(reference)
app.command()(render)
app.command()(export)
app.command()(grade)
app.command()(practice)
app.command()(serve)
app.command()(verify)
app.command()(new)
app.command(context_settings=FORMULAS)(check)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"exactcov {__version__}")
        raise typer.Exit


@app.callback()
def exactcov(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """An exact-arithmetic tutor for Gaussian covariance structures."""


def exit_status(error: Exception) -> int:
    if isinstance(error, VerificationError):
        return 1
    return 3 if isinstance(error, Undecided) else 2


def main() -> None:
    _prepare_streams()
    try:
        app(_arguments(), windows_expand_args=False)
    except ExactcovError as error:
        note(str(error))
        sys.exit(exit_status(error))
    except OSError as error:
        note(f"{error.filename or 'The command could not finish'}: {error.strerror or error}.")
        _drop_unwritable_output()
        sys.exit(2)


def _arguments() -> list[str]:
    """Windows leaves `~` and wildcards to the program. Typer would also expand 2*x and [1,2]."""
    if not WINDOWS:
        return sys.argv[1:]
    return [word for argument in sys.argv[1:] for word in _expanded(argument)]


def _expanded(argument: str) -> list[str]:
    if argument.startswith(("~/", "~\\")):
        argument = str(Path(argument).expanduser())
    if "*" in argument and argument.lower().endswith(FILE_SUFFIXES):
        return sorted(glob(argument, recursive=True)) or [argument]  # noqa: PTH207
    return [argument]


def _drop_unwritable_output() -> None:
    """Or Python, as it exits, would try the full disk again and complain in its own words."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal may lack a letter of a name. A closed pipe must be met while Typer is there to
        # end quietly, and not as Python exits.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)

"""The `exactcov` command: its table of subcommands, and how errors leave it."""

import io
import sys

import typer

from exactcov.cli.authoring import new, verify
from exactcov.cli.check import check
from exactcov.cli.decompose import decompose
from exactcov.cli.documents import render
from exactcov.cli.export import export
from exactcov.cli.fit import ListOptions, compare, fit
from exactcov.cli.grade import grade
from exactcov.cli.output import note
from exactcov.cli.practice import practice, serve
from exactcov.cli.reference import reference
from exactcov.cli.sets import generate, list_families, textbook
from exactcov.errors import ExactcovError, Undecided, VerificationError

app = typer.Typer(
    help="An exact-arithmetic tutor for Gaussian covariance structures.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("list")(list_families)
app.command()(generate)
app.command()(textbook)
app.command(context_settings={"ignore_unknown_options": True})(decompose)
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
# An answer may start with a minus sign.
app.command(context_settings={"ignore_unknown_options": True})(check)


def exit_status(error: Exception) -> int:
    if isinstance(error, VerificationError):
        return 1
    return 3 if isinstance(error, Undecided) else 2


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a letter of a student's name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except ExactcovError as error:
        note(str(error))
        sys.exit(exit_status(error))
    except OSError as error:
        note(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
        sys.exit(2)

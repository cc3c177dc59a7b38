"""The first draft of an instructor's own family."""

import keyword
import ntpath
import re
import symtable
from pathlib import Path

from exactcov.bank.loading import OUR_FOLDER, Folders, find_family
from exactcov.errors import InputError
from exactcov.files import save_files

_STARTER = '''\
"""Find the volume of a covariance from its determinant."""

from exactcov.author import Sheet, family, matrix


# Every combination of a, b and c is a problem. Raise the version whenever the problems change.
@family(
    "A title for students",
    topic="geometry",
    level="easy",
    version=1,
    a=range(2, 8),
    b=range(2, 8),
    c=[-2, -1, 1, 2],
)
def NAME(q: Sheet, a: int, b: int, c: int) -> None:
    q.require(a * b > c * c)  # skip the points that give no covariance
    q.given("A component has covariance $Sigma = {M}$.", M=matrix([[a, c], [c, b]]))

    # `means` defines the answer and the steps find it: the two must agree.
    q.ask("lambda", "Find its volume $lambda$.", means="lambda = volume(Sigma)")
    q.hints("Start from the determinant.")
    q.step("det(Sigma) = {a}*{b} - {c}^2 = {det(Sigma)}", why="Expand the determinant.")
    q.step("lambda = sqrt({det(Sigma)}) = {lambda}", why="In two dimensions, take its square root.")
    q.slip("no-root", "det(Sigma)", "That is the determinant. Take its square root.")
    q.conclude("The contours enclose the same areas as those of ${lambda}*I(2)$.")
'''


def start_family(
    name: str, folder: Path, *, like: str | None = None, folders: Folders = (), force: bool = False
) -> Path:
    """Write a family that already passes, ours or a copy of `like`, and return its file."""
    function = name.removesuffix(".py").replace("-", "_").lower()
    if not re.fullmatch("[a-z][a-z0-9_]{0,59}", function) or keyword.iskeyword(function):
        raise InputError(
            f"{name!r} cannot name a family. Start with a letter, use letters, digits and "
            "hyphens, and avoid Python's keywords. To choose a folder, pass --in."
        )
    if ntpath.isreserved(function):
        raise InputError(f"{name!r} cannot name a family, since on Windows it names a device.")
    path = folder / f"{function}.py"
    if (OUR_FOLDER / path.name).exists():
        raise InputError(f"There is already a family named {function.replace('_', '-')}.")
    source, old = _STARTER, "NAME"
    if like is not None:
        model = find_family(like, folders).write
        source, old = Path(model.__code__.co_filename).read_text(encoding="utf-8"), model.__name__
    if function in _globals(symtable.symtable(source, path.name, "exec")) - {old}:
        raise InputError(f"{name!r} cannot name this family, whose file has another use for it.")
    renamed = re.sub(rf"(?m)^def {old}\b", f"def {function}", source)
    save_files({path: renamed}, force=force)
    return path


def _globals(table: symtable.SymbolTable) -> set[str]:
    names = {symbol.get_name() for symbol in table.get_symbols() if symbol.is_global()}
    return names.union(*map(_globals, table.get_children()))

"""Finding families: ours and an instructor's own are files, loaded the same way."""

import re
import runpy
import secrets
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from exactcov.errors import FamilyError, InputError, require_type, unknown_name
from exactcov.files import File, as_paths
from exactcov.problems import Problem
from exactcov.tutor import Level

if TYPE_CHECKING:
    from exactcov.author import Family

type Folders = File | Iterable[File]

LESSONS = ("geometry", "likelihood")
TOPICS = (*LESSONS, "both")  # ours; a family may name any other

_PACKAGE = Path(__file__).resolve().parents[1]
# Inside the package once installed, and beside it in a checkout.
OUR_FOLDER = next(f for f in (_PACKAGE / "exercises", _PACKAGE.parent / "exercises") if f.is_dir())


def families(folders: Folders = ()) -> tuple[Family, ...]:
    """All families, by topic and then from easy to hard. Our own topics come first."""

    def place(family: Family) -> tuple[int, str, int, str]:
        return (
            TOPICS.index(family.topic) if family.topic in TOPICS else len(TOPICS),
            family.topic,
            get_args(Level.__value__).index(family.level),
            family.name,
        )

    found = {name: load_family(path) for name, path in _files(folders).items()}
    for name, family in found.items():
        if family.topic in found.keys() - {name, *TOPICS}:
            raise InputError(
                f"The topic of {name} is the name of the family {family.topic}. Rename one."
            )
    return tuple(sorted(found.values(), key=place))


def find_family(name: str, folders: Folders = ()) -> Family:
    return load_family(_named(_files(folders), name))


def generate(family: str, seed: int | str | None = None, folders: Folders = ()) -> Problem:
    """Draw, solve and verify one problem.

    >>> [part.name for part in generate("full-vs-diagonal", seed=1).parts][-1]
    'ratio'
    """
    return find_family(family, folders).draw(seed_or_random(seed))


def seed_or_random(seed: int | str | None) -> str:
    if seed is None:
        return secrets.token_hex(16)
    require_type(seed, Integral | str, "A seed is a whole number or text")
    return str(seed)


def problem_by_id(problem_id: str, folders: Folders = ()) -> Problem:
    """An id names a family, its version and a point of its grid or a pin."""
    return _problem(problem_id, lambda name: find_family(name, folders))


def problem_among(loaded: Iterable[Family], problem_id: str) -> Problem:
    """As `problem_by_id`, but whatever the id says, no file is read or run."""
    by_name = {family.name: family for family in loaded}
    return _problem(problem_id, partial(_named, by_name))


def _named[T](by_name: Mapping[str, T], name: str) -> T:
    require_type(name, str, "A family is named by text")
    if (spelling := name.strip().lower().replace("_", "-")) not in by_name:
        raise unknown_name("family", name, by_name)
    return by_name[spelling]


def _problem(problem_id: str, find: Callable[[str], Family]) -> Problem:
    written = re.fullmatch(r"([\w-]+)\.([0-9]{1,9})\.(p?)([0-9]{1,30})", problem_id.strip())
    if not written:
        raise InputError(
            f"{problem_id[:100]!r} is not the id of a problem, such as full-vs-diagonal.1.137."
        )
    family, version, number = find(written[1]), int(written[2]), int(written[4])
    if version != family.version:
        raise InputError(
            f"{problem_id} comes from version {version} of its family, which is now at version "
            f"{family.version}. The set that holds the problem can still mark it."
        )
    if written[3] and number < len(family.pins):
        return family.pinned(family.pins[number])
    if not written[3] and number < family.size and (problem := family.at(number)):
        return problem
    raise InputError(f"The family {family.name} has no problem {problem_id}.")


def load_family(path: Path) -> Family:
    """Run a family's file. It is Python, and is trusted like any script."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    return _loaded(path.absolute(), path.stat().st_mtime_ns)


@cache
def _loaded(path: Path, modified: int) -> Family:
    from exactcov.author.families import Family, described, line_of

    try:
        found = [v for v in runpy.run_path(str(path)).values() if isinstance(v, Family)]
    except Exception as error:
        line = error.lineno or 1 if isinstance(error, SyntaxError) else line_of(error, str(path))
        raise FamilyError(f"{path.name}:{line}: {described(error)}") from error
    if [family.name for family in found] != [_name(path)]:
        raise FamilyError(
            f"{path.name} must hold one function under @family, with the name of the file."
        )
    return found[0]


def _name(path: Path) -> str:
    return path.stem.lower().replace("_", "-")


def _files(folders: Folders) -> dict[str, Path]:
    files = dict(_our_files())
    for folder in dict.fromkeys(folder.resolve() for folder in as_paths(folders)):
        if not folder.is_dir():
            raise InputError(f"There is no folder {folder}.")
        for name, path in _listed(folder).items():
            if files.setdefault(name, path) != path:
                raise InputError(f"Two families are named {name}. Rename {path} and its function.")
    return files


@cache
def _our_files() -> dict[str, Path]:
    return _listed(OUR_FOLDER)


def _listed(folder: Path) -> dict[str, Path]:
    return {_name(path): path for path in sorted(folder.glob("[!_.]*.py"))}

"""A set as a JSON file. The file is data: reading one builds dataclasses and runs nothing."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from os import PathLike
from pathlib import Path

import msgspec

from exactcov.errors import InputError, TooLarge, require_type
from exactcov.files import as_path, save_files
from exactcov.problems import Problem, ProblemSet
from exactcov.tutor.problem.problem_text import Part
from exactcov.tutor.problem.set_text import FORMAT, StudentSheet
from exactcov.tutor.problem.worth import as_marks, in_json

MAX_BYTES = 10**9
# Fields that format 1 lacks. They are left out when empty, so that such a set keeps its bytes.
_LEFT_OUT = (
    b',"functions":[]',
    b',"assumptions":[]',
    b',"exact":"","any_signs":false',
    b',"data":null',
    b',"ties":[]',
    b',"sources":{}',
    b',"stepless":false',
)


@dataclass(frozen=True)
class _Header:
    """All that every format promises. It is read first, since a newer one may differ elsewhere."""

    format: int


def require_set(value: object) -> None:
    require_type(value, ProblemSet, "Give a set, as generate_set and read_set return")


def set_json(problem_set: ProblemSet) -> bytes:
    """The set's file: indented for a single sheet, which people read, and compact for a class."""
    stored = {name: getattr(problem_set, name) for name in ("format", "title", "seed", "sheets")}
    line = msgspec.json.Encoder(enc_hook=in_json).encode_lines([stored])
    for blank in _LEFT_OUT:
        line = line.replace(blank, b"")
    if len(problem_set.sheets) == 1 and problem_set.sheets[0].student is None:
        return msgspec.json.format(line) + b"\n"
    return line


def write_set(problem_set: ProblemSet, path: str | PathLike[str], *, force: bool = False) -> None:
    """Save a set. Only `force` replaces a different file: another set may be a class's only key."""
    require_set(problem_set)
    save_files({as_path(path): set_json(problem_set)}, force=force)


def read_set(path: str | PathLike[str]) -> ProblemSet:
    """Load a set and check its structure. Its mathematics is checked by `verify`, not here."""
    try:
        problem_set = _decode(_read_utf8(as_path(path)), path)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except msgspec.ValidationError as error:
        raise InputError(f"{path} is not an exactcov set: {error}.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(
            f"{path} is not a complete JSON file ({error}). "
            "A set is the .json file that `exactcov generate` writes."
        ) from None
    except RecursionError:
        raise InputError(f"{path} is not an exactcov set: it is nested too deeply.") from None
    for fault in _faults(problem_set):
        raise InputError(f"{path} is not a usable set: {fault}.")
    return problem_set


def _read_utf8(path: Path) -> bytes:
    if path.stat().st_size > MAX_BYTES:
        raise TooLarge(f"{path} is larger than {MAX_BYTES // 10**6} MB, the limit for a set.")
    data = path.read_bytes()
    return data.decode(json.detect_encoding(data)).encode()


def _decode(text: bytes, path: str | PathLike[str]) -> ProblemSet:
    found = msgspec.json.decode(text, type=_Header).format
    if found > FORMAT:
        raise InputError(
            f"{path} is a set of format {found}, from a newer exactcov; "
            f"this one reads up to format {FORMAT}. Upgrade exactcov to use it."
        )
    if found < 1:
        raise InputError(f"{path} is not an exactcov set: there is no format {found}.")
    return msgspec.json.decode(text, type=ProblemSet, dec_hook=lambda _, marks: as_marks(marks))


def plain_id(name: str) -> str:
    """Ids and labels are typed by hand, so case and outer spaces do not tell two apart."""
    return name.strip().casefold()


def repeated(names: Iterable[str]) -> list[str]:
    counts = Counter(map(plain_id, names))
    return [name for name, count in counts.items() if count > 1]


def _labels(sheet: StudentSheet) -> list[list[str]]:
    return [[part.label for part in problem.parts] for problem in sheet.problems]


def _faults(problem_set: ProblemSet) -> Iterator[str]:
    """What the types cannot say: everything that is looked up by name has exactly one."""
    if not problem_set.sheets:
        yield "it has no sheets"
        return
    ids = [sheet.student.id for sheet in problem_set.sheets if sheet.student]
    if not all(map(str.strip, ids)) or 0 < len(ids) < len(problem_set.sheets):
        yield "a sheet has no student id"
    yield from (f"two sheets have the student id {name!r}" for name in repeated(ids))

    labels = _labels(problem_set.sheets[0])
    yield from (f"two parts have the label {label!r}" for label in repeated(chain(*labels)))
    for number, sheet in enumerate(problem_set.sheets, 1):
        if not sheet.problems:
            yield f"sheet {number} has no problems"
        for place, problem in enumerate(sheet.problems, 1):
            for fault in _problem_faults(problem):
                yield f"in problem {place} of sheet {number}, {fault}"
        if _labels(sheet) != labels:
            yield f"sheet {number} does not have the part labels of sheet 1"


def _problem_faults(problem: Problem) -> Iterator[str]:
    names = Counter(part.name for part in problem.parts)
    if not names:
        yield "there are no parts"
    yield from (f"two parts are named {name!r}" for name, count in names.items() if count > 1)
    for number, step in enumerate(problem.steps, 1):
        if step.part is not None and step.part not in names:
            yield f"step {number} solves {step.part!r}, which is not the name of a part"
    for part in problem.parts:
        yield from (f"part {part.name!r} {fault}" for fault in _part_faults(part))


def _part_faults(part: Part) -> Iterator[str]:
    if not part.label.strip():
        yield "has no label"
    if part.kind == "choice":
        if not part.options:
            yield "is a choice with no options"
        if repeated(option.letter for option in part.options):
            yield "has two options with the same letter"

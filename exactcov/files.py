"""Naming files, and writing them so that an interruption leaves the old contents or the new."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from uuid import uuid4

from exactcov.errors import InputError, require_type

type File = str | os.PathLike[str]


def as_path(name: File) -> Path:
    """The path that a caller gave."""
    require_type(name, str | os.PathLike, "A file or folder is given by its path")
    if "\0" in str(name):
        raise InputError(f"A path cannot hold a null character, as {name!r} does.")
    return Path(name)


def as_paths(names: File | Iterable[File]) -> tuple[Path, ...]:
    """One path or several."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        return (as_path(names),)
    return tuple(map(as_path, names))


def write_file(path: Path, content: str | bytes) -> None:
    """Replace `path` atomically, creating its folder if need be. Text is written as UTF-8."""
    if path.is_dir():
        raise InputError(f"{path} is a folder; give the name of a file.")
    if path.exists() and not path.is_file():  # replacing a device or a pipe would destroy it
        raise InputError(f"{path} is not an ordinary file; give the name of one.")
    try:
        _replace(Path(os.path.realpath(path)), content)  # through a link, not over it
    except FileExistsError as error:
        raise InputError(f"{path} cannot be written: {error.filename} is not a folder.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def _replace(target: Path, content: str | bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether `path` is one of these existing files, under any name."""
    return path.exists() and any(other.exists() and path.samefile(other) for other in others)


def refuse_to_replace(outputs: Iterable[Path], *inputs: Path) -> None:
    """Raise if a command would write over a file that it reads, which no --force allows."""
    for output in outputs:
        if is_among(output, inputs):
            raise InputError(f"{output} is being read; choose another name to write to.")


def refuse_to_overwrite(path: Path, content: str | bytes) -> None:
    """Raise if `path` already holds something other than `content`."""
    data = content.encode() if isinstance(content, str) else content
    if path.is_file() and path.read_bytes() != data:
        raise InputError(
            f"{path} already exists and is different. Choose another name, or pass --force."
        )

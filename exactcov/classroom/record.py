"""A record of what marking last wrote, so that the next run can tell the instructor's changes."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from exactcov.files import as_bytes


class Written(msgspec.Struct):
    """A gradebook, and what it was made from."""

    digest: str
    options: str
    rows: list[str]  # the codes of the responses


class Record(msgspec.Struct):
    """It holds digests alone: no name, answer or mark."""

    set_code: str = ""
    gradebooks: dict[str, Written] = {}  # by file name
    reports: dict[str, str] = {}  # by file name: the digests of its lines, as we wrote them
    queue: list[str] = []  # the digests of its rows
    key: bool = False  # the feedback gives the answers

    def encoded(self) -> bytes:
        return msgspec.json.encode(self)


def record_path(folder: Path, stem: str) -> Path:
    return folder / f".{stem}-record.json"


def read_record(path: Path) -> Record:
    """An empty record if it is missing or damaged: then nothing is known to be ours."""
    with suppress(OSError, msgspec.DecodeError, UnicodeError):
        return msgspec.json.decode(path.read_bytes(), type=Record)
    return Record()


def digest(content: str | bytes) -> str:
    return sha256(as_bytes(content)).hexdigest()[:12]


def file_digest(path: Path) -> str:
    """Empty if there is no such file."""
    with suppress(OSError):
        return digest(path.read_bytes()) if path.is_file() else ""
    return ""

"""The stamp by which exactcov knows its own output: a kind, and a digest that any edit spoils.

It sits in the file, as a comment where the format has them, so it follows a copy. It depends on
the contents alone, so the same input still gives the same bytes.
"""

import re
from dataclasses import dataclass
from hashlib import sha256

_OPENING = b"Written by exactcov: "
_DIGITS = 16
_STAMP = re.compile(_OPENING + rb"([A-Za-z ]{1,40}), checksum ([0-9a-f]{%d})" % _DIGITS)


@dataclass(frozen=True, slots=True)
class Stamp:
    kind: str
    edited: bool


def stamped(data: bytes, suffix: str, kind: str) -> bytes:
    r"""A file with its stamp.

    >>> page = stamped(b"Problem 1\n", ".md", "questions")
    >>> stamp_of(page), stamp_of(page + b"Good luck!").edited
    (Stamp(kind='questions', edited=False), True)
    """
    stamp = b"%s%s, checksum " % (_OPENING, kind.encode())
    before, after = _around(data, suffix.lower(), len(stamp) + _DIGITS)
    return before + stamp + _digest(before + stamp + after) + after


def stamp_of(data: bytes) -> Stamp | None:
    """Only the last stamp counts, since a title could quote another."""
    if not (found := _STAMP.match(data, max(data.rfind(_OPENING), 0))):
        return None
    rest = data[: found.start(2)] + data[found.end(2) :]
    return Stamp(found[1].decode(), edited=_digest(rest) != found[2])


def _digest(data: bytes) -> bytes:
    """Git on Windows changes line endings, which is no edit."""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:_DIGITS].encode()


def _around(data: bytes, suffix: str, length: int) -> tuple[bytes, bytes]:
    """What goes before the stamp, and what goes after it."""
    match suffix:
        case ".tex":
            return data + b"% ", b"\n"
        case ".pdf":  # after every object, so that no offset moves
            end = data.rindex(b"startxref")
            return data[:end] + b"% ", b"\n" + data[end:]
        case ".zip":  # an archive ends with the length of its comment, and then the comment
            return data[:-2] + length.to_bytes(2, "little"), b""
        case ".json":  # the last field of an indented object
            return data.removesuffix(b"\n}\n") + b',\n  "stamp": "', b'"\n}\n'
        case _:
            return data + b"\n<!-- ", b" -->\n"

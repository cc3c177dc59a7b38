"""The records of a text table, whatever separates its cells."""

import csv
import io
import unicodedata
from collections.abc import Iterator

from exactcov.errors import InputError

MAX_STRAY_QUOTES = 100

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# Offered more, chardet takes short lists of Western names for Central European or Cyrillic.
_ENCODINGS += ["cp1252", "cp1254", "cp932", "cp949", "cp950", "gb18030"]
_SAMPLE_CHARACTERS = 10_000  # finding the separator is slow, and needs only the first rows


def decoded(name: str, content: bytes) -> tuple[str, tuple[str, ...]]:
    """The text of a file, and a note if its encoding was a guess."""
    import chardet

    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    encoding = found["encoding"] or "utf-8"  # None if there are control characters
    try:
        text = unicodedata.normalize("NFC", content.decode(encoding)).replace("\0", " ")
    except UnicodeError:
        raise InputError(f"{name} is not a CSV, TSV or XLSX table, or is damaged.") from None
    if text.isascii() or encoding.lower().startswith("utf"):
        return text, ()
    return text, (f"{name} was read as {encoding}. If a letter looks wrong, save it as CSV UTF-8.",)


def records(name: str, content: str) -> Iterator[list[str]]:
    """The rows of a text table. No character is an escape, since LaTeX is full of backslashes."""
    text = io.StringIO(content, newline=None)
    separator = _separator(text.readlines(_SAMPLE_CHARACTERS))
    start = text.seek(0)
    for _ in range(MAX_STRAY_QUOTES):
        try:
            for record in csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True):
                start = text.tell()
                yield record
            return
        except csv.Error:
            # A stray quotation mark spoils its own line; it must not swallow the lines below.
            text.seek(start)
            yield text.readline().split(separator)
            start = text.tell()
    raise InputError(f"{name} is damaged: its quotation marks do not pair up.")


def _separator(lines: list[str]) -> str:
    from clevercsv import Detector

    # The first line may be a title with commas of its own, so the others count double.
    sample = "".join(line[:_SAMPLE_CHARACTERS] for line in lines + lines[1:])
    dialect = Detector().detect(sample, delimiters=",;\t")
    return (dialect and dialect.delimiter) or "\t"

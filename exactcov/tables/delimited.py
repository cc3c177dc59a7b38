"""The records of a text table, whatever separates its cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from exactcov.errors import InputError

MAX_STRAY_QUOTES = 100

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CODE_PAGES = ["cp1252", "mac-roman", "cp1250", "cp1254", "cp1257"]
# A list of names is too short to tell code pages apart, so only Western text is taken on trust.
_NOT_WESTERN = re.compile(
    r"[^\0-\x7fÀ-Üß-ü\xa0‘’“”–—…°µ±·²½¼¾£€]"  # another alphabet's letter, or a stray sign
    r"|[À-ü]{3}|[a-z][À-ÖØ-Ü]|[a-z][–—‘’][a-ru-z]"  # how others look in Western letters
)
_QUOTED_CELL = re.compile(r'(?<![^,;\t\n ])"(?:[^"]|"")*"(?![^,;\t\n])')
_DECIMAL_COMMAS = re.compile(r"[-−0-9, ]+([;\t][-−0-9, ]+)+")
_SAMPLE_CHARACTERS = 50_000


def decoded(name: str, content: bytes) -> tuple[str, tuple[str, ...]]:
    """The text of a file, and a note if its encoding was a guess."""
    import chardet

    found = chardet.detect(
        content, max_bytes=len(content) + 1, include_encodings=_UNICODE + _CODE_PAGES
    )
    encoding = found["encoding"] or "utf-8"  # None if there are control characters
    try:
        text = unicodedata.normalize("NFC", content.decode(encoding)).replace("\0", " ")
    except UnicodeError:
        raise InputError(f"{name} is not a CSV, TSV or XLSX table, or is damaged.") from None
    if text.isascii() or encoding.lower().startswith("utf"):
        return text, ()
    if doubt := _NOT_WESTERN.search(text):
        raise InputError(
            f"{name}, line {len(text[: doubt.end()].splitlines())}: the file's encoding is not "
            'Unicode, and these letters would be a guess. Save it as "CSV UTF-8" or as .xlsx.'
        )
    return text, (f"{name} was read as {encoding}. If a letter looks wrong, save it as CSV UTF-8.",)


def records(name: str, content: str) -> Iterator[list[str]]:
    """The rows of a text table. No character is an escape, since LaTeX is full of backslashes."""
    text = io.StringIO(content, newline=None)
    separator = _separator(text.read(_SAMPLE_CHARACTERS))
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


def _separator(sample: str) -> str:
    """The one that cuts the longest run of lines equally. A title is outvoted, and loses a tie.

    >>> _separator("Lab, week 3, group B\\n1,5;2,5\\n3,1;4,2"), _separator("id,1a\\ns1,2 0; 0 1")
    (';', ',')
    """
    unquoted = filter(None, _QUOTED_CELL.sub("cell", sample).split("\n"))
    lines = [x.replace(",", ".") if _DECIMAL_COMMAS.fullmatch(x) else x for x in unquoted]

    def longest_run(separator: str) -> int:
        runs = groupby(line.count(separator) for line in lines)
        return max((len(list(run)) for count, run in runs if count), default=0)

    return max("\t;,", key=longest_run)

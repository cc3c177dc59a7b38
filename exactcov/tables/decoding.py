"""Bytes to text. A plain CSV does not say what its code page is, so none is ever guessed."""

import codecs
import unicodedata

import webencodings

from exactcov.errors import InputError, require_type
from exactcov.tables.delimited import find_separator, first_lines, records


def decoded(name: str, content: bytes, encoding: str | None = None) -> str:
    """The text of a file: by its byte-order mark, else in the encoding named, else in UTF-8."""
    named = known_encoding(encoding)
    if encoding and not content.isascii():
        _refuse_two_readings(name, content, named)
    try:
        text: str = webencodings.decode(content, named, errors="strict")[0]
    except UnicodeError:
        raise _undecodable(name, *webencodings.decode(content, named, errors="replace")) from None
    if "\0" in text.partition("\n")[0]:
        raise _not_text(name)
    return unicodedata.normalize("NFC", text).replace("\0", " ")


def known_encoding(name: str | None) -> webencodings.Encoding:
    """An encoding by Python's name for it or a browser's. As in a browser, latin-1 is cp1252.

    >>> [known_encoding(name).name for name in (None, "Latin-1", "x-mac-roman", "cp850")]
    ['utf-8', 'windows-1252', 'macintosh', 'cp850']
    """
    if name is None:
        return webencodings.UTF8
    require_type(name, str, "An encoding is named by text")
    try:
        if found := webencodings.lookup(name):
            return found
        b"name".decode(name, "replace")  # some of Python's codecs, such as hex, are not for text
        codec = codecs.lookup(name)
    except LookupError, ValueError:
        raise InputError(
            f"There is no encoding named {name[:40]!r}. Common ones are utf-8, utf-16, cp1252 "
            "(Western), cp1250 (Central European), cp1251 (Cyrillic), mac-roman, shift_jis and gbk."
        ) from None
    return webencodings.lookup(codec.name) or webencodings.Encoding(codec.name, codec)


def _undecodable(name: str, text: str, encoding: webencodings.Encoding) -> InputError:
    """The error for a text in which U+FFFD stands for the bytes that could not be read."""
    if "\0" in text:
        return _not_text(name)
    row, cell = next(
        (number, cell)
        for number, record in enumerate(records(name, text, find_separator(first_lines(text))), 1)
        for cell in record
        if "\ufffd" in cell
    )
    shown = cell[max(cell.index("\ufffd") - 20, 0) :][:40].strip().replace("\ufffd", "?")
    return InputError(
        f"{name}, row {row}: {shown!r} is not {encoding.name.upper()} text. Save the file as "
        "CSV UTF-8 or as XLSX, or name its encoding with --encoding (encoding= in Python), "
        "such as cp1252 for Excel in Western Europe and the Americas."
    )


def _refuse_two_readings(name: str, content: bytes, named: webencodings.Encoding) -> None:
    """One option serves all of a command's files, and would garble any that is UTF-8."""
    try:
        unicode = content.decode("utf-8-sig")
    except UnicodeError:
        return
    if (text := webencodings.decode(content, named, errors="replace")[0]) == unicode:
        return
    start = next(i for i, c in enumerate(unicode) if not c.isascii())
    one, other = (reading[max(start - 10, 0) : start + 10] for reading in (text, unicode))
    raise InputError(
        f"{name} has {one!r} in {named.name.upper()}, but {other!r} in UTF-8. Save the files that "
        "are not UTF-8 as CSV UTF-8 or as XLSX, and leave out --encoding (encoding= in Python)."
    )


def _not_text(name: str) -> InputError:
    return InputError(
        f"{name} is not a CSV, TSV or XLSX table: it holds bytes that are not text. "
        "Save it as CSV UTF-8 or as XLSX, or if it is UTF-16, pass --encoding utf-16 "
        "(encoding= in Python)."
    )

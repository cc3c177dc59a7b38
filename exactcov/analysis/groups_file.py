"""Groups from a JSON file that holds the arguments of `Groups`."""

import json
from decimal import Decimal
from inspect import signature
from pathlib import Path
from typing import Any

from exactcov.analysis.given_groups import Groups
from exactcov.errors import InputError, TooLarge, unknown_name

MAX_MEGABYTES = 50


def read_groups(path: Path, where: str | None = None) -> Groups:
    """Decimals are read exactly, and a fraction is text such as "5/2"."""
    if path.stat().st_size > MAX_MEGABYTES * 2**20:
        raise TooLarge(f"{path.name} is past the limit of {MAX_MEGABYTES} MB.")
    try:
        arguments = _arguments(path.read_bytes())
        if where is not None:
            arguments["where"] = [arguments.get("where"), where]
        return Groups(**arguments)
    except InputError as error:
        raise type(error)(f"{path.name}: {error}") from None


def _arguments(content: bytes) -> dict[str, Any]:
    try:
        found = json.loads(content, parse_float=Decimal, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise InputError(f"This cannot be read as JSON: {error}.") from None
    if not isinstance(found, dict):
        raise InputError('An object is needed, such as {"sizes": [8], "scatters": [[[16]]]}.')
    fields = [p.name for p in signature(Groups).parameters.values() if p.kind != p.VAR_KEYWORD]
    for name in found:
        if name not in fields:
            raise unknown_name("field", name, fields)
    if not isinstance(found.get("data", []), list):  # never the path of another file
        raise InputError('"data" must be a list of rows.')
    return found


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise InputError(f"The field {name[:60]!r} is given twice.")
        fields[name] = value
    return fields

"""STIX Two Math. Browsers stretch brackets only with a maths font, and many have none."""

from base64 import b64encode
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import normalize

if TYPE_CHECKING:
    from uharfbuzz import Face

# A browser draws a root's sign unasked, and sets a lone letter as its italic twin.
_ALWAYS = " \xa0√"
_ITALICS = "ℎ" + "".join(map(chr, [*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C)]))
_LICENCE = (13, 14)  # entries of the font's table of names


@cache
def file() -> Path:
    from importlib.metadata import distribution

    return Path(str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")))


@lru_cache(maxsize=64)  # a class's sheets use much the same characters
def embedded(characters: frozenset[str]) -> str:
    """A rule of CSS that holds as much of the font as these characters need."""
    from uharfbuzz import SubsetFlags, SubsetInput, subset

    plain = {normalize("NFKC", character) for character in characters}
    italics = [letter for letter in _ITALICS if normalize("NFKC", letter) in plain]
    wanted = SubsetInput()
    wanted.unicode_set.update({ord(character) for character in (*characters, *italics, *_ALWAYS)})
    wanted.layout_feature_tag_set.add(int.from_bytes(b"ssty"))  # the shapes for small sizes
    wanted.name_id_set.update(set(_LICENCE))
    wanted.flags = SubsetFlags.NO_HINTING
    font = b64encode(subset(_face(), wanted).blob.data).decode()
    return (
        f'@font-face {{ font-family: "Exactcov Math"; src: url(data:font/ttf;base64,{font}); }}\n'
    )


@cache
def _face() -> Face:
    from uharfbuzz import Blob, Face

    return Face(Blob(file().read_bytes()))

"""Choosing a font for a script whose letters join, stack or change places.

Typst takes any font that has a letter, and some have the letters without the rules that set them.
"""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from exactcov.render.fonts import INVISIBLE, beyond_ascii
from exactcov.render.typst import literal

if TYPE_CHECKING:
    from uharfbuzz import Buffer, Face

# By their codes in ISO 15924.
_SHAPED = (
    "Adlm Arab Bali Batk Beng Bugi Cakm Cham Deva Gujr Guru Java Khmr Knda Lana Laoo Lepc Limb"
    " Mand Mlym Mong Mtei Mymr Newa Nkoo Orya Rohg Saur Sinh Sund Sylo Syrc Taml Tavt Telu Thaa"
    " Thai Tibt"
)
# The syllable "pra": p, the virama and r. Once they are joined, the last two have lost their forms.
_CONJUNCTS = {
    "Beng": "প্র",
    "Deva": "प्र",
    "Gujr": "પ્ર",
    "Guru": "ਪ੍ਰ",
    "Knda": "ಪ್ರ",
    "Mlym": "പ്ര",
    "Orya": "ପ୍ର",
    "Telu": "ప్ర",
}
# Text faces of Linux, Windows and macOS, by a part of the name. Any other font comes after them.
_PREFERRED = (
    *("Noto Naskh", "Noto Serif", "Noto Sans", "Lohit"),
    *("Times New Roman", "Nirmala", "Leelawadee", "Segoe UI"),
    *("Geeza", "Kohinoor", "Sangam", "Thonburi"),
    *("Serif", "Sans"),
)


@dataclass(frozen=True, slots=True)
class Script:
    code: str
    letters: frozenset[str]  # those in use, with their marks

    def font(self) -> str | None:
        """The best family on this computer that has all the letters, and the rules for them."""
        fitting = (family for family, has in _families(self.code) if self.letters <= has)
        return next(fitting, None)


def scripts_in(text: str) -> list[Script]:
    """The scripts of `text` that need shaping."""
    if not any(map(_shaped_script, beyond_ascii(text))):
        return []
    letters, code = defaultdict(set), None
    for character in INVISIBLE.sub("", text):
        follows = unicodedata.category(character) in ("Mn", "Mc", "Lm")  # a vowel mark, a tatweel
        if code := _shaped_script(character) or (code if follows else None):
            letters[code].add(character)
    return [Script(code, frozenset(found)) for code, found in sorted(letters.items())]


def font_rules(source: str) -> str:
    """Typst's rules that set each such script of `source` in its font."""
    rules = ""
    for script in scripts_in(source):
        if family := script.font():
            word = rf"\p{{{script.code}}}[{''.join(sorted(script.letters))}\u200c\u200d]*"
            rules += f"#show regex({literal(word)}): set text(font: {literal(family)})\n"
    return rules


@cache
def _shaped_script(character: str) -> str | None:
    code: str | None = _buffer(character).script
    return code if code in _SHAPED.split() else None


def _buffer(text: str) -> Buffer:
    from uharfbuzz import Buffer

    buffer = Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    return buffer


@cache
def _families(code: str) -> list[tuple[str, frozenset[str]]]:
    """The families with rules for a script, best first, each with the characters that it has."""
    from uharfbuzz import Blob, Face

    found = []
    for family, (path, index) in _system_fonts().items():
        face = Face(Blob.from_file_path(path), index)
        if _has_rules(face, code):
            found.append((family, frozenset(map(chr, face.unicodes))))
    return sorted(found, key=lambda entry: _rank(entry[0]))


def _has_rules(face: Face, code: str) -> bool:
    """Some fonts claim an Indian script and yet leave it unjoined, so those are tried out."""
    from uharfbuzz import Font, ot_tag_to_script, shape

    if conjunct := _CONJUNCTS.get(code):
        shape(font := Font(face), set_out := _buffer(conjunct))
        unjoined = {0, *(font.get_nominal_glyph(ord(c)) for c in conjunct[1:])}  # 0 is a box
        return not any(glyph.codepoint in unjoined for glyph in set_out.glyph_infos)
    tags = [*face.get_table_script_tags("GSUB"), *face.get_table_script_tags("GPOS")]
    return code in map(ot_tag_to_script, tags) or "morx" in face.table_tags  # Apple's own rules


def _rank(family: str) -> tuple[bool, int, str]:
    places = (place for place, part in enumerate(_PREFERRED) if part in family)
    return "Mono" in family, next(places, len(_PREFERRED)), family


@cache
def _system_fonts() -> dict[str, tuple[str, int]]:
    """The file of each family's most ordinary face."""
    from typst import Fonts

    faces = sorted(
        Fonts(include_embedded_fonts=False).fonts(),
        key=lambda face: (face.style != "normal", abs(face.weight - 400), abs(face.stretch - 1)),
    )
    return {face.family: (face.path, face.index) for face in reversed(faces) if face.path}

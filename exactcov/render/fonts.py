"""What happens to a character that a format cannot draw: it is reported, never left as a box."""

import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace

from exactcov.render.blocks import Handout
from exactcov.render.direction import isolated


class FontWarning(UserWarning):
    """Some text could not be drawn; the message says what was printed in its place."""


# Joiners, marks of direction and variation selectors, for which a font needs no glyph.
INVISIBLE = re.compile(
    r"[\u034f\u061c\u180b-\u180f\u200b-\u200f\u2060-\u2064\ufe00-\ufe0f\U000e0000-\U000e01ef]"
)


def beyond_ascii(text: str) -> list[str]:
    """The characters that a font may lack."""
    return sorted(c for c in set(re.findall(r"[^\x00-\x7f]", text)) if not INVISIBLE.match(c))


@dataclass(frozen=True, slots=True)
class Repertoire:
    """The characters of a text that a format cannot draw, and what to try for them."""

    lacking: Callable[[str], list[str]]
    remedy: str

    def with_legible_name(self, handout: Handout) -> Handout:
        """A name is drawn whole or not at all; the id still tells whose sheet it is."""
        student = handout.student
        if student is None or not self.lacking(student.name):
            return handout
        whose = "".join(map(isolated, handout.reader))
        self._report(f"the name {whose}, so that sheet shows the id alone")
        return replace(handout, student=replace(student, name=""))

    def legible(self, source: str) -> str:
        """Any other such character is written as its code point."""
        for character in self.lacking(source):
            code = f"(U+{ord(character):04X})"
            self._report(f"the character {character}, so it is printed as {code}")
            source = source.replace(character, code)
        return source

    def _report(self, what: str) -> None:
        warnings.warn(f"The fonts cannot draw {what}. {self.remedy}", FontWarning, stacklevel=2)

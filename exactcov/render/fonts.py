"""What happens to a character that a format cannot draw: it is reported, never left as a box."""

import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace

from exactcov.render.blocks import Handout


class FontWarning(UserWarning):
    """Some text could not be drawn; the message says what was printed in its place."""


def beyond_ascii(text: str) -> list[str]:
    return sorted(set(re.findall(r"[^\x00-\x7f]", text)))


@dataclass(frozen=True, slots=True)
class Repertoire:
    """The characters that a format can draw, and what to try for the others."""

    has: Callable[[str], bool]
    remedy: str

    def lacking(self, text: str) -> list[str]:
        return [character for character in beyond_ascii(text) if not self.has(character)]

    def with_legible_name(self, handout: Handout) -> Handout:
        """A name is drawn whole or not at all; the id still tells whose sheet it is."""
        student = handout.student
        if student is None or not self.lacking(student.name):
            return handout
        self._report(f"the name {student.name} ({student.id}), so that sheet shows the id alone")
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

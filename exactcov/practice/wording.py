"""What both front ends call each verdict. A sign and a word carry it, never colour alone."""

from typing import Literal, NamedTuple


class Heading(NamedTuple):
    sign: str
    words: str
    tone: Literal["right", "wrong", "free"]  # a free answer costs nothing


HEADINGS = {
    "correct": Heading("✓", "Correct.", "right"),
    "rounded": Heading("✓", "Correct, rounded.", "right"),
    "carried": Heading("✓", "Right method.", "right"),
    "incorrect": Heading("✗", "Incorrect.", "wrong"),
    "unfinished": Heading("…", "Unfinished.", "free"),
    "unreadable": Heading("?", "Unreadable.", "free"),
    "undecided": Heading("?", "Undecided.", "free"),
}

# For lines of working. Where there are no words, the line's own feedback has them.
LINE_HEADINGS = {
    "true": Heading("✓", "", "right"),
    "rounded": Heading("✓", "", "right"),
    "false": Heading("✗", "False.", "wrong"),
    "unreadable": HEADINGS["unreadable"],
    "undecided": HEADINGS["undecided"],
} | dict.fromkeys(["defines", "equation", "words"], Heading("·", "", "free"))

"""What both front ends call each verdict. A sign and a word carry it, never colour alone."""

from typing import Literal, NamedTuple


class VerdictHeading(NamedTuple):
    sign: str
    words: str
    tone: Literal["right", "wrong", "free"]  # a free answer costs nothing


HEADINGS = {
    "correct": VerdictHeading("✓", "Correct.", "right"),
    "rounded": VerdictHeading("✓", "Correct, rounded.", "right"),
    "carried": VerdictHeading("✓", "Right method.", "right"),
    "incorrect": VerdictHeading("✗", "Incorrect.", "wrong"),
    "unfinished": VerdictHeading("…", "Unfinished.", "free"),
    "unreadable": VerdictHeading("?", "Unreadable.", "free"),
    "undecided": VerdictHeading("?", "Undecided.", "free"),
}

OUTDATED = "You have changed an earlier answer since this one was checked."

# For lines of working. Where there are no words, the line's own feedback has them.
LINE_HEADINGS = {
    "true": VerdictHeading("✓", "", "right"),
    "rounded": VerdictHeading("✓", "", "right"),
    "arithmetic": VerdictHeading("=", "", "free"),
    "false": VerdictHeading("✗", "False.", "wrong"),
    "unreadable": HEADINGS["unreadable"],
    "undecided": HEADINGS["undecided"],
} | dict.fromkeys(["defines", "equation", "words"], VerdictHeading("·", "", "free"))

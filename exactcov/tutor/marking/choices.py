"""Reading and marking the answer to a choice."""

import re
import unicodedata

from exactcov.errors import Unreadable
from exactcov.notation import MAX_LENGTH, prose_to_unicode
from exactcov.tutor.marking.verdict import Verdict
from exactcov.tutor.problem.problem_text import Part

_NONE_OR_ALL = re.compile(r"(none|all)(?: of (?:them|these|the above))?")
_FILLER = re.compile(
    r"\b(?:and|options?|answers?|choices?|only|both|the|it|is|are)\b|\\(?:text|mathrm|boxed)"
    r"|[\s,;.:&+$()\[\]{}'\"]+"
)


_NUMBERED = re.compile(r"([^\W\d]+) ([1-9]\d{0,2})(?:: .*)?")  # "Line 5", or "Step 2: ..."
_CARDINALS = "one two three four five six seven eight nine ten"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".")


def read_choice(part: Part, text: str) -> frozenset[str]:
    """The options that an answer names: by letter, or by their words as a form records them."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"An answer may have at most {MAX_LENGTH:,} characters.", MAX_LENGTH)
    plain = _plain(text)
    if part.several and (found := _NONE_OR_ALL.fullmatch(plain)):
        return frozenset(option.letter for option in part.options if found[1] == "all")
    letters = _letters(part, plain) or _letters(part, _with_letters_for_words(part, plain))
    letters = letters or _letters(part, _with_letters_for_numbers(part, plain))
    letters = letters or _begun_by(part, plain) or _singled_out_by(part, plain)
    if not letters:
        offered = ", ".join(option.letter for option in part.options)
        advice = "every right option, or 'none'" if part.several else "one option"
        raise Unreadable(f"Type the letter of {advice}. The letters are {offered}.", 0)
    if len(letters) > 1 and not part.several:
        raise Unreadable("Exactly one option is right here: type one letter.", 0)
    return letters


def _wordings(part: Part) -> dict[str, str]:
    """The words of each option, by its letter."""
    return {option.letter: _plain(prose_to_unicode(option.text)) for option in part.options}


def _letters(part: Part, plain: str) -> frozenset[str] | None:
    typed = _FILLER.sub("", plain).upper()
    offered = {option.letter for option in part.options}
    # A repeated letter means a word, such as the model EEE, and not a list.
    return frozenset(typed) if set(typed) <= offered and len(set(typed)) == len(typed) else None


def _with_letters_for_words(part: Part, plain: str) -> str:
    wordings = {words: letter for letter, words in _wordings(part).items()}
    headings = [words.partition(": ")[0] for words in wordings]  # "Shape: their contours ..."
    for heading, letter in zip(headings, list(wordings.values()), strict=True):
        if headings.count(heading) == 1:
            wordings[heading] = letter
    for words in sorted(wordings, key=len, reverse=True):
        letter = wordings[words]
        own_letter = rf"(?:\(?{re.escape(letter.lower())}[.):]\s*)?"
        plain = re.sub(rf"(?<!\w){own_letter}{re.escape(words)}(?!\w)", lambda _: letter, plain)  # noqa: B023
    return plain


def _with_letters_for_numbers(part: Part, plain: str) -> str:
    """For the option "Line 5": `line #5`, `the fifth line`, or `5` where that has one meaning."""
    wordings = _wordings(part)
    numbered = {x: found for x, words in wordings.items() if (found := _NUMBERED.fullmatch(words))}
    headings = [found.groups() for found in numbered.values()]
    for bare in (False, True):
        for letter, (noun, number) in zip(numbered, headings, strict=True):
            n = int(number)
            cardinal = "|".join([number, *_CARDINALS.split()[n - 1 : n]])
            ordinal = "|".join([f"{n}(?:st|nd|rd|th)", *_ORDINALS.split()[n - 1 : n]])
            if bare:  # it might also be the number of another heading, or a place in the list
                rivals = sum(other == number for _, other in headings)
                is_clear = rivals == 1 and list(wordings)[n - 1 : n] in ([], [letter])
                spelling = rf"#?{number}|{ordinal}"
            else:
                is_clear = headings.count((noun, number)) == 1
                spelling = rf"{noun}s? ?(?:#|no\.? ?|number )?(?:{cardinal})|(?:{ordinal}) {noun}"
            if is_clear:
                plain = re.sub(rf"(?<![\w.])(?:{spelling})(?!\w|\.\d)", letter, plain)
    return plain


def _singled_out_by(part: Part, plain: str) -> frozenset[str] | None:
    """The one word that tells an option from its twin: `BIC` for "Only BIC favours it"."""
    wordings = {x: re.split(r"[,;:]? ", words) for x, words in _wordings(part).items()}
    having = [letter for letter, words in wordings.items() if plain in words]
    if len(having) != 1 or not plain.isalpha() or len(plain) < 2:
        return None
    own = wordings.pop(having[0])
    has_twin = any(
        len(words) == len(own) and [a for a, b in zip(own, words, strict=True) if a != b] == [plain]
        for words in wordings.values()
    )
    return frozenset(having) if has_twin else None


def _begun_by(part: Part, plain: str) -> frozenset[str] | None:
    """The one option that starts with the words typed: `inside` for "Inside the contour"."""
    opening = re.compile(rf"{re.escape(plain)}(?!\w)")
    found = [letter for letter, words in _wordings(part).items() if opening.match(words)]
    return frozenset(found) if len(found) == 1 and len(plain) > 1 else None


def chosen(part: Part) -> frozenset[str]:
    """The letters of the right options."""
    return read_choice(part, part.answer)


def spelled(letters: frozenset[str]) -> str:
    return ", ".join(sorted(letters)) or "none"


def mark_choice(part: Part, text: str) -> Verdict:
    letters = read_choice(part, text)
    if letters == chosen(part):
        return Verdict("correct", f"Correct: {spelled(letters)}.")
    advice = " Test each option on its own." if part.several else ""
    return Verdict("incorrect", f"That choice ({spelled(letters)}) is not right.{advice}")

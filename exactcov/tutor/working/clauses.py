"""A line as clauses, and a clause as stretches of words and of mathematics."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from exactcov.errors import Unreadable
from exactcov.notation import EXCLAMATION, MAX_LENGTH
from exactcov.notation.characters import GREEK
from exactcov.notation.reading.spellings import ELEMENTARY, FUNCTIONS
from exactcov.tutor.working.lexicon import is_english
from exactcov.tutor.working.page_lines import RELATION, depth, unadorned

_CLAUSE_END = re.compile(
    r"\b(?:so|then|hence|thus|therefore|since|because|where|whereas|while|but|though|although"
    r"|gives?|giving|meaning|i\.e|e\.g|versus|vs)\b(?!\(| ?=)[.,]?"
    r"|<?==?>|->|[⇒⟹⇔∴→—]|\\(?:Rightarrow|implies|therefore|to|q?quad)\b|\.(?:\s|$)|; | -- ",
    re.I,
)
# What is only supposed or asked is passed over, to the end of its sentence.
_SUPPOSED = re.compile(r"(?:\b(?:if|suppose|whether|unless)\b|^(?=.*(?:\bwould\b|\?))).*", re.I)
_SPOKEN = {
    r"\bplus or minus\b|\\pm\b|\+/-": "±",
    r"\b(?:the )?(?:square root|sqrt|(?<=is )root) (?:of )?([\d./]*\d)(?![\d*^(])": r"sqrt(\1)",
    r"\b(?:the )?cube root of ([\d./]*\d)(?![\d*^(])": r"cbrt(\1)",
    r"(?<=[\d)]) squared\b": "^2",
    r"(?<=[\d)]) cubed\b": "^3",
    r"(?<=[\d)]) to the power(?: of)? ([\d./]+\d|\d)": r"^(\1)",
    r"(?<=[\d)\]]) plus (?=[\d(√])": " + ",
    r"(?<=[\d)\]]) minus (?=[\d(√])": " - ",
    r"(?<=[\d)\]]) (?:times|multiplied by) (?=[\d(√])": " * ",
    r"(?<=[\d)\]]) (?:over|divided by) (?=[\d(√])": " / ",
    r",? which (?=is|are|equals|comes)": " ",
} | {
    rf"\b{word}(?= (?:\w+ ){{0,2}}param)": str(count)
    for count, word in enumerate(["one", "two", "three", "four", "five", "six"], 1)
}
_SPOKEN_SIGNS = [(re.compile(words, re.I), sign) for words, sign in _SPOKEN.items()]
_HAS_WORDS = re.compile(r"[A-Za-z]{2} [A-Za-z\d(]|\d [a-z]{2}|\\pm|\+/-")
_GAP = re.compile(r"\s+|(?<!\\)[,:](?=\s|$)|:(?=\D)|(?<![<>!~=])[=≈](?![=~])")
_WORD = re.compile(r"[A-Za-z][a-z]*(?:['\u2019][a-z]+|(?:-[A-Za-z][a-z]+)*)!?|\d(?:st|nd|rd|th)")
_REMARK = re.compile(r"\((?:[A-Za-z ,.']|(?<=[a-z])-(?=[a-z]))+\)|\((?:to )?\d ?[ds]\.?[pf]\.?\)")
# The nouns in `1 volume + 3 shape = 4`.
_UNIT = re.compile(r"(?<=\d) (?:for|on|[a-z]{3,})(?: [a-z]{2,})*(?= [+=] \d)")
_OPERATOR = re.compile(r"[-+*/^−×·÷±]|\\(?:cdot|times)")


class Stretch(NamedTuple):
    kind: str  # "words", "math", "," or ":"
    text: str


class Asserted(NamedTuple):
    letter: str  # of the part that heads the line
    clauses: list[str]
    supposes_number: bool  # in a piece that was passed over


def asserted(line: str) -> Asserted:
    if len(line) > MAX_LENGTH:
        raise Unreadable(f"A line may have at most {MAX_LENGTH:,} characters.")
    letter, whole = unadorned(line)
    if whole.count("!") == 1 and re.search(r"^[A-Za-z]{2,} .*\d!(?:$| +[A-Z][a-z])", whole):
        raise Unreadable(EXCLAMATION)
    sentences = re.split(r"(?<=[.?]) ", whole)
    text = " ".join(_SUPPOSED.sub(".", sentence) for sentence in sentences)
    supposes_number = len(re.findall(r"\d", text)) < len(re.findall(r"\d", whole))
    if _HAS_WORDS.search(text):
        for words, sign in _SPOKEN_SIGNS:
            text = words.sub(sign, text)
        if any("+" in text[unit.end() :][:2] for unit in _UNIT.finditer(text)):
            text = _UNIT.sub(lambda unit: "" if _is_prose(unit[0]) else unit[0], text)
    pieces = outside_brackets(_CLAUSE_END, text)[::2]
    return Asserted(letter, [x for piece in pieces if (x := piece.strip(" ,;\t"))], supposes_number)


def outside_brackets(gap: re.Pattern[str], text: str) -> list[str]:
    """Like `re.split`, with the gaps kept, but never inside brackets."""
    pieces, start, seen, unclosed = [], 0, 0, 0
    for found in gap.finditer(text):
        unclosed, seen = unclosed + depth(text[seen : found.start()]), found.start()
        if unclosed <= 0:
            pieces += [text[start : found.start()], found[0]]
            start = found.end()
    return [*pieces, text[start:]]


@lru_cache(maxsize=1)
def stretches(clause: str, names: frozenset[str]) -> Sequence[Stretch]:
    """A clause as stretches of words and of mathematics."""
    if not re.search(r"[,:]|(?<![A-Za-z\\])[A-Za-z]{2,}(?![\w(])|\b[aAI] ", clause):
        return [Stretch("math", clause)]  # most are, and this saves time
    tokens = [token for piece in outside_brackets(_GAP, clause) if (token := piece.strip())]
    kinds = ["words"] * (len(tokens) + 1)
    padded = ["", *tokens, ""]
    for place in reversed(range(len(tokens))):
        before, token, after = padded[place : place + 3]
        if token in (",", ":"):
            kinds[place] = token
        elif token in ("and", "or"):
            kinds[place] = ","
        elif _is_remark(before, token, after):
            kinds[place] = "remark"
        elif not _is_word(before, token, after if kinds[place + 1] == "math" else "", names):
            is_article = token in ("a", "A", "I") and after.isalpha() and len(after) > 1
            is_article &= kinds[place + 1] == "words" and after not in ("is", "has", "equals")
            kinds[place] = "words" if is_article and not RELATION.match(before) else "math"
    marked = [(kind, token) for kind, token in zip(kinds, tokens, strict=False) if kind != "remark"]
    return [
        Stretch(kind, " ".join(token for _, token in run))
        for kind, run in groupby(marked, key=lambda pair: pair[0])
    ]


def _is_remark(before: str, token: str, after: str) -> bool:
    """`(the volume)`, `(3 d.p.)`, or the `(V)` of `Shape (V): 42`."""
    if not _REMARK.fullmatch(token) or _is_operand(before, after) or before in FUNCTIONS:
        return False
    return _is_prose(token) or (after == ":" and before.isalpha())


def _is_prose(text: str) -> bool:
    words = set(re.findall(r"[A-Za-z]{2,}|[ds]\.[pf]", text))
    return bool(words - {*GREEK, *FUNCTIONS}) and any(
        len(x) > 2 or x in ("dp", "sf") for x in words
    )


def _is_operand(before: str, after: str) -> bool:
    return bool(_OPERATOR.fullmatch(before) or _OPERATOR.fullmatch(after))


def _is_word(before: str, token: str, math_after: str, names: frozenset[str]) -> bool:
    if token in ("MLE", "MLEs", "ML") and not _is_operand(before, math_after):
        return True
    if not _WORD.fullmatch(token) or len(token.rstrip("!")) == 1:
        return False
    if is_english(token) or "'" in token:
        return True
    if set(token.split("-")) <= {*GREEK, "pi"} or _is_operand(before, math_after):
        return False
    if token.lower() in ELEMENTARY and math_after and not RELATION.match(math_after):
        return ELEMENTARY[token.lower()] in ("det", "tr") and math_after[0].isdigit()
    is_called = token in FUNCTIONS and math_after.startswith("(")
    return len(token) > 2 and not is_called and not (token in names and RELATION.match(before))


def prose_of(clause: str, names: frozenset[str]) -> str:
    """The words that a clause ends with, after its last equation."""
    if not RELATION.search(clause):
        return clause
    runs = stretches(clause, names)
    last = max(place for place, run in enumerate(runs) if RELATION.search(run.text) or not place)
    return " ".join(run.text for run in runs[last + 1 :])

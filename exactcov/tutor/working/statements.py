"""The statements in a page of working, apart from its numbering, layout and words."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from exactcov.errors import Unreadable
from exactcov.notation import EXCLAMATION, MAX_LENGTH, Chain, Node, read

_TALLEST = 12  # lines that one matrix may take
_RELATION = re.compile(r"[=≈≃~<>≤≥≠＝]|\\(?:approx|simeq|[lgn]eq?)\b")
_OPENER = re.compile(r"[(\[{]|\\begin(?=\{(?:array|\w*matrix))")
_CLOSER = re.compile(r"[)\]}]|\\end(?=\{(?:array|\w*matrix))")
_BULLET = re.compile(r"^[ \t]*- (?=.*=)", re.M)
_PROMPT = re.compile(r"^[ \t]*>{1,3} ", re.M)
_UNENDED = re.compile(r"[-+*/−×·=]\s*$")
_GOES_ON = re.compile(r"\s*(?:\+|[-−] ?(?:\d|l[no]|\\)[^=]*$)")

_NUMBERING = re.compile(
    r"^\s*(?:(?:\(?\d{0,2}(?:[a-z]|[iv]+)?\)|q?\d{1,2}[a-z]?\.|[*•])\s+)*", re.I
)
_LAYOUT = re.compile(r"#.*|[✓✔]|\\checkmark|&(?=\s*(?:=|\\approx))|\\\\\s*$|\\tag\{\w+\}")
_LATEX_WORDS = re.compile(r"\\text\{((?: [^{}]*|[^{}]* ))\}")
_FORMULA = re.compile(r"\$+([^$]+)\$+|\\\((.+?)\\\)")
_SUPPOSING = re.compile(
    r"\b(?:if|suppose|would|whether|impossible|(?:reject|discard)(?:ed)?)\b|\?", re.I
)
_CONNECTIVE = re.compile(
    r"\b(so|then|hence|thus|therefore|and|let|now|since|because|where|which|with|for|that|have"
    r"|gets?|gives?|giving|needs?|find|take|obtain|try|choose|pick|put|set|use|using|also|finally"
    r"|here|check|by|are|eigenvalues|i\.e)\b(?!\(| ?=)[.,]?"
    r"|<?==?>|->|[⇒⟹⇔∴→]|\\(?:Rightarrow|implies|therefore|to|q?quad)\b|[.:]\s",
    re.I,
)
# A remark after the last value: "(the volume)", "per pair of points", ", as expected".
_REMARK = re.compile(
    r"(?<=[\w)\]}%°]) (?:\([a-z]{3,}[a-z ]*\)|(?!or |l[no]|pi )[a-z]{2,} [a-z]{2,}[a-z ]*)$"
    r"|[,;] [a-z]{2,} [^=]*$|(?<=\d)   +\(\d\)$"
)
_EXCLAIMED = re.compile(r"!(?:\s*$| +[A-Z][a-z])")  # among words, it may end a sentence
_INTEGER = re.compile(r"[-−]?\d+")
_PLUS_MINUS = re.compile(r"±|\\pm\b|\+/-")


class Statement(NamedTuple):
    chain: Chain
    is_case: bool = False  # one of several values, as in `t = 13 ± 5` or `for t = 18`


def written_lines(working: str) -> Iterator[tuple[int, str]]:
    """Each line with its number. A matrix or a sum that runs on takes its next lines with it."""
    if _PROMPT.match(working.lstrip()):  # a first line has nothing to be greater than
        working = _PROMPT.sub("", working)
    if len(_BULLET.findall(working)) > 1:  # one alone is more likely a minus sign
        working = _BULLET.sub("• ", working)
    lines = [(n, text) for n, text in enumerate(working.splitlines(), 1) if text.strip()]
    while lines:
        texts = [text for _, text in lines[:_TALLEST]]
        height = _height(texts)
        yield lines[0][0], (";" if _is_bare_rows(texts[:height]) else " ").join(texts[:height])
        del lines[:height]


def _height(texts: list[str]) -> int:
    if _RELATION.search(texts[0]):
        for height, depth in enumerate(accumulate(map(_depth, texts)), 1):
            runs_on = height < len(texts) and (
                _UNENDED.search(texts[height - 1]) or _GOES_ON.match(texts[height])
            )
            if depth <= 0 and not runs_on:
                return height
    return 1


def _is_bare_rows(texts: list[str]) -> bool:
    """Whether the line breaks alone part the rows of a matrix, as MATLAB allows."""
    return _depth(texts[0]) == 1 and texts[0].rstrip()[-1].isdigit()


def _depth(text: str) -> int:
    return len(_OPENER.findall(text)) - len(_CLOSER.findall(text))


def statements(line: str, names: frozenset[str], previous: Chain | None) -> Iterator[Statement]:
    """A line that starts with a relation goes on from the `previous` statement."""
    if len(line) > MAX_LENGTH:
        raise Unreadable(f"A line may have at most {MAX_LENGTH:,} characters.")
    if _SUPPOSING.search(line.partition("#")[0]):
        return
    pieces = _CONNECTIVE.split(_mathematics(line))
    if any(pieces[1::2]) and line.count("!") == 1 and _EXCLAIMED.search(line):
        raise Unreadable(EXCLAMATION)
    for connective, clause in zip([None, *pieces[1::2]], pieces[::2], strict=True):
        for claim in _claims(_without_remark(clause.strip().rstrip(",;."))):
            for statement in _read(claim, names, previous, is_case=connective in ("for", "For")):
                previous = statement.chain
                yield statement


def _without_remark(clause: str) -> str:
    remark = _REMARK.search(clause)
    return clause[: remark.start()] if remark and not _depth(remark[0]) else clause


def _mathematics(line: str) -> str:
    """Where dollar signs mark whole statements, the words between them are only words."""
    text = _NUMBERING.sub("", _LAYOUT.sub("", line)).replace(":=", "=")
    if not _RELATION.search(_FORMULA.sub("", text)):
        text = _FORMULA.sub(lambda found: f". {found[1] or found[2]}. ", text)
    return _LATEX_WORDS.sub(r" \1 ", text)


def _claims(clause: str) -> list[list[str]]:
    """`a = 1, b = 2 or 3` is two claims, and the second has an alternative."""
    claims: list[list[str]] = []
    start, joint = 0, ""
    for gap in re.finditer(r"[,;] |,? or |$", clause):
        if gap[0] and _depth(clause[: gap.start()]) > 0:
            continue
        piece, start = clause[start : gap.start()].strip(), gap.end()
        if not _RELATION.search(piece):
            if claims and piece:
                claims[-1].append(piece)
        elif claims and _is_alternative(claims[-1][0], joint, piece):
            claims[-1].append(piece)
        else:
            claims.append([piece])
        joint = gap[0]
    return claims


def _is_alternative(first: str, joint: str, second: str) -> bool:
    """The roots in `m = 10 or m = -11` and `m = 10, m = -11`, or the factors in `m - 10 = 0 or
    m + 11 = 0`. They cannot all hold."""
    (subject, *values), (other, *others) = (
        [side.strip() for side in _RELATION.split(piece)] for piece in (first, second)
    )
    if "or" in joint:
        return subject == other or values == others == ["0"]
    return subject == other and all(map(_INTEGER.fullmatch, values + others))


def _read(
    claim: list[str], names: frozenset[str], previous: Chain | None, *, is_case: bool
) -> Iterator[Statement]:
    text, *alternatives = claim
    is_case = is_case or bool(alternatives or _PLUS_MINUS.search(text))
    if not is_case:
        yield Statement(_chain(text, names, previous and previous.terms[-1]))
        return
    for sign in "+-" if _PLUS_MINUS.search(text) else "+":
        chain = _chain(_PLUS_MINUS.sub(sign, text), names, previous and previous.terms[0])
        subject = chain.terms[0]
        for _, relation, term in chain.links():
            yield Statement(Chain((subject, term), (relation,)), is_case=True)
    for alternative in alternatives:
        if _RELATION.search(alternative):
            yield from _read([alternative], names, None, is_case=True)
        else:
            yield Statement(_chain(f"{chain.relations[-1]} {alternative}", names, subject), True)


def _chain(text: str, names: frozenset[str], last: Node | None) -> Chain:
    continues = _RELATION.match(text) is not None
    chain = read(f"0 {text}" if continues else text, names)
    if not isinstance(chain, Chain):
        raise Unreadable("Write the line as an equation, such as det(S) = 12.")
    if continues and last is None:
        raise Unreadable("This line goes on from an earlier one, and none was read.")
    return Chain((last, *chain.terms[1:]), chain.relations) if continues and last else chain

"""The statements in a line of working, apart from its numbering and connecting words."""

import re
from collections.abc import Iterator

from exactcov.errors import Unreadable
from exactcov.notation import Chain, Node, read

_RELATION = r"[=≈≃~<>≤≥≠＝]|\\(?:approx|simeq|[lgn]eq?)\b"
_NUMBERING = re.compile(r"^\s*(?:\(?\d{0,2}[a-z]?\)|\d{1,2}[a-z]?\.|[*•]|[^=:]*:(?!=))\s+", re.I)
_CONNECTIVE = re.compile(
    r"(?:[,;.]\s*)?(?:\b(?:so|then|hence|thus|therefore|and|or|let|now|since|because|where|gives)\b"
    r"|<?==?>|[⇒⟹⇔∴]|\\(?:Rightarrow|implies|therefore)\b),?",
    re.I,
)
_LATEX_ALIGNMENT = re.compile(r"&(?=\s*(?:=|\\approx))|\\\\\s*$")


def statements(line: str, names: frozenset[str], last: Node | None) -> Iterator[Chain]:
    """A line that starts with a relation goes on from `last`, the previous line's final term."""
    text = _LATEX_ALIGNMENT.sub("", _NUMBERING.sub("", line.partition("#")[0])).replace(":=", "=")
    for clause in _CONNECTIVE.split(text):
        if re.search(_RELATION, clause):
            for piece in _separated(clause.strip().rstrip(",;")):
                yield _chain(piece, names, last)


def _separated(clause: str) -> list[str]:
    """Split `a = 1, b = 2` at a comma or semicolon that is outside brackets and between claims."""
    depth = 0
    for place, character in enumerate(clause):
        depth += (character in "([{") - (character in ")]}")
        if depth == 0 and character in ",;" and clause[place + 1 : place + 2] == " ":
            before, after = clause[:place], clause[place + 1 :].strip()
            if re.search(_RELATION, before) and re.search(_RELATION, after):
                return [before, *_separated(after)]
    return [clause]


def _chain(text: str, names: frozenset[str], last: Node | None) -> Chain:
    continues = re.match(_RELATION, text) is not None
    chain = read(f"0 {text}" if continues else text, names)
    if not isinstance(chain, Chain):
        raise Unreadable("Write the line as an equation, such as det(S) = 12.")
    if continues and last is None:
        raise Unreadable("This line goes on from an earlier one, and there is none.")
    return Chain((last, *chain.terms[1:]), chain.relations) if continues and last else chain

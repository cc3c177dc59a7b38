"""The lines of a page of working, apart from its numbering and typesetting."""

import re
from collections.abc import Iterator
from itertools import accumulate

_TALLEST = 12  # lines that one matrix may take
RELATION = re.compile(r"[=≈≃~<>≤≥≠＝]|\\(?:approx|simeq|[lgn]eq?)\b")
_OPENER = re.compile(r"[(\[{]|\\begin(?=\{(?:array|\w*matrix))")
_CLOSER = re.compile(r"[)\]}]|\\end(?=\{(?:array|\w*matrix))")
_BULLET = re.compile(r"^[ \t]*- (?=.*=|(?!l[no])[A-Za-z]{2})", re.M)
_PROMPT = re.compile(r"^[ \t]*>{1,3} ", re.M)
_UNENDED = re.compile(r"[-+*/−×·=]\s*$")
_GOES_ON = re.compile(r"\s*(?:\+|[-−] ?(?:\d|l[no]|\\)[^=]*$)")

_NUMBERING = re.compile(
    r"\s*(?:(?:(?:part )?\(?\d{0,2}(?:(?P<part>[a-h])|[iv]+)?\)[.:]?|q?\d{1,2}(?P<dotted>[a-h])?\."
    r"|part (?P<named>[a-h])[.:]|step \d+[.:)]|[*•])(?:\s+|$))*",
    re.I,
)
_TYPESETTING = re.compile(
    r"#.*|[✓✔]|\\checkmark|&(?=\s*(?:=|\\approx))|\\\\\s*$|\\tag\{\w+\}|(?<=\d)   +\(\d\)$"
    r"|\$|(?<!\\)\\[()\[\]]|\\(?:begin|end)\{(?:align|equation|gather)\w*\*?\}|\\item\b"
    r"|(?<=\S)[ -]hat\b|(?<!\S)\*\*(?=\w)|(?<=\S)\*\*(?![\w(-])"
)
_LATEX_WORDS = re.compile(r"(?<![_^])(?<![_^]\{)\\(?:text|textbf|mbox)\{([^{}]*)\}(?![_^(])")
_SUFFIXED = re.compile(r"(λ|σ)(max|min|(?<=σ)[xy]\b|[-+±](?= =))")
_ENTRY = re.compile(r"\b(S|Sigma|Σ)_?\{?([xyz])([xyz])\b(?:(?<=\{..)\})?")


def written_lines(working: str) -> Iterator[tuple[int, str]]:
    """Each line with its number. A matrix or a sum that runs on takes its next lines with it."""
    if _PROMPT.match(working.lstrip()):  # a first line has nothing to be greater than
        working = _PROMPT.sub("", working)
    if len(_BULLET.findall(working)) > 1 or re.match(
        r"\s*- \w+ =", working
    ):  # one alone is more likely a minus sign
        working = _BULLET.sub("• ", working)
    lines = [(n, text) for n, text in enumerate(working.splitlines(), 1) if text.strip()]
    while lines:
        texts = [text for _, text in lines[:_TALLEST]]
        height = _height(texts)
        yield lines[0][0], (";" if _is_bare_rows(texts[:height]) else " ").join(texts[:height])
        del lines[:height]


def _height(texts: list[str]) -> int:
    if RELATION.search(texts[0]):
        for height, unclosed in enumerate(accumulate(map(depth, texts)), 1):
            runs_on = height < len(texts) and (
                _UNENDED.search(texts[height - 1])
                or (
                    _GOES_ON.match(texts[height])
                    and not re.search(" [a-z]{4,}$", texts[height - 1])
                )
            )
            if unclosed <= 0 and not runs_on:
                return height
    return 1


def _is_bare_rows(texts: list[str]) -> bool:
    """Whether the line breaks alone part the rows of a matrix, as MATLAB allows."""
    return depth(texts[0]) == 1 and texts[0].rstrip()[-1].isdigit()


def depth(text: str) -> int:
    return len(_OPENER.findall(text)) - len(_CLOSER.findall(text))


def unadorned(line: str) -> tuple[str, str]:
    r"""The letter of the part that a line is headed with, and what the line says.

    >>> unadorned(r"(b) $Sxy = 2$ \text{as before}")
    ('b', 'S_12 = 2  as before')
    """
    text = _LATEX_WORDS.sub(r" \1 ", _TYPESETTING.sub("", line)).replace(":=", "=")
    text = _ENTRY.sub(lambda x: f"{x[1]}_{'xyz'.index(x[2]) + 1}{'xyz'.index(x[3]) + 1}", text)
    text = _SUFFIXED.sub(lambda x: x[1] + ("" if x[2] == "±" else f"_{x[2]}"), text)
    found = _NUMBERING.match(text)
    assert found  # it may be empty
    letter = found["part"] or found["dotted"] or found["named"] or ""
    return letter, text[found.end() :].strip()

"""One plain spelling for each name, and what a run of letters means among the names in scope."""

import re
from functools import lru_cache

from ..characters import GREEK, TO_BASELINE
from ..tree import Call, Index, Name, Node, Number
from .spellings import ELEMENTARY, FILLER, FONT, FUNCTIONS, LETTERS, REFUSALS, RELATIONS

IDENTIFIER = r"[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*"
CONSTANTS = frozenset({"pi", "e", "I"})
LONGEST_RUN = 24

_LETTER = r"\\[A-Za-z]+|[Α-ω]"
_BARE = rf"{_LETTER}|[A-Za-z][A-Za-z0-9]*"
_IN_FONT = rf"{FONT}\s*\{{(?:{_BARE})\}}|(?:{FONT}\s*)?(?:{_BARE})"
_DRESSED = rf"{FONT}\s*(?:\{{\s*(?:{_IN_FONT})\s*\}}|{_BARE})"
_STEM = re.compile(rf"{_DRESSED}|{_BARE}")
_BARRED = re.compile(rf"\\(?:bar|overline)\s*(?:\{{({_IN_FONT})\}}|({_LETTER}|[A-Za-z]))")
_SUBSCRIPT = re.compile(
    rf"_\s*(?:\{{(?:[\w ,\\]|\{{[\w ,]{{1,30}}\}}){{1,40}}\}}|\(\w{{1,9}}\)|\d+|{_DRESSED}|{_BARE})"
    r"|[₀-₉ₑᵢⱼₖₙₚ]+|\u0304|_[-+]|_\{[-+]\}"
)
_DRESS = re.compile(rf"{FONT}|\\rm\b|[{{}}()\s]")
_LETTERS = re.compile(_LETTER)
_SPELT_OUT = TO_BASELINE | str.maketrans({"\u0304": "bar", "+": "plus", "-": "minus"})
_CRITERION = re.compile(rf"{FILLER}(?:{FONT}\{{ ?([AB]IC)\}}|([AB]IC)\b)", re.IGNORECASE)
_PLAIN = re.compile(IDENTIFIER)
_IDENTITY = re.compile(r"Id?(?:_?(\d+)(?:x\1)?|_([a-z]))")
_NUMBERED = re.compile(r"([A-Za-z]+)(\d+)")
_ENTRY = re.compile(r"(\w+?)(?:_?(\d)(\d)|_(\d+)_(\d+))")
_LABEL = re.compile(
    r"[\s$]*(?:\\text\{)?([A-Za-z]+(?:[ -][A-Za-z]+){1,7}?) ?(?:\} ?)?(?=[:=≈~]|\\approx|\bis\b)"
)


def _undressed(text: str) -> str:
    bare = _LETTERS.sub(lambda letter: LETTERS.get(letter[0], letter[0]), _DRESS.sub(" ", text))
    return bare.replace(r"\times", "x").replace(" ", "").translate(_SPELT_OUT)


def stem_at(text: str, start: int) -> tuple[str, int] | None:
    r"""The plain spelling and the end of a word such as `λ`, `\ell` or `\hat{\Sigma}`."""
    if found := _BARRED.match(text, start):
        stem = f"{_undressed(found[1] or found[2])}_bar"
    elif found := _STEM.match(text, start):
        stem = _undressed(found[0])
    else:
        return None
    return (stem, found.end()) if _PLAIN.fullmatch(stem) else None


def with_subscripts(stem: str, text: str, end: int) -> tuple[str, int]:
    """The word with the subscripts that follow it, and its new end. ΔAIC is one word."""
    if stem in ("Delta", "delta") and (found := _CRITERION.match(text, end)):
        stem, end = f"Delta_{(found[1] or found[2]).upper()}", found.end()
    while found := _SUBSCRIPT.match(text, end):
        word = f"{stem}_{_undressed(found[0].removeprefix('_')).replace(',', '_')}"
        if not _PLAIN.fullmatch(word):
            break
        stem, end = word, found.end()
    return stem, end


def _spells(word: str, name: str, may_be_new: bool) -> bool:
    """Hats, underscores and case may be dropped. But l_R is not LR, and a new d is not D."""
    word = word.replace("_hat", "").removesuffix("hat").replace("hat_", "_")
    is_one_letter = len(name.partition("_")[0]) == 1
    if may_be_new and is_one_letter and word[:1] != name[0]:
        return False
    return word.lower() in (name.lower(), name.lower().replace("_", ""))


@lru_cache(maxsize=512)
def resolve(word: str, names: frozenset[str], may_be_new: bool) -> Node | None:
    """What a word that is not itself a name in scope plainly stands for, if anything."""
    if word in ("Pi", "PI"):
        return Name("pi")
    if word == "Id":
        return Name("I")
    if size := _IDENTITY.fullmatch(word):
        return Call("I", (Number(size[1]) if size[1] else Name(size[2]),))
    if len(alike := [name for name in names if _spells(word, name, may_be_new)]) == 1:
        return Name(alike[0])
    if (numbered := _NUMBERED.fullmatch(word)) and numbered[1] in GREEK and numbered[1] != "pi":
        return Name(f"{numbered[1]}_{numbered[2]}")
    if (entry := _ENTRY.fullmatch(word)) and entry[1] in names:
        indices = tuple(Number(index) for index in entry.groups()[1:] if index)
        return Index(Name(entry[1]), indices)
    return None


def list_entry(word: str, names: frozenset[str]) -> Index | None:
    stem, _, place = word.rpartition("_")
    return Index(Name(stem), (Number(place),)) if stem in names and place.isdigit() else None


@lru_cache(maxsize=512)
def first_of_run(word: str, names: frozenset[str]) -> str | None:
    """The first part of a word made of names and functions run together: `Kp`, `pisqrt`, `ln2`."""
    if len(word) > LONGEST_RUN:
        return None
    waiting = [(0, "")]  # places reached, each with the first part on the way there
    seen = {0}
    while waiting:
        start, first = waiting.pop()
        if start == len(word):
            return first
        for end in range(start + 1, len(word) + 1):  # the longest part is followed up first
            part = word[start:end]
            function = ELEMENTARY.get(part.lower())
            if function not in (None, "det", "tr") and word[end : end + 1].isdigit():  # not det1
                waiting.append((len(word), first or part))
            elif end not in seen and (function or _is_name(part, names)):
                seen.add(end)
                waiting.append((end, first or part))
    return None


def _is_name(part: str, names: frozenset[str]) -> bool:
    entry = part[-1].isdigit() and _ENTRY.fullmatch(part)
    return part in names or part in CONSTANTS or bool(entry and entry[1] in names)


@lru_cache(maxsize=512)
def is_function_like(word: str) -> bool:
    """Whether an unknown word before a bracket is called, as `is_mle` is, or multiplies."""
    stem, _, subscript = word.partition("_")
    return len(stem.rstrip("0123456789")) > 1 and stem not in GREEK and not subscript.isdigit()


def is_lower_case_word(word: str) -> bool:
    """Whether a word before a bracket is one name, like `shape`, and no run, like `pisqrt`."""
    return len(word) > 2 and word.islower() and not word.endswith(tuple(ELEMENTARY))


def label_at(text: str, start: int, names: frozenset[str]) -> tuple[Name, int] | None:
    """Several words that name what follows, as in `likelihood ratio = 3.16`, and their end."""
    if not (found := _LABEL.match(text, start)):
        return None
    words = re.split("[ -]", found[1])
    if any(word.lower() in REFUSALS or word.lower() in RELATIONS for word in words):
        return None
    if not any(_is_english(word, names) for word in words):
        return None
    return Name("_".join(words)), found.end()


def _is_english(word: str, names: frozenset[str]) -> bool:
    known = word in names or word in GREEK or word.lower() in FUNCTIONS
    return len(word) > 2 and word[1:].islower() and not known and not first_of_run(word, names)

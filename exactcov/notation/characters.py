"""The characters of mathematics, and one plain form for those that keyboards vary."""

import unicodedata
from functools import lru_cache

_SMALL_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega"
)
_CAPITAL_GREEK = "Gamma Delta Theta Lambda Xi Sigma Phi Psi Omega"
GREEK = dict(
    zip(
        f"{_SMALL_GREEK} {_CAPITAL_GREEK}".split(),
        "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΣΦΨΩ",
        strict=True,
    )
)
SUPERSCRIPTS = dict(zip("0123456789-+npk", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿᵖᵏ", strict=True))
SUBSCRIPTS = dict(zip("0123456789eijknp", "₀₁₂₃₄₅₆₇₈₉ₑᵢⱼₖₙₚ", strict=True))
TO_BASELINE = str.maketrans(
    {small: plain for plain, small in (*SUPERSCRIPTS.items(), *SUBSCRIPTS.items())}
)
THIN_SPACES = "\u2009\u202f"

_LOOKALIKES = {
    **dict.fromkeys("−‐‑‒–—―➖˗", "-"),
    **dict.fromkeys("⋅∙•∗\u2062", "*"),
    **dict.fromkeys("✕✖⨯", "×"),
    **dict.fromkeys("’‘′´", "'"),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("º˚", "°"),
    **dict.fromkeys("⎡⎢⎣", "["),
    **dict.fromkeys("⎤⎥⎦", "]"),
    **dict.fromkeys("\r\u2028\u2029↵", "\n"),
    **dict(zip("⁄∕∆∑∣ˆ∶∼➕➗。٫〖〗⟨⟩ᴇΠ", "//ΔΣ|^:~+÷..{}()Eπ", strict=True)),
    **{space: space for space in THIN_SPACES},  # they group digits
}
_HAT = "\u0302"


@lru_cache(maxsize=1024)
def plain_character(character: str) -> str:
    """One character, or none for a hat or an invisible mark: `８` is 8, `𝜋` is π, `–` is -."""
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if unicodedata.category(character) in ("Cf", "Mn") and not _changes_meaning(character):
        return ""
    if character.isdecimal():
        return str(int(character))
    if unicodedata.decomposition(character).startswith(("<super>", "<sub>")):
        return character
    plain = unicodedata.normalize("NFKD", character).removesuffix(_HAT)
    return _LOOKALIKES.get(plain, plain) if len(plain) == 1 else character


def _changes_meaning(mark: str) -> bool:
    """A bar over a digit repeats it and a stroke denies a relation; a hat only says "estimate"."""
    return mark != _HAT and unicodedata.combining(mark) != 0

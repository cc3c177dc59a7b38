"""PDF, compiled by Typst a few sheets at a time so that a large class fits in memory."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from itertools import chain, islice
from typing import TYPE_CHECKING

from exactcov.errors import InputError
from exactcov.render import shaping
from exactcov.render.blocks import Handout
from exactcov.render.fonts import Repertoire, beyond_ascii
from exactcov.render.typst import literal, preamble, sheet_source

if TYPE_CHECKING:
    from typst import Compiler

# Typst remembers its last ten compilations, so their size sets the memory that a class takes.
# Most of the ten are therefore empty.
CHARACTERS_AT_ONCE = 30_000
EMPTY_COMPILATIONS = 4


def require_extra() -> None:
    if not (find_spec("typst") and find_spec("pypdf")):
        raise InputError(
            'PDF needs the extra exactcov[pdf]: run pip install ".[pdf]" in your clone. '
            "Or write .html and print it from a browser."
        )


def page(title: str, handouts: Iterable[Handout]) -> bytes:
    require_extra()
    sheets = map(_sheet, handouts)
    opening = list(islice(sheets, 2))
    if len(opening) == 1:
        return _compile(preamble(title) + opening[0], tagged=True)
    # Joining would lose the accessibility tags, so a class's file does not pay for them.
    batches = _batches(chain(opening, sheets))
    return _joined(title, (_compile(preamble(title) + batch, tagged=False) for batch in batches))


def _sheet(handout: Handout) -> str:
    """The fonts are chosen for each sheet, so that no name depends on a classmate's."""
    source = _FONTS.legible(sheet_source(_FONTS.with_legible_name(handout)))
    rules = shaping.font_rules(source)
    return f"#[\n{rules}{source}]\n" if rules else source


def _batches(sheets: Iterable[str]) -> Iterator[str]:
    batch = ""
    for sheet in sheets:
        if batch and len(batch) + len(sheet) > CHARACTERS_AT_ONCE:
            yield batch
            batch = ""
        batch += sheet
    yield batch


@cache
def _compiler(system_fonts: bool) -> Compiler:
    from typst import Compiler

    return Compiler(ignore_system_fonts=not system_fonts)


@cache
def _can_draw(character: str, system_fonts: bool) -> bool:
    """Typst draws a missing glyph as a box in silence, unless the file must be PDF/A."""
    from typst import TypstError

    try:
        probe = f"#{literal(character)}".encode()
        _compiler(system_fonts).compile(probe, pdf_standards="a-2b", timestamp=0)
    except TypstError:
        return False
    return True


def _lacking(text: str) -> list[str]:
    scripts = shaping.scripts_in(text)
    shaped = {letter for script in scripts for letter in script.letters}
    unshapable = {letter for script in scripts if not script.font() for letter in script.letters}
    return [
        c
        for c in beyond_ascii(text)
        if c in unshapable or not (c in shaped or _can_draw(c, False) or _can_draw(c, True))
    ]


_FONTS = Repertoire(
    _lacking,
    "Install a font for that script, such as one of the Noto fonts, and render again.",
)


def _compile(text: str, *, tagged: bool) -> bytes:
    """Typst's own fonts give the same file on any machine; the system's are for what they lack."""
    from typst import TypstError

    system_fonts = bool(shaping.scripts_in(text)) or not all(
        _can_draw(character, False) for character in beyond_ascii(text)
    )
    try:
        file = _compiler(system_fonts).compile(text.encode(), timestamp=0, pdf_tags=tagged)
    except TypstError as error:
        raise InputError(f"Typst could not set this handout: {error.message}.") from None
    for _ in range(EMPTY_COMPILATIONS):
        _compiler(system_fonts).compile(b"")
    assert isinstance(file, bytes)
    return file


def _joined(title: str, files: Iterable[bytes]) -> bytes:
    from pypdf import PdfReader, PdfWriter

    whole = PdfWriter()
    for file in files:
        with PdfReader(BytesIO(file)) as part:
            for sheet in part.pages:
                whole.add_page(sheet)
            whole.reset_translation(part)  # or the writer keeps every part in memory
    whole.add_metadata({"/Title": title})
    whole.write(output := BytesIO())
    return output.getvalue()

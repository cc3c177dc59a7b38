"""Results as blocks: labelled formulas and sentences, which any writer of `render` can show."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import batched

from flint import fmpq

from exactcov import exact
from exactcov.exact import Form, Matrix, Real
from exactcov.interop import Symbols
from exactcov.notation import (
    Call,
    Chain,
    Grid,
    Name,
    Neg,
    Node,
    Number,
    Relation,
    Vector,
    children,
    to_text,
)
from exactcov.render.blocks import Block, Display, Item, Paragraph, Words, clean, words
from exactcov.render.markdown import blocks_markdown
from exactcov.writing import express, short_formula

SHOWN_DIGITS = 6
LONGEST_FORMULA = 400  # characters of an entry with symbols, which has no decimal to fall back on
MAX_SHOWN_ROWS = 10  # a larger matrix is not read by eye

type Reported = Real | Matrix | tuple[Real, ...]


class Report(ABC):
    """A result that shows its `blocks` under print() and in Jupyter."""

    symbols: Symbols | None = None

    @abstractmethod
    def blocks(self) -> list[Block]: ...

    def __repr__(self) -> str:
        return "\n".join(_plain_lines(self.blocks()))

    def _repr_markdown_(self) -> str:
        return blocks_markdown(self.blocks())


def sentences(*texts: str) -> Paragraph:
    """Each on a line of its own."""
    return Paragraph(tuple((words(text),) for text in texts))


def labelled(label: str, formula: Node) -> Item:
    return Item(clean(label), (Display(formula),))


def quantity(label: str, name: str, value: Reported, digits: int, longest: int = 60) -> Block:
    is_large = (
        isinstance(value, Matrix) and value.shape[0] > MAX_SHOWN_ROWS and not _is_diagonal(value)
    )
    if not (is_large or any(map(exact.symbols_in, _entries(value)))):
        return labelled(label, value_chain(name, value, digits, longest))
    if not is_large and (formula := _tree(value, lambda x: short_formula(x, LONGEST_FORMULA))):
        return labelled(label, Chain((Name(name), formula), ("=",)) if name else formula)
    return sentences(f"The {label} is too large to show here; the JSON and Python results hold it.")


def value_chain(name: str, value: Reported, digits: int, longest: int = 60) -> Node:
    """`name = closed form ≈ decimals`, leaving out a form that adds nothing or has an entry of
    more than `longest` characters."""
    closed = _tree(value, lambda x: short_formula(_plainest(x), longest))
    links: list[tuple[Relation, Node]] = [] if closed is None else [("=", closed)]
    if closed is None or not all(map(_is_plain, _entries(value))):
        rounded = _tree(value, lambda x: express(x) if _is_whole(x) else decimal_tree(x, digits))
        links += [] if rounded is None else [("≈", rounded)]
    relations, terms = zip(*links, strict=True)
    if name or closed is None:
        return Chain((Name(name) if name else Number(""), *terms), relations)
    return Chain(terms, relations[1:]) if len(terms) > 1 else closed


def decimal_tree(x: Real, digits: int) -> Node:
    text = exact.decimal(x, digits)
    if text.startswith("0e"):  # zero to a great many places
        return Number("0")
    return Neg(Number(text[1:])) if text.startswith("-") else Number(text)


def _plain_lines(blocks: list[Block]) -> Iterator[str]:
    width = max((len(block.label) for block in blocks if isinstance(block, Item)), default=0)
    for block in blocks:
        match block:
            case Item(label, [Display(formula)]):
                yield f"{label:{width}}  {to_text(formula).strip()}"
            case Paragraph(lines):
                yield from (span.text for line in lines for span in line if isinstance(span, Words))


def _plainest(x: Real) -> Real:
    """Whole factors come out of the roots of small fractions: 3920^(1/3) is 2*490^(1/3)."""
    bases = [atom.argument for atom in x.atoms] if isinstance(x, Form) else []
    is_small = all(isinstance(base, fmpq) and base.height_bits() <= 20 for base in bases)
    return exact.unfolded(x) if is_small else x


def _entries(value: Reported) -> list[Real]:
    if isinstance(value, Matrix):
        return list(value.entries())
    return list(value) if isinstance(value, tuple) else [value]


def _is_plain(x: Real) -> bool:
    return isinstance(x, fmpq) and abs(x.p) < 10**6 and x.q < 100


def _is_whole(x: Real) -> bool:
    return isinstance(x, fmpq) and abs(x.p) < 10**6 and x.q == 1


def _is_diagonal(matrix: Matrix) -> bool:
    return matrix.shape[1] > 1 and matrix == Matrix.diag(matrix.diagonal())


def _tree(value: Reported, write: Callable[[Real], Node | None]) -> Node | None:
    """The value written entry by entry; None if some entry cannot be."""
    if isinstance(value, Matrix) and value.shape[0] > 3 and _is_diagonal(value):
        diagonal = _tree(value.diagonal(), write)
        return Call("diag", tuple(children(diagonal))) if diagonal else None
    entries = []
    for entry in _entries(value):
        if (node := write(entry)) is None:
            return None
        entries.append(node)
    if isinstance(value, Matrix):
        return Grid(tuple(batched(entries, value.shape[1], strict=True)))
    return Vector(tuple(entries)) if isinstance(value, tuple) else entries[0]

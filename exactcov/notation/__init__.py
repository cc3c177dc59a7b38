"""Text to a tree and back. Nothing here evaluates anything."""

from .binding import definition, function_key, names_in, needs, summation
from .printing.box import Box
from .printing.latex_math import to_latex
from .printing.mathml import to_mathml
from .printing.terminal_math import to_terminal
from .printing.text import to_text
from .printing.typst_math import to_typst
from .printing.unicode import to_unicode
from .prose import DISTRIBUTED, Formula, formula, prose_to_unicode, split_prose
from .reading.marks import EXCLAMATION
from .reading.reader import MAX_LENGTH, read
from .reading.scanner import MAX_DEPTH, Due
from .tree import (
    Call,
    Chain,
    Grid,
    Index,
    Name,
    Neg,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Relation,
    Sum,
    Vector,
    children,
    map_children,
    walk,
    with_children,
)

__all__ = [
    "DISTRIBUTED",
    "EXCLAMATION",
    "MAX_DEPTH",
    "MAX_LENGTH",
    "Box",
    "Call",
    "Chain",
    "Due",
    "Formula",
    "Grid",
    "Index",
    "Name",
    "Neg",
    "Node",
    "Number",
    "Power",
    "Product",
    "Quotient",
    "Relation",
    "Sum",
    "Vector",
    "children",
    "definition",
    "formula",
    "function_key",
    "map_children",
    "names_in",
    "needs",
    "prose_to_unicode",
    "read",
    "split_prose",
    "summation",
    "to_latex",
    "to_mathml",
    "to_terminal",
    "to_text",
    "to_typst",
    "to_unicode",
    "walk",
    "with_children",
]

"""Text to a tree and back. Nothing here evaluates anything.

Reading: characters -> lexer (words, numerals, tokens) -> grammar.lark (builder, calls) -> tree.
Printing: printer places brackets, textbook adds conventions, and each format adds its marks.
"""

from .box import Box
from .latex import to_latex
from .mathml import to_mathml
from .prose import Formula, prose_to_unicode, split_prose
from .reader import MAX_LENGTH, read
from .terminal import to_terminal
from .text import to_text
from .tokens import MAX_DEPTH, Due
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
    names_in,
    walk,
)
from .typst import to_typst
from .unicode import to_unicode

__all__ = [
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
    "map_children",
    "names_in",
    "prose_to_unicode",
    "read",
    "split_prose",
    "to_latex",
    "to_mathml",
    "to_terminal",
    "to_text",
    "to_typst",
    "to_unicode",
    "walk",
]

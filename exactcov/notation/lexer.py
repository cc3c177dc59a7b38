"""From characters to the grammar's terminals."""

import re
from collections.abc import Set

from exactcov.errors import Unreadable

from . import numerals, words
from .calls import Function
from .characters import THIN_SPACES
from .spellings import (
    BARS,
    CLOSERS,
    ELEMENTARY,
    FILLER,
    FONT,
    FRACTIONS,
    FUNCTIONS,
    OPENERS,
    OPERATORS,
    POSTFIXES,
    RADICALS,
    REFUSALS,
    RELATIONS,
    TWO_VALUES,
)
from .tokens import Bracket, Due, Token, Tokens
from .tree import Name, Node, Number, Sum

_LONG_SYMBOLS = sorted(
    (
        symbol
        for symbol in (*RELATIONS, *OPERATORS, *POSTFIXES, *REFUSALS)
        if len(symbol) > 1 and symbol[0] != "\\" and not symbol.isalpha()
    ),
    key=lambda symbol: -len(symbol),
)
_TRANSPOSE = r"(?:T(?![a-z\d_])|⊤|\\(?:top|intercal|prime)|\\(?:math..|text)(?:\{T\}| T))"
_TOKEN = re.compile(
    rf"({FILLER})(?:"
    r"(?P<module>(?:np|numpy|sp|sym|sympy|math|Math|scipy|linalg|fractions)\.(?=[A-Za-z]))"
    rf"|(?P<word>{words.IDENTIFIER})"
    rf"|(?P<vulgar>(?:\d+ ?(?=[¼-¾⅐-⅞])|\d+ (?=\d+⁄))?(?:{numerals.VULGAR}))"
    rf"|(?P<numeral>{numerals.NUMERAL})"
    rf"|(?P<end>(?:\(\d+ ?(?:d\.?p|s\.?f)\.?\))?[.;]?{FILLER}\Z)"
    rf"|(?P<transpose>\^ ?(?:{_TRANSPOSE}|\{{ ?{_TRANSPOSE} ?\}}))"
    r"|(?P<degrees>\^ ?(?:\\circ|\{\\circ\}))"
    rf"|(?P<superscript>{numerals.SUPERSCRIPT})"
    r"|(?P<begin>\\begin\{(?:array\}\{[lcr| ]*|[pbBv]?(?:small)?matrix\*?)\}(?:\[[lcr]\])?)"
    r"|(?P<end_table>\\end\{(?:array|[pbBv]?(?:small)?matrix\*?)\})"
    r"|(?P<row>\\\\(?:\[[\d.]+[a-z]{2}\])?|\\cr\b)"
    rf"|(?P<symbol>{'|'.join(map(re.escape, _LONG_SYMBOLS))}|\\[A-Za-z]+|\\?.)"
    r")",
    re.DOTALL,
)
_FONT = re.compile(FONT)
_OPENER = re.compile(rf"{FILLER}([(\[{{]|\\\{{)")
_ARGUMENT = re.compile(rf"{FILLER}(?:[\w(\[{{|√∛∜]|\.\d|\\(?!approx|cdot|times|right))")
_FUNCTION_POWER = re.compile(r"\^(\d)|\^\{(\d+)\}|([²³])")
_LOGARITHM = re.compile(r"log_(\d+|e)|log(e)|log(\d+)", re.IGNORECASE)
_BASE_OR_DECIMALS = re.compile(r"[^(),]*\d,(?:2|10)\)")
_INDICES = re.compile(r" *\w+ *(?:, *\w+ *)?\]")
_ROW_IN_BRACKETS = re.compile(r"[^\[\]]*\]\s*[,;\[\]]")
_PROPER_FRACTION = re.compile(r"\s*(?:\{ *(\d{1,9}) *\}|(\d))\s*(?:\{ *(\d{1,9}) *\}|(\d))")
_DEFINED_NEXT = re.compile(r"\s*:?=")
_TIMES_SIGN = re.compile(r"[xX] ?\d|(?<=\d )[xX] [(\[√a-z]{1}(?:(?<![a-z])|[a-z])")
_CONTINUES_WORD = frozenset("_₀₁₂₃₄₅₆₇₈₉ₑᵢⱼₖₙₚ")
_CONTINUES_NUMBER = frozenset(",.{\\" + THIN_SPACES)
_RESERVED = frozenset({*RELATIONS, *OPERATORS, *POSTFIXES, *REFUSALS})


class Lexer:
    """Reads one text. Each named group of _TOKEN has a method here, with `on_` before its name."""

    def __init__(self, text: str, names: Set[str], due: Due) -> None:
        self.text, self.names, self.due = text, names, due
        bare_rows = due == "matrix" and re.fullmatch(
            r"[^\[(\\;\n]*[;\n].+", text.strip(), re.DOTALL
        )
        self.tokens = Tokens(due, decimal_comma=due != "vector" and not bare_rows)
        self.start = self.end = 0  # of the current token
        self.space = ""  # before it
        self.in_module = self.boxed = False

    def run(self) -> list[Token]:
        if label := words.label_at_start(self.text, self.names):
            self.tokens.add("NAME", label[0], 0)
            self.end = label[1]
        while (found := _TOKEN.match(self.text, self.end)) and (kind := found.lastgroup) != "end":
            self.space = found[1]
            self.start, self.end = found.span(kind or 0)
            _HANDLERS[kind](self, found[kind or 0])
        return self.tokens.finish(len(self.text))

    def add(self, terminal: str, value: object = None) -> Token:
        return self.tokens.add(terminal, value, self.start, self.space)

    def following(self) -> str:
        return self.text[self.end : self.end + 1]

    # Numbers

    def on_numeral(self, numeral: str) -> None:
        bracket = self.tokens.bracket
        if bracket.tex_arguments and numeral[0] != ".":  # \frac12
            numeral, self.end = numeral[0], self.start + 1
        elif self.following() in _CONTINUES_NUMBER and (
            found := numerals.punctuated(self.text, self.start, commas=bracket.decimal_comma)
        ):
            numeral, self.end = found[0].text, max(self.end, found[1])
        self.add("NUMBER", numerals.number(numeral))

    def on_vulgar(self, text: str) -> None:
        whole = re.match(r"\d+(?: |(?=[¼-¾⅐-⅞]))", text)
        fraction: Node = numerals.vulgar_fraction(text[whole.end() if whole else 0 :])
        if whole and self.tokens.last.type in ("_CARET", "SLASH", "RADICAL", "FUNCTION"):
            raise Unreadable("Put brackets around the mixed number, as in (2 + 1/2).", self.start)
        if whole and " " in text and self.tokens.bracket.shape == "[":  # [2 ½; ½ 2]
            self.end = self.start + whole.end() - 1
            self.add("NUMBER", Number(whole[0].strip()))
        else:
            self.add("NUMBER", Sum((Number(whole[0].strip()), fraction)) if whole else fraction)

    def on_superscript(self, text: str) -> None:
        exponent = numerals.superscript(text)
        if not self.tokens.after_value and self.following() == "√":  # ³√24
            self.end += 1
            self.add("RADICAL", Function("root", extra=exponent))
        else:
            self.add("SUPERSCRIPT", exponent)

    # Words

    def on_module(self, _: str) -> None:
        self.in_module = True
        found = _TOKEN.match(self.text, self.end)
        while found and found.lastgroup == "module":
            self.end = found.end()
            found = _TOKEN.match(self.text, self.end)
        if found and found["word"]:
            self.end = found.end()
            self.on_word("e" if found["word"] == "E" else found["word"])
        self.in_module = False

    def on_word(self, word: str) -> None:
        if self.following() in _CONTINUES_WORD or word in ("Delta", "delta"):
            word, self.end = words.with_subscripts(word, self.text, self.end)
        if self.tokens.bracket.tex_arguments and self.text.startswith(word, self.start):  # \frac np
            word, self.end = word[0], self.start + 1
        if self.text[self.start - 1 : self.start].isalnum():
            self.refuse_open_exponent()
        if (known := word in self.names or word in words.CONSTANTS) and self.following() != "(":
            self.add("NAME", Name(word))
        elif not self.function(word) and (known or not self.reserved(word)):
            self.name(word)

    def refuse_open_exponent(self) -> None:
        before = [token.type for token in self.tokens.all[-3:-1] if token.type != "_MINUS"]
        if before[-1:] == ["_CARET"] and self.tokens.after_value and self.text[self.start] != "\\":
            raise Unreadable(
                "It is unclear where the exponent ends. Type 2^(3*x) or 2^3*x.", self.start
            )

    def reserved(self, word: str) -> bool:
        """Read a word that is an operator, such as `deg`, `is` or the x of `8.67 x 10^1`."""
        if word[0] in "xX" and self.tokens.after_value and "x" not in self.names:
            if _TIMES_SIGN.match(self.text, self.start):
                self.end = self.start + 1
                self.add("_TIMES")
                return True
        elif word == "and" and self.due == "vector":
            self.comma()
            return True
        elif word.lower() in _RESERVED and (self.following() != "(" or self.tokens.after_value):
            self.end += word == "approx" and self.following() == "."
            self.on_symbol(word.lower())
            return True
        return False

    def name(self, word: str) -> None:
        called = self.following() == "(" and words.names_a_function(word)
        if word in self.names or word in words.CONSTANTS:
            called = called and len(word) > 3 and word.islower()  # volume(S), though `volume = 2`
        elif word == "E" and self.due:
            word = "e"
        elif len(word) == 1 and (not self.names or _DEFINED_NEXT.match(self.text, self.end)):
            pass
        elif not (called and len(word) > 3) and (meaning := words.in_scope(word, self.names)):
            self.add("NAME", meaning)
            return
        elif (part := words.first_of_run(word, self.names)) not in (None, word):
            assert part is not None
            if (
                start := self.text.find(part, self.start, self.end)
            ) == self.start or self.in_module:
                self.end = start + len(part)
                self.on_word(part)
                return
        if called:
            self.end += 1
            self.open("CALL", Function(word), "(", decimal_comma=False)
        else:
            self.add("NAME", Name(word))

    def function(self, word: str) -> bool:
        """Read a known function and its opening bracket, if the word is one and has an argument."""
        if not (function := self.known_function(word)):
            return False
        end = self.end
        elementary = function.name in ELEMENTARY or function.name == "log10"
        if elementary and (power := _FUNCTION_POWER.match(self.text, end)):  # ln^2 x
            exponent = numerals.superscript(power[power.lastindex or 0])
            function, end = Function(function.name, function.extra, exponent), power.end()
        opener = _OPENER.match(self.text, end)
        if opener and opener[1] == "[" and self.text.startswith(r"\sqrt[", self.start):
            self.end = opener.end()
            self.open("INDEXED_ROOT", None, "[", decimal_comma=True)
        elif opener and not (opener[1] == "[" and function.name in ("det", "tr")):
            self.end = opener.end()
            self.open("CALL", function, opener[1], decimal_comma=elementary and not self.in_module)
            if word.lower() == "log":
                self.refuse_unclear_base(opener[1])
        elif elementary and _ARGUMENT.match(self.text, end):
            self.end = end
            self.add("RADICAL" if function.name in RADICALS.values() else "FUNCTION", function)
        else:
            return False
        if len(self.tokens.all) > 2 and self.tokens.all[-2].type == "SLASH":
            self.tokens.all[-2].type = "DIVIDE"  # log 8/log 4 has one reading
        return True

    def known_function(self, word: str) -> Function | None:
        if len(word) == 1:
            return self.one_letter_function(word)
        if name := FUNCTIONS.get(word.lower()):
            return Function("r_diag" if name == "diag" and self.due == "matrix" else name)
        if base := _LOGARITHM.fullmatch(word):
            # log2(8) and log2 8 have a base, but 10 log2 has an argument.
            if base[3] and not re.match(r" ?\(| \d", self.text[self.end : self.end + 2]):
                return None
            digits = base[base.lastindex or 0]
            return Function("log", extra=Number(digits) if digits.isdigit() else None)
        return None

    def one_letter_function(self, letter: str) -> Function | None:
        if self.following() != "(":
            return None
        if letter in ("I", "c"):
            return Function(letter)
        if letter == "t" and "t" not in self.names:
            return Function("transpose")
        is_integer = re.match(r"\(-?\d+\)", self.text[self.end : self.end + 40])
        return (
            Function("integer") if letter == "S" and is_integer and "S" not in self.names else None
        )

    def refuse_unclear_base(self, shape: str) -> None:
        if shape == "[":
            self.tokens.bracket.opener.value = Function("wolfram_log")
        elif self.tokens.bracket.decimal_comma and _BASE_OR_DECIMALS.match(self.text, self.end):
            raise Unreadable(
                "The comma could start decimals or a base. Type log(8.2) or log(8, 2).", self.start
            )

    # Symbols

    def on_transpose(self, _: str) -> None:
        self.add("POSTFIX", "transpose")

    def on_degrees(self, _: str) -> None:
        self.add("POSTFIX", "degrees")

    def on_symbol(self, symbol: str) -> None:
        tokens = self.tokens
        if terminal := OPERATORS.get(symbol):
            if symbol in "+-" and self.following() == " " and "\n" not in self.space:
                tokens.bracket.has_spaced_sign, self.space = True, ""  # [1 - 1] is not [1 -1]
            self.add(terminal)
        elif symbol == "/":
            clear = tokens.last.type == "_CLOSE" or (self.space and self.following() == " ")
            self.add("DIVIDE" if clear else "SLASH")
        elif shape := OPENERS.get(symbol):
            self.opening_bracket(shape)
        elif shape := CLOSERS.get(symbol):
            tokens.close(shape, self.start)
        elif symbol == ",":
            self.comma()
        elif relation := RELATIONS.get(symbol):
            tokens.relate(relation, self.start)
        else:
            self.rarer_symbol(symbol)

    def rarer_symbol(self, symbol: str) -> None:
        tokens = self.tokens
        if symbol in REFUSALS:
            raise Unreadable(REFUSALS[symbol], self.start)
        if symbol in POSTFIXES:
            self.add("POSTFIX", POSTFIXES[symbol])
        elif symbol in FRACTIONS:
            self.tex_fraction()
        elif symbol in RADICALS:
            self.radical(Function(RADICALS[symbol]))
        elif symbol in BARS:
            self.bar()
        elif symbol == ";":
            tokens.separate("_ROW", self.start)
        elif symbol == "&":
            if tokens.bracket.shape == "table" or (tokens.bracket.may_list and tokens.outer):
                self.comma()
        elif symbol == ":":
            self.colon()
        elif symbol == "~":
            self.tilde()
        elif symbol in (r"\boxed", r"\fbox"):
            if self.boxed:
                raise Unreadable(TWO_VALUES, self.start)
            self.boxed = True
        elif stem := words.stem_at(self.text, self.start):
            self.end = stem[1]
            self.on_word(stem[0])
        elif not _FONT.fullmatch(symbol):
            shown = symbol[:20] if symbol.isprintable() else f"U+{ord(symbol[-1]):04X}"
            raise Unreadable(
                f"{shown} is not part of the notation here. Type an expression such as "
                "(4/3)^4 or 2*sqrt(3).",
                self.start,
            )

    def comma(self) -> None:
        if self.tokens.last.type != "_COMMA" or self.text[self.start] != "a":  # "4, 2, and 1"
            self.tokens.separate("_COMMA", self.start)

    def colon(self) -> None:
        """`ratio: 3.16` names a value, and `4:3` is one."""
        if self.tokens.last.type == "NAME" and len(self.tokens.all) == 2:
            self.tokens.relate("=", self.start)
        elif bool(self.space) == (self.following() == " "):
            self.add("_OVER")
        else:
            raise Unreadable("Leave out what stands before the colon.", self.start)

    def tilde(self) -> None:
        """A space in LaTeX, unless a number follows; elsewhere "about"."""
        before_number = re.match(r" *-?\.?\d", self.text[self.end : self.end + 9])
        is_relation = "\\" not in self.text or (before_number and not self.tokens.outer)
        if is_relation and (self.tokens.after_value or self.tokens.last.type == "RELATION"):
            self.tokens.relate("≈", self.start)

    def radical(self, function: Function) -> None:
        if opener := _OPENER.match(self.text, self.end):
            self.end = opener.end()
            self.open("CALL", function, opener[1], decimal_comma=True)
        else:
            self.add("RADICAL", function)

    def tex_fraction(self) -> None:
        last, parts = self.tokens.last, _PROPER_FRACTION.match(self.text, self.end)
        after_whole = isinstance(last.value, Number) and last.value.text.isdigit()
        if after_whole and parts and int(parts[1] or parts[2]) < int(parts[3] or parts[4]):
            raise Unreadable(
                "This could be a mixed number or a product. Type 2 + 1/2 or 2*(1/2).", self.start
            )
        self.add("FRAC")
        self.tokens.bracket.tex_arguments = 2

    # Brackets

    def open(self, terminal: str, value: object, shape: str, *, decimal_comma: bool) -> None:
        self.tokens.open(Bracket(self.add(terminal, value), shape, decimal_comma))

    def opening_bracket(self, shape: str) -> None:
        tokens, outer, last = self.tokens, self.tokens.bracket, self.tokens.last
        if shape == "[":
            self.square_bracket(outer, last)
            return
        is_argument = outer.tex_arguments or last.type == "_CARET"
        if shape == "{":
            is_argument = is_argument or self.text[self.start - 1 : self.start] in tuple("]dxmtf")
        may_list = not is_argument and self.due != "number"
        self.open("OPEN", None, shape, decimal_comma=not may_list)
        tokens.bracket.may_list = may_list and shape == "("

    def square_bracket(self, outer: Bracket, last: Token) -> None:
        attached = not self.space and self.text[self.start - 1 : self.start] != "]"
        if attached and last.type in ("NAME", "_CLOSE") and _INDICES.match(self.text, self.end):
            self.open("INDEX", None, "[", decimal_comma=False)
            return
        after_row = last.type == "_CLOSE" and last.value == "row"
        starts_entry = after_row or last is outer.opener or last.type in ("_COMMA", "_ROW")
        in_list = outer.shape == "[" and outer.opener.type in ("OPEN", "LIST")
        is_row = in_list and starts_entry and _ROW_IN_BRACKETS.match(self.text, self.end)
        if is_row:
            outer.opener.type = "LIST"
            if after_row:  # [[2 1] [1 2]]
                self.tokens.separate("_COMMA", self.start)
        self.open("OPEN", "row" if is_row else None, "[", decimal_comma=False)
        self.tokens.bracket.may_list = True
        if is_row:
            self.tokens.last.type = "LIST"

    def bar(self) -> None:
        if self.tokens.after_value and self.tokens.bracket.shape == "|":
            self.tokens.close("|", self.start)
        else:
            self.open("BAR", None, "|", decimal_comma=True)

    def on_begin(self, command: str) -> None:
        kind = "determinant" if "{v" in command else self.due
        self.open("TABLE", kind, "table", decimal_comma=True)

    def on_end_table(self, _: str) -> None:
        self.tokens.close("table", self.start)

    def on_row(self, _: str) -> None:
        continues = re.match(r"\s*(?:&|\\end|=|\\approx)", self.text[self.end : self.end + 40])
        if self.tokens.outer or not continues:
            self.tokens.separate("_ROW", self.start)


_HANDLERS = {kind: getattr(Lexer, f"on_{kind}") for kind in _TOKEN.groupindex if kind != "end"}

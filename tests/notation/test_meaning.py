"""Every format keeps a formula's meaning, as judged by an evaluator that exists only here."""

import json
import math
import random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exactcov.notation import (
    Call,
    Chain,
    Grid,
    Index,
    Name,
    Neg,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Vector,
    read,
    to_latex,
    to_mathml,
    to_text,
    to_typst,
    to_unicode,
)

NAMES = [*"nplxctirISTKe", "pi", "LR", "lambda_1", "Sigma_F", "l_F", "Delta_AIC", "k_full"]
NUMBERS = ["1", "2", "3", "10", "0.50", "8.67e1", "2e-3"]
UNARY = ["sqrt", "log", "exp", "abs", "det", "tr", "transpose", "percent", "degrees", "volume"]
UNARY += ["factorial"]


def formula(choose, depth):
    """A random tree. `choose` picks from a list, for Hypothesis or for a seeded generator."""

    def part():
        return formula(choose, depth - 1)

    def parts():
        return tuple(part() for _ in range(choose([2, 3])))

    leaves = [lambda: Number(choose(NUMBERS)), lambda: Name(choose(NAMES))]
    branches = [
        *[lambda: Product(part(), part())] * 3,
        lambda: Quotient(part(), part()),
        lambda: Power(part(), part()),
        lambda: Neg(part()),
        lambda: Sum(parts()),
        lambda: Call(choose(UNARY), (part(),)),
        lambda: Call(choose(["root", "log"]), (part(), Number(choose(["3", "5"])))),
        lambda: Grid(((part(), part()), (part(), part()))),
        lambda: Index(Name("S"), (Number("1"), Number("2"))),
    ]
    return choose(leaves + branches if depth else leaves)()


def fingerprint(node):
    """A value that changes with the meaning. Powers and functions are bounded stand-ins."""
    match node:
        case Number(text):
            return float(text)
        case Name(text):
            return 1 + random.Random(text).random()
        case Neg(operand):
            return -fingerprint(operand)
        case Sum(terms):
            return sum(map(fingerprint, terms))
        case Product(left, right):
            return fingerprint(left) * fingerprint(right)
        case Quotient(top, bottom):
            return fingerprint(top) / (fingerprint(bottom) or 7)
        case Power(Number("10"), exponent) if abs(size := fingerprint(exponent)) < 9:
            return 10**size
        case Power(base, exponent):
            return mix("power", [base, exponent])
        case Call(function, arguments):
            return mix({"det": "abs"}.get(function, function), arguments)  # both print as bars
        case Index(base, indices):
            return mix("index", [base, *indices])
        case Grid(rows):
            return mix(f"{len(rows)} rows", [entry for row in rows for entry in row])


def mix(label, nodes):
    weights = random.Random(label)
    return 2 + math.sin(sum(weights.random() * math.asinh(fingerprint(node)) for node in nodes))


def assert_means(text, tree):
    assert fingerprint(read(text, set(NAMES))) == pytest.approx(fingerprint(tree)), text


def seeded_formulas(count):
    generator = random.Random(1)
    return [formula(generator.choice, depth=3) for _ in range(count)]


def not_vector(node):
    """A list of vectors is a matrix, so no tree holds one."""
    return not isinstance(node, Vector)


trees = st.recursive(
    st.sampled_from([*map(Number, NUMBERS), *map(Name, [*NAMES, "E", "Tau", "det", "Hole_0"])]),
    lambda part: st.one_of(
        st.builds(Neg, part),
        st.builds(Sum, st.lists(part, min_size=2, max_size=3).map(tuple)),
        *(st.builds(kind, part, part) for kind in (Product, Quotient, Power)),
        st.builds(Call, st.sampled_from([*UNARY, "I", "not"]), st.tuples(part)),
        st.builds(Call, st.sampled_from(["log", "root", "diag", "is_mle"]), st.tuples(part, part)),
        st.builds(Vector, st.lists(part.filter(not_vector), min_size=1, max_size=2).map(tuple)),
        st.builds(Grid, st.tuples(st.tuples(part.filter(not_vector)))),
        st.builds(Grid, st.tuples(*[st.tuples(*[part.filter(not_vector)] * 2)] * 2)),
        st.builds(Index, st.builds(Product, st.just(Name("S")), part), st.just((Number("1"),))),
        st.builds(Chain, st.tuples(part, part), st.tuples(st.sampled_from(["=", "≈", "<", "!="]))),
    ),
    max_leaves=8,
)


@settings(max_examples=150)
@given(trees)
def test_plain_text_reads_back_as_the_same_tree(tree):
    assert read(to_text(tree)) == tree


@pytest.mark.parametrize("printer", [to_text, to_latex, to_unicode])
def test_printed_text_has_the_same_value(printer):
    for tree in seeded_formulas(1000):
        assert_means(printer(tree), tree)


def spoken_mathml(element):
    """The LaTeX that someone would write down on seeing the element drawn."""
    parts = [spoken_mathml(child) for child in element]
    match element.tag, parts:
        case "mi", _ if len(element.text) > 1:
            return rf"\mathrm{{{element.text}}}"
        case "msubsup", [base, below, above]:
            return raised(f"{base}_{{{below}}}", above)
        case "msup", [base, above]:
            return raised(base, above)
        case "msub", [base, below]:
            return f"{base}_{{{below}}}"
        case "mfrac", [top, bottom]:
            return rf"\frac{{{top}}}{{{bottom}}}"
        case "msqrt", [radicand]:
            return rf"\sqrt{{{radicand}}}"
        case "mroot", [radicand, degree]:
            return rf"\sqrt[{degree}]{{{radicand}}}"
        case "mtable", _:
            return table([map(spoken_mathml, row) for row in element])
    return (element.text or "") + "".join(parts)


def raised(base, script):
    return f"{base}^{{{script}}}"


def table(rows):
    return r"\begin{matrix}" + r"\\".join("&".join(row) for row in rows) + r"\end{matrix}"


def test_mathml_has_the_same_value():
    for tree in seeded_formulas(500):
        assert_means(spoken_mathml(ElementTree.fromstring(to_mathml(tree))), tree)


def spoken_typst(content):
    """The same, from the content that Typst itself parsed."""
    say = spoken_typst
    match content:
        case {"func": "frac", "num": top, "denom": bottom}:
            return rf"\frac{{{say(top)}}}{{{say(bottom)}}}"
        case {"func": "attach", "base": base, "tr": above}:
            return raised(say(base), say(above))
        case {"func": "attach", "base": base, "br": below}:
            return f"{say(base)}_{{{say(below).strip()}}}"
        case {"func": "root", "radicand": radicand}:
            degree = f"[{say(content['index'])}]" if content.get("index") else ""
            return rf"\sqrt{degree}{{{say(radicand)}}}"
        case {"func": "mat", "rows": rows}:
            return table([map(say, row) for row in rows])
        case {"children": children}:
            return "".join(map(say, children))
        case {"text": text} | {"body": text} | {"child": text}:
            return text if isinstance(text, str) else say(text)
    return "" if content["func"] == "space" else " "


def test_typst_has_the_same_value():
    typst = pytest.importorskip("typst")
    formulas = seeded_formulas(300)
    source = "".join(f"#metadata(${to_typst(tree)}$.body) <f>\n" for tree in formulas)
    parsed = json.loads(typst.query(source.encode(), "<f>", field="value"))
    for tree, content in zip(formulas, parsed, strict=True):
        assert_means(spoken_typst(content), tree)

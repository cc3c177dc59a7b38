"""The statements in a clause: its formulas, each with the words that name it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from exactcov.errors import Unreadable
from exactcov.notation import (
    Chain,
    Name,
    Node,
    Number,
    Product,
    Relation,
    function_key,
    names_in,
    read,
)
from exactcov.tutor.working.clauses import Stretch, outside_brackets, stretches
from exactcov.tutor.working.lexicon import SUBJECT, spelt, terms_of
from exactcov.tutor.working.page_lines import RELATION

EQUAL = ("=", "≈")

_DENIED = re.compile(r"\b(?:not|never|says|claims|wrote|instead of|rather than)\b|n't\b", re.I)
_DISOWNED = re.compile(
    r"[\s,(-]*(?:(?:which|this|that|it|is|was|we) )*"
    r"(?:wrong|false|incorrect|✗|(?P<root>impossible|reject|discard|negative|not (?:poss|allow)))",
    re.I,
)
_NUMERAL = re.compile(r"(?<![^\W\d])(?<![_^{])\d|[½¼¾⅓⅔]|frac")
_COPULA = re.compile(
    r"(?:\b(?:is|are|was|be|equals?|equal to|comes? (?:out )?(?:to|as|at)|becomes|by|adds)|'s)"
    r"(?: (?:just|exactly|then|now|still|also|(?P<about>about|approx\w*|roughly|around)))?$",
    re.I,
)
_POINTS_AT = re.compile(r"\b(?:of|for|in|at|with|under|from)$", re.I)
_COUNTED = re.compile(
    r"\b(?:line|step|part|group|column|row|term|component|point|model|option|case|level)s?$", re.I
)
_ARGUMENTS = r"\((-?[\w\\.,;| ]{1,20})\)"
_APPLIED = re.compile(rf"^([^\W\d_]|\\ell){_ARGUMENTS}(?= [=≈])")
_WORD_APPLIED = re.compile(rf"((?<!\w)(?:[AB]IC|[Vv]ar|[Cc]ov|LL|logL|φ|ϕ)|\\phi){_ARGUMENTS}")
_RUN = re.compile(r"[A-Za-z]+[A-Z][A-Za-z]*\d?(?= [=≈])")
_TRIAL = re.compile(r"^(?:for|when|at|try|trying|test)$", re.I)
_TIMES = re.compile(r"times (?:as|bigger|larger|longer|greater|more)\b")
_DEFINED = re.compile(r"([^\W\d]\w*)? ?=")  # before words: `volume = root of 9 = 3`
_PLURAL = re.compile(r"(?<!axi)(?<!\bi)(?<!\bha)s\b|radii")


class Statement(NamedTuple):
    """One term, or several joined by relations, and the words that name the first."""

    terms: tuple[Node, ...]
    relations: tuple[Relation, ...] = ()
    label: str = ""
    # How surely the label names it: `the volume is 24`; `volume: 24`; `the volume has 3 digits`.
    bond: Literal["equated", "headed", "nearby"] = "equated"
    is_case: bool = False  # one of several values, as in `t = 13 ± 5`
    is_trial: bool = False  # a value that is only tried, as in `for t = 18` or `N = 12: ...`
    is_rough: bool = False  # the label is joined by ≈ or "about"
    goes_on: bool = False  # from the statement before, whose subject it repeats


class _Setting(NamedTuple):
    """What stands around a formula."""

    label: str
    joint: str  # a comma or a colon between the label and the formula
    following: str  # words
    names: frozenset[str]
    previous: Statement | None


def statements(
    clause: str, in_scope: Callable[[], frozenset[str]], previous: Statement | None
) -> Iterator[Statement]:
    """A clause that starts with a relation goes on from the `previous` statement."""
    runs, label, joint = list(stretches(clause, in_scope())), "", ""
    is_glued = False  # the label follows a number, as in `2 x gain = 16.8`
    while runs:
        (kind, text), names = runs.pop(0), in_scope()  # each statement may bring a new name
        before = "" if joint else label
        following = runs[0].text if runs and runs[0].kind == "words" else ""
        if kind == "words":
            label, joint = f"{before} {text}".strip(), ""
        elif kind != "math":
            joint, is_glued = kind, is_glued and kind == ":"
        elif following and (subject := _DEFINED.fullmatch(text)):
            label, joint = f"{{{subject[1]}}} is" if subject[1] else f"{label} is", ""
        elif (mention := _mention(text, before, joint, runs, names)) is not None:
            label, joint = f"{before} {mention}".strip(), ""
        else:
            values = _listed([Stretch(kind, text), *runs], bool(_PLURAL.search(label)))
            del runs[: 2 * (len(values) - 1)]
            rest = " ".join(run.text for run in runs)
            following = runs[0].text if runs and runs[0].kind == "words" else ""
            is_trial = bool(_TRIAL.search(label)) or rest.startswith(":")
            if not _is_denied("" if joint else label, text, rest):
                for statement in _read(values, _Setting(label, joint, following, names, previous)):
                    if is_trial and statement.relations and isinstance(statement.terms[0], Name):
                        statement = statement._replace(is_trial=True, is_case=True)
                    if is_glued and statement.label:
                        statement = statement._replace(bond="nearby")
                    yield (previous := statement)
            label, joint, is_glued = "", "", not (RELATION.search(text) or terms_of(label))


def _is_denied(before: str, text: str, after: str) -> bool:
    """`not 288`, `λ = 288 is wrong`, or a negative root that is rejected."""
    disowned = _DISOWNED.match(after)
    return bool(
        _DENIED.search(before) or (disowned and (not disowned["root"] or re.search("= [-−]", text)))
    )


def _mention(
    text: str, before: str, joint: str, later: list[Stretch], names: frozenset[str]
) -> str | None:
    """The words for mathematics that is only part of a label: `of Σ1`, `line 3`, `λ is`."""
    if RELATION.search(text):
        return None
    leads_on = bool(later) and (later[0].kind == ":" or bool(_COPULA.match(later[0].text)))
    if text.isdigit() and (_COUNTED.search(before) or (before and leads_on)):
        return text
    if _NUMERAL.search(text) or (not later and (joint == ":" or _COPULA.search(before))):
        return None
    with suppress(Unreadable):
        return f"{{{text}}}" if leads_on and not before else spelt(read(text, names))
    return "#formula"


def _listed(runs: list[Stretch], is_plural: bool) -> list[str]:
    """The values in `18, 3`, `t = 18 or 8` and `m = 10 or m = -11`; or else the one formula."""
    values = [runs[0].text]
    subject = RELATION.split(values[0])[0]
    for place in range(2, len(runs), 2):
        joint, (kind, text), after = runs[place - 1], runs[place], runs[place + 1 : place + 2]
        if joint.kind != "," or kind != "math":
            break
        first, *others = RELATION.split(text)
        if others:
            is_root = first == subject and ("or" in joint.text or others[0].strip(" -").isdigit())
            is_factor = "or" in joint.text and text.endswith("= 0")
            is_next = (
                is_root
                or is_factor
                or (is_plural and not re.search(r"[^\W\d]", re.sub("sqrt|frac|log|ln", "", first)))
            )
        else:
            is_noun = any(run.kind == "words" and terms_of(run.text) for run in after)
            is_next = bool(_NUMERAL.search(text)) and (is_plural or not is_noun)
        if not is_next:
            break
        values.append(text)
    return values


def _read(values: list[str], setting: _Setting) -> Iterator[Statement]:
    """A statement for each of the values, and for each sign of a ±."""
    label = setting.label
    if _PLURAL.search(label) and len(values) == 1:  # 36,16 is no decimal here
        values = outside_brackets(re.compile(r"(?<=\d),(?=-?\d)"), values[0])[::2]
    if not RELATION.search(values[-1]) and any(map(RELATION.search, values[1:])):  # √64, √4 = 8, 2
        values = values[:1] + [side for x in values[1:] for side in RELATION.split(x)]
    signs = "+-" if any("±" in value for value in values) else "+"
    is_case = len(values) > 1 or len(signs) > 1
    first = None
    for text, sign in ((v, sign) for v in values for sign in signs if "±" in v or sign == "+"):
        try:
            statement = _statement(text.replace("±", sign), setting)
        except Unreadable:
            if RELATION.search(text) or (_COPULA.search(label) and _NUMERAL.search(text)):
                raise
            continue
        first = first or statement
        subject = first.terms[:1] if first.relations and isinstance(first.terms[0], Name) else ()
        if not statement.relations and subject:
            statement = first._replace(terms=(*subject, *statement.terms), relations=("=",))
        elif not statement.relations:
            statement = first._replace(terms=statement.terms, relations=())
        if "±" not in text:
            yield statement._replace(is_case=is_case)
            continue
        for term in statement.terms[len(subject) :]:  # (5 ± 3)/2 = 4, 1 pairs nothing with 4
            relations = statement.relations[: len(subject)]
            yield statement._replace(terms=(*subject, term), relations=relations, is_case=True)


def _statement(text: str, setting: _Setting) -> Statement:
    """One formula, joined to the words around it, or else to the statement before it."""
    label, joint, following, names, previous = setting
    text = re.sub(r"\s*[=≈]$", "", text) if following else text
    glossed = re.match(r"(.+?) (?:is|are) \w", label)  # the volume is their product, 320
    if glossed and not following and (joint == "," or text.startswith("=")):
        label, joint, text = f"{glossed[1]} is", "", text.removeprefix("=")
    copula = _COPULA.search(label)
    is_rough = bool(copula and copula["about"])
    if named := re.match(r"\{(.*)\} ?(.*)", label):  # `λ is 24` is λ = 24
        if not terms_of(named[2]) and (copula or not RELATION.search(text)):
            text, label = f"{named[1]} {'≈' if is_rough else '='} {text}", ""
        else:
            label = f"{spelt(read(named[1], names))} {named[2]}"
    opens = RELATION.match(text)
    node = _formula(f"0 {text}" if opens else text, names)
    terms, relations = (node.terms, node.relations) if isinstance(node, Chain) else ((node,), ())
    if opens and not label:
        if previous is None:
            raise Unreadable("This line goes on from an earlier one, and none was read.")
        return _continued(previous, terms[1:], relations)
    if opens and relations[0] not in EQUAL:
        return Statement((Name("_".join(label.split())), *terms[1:]), relations)
    if opens:
        return Statement(terms[1:], relations[1:], label, is_rough=relations[0] == "≈")
    if relations and not joint and label and _is_named_in(label, terms[0]):
        words = RELATION.split(text)[0] if not names_in(terms[0]) else spelt(terms[0])
        return Statement(terms[1:], relations[1:], f"{label} {words}")
    if _TIMES.match(following):  # the radius is 6 times as large
        if "likely" in following:
            return Statement(terms, relations, "likelihood ratio", "nearby")
        return Statement(terms, relations, f"{label} factor", "headed")
    if "parameter" in terms_of(following) and not isinstance(terms[0], Name):  # 3 extra parameters
        return Statement(terms, relations, f"{'' if joint == ',' else label} {following}")
    if terms_of(following) and not relations:
        return Statement(terms, relations, label if terms_of(label) else following, "nearby")
    if copula and not joint:
        return Statement(terms, relations, label, is_rough=is_rough)
    return Statement(terms, relations, label, "nearby" if joint == "," else "headed")


def _formula(text: str, names: frozenset[str]) -> Node:
    """`AIC(full)`, `φ(0)` and `SSx` are names, and Λ and σ are not λ and Σ."""

    def as_name(call: re.Match[str]) -> str:
        if call[1] in ("I", "c") or function_key(call[1]) in names:
            return call[0]
        if call[1] in ("l", "ℓ", "\\ell") and "l" in names:
            return "l"
        return f"{call[1]}_{{{'_'.join(re.findall(r'[^\W_]+', call[2].replace('-', 'm')))}}}"

    text = _APPLIED.sub(as_name, _WORD_APPLIED.sub(as_name, text))
    if "σ" in text or "\\sigma" in text:
        names |= {f"sigma{x}" for x in ("", "_1", "_2", "_3", "_F", "_R")}
    node = read(text, names | {"Lambda"} if "Λ" in text or "\\Lambda" in text else names)
    if (
        isinstance(node, Chain)
        and isinstance(node.terms[0], Product)
        and (word := _RUN.match(text))
    ):
        return read(text, names | {word[0]})
    return node


def _is_named_in(label: str, term: Node) -> bool:
    """In `the volume of Σ1 = 27` and `group 1 = 4`, what stands before the sign ends the label."""
    if isinstance(term, Name):
        return bool(_POINTS_AT.search(label) and set(terms_of(label)) & SUBJECT)
    return isinstance(term, Number) and term.text.isdigit() and bool(terms_of(label))


def _continued(
    previous: Statement, terms: tuple[Node, ...], relations: tuple[Relation, ...]
) -> Statement:
    if not set(previous.relations) <= set(EQUAL):
        return Statement((previous.terms[-1], *terms), relations)
    kept = (previous.terms[0], previous.terms[-1]) if previous.relations else previous.terms
    if previous.is_case:
        kept = previous.terms[:-1]
        relations = relations[not kept :]
    return previous._replace(
        terms=(*kept, *terms),
        relations=(*previous.relations[: len(kept[1:])], *relations),
        goes_on=True,
    )

"""A problem as it is stored: text alone, and all that showing, verifying and marking it need.

A *formula* is text in the answer notation. *Prose* is words with formulas between dollar signs.
A *template* is either, with holes such as `{n/2}` that show the value of a formula.
"""

from dataclasses import dataclass, field
from typing import Literal

from exactcov.tutor.problem.worth import Marks

type Kind = Literal["value", "example", "choice"]
type Level = Literal["easy", "medium", "hard"]
type Sources = dict[str, tuple[str, ...]]  # for a field, the template of each figure that it shows


@dataclass(frozen=True, slots=True)
class Step:
    """A line of the worked solution. The claim is checked; the words of `why` are not."""

    claim: str | None
    why: str = ""
    part: str | None = None  # the name of the part that it solves
    sources: Sources = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class Slip:
    """A known mistake: the formula for the answer it leads to, and prose to say about it."""

    name: str
    formula: str
    feedback: str
    sources: Sources = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class Condition:
    """What an example must satisfy. `miss` meets the earlier conditions and fails this one."""

    claim: str
    feedback: str
    miss: str
    sources: Sources = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class Option:
    """One choice. It is right if `claim` is true; with no claim it is explained, not proved."""

    letter: str
    text: str  # prose, shown with the question
    why: str  # prose, shown with the solution
    claim: str | None = None
    counterexample: dict[str, str] = field(default_factory=dict)  # values of the unknowns
    refutation: str | None = None  # a checked chain that shows the failure at those values
    held: bool = False  # with no claim: whether its author holds it to be right
    sources: Sources = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    label: str  # "a" in a problem alone, "1a" on a sheet
    kind: Kind
    answer: str  # the key as a student could type it; letters such as "A, C" for a choice
    question: str = ""  # prose
    symbol: str = ""  # what formulas call this answer, by default its name; a choice has none
    means: str | None = None  # the definition that the key of a value must satisfy
    marks: Marks = 1
    accepts_rounded: bool = True
    aliases: tuple[str, ...] = ()  # other ways to write the symbol, such as L_F/L_R
    conditions: tuple[Condition, ...] = ()
    options: tuple[Option, ...] = ()
    several: bool = False  # "select all that apply", rather than "choose one"
    slips: tuple[Slip, ...] = ()
    hints: tuple[str, ...] = ()  # prose, from a nudge to the method
    exact: str = ""  # the key, if `answer` only rounds it; it may name earlier parts
    any_signs: bool = False  # whether each column of the answer may have either sign
    stepless: bool = False  # a choice that was written with no steps, rather than losing them
    sources: Sources = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        if not self.symbol and self.kind != "choice":
            object.__setattr__(self, "symbol", self.name)

    @property
    def letter(self) -> str:
        """The label without its problem's number."""
        return self.label.lstrip("0123456789")


@dataclass(frozen=True, slots=True)
class Picture:
    """Contours of 2 x 2 covariances, to scale. Each value is a formula with no names in it."""

    covariances: dict[str, str]  # by the name that the problem gives each
    level: str = "1"
    points: dict[str, str] = field(default_factory=dict)
    in_solution: bool = False  # otherwise it belongs to the question
    sources: Sources = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class ProblemText:
    """A question with its keys and worked solution."""

    id: str  # enough to regenerate the key, so never on a student's copy
    family: str
    prompt: str  # prose; a blank line starts a paragraph, a single newline a line
    givens: dict[str, str]  # a formula for each name; not all are shown
    parts: tuple[Part, ...]
    steps: tuple[Step, ...]
    title: str = ""
    topic: str = ""
    level: Level = "medium"
    unknowns: dict[str, str] = field(default_factory=dict)  # name: domain, e.g. "covariance(2)"
    pictures: tuple[Picture, ...] = ()
    conclusion: str = ""  # prose: what the result means, or the model answer in words
    functions: tuple[str, ...] = ()  # the problem's own, each a formula such as f.(x) = x^2
    assumptions: tuple[str, ...] = ()  # inequalities that the unknowns meet, such as rho < 1
    data: dict[str, str] | None = None  # unnamed values that figures show; None with no sources
    ties: tuple[str, ...] = ()  # templates of true statements, which hold the data to the keys
    sources: Sources = field(default_factory=dict, compare=False)

    def __repr__(self) -> str:
        return f"<Problem {self.id}: parts {', '.join(part.name for part in self.parts)}>"

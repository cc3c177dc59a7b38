"""Moodle XML: a category for each problem, holding a cloze question for each variant."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from xml.sax.saxutils import escape

from markupsafe import Markup

from exactcov.lms import question_text
from exactcov.lms.boxes import Boxes, Choices, Numbers
from exactcov.lms.decimals import Target
from exactcov.lms.pools import Pool, Variant
from exactcov.lms.question_html import Writer, answer_grid, indented
from exactcov.lms.templates import filled
from exactcov.notation import prose_to_unicode
from exactcov.render import outline
from exactcov.render.blocks import clean
from exactcov.tutor import Part
from exactcov.tutor.problem.worth import shown

MOST_PLACES = 8
FILES = "@@PLUGINFILE@@"
# Only } and # can be escaped inside a gap, so the rest of its syntax gives way to look-alikes.
IN_A_GAP = str.maketrans({"}": r"\}", "#": r"\#", "~": "\N{TILDE OPERATOR}", "\\": "\N{SET MINUS}"})


@dataclass(frozen=True)
class Text:
    html: str
    files: dict[str, str]  # in base 64, by name


def write(title: str, code: str, pools: Iterable[Pool]) -> bytes:
    # Moodle merges categories of the same name, so the code keeps two weeks' banks apart.
    root = f"$course$/top/{title[:200].replace('/', '//')} ({code})"
    categories = (
        (f"{root}/Problem {pool.number:02} (out of {shown(pool.marks)})", _questions(pool))
        for pool in pools
    )
    return filled("moodle.xml", categories=categories)


def _questions(pool: Pool) -> Iterable[tuple[str, Text, Text]]:
    scale = _scale(pool)
    for number, variant in enumerate(pool.variants, 1):
        question, solution = Writer(FILES), Writer(FILES)
        problem = variant.problem
        asked = [_part(question, part, variant, pool, scale) for part in problem.parts]
        yield (
            f"Problem {pool.number}, variant {number}",
            _text(question, [question.blocks(outline.statement(problem)), *asked]),
            _text(solution, [solution.blocks(question_text.solution(problem, problem.parts))]),
        )


def _text(writer: Writer, pieces: Sequence[str]) -> Text:
    files = {name: b64encode(svg).decode() for name, svg in writer.pictures.items()}
    return Text("\n".join(pieces), files)


def _scale(pool: Pool) -> int:
    """Weights are whole numbers: the least factor that lets a part's gaps share its marks."""
    shares = {
        Fraction(part.marks, len(boxes.targets) if isinstance(boxes, Numbers) else 1)
        for variant in pool.variants
        for part in pool.parts
        for boxes in [variant.boxes[part.label]]
    }
    return lcm(*(share.denominator for share in shares))


def _part(writer: Writer, part: Part, variant: Variant, pool: Pool, scale: int) -> Markup:
    if (boxes := variant.boxes.get(part.label)) is None:
        return writer.blocks(
            [question_text.asked(part, "Do this part on paper: it is not marked here.")]
        )
    remark = question_text.instruction(boxes, whole=part.label in pool.whole)
    return writer.blocks([question_text.asked(part, remark)]) + _gaps(
        part, boxes, int(part.marks * scale)
    )


def _gaps(part: Part, boxes: Boxes, weight: int) -> Markup:
    if isinstance(boxes, Choices):
        kind = "MULTIRESPONSE_H" if boxes.several else "MULTICHOICE_H"
        options = [("=" if right else "") + _inside(text) for text, right in boxes.right.items()]
        return indented(_gap(weight, kind, options))
    slips = [
        f"%0%{_within(slip)}#{_inside(prose_to_unicode(feedback))}"
        for slip, feedback in boxes.slips
    ]
    weight //= len(boxes.targets)
    gaps = [_gap(weight, "NUMERICAL", [f"={_within(key)}", *slips]) for key in boxes.targets]
    return answer_grid(part, gaps, boxes.columns)


def _gap(weight: int, kind: str, options: Sequence[str]) -> Markup:
    return Markup(f"{{{weight}:{kind}:{'~'.join(options)}}}")


def _within(target: Target) -> str:
    return f"{target.centre:f}:{target.margin:f}"


def _inside(text: str) -> str:
    """Moodle decodes entities once when it reads a gap, and then shows the result as HTML."""
    return escape(escape(clean(text))).translate(IN_A_GAP)

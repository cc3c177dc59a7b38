"""A Canvas quiz in QTI 1.2. An item takes one kind of answer, so each part has a group of its own.

Groups draw independently, so every item restates the problem and the parts that lead up to it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from flint import fmpq

from exactcov.lms import question_text
from exactcov.lms.boxes import Boxes, Choices, Numbers
from exactcov.lms.decimals import Target, rounded
from exactcov.lms.pools import Pool, Variant
from exactcov.lms.question_html import Writer, answer_grid
from exactcov.lms.templates import filled
from exactcov.render import outline
from exactcov.render.blocks import Item, Note, Paragraph, Words, prose
from exactcov.tutor import Part
from exactcov.tutor.problem.worth import Marks, shown

MOST_PLACES = 4
CONTEXT = "This leads up to the question; do not enter its answer."


@dataclass(frozen=True)
class Question:
    """An item, which has either `options`, or `blanks` with their spellings, or a `number`."""

    title: str
    kind: str
    text: str
    solution: str
    options: Sequence[tuple[str, bool]] = ()
    blanks: Sequence[tuple[str, list[str]]] = ()
    number: Target | None = None


def write(title: str, code: str, pools: Iterable[Pool]) -> bytes:
    # Canvas replaces a quiz whose identifier it has seen, so the code keeps two weeks apart.
    quiz, writer = f"exactcov_{code}", Writer("images")
    points: list[Marks] = []

    def groups() -> Iterator[tuple[str, Decimal, Iterator[Question]]]:
        for pool in pools:
            points.append(pool.marks)
            for part in pool.parts:
                yield f"Part {part.label}", shown(part.marks), _questions(writer, pool, part.label)

    files = {f"{quiz}/{quiz}.xml": filled("quiz.xml", quiz=quiz, title=title, groups=groups())}
    meta = filled("quiz_meta.xml", quiz=quiz, title=title, points=shown(sum(points)))
    files[f"{quiz}/assessment_meta.xml"] = meta
    files |= {f"{quiz}/images/{name}": svg for name, svg in writer.pictures.items()}
    manifest = filled("manifest.xml", quiz=quiz, pictures=writer.pictures)
    return _zipped({"imsmanifest.xml": manifest, **files})


def _questions(writer: Writer, pool: Pool, label: str) -> Iterator[Question]:
    # A numerical box reads any text, such as 4/3, as 0. So a key of 0 is matched as text, and
    # the other variants with it, lest the kind of box give it away.
    as_text = any(_needs_blanks(variant.boxes[label]) for variant in pool.variants)
    for number, variant in enumerate(pool.variants, 1):
        yield _question(writer, variant, label, number, label in pool.whole, as_text)


def _needs_blanks(boxes: Boxes) -> bool:
    return isinstance(boxes, Numbers) and (len(boxes.targets) > 1 or not boxes.targets[0].centre)


def _question(
    writer: Writer, variant: Variant, label: str, number: int, whole: bool, as_text: bool
) -> Question:
    problem, boxes = variant.problem, variant.boxes[label]
    place = [part.label for part in problem.parts].index(label)
    *earlier, part = parts = problem.parts[: place + 1]
    text = writer.blocks(
        [
            Note(
                (Words(f"Variant {number}. Use the numbers given here; other questions differ."),)
            ),
            *outline.statement(problem),
            *(question_text.asked(each, CONTEXT) for each in earlier),
            question_text.asked(part, question_text.instruction(boxes, whole=whole), options=False),
        ]
    )
    title = f"Part {label}, variant {number}"
    solution = str(writer.blocks(question_text.solution(problem, parts)))
    if isinstance(boxes, Choices):
        kind = "multiple_answers_question" if boxes.several else "multiple_choice_question"
        return Question(title, kind, text, solution, options=_options(writer, part, boxes))
    if not as_text:
        return Question(title, "numerical_question", text, solution, number=boxes.targets[0])
    blanks = [(f"box{i}", spellings(key, boxes.places)) for i, key in enumerate(boxes.targets, 1)]
    text += answer_grid(part, [f"[{name}]" for name, _ in blanks], boxes.columns)
    return Question(title, "fill_in_multiple_blanks_question", text, solution, blanks=blanks)


def _options(writer: Writer, part: Part, boxes: Choices) -> list[tuple[str, bool]]:
    texts = {
        option.letter: Item(f"{option.letter}.", prose(option.text)) for option in part.options
    }
    return [
        (writer.blocks([texts.get(letter, Paragraph(((Words(letter),),)))]), right)
        for letter, right in boxes.right.items()
    ]


def spellings(key: Target, places: int) -> list[str]:
    """A blank is compared as text, so it lists the ways to write a number rightly.

    >>> from exactcov.lms.decimals import target
    >>> spellings(target(fmpq(1, 2), 2), 2)
    ['0.50', '0.5', '0.500', '0.5000', '.50', '.5', '.500', '.5000', '1/2']
    """
    fewer_and_more = [places, *range(min(places, 0), MOST_PLACES + 1)]
    roundings = [rounded(key.value, count) for count in fewer_and_more]
    roundings += (-rounded(-key.value, count) for count in fewer_and_more)  # ties, the other way
    written = [f"{number:f}" for number in roundings if abs(number - key.centre) <= key.margin]
    written += [text.replace("0.", ".") for text in written if text.startswith(("0.", "-0."))]
    if isinstance(key.value, fmpq):
        written.append(str(key.value))
    written += [text.replace("-", "\N{MINUS SIGN}") for text in written]
    return list(dict.fromkeys(written))


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)  # undated, so the bytes repeat
    return buffer.getvalue()

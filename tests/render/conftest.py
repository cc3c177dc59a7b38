import io

import pypdf
import pytest
from rich.console import Console

from exactcov.problems import Problem, ProblemSet
from exactcov.render import document, terminal
from exactcov.tutor import Condition, Option, Part, Picture, Slip, Step, Student, StudentSheet


@pytest.fixture(scope="session")
def numeric():
    """Its secrets are easy to search for: the key 4913 and every word with "secret" in it."""
    return Problem(
        id="secret-family.1.7771",
        family="secret-family",
        title="Secret title",
        prompt="A component has covariance $Sigma = [[10, 3], [3, 13/5]]$.\n\nTake $n = 6$.",
        givens={"Sigma": "[[10, 3], [3, 13/5]]", "n": "6", "V": "diag(7, 5)", "x": "[1, 2]"},
        parts=(
            Part(
                "power",
                "1a",
                "value",
                "4913",
                question="Find $?R = det(Sigma)^(n/2)$.",
                symbol="R",
                means="R = det(Sigma)^(n/2)",
                marks=2,
                accepts_rounded=False,
                slips=(Slip("secret-slip", "det(Sigma)^n", "Secret feedback."),),
                hints=("Secret hint.",),
            ),
            Part(
                "other",
                "1b",
                "example",
                "[[34, 0], [0, 1/2]]",
                question="Give another covariance $W$ of the same volume.",
                symbol="W",
                conditions=(Condition("det(W) = det(Sigma)", "Secret condition.", "diag(1, 1)"),),
            ),
        ),
        steps=(
            Step("det(Sigma) = 10*13/5 - 3^2 = 26 - 9 = 17", "Secret reason.", "power"),
            Step("R = det(Sigma)^(n/2) = 17^(6/2) = 17^3 = 17*17*17 = 289*17 = 4913", "", "power"),
            Step(None, "Words alone.", "other"),
            Step("W = diag(34, 1/2) = [[34, 0], [0, 1/2]]", "Keep the product.", "other"),
        ),
        pictures=(
            Picture({"Sigma": "[[10, 3], [3, 13/5]]"}, points={"x": "[1, 2]"}),
            Picture({"Sigma": "[[10, 3], [3, 13/5]]", "V": "diag(7, 5)"}, in_solution=True),
        ),
        conclusion="Secret conclusion.",
    )


@pytest.fixture(scope="session")
def conceptual():
    options = (
        Option("A", "$?det(2*U) = 4*det(U)$", "Each row doubles.", "det(2*U) = 4*det(U)"),
        Option(
            "B",
            "$?det(2*U) = 2*det(U)$",
            "That doubles one row.",
            "det(2*U) = 2*det(U)",
            counterexample={"U": "[[3, 0], [0, 1]]"},
            refutation="det(2*U) = 12 != 6 = 2*det(U)",
        ),
        Option("C", "The choice of units is a matter of taste.", "No machine can say.", held=True),
    )
    return Problem(
        id="secret-choice.1.7772",
        family="secret-choice",
        prompt="Let $U$ be any covariance in two dimensions.",
        givens={},
        unknowns={"U": "covariance(2)"},
        parts=(
            Part("which", "2a", "choice", "A, C", "Which hold?", options=options, several=True),
        ),
        steps=(),
    )


@pytest.fixture(scope="session")
def class_of(numeric, conceptual):
    def make(*students, title="Week 1", problems=(numeric, conceptual)):
        sheets = [StudentSheet(Student(*student), problems) for student in students]
        alone = [StudentSheet(None, problems)]
        return ProblemSet(title=title, seed="secret-seed", sheets=tuple(sheets or alone))

    return make


@pytest.fixture(scope="session")
def printed():
    def on_terminal(renderable, width=80, encoding="utf-8"):
        stream = io.TextIOWrapper(io.BytesIO(), encoding, newline="")
        Console(file=stream, width=width, color_system=None).print(renderable)
        stream.seek(0)
        return stream.read()

    return on_terminal


@pytest.fixture(params=[".md", ".tex", ".html", ".pdf", "terminal"])
def text_of(request, printed):
    """All the text that each format holds: its source, or a PDF's pages and metadata."""

    def text(problem_set, content="questions"):
        if request.param == "terminal":
            found = printed(terminal.show_set(problem_set, content))
        elif request.param == ".pdf":
            pdf = pypdf.PdfReader(io.BytesIO(document(problem_set, ".pdf", content=content)))
            pages = [page.extract_text() for page in pdf.pages]
            found = " ".join(
                [*pages, str(pdf.metadata), pdf.xmp_metadata.stream.get_data().decode()]
            )
        else:
            found = document(problem_set, request.param, content=content).decode()
        return " ".join(found.split())

    return text

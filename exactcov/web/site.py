"""What every handler is given: the student's practice and the templates."""

from dataclasses import replace

import jinja2
from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from exactcov.notation import Node, to_mathml
from exactcov.practice import HEADINGS, LINE_HEADINGS, OUTDATED, TOPICS, Practice, topic_title
from exactcov.problems import Problem
from exactcov.render import outline
from exactcov.render.html import blocks_html, prose_html, solution_html


def practice_of(request: Request) -> Practice:
    """The practice of whoever sent the request."""
    owners: Practice = request.app.state.practice
    return replace(owners, student=request.state.student)


def _math(node: Node) -> Markup:
    return Markup(to_mathml(node, display=True))


def _statement(problem: Problem) -> Markup:
    return blocks_html(outline.statement(problem))


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("exactcov.web"),
    autoescape=True,
    auto_reload=False,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(
    math=_math, blocks=blocks_html, prose=prose_html, statement=_statement, solution=solution_html
)
_templates.globals.update(
    HEADINGS=HEADINGS,
    LINE_HEADINGS=LINE_HEADINGS,
    OUTDATED=OUTDATED,
    TOPICS=TOPICS,
    topic_title=topic_title,
)


def page(name: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(f"{name}.html").render(values), status)


def refusal(request: Request, error: HTTPException) -> Response:
    """A sentence that names the cause: as a page for a person, as JSON for a script."""
    status, message = error.status_code, error.detail
    if "text/html" in request.headers.get("accept", ""):
        response: Response = page("error", status, message=message, missing=status == 404)
    else:
        response = JSONResponse({"error": message}, status)
    response.headers.update(error.headers or {})
    return response


def fragment(name: str, /, **values: object) -> str:
    """A piece of a page, from the macro of that name in fragments.html."""
    return str(getattr(_templates.get_template("fragments.html").module, name)(**values))

"""The web application: its table of addresses, and how errors leave it."""

import logging
import mimetypes
from collections.abc import Callable
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from exactcov.errors import ExactcovError
from exactcov.practice import OWNER, Practice, ProgressError
from exactcov.render import maths_font
from exactcov.render.html import STYLE
from exactcov.web import calculator, explorer, practice_pages, problem_page
from exactcov.web.guard import Guard, read_json
from exactcov.web.problem_page import TypedText
from exactcov.web.site import refusal
from exactcov.web.workers import Workers

THREADS = 4  # for pages, and as many for answers; with more, a burst is slowed by taking turns

# Python asks the Windows registry, where any program may have called a script plain text.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(practice: Practice, *, classroom: bool = False) -> Starlette:
    """The tutor as an ASGI application. In a `classroom` each visitor has their own progress."""
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    pages, markers = Workers(THREADS, practice.progress), Workers(THREADS, practice.progress)

    def page(address: str, respond: Callable[[Request], Response], method: str = "GET") -> Route:
        return Route(address, partial(pages.in_thread, respond), methods=[method])

    def action(name: str, respond: Callable[[Request, TypedText], Response]) -> Route:
        async def endpoint(request: Request) -> Response:
            return await markers.in_thread(respond, request, await read_json(request, TypedText))

        return Route(f"/problem/{{id}}/{name}", endpoint, methods=["POST"])

    app = Starlette(
        routes=[
            page("/", practice_pages.home),
            page("/notes", practice_pages.lesson_notes),
            page("/progress", practice_pages.progress),
            page("/next", practice_pages.next_problem, "POST"),
            page("/problem/{id}", problem_page.problem),
            action("preview", problem_page.preview),
            action("state", problem_page.state),
            action("begin", problem_page.begin),
            action("answer", problem_page.answer),
            action("hint", problem_page.hint),
            action("working", problem_page.working),
            action("solution", problem_page.solution),
            page("/explorer", explorer.explorer),
            page("/explorer/view", explorer.view),
            page("/calculator", calculator.calculator),
            Route("/calculator/decompose", calculator.decompose, methods=["POST"]),
            Route("/calculator/compare", calculator.compare, methods=["POST"]),
            Route("/solutions.css", lambda _: Response(STYLE, media_type="text/css")),
            Route("/math.ttf", _maths_font),
            Mount("/static", StaticFiles(packages=[("exactcov.web", "static")])),
        ],
        middleware=[Middleware(Guard, classroom=classroom)],
        exception_handlers={HTTPException: _refuse, ExactcovError: _refuse},
    )
    app.state.practice = practice
    app.state.calculators = Workers(calculator.PROCESSES)
    return app


def _maths_font(_: Request) -> Response:
    headers = {"Cache-Control": "private, max-age=2592000"}
    return FileResponse(maths_font.file(), media_type="font/ttf", headers=headers)


async def _refuse(request: Request, error: Exception) -> Response:
    return refusal(request, _with_status(request, error))


def _with_status(request: Request, error: Exception) -> HTTPException:
    if isinstance(error, HTTPException):
        return error
    if not isinstance(error, ProgressError):
        return HTTPException(422, str(error))
    if request.state.student == OWNER:
        return HTTPException(503, str(error))
    logging.getLogger(__name__).error(error)  # where the file is kept is no visitor's business
    return HTTPException(503, "Progress cannot be kept just now. Tell whoever runs this server.")

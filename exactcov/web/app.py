"""The web application: its table of addresses, and how errors leave it."""

from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

import anyio
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from exactcov.errors import ExactcovError
from exactcov.practice import Practice, ProgressError
from exactcov.render.html import STYLE
from exactcov.web import calculator, explorer, problems
from exactcov.web.guard import Guard, read_json
from exactcov.web.problems import Typed
from exactcov.web.site import page


def create_app(practice: Practice, *, classroom: bool = False) -> Starlette:
    """The tutor as an ASGI application. In a `classroom` each visitor has their own progress."""
    app = Starlette(
        routes=[
            Route("/", problems.home),
            Route("/progress", problems.progress),
            Route("/next", problems.next_problem, methods=["POST"]),
            Route("/problem/{id}", problems.problem),
            Route("/problem/{id}/preview", _in_turn(problems.preview), methods=["POST"]),
            Route("/problem/{id}/answer", _in_turn(problems.answer), methods=["POST"]),
            Route("/problem/{id}/hint", _in_turn(problems.hint), methods=["POST"]),
            Route("/problem/{id}/working", _in_turn(problems.working), methods=["POST"]),
            Route("/problem/{id}/solution", _in_turn(problems.solution), methods=["POST"]),
            Route("/explorer", explorer.explorer),
            Route("/explorer/view", explorer.view),
            Route("/calculator", calculator.calculator),
            Route("/calculator/decompose", calculator.decompose, methods=["POST"]),
            Route("/calculator/compare", calculator.compare, methods=["POST"]),
            Route("/solutions.css", lambda _: Response(STYLE, media_type="text/css")),
            Mount("/static", StaticFiles(packages=[("exactcov.web", "static")])),
            Mount("/fonts", StaticFiles(packages=[("ziamath", "fonts")])),  # STIX Two Math
        ],
        middleware=[Middleware(Guard, classroom=classroom)],
        exception_handlers={HTTPException: _refuse, ExactcovError: _refuse},
    )
    app.state.practice = practice
    app.state.turns = WeakValueDictionary()
    app.state.calculators = anyio.CapacityLimiter(calculator.PROCESSES)
    return app


def _in_turn(
    respond: Callable[[Request, Typed], Response],
) -> Callable[[Request], Awaitable[Response]]:
    """Answer in a thread, one request of each student at a time, so that nobody takes them all."""

    async def endpoint(request: Request) -> Response:
        typed = await read_json(request, Typed)
        async with request.app.state.turns.setdefault(request.state.student, anyio.Lock()):
            return await run_in_threadpool(respond, request, typed)

    return endpoint


async def _refuse(request: Request, error: Exception) -> Response:
    """A sentence that names the cause: as a page for a person, as JSON for a script."""
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    else:
        status, message = 503 if isinstance(error, ProgressError) else 422, str(error)
    if "text/html" in request.headers.get("accept", ""):
        return page("error", status, message=message, missing=status == 404)
    return JSONResponse({"error": message}, status)

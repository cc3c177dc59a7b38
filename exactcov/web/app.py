"""The web application: its table of addresses, and how errors leave it."""

import logging
from collections.abc import Awaitable, Callable
from importlib.metadata import distribution
from weakref import WeakValueDictionary

import anyio.to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from exactcov.errors import ExactcovError
from exactcov.practice import OWNER, Practice, ProgressError
from exactcov.render.html import STYLE
from exactcov.web import calculator, explorer, problems
from exactcov.web.guard import Guard, read_json
from exactcov.web.problems import Typed
from exactcov.web.site import page

MARKERS = 4  # threads; with more, a burst of answers is slowed by their taking turns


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
            Route("/math.ttf", _maths_font),
            Mount("/static", StaticFiles(packages=[("exactcov.web", "static")])),
        ],
        middleware=[Middleware(Guard, classroom=classroom)],
        exception_handlers={HTTPException: _refuse, ExactcovError: _refuse},
    )
    app.state.practice = practice
    app.state.turns = WeakValueDictionary()
    app.state.markers = anyio.CapacityLimiter(MARKERS)
    app.state.calculators = anyio.CapacityLimiter(calculator.PROCESSES)
    return app


def _maths_font(_: Request) -> Response:
    font = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    return FileResponse(str(font), headers={"Cache-Control": "private, max-age=2592000"})


def _in_turn(
    respond: Callable[[Request, Typed], Response],
) -> Callable[[Request], Awaitable[Response]]:
    """Answer in a thread, one request of each student at a time, so that nobody takes them all."""

    async def endpoint(request: Request) -> Response:
        typed, state = await read_json(request, Typed), request.app.state
        async with state.turns.setdefault(request.state.student, anyio.Lock(fast_acquire=True)):
            return await anyio.to_thread.run_sync(respond, request, typed, limiter=state.markers)

    return endpoint


async def _refuse(request: Request, error: Exception) -> Response:
    """A sentence that names the cause: as a page for a person, as JSON for a script."""
    refusal = error if isinstance(error, HTTPException) else _refusal(request, error)
    status, message = refusal.status_code, refusal.detail
    if "text/html" in request.headers.get("accept", ""):
        response: Response = page("error", status, message=message, missing=status == 404)
    else:
        response = JSONResponse({"error": message}, status)
    response.headers.update(refusal.headers or {})
    return response


def _refusal(request: Request, error: Exception) -> HTTPException:
    if not isinstance(error, ProgressError):
        return HTTPException(422, str(error))
    if request.state.student == OWNER:
        return HTTPException(503, str(error))
    logging.getLogger(__name__).error(error)  # where the file is kept is no visitor's business
    return HTTPException(503, "Progress cannot be kept just now. Tell whoever runs this server.")

"""The calculator page. Its work runs in other processes, where it cannot delay a verdict."""

from collections.abc import Callable
from typing import Literal

import anyio.to_process
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from exactcov.calculator import MAX_GROUPS, pasted_comparison, pasted_decomposition
from exactcov.errors import TooLarge
from exactcov.gaussian.models import MODELS
from exactcov.problems import Problem
from exactcov.render import outline
from exactcov.render.html import blocks_html
from exactcov.web.guard import read_json
from exactcov.web.site import page

SECONDS = 15
PROCESSES = 2


class Covariance(Struct, frozen=True, forbid_unknown_fields=True):
    matrix: str


class Scatters(Struct, frozen=True, forbid_unknown_fields=True):
    sizes: list[str]
    scatters: list[str]
    restricted: str
    full: str
    means: Literal["known", "estimated"] = "known"


def calculator(_: Request) -> Response:
    return page("calculator", models=MODELS, most_groups=MAX_GROUPS)


async def decompose(request: Request) -> Response:
    asked = await read_json(request, Covariance)
    return await _worked(request, pasted_decomposition, asked.matrix)


async def compare(request: Request) -> Response:
    asked = await read_json(request, Scatters)
    arguments = asked.sizes, asked.scatters, asked.means, asked.restricted, asked.full
    return await _worked(request, pasted_comparison, *arguments)


async def _worked(request: Request, solve: Callable[..., Problem], *arguments: object) -> Response:
    workers = request.app.state.calculators
    with anyio.move_on_after(SECONDS):
        async with workers.turn(request):
            html = await anyio.to_process.run_sync(
                _as_html, solve, *arguments, cancellable=True, limiter=workers.limiter
            )
        return JSONResponse({"html": html})
    raise TooLarge(
        f"That was not finished in {SECONDS} seconds. Try again or with smaller numbers, or use "
        "the commands `exactcov decompose` and `exactcov compare`, which have no time limit."
    )


def _as_html(solve: Callable[..., Problem], *arguments: object) -> str:
    return str(blocks_html((*outline.worked(solve(*arguments)), outline.LEGEND)))

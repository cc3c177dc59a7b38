"""The calculator page. Its work runs in other processes, where it cannot delay a verdict."""

from collections.abc import Callable
from typing import Literal

import anyio.to_process
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from exactcov.calculator import comparison_steps, decomposition_steps
from exactcov.calculator.inputs import MAX_GROUPS
from exactcov.errors import TooLarge
from exactcov.gaussian.models import MODELS
from exactcov.render.blocks import Block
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
    return await _worked(request, decomposition_steps, asked.matrix)


async def compare(request: Request) -> Response:
    asked = await read_json(request, Scatters)
    arguments = asked.sizes, asked.scatters, asked.means, asked.restricted, asked.full
    return await _worked(request, comparison_steps, *arguments)


async def _worked(
    request: Request, steps: Callable[..., tuple[Block, ...]], *arguments: object
) -> Response:
    workers = request.app.state.calculators
    with anyio.move_on_after(SECONDS):
        async with workers.turn(request):
            html = await anyio.to_process.run_sync(
                _as_html, steps, *arguments, cancellable=True, limiter=workers.limiter
            )
        return JSONResponse({"html": html})
    raise TooLarge(
        f"That was not finished in {SECONDS} seconds. Try again or with smaller numbers, or use "
        "the commands `exactcov decompose` and `exactcov compare`, which have no time limit."
    )


def _as_html(steps: Callable[..., tuple[Block, ...]], *arguments: object) -> str:
    return str(blocks_html(steps(*arguments)))

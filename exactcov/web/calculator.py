"""The calculator page. Its work runs in other processes, where it cannot delay a verdict."""

from collections.abc import Callable
from typing import Literal

import anyio.to_process
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from exactcov.bank import set_json
from exactcov.calculator import MAX_GROUPS, as_set, pasted_comparison, pasted_decomposition
from exactcov.errors import TooLarge
from exactcov.gaussian.models import MODELS
from exactcov.problems import Problem
from exactcov.render import document, outline
from exactcov.render.html import blocks_html
from exactcov.web.guard import read_json
from exactcov.web.site import page

SECONDS = 15
PROCESSES = 2

type Suffix = Literal["pdf", "html", "tex", "md", "json"]


class Covariance(Struct, frozen=True, forbid_unknown_fields=True):
    matrix: str
    download: Suffix | None = None


class Scatters(Struct, frozen=True, forbid_unknown_fields=True):
    sizes: list[str]
    scatters: list[str]
    restricted: str
    full: str
    means: Literal["known", "estimated"] = "known"
    download: Suffix | None = None


def calculator(_: Request) -> Response:
    return page("calculator", models=MODELS, most_groups=MAX_GROUPS)


async def decompose(request: Request) -> Response:
    asked = await read_json(request, Covariance)
    return await _worked(request, asked.download, pasted_decomposition, asked.matrix)


async def compare(request: Request) -> Response:
    asked = await read_json(request, Scatters)
    arguments = asked.sizes, asked.scatters, asked.means, asked.restricted, asked.full
    return await _worked(request, asked.download, pasted_comparison, *arguments)


async def _worked(
    request: Request, suffix: Suffix | None, solve: Callable[..., Problem], *arguments: object
) -> Response:
    workers = request.app.state.calculators
    with anyio.move_on_after(SECONDS):
        async with workers.turn(request):
            written = await anyio.to_process.run_sync(
                _written, suffix, solve, *arguments, cancellable=True, limiter=workers.limiter
            )
        if suffix is None:
            return JSONResponse({"html": written.decode()})
        saved = {"Content-Disposition": f'attachment; filename="worked.{suffix}"'}
        return Response(written, media_type="application/octet-stream", headers=saved)
    raise TooLarge(
        f"That was not finished in {SECONDS} seconds. Try again or with smaller numbers, or use "
        "the commands `exactcov decompose` and `exactcov compare`, which have no time limit."
    )


def _written(suffix: Suffix | None, solve: Callable[..., Problem], *arguments: object) -> bytes:
    """The steps for the page, or the file that `--steps -o` would write."""
    problem = solve(*arguments)
    if suffix is None:
        return blocks_html((*outline.worked(problem), outline.LEGEND)).encode()
    if suffix == "json":
        return set_json(as_set(problem))
    return document(as_set(problem), f".{suffix}", content="solutions")

"""Sharing the processor, so that no student's requests can keep the others waiting."""

from collections.abc import Callable
from weakref import WeakValueDictionary

import anyio.to_thread
from starlette.requests import Request
from starlette.responses import Response

from exactcov.practice import Progress


class Workers:
    """A few workers for one kind of request. Each student has at most one of them at a time."""

    def __init__(self, count: int, progress: Progress | None = None) -> None:
        self._progress = progress  # where their work is recorded
        self.limiter = anyio.CapacityLimiter(count)
        self._turns: WeakValueDictionary[str, anyio.Lock] = WeakValueDictionary()

    def turn(self, request: Request) -> anyio.Lock:
        return self._turns.setdefault(request.state.student, anyio.Lock(fast_acquire=True))

    async def in_thread(
        self, respond: Callable[..., Response], request: Request, *more: object
    ) -> Response:
        async with self.turn(request):
            try:
                return await anyio.to_thread.run_sync(respond, request, *more, limiter=self.limiter)
            finally:
                await self._settle()

    async def _settle(self) -> None:
        """Before the reply, unless others are at work: then the last of them does it for all."""
        if self._progress and not (self._progress.settled or self.limiter.borrowed_tokens):
            await anyio.to_thread.run_sync(self._progress.settle)

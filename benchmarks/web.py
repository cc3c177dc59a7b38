"""A class on one server, on loopback. These rows are waiting times, not CPU times."""

import asyncio
import json
import random
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

import exactcov as ec
from benchmarks.measure import Row
from exactcov.tutor import Problem
from exactcov.web.guard import COOKIE

STUDENTS = 50
ROUNDS = 6
PAUSE = 2  # the most seconds that a student thinks; real ones take a hundred times as long
GOAL = "under 100 ms"
OVERSIZED = "1+" * 500_000
COSTLY = ["(1+pi)^149*(1+e)^149", "tr([[0,1],[1,0]]^(10^90000))"]


@dataclass
class Visitor:
    """A browser reduced to one connection, so that the load leaves the processor to the server."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    token: str

    async def wait_for(self, path: str, body: object = None, status: int = 200) -> float:
        data = b"" if body is None else json.dumps(body).encode()
        head = (
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: localhost\r\n"
            f"Cookie: {COOKIE}={self.token}\r\nContent-Length: {len(data)}\r\n\r\n"
        )
        start = time.perf_counter()
        self.writer.write(head.encode() + data)
        reply = await self.reader.readuntil(b"\r\n\r\n")
        await self.reader.readexactly(int(reply.split(b"content-length:")[1].split()[0]))
        if int(reply.split()[1]) != status:
            raise RuntimeError(f"{path} gave {reply.splitlines()[0]!r}")
        return time.perf_counter() - start


@asynccontextmanager
async def visit(port: int) -> AsyncIterator[Visitor]:
    visitor = Visitor(*await asyncio.open_connection("127.0.0.1", port), secrets.token_hex(32))
    try:
        yield visitor
    finally:
        visitor.writer.close()


@contextmanager
def server() -> Iterator[int]:
    with tempfile.TemporaryDirectory() as folder:
        progress = str(Path(folder, "progress"))
        arguments = ["serve", "--classroom", "--port", "0", "--progress", progress]
        with subprocess.Popen(
            [sys.executable, "-m", "exactcov", *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as process:
            try:
                yield urlsplit(process.stdout.readline().split()[-1]).port
            finally:
                process.terminate()


def answers(problem: Problem) -> Iterator[dict[str, str]]:
    """For each part in turn a wrong answer and then the right one, in spellings never repeated."""
    while True:
        for part in problem.parts:
            k = random.randrange(2, 10**6)
            if part.kind != "choice":
                yield {"part": part.name, "text": f"({part.answer})*{k + 1}/{k}"}
            text = part.answer if part.kind == "choice" else f"({part.answer})*{k}/{k}"
            yield {"part": part.name, "text": text}


async def lesson(
    port: int, *, pause: float, nuisance: Callable[[Visitor], Awaitable[object]] | None = None
) -> float:
    """The 95th percentile of the wait for a verdict. With no pause, all press Enter together."""
    families = random.choices(ec.families(), k=STUDENTS)
    problems = [ec.generate(family.name) for family in families]
    together = asyncio.Barrier(STUDENTS)
    waits: list[float] = []

    async def student(problem: Problem) -> None:
        async with visit(port) as visitor:
            await visitor.wait_for(f"/problem/{problem.id}")
            await together.wait()
            for _, answer in zip(range(ROUNDS), answers(problem), strict=False):
                await (asyncio.sleep(random.uniform(0, pause)) if pause else together.wait())
                waits.append(await visitor.wait_for(f"/problem/{problem.id}/answer", answer))

    async def disturb() -> None:
        async with visit(port) as visitor:
            while nuisance and len(waits) < STUDENTS * ROUNDS:
                await nuisance(visitor)

    async with asyncio.timeout(60):
        await asyncio.gather(disturb(), *map(student, problems))
    return quantiles(waits, n=20)[-1]


async def oversized(visitor: Visitor) -> None:
    body = {"part": "ratio", "text": OVERSIZED}
    await visitor.wait_for("/problem/full-vs-diagonal.1.p0/answer", body, status=413)
    await asyncio.sleep(0.05)


async def costly(visitor: Visitor) -> None:
    body = {"part": "ratio", "text": f"{random.choice(COSTLY)} + {random.random()}"}
    await visitor.wait_for("/problem/full-vs-diagonal.1.p0/answer", body)


def covariance(p: int) -> str:
    X = [[random.randint(-9, 9) for _ in range(p)] for _ in range(3 * p)]
    return str([[sum(x[i] * x[j] for x in X) for j in range(p)] for i in range(p)])


async def alone(port: int, requests: list[tuple[str, object]]) -> float:
    async with visit(port) as visitor:
        return median([await visitor.wait_for(*request) for request in requests])


def rows() -> Iterator[Row]:
    lessons = {
        f"thinking up to {PAUSE} s": {"pause": PAUSE},
        "all in the same instant": {"pause": 0},
        "while one sends 1 MB answers": {"pause": PAUSE, "nuisance": oversized},
        "while one sends the costliest": {"pause": PAUSE, "nuisance": costly},
    }
    views = [f"/explorer/view?ratio1={r}&angle2={a}" for r in (2, 3, 4) for a in (15, 30, 60)]
    singly = {
        "a new problem's page": [
            (f"/problem/{ec.generate(f.name).id}", None) for f in ec.families()
        ],
        "a move in the explorer": [(view, None) for view in views],
        **{
            f"the steps of a {p}x{p} decomposition": [
                ("/calculator/decompose", {"matrix": covariance(p)}) for _ in range(7)
            ]
            for p in (2, 6)
        },
    }
    with server() as port:
        for name, requests in singly.items():
            yield Row(f"Median wait for {name}", "web", asyncio.run(alone(port, requests)))
        for name, conditions in lessons.items():
            wait = asyncio.run(lesson(port, **conditions))
            yield Row(f"p95 wait, {STUDENTS} students, {name}", "web", wait, goal=GOAL)

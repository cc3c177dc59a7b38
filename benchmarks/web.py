"""A class on one server, on loopback. These rows are waiting times, not CPU times."""

import asyncio
import json
import random
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode, urlsplit

import exactcov as ec
from benchmarks.measure import Row
from exactcov.problems import Problem
from exactcov.web.explorer import COMPONENTS, SLIDERS
from exactcov.web.visitors import COOKIE

STUDENTS = 50
ROUNDS = 6
PAUSE = 2  # the most seconds that a student thinks; real ones take a hundred times as long
GOAL = "under 100 ms"
INTERFACE = "web, waiting"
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


@cache
def target() -> tuple[str, str]:
    """Where the nuisance sends its answers: an address, and a part that takes a number."""
    problem = ec.generate("full-vs-diagonal")
    return f"/problem/{problem.id}/answer", problem.parts[-1].name


async def oversized(visitor: Visitor) -> None:
    address, part = target()
    await visitor.wait_for(address, {"part": part, "text": OVERSIZED}, status=413)
    await asyncio.sleep(0.05)


async def costly(visitor: Visitor) -> None:
    address, part = target()
    text = f"{random.choice(COSTLY)} + {random.random()}"
    await visitor.wait_for(address, {"part": part, "text": text})


def covariance(p: int) -> str:
    X = [[random.randint(-9, 9) for _ in range(p)] for _ in range(3 * p)]
    return str([[sum(x[i] * x[j] for x in X) for j in range(p)] for i in range(p)])


def view(angles: Sequence[str]) -> tuple[str, None]:
    stops = {name: slider.stops for name, slider in SLIDERS.items()} | {"angle": angles}
    settings = {f"{name}{g}": random.choice(stops[name]) for name in stops for g in COMPONENTS}
    return f"/explorer/view?{urlencode(settings)}", None


def decomposition(p: int) -> tuple[str, object]:
    return "/calculator/decompose", {"matrix": covariance(p)}


def comparison(p: int, K: int, restricted: str) -> tuple[str, object]:
    sizes = [str(random.randrange(3 * p, 30 * p)) for _ in range(K)]
    groups = {"sizes": sizes, "scatters": [covariance(p) for _ in range(K)]}
    return "/calculator/compare", groups | {"restricted": restricted, "full": "VVV"}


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
    singly = {
        "explorer, axes aligned": partial(view, ["0", "90"]),
        "explorer, axes at angles with surds": partial(view, ["15", "30", "-60", "-75"]),
        "calculator, decompose 2x2": partial(decomposition, 2),
        "calculator, decompose 6x6": partial(decomposition, 6),
        "calculator, EEE against VVV, 2 groups of 2x2": partial(comparison, 2, 2, "EEE"),
        "calculator, EEE against VVV, 6 groups of 6x6": partial(comparison, 6, 6, "EEE"),
        "calculator, VEV against VVV, 6 groups of 6x6": partial(comparison, 6, 6, "VEV"),
    }
    pages = [(f"/problem/{ec.generate(family.name).id}", None) for family in ec.families()]
    with server() as port:
        yield Row("Median wait: a new problem's page", INTERFACE, asyncio.run(alone(port, pages)))
        for name, request in singly.items():
            wait = asyncio.run(alone(port, [request() for _ in range(5)]))
            yield Row(f"Median wait: {name}", INTERFACE, wait)
        for name, conditions in lessons.items():
            wait = asyncio.run(lesson(port, **conditions))
            yield Row(f"p95 wait: {STUDENTS} students, {name}", INTERFACE, wait, goal=GOAL)

import os
import shutil
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright
from starlette.testclient import TestClient

from exactcov import bank
from exactcov.practice import Practice, Progress
from exactcov.web import create_app

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def example():
    """The address of a problem whose answers are [[2, 1], [1, 2]], then 2I, then 256/81."""
    return "/problem/steady-example.1.p0"


@pytest.fixture(scope="session")
def folder(data):
    return data / "practice_family"


@pytest.fixture
def practice(tmp_path, folder):
    with Progress(tmp_path / "progress") as progress:
        yield Practice(bank.families([folder]), progress)


@pytest.fixture
def client(practice):
    return TestClient(create_app(practice), base_url="http://127.0.0.1:8642")


@pytest.fixture(scope="session")
def server(tmp_path_factory, folder):
    """The address of a real `exactcov serve` on loopback, where each visitor starts afresh."""
    progress = tmp_path_factory.mktemp("server") / "progress"
    arguments = ["serve", "--classroom", "--port", "0", "--progress", progress, "--from", folder]
    process = subprocess.Popen(
        [sys.executable, "-m", "exactcov", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    try:
        printed = process.stdout.readline()
        assert printed.startswith("The tutor is at http://127.0.0.1:"), process.communicate()
        yield printed.split()[-1].rstrip("/")
        process.send_signal(signal.SIGINT)
        _, log = process.communicate(timeout=30)
        assert (process.returncode, "Traceback" in log) == (0, False), log
    finally:
        process.kill()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        stop = pytest.fail if os.environ.get("EXACTCOV_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("the browser tests need `chromium` on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, server):
    """A new visitor, whose pages must raise no error and ask nothing of any other server."""
    faults = []

    def logged(message):
        if message.type == "error" and "status of 422" not in message.text:
            faults.append(message.text)

    with browser.new_context(base_url=server) as context:
        page = context.new_page()
        page.on("console", logged)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(server) or faults.append(sent.url))
        yield page
    assert faults == []

import pytest

from exactcov import bank
from exactcov.practice import Practice, Progress


@pytest.fixture(autouse=True)
def progress_file(tmp_path, monkeypatch):
    """No test, nor any process it starts, can reach the real progress file."""
    monkeypatch.setenv("EXACTCOV_PROGRESS", str(path := tmp_path / "progress.sqlite3"))
    return path


@pytest.fixture
def practice(progress_file):
    with Progress(progress_file) as progress:
        yield Practice.with_bank(progress)


@pytest.fixture(scope="session")
def problem():
    """The lesson's example: estimates [[2, 1], [1, 2]] and 2I, and a ratio of 256/81."""
    return dict(bank.find_family("full-vs-diagonal").textbook())["likelihood example 2"]

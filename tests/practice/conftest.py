import pytest

from exactcov import bank
from exactcov.practice import Practice, Progress


@pytest.fixture(autouse=True)
def progress_file(tmp_path, monkeypatch):
    """No test, nor any process it starts, can reach the real progress file."""
    monkeypatch.setenv("EXACTCOV_PROGRESS", str(path := tmp_path / "progress.sqlite3"))
    return path


@pytest.fixture(scope="session")
def folder(data):
    return data / "practice_family"


@pytest.fixture
def practice(progress_file, folder):
    with Progress(progress_file) as progress:
        yield Practice(bank.families([folder]), progress)


@pytest.fixture(scope="session")
def problem(folder):
    """Estimates of [[2, 1], [1, 2]] and 2I, and a ratio of 256/81."""
    return bank.problem_by_id("steady-example.1.p0", [folder])

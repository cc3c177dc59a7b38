"""An instructor breaks or edits a family that students have used."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count

import pytest
from starlette.testclient import TestClient

from exactcov import bank
from exactcov.practice import Practice, edition
from exactcov.web import create_app

RIGHT = {"part": "ratio", "text": "256/81"}
FALSE_STEP = '"Sigma_F = S/n = {Sigma_F}"', '"Sigma_F = S/n = 2*S/n = {Sigma_F}"'
CRASH = '    q.hints("Average', '    1 / 0\n    q.hints("Average'


@pytest.fixture
def restarted(practice, folder, tmp_path):
    """The server, started again on the same progress after an edit to the family."""
    numbers = count()

    def restart(old, new):
        file = shutil.copytree(folder, tmp_path / str(next(numbers))) / "steady_example.py"
        source = file.read_text()
        assert old in source
        file.write_text(source.replace(old, new))
        edited = Practice(bank.families([file.parent]), practice.progress)
        return TestClient(create_app(edited), base_url="http://localhost")

    return restart


@pytest.mark.parametrize("fault", [FALSE_STEP, CRASH])
def test_a_broken_family_stops_nobody_and_its_author_is_told(
    client, restarted, example, fault, caplog
):
    client.post(f"{example}/answer", json={"part": "ratio", "text": "3"})
    client.post("/problem/steady-example.1.0/solution", json={})
    for family in ("axis-ratio", "full-vs-diagonal"):  # which makes the broken one due
        client.post(f"{client.post(f'/next?choice={family}').url.path}/solution", json={})
    client = restarted(*fault)
    assert client.get("/").status_code == 200
    assert "steady-example" not in client.post("/next").url.path
    for refused in (client.get(example), client.post("/next?choice=steady-example")):
        assert "its author must mend" in refused.text and "Sigma_F" not in refused.text
    assert "steady example" not in client.get("/").text
    assert "Withdrawn" in client.get("/progress").text
    assert caplog.text.count("steady_example.py:") == caplog.text.count("is withdrawn") == 1


def test_one_faulty_problem_leaves_the_rest_of_its_family(restarted, caplog):
    client = restarted(CRASH[0], CRASH[1].replace("1 / 0", "1 / (a - 3)"))
    drawn = {client.post("/next?choice=steady-example").url.path for _ in range(12)}
    assert client.get("/problem/steady-example.1.0").status_code == 422
    assert drawn <= {f"/problem/steady-example.1.{index}" for index in range(1, 6)}
    assert "at a=3" in caplog.text and "withdrawn" not in caplog.text


def test_a_broken_family_is_reported_as_the_server_starts(
    run, folder, tmp_path, monkeypatch, caplog
):
    file = shutil.copytree(folder, tmp_path / "mine") / "steady_example.py"
    file.write_text(file.read_text().replace(*FALSE_STEP))
    monkeypatch.setattr("exactcov.web.run", lambda *_: None)
    assert run("serve", "--port", 0, "--progress", "p", "--from", file.parent).returncode == 0
    assert "steady_example.py:13" in caplog.text


@pytest.mark.parametrize("released", [False, True], ids=["format 2", "format 1"])
@pytest.mark.parametrize("edit", [("a=2", "a=5"), ('name="ratio"', 'name="lr"')])
def test_an_edited_problem_starts_afresh_and_mastery_is_kept(
    client, practice, restarted, example, edit, released, caplog
):
    client.post(f"{example}/answer", json=RIGHT)
    client.post(f"{example}/solution", json={})
    if released:
        with closing(sqlite3.connect(practice.progress.path)) as database, database:
            database.execute("UPDATE events SET edition = '', reading = ''")
    reworded = restarted("Average the scatter.", "Take the average.").get(example).text
    assert "Correct." in reworded and "Worked solution" in reworded and not caplog.text

    client = restarted(*edit)
    page = client.get(example).text
    assert "Correct." not in page and "Worked solution" not in page
    assert "problem is 17%. This one has changed" in page
    assert caplog.text.count("edited without a new version") == 1
    key = "diag(5, 2)" if edit[0] == "a=2" else "2I"
    reply = client.post(f"{example}/answer", json={"part": "diagonal", "text": key}).json()
    assert [part["solved"] for part in reply["parts"].values()] == [False, True, False]
    assert "problem is 31%" in reply["mastery"]  # 1/6, and a third of the way to half of the rest


def test_a_page_left_open_over_an_edit_is_not_marked(practice, restarted, example):
    shown = edition(practice.find_problem(example.rpartition("/")[2]))
    client = restarted("a=2", "a=5")
    for action in ("answer", "hint", "solution"):
        assert (
            client.post(f"{example}/{action}", json=RIGHT | {"edition": shown}).status_code == 409
        )
    assert practice.progress.events(practice.student) == []

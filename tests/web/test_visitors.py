import anyio
import pytest
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.testclient import TestClient

from exactcov.web import create_app, visitors
from exactcov.web.workers import Workers


def test_a_visitor_past_the_rate_is_told_to_wait_and_classmates_are_not(practice, monkeypatch):
    monkeypatch.setattr(visitors, "REQUESTS", 3)
    app = create_app(practice, classroom=True)
    ana, bo, owner = TestClient(app), TestClient(app), TestClient(create_app(practice))
    *_, third, fourth = (ana.get("/calculator") for _ in range(4))
    assert (third.status_code, fourth.status_code) == (200, 429)
    assert f"Try again in {fourth.headers['retry-after']} s" in fourth.json()["error"]
    assert bo.get("/calculator").status_code == 200
    assert all(owner.get("http://localhost/calculator").is_success for _ in range(4))


def test_a_flood_of_newcomers_shuts_out_only_newcomers_at_that_address_for_a_minute():
    rates = visitors.Rates()
    rates.admit("ana", "campus", now=0)
    for visitor in range(2_000):
        rates.admit(str(visitor), "campus", now=100)
    with pytest.raises(HTTPException, match=r"429.*2,000 new visitors.* 30 s"):
        rates.admit("bo", "campus", now=130)
    rates.admit("ana", "campus", now=130)
    rates.admit("cy", "home", now=130)
    rates.admit("bo", "campus", now=160)


def test_one_students_burst_does_not_go_ahead_of_another_student():
    served = []

    async def burst():
        workers = Workers(1)
        async with anyio.create_task_group() as tasks:
            for student in ["ana"] * 5 + ["bo"]:
                request = Request({"type": "http", "state": {"student": student}})
                tasks.start_soon(workers.in_thread, served.append, request)

    anyio.run(burst)
    assert [request.state.student for request in served[:2]] == ["ana", "bo"]

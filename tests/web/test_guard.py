import json
import shutil
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from starlette.testclient import TestClient

from exactcov import bank
from exactcov.practice import OWNER
from exactcov.practice import progress as storage
from exactcov.web import create_app, is_loopback

WRONG = {"part": "ratio", "text": "77/13"}
MARKUP = '"><img src=x onerror=alert(1)></math><script>{{7*7}}'
ACTIONS = ["answer", "preview", "hint", "working", "state", "begin"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_another_site_cannot_change_progress(client, practice, example, headers):
    for address in (f"{example}/answer", f"{example}/solution", "/next"):
        assert client.post(address, json=WRONG, headers=headers).status_code == 403
    assert practice.progress.events(OWNER) == []


def test_another_site_may_link_to_a_page_but_not_read_or_frame_it(client):
    def status(destination):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination}
        return client.get("/progress", headers=headers).status_code

    assert list(map(status, ["document", "empty", "iframe", "script"])) == [200, 403, 403, 403]
    headers = client.get("/progress").headers
    assert "frame-ancestors 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8642", 200),
        ("[::1]:8642", 200),
        ("rebound.test:8642", 400),
        ("127.0.0.1.rebound.test", 400),
        ("localhost@rebound.test", 400),
        ("[", 400),
        ("", 400),
    ],
)
def test_only_this_computers_names_reach_the_owners_progress(client, host, status):
    assert client.get("/progress", headers={"Host": host}).status_code == status


def test_every_address_that_others_can_reach_makes_a_classroom():
    assert not any(map(is_loopback, ["0.0.0.0", "::", "192.0.2.1", "", "localhost.test"]))


def test_visitors_see_only_their_own_progress(practice, example):
    app = create_app(practice, classroom=True)
    ana, bo = (TestClient(app, base_url="http://class.test") for _ in range(2))
    cookie = ana.get(example).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
    ana.post(f"{example}/answer", json=WRONG)
    bo.get(example)
    bo.post(f"{example}/solution", json={})
    assert ["77/13" in visitor.get(example).text for visitor in (ana, bo)] == [True, False]
    assert ["Worked" in visitor.get(example).text for visitor in (ana, bo)] == [False, True]
    assert practice.progress.events(OWNER) == []


@pytest.mark.parametrize("cookie", ["", "exactcov_visitor=", 'exactcov_visitor=""'])
def test_no_cookie_leads_a_visitor_to_the_owners_progress(client, practice, example, cookie):
    client.post(f"{example}/answer", json=WRONG)
    visitor = TestClient(create_app(practice, classroom=True))
    assert "77/13" not in visitor.get(example, headers={"Cookie": cookie}).text


def test_a_full_file_is_reported_without_its_path(practice, example, monkeypatch):
    monkeypatch.setattr(storage, "VISITORS_BYTES", 0)
    reply = TestClient(create_app(practice, classroom=True)).post(f"{example}/answer", json=WRONG)
    assert reply.status_code == 503
    assert str(practice.progress.path) not in reply.text


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"part=ratio&text=3", 400),
        (b"[]", 400),
        (b'{"part": "ratio", "text": 3}', 400),
        (b'{"part": "ratio", "text": "\xff"}', 400),
        (b'{"part": "ratio", "text": "\\ud800"}', 400),
        (b'{"other": ' + b"[" * 60_000, 400),
        (b'{"part": "ratio", "answer": "3"}', 400),
        (b'{"part": "nothing"}', 422),
        (json.dumps({"part": "ratio", "text": "1" * 70_000}).encode(), 413),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_is_refused_with_a_sentence(client, example, body, status):
    reply = client.post(f"{example}/answer", content=body)
    assert (reply.status_code, reply.json()["error"][-1]) == (status, ".")


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/problem/nothing.1.1", 404),
        ("/problem/steady-example.1.99999999999", 404),
        ("/problem/steady-example.77.1", 404),
        ("/problem/%00%ff", 404),
        ("/static/%2e%2e/app.py", 404),
        ("/static/%00", 404),
        ("/static/" + "x" * 300, 404),
        ("/explorer?angle1=7", 400),
        ("/explorer/view?volume1=9^9^9", 400),
        ("/notes?topic=x", 422),
        ("/next", 405),
        ("/?" + "x" * 3000, 414),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_address_is_refused(client, address, status):
    assert client.get(address, headers={"Accept": "text/html"}).status_code == status


def test_a_request_cannot_have_a_file_loaded(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text("open('loaded', 'w')")
    for name in ("mine", "mine.py", str(tmp_path / "mine.py")):
        assert client.get(f"/problem/{name}.1.1").status_code == 404
        assert client.post("/next", params={"choice": name}).status_code == 422
    assert not (tmp_path / "loaded").exists()


def test_families_are_loaded_at_the_start_and_never_again(practice, example, folder, tmp_path):
    mine = shutil.copytree(folder, tmp_path / "mine")
    app = create_app(replace(practice, families=bank.families([mine])))
    client = TestClient(app, base_url="http://localhost")
    for name in ("later.py", "steady_example.py"):
        (mine / name).write_text(f"open({str(tmp_path / 'loaded')!r}, 'w')")
    assert client.get("/problem/later.1.1").status_code == 404
    assert client.get(example).status_code == 200
    assert not (tmp_path / "loaded").exists()


def test_the_limits_of_size_hold_at_every_address(client, example):
    assert client.post("/next", content=b"x" * 70_000).status_code == 413
    assert client.post(f"{example}/answer", content=iter([b" " * 70_000])).status_code == 413
    reply = client.get("/", headers={"Padding": "x" * 70_000})
    assert (reply.status_code, "65,536 bytes" in reply.json()["error"]) == (431, True)


def test_whatever_is_typed_stays_text(client, example):
    replies = [
        client.post(f"{example}/{action}", json={"part": "ratio", "text": text}).json()["html"]
        for action in ["answer", "preview", "working"]
        for text in (MARKUP, f"x = {MARKUP}", r"\text{<img src=x>} = 3")
    ]
    replies.append(client.get(example).text.partition("<main")[2])
    replies.append(
        client.post("/next", params={"choice": MARKUP}, headers={"Accept": "text/html"}).text
    )
    assert not [html for html in replies if "<img src=x" in html or "<script>" in html]
    assert any("&lt;img" in html for html in replies)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=100)
@given(
    action=st.sampled_from(ACTIONS),
    part=st.sampled_from(["full", "ratio"]),
    text=st.text(max_size=20) | st.text("12.e^/()[],;=SnI -\n", max_size=20),
)
def test_any_text_gets_a_reply(client, example, action, part, text):
    assert client.post(f"{example}/{action}", json={"part": part, "text": text}).status_code == 200

import mimetypes
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path

import httpx2
import pytest
from starlette.testclient import TestClient

from exactcov import bank
from exactcov.notation import split_prose
from exactcov.web import address_of, calculator, create_app, listen
from exactcov.web import server as listening


def words_of(html):
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


def long_phrases(*texts):
    pieces = (piece for text in texts for piece in split_prose(text) if isinstance(piece, str))
    return {" ".join(piece.split()) for piece in pieces if len(piece) > 25}


@pytest.mark.parametrize("family", bank.families(), ids=lambda family: family.name)
def test_every_family_is_posed_without_its_secrets_and_can_be_solved(client, family):
    problem = family.draw("web")
    address = f"/problem/{problem.id}"
    asked = [problem.prompt]
    secret = [problem.conclusion, *(step.why for step in problem.steps)]
    for part in problem.parts:
        asked += part.question, *(option.text for option in part.options)
        secret += *part.hints, *(slip.feedback for slip in part.slips)
        secret += (option.why for option in part.options)
    page = client.get(address).text
    assert all(phrase in words_of(page) for phrase in long_phrases(*asked))
    assert not [
        s for s in long_phrases(*secret) if s in words_of(page) and s not in " ".join(asked)
    ]
    assert not re.search(r"<input[^>]*\schecked|\sstyle=", page)
    for part in problem.parts:
        reply = client.post(f"{address}/answer", json={"part": part.name, "text": part.answer})
        assert reply.json()["verdict"] == "correct"
    assert reply.json()["summary"].startswith("Finished, with a score of 100%")
    assert "Worked solution" in client.post(f"{address}/solution", json={}).json()["html"]


def test_the_key_is_sent_only_after_it_is_asked_for(client, example):
    replies = [client.get(example), client.get(f"{example}/solution")]
    tries = [("answer", "3"), ("preview", "LR"), ("hint", ""), ("working", "LR = 3")]
    for action, text in [*tries, ("working", "x = LR\n81x = 0")]:
        replies.append(client.post(f"{example}/{action}", json={"part": "ratio", "text": text}))
    for reply in [*replies, client.get(example), client.get("/")]:
        assert not re.search(r"256|3\.16", reply.text)
    assert "256" in client.post(f"{example}/solution", json={}).text
    assert "256" in client.get(example).text


def test_the_next_problem_has_an_address_of_its_own(client):
    reply = client.post("/next?choice=steady-example")
    assert re.fullmatch(r"/problem/steady-example\.\d+\.\d+", reply.url.path)
    assert "scatter" in reply.text


def test_a_chosen_topic_is_kept_and_moving_on_leaves_the_family(client):
    first = client.post("/next?choice=likelihood")
    onward = re.search(r'action="([^"]+)">\s*<button[^>]*>Next in this topic', first.text)[1]
    second = client.post(unescape(onward))
    assert second.url.params["topic"] == "likelihood"
    assert first.url.path.split(".")[0] != second.url.path.split(".")[0]


def test_the_notes_cover_one_lesson_or_both(client):
    def covered(query):
        said = client.get(f"/notes{query}").text
        return "Mahalanobis" in said, "BIC" in said

    assert covered("?topic=geometry") == (True, False)
    assert covered("") == (True, True)


def test_a_calculation_past_its_time_is_stopped(client, monkeypatch):
    monkeypatch.setattr(calculator, "SECONDS", 0.05)  # less than a process takes to start
    reply = client.post("/calculator/decompose", json={"matrix": "diag(4, 1)"})
    assert (reply.status_code, "was not finished" in reply.text) == (422, True)


def test_progress_shows_what_was_earned_and_home_offers_what_was_left(client, example):
    client.post(f"{example}/answer", json={"part": "ratio", "text": "256/81"})
    assert "Learning, 17%" in words_of(client.get("/progress").text)
    assert f'href="{example}"' in client.get("/").text


@pytest.mark.parametrize(
    ("sliders", "model", "shared"),
    [
        ("ratio1=1&ratio2=1&volume1=1&volume2=4", "VII", ["Shape", "Orientation"]),
        ("ratio2=3&angle2=0", "EVI", ["Volume", "Orientation"]),
        ("angle2=45", "EEV", ["Volume", "Shape"]),
        ("angle2=90", "EVI or EEV", ["Volume", "Shape", "Orientation"]),
        ("angle1=15&angle2=15&volume2=0.5", "VEE", ["Shape", "Orientation"]),
    ],
)
def test_the_explorer_names_the_model_of_the_lessons_examples(client, sliders, model, shared):
    said = words_of(client.get(f"/explorer/view?{sliders}").json()["shared"])
    assert re.search(r"models?: ([EVI]{3}(?: or [EVI]{3})*)", said)[1] == model
    assert re.findall(r"(\w+) = shared", said) == shared


def test_concurrent_verdicts_equal_serial_ones(server, example):
    """These need very different precisions, which FLINT keeps once for the whole process."""
    answers = ["256/81", "3.16", "exp(4*log(4/3))", "exp(1.1507)", "3.2", "sqrt(10)"]
    for digits in (20, 60, 300, 1500):
        answers += [f"256/81 + sqrt(1 + 10^-{digits}) - 1", f"256/81*cos(10^-{digits})"]
        answers += [f"256/81 + sqrt(3 + 2*sqrt(2)) - sqrt(2) - 1 + 0*{digits}"]

    with httpx2.Client(base_url=server, trust_env=False, timeout=60) as visitors:

        def verdict(text):  # with no cookie, each request is a visitor of its own
            reply = visitors.post(f"{example}/answer", json={"part": "ratio", "text": text}).json()
            return reply["verdict"], reply["feedback"]

        serial = list(map(verdict, answers))
        with ThreadPoolExecutor(16) as threads:
            assert list(threads.map(verdict, answers * 8)) == serial * 8
    assert [name for name, _ in serial[:3]] == ["correct", "rounded", "correct"]
    assert [name for name, _ in serial[6:]] == ["incorrect", "incorrect", "correct"] * 4


def test_a_busy_port_is_named_unless_any_will_do(run, monkeypatch):
    with listen("127.0.0.1", 0) as busy:
        port = busy.getsockname()[1]
        assert address_of(busy) == f"http://127.0.0.1:{port}/"
        result = run("serve", "--port", port, "--progress", "progress")
        assert (result.returncode, f"Port {port} is in use" in result.stderr) == (2, True)
        monkeypatch.setattr(listening, "DEFAULT_PORT", port)
        with listen("127.0.0.1", None) as other:
            assert other.getsockname()[1] != port


def test_media_types_do_not_come_from_the_windows_registry(practice, monkeypatch):
    due = {
        "/static/problem.js": "text/javascript",
        "/static/style.css": "text/css",
        "/static/icon.svg": "image/svg+xml",
        "/math.ttf": "font/ttf",
    }
    mimetypes.init()
    for address in due:
        monkeypatch.setitem(mimetypes.types_map, Path(address).suffix, "text/plain")
    assert mimetypes.guess_type("a.js")[0] == "text/plain"
    client = TestClient(create_app(practice), base_url="http://127.0.0.1:8642")
    assert {at: client.get(at).headers["content-type"].split(";")[0] for at in due} == due

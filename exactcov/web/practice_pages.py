"""The pages that lead to a problem: home, the notes and progress."""

import secrets
from itertools import islice

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from exactcov.errors import unknown_name
from exactcov.practice import OWNER, TOPICS, by_topic, notes, suggest
from exactcov.web.site import page, practice_of

RECENT = 3  # problems left halfway that the home page lists, unless asked for all


def home(request: Request) -> Response:
    practice = practice_of(request)
    records, most = practice.standings(), None if "all" in request.query_params else RECENT
    waiting = practice.unfinished()
    return page(
        "home",
        unfinished=[(problem, practice.attempt(problem)) for problem in islice(waiting, most)],
        has_more=next(waiting, None) is not None,
        suggestion=suggest([r for r in records if r.family not in practice.faults.withdrawn]),
        topics=by_topic(records),
    )


def lesson_notes(request: Request) -> Response:
    if (topic := request.query_params.get("topic", "both")) not in TOPICS:
        raise unknown_name("topic", topic, TOPICS)
    return page("notes", topic=topic, notes=notes(topic))


def progress(request: Request) -> Response:
    practice = practice_of(request)
    topics = by_topic(practice.standings())
    visitor, withdrawn = practice.student != OWNER, practice.faults.withdrawn
    return page("progress", topics=topics, visitor=visitor, withdrawn=withdrawn)


def next_problem(request: Request) -> Response:
    choice, after = request.query_params.get("choice"), request.query_params.get("after")
    problem = practice_of(request).next_problem(secrets.token_hex(8), choice, after)
    kept = f"?topic={choice}" if choice == problem.topic else ""
    return RedirectResponse(f"/problem/{problem.id}{kept}", 303)

"""The practice pages. Keys, hints and solutions are sent only after the student asks for them."""

import secrets

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from exactcov import tutor
from exactcov.errors import InputError, Unreadable, unknown_name
from exactcov.practice import OWNER, TOPICS, by_topic, notes, suggest
from exactcov.problems import Problem
from exactcov.web.site import fragment, page, practice_of


class TypedText(Struct, frozen=True, forbid_unknown_fields=True):
    """What a form sends: the part it belongs to, and what was typed into it."""

    part: str = ""
    text: str = ""


def home(request: Request) -> Response:
    practice = practice_of(request)
    records = practice.standings()
    return page(
        "home",
        unfinished=practice.unfinished(),
        suggestion=suggest(records),
        topics=by_topic(records),
    )


def lesson_notes(request: Request) -> Response:
    if (topic := request.query_params.get("topic", "both")) not in TOPICS:
        raise unknown_name("topic", topic, TOPICS)
    return page("notes", topic=topic, notes=notes(topic))


def progress(request: Request) -> Response:
    practice = practice_of(request)
    topics = by_topic(practice.standings())
    return page("progress", topics=topics, visitor=practice.student != OWNER)


def next_problem(request: Request) -> Response:
    choice, after = request.query_params.get("choice"), request.query_params.get("after")
    problem = practice_of(request).next_problem(secrets.token_hex(8), choice, after)
    kept = f"?topic={choice}" if choice == problem.topic else ""
    return RedirectResponse(f"/problem/{problem.id}{kept}", 303)


def problem(request: Request) -> Response:
    problem, practice = _problem_of(request), practice_of(request)
    return page(
        "problem",
        problem=problem,
        in_topic=request.query_params.get("topic") == problem.topic,
        attempt=practice.attempt(problem),
        summary=practice.summary(problem),
        shapes={part.name: tutor.answer_shape(problem, part) for part in problem.parts},
    )


def preview(request: Request, typed: TypedText) -> Response:
    problem = _problem_of(request)
    part = tutor.find_part(problem, typed.part)
    if part.kind == "choice":
        raise InputError("A choice is answered with letters, and has no preview.")
    try:
        reading = tutor.read_answer(problem, part, typed.text)
    except Unreadable as error:
        return JSONResponse({"html": fragment("unread", message=str(error))})
    return JSONResponse({"html": fragment("read_as", reading=reading)})


def answer(request: Request, typed: TypedText) -> Response:
    problem, practice = _problem_of(request), practice_of(request)
    part = tutor.find_part(problem, typed.part)
    verdict = practice.answer(problem, part, typed.text)
    return JSONResponse(
        {
            "verdict": verdict.verdict,
            "feedback": verdict.feedback,
            "solved": practice.attempt(problem).solved(part.name),
            "summary": practice.summary(problem),
            "html": fragment("verdict", verdict=verdict, text=typed.text),
        }
    )


def hint(request: Request, typed: TypedText) -> Response:
    problem, practice = _problem_of(request), practice_of(request)
    part = tutor.find_part(problem, typed.part)
    practice.hint(problem, part)
    given = practice.attempt(problem).hints(part.name)
    html = fragment("hints", part=part, given=given)
    return JSONResponse({"html": html, "left": len(part.hints) - given})


def working(request: Request, typed: TypedText) -> Response:
    report = _problem_of(request).check_working(typed.text)
    return JSONResponse({"verdict": report.verdict, "html": fragment("working", report=report)})


def solution(request: Request, _: TypedText) -> Response:
    problem, practice = _problem_of(request), practice_of(request)
    practice.reveal(problem)
    html = fragment("worked", problem=problem)
    return JSONResponse({"html": html, "summary": practice.summary(problem)})


def _problem_of(request: Request) -> Problem:
    try:
        return practice_of(request).find_problem(request.path_params["id"])
    except InputError as error:
        raise HTTPException(404, str(error)) from None

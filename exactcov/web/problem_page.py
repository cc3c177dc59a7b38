"""A problem's page. Keys, hints and solutions are sent only after the student asks for them.

Every request can be repeated at no cost, and each that changes anything is answered with the whole
state of the page, so that the script has nothing to work out.
"""

from contextlib import suppress
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from exactcov import tutor
from exactcov.errors import InputError, Unreadable
from exactcov.notation import Chain, Grid, Node, Vector, to_text
from exactcov.practice import Stakes, edition, letters
from exactcov.problems import Problem
from exactcov.tutor import Part, Verdict
from exactcov.web.site import fragment, page, practice_of

NOTHING_TICKED = Verdict("unfinished", "Nothing is ticked yet.")


class TypedText(Struct, frozen=True, forbid_unknown_fields=True):
    """What a form sends: the part it belongs to, what was typed, and what the page shows."""

    part: str = ""
    text: str = ""
    hints: Annotated[int, Meta(ge=0)] = 0
    edition: str = ""


def problem(request: Request) -> Response:
    problem = _problem_of(request, TypedText())
    return page(
        "problem",
        problem=problem,
        edition=edition(problem),
        in_topic=request.query_params.get("topic") == problem.topic,
        state=_state(request, problem),
        shapes={part.name: tutor.answer_shape(problem, part) for part in problem.parts},
    )


def preview(request: Request, typed: TypedText) -> Response:
    problem = _problem_of(request, typed)
    part = tutor.find_part(problem, typed.part)
    if part.kind == "choice":
        raise InputError("A choice is answered with letters, and has no preview.")
    try:
        reading = tutor.read_answer(problem, part, typed.text)
    except Unreadable as error:
        return JSONResponse({"html": fragment("unread", message=str(error)), "rows": []})
    return JSONResponse({"html": fragment("read_as", reading=reading), "rows": _rows(reading)})


def state(request: Request, typed: TypedText) -> Response:
    return JSONResponse(_state(request, _problem_of(request, typed)))


def begin(request: Request, typed: TypedText) -> Response:
    practice_of(request).begin(_problem_of(request, typed))
    return JSONResponse({})


def answer(request: Request, typed: TypedText) -> Response:
    problem, practice = _problem_of(request, typed), practice_of(request)
    part = tutor.find_part(problem, typed.part)
    is_blank = part.kind == "choice" and not typed.text
    verdict = NOTHING_TICKED if is_blank else practice.answer(problem, part, typed.text)
    stakes = practice.stakes(problem)
    kept = stakes.attempt.answers().get(part.name)
    standing = kept.answer if kept and kept.answer != typed.text else ""
    html = fragment("verdict", verdict=verdict, text=typed.text, standing=standing)
    return JSONResponse(
        _shown(stakes) | {"verdict": verdict.verdict, "feedback": verdict.feedback, "html": html}
    )


def hint(request: Request, typed: TypedText) -> Response:
    problem, practice = _problem_of(request, typed), practice_of(request)
    part = tutor.find_part(problem, typed.part)
    practice.hint(problem, part, typed.hints)
    return JSONResponse(_state(request, problem))


def working(request: Request, typed: TypedText) -> Response:
    report = _problem_of(request, typed).check_working(typed.text)
    return JSONResponse({"verdict": report.verdict, "html": fragment("working", report=report)})


def solution(request: Request, typed: TypedText) -> Response:
    problem = _problem_of(request, typed)
    practice_of(request).reveal(problem)
    return JSONResponse(_state(request, problem) | {"html": fragment("worked", problem=problem)})


def _problem_of(request: Request, typed: TypedText) -> Problem:
    try:
        problem = practice_of(request).find_problem(request.path_params["id"])
    except InputError as error:
        raise HTTPException(404, str(error)) from None
    if typed.edition not in ("", edition(problem)):
        raise HTTPException(409, "This problem has been changed, so nothing was marked. Reload it.")
    return problem


def _state(request: Request, problem: Problem) -> dict[str, object]:
    return _shown(practice_of(request).stakes(problem))


def _shown(stakes: Stakes) -> dict[str, object]:
    problem, attempt = stakes.problem, stakes.attempt
    restart = next((event.time for event in attempt.events if event.action == "restart"), "")
    return {
        "drafts": f"{problem.id}/{edition(problem)}/{restart}",  # names what is typed in this go
        "mastery": stakes.of_problem,
        "summary": stakes.summary,
        "cost": stakes.of_solution,
        "costly": stakes.solution_lowers_mastery,
        "revealed": attempt.solution_seen,
        "parts": {part.name: _part_shown(stakes, part) for part in problem.parts},
    }


def _part_shown(stakes: Stakes, part: Part) -> dict[str, object]:
    attempt, answer, verdict = stakes.attempt, "", ""
    if latest := attempt.answers().get(part.name):
        answer = latest.answer
        with suppress(Unreadable):
            answer = letters(part, answer) if part.kind == "choice" else answer
        if attempt.is_outdated(stakes.problem, part):
            verdict = fragment("outdated")
        else:
            verdict = _outcome(latest.action, latest.feedback)
    given = attempt.hints(part.name)
    return {
        "answer": answer,
        "verdict": verdict,
        "solved": attempt.solved(part.name),
        "worth": stakes.of_part(part),
        "hints": fragment("hints", part=part, given=given) if given else "",
        "left": max(0, len(part.hints) - given),
    }


@lru_cache(256)  # every reply repeats the verdicts of all the parts
def _outcome(name: str, feedback: str) -> str:
    return fragment("outcome", name=name, feedback=feedback)


def _rows(reading: Node) -> list[list[str]]:
    """The entries for a grid, if they are written out. Working out `S/n` is the student's job."""
    match reading:
        case Chain(terms):
            return _rows(terms[-1])
        case Grid(rows):
            return [[to_text(entry) for entry in row] for row in rows]
        case Vector(entries):
            return [[to_text(entry)] for entry in entries]
        case _:
            return []

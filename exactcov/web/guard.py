"""Who may ask what: the checks that a request passes before any page sees it."""

import re
import time
from ipaddress import ip_address

import msgspec
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from exactcov.practice import OWNER
from exactcov.web.site import refusal
from exactcov.web.visitors import Rates, identify

MAX_BYTES = 65_536  # of a request's body, and of its headers
MAX_ADDRESS_BYTES = 2_048
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Middleware that turns other sites away and puts the student's name in `request.state`.

    On one's own computer every request is the owner's, so it must be addressed to this computer:
    a site that points its own name here (DNS rebinding) is refused. In a classroom any name may
    lead here, and such a site gains nothing, since it is not sent the visitor's cookie.
    """

    def __init__(self, app: ASGIApp, *, classroom: bool) -> None:
        self.app, self.classroom, self.rates = app, classroom, Rates()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        student, cookie = identify(request) if self.classroom else (OWNER, None)
        request.state.student = student

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                headers.setdefault("Cache-Control", "no-cache" if "etag" in headers else "no-store")
                if cookie:
                    headers.append("Set-Cookie", cookie)
            await send(message)

        try:
            self._check_origin(request)
            _check_size(request)
            if self.classroom:
                address = request.client.host if request.client else ""
                self.rates.admit(student, address, time.monotonic())
        except HTTPException as error:
            await refusal(request, error)(scope, receive, send_with_headers)
        else:
            await self.app(scope, receive, send_with_headers)

    def _check_origin(self, request: Request) -> None:
        host = request.headers.get("host", "")
        name = re.fullmatch(r"(?:\[([0-9A-Fa-f:.]+)\]|([\w.-]+))(?::\d{1,5})?", host, re.ASCII)
        if not name or not (self.classroom or is_loopback(name[1] or name[2])):
            raise HTTPException(400, "Open the address that `exactcov serve` printed.")
        if _from_another_site(request, host) and not _follows_a_link(request):
            raise HTTPException(403, "Another site may link to these pages, and no more.")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _from_another_site(request: Request, host: str) -> bool:
    """Browsers say so in Sec-Fetch-Site; over plain HTTP to another machine, only in Origin."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    return request.headers.get("origin") not in (None, f"http://{host}", f"https://{host}")


def _follows_a_link(request: Request) -> bool:
    return request.method == "GET" and request.headers.get("sec-fetch-dest") == "document"


def _check_size(request: Request) -> None:
    if len(request.scope["path"]) + len(request.scope["query_string"]) > MAX_ADDRESS_BYTES:
        raise HTTPException(414, f"An address may have {MAX_ADDRESS_BYTES:,} bytes.")
    if sum(len(name) + len(value) for name, value in request.headers.raw) > MAX_BYTES:
        raise HTTPException(431, f"The headers of a request may have {MAX_BYTES:,} bytes.")
    _check_body(int(request.headers.get("content-length", 0)))


def _check_body(length: int) -> None:
    if length > MAX_BYTES:
        raise HTTPException(413, f"That is past the limit of {MAX_BYTES:,} bytes.")


async def read_json[T](request: Request, shape: type[T]) -> T:
    """The request's body as a `shape`, read no further than the limit."""
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            _check_body(len(body))  # one sent in chunks has no stated length
        return msgspec.json.decode(body, type=shape)
    except ClientDisconnect:
        raise HTTPException(400, "The request was broken off.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise HTTPException(400, f"The request is not the JSON expected: {error}.") from None

"""The visitors to a class server: telling them apart, and how often each may ask."""

import hashlib
import re
import secrets
from collections import Counter
from dataclasses import dataclass, field
from math import ceil

from starlette.exceptions import HTTPException
from starlette.requests import Request

COOKIE = "exactcov_visitor"
YEAR = 365 * 86_400
MINUTE = 60
REQUESTS = 2_000  # a minute from one visitor; a held key brings 30 previews a second
NEWCOMERS = 2_000  # a minute from one address, which a whole campus may share
REMEMBERED = 100_000  # visitors; past this, all count as new once more


def identify(request: Request) -> tuple[str, str | None]:
    """The visitor's name in the progress file, and a cookie to set if they are new.

    The name is a hash, so that reading the file does not let anyone pose as a visitor.
    """
    token, cookie = request.cookies.get(COOKIE, ""), None
    if not re.fullmatch(r"[0-9a-f]{64}", token):
        token = secrets.token_hex(32)
        # Another site's form arrives without the cookie, and must not have it replaced.
        if request.method == "GET":
            secure = "; Secure" if request.scope["scheme"] == "https" else ""
            cookie = f"{COOKIE}={token}; Max-Age={YEAR}; Path=/; HttpOnly; SameSite=Lax{secure}"
    return hashlib.sha256(token.encode()).hexdigest()[:32], cookie


@dataclass(slots=True)
class Rates:
    """This minute's counts. A flood of newcomers never shuts out classmates who are already in."""

    until: float = 0
    requests: Counter[str] = field(default_factory=Counter)  # by visitor
    newcomers: Counter[str] = field(default_factory=Counter)  # by address
    known: set[str] = field(default_factory=set)

    def admit(self, visitor: str, address: str, now: float) -> None:
        if now >= self.until:
            self.until, self.requests, self.newcomers = now + MINUTE, Counter(), Counter()
            if len(self.known) > REMEMBERED:
                self.known.clear()
        if visitor not in self.known:
            if self.newcomers[address] >= NEWCOMERS:
                raise self._too_many(f"{NEWCOMERS:,} new visitors from one address", now)
            self.newcomers[address] += 1
            self.known.add(visitor)
        if self.requests[visitor] >= REQUESTS:
            raise self._too_many(f"{REQUESTS:,} requests from one visitor", now)
        self.requests[visitor] += 1

    def _too_many(self, limit: str, now: float) -> HTTPException:
        wait = ceil(self.until - now)
        message = f"The server takes {limit} in a minute. Try again in {wait} s."
        return HTTPException(429, message, {"Retry-After": str(wait)})

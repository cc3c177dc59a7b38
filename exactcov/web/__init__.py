"""The tutor in a browser: requests in, pages out, and no mathematics of its own."""

from exactcov.web.guard import is_loopback
from exactcov.web.routes import create_app
from exactcov.web.server import address_of, listen, run

__all__ = ["address_of", "create_app", "is_loopback", "listen", "run"]

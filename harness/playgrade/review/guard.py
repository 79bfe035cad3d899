"""Keeps other sites, and other users of this machine, away from the class."""

import hmac
import re

from flask import Request

# Any port will do, since an SSH tunnel may use another.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?")

PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Should a browser ever show a student's file as a page, it has no origin and runs nothing.
FILE_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
HEADERS = {
    "Content-Security-Policy": PAGE_POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


def refusal(request: Request, token: str) -> str:
    """Why this request may not be served, if it may not.

    The token is the start of every path. A cookie would also go to every other port of this machine.
    """
    host = request.headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        return "This page answers only at 127.0.0.1 and localhost."
    given = request.path.removeprefix("/").partition("/")[0]
    if not hmac.compare_digest(given.encode(errors="replace"), token.encode()):
        return "Open the whole address that `playgrade review` printed. It is new each time."
    own_origin = f"http://{host}"
    is_reading = request.method in ("GET", "HEAD")
    opens_the_page = is_reading and request.path.rstrip("/") == f"/{token}"
    is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not opens_the_page
    if is_foreign or request.headers.get("Origin", own_origin if is_reading else "") != own_origin:
        return "This page takes no requests from other sites."
    return ""

"""Keeps other sites out. Any page that the user visits can send requests to this machine."""

import re

from flask import Response, abort, request

_OWN_HOST = re.compile(r"(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?", re.I)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; frame-ancestors 'none'; "
    "base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def refuse_strangers() -> None:
    host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
    is_a_visit = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    is_embedded = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if (
        not _OWN_HOST.fullmatch(host)
        or origin not in (None, f"http://{host}")
        or (is_embedded and not is_a_visit)
    ):
        abort(Response("whosays answers only its own pages.", 403, mimetype="text/plain"))


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    # Going back after a correction must not show the old counts.
    response.headers.setdefault("Cache-Control", "no-store")
    return response

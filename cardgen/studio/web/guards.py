"""Keep other web sites out. A browser lets any site send requests to a loopback port, so each is checked."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)

# What every response says, unless it has chosen for itself.
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """ASGI middleware that answers only the studio's own page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        reason = _why_refused(Headers(scope=scope), scope["path"])
        app = JSONResponse({"error": reason}, 403) if reason else self.app
        await app(scope, receive, send_with_headers)


def _why_refused(headers: Headers, path: str) -> str | None:
    host = headers.get("host", "")
    if not _LOOPBACK_HOST.fullmatch(host):  # another name may be a site that has pointed its DNS at this computer
        return "The studio answers only at 127.0.0.1 or localhost. Use the address that `cardgen studio` printed."
    own_origin = f"http://{host}".lower()
    foreign_origin = headers.get("origin", own_origin).lower() != own_origin
    # An <img> on another site sends no Origin. A link to the front page is harmless.
    embedded = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and path != "/"
    return "The studio answers only its own page." if foreign_origin or embedded else None

"""Keep the other sites that a browser has open away from the servers that we start."""

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_LOOPBACK = ("127.0.0.1", "localhost")


class SameOrigin:
    """Passes on requests from programs, which send no `Origin`, and from the server's own page.

    Prefect's CORS setting is not enough. It covers no WebSocket, no request that a browser sends
    without asking first, and no site that points its own name at this machine.
    """

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app, self._origins = app, {f"http://{name}:{port}" for name in _LOOPBACK}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or self._is_own(Headers(scope=scope)):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            refusal = PlainTextResponse("This server answers only its own page, on 127.0.0.1.", 403)
            await refusal(scope, receive, send)

    def _is_own(self, headers: Headers) -> bool:
        host = headers.get("Host", "")  # a tunnel may change the port
        origins = {None, f"http://{host}", *self._origins}
        return host.partition(":")[0] in _LOOPBACK and headers.get("Origin") in origins

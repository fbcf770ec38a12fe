"""Serve the page to a browser on this machine, and to no other site that the browser has open."""

import json
import logging
import socket
import threading
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http import HTTPStatus
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from nlg_core.errors import InputError, PhrasemillError
from nlg_flows.review.api import Api
from nlg_flows.same_origin import SameOrigin

logger = logging.getLogger("nlg_core.review")

_LARGEST_REQUEST = 1 << 20  # bytes
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class ReviewServer:
    """The page and its calls, on a socket that is listening already."""

    def __init__(self, api: Api, listener: socket.socket) -> None:
        self.socket, self.server_port = listener, listener.getsockname()[1]
        self.url, self._api = f"http://127.0.0.1:{self.server_port}/", api
        routes = [
            Route("/api/{name}", self._call, methods=["POST"]),
            Mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True)),
        ]
        config = uvicorn.Config(
            SameOrigin(Starlette(routes=routes), self.server_port),
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            headers=list(_HEADERS.items()),
            timeout_graceful_shutdown=2,
        )
        self._server, self._stopped = uvicorn.Server(config), threading.Event()

    def serve_forever(self) -> None:
        """Answer until Ctrl-C, or `shutdown`."""
        try:
            self._server.run([self.socket])
        finally:
            self._stopped.set()

    def shutdown(self) -> None:
        """From another thread."""
        self._server.should_exit = True
        self._stopped.wait()

    async def _call(self, request: Request) -> Response:
        """Every call is a POST of JSON, which a browser won't send for another site unasked."""
        length = request.headers.get("Content-Length", "")
        if request.headers.get("Content-Type", "").partition(";")[0] != "application/json":
            return _failure(HTTPStatus.FORBIDDEN, "Only the review page may call this.")
        if not length.isdecimal() or int(length) > _LARGEST_REQUEST:
            return _failure(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "A request can be up to 1 MB.")
        name = request.path_params["name"]
        try:
            result = await run_in_threadpool(self._api.call, name, _arguments(await request.body()))
        except (PhrasemillError, OSError, ClientDisconnect) as error:
            return _failure(HTTPStatus.BAD_REQUEST, str(error))
        except Exception:
            logger.error("%s failed.\n%s", name, traceback.format_exc())
            return _failure(HTTPStatus.INTERNAL_SERVER_ERROR, "That failed. The terminal says why.")
        return Response(json.dumps({"result": result}), media_type="application/json")


@contextmanager
def review_server(folder: Path, port: int) -> Iterator[ReviewServer]:
    """A server for a project, listening but not yet answering. Port 0 takes any free one."""
    with closing(Api(folder)) as api:
        try:
            listener = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise InputError(
                f"Can't listen on port {port}: {error.strerror}. Choose another with --port."
            ) from None
        with listener:
            yield ReviewServer(api, listener)


def _failure(status: HTTPStatus, message: str) -> Response:
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status)


def _arguments(body: bytes) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        if isinstance(arguments := json.loads(body), dict):
            return arguments
    raise InputError("A call takes a JSON object.")

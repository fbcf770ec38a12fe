"""Serve the page to a browser on this machine, and to no other site that the browser has open."""

import json
import logging
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from nlg_core.errors import InputError, PhrasemillError
from nlg_flows.review.api import Api

logger = logging.getLogger("nlg_core.review")

_STATIC = {f"/{path.name}": path for path in (Path(__file__).parent / "static").iterdir()}
_STATIC["/"] = _STATIC["/index.html"]
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_LARGEST_REQUEST = 1 << 20  # bytes
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class ReviewServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, api: Api, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.api, self.url = api, f"http://127.0.0.1:{self.server_port}/"


@contextmanager
def review_server(folder: Path, port: int) -> Iterator[ReviewServer]:
    """A server for a project, listening but not yet answering. Port 0 takes any free one."""
    with closing(Api(folder)) as api:
        try:
            server = ReviewServer(api, port)
        except OSError as error:
            raise InputError(
                f"Can't listen on port {port}: {error.strerror}. Choose another with --port."
            ) from None
        with server:
            yield server


class _Handler(BaseHTTPRequestHandler):
    server: ReviewServer
    timeout = 60

    def do_GET(self) -> None:
        path = _STATIC.get(self.path.partition("?")[0])
        if not self._is_local():
            self._fail(HTTPStatus.FORBIDDEN, f"Open the page at {self.server.url}.")
        elif path is None:
            self._fail(HTTPStatus.NOT_FOUND, "There is no such page.")
        else:
            self._send(HTTPStatus.OK, _TYPES[path.suffix], path.read_bytes())

    def do_POST(self) -> None:
        """Every call is a POST of JSON, which a browser won't send for another site unasked."""
        length = self.headers.get("Content-Length", "")
        if not self._is_local() or self.headers.get_content_type() != "application/json":
            self._fail(HTTPStatus.FORBIDDEN, "Only the review page may call this.")
        elif not length.isdecimal() or int(length) > _LARGEST_REQUEST:
            self._fail(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "A request can be up to 1 MB.")
        else:
            self._answer(self.rfile.read(int(length)))

    def _is_local(self) -> bool:
        """This stops a site that points its name at this machine. A tunnel may change the port."""
        host = self.headers.get("Host", "")
        same_origin = self.headers.get("Origin") in (None, f"http://{host}")
        return same_origin and host.partition(":")[0] in ("127.0.0.1", "localhost")

    def _answer(self, body: bytes) -> None:
        try:
            result = self.server.api.call(self.path.removeprefix("/api/"), _arguments(body))
        except (PhrasemillError, OSError) as error:
            self._fail(HTTPStatus.BAD_REQUEST, str(error))
        except Exception:
            logger.error("%s failed.\n%s", self.path, traceback.format_exc())
            self._fail(HTTPStatus.INTERNAL_SERVER_ERROR, "That failed. The terminal says why.")
        else:
            self._send(HTTPStatus.OK, "application/json", json.dumps({"result": result}).encode())

    def _fail(self, status: HTTPStatus, message: str) -> None:
        self._send(status, "application/json", json.dumps({"error": message}).encode())

    def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        headers = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        with suppress(ConnectionError):  # the page has moved on
            self.send_response(status)
            for name, value in (headers | _HEADERS).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        logger.debug(format, *args)


def _arguments(body: bytes) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        if isinstance(arguments := json.loads(body), dict):
            return arguments
    raise InputError("A call takes a JSON object.")

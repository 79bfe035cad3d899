"""Serves the page on the loopback address."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from waitress.server import BaseWSGIServer, create_server

from playgrade.errors import UsageError
from playgrade.review.app import MAX_REQUEST, create_app
from playgrade.review.classroom import Classroom

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Server:
    address: str
    _waitress: BaseWSGIServer

    def run(self) -> None:
        """Returns after Ctrl-C."""
        self._waitress.run()


@contextmanager
def listening(room: Classroom, *, port: int, marker: str, hide_names: bool) -> Iterator[Server]:
    token = secrets.token_urlsafe(24)
    app = create_app(room, token, marker=marker, hide_names=hide_names)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request waits its turn
    try:
        server = create_server(app, host=LOOPBACK, port=port, max_request_body_size=MAX_REQUEST, ident="playgrade")
    except OSError as error:
        raise UsageError(f"Cannot listen on port {port}: {error.strerror}. Choose another --port.") from error
    assert isinstance(server, BaseWSGIServer)
    try:
        yield Server(f"http://{LOOPBACK}:{server.getsockname()[1]}/{token}/", server)
    finally:
        server.close()

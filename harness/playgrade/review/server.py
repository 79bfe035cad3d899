"""Serves the page on the loopback address."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from waitress.server import BaseWSGIServer, create_server

from playgrade.errors import UsageError
from playgrade.process.confinement import Confinement
from playgrade.review.app import MAX_REQUEST_BYTES, create_app
from playgrade.review.class_state import ClassState
from playgrade.review.playing.games import Games
from playgrade.similarity.comparison import Options

LOOPBACK = "127.0.0.1"
THREADS = 16  # so that a mark does not wait behind the pages of a PDF


@dataclass(frozen=True)
class Server:
    address: str
    _waitress: BaseWSGIServer

    def run(self) -> None:
        """Serve requests until Ctrl-C."""
        self._waitress.run()


@contextmanager
def listening(
    state: ClassState,
    *,
    port: int,
    marker: str,
    hide_names: bool,
    unconfined: bool = False,
    similar: Options | None = None,
) -> Iterator[Server]:
    token = secrets.token_urlsafe(24)
    games = Games(Confinement.BEST if unconfined else Confinement.REQUIRED)
    app = create_app(state, token, marker=marker, hide_names=hide_names, games=games, similar=similar)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request waits its turn
    try:
        server = create_server(
            app, host=LOOPBACK, port=port, max_request_body_size=MAX_REQUEST_BYTES, ident="playgrade", threads=THREADS
        )
    except OSError as error:
        raise UsageError(f"Cannot listen on port {port}: {error.strerror}. Choose another --port.") from error
    assert isinstance(server, BaseWSGIServer)
    try:
        yield Server(f"http://{LOOPBACK}:{server.getsockname()[1]}/{token}/", server)
    finally:
        server.close()
        games.close()

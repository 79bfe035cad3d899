"""The routes. They are internal: only the page in static/ may rely on them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from flask import Blueprint, Flask, Response, abort, request, send_from_directory

from playgrade.errors import UsageError
from playgrade.results.json import valid_text
from playgrade.review import editing, guard, views
from playgrade.review.class_state import ClassState, Student
from playgrade.review.edit_routes import EditRoutes
from playgrade.review.file_routes import FileRoutes
from playgrade.review.files import suffix_of
from playgrade.review.playing.games import Games
from playgrade.review.playing.routes import GameRoutes
from playgrade.review.similar import SimilarRoutes
from playgrade.review.web import is_blind, json_response
from playgrade.similarity.comparison import Options
from playgrade.store.mark_log import Conflict, SavedMark

STATIC = Path(__file__).with_name("static")
STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
MAX_REQUEST_BYTES = 100_000


def create_app(
    state: ClassState,
    token: str,
    *,
    marker: str,
    hide_names: bool = False,
    games: Games | None = None,
    similar: Options | None = None,
) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    routes = Routes(state, marker, hide_names)
    for part in (
        routes,
        EditRoutes(routes.current),
        FileRoutes(routes.current, state.folder),
        GameRoutes(routes.current, games or Games()),
        SimilarRoutes(state.folder, similar or Options()),
    ):
        app.register_blueprint(part.blueprint(), url_prefix=f"/{token}")

    @app.before_request
    def admit() -> Response | None:
        reason = guard.refusal(request, token)
        return Response(reason, 403, mimetype="text/plain") if reason else None

    @app.after_request
    def protect(response: Response) -> Response:
        for name, value in guard.HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    app.register_error_handler(Conflict, lambda conflict: _error(_describe(conflict), 409))
    app.register_error_handler(editing.Refusal, lambda error: _error(str(error), 400))
    app.register_error_handler(msgspec.DecodeError, lambda error: _error(f"This cannot be saved: {error}.", 400))
    app.register_error_handler(UsageError, lambda error: _error(str(error), 503))
    app.register_error_handler(404, lambda error: _error("That is no longer in the class.", 404))
    return app


class Routes:
    """The handlers of the page's requests."""

    def __init__(self, state: ClassState, marker: str, hide_names: bool) -> None:
        self._state = state
        self._settings = {"marker": marker, "hideNames": hide_names}
        self._lock = threading.Lock()

    def blueprint(self) -> Blueprint:
        routes = Blueprint("review", __name__)
        routes.get("/")(self.page)
        routes.get("/static/<name>")(self.asset)
        routes.get("/api/settings")(self.settings)
        routes.get("/api/class")(self.whole_class)
        routes.get("/api/overview")(self.overview)
        routes.get("/api/students/<key>")(self.student)
        return routes

    def page(self) -> Response:
        return send_from_directory(STATIC, "index.html")

    def asset(self, name: str) -> Response:
        # Some systems' own tables call JavaScript plain text, which browsers refuse to run as a module.
        return send_from_directory(STATIC, name, mimetype=STATIC_TYPES.get(suffix_of(name)))

    def settings(self) -> Response:
        return json_response(self._settings)

    def whole_class(self) -> Response:
        with self.current() as state:
            after = request.args.get("after", 0, type=int)
            return json_response(views.class_view(state, is_blind(), request.args.get("grading", ""), after))

    def overview(self) -> Response:
        with self.current() as state:
            return json_response(views.overview(state, is_blind()))

    def student(self, key: str) -> Response:
        with self.current() as state:
            return json_response(views.student_view(state, self._student(key), is_blind()))

    @contextmanager
    def current(self) -> Iterator[ClassState]:
        with self._lock:
            self._state.refresh()
            yield self._state

    def _student(self, key: str) -> Student:
        return self._state.students.get(key) or abort(404)


def _error(message: str, status: int) -> Response:
    return json_response({"error": valid_text(message)}, status)


def _describe(conflict: Conflict) -> str:
    latest = conflict.latest
    if latest is None:
        return "This has changed since the page showed it."
    if isinstance(latest.value, SavedMark):
        return f"{latest.marker} has just given this {latest.value.points}, and that mark stands."
    return f"{latest.marker} has just changed this, and that change stands."

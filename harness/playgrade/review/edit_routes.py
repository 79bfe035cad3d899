"""The routes that change marks, comments and shares."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from flask import Blueprint, Response, abort, request

from playgrade.review import editing, sharing
from playgrade.review.class_state import ClassState, Student
from playgrade.review.web import body_as, json_response

Save = Callable[[ClassState, Student, Any], list[int]]
SAVES: dict[str, tuple[Save, type[editing.Request]]] = {
    "mark": (editing.save_mark, editing.MarkRequest),
    "reason": (editing.save_reason, editing.ReasonRequest),
    "spread": (editing.copy_mark, editing.Request),
    "comment": (editing.save_comment, editing.CommentRequest),
}
MAX_REPLIES_KEPT = 200  # a page asks again at once, so only the latest are wanted


class EditRoutes:
    def __init__(self, current: Callable[[], AbstractContextManager[ClassState]]) -> None:
        self._current = current
        self._replies: dict[str, object] = {}  # by the Idempotency-Key of their requests

    def blueprint(self) -> Blueprint:
        routes = Blueprint("edits", __name__)
        for name, (save, kind) in SAVES.items():
            routes.post(f"/api/students/<key>/{name}", endpoint=name)(partial(self.save, save, kind))
        routes.post("/api/undo")(self.undo)
        routes.post("/api/shares")(self.share_out)
        return routes

    def save(self, save: Save, kind: type[editing.Request], key: str) -> Response:
        with self._current() as state:
            student = state.students.get(key) or abort(404)
            return self._once(lambda: {"versions": save(state, student, body_as(kind))})

    def undo(self) -> Response:
        with self._current() as state:
            return json_response({"undone": editing.undo(state.marks, body_as(editing.UndoRequest))})

    def share_out(self) -> Response:
        with self._current() as state:
            return self._once(lambda: sharing.share_out(state, body_as(sharing.ShareRequest)))

    def _once(self, change: Callable[[], object]) -> Response:
        """Make a change, unless the page repeats a request whose reply was lost. The caller holds the class."""
        key = request.headers.get("Idempotency-Key", "")
        if key in self._replies:
            return json_response(self._replies[key])
        reply = change()
        if key:
            self._replies[key] = reply
        if len(self._replies) > MAX_REPLIES_KEPT:
            del self._replies[next(iter(self._replies))]
        return json_response(reply)

"""The routes that serve a hand-in's files."""

import io
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from flask import Blueprint, Response, abort, send_file

from playgrade.review import guard
from playgrade.review.class_state import ClassState, Student
from playgrade.review.documents import blocks_of, source_blocks_of
from playgrade.review.editing import Refusal
from playgrade.review.files import PICTURES, HandInFiles, suffix_of
from playgrade.review.formats.pdf import UnreadablePdf, draw_page
from playgrade.review.views import mask_for
from playgrade.review.web import is_blind, json_response


class FileRoutes:
    """The handlers of requests for files. `current` lends the class to one thread at a time."""

    def __init__(self, current: Callable[[], AbstractContextManager[ClassState]], folder: Path) -> None:
        self._current = current
        self._folder = folder

    def blueprint(self) -> Blueprint:
        routes = Blueprint("files", __name__)
        routes.get("/files/<digest>/<int:number>")(self.file)
        routes.get("/api/students/<key>/files/<digest>/<int:number>")(self.document)
        routes.get("/api/students/<key>/files/<digest>/<int:number>/source")(self.source)
        routes.get("/api/students/<key>/files/<digest>/<int:number>/pages/<int:index>")(self.page)
        return routes

    def document(self, key: str, digest: str, number: int) -> Response:
        student = self._student(key)
        files, path = self._file(digest, number)
        graded_as = student.entry.graded_as.get(path, "")
        return json_response(blocks_of(files, path, graded_as, mask_for(student, is_blind())))

    def source(self, key: str, digest: str, number: int) -> Response:
        return json_response(source_blocks_of(*self._file(digest, number), mask_for(self._student(key), is_blind())))

    def page(self, key: str, digest: str, number: int, index: int) -> Response:
        """Serve a picture of one page of a PDF."""
        files, path = self._file(digest, number)
        try:
            picture = draw_page(files.read(path), index, mask_for(self._student(key), is_blind()))
        except UnreadablePdf as error:
            raise Refusal(str(error)) from error
        return Response(picture, mimetype="image/png")

    def file(self, digest: str, number: int) -> Response:
        """Serve a handed-in file.

        It is always a download, and never of a type that could be loaded as a page, a script or a style sheet.
        """
        files, path = self._file(digest, number)
        name = f"file-{number + 1}{suffix_of(path)}" if is_blind() else path.rpartition("/")[2]
        kind = PICTURES.get(suffix_of(path), "application/octet-stream")
        response = send_file(io.BytesIO(files.read(path)), kind, as_attachment=True, download_name=name)
        response.headers["Content-Security-Policy"] = guard.FILE_POLICY
        return response

    def _student(self, key: str) -> Student:
        with self._current() as state:
            return state.students.get(key) or abort(404)

    def _file(self, digest: str, number: int) -> tuple[HandInFiles, str]:
        if not re.fullmatch("[0-9a-f]{32}", digest):
            abort(404)
        files = HandInFiles(self._folder, digest)
        return (files, files.paths[number]) if number < len(files.paths) else abort(404)

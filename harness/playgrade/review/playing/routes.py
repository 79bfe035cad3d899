"""The routes of the page's terminal."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Annotated, Any, Literal

from flask import Blueprint, Response, abort
from msgspec import Meta, Struct

from playgrade.review.class_state import ClassState
from playgrade.review.editing import Refusal
from playgrade.review.playing import runs
from playgrade.review.playing.games import Game, Games
from playgrade.review.playing.worker import Run
from playgrade.review.views import mask_for
from playgrade.review.web import body_as, is_blind, json_response
from playgrade.text.display import printable


class StartRequest(Struct, frozen=True):
    student: str
    digest: str  # of the files that the page shows
    check: str
    file: str = ""  # the rubric's name for the file on show
    recorded: Literal["transcript", "contrast"] | None = None  # the check's game to carry on from
    start: int | None = None  # for a new game; None takes the one that suits the check


class TypeRequest(Struct, frozen=True):
    after: Annotated[int, Meta(ge=0)]  # how many of the earlier lines stay
    lines: list[str]


class GameRoutes:
    """The handlers of the terminal's requests. `current` lends the class to one thread at a time."""

    def __init__(self, current: Callable[[], AbstractContextManager[ClassState]], games: Games) -> None:
        self._current = current
        self._games = games

    def blueprint(self) -> Blueprint:
        routes = Blueprint("games", __name__)
        routes.get("/api/games/<id>")(self.screen)
        routes.post("/api/games/<id>/start")(self.start)
        routes.post("/api/games/<id>/type")(self.type)
        routes.post("/api/games/<id>/end")(self.end)
        return routes

    def screen(self, id: str) -> Response:
        return json_response(self._view(self._games.find(id)))

    def start(self, id: str) -> Response:
        asked = body_as(StartRequest)
        with self._current() as state:
            student = state.students.get(asked.student) or abort(404)
            if asked.digest != student.entry.digest:
                raise Refusal("The hand-in has changed since the page showed it. Start a new game.")
            setup = runs.find_setup(state)
            starts, start = runs.starts_for(setup, student), asked.start
            if start is None or start not in starts:
                start = runs.start_for(setup, student, asked.check, asked.file)
            if asked.recorded:
                spec = runs.recorded_game(state, student, asked.check, contrast=asked.recorded == "contrast")
            else:
                spec = runs.new_game(starts[start])
            folder = state.folder.resolve()
        confinement = self._games.confinement.hiding(folder, *(folder / path for path in setup.private))
        game = self._games.play(id, student.key, Run(folder, asked.digest, setup, confinement, spec))
        labels = [(place, printable(runs.label_of(each))) for place, each in starts.items()]
        return json_response({"starts": labels, "start": start, **self._view(game)})

    def type(self, id: str) -> Response:
        asked = body_as(TypeRequest)
        return json_response(self._view(self._games.type(id, asked.after, asked.lines)))

    def end(self, id: str) -> Response:
        self._games.end(id)
        return json_response({})

    def _view(self, game: Game) -> dict[str, Any]:
        """Describe a game's screen for the page, which asks again while there is none."""
        if (screen := game.screen()) is None:
            return {"screen": None}
        with self._current() as state:
            mask = mask_for(state.students.get(game.student) or abort(404), is_blind())

        def shown(text: str) -> str:
            return printable(mask.text(text))

        return {
            "screen": {
                "title": shown(screen.title),
                "rows": [(shown(row.printed), row.typed and shown(row.typed), shown(row.draw)) for row in screen.rows],
                "leftOut": screen.left_out,
                "typed": screen.typed,
                "ending": shown(screen.ending),
            }
        }

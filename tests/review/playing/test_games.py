import shutil
from concurrent.futures import Future
from contextlib import closing

import pytest

from playgrade.process.confinement import Confinement
from playgrade.review.app import create_app
from playgrade.review.class_state import ClassState
from playgrade.review.playing import games as games_module
from playgrade.review.playing.games import Games
from playgrade.rubric.model import Rubric
from playgrade.store.snapshot import SnapshotWriter
from playgrade.workers.pool import LocalPool
from report.examples import HEADER, checked, student
from review.classes import TOKEN, Marker
from support import PROJECT, submission_of
from support.pipeline import needs_confinement
from support.projects import ANSWER, FLAG, ask, join, needs_engine, project_of, say

pytestmark = pytest.mark.slow


class Player(Marker):
    """Uses the terminal's routes as the page does."""

    def __init__(self, folder, games, id="ada"):
        self.name = "Noor"
        self.client = create_app(ClassState(folder), TOKEN, marker=self.name, games=games).test_client()
        self.look(id)

    def ask_to_start(self, game="one", check="feel", **more):
        return self.post(
            f"games/{game}/start", student=self.seen["key"], digest=self.seen["digest"], check=check, **more
        )

    def start(self, game="one", **more):
        return self._shown(game, self.ask_to_start(game, **more))

    def type(self, *lines, game="one", after=None):
        after = self.screen["typed"] if after is None else after
        return self._shown(game, self.post(f"games/{game}/type", after=after, lines=lines))

    def _shown(self, game, response):
        assert response.status_code == 200, response.text
        self.screen = response.json["screen"]
        while not self.screen:
            self.screen = self.get(f"games/{game}")["screen"]
        rows = (printed + (typed or "") for printed, typed, draw in self.screen["rows"] if not draw)
        return "\n".join([*rows, self.screen["ending"]]).strip()


def test_a_moved_folder_plays_with_the_checks_arguments_files_and_date(folder, games):
    player = Player(folder, games)
    assert player.start().endswith("\nMove?")
    assert "Move? setup\n['hard'] apple 2026-10-01\n" in player.type("setup")
    assert player.type("quit").endswith("The program ended.")


def test_new_games_differ_and_a_recorded_one_has_its_draws(folder, games):
    player = Player(folder, games)
    assert len({(player.start(), player.type("roll", "roll")) for _ in range(2)}) == 2
    recorded = {(player.start(check="rolls", recorded="transcript"), player.type("roll")) for _ in range(2)}
    ((shown, _),) = recorded
    assert shown.endswith("Move? roll\nRolled 4\nMove?")


def test_a_line_that_is_sent_twice_is_typed_once(folder, games):
    player = Player(folder, games)
    player.start()
    assert player.type("roll", after=0) == player.type("roll", after=0)
    assert player.screen["typed"] == 1


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("spin", "after its 0.5 seconds of CPU time."),
        ("flood", "stopped after 64 kB of output."),
        ("\x04", "EOFError"),
        ("library", "not_installed_here"),
    ],
)
def test_a_game_ends_as_it_would_in_grading_and_can_be_taken_back(folder, games, line, ending):
    player = Player(folder, games)
    player.start()
    before = player.type("roll")
    player.type(line)
    assert ending in player.screen["ending"] and len(player.screen["rows"]) <= 1000
    assert player.type(after=1) == before


@needs_confinement
def test_the_program_cannot_read_the_marks(folder):
    with closing(Games()) as games:
        player = Player(folder, games)
        player.start()
        assert "b'apple'" in player.type("read words.txt")
        assert "SQLite" not in player.type(f"read {folder / 'marks.sqlite'}")
        assert "crashed at line 9" in player.screen["ending"]


@pytest.mark.parametrize(
    ("confinement", "shown"), [(Confinement.REQUIRED, "--unconfined"), (Confinement.BEST, "Move?")]
)
def test_where_nothing_is_confined_a_program_is_played_only_on_request(folder, monkeypatch, confinement, shown):
    monkeypatch.setenv("PLAYGRADE_RUNNER", "portable")
    with closing(Games(confinement)) as games:
        assert shown in Player(folder, games).start()


def test_a_notebook_plays_and_what_cannot_run_says_why(folder, games):
    player = Player(folder, games, "bob")
    player.start()
    assert player.type("ab") == "Word? ab\nabab\nThe program ended."
    assert "never closed" in Player(folder, games, "cy").start()
    assert "none of the programs" in Player(folder, games, "linh").ask_to_start().json["error"]


@needs_engine
def test_a_scratch_project_plays_as_text(tmp_path, games):
    snapshot = SnapshotWriter(tmp_path, Rubric(1, [["main.sb3", "main.sb"]]))
    snapshot.keep(submission_of({"main.sb": project_of([FLAG, ask("Name?"), say(join("Hello ", ANSWER))])}))
    snapshot.keep_setup(tmp_path, ())
    snapshot.save(HEADER, [student(checked("feel", "review"), id="ada")])
    player = Player(tmp_path, games)
    assert "Name?" in player.start()
    assert "Hello Jo" in player.type("Jo")


def test_a_folder_from_the_first_release_plays_beside_its_assignment_and_else_says_what_to_do(
    tmp_path, monkeypatch, games
):
    shutil.unpack_archive(PROJECT / "tests/compatibility/first-release-course.zip", tmp_path)
    player = Player(tmp_path / "graded", games, "102")
    assert "Run the same `playgrade grade` again" in player.ask_to_start().json["error"]
    monkeypatch.chdir(tmp_path)
    assert player.start().startswith("Dice:")


def test_a_game_that_lost_its_worker_carries_on_with_the_same_draws(folder, monkeypatch):
    monkeypatch.setattr(games_module, "MAX_RUNNING", 1)
    with closing(Games(Confinement.BEST)) as games:
        player = Player(folder, games)
        player.start()
        rolled = player.type("roll")
        player.start("two")
        assert len(games._workers) == 1
        assert player.type("hello", after=1).startswith(f"{rolled} hello\nYou said hello")
        (worker,) = games._workers[0].pool._workers.values()
        games.end_idle(0)
        assert worker._process.poll() is not None
        assert player.type("quit").startswith(rolled)


def test_only_so_many_programs_work_at_once_and_ending_one_makes_room(folder, monkeypatch):
    monkeypatch.setattr(LocalPool, "submit", lambda *_: Future())
    monkeypatch.setattr(games_module, "PATIENCE_SECONDS", 0)
    with closing(Games()) as games:
        player = Player(folder, games)
        assert [player.ask_to_start(game).status_code for game in "abcde"] == [200, 200, 200, 200, 400]
        player.post("games/a/end")
        assert player.ask_to_start("e").status_code == 200
        assert "no longer open" in player.post("games/a/type", after=0, lines=["1"]).json["error"]

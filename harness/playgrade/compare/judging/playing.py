"""Types a case's lines into a student's program, and gets past the questions that the student has added."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from playgrade.compare.expected import ENDED, Case, Reply, Solution
from playgrade.compare.judging.findings import Approach, Played
from playgrade.compare.judging.words import content_words, shared_words
from playgrade.play.games.words import GAME_WORDS
from playgrade.play.program import Program, once_per_program
from playgrade.play.questions.answering import entries_at, is_yes_or_no, routine_answer, says_yes_or_no
from playgrade.play.questions.answers import likely_answers, would_leave
from playgrade.play.questions.identity import same_question
from playgrade.play.questions.pauses import expected_of, is_unused
from playgrade.play.questions.reading import WORDS, read_question
from playgrade.run.draws import Draw, Rig
from playgrade.run.run_spec import END_OF_INPUT
from playgrade.run.session import Observable, Session
from playgrade.run.turn import Turn

MAX_PASSED_BY = 6  # in a row
MAX_OPENING_ANSWERS = 3
OTHER_NAMES = ("Quimby", "Yusra")  # for further players


def play(program: Program, solution: Solution, case: Case, approach: Approach) -> Played:
    """Play one case. Checks and solutions that have the same case share the run."""
    script = ((each.typed, each.choice, each.next_question, tuple(each.rolls)) for each in case.replies)
    key = (approach, tuple(WORDS.says("name", each) for each in solution.prompts), case.luck, bool(case.files), *script)
    runs = _runs(program)
    if key not in runs:
        rig = _rig([roll for reply in case.replies for roll in reply.rolls])
        observe: list[Observable] = ["prints", "files"] if case.files else ["prints"]
        with program.start(seed=case.luck.seed, rig=rig, observe=observe) as session:
            runs[key] = _Player(program, solution, case, approach, session).play()
    return replace(runs[key], case=case)


def _rig(rolls: list[tuple[int, int]]) -> Rig | None:
    """Give the reference's rolls, in order, to the draws that have as many results."""
    waiting = deque(rolls)

    def rig(draw: Draw) -> Any:
        if not waiting or draw.kind == "shuffle" or (draw.kind == "pick" and draw.size != waiting[0][0]):
            return None
        size, position = waiting.popleft()
        return draw.ordered[position] if draw.kind == "pick" else draw.at((position + 0.5) / size)

    return rig if rolls else None


@once_per_program
def _runs(program: Program) -> dict[object, Played]:
    return {}


def other_approaches(program: Program, solution: Solution, first: Approach, trial: list[Played]) -> Iterator[Approach]:
    """Yield the other ways to read a program that are worth a try, given how some cases went with the first."""
    passed_by = any(len(turns) > 1 for played in trial for turns in played.turns)
    if passed_by:
        yield Approach(reads_questions=False, follows_menus=first.follows_menus)
    if order := _other_order(solution, trial):
        yield Approach(order=order, follows_menus=first.follows_menus)
    if all(played.session.prompt or played.session.broke for played in trial):
        opening = trial[0].turns[0]
        typed = tuple(turn.typed for turn in opening if turn.typed is not None)
        if not (asking := program.play(typed)).prompt:
            return
        for answer in likely_answers(program, asking)[:MAX_OPENING_ANSWERS]:
            yield Approach(opening=(*typed, answer), follows_menus=first.follows_menus)


def _other_order(solution: Solution, trial: list[Played]) -> tuple[int, ...]:
    """Match the program's questions with the reference's by their words. Empty unless they come in another order."""
    played = trial[-1]
    questions = [reply.next_question for reply in played.case.replies[:-1]]
    if any([reply.next_question for reply in case.replies[:-1]] != questions for case in solution.cases):
        return ()
    # A word where a number is due ends the run, perhaps before the other question shows.
    if len(questions) == 2 and all(
        each.session.ending and "ValueError" in each.session.ending.errors for each in trial
    ):
        return 1, 0
    words = [content_words(solution.prompts[question]) for question in questions]
    own = [each.difference(*words[:at], *words[at + 1 :]) for at, each in enumerate(words)]
    order = []
    for turns in played.turns[: len(questions)]:
        asked = content_words(read_question(turns[-1]).text)
        order += [at for at, each in enumerate(own) if shared_words(asked, each)]
    return tuple(order) if sorted(order) == [*range(len(questions))] != order else ()


class _Player:
    """Plays one case."""

    def __init__(self, program: Program, solution: Solution, case: Case, approach: Approach, session: Session) -> None:
        self._program = program
        self._solution = solution
        self._approach = approach
        self._session = session
        self._played = Played(case, approach, session, [[session.last]])

    def play(self) -> Played:
        session, played, replies = self._session, self._played, self._played.case.replies
        for line in self._approach.opening:
            self._pass_with(line)
        for at in self._approach.order or range(len(replies) - 1):
            self._pass_by(replies[at + 1], self._solution.prompts[replies[at].next_question])
            self._check_rolls()
            if session.ending or played.is_over:
                return played
            played.turns.append([session.send(self._line_for(replies[at + 1]))])
        if replies[-1].next_question == ENDED:
            self._finish()
        self._check_rolls()
        return played

    def _check_rolls(self) -> None:
        """Doubt a game in which the program has not rolled just when, and as often as, the reference has."""
        played = self._played
        due = sum(len(reply.rolls) for reply in played.case.replies[: len(played.turns)])
        if any(reply.rolls for reply in played.case.replies) and len(self._session.spec.rigged) != due:
            played.doubt = "The program does not draw when the reference does, so its luck was not the same."

    def _was_answered(self, turn: Turn) -> bool:
        """Whether this question has already had one of the case's lines, and so is one of the handout's."""
        return any(same_question(turn, turns[-1], by="place") for turns in self._played.turns[:-1])

    def _is_game_over(self, upcoming: Reply) -> bool:
        """Whether the program offers another game, starts one or waits to leave, where a move is due."""
        if not self._solution.is_game or len(self._played.turns) == 1 or says_yes_or_no(upcoming.typed or ""):
            return False
        turn = self._session.last
        is_new = turn.prompt is not None and not self._was_answered(turn)
        text, first = read_question(turn).text, read_question(self._played.turns[0][-1]).text
        is_offer = is_yes_or_no(self._program, turn) and GAME_WORDS.says("again", text)
        is_farewell = WORDS.says("leave", text) and not WORDS.says("leave", first)
        return (is_new and (is_offer or is_farewell) and not upcoming.choice) or self._drew_a_new_secret(turn)

    def _drew_a_new_secret(self, turn: Turn) -> bool:
        """Whether the line that made the program's first draw has just drawn again."""
        first = self._session.draws[:1] if self._played.case.luck.secret else []
        return any(new.stack[-1:] == old.stack[-1:] and new.turn > old.turn for old in first for new in turn.draws)

    def _pass_with(self, line: str) -> None:
        if self._session.prompt:
            self._played.turns[-1].append(self._session.send(line))

    def _pass_by(self, upcoming: Reply, prompt: str) -> None:
        """Answer each question that is not the one that the reference asks here."""
        for _ in range(MAX_PASSED_BY):
            self._played.is_over = self._is_game_over(upcoming)
            if self._played.is_over:
                return
            if not self._session.prompt or (line := self._routine_line(upcoming.typed or "", prompt)) is None:
                return
            self._pass_with(line)

    def _routine_line(self, upcoming: str, prompt: str) -> str | None:
        program, turn = self._program, self._session.last
        if not self._approach.reads_questions or self._was_answered(turn):
            return None
        if upcoming and (line := routine_answer("pause", program, turn)) is not None:
            return line
        if not WORDS.says("name", prompt) and (line := routine_answer("name", program, turn)) is not None:
            return next((each for each in (line, *OTHER_NAMES) if each not in self._session.typed), line)
        if says_yes_or_no(upcoming):
            return None
        if (line := routine_answer("ready", program, turn)) is not None:
            return line
        if not is_yes_or_no(program, turn) or expected_of(program, turn).is_parsed:
            return None
        wanted = "no" if upcoming == END_OF_INPUT else "yes"
        return next((key for key, label in entries_at(program, turn).items() if label == wanted), None)

    def _line_for(self, reply: Reply) -> str:
        """Return the line, or the key that this program's menu has for the same choice."""
        line, asked = reply.typed or "", self._session.last
        if not (reply.choice and self._approach.follows_menus):
            return line
        shown = (turn for turn in reversed(self._session.turns) if same_question(turn, asked, by="place"))
        entries = next((each for turn in shown if len(each := entries_at(self._program, turn)) > 1), {})
        wanted = content_words(reply.choice) or {reply.choice}
        scores = {key: len(shared_words(content_words(label) or {label}, wanted)) for key, label in entries.items()}
        if WORDS.says("leave", reply.choice) and not any(scores.values()):
            scores = {key: int(would_leave(read_question(asked), key)) for key in entries}
        best = [key for key, score in scores.items() if score == max(scores.values()) > 0]
        if len({entries[key] for key in best}) == 1:
            return line if line in best else best[0]
        if not best or line not in best:
            self._played.doubt = f'No entry of the program\'s menu could be matched with "{reply.choice}".'
        return line

    def _finish(self) -> None:
        """Get past pauses to the answer, and note whether the program then asks one of the handout's questions."""
        session, played = self._session, self._played
        asked = [turns[-1] for turns in played.turns[:-1]]
        for _ in range(MAX_PASSED_BY):
            turn = session.last
            if turn.prompt is None:
                return
            if self._was_answered(turn) or any(_same_prompt(turn, each) for each in asked):
                if not turn.reply and len(played.turns[-1]) == 1 and not turn.prompt.text and self._reads_all():
                    self._pass_with(END_OF_INPUT)
                    continue
                played.starts_again = len(played.turns[-1]) == 1 and not self._drew_a_new_secret(turn)
                return
            is_pause = routine_answer("pause", self._program, turn) is not None or is_unused(self._program, turn)
            if not is_pause or is_yes_or_no(self._program, turn):
                return
            self._pass_with("")

    def _reads_all(self) -> bool:
        return any("stdin" in source.text for source in self._program.sources.values())


def _same_prompt(one: Turn, other: Turn) -> bool:
    """A loop that asks again often does so on a second line, in the same words."""
    return bool(one.prompt and other.prompt and one.prompt.text.strip() and one.prompt.text == other.prompt.text)

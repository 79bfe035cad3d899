"""Learns what to type for each of a game's named moves, and which draw decides the reply."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from functools import cached_property

from playgrade.play.contrast import clauses
from playgrade.play.games.chance import Dice, limit_repeats
from playgrade.play.games.game import Game
from playgrade.play.games.keys import TRIAL_DICE, KeyTrials
from playgrade.play.games.reply import Reply
from playgrade.play.games.spellings import likely_spellings
from playgrade.play.program import Program
from playgrade.play.questions.answers import JUNK, NAME, known_answers, would_leave
from playgrade.play.questions.identity import same_question
from playgrade.play.questions.reading import read_question
from playgrade.run.draws import Draw, Rig
from playgrade.run.session import Session
from playgrade.run.turn import Turn

MAX_DRAWS_TRIED = 6


class KeyedGame(Game):
    """What `ChoiceGame` learns at one question."""

    def __init__(self, program: Program, opening: Session) -> None:
        super().__init__(program, opening)
        self._first_replies: dict[str, list[Reply]] = defaultdict(list)
        self._trials = KeyTrials(self.first_reply)

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        """What may be typed for each move, likeliest first. Finding them takes no run."""
        return likely_spellings(self.program, self.opening, self.vocabulary)

    @cached_property
    def keys(self) -> dict[str, str]:
        """What to type for each move: the likeliest spelling that fares otherwise than a nonsense word."""
        question = read_question(self.opening.last)

        def others() -> list[str]:
            answers = dict.fromkeys([*known_answers(self.program, self.opening), *question.offers])
            return [answer for answer in answers if answer and not would_leave(question, answer)]

        return self._trials.learn(self.spellings, others)

    @cached_property
    def dice(self) -> Dice:
        """The luck with which the program is least likely to crash."""
        return min(TRIAL_DICE, key=lambda dice: sum(each.session.broke for each in self.first_replies(dice).values()))

    @cached_property
    def tells_moves_apart(self) -> bool:
        """Whether different moves get different replies."""
        return any(len({each.trace for each in column}) > 1 for column in zip(*self._rows, strict=True))

    @cached_property
    def meets_chance(self) -> bool:
        """Whether the reply to a move depends on the draws."""
        first = [each for each in self._rows[0] if not each.session.broke] or self._rows[0]
        varies = any(len({each.trace for each in row}) > 1 for row in self._rows)
        return len({each.gist for each in first}) > 1 or (self.tells_moves_apart and varies)

    @cached_property
    def deciding_draw(self) -> Draw | None:
        """The draw that does most to the first move's reply when it alone is changed."""
        # A draw that only some moves bring on is a second try, or is for the next move.
        runs = [each.session.draws for each in self.first_replies(self.dice).values()]
        draws = [draw for draw in min(runs, key=len) or max(runs, key=len) if draw.size != 1]
        latest_first = sorted(draws, key=lambda draw: (self.picks_a_remark(draw), -draw.index))
        effects = {draw: self._effect(draw) for draw in (*latest_first[: MAX_DRAWS_TRIED - 2], *latest_first[-2:])}
        return max((draw for draw in effects if any(effects[draw])), key=effects.__getitem__, default=None)

    def dice_showing(self, face: int, draw: Draw | None = None, *, every: bool = False) -> Rig:
        """A rig that gives this one of its `samples` to all draws, to one draw, or to `every` draw like that one."""
        if draw is None:
            return Dice(face)
        return Dice(face, None if every else draw.index, draw.signature if every else None, rest=self.dice.face)

    def first_reply(self, line: str, dice: Rig | None = None) -> Reply:
        """Type this at the first move. No run is made again for dice that give the same draws."""
        dice = dice or self.dice
        for earlier in self._first_replies[line]:
            rig = limit_repeats(dice, self.most_repeats) if self.most_repeats else dice
            if all(draw.result is not None and rig(draw) == draw.result for draw in earlier.session.draws):
                return copy(earlier)  # so that each is an object of its own
        with self.start(dice, observe=["lines"]) as session:
            self._first_replies[line].append(self.move(session, line))
        return self._first_replies[line][-1]

    def first_replies(self, dice: Rig | None = None) -> dict[str, Reply]:
        """The `first_reply` to each move."""
        return {move: self.first_reply(key, dice) for move, key in self.keys.items()}

    def move_named(self, text: str) -> str:
        """The move that a short text stands for, by its name or by the letters of its key. Empty if there is none."""
        keyed = (move for move, key in self.keys.items() if key.isalpha() and key.lower() == text.lower())
        return self.vocabulary.move_named(text) or next(keyed, "")

    def may_take_moves(self) -> bool:
        """Whether some spelling of the first two moves fares otherwise than nonsense. It is cheaper than `keys`."""
        first, second, *_ = self.spellings.values()
        return len({self.first_reply(key, TRIAL_DICE[0]).trace for key in (JUNK, *first, *second[:2])}) > 1

    def picks_a_remark(self, draw: Draw) -> bool:
        """Whether a draw chooses among sentences, and not among moves or pictures of several lines."""
        items = () if isinstance(draw.population, range) else draw.population
        texts = [item.strip() for item in items if isinstance(item, str) and "\n" not in item]
        are_moves = {self.vocabulary.moves_in(text)[:1] for text in texts} >= {
            (move,) for move in self.vocabulary.moves
        }
        return not are_moves and any(" " in text for text in texts)

    def opening_with(self, place: int, answer: object) -> Session | None:
        """The same way in with one answer changed, if it still leads to the first move."""
        session = self.program.play([*self.route[:place], answer, *self.route[place + 1 :]], rig=self.dice)
        return session if same_question(session.last, self.opening.last, by="place") else None

    def ends_game(self, turn: Turn) -> bool:
        """Whether this question does not follow a first move. To ask for the name or a setting is to start anew."""
        answers = self.opening_answers(turn)
        if NAME in answers or (answers and self.vocabulary.words.says("setting", read_question(turn).text)):
            return True
        return not any(same_question(turn, each, by="either") for each in self._between_moves)

    def takes_move(self, session: Session) -> bool:
        """Whether the question lists the moves and tells them apart, or answers each much as the first move did."""
        if self.opening_answers(session.last):
            return False  # it led to the first move, however much it sounds like a question for one
        question = read_question(session.last)
        asks_otherwise = question.asks_yes_or_no or question.asks_name or question.asks_number or question.is_pause
        offers_moves = self.vocabulary.lists_moves(question.text) and not asks_otherwise
        if offers_moves and (
            self.vocabulary.words.says("complaint", session.last.reply)
            or self.vocabulary.words.says("move", question.text)
        ):
            return True
        replies = [self.program.replay(session, [*session.typed, key]).last.reply for key in self.keys.values()]
        if len(set(replies)) == 1 or offers_moves:
            return len(set(replies)) > 1
        asked = self._masked(clauses(question.text))
        known = [shapes for row in self._rows for first in row if (shapes := self._masked(first.clauses) - asked)]
        heard = (self._masked(clauses(reply)) for reply in replies)
        return all(any(2 * len(each & first) > len(first) for first in known) for each in heard)

    @cached_property
    def _between_moves(self) -> list[Turn]:
        turns = []
        for key in self.keys.values():
            with self.start(self.dice) as session:
                self.go_on(self.move(session, key).session)
            turns += session.turns[len(self.route) + 1 :]
        return turns

    @cached_property
    def _rows(self) -> list[list[Reply]]:
        return [self._trials.replies(key) for key in self.keys.values()]

    def _masked(self, parts: Sequence[str]) -> set[str]:
        return {self.vocabulary.masked(part) for part in parts}

    def _effect(self, draw: Draw) -> tuple[bool, ...]:
        """Whether changing this draw changes the moves named, the result, the course of the program and the words."""
        columns = (self.first_replies(self.dice_showing(face, draw)) for face in range(3))
        rows = list(zip(*(column.values() for column in columns), strict=True))
        results = [frozenset(each.announcement.result for each in row) - {None} for row in rows]
        # Where each move has a result of its own, this draw can only be for decoration.
        is_settled = all(len(each) == 1 for each in results) and len(set(results)) == len(rows)
        matters = not (is_settled or self.picks_a_remark(draw))
        return (
            any(len({self.vocabulary.moves_in(each.session.output) for each in row}) > 1 for row in rows),
            any(len(each) > 1 for each in results),
            matters and any(len({each.trace for each in row}) > 1 for row in rows),
            matters and any(len({each.text for each in row}) > 1 for row in rows),
        )

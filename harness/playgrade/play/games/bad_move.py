"""Judges a word that is no move, by contrast with the replies to real moves."""

import re
from collections import Counter
from collections.abc import Sequence

from playgrade.play.contrast import clauses, common_parts
from playgrade.play.games.bad_input import stopped_by
from playgrade.play.games.columns import Column
from playgrade.play.games.keyed_game import KeyedGame
from playgrade.play.games.reply import Reply
from playgrade.play.questions.answers import JUNK
from playgrade.play.verdicts import failed, review
from playgrade.run.session import Session
from playgrade.verdict import Verdict


class BadMoveJudge:
    """Knows what a program says to real moves, and so what it keeps for bad ones."""

    def __init__(self, game: KeyedGame, columns: Sequence[Column]) -> None:
        self._game = game
        self._says, self._masked = game.vocabulary.words.says, game.vocabulary.masked
        self._menu = clauses(game.opening.last.reply)
        self._replies = [clauses(reply.shown) for column in columns for reply in column.replies.values()]
        self._news = [news for column in columns for news in column.news.values()]

    def judge(self, session: Session) -> Verdict | None:
        """Type nonsense. None if it gets a message and the question again, and no result."""
        game, after = self._game, f"After {JUNK!r}, which is no move,"
        reply = game.move(session, JUNK)
        if fault := stopped_by(session, JUNK):
            return fault
        if result := self._result(reply):
            return failed(f'{after} the round is played all the same: "{result[:80]}".', session)
        if not (message := self._message(reply) or self._repeated(session.last.reply)):
            return failed(f"{after} the program prints no message about it.", session)
        if not game.wants_move(session):
            answers = [*game.keys.values(), *game.onward_answers(session)]
            if all(game.program.replay(session, [*session.typed, answer]).ending for answer in answers):
                return failed(f"{after} the program complains, and then ends whatever is typed.", session)
            return review(f"{after} the program complains, but then asks something other than the move.", session)
        if any(not _is_asked(each, session) or self._complains(each) or self._says("retry", each) for each in message):
            return None
        return review(f"{after} the program asks in other words, which may or may not be a complaint.", session)

    def _result(self, reply: Reply) -> str:
        """The words of a result, where the reply has them."""
        vocabulary, masked = self._game.vocabulary, self._masked
        stated = (claim.clause for news in self._news for claim in vocabulary.announced(news).stated)
        results = {masked(clause) for clause in stated if not self._complains(clause)}
        # A scoreboard's "Computer wins" follows every move.
        routine = common_parts(self._replies, key=masked) | set(map(masked, clauses(self._game.opening.output)))
        said = [clause for clause in reply.clauses if masked(clause) not in routine]
        decisive = (claim.clause for claim in vocabulary.announced(said).stated if claim.result != "tie")
        return next((clause for clause in said if masked(clause) in results), "") or next(
            filter(vocabulary.is_plain, decisive), ""
        )

    def _message(self, reply: Reply) -> list[str]:
        """What it says to a bad word only. One real move that falls into the same `else` does not make that usual."""
        masked = self._masked
        seen = Counter(shape for each in self._replies for shape in set(map(masked, each)))
        menu = set(map(masked, self._menu))

        def serves_twice(clause: str) -> bool:
            """Whether a message may follow a result too, as "try again" may follow a tie."""
            is_other = _is_asked(clause, reply.session) or [clause] in self._news
            is_message = self._says("complaint", clause) or (self._says("retry", clause) and not is_other)
            return is_message and seen[masked(clause)] < len(self._replies)

        said = [each for each in reply.clauses if masked(each) not in menu and re.search(r"[^\s\d\-=_*~#]", each)]
        return [clause for clause in said if seen[masked(clause)] <= 1 or serves_twice(clause)]

    def _repeated(self, text: str) -> list[str]:
        """The words of the question that are printed once more than usual, which may be the message."""
        said, *usual = (Counter(map(self._masked, each)) for each in (clauses(text), self._menu, *self._replies))
        more = [shape for shape, count in said.items() if count > max(1, *(each[shape] for each in usual))]
        return [shape for shape in more if shape in usual[0] and re.search(r"[^\W\d]", shape)]

    def _complains(self, clause: str) -> bool:
        return self._says("complaint", clause) or JUNK in clause.lower()


def _is_asked(clause: str, session: Session) -> bool:
    return session.prompt is not None and clause in session.prompt.text

"""Plays every move against every value of the deciding draw, and finds by contrast what each reply says of its own."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field, replace

from playgrade.play.contrast import clauses, without_common
from playgrade.play.games.keyed_game import KeyedGame
from playgrade.play.games.reply import Reply
from playgrade.play.games.vocabulary import Vocabulary
from playgrade.play.questions.answers import likely_answers
from playgrade.play.verdicts import review
from playgrade.verdict import Decided


@dataclass(frozen=True)
class Column:
    """One value of the deciding draw, against each of the player's moves. The dictionaries are by those moves."""

    face: int  # its place among the draw's samples
    replies: dict[str, Reply]
    opponents: tuple[str, ...] = ()  # the player's moves, less those against which the program draws again
    news: dict[str, list[str]] = field(default_factory=dict)  # clauses that are not routine, nor only show a move
    named: dict[str, set[str]] = field(default_factory=dict)  # the other moves that a reply names for the draw's sake
    move: str = ""  # that the draw stands for, by what was drawn or else by what is printed; empty if unclear

    @property
    def crashes(self) -> bool:
        """Whether every move ends in a crash."""
        return all(reply.session.broke for reply in self.replies.values())

    @property
    def fewest_draws(self) -> int:
        """The draws in its shortest run. A value that is always drawn again has more than the rest."""
        return min(len(reply.session.draws) for reply in self.replies.values())


def play_columns(game: KeyedGame) -> list[Column]:
    """One column for each value that gives other replies. If no result follows a move, the check ends here."""
    draw = game.deciding_draw
    distinct: dict[Hashable, Column] = {}
    for face in range(len(draw.samples) if draw else 1):
        column = Column(face, game.first_replies(game.dice_showing(face, draw) if draw else None))
        alike = tuple((each.text, each.trace) for each in column.replies.values())
        distinct[alike] = min(distinct.get(alike, column), column, key=lambda each: each.fewest_draws)
    columns = list(distinct.values())
    first = list(columns[0].replies.values())
    if all(_result_comes_later(game, reply) for reply in first):
        message = "The program asks another question between the move and its result, so it could not be followed."
        raise Decided(review(message, first[0].session))
    return [_with_move(game, _contrasted(game.vocabulary, column, columns)) for column in columns]


def _result_comes_later(game: KeyedGame, reply: Reply) -> bool:
    """Whether a result is announced only once another question has been answered."""
    session = reply.session
    if not session.prompt or game.is_move(session.last) or reply.announcement.claims:
        return False
    after = game.program.replay(session, [*session.typed, likely_answers(game.program, session)[0]]).last
    said = game.vocabulary.announced(without_common(clauses(after.said), [clauses(game.opening.output)]))
    return after.typed not in game.keys.values() and bool(said.stated)


def _contrasted(vocabulary: Vocabulary, column: Column, columns: list[Column]) -> Column:
    """The column with what sets its replies apart from the others'."""

    def names_a_result(clause: str) -> bool:
        return not vocabulary.moves_in(clause) and bool(vocabulary.announced([clause]).claims)

    def is_redrawn(own: Reply, twin: Reply) -> bool:
        return own.text == twin.text and len(own.session.draws) > max(column.fewest_draws, len(twin.session.draws))

    # A value on which the program crashes has nothing in common with the rest.
    answered = [each for each in columns if not each.crashes] or columns
    everything = [reply.clauses for each in answered for reply in each.replies.values()]
    # A result that ignores the player's move is still a result.
    shared = [[each for each in reply.clauses if not names_a_result(each)] for reply in column.replies.values()]
    news, named, opponents = {}, {}, []
    for mine, reply in column.replies.items():
        row = [each.replies[mine].clauses for each in answered] if len(answered) > 1 else []
        for_the_draw = without_common(reply.clauses, row, vocabulary.plain)
        named[mine] = set(vocabulary.moves_in("\n".join(for_the_draw))) - {mine}
        news[mine] = [
            clause
            for clause in without_common(reply.clauses, shared, vocabulary.plain)
            if (clause in for_the_draw or not vocabulary.moves_in(clause))
            and not _is_routine(vocabulary, clause, everything)
        ]
        if not any(is_redrawn(reply, other.replies[mine]) for other in columns):
            opponents.append(mine)
    return replace(column, opponents=tuple(opponents), news=news, named=named)


def _is_routine(vocabulary: Vocabulary, clause: str, replies: list[list[str]]) -> bool:
    """Whether all replies have a clause like this, or most have and it holds a count, as a scoreboard does."""
    share = sum(vocabulary.masked(clause) in map(vocabulary.masked, each) for each in replies) / len(replies)
    if re.search(r"\d", vocabulary.words.replace(clause, "ordinal")):
        return share > 0.5
    # In a game without ties, every reply may name a winning move.
    moves = vocabulary.moves_in(clause)
    is_claim = bool(moves) and bool(vocabulary.announced([clause], moves[0], moves[-1]).claims)
    return all(clause in each for each in replies) if is_claim else share == 1


def _with_move(game: KeyedGame, column: Column) -> Column:
    value = game.deciding_draw.samples[column.face] if game.deciding_draw else None
    votes = Counter(move for mine in column.opponents for move in column.named[mine]).most_common()
    shown = votes[0][0] if votes and (len(votes) == 1 or votes[0][1] > votes[1][1]) else ""
    return replace(column, move=(game.move_named(value) if isinstance(value, str) else "") or shown)

"""Gets past names, menus and difficulties to the first guess."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from playgrade.play import (
    NAME,
    Decided,
    Program,
    Session,
    broke,
    failed,
    find_routes,
    likely_answers,
    numbers,
    once_per_program,
    read_question,
    review,
    shape,
)

from .dial import find_dials, outline
from .game import MAIN_SHARE, OTHER_SHARE, Game
from .secret import dialled_variables, find_secret
from .table import Table, question_of
from .wording import WORDS, asks_for_guess, offers_words

MAX_RUNS = 60
MAX_GAMES = 6
MAX_ANSWERS = 8
ROOMY = 4  # attempts: enough for a wrong guess, bad input twice and the secret
# An answer of the player's own may cause these, so they prove nothing before the game has begun.
_BAD_ANSWER_ERRORS = frozenset({"ValueError", "LookupError", "SyntaxError", "UnboundLocalError"})
_UNSEEN_CHANCE = re.compile(r"\b(time|time_ns|now|today|urandom|uuid4|getpid|id|hash|perf_counter)\s*\(|\bnumpy\b")


@once_per_program
def find_games(program: Program) -> list[Game]:
    """The game at each difficulty that was tried, best first: one that draws from 1 to 100 and leaves room to play."""
    search = _Search(program)
    games: list[Game] = []
    for game in islice(search.games(), MAX_GAMES):
        games.append(game)
        if _is_roomy(game) and _has_full_range(game):
            break
    games.sort(key=lambda game: (ROOMY if _is_roomy(game) else game.limit, _has_full_range(game)), reverse=True)
    return games or [search.last_resort()]


def find_game(program: Program) -> Game:
    return find_games(program)[0]


def _is_roomy(game: Game) -> bool:
    return game.breakdown is not None or (game.limit or ROOMY) >= ROOMY


def _has_full_range(game: Game) -> bool:
    dial = game.table.dial
    return dial is not None and (dial.nominal(0) + game.offset, dial.nominal(1) + game.offset) == (1, 100)


class _Search:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._visited: list[Session] = []
        self._tables: dict[tuple[str, ...], Table] = {}
        self._is_game: dict[object, bool] = {}  # by the outline of the question and its draws

    def games(self) -> Iterator[Game]:
        for session in find_routes(self._program, self._arrived, answers=self._answers, most_runs=MAX_RUNS):
            if table := self._tables.get(session.typed):
                game = _game_at(table, session)
                if _is_roomy(game):
                    self._is_game[_outline_of(session)] = True
                yield game
        if not self._tables:
            # The words that ruled a question out may have misled: "nombre" is a name, and also a number.
            for session in filter(_asks_for_words, self._visited):
                yield from map(_game_by_contrast, filter(_compares_with_draw, self._tables_at(session)))

    def last_resort(self) -> Game:
        """No reply depended on a draw. Go by the words: the secret may be fixed, or the game broken."""
        for session in self._visited:
            if _reads_as_first_guess(session):
                table = self._tables_at(session)[0]
                if not table.dial and _UNSEEN_CHANCE.search(self._program.source.text):
                    raise Decided(review("The secret does not come from `random`, so it could not be set.", session))
                if game := _game_by_words(table, session):
                    return game
                break
        first, deepest = self._visited[0], max(self._visited, key=lambda session: len(session.typed))
        ends = [session for session in self._visited if session.ending]
        if first.broke or (ends and all(map(_broke_by_itself, ends))):
            raise Decided(broke(ends[0]))
        if first.ending:
            hint = "Ask for a guess with input(). If the game is inside a function, call that function."
            raise Decided(failed("The program ended without asking for anything.", first, hint=hint))
        raise Decided(review("No question was found whose answer is compared with a secret number.", deepest))

    def _arrived(self, session: Session) -> bool:
        self._visited.append(session)
        if not session.prompt or _asks_for_words(session):
            return False
        # Another name, or another number of lives, leads to the same game.
        if session.draws and _outline_of(session) in self._is_game:
            return self._is_game[_outline_of(session)]
        for table in self._tables_at(session):
            if _compares_with_draw(table):
                self._tables[session.typed] = table
                return True
        self._is_game[_outline_of(session)] = False
        return False

    def _tables_at(self, session: Session) -> list[Table]:
        route = session.typed
        dials = find_dials(session.draws, len(route))
        if not dials or dials[0].draw.size < 10:
            # The secret may be drawn only once there is a guess.
            bounds = read_question(session.last).bounds or (1, 9)
            dials = find_dials(self._program.play([*route, sum(bounds) // 2]).draws, len(route))
        return [Table(self._program, route, dial) for dial in dials] or [Table(self._program, route, None)]

    def _answers(self, program: Program, session: Session) -> Sequence[str]:
        question = read_question(session.last)
        if _reads_as_first_guess(session):
            # Either this guess is ignored, and the next will do, or there is no game to find further on.
            return [] if sum(map(asks_for_guess, session.turns)) > 1 else ["2"]
        if question.asks_name and not question.offers:
            return [NAME, "7"]  # Python 2's `input` takes no bare word
        if question.is_pause and len(question.offers) < 2:
            return ["", "1"]
        if question.offers or question.bounds or offers_words(session.last):
            return likely_answers(program, session)[:MAX_ANSWERS]
        for meaning, number in (("attempts", "10"), ("lower-bound", "1"), ("upper-bound", "100")):
            if WORDS.says(meaning, question.text):
                return list(dict.fromkeys([number, *likely_answers(program, session)[:4], "100"]))
        return list(dict.fromkeys([*likely_answers(program, session)[:MAX_ANSWERS], "100"]))


def _outline_of(session: Session) -> object:
    return question_of(session.last), shape(read_question(session.last).text), tuple(map(outline, session.draws))


def _compares_with_draw(table: Table) -> bool:
    """Whether the reply to a number depends both on that number and on the draw."""
    if not (dial := table.dial):
        return False
    main, other = table.setting_at(MAIN_SHARE), table.setting_at(OTHER_SHARE)
    expected = dial.nominal(main)
    for guess in (expected, expected + 1):
        here = table.reaction(main, [guess])
        if here != table.reaction(main, [guess + 1]) and here != table.reaction(other, [guess]):
            return True
    # The secret is not where the draw suggests, or no guess wins.
    span = table.span
    for guess in dict.fromkeys([span[(len(span) - 1) // 2], 50]):
        if table.reaction(0, [guess]) != table.reaction(1, [guess]):
            return len({table.reaction(main, [each]) for each in (expected, span[0], span[-1], 99)}) > 1
    return False


def _game_at(table: Table, session: Session) -> Game:
    game = _game_by_contrast(table)
    earlier = session.turns[-2:-1]
    if earlier and table.route[-1].isdigit() and asks_for_guess(earlier[0]) and _is_ignored(table, session):
        # The question before this one was the first guess, which the program throws away.
        return Game(Table(table.program, table.route[:-1], table.dial), game.secret, confirmed=game.confirmed)
    return game


def _is_ignored(table: Table, session: Session) -> bool:
    """Whether the last line of the route answered a request for a guess, and set nothing up."""
    asked, asked_next = (read_question(turn).text for turn in session.turns[-2:])
    drawn_before = table.dial is not None and table.dial.draw.turn < len(table.route)
    wants_one = WORDS.says("guess", asked) and not WORDS.says("attempts", asked)
    return shape(asked) == shape(asked_next) or (drawn_before and wants_one)


def _game_by_contrast(table: Table) -> Game:
    setting = table.setting_at(MAIN_SHARE)
    expected = table.dial.nominal(setting) if table.dial else None
    if (secret := find_secret(table, setting, expected)) is not None:
        return Game(table, secret, confirmed=True)
    held = [int(value) for value in dialled_variables(table, setting).values() if int(value) in table.span]
    return Game(table, held[-1] if held else expected or table.span[len(table.span) // 3], confirmed=False)


def _game_by_words(table: Table, session: Session) -> Game | None:
    game = _game_by_contrast(table)
    if game.confirmed:
        # The draws that the dial turns have nothing to do with this secret.
        return Game(Table(table.program, table.route, None), game.secret, confirmed=True)
    after = table.run(game.setting, [game.secret])
    if table.dial and WORDS.says("guess", session.output) and (after.ending or game.is_guess_question(after.last)):
        return game
    if after.broke and _broke_by_itself(after):
        raise Decided(broke(after))
    return None


def _asks_for_words(session: Session) -> bool:
    question = read_question(session.last)
    is_plain = not (question.asks_number or WORDS.says("guess", question.text) or numbers(question.text))
    return bool(session.prompt) and is_plain and (question.asks_name or offers_words(session.last))


def _reads_as_first_guess(session: Session) -> bool:
    if not session.prompt:
        return False
    question = read_question(session.last)
    is_bare = question.asks_number and not question.offers and not WORDS.says("setting", question.text)
    return asks_for_guess(session.last) or (is_bare and bool(session.draws) and WORDS.says("guess", session.output))


def _broke_by_itself(session: Session) -> bool:
    ending = session.ending
    if ending is None or ending.normal:
        return False
    return _BAD_ANSWER_ERRORS.isdisjoint(ending.errors) and not any(
        f"'{line}'" in ending.message for line in session.typed
    )

"""Gets past names, menus and difficulties to the first guess."""

from collections.abc import Iterator, Sequence
from itertools import islice

from playgrade.play import (
    NAME,
    Decided,
    Program,
    Session,
    broke,
    find_routes,
    has_unseen_chance,
    likely_answers,
    numbers,
    once_per_program,
    question_key,
    read_question,
    review,
    shape,
    why_no_game,
)

from .game import MAIN_SHARE, OTHER_SHARE, GuessingGame
from .secret import find_secret, rigged_variables
from .secret_rig import find_rigs
from .trials import Trials
from .wording import WORDS, asks_for_guess, offers_words

MAX_RUNS = 60
MAX_GAMES = 6
MAX_ANSWERS = 8
ROOMY = 4  # attempts: enough for a wrong guess, bad input twice and the secret


@once_per_program
def find_games(program: Program) -> list[GuessingGame]:
    """The game at each difficulty that was tried, best first: one that draws from 1 to 100 and leaves room to play."""
    search = _Search(program)
    games: list[GuessingGame] = []
    for game in islice(search.games(), MAX_GAMES):
        games.append(game)
        if _is_roomy(game) and _has_full_range(game):
            break
    games.sort(key=lambda game: (ROOMY if _is_roomy(game) else game.limit, _has_full_range(game)), reverse=True)
    return games or [search.last_resort()]


def find_game(program: Program) -> GuessingGame:
    return find_games(program)[0]


def _is_roomy(game: GuessingGame) -> bool:
    return game.breakdown is not None or (game.limit or ROOMY) >= ROOMY


def _has_full_range(game: GuessingGame) -> bool:
    rig = game.rig
    return rig is not None and (rig.nominal(0) + game.offset, rig.nominal(1) + game.offset) == (1, 100)


class _Search:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._visited: list[Session] = []
        self._found: dict[tuple[str, ...], Trials] = {}
        self._is_game: dict[object, bool] = {}  # by the outline of the question and its draws

    def games(self) -> Iterator[GuessingGame]:
        for session in find_routes(self._program, self._arrived, answers=self._answers, most_runs=MAX_RUNS):
            if trials := self._found.get(session.typed):
                game = _game_at(trials)
                if _is_roomy(game):
                    self._is_game[_outline_of(session)] = True
                yield game
        if not self._found:
            # The words that ruled a question out may have misled: "nombre" is a name, and also a number.
            for session in filter(_asks_for_words, self._visited):
                yield from map(_game_by_contrast, filter(_compares_with_draw, self._trials_at(session)))

    def last_resort(self) -> GuessingGame:
        """The game by its words, where no reply depended on a draw. The secret may be fixed, or the game broken."""
        for session in self._visited:
            if _reads_as_first_guess(session):
                trials = self._trials_at(session)[0]
                if not trials.rig and has_unseen_chance(self._program):
                    raise Decided(review("The secret does not come from `random`, so it could not be set.", session))
                if game := _game_by_words(trials, session):
                    return game
                break
        deepest = max(self._visited, key=lambda session: len(session.typed))
        doubt = review("No question was found whose answer is compared with a secret number.", deepest)
        raise Decided(why_no_game(self._program, self._visited, doubt))

    def _arrived(self, session: Session) -> bool:
        self._visited.append(session)
        if not session.prompt or _asks_for_words(session):
            return False
        # Another name, or another number of lives, leads to the same game.
        if session.draws and _outline_of(session) in self._is_game:
            return self._is_game[_outline_of(session)]
        for trials in self._trials_at(session):
            if _compares_with_draw(trials):
                self._found[session.typed] = trials
                return True
        self._is_game[_outline_of(session)] = False
        return False

    def _trials_at(self, session: Session) -> list[Trials]:
        route = session.typed
        rigs = find_rigs(session.draws, len(route))
        if not rigs or rigs[0].draw.size < 10:
            # The secret may be drawn only once there is a guess.
            bounds = read_question(session.last).bounds or (1, 9)
            rigs = find_rigs(self._program.play([*route, sum(bounds) // 2]).draws, len(route))
        return [Trials(self._program, session, rig) for rig in rigs] or [Trials(self._program, session, None)]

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
    """The question that a run waits at, and the kinds of draw on the way."""
    draws = tuple(draw.signature for draw in session.draws)
    return question_key(session.last, by="place"), shape(read_question(session.last).text), draws


def _compares_with_draw(trials: Trials) -> bool:
    """Whether the reply to a number depends both on that number and on the draw."""
    if not (rig := trials.rig):
        return False
    main, other = trials.setting_at(MAIN_SHARE), trials.setting_at(OTHER_SHARE)
    expected = rig.nominal(main)
    for guess in (expected, expected + 1):
        here = trials.reaction(main, [guess])
        if here != trials.reaction(main, [guess + 1]) and here != trials.reaction(other, [guess]):
            return True
    # The secret is not where the draw suggests, or no guess wins.
    span = trials.reach
    for guess in dict.fromkeys([span[(len(span) - 1) // 2], 50]):
        if trials.reaction(0, [guess]) != trials.reaction(1, [guess]):
            return len({trials.reaction(main, [each]) for each in (expected, span[0], span[-1], 99)}) > 1
    return False


def _game_at(trials: Trials) -> GuessingGame:
    game = _game_by_contrast(trials)
    earlier = trials.opening.turns[-2:-1]
    if earlier and trials.route[-1].isdigit() and asks_for_guess(earlier[0]) and _is_ignored(trials):
        # The question before this one was the first guess, which the program throws away.
        shorter = Trials(trials.program, trials.program.play(trials.route[:-1]), trials.rig)
        return GuessingGame(shorter, game.secret, confirmed=game.confirmed)
    return game


def _is_ignored(trials: Trials) -> bool:
    """Whether the last line of the route answered a request for a guess, and set nothing up."""
    asked, asked_next = (read_question(turn).text for turn in trials.opening.turns[-2:])
    drawn_before = trials.rig is not None and trials.rig.draw.turn < len(trials.route)
    wants_one = WORDS.says("guess", asked) and not WORDS.says("attempts", asked)
    return shape(asked) == shape(asked_next) or (drawn_before and wants_one)


def _game_by_contrast(trials: Trials) -> GuessingGame:
    setting = trials.setting_at(MAIN_SHARE)
    expected = trials.rig.nominal(setting) if trials.rig else None
    if (secret := find_secret(trials, setting, expected)) is not None:
        return GuessingGame(trials, secret, confirmed=True)
    held = [int(value) for value in rigged_variables(trials, setting).values() if int(value) in trials.reach]
    return GuessingGame(trials, held[-1] if held else expected or trials.reach[len(trials.reach) // 3], confirmed=False)


def _game_by_words(trials: Trials, session: Session) -> GuessingGame | None:
    game = _game_by_contrast(trials)
    if game.confirmed:
        # The draws that the rig turns have nothing to do with this secret.
        return GuessingGame(Trials(trials.program, session, None), game.secret, confirmed=True)
    after = trials.run(game.setting, [game.secret])
    if trials.rig and WORDS.says("guess", session.output) and (after.ending or game.is_move(after.last)):
        return game
    if after.broke:
        raise Decided(why_no_game(trials.program, [after], broke(after)))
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

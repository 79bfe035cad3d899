"""The `greet` procedure."""

from fractions import Fraction

from playgrade.play import NAME, Program, Session, Turn, Verdict, broke, failed, partial, passed, read_question, review

from .outline import outline_of
from .playing import WORDS, moves, playable, ran_in, stack_of, up_to

MAX_BARE_QUESTION_LENGTH = 10  # words; a longer prompt says more than "what is your name?"
MAX_QUESTIONS = 30


def welcomes(program: Program) -> Verdict:
    outline = outline_of(program)
    greet, main = outline.function("greet"), outline.main
    if not outline.asks(greet):
        return failed("`greet` never asks for the player's name.", lines=[outline.quote(greet.node)])
    if greet not in outline.may_call(main):
        return failed("`main` does not call `greet`.", lines=[outline.quote(main.node)])
    found = playable(program)
    first = next((move for move in moves(program) if "main" in _waiting(move.asked)), None)
    if first is None:
        return broke(found.runs[0]) if found.runs[0].broke else review("`main` never asked anything.", found.runs[0])
    if "greet" not in _waiting(first.asked):
        before = program.replay(first.run, first.run.typed[: first.number - 1])
        return failed("`main` asks this question before `greet` has asked for the name.", before)
    asked = [move for move in moves(program) if "greet" in _waiting(move.asked)]
    helpers = outline.with_helpers(greet)
    stores_name = any(scope.assignments_to("player") for scope in helpers)
    if not stores_name and not any(read_question(m.asked).asks_name or NAME in m.answered.reply for m in asked):
        return review("`greet` asks something, but it is unclear whether that is the name.", up_to(program, first))
    prints = any(ran_in(found.lines, scope, call) for scope in helpers for call in scope.calls_to({"print"}))
    prompts = " ".join({move.asked.prompt.text for move in asked if move.asked.prompt})
    if prints or WORDS.says("welcome", prompts) or len(prompts.split()) > MAX_BARE_QUESTION_LENGTH:
        return passed()
    if len(prompts.split()) > MAX_BARE_QUESTION_LENGTH / 2 and not read_question(first.asked).asks_name:
        return review("`greet` prints nothing but its question. Is that a welcome?", up_to(program, first))
    return partial(Fraction(1, 2), "`greet` asks for the name, but prints no welcome.", up_to(program, first))


def sets_player(program: Program) -> Verdict:
    outline = outline_of(program)
    greet = outline.function("greet")
    helpers = outline.with_helpers(greet)
    if not outline.asks(greet):
        return failed("`greet` never asks for the name, so it cannot store it.", lines=[outline.quote(greet.node)])
    if not any(scope.assignments_to("player", as_global=True) for scope in helpers):
        if local := greet.assignments_to("player"):
            message = "`greet` stores the name in a local variable, which is gone when `greet` returns."
            return failed(message, lines=[outline.quote(local[0])], hint="Begin `greet` with `global player`.")
        return failed("`greet` never assigns the global variable `player`.", lines=[outline.quote(greet.node)])
    alone = None if greet.parameters else _greet_alone(program)
    if alone and alone.ending and not alone.broke and _holds_name(alone.last):
        return passed()
    # `greet` may need what `main` sets up, or may want more than a name.
    runs = playable(program).runs
    games = [program.replay(run, run.typed[:MAX_QUESTIONS], observe=["variables"]) for run in runs[:3]]
    for game in games:
        after = (game.turns[at + 1] for at, turn in enumerate(game.turns[:-1]) if "greet" in _waiting(turn))
        if any(_holds_name(turn) for turn in after):
            return passed()
    if alone and alone.ending and not alone.broke and alone.last.globals.get("player") == _player_untold(program):
        return failed(f"After `greet`, `player` is {alone.last.globals.get('player')!r}, not the typed name.", alone)
    if (ending := games[0].ending) and not ending.normal and any(frame.function == "greet" for frame in ending.stack):
        return broke(games[0])
    return review("`greet` assigns `player`, but the typed name was not seen in it.", alone or games[0])


def _greet_alone(program: Program, name: str = NAME) -> Session:
    with program.call("greet", observe=["variables"]) as session:
        return session.send_all([name] * MAX_QUESTIONS)


def _player_untold(program: Program) -> object:
    """What `player` holds after another name. If that is the same, the name makes no difference."""
    return _greet_alone(program, "Bartholomew").last.globals.get("player")


def _holds_name(turn: Turn) -> bool:
    return NAME.lower() in str(turn.globals.get("player", "")).lower()


def _waiting(turn: Turn) -> list[str]:
    return [frame.function for frame in stack_of(turn)]

"""Does the program ask for a name, and welcome the player with it and the number of wins?"""

from playgrade.play import NAME, Program, Verdict, blocked, failed, numbers, passed, review

from .game import find_game, plain
from .length import find_target, is_a_menu


def asks_name(program: Program) -> Verdict:
    game = find_game(program)
    if NAME in game.route:
        return passed()
    return failed("The program does not ask for the player's name before the first round.", game.opening)


def welcome(program: Program) -> Verdict:
    """Judge whether it repeats whichever of the two it asked for. Not asking is charged elsewhere."""
    game, target = find_game(program), find_target(program)
    if NAME not in game.route and not (target and target.openings):
        return blocked(
            "The program asks for neither a name nor a number of wins to welcome the player with.", game.opening
        )
    if NAME in game.route and NAME.lower() not in game.opening.output.lower():
        return failed("Nothing before the first round greets the player by name.", game.opening)
    if target and target.openings:
        wins = max(target.openings)
        opening = target.openings[wins]
        if wins not in numbers("\n".join(turn.reply for turn in opening.turns[target.place + 1 :])):
            wordings = {plain(each.output) for number, each in target.openings.items() if number > 1}
            if len(wordings) > 1 or is_a_menu(game, target):
                return review("It is not clear whether the welcome has the number of wins.", opening)
            return failed(f"The welcome does not say that the match is to {wins} wins.", opening)
    return passed()

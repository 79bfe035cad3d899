"""Does the program ask for a name, and welcome the player with it and the number of wins?"""

from playgrade.play import NAME, Program, Verdict, blocked, failed, numbers, passed, review

from .length import find_target, is_a_menu
from .table import find_table
from .words import plain


def asks_name(program: Program) -> Verdict:
    table = find_table(program)
    if NAME in table.route:
        return passed()
    return failed("The program does not ask for the player's name before the first round.", table.opening)


def welcome(program: Program) -> Verdict:
    """It must repeat whichever of the two it asked for. Not asking is charged elsewhere."""
    table, target = find_table(program), find_target(program)
    if NAME not in table.route and not (target and target.openings):
        return blocked(
            "The program asks for neither a name nor a number of wins to welcome the player with.", table.opening
        )
    if NAME in table.route and NAME.lower() not in table.opening.output.lower():
        return failed("Nothing before the first round greets the player by name.", table.opening)
    if target and target.openings:
        wins = max(target.openings)
        opening = target.openings[wins]
        if wins not in numbers("\n".join(turn.reply for turn in opening.turns[target.place + 1 :])):
            wordings = {plain(each.output) for number, each in target.openings.items() if number > 1}
            if len(wordings) > 1 or is_a_menu(table, target):
                return review("It is not clear whether the welcome has the number of wins.", opening)
            return failed(f"The welcome does not say that the match is to {wins} wins.", opening)
    return passed()

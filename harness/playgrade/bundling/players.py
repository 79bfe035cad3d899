"""Finds the code that the visible players need, and refuses where a hidden player's would come with it."""

import ast
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from playgrade.bundling.definitions import Piece
from playgrade.bundling.dependencies import Code
from playgrade.errors import UsageError
from playgrade.rubric.model import Check

Reached = dict[Piece, Piece | None]
"""Each piece, and the one that first led to it."""


@dataclass(frozen=True)
class Split:
    visible: Reached
    hidden: Reached  # all that hidden checks use, shared pieces too

    @property
    def secret(self) -> list[Piece]:
        return [piece for piece in self.hidden if piece not in self.visible]


def inseparable(cause: str, remedy: str) -> UsageError:
    return UsageError(f"No bundle was written, since it would give a hidden check away: {cause}. {remedy}.")


def split_players(code: Code, checks: Sequence[Check]) -> Split:
    players = {check.id: _player(code, check) for check in checks if check.player}
    shown = [piece for check in checks if not check.hidden for piece in players.get(check.id, ())]
    withheld = [piece for check in checks if check.hidden for piece in players.get(check.id, ())]
    certain, hidden = reach(shown, code.uses), reach(withheld, code.uses)
    visible = _with_all_that_might_run(code, certain, hidden)
    for piece in withheld:
        if piece in certain and piece not in shown:
            raise inseparable(
                f"{certain[piece]} uses the hidden player {piece}",
                "Move what they share into a helper function, and call that from both",
            )
    for piece, user in visible.items():
        if piece in hidden and piece not in certain and not isinstance(piece.node, ast.Import | ast.ImportFrom):
            raise inseparable(
                f"{user or piece} may reach {piece}, which otherwise only a hidden player uses",
                "Move the hidden players and their helpers to a file of their own, which no visible player imports, "
                "and name each function outright instead of looking it up",
            )
    split = Split(visible, hidden)
    _refuse_hidden_modes(code, checks)
    _refuse_hidden_entries(split)
    _refuse_joint_definitions(split, checks)
    return split


def reach(roots: Iterable[Piece], uses: Callable[[Piece], Iterable[Piece]]) -> Reached:
    """A class brings only those of its members whose names are used somewhere."""
    reached: Reached = dict.fromkeys(roots)
    waiting = list(reached)
    mentions: dict[str, Piece] = {}
    while waiting:
        for piece in waiting:  # it grows meanwhile
            mentions = dict.fromkeys(piece.attributes, piece) | mentions
            for used in sorted(uses(piece), key=lambda each: (each.file, each.node.lineno)):
                if used not in reached:
                    reached[used] = piece
                    waiting.append(used)
        members = [member for piece in reached for member in piece.members if member not in reached]
        waiting = [member for member in members if member.binds & mentions.keys()]
        reached |= {member: mentions[min(member.binds & mentions.keys())] for member in waiting}
    return reached


def _player(code: Code, check: Check) -> list[Piece]:
    file, _, name = (check.player or "").rpartition(":")
    if not (pieces := code.look_up(file, name)):
        raise UsageError(f"No bundle was written: {file} must define `{name}` with a plain `def` or an assignment.")
    return pieces


def _with_all_that_might_run(code: Code, certain: Reached, hidden: Collection[Piece]) -> Reached:
    def uses(piece: Piece) -> Iterator[Piece]:
        yield from code.uses(piece)
        yield from code.might_use(piece)
        # A base class may call a method that nothing here names, and a decorator may register a function.
        is_subclass = bool(getattr(piece.node, "bases", ()))
        yield from (member for member in piece.members if is_subclass and member not in hidden)
        if _looks_up_members(piece):
            yield from (member for each in certain for member in each.members)
        for file in code.files_of([piece]) - files:
            files.add(file)
            yield from code.side_effects(file)
            yield from (each for each in code.pieces(file) if each not in hidden and _may_register(code, each))

    files: set[str] = set()
    return reach(certain, uses)


def _looks_up_members(piece: Piece) -> bool:
    for node in piece.nodes:
        match node:
            case ast.Call(ast.Name("getattr"), [_, name, *_]) if not isinstance(name, ast.Constant):
                return True
    return False


def _may_register(code: Code, piece: Piece) -> bool:
    decorators = [node for each in getattr(piece.node, "decorator_list", ()) for node in ast.walk(each)]
    makers = [each for node in decorators if isinstance(node, ast.Name) for each in code.named(piece.file, node.id)]
    return any(each.relative_imports or not isinstance(each.node, ast.Import | ast.ImportFrom) for each in makers)


def _refuse_hidden_modes(code: Code, checks: Sequence[Check]) -> None:
    """A shared player may take a hidden check's data as options, but not a switch that selects its code."""
    for check in checks:
        siblings = [each for each in checks if not each.hidden and each.player and each.player == check.player]
        if not (check.hidden and siblings):
            continue
        words = {text for piece in reach(_player(code, check), code.uses) for text in piece.strings}
        for option, value in check.options.items():
            is_switch = isinstance(value, bool) or (isinstance(value, str) and value in words)
            if is_switch and all(each.options.get(option) != value for each in siblings):
                raise inseparable(
                    f"`{check.id}` shares {check.player} with `{siblings[0].id}`, and its option `{option}` "
                    "selects a part of that code",
                    "Give the hidden check a player function of its own",
                )


def _refuse_joint_definitions(split: Split, checks: Sequence[Check]) -> None:
    """One statement may define several names, as `EASY, HARD = 1, 2` or an `if` does."""

    def mentioned(pieces: Iterable[Piece], hidden: bool) -> set[str]:
        names = {check.player.rpartition(":")[2] for check in checks if check.player and check.hidden == hidden}
        for piece in pieces:
            imported = {alias.name for node in piece.relative_imports for alias in node.names}
            names |= piece.reads | piece.attributes | imported
        return names

    secret = mentioned(split.secret, True) - mentioned(split.visible, False)
    for piece in split.visible:
        if len(piece.binds) > 1 and piece in split.hidden and (names := piece.binds & secret):
            raise inseparable(
                f"line {piece.node.lineno} of {piece.file} defines `{min(names)}`, which only a hidden check uses, "
                "together with something visible",
                "Define it in a statement of its own",
            )


def _refuse_hidden_entries(split: Split) -> None:
    """A shared table of which the visible players take some entries by name, and a hidden player another."""
    for table in split.visible:
        if isinstance(table.node, ast.Assign | ast.AnnAssign) and isinstance(table.node.value, ast.Dict):
            shown = {key for piece in split.visible if piece is not table for key in _keys_taken(piece, table)}
            withheld = {key for piece in split.secret for key in _keys_taken(piece, table)}
            if None not in shown and (keys := withheld - shown - {None}):
                raise inseparable(
                    f"only a hidden player uses the entry {min(map(str, keys))} of {table}",
                    "Make that entry a constant of its own",
                )


def _keys_taken(piece: Piece, table: Piece) -> Iterator[str | None]:
    """None stands for a use that may touch any entry."""
    keys = {node.value: node.slice for node in piece.nodes if isinstance(node, ast.Subscript)}
    for node in piece.nodes:
        if isinstance(node, ast.Name) and node.id in table.binds & piece.reads:
            yield ast.unparse(key) if isinstance(key := keys.get(node), ast.Constant) else None

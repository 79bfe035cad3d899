"""Finds the code that the visible players need, and refuses where a hidden player's would come with it."""

import ast
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from playgrade.bundling.definitions import Definition
from playgrade.bundling.dependencies import SpecCode
from playgrade.errors import UsageError
from playgrade.rubric.model import Check

Reached = dict[Definition, Definition | None]
"""Each definition, and the one that first led to it."""


@dataclass(frozen=True)
class PlayerSplit:
    """The definitions that visible players use, and those that hidden players use."""

    visible: Reached
    hidden: Reached  # all that hidden checks use, shared definitions too

    @property
    def secret(self) -> list[Definition]:
        return [definition for definition in self.hidden if definition not in self.visible]


def leak_error(cause: str, remedy: str) -> UsageError:
    return UsageError(f"No bundle was written, since it would give a hidden check away: {cause}. {remedy}.")


def split_players(code: SpecCode, checks: Sequence[Check]) -> PlayerSplit:
    players = {check.id: _player(code, check) for check in checks if check.player}
    shown = [definition for check in checks if not check.hidden for definition in players.get(check.id, ())]
    withheld = [definition for check in checks if check.hidden for definition in players.get(check.id, ())]
    certain, hidden = reachable_from(shown, code.uses), reachable_from(withheld, code.uses)
    visible = _with_all_that_might_run(code, certain, hidden)
    for definition in withheld:
        if definition in certain and definition not in shown:
            raise leak_error(
                f"{certain[definition]} uses the hidden player {definition}",
                "Move what they share into a helper function, and call that from both",
            )
    for definition, user in visible.items():
        if (
            definition in hidden
            and definition not in certain
            and not isinstance(definition.node, ast.Import | ast.ImportFrom)
        ):
            raise leak_error(
                f"{user or definition} may reach {definition}, which otherwise only a hidden player uses",
                "Move the hidden players and their helpers to a file of their own, which no visible player imports, "
                "and name each function outright instead of looking it up",
            )
    split = PlayerSplit(visible, hidden)
    _refuse_hidden_modes(code, checks)
    _refuse_hidden_entries(split)
    _refuse_joint_definitions(split, checks)
    return split


def reachable_from(roots: Iterable[Definition], uses: Callable[[Definition], Iterable[Definition]]) -> Reached:
    """Return every definition that the roots use, directly or not.

    A class brings only those of its members whose names are used somewhere.
    """
    reached: Reached = dict.fromkeys(roots)
    waiting = list(reached)
    mentions: dict[str, Definition] = {}
    while waiting:
        for definition in waiting:  # it grows meanwhile
            mentions = dict.fromkeys(definition.attributes, definition) | mentions
            for used in sorted(uses(definition), key=lambda each: (each.file, each.node.lineno)):
                if used not in reached:
                    reached[used] = definition
                    waiting.append(used)
        members = [member for definition in reached for member in definition.members if member not in reached]
        waiting = [member for member in members if member.binds & mentions.keys()]
        reached |= {member: mentions[min(member.binds & mentions.keys())] for member in waiting}
    return reached


def _player(code: SpecCode, check: Check) -> list[Definition]:
    file, _, name = (check.player or "").rpartition(":")
    if not (definitions := code.look_up(file, name)):
        raise UsageError(f"No bundle was written: {file} must define `{name}` with a plain `def` or an assignment.")
    return definitions


def _with_all_that_might_run(code: SpecCode, certain: Reached, hidden: Collection[Definition]) -> Reached:
    def uses(definition: Definition) -> Iterator[Definition]:
        yield from code.uses(definition)
        yield from code.might_use(definition)
        # A base class may call a method that nothing here names, and a decorator may register a function.
        is_subclass = bool(getattr(definition.node, "bases", ()))
        yield from (member for member in definition.members if is_subclass and member not in hidden)
        if _looks_up_members(definition):
            yield from (member for each in certain for member in each.members)
        for file in code.files_of([definition]) - files:
            files.add(file)
            yield from code.side_effects(file)
            yield from (each for each in code.definitions(file) if each not in hidden and _may_register(code, each))

    files: set[str] = set()
    return reachable_from(certain, uses)


def _looks_up_members(definition: Definition) -> bool:
    for node in definition.nodes:
        match node:
            case ast.Call(ast.Name("getattr"), [_, name, *_]) if not isinstance(name, ast.Constant):
                return True
    return False


def _may_register(code: SpecCode, definition: Definition) -> bool:
    decorators = [node for each in getattr(definition.node, "decorator_list", ()) for node in ast.walk(each)]
    makers = [
        each for node in decorators if isinstance(node, ast.Name) for each in code.named(definition.file, node.id)
    ]
    return any(each.relative_imports or not isinstance(each.node, ast.Import | ast.ImportFrom) for each in makers)


def _refuse_hidden_modes(code: SpecCode, checks: Sequence[Check]) -> None:
    """Refuse a hidden check whose option selects a part of a visible check's player.

    A shared player may take a hidden check's data as options, but not a switch that selects its code.
    """
    for check in checks:
        siblings = [each for each in checks if not each.hidden and each.player and each.player == check.player]
        if not (check.hidden and siblings):
            continue
        words = {text for definition in reachable_from(_player(code, check), code.uses) for text in definition.strings}
        for option, value in check.options.items():
            is_switch = isinstance(value, bool) or (isinstance(value, str) and value in words)
            if is_switch and all(each.options.get(option) != value for each in siblings):
                raise leak_error(
                    f"`{check.id}` shares {check.player} with `{siblings[0].id}`, and its option `{option}` "
                    "selects a part of that code",
                    "Give the hidden check a player function of its own",
                )


def _refuse_joint_definitions(split: PlayerSplit, checks: Sequence[Check]) -> None:
    """Refuse a statement that defines both a visible name and a hidden one.

    One statement may define several names, as `EASY, HARD = 1, 2` or an `if` does.
    """

    def mentioned(definitions: Iterable[Definition], hidden: bool) -> set[str]:
        names = {check.player.rpartition(":")[2] for check in checks if check.player and check.hidden == hidden}
        for definition in definitions:
            imported = {alias.name for node in definition.relative_imports for alias in node.names}
            names |= definition.reads | definition.attributes | imported
        return names

    secret = mentioned(split.secret, True) - mentioned(split.visible, False)
    for definition in split.visible:
        if len(definition.binds) > 1 and definition in split.hidden and (names := definition.binds & secret):
            raise leak_error(
                f"line {definition.node.lineno} of {definition.file} defines `{min(names)}`, "
                "which only a hidden check uses, together with something visible",
                "Define it in a statement of its own",
            )


def _refuse_hidden_entries(split: PlayerSplit) -> None:
    """Refuse a shared dict of which the visible players take some entries by name, and a hidden player another."""
    for table in split.visible:
        if isinstance(table.node, ast.Assign | ast.AnnAssign) and isinstance(table.node.value, ast.Dict):
            shown = {
                key for definition in split.visible if definition is not table for key in _keys_taken(definition, table)
            }
            withheld = {key for definition in split.secret for key in _keys_taken(definition, table)}
            if None not in shown and (keys := withheld - shown - {None}):
                raise leak_error(
                    f"only a hidden player uses the entry {min(map(str, keys))} of {table}",
                    "Make that entry a constant of its own",
                )


def _keys_taken(definition: Definition, table: Definition) -> Iterator[str | None]:
    """Yield the keys of the dict that the definition looks up. None stands for a use that may touch any entry."""
    keys = {node.value: node.slice for node in definition.nodes if isinstance(node, ast.Subscript)}
    for node in definition.nodes:
        if isinstance(node, ast.Name) and node.id in table.binds & definition.reads:
            yield ast.unparse(key) if isinstance(key := keys.get(node), ast.Constant) else None

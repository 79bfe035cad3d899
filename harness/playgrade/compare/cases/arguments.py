"""Works out what a function may be given, from its annotations and the rubric's `inputs`."""

import ast
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from playgrade.compare.cases.batch import Unusable
from playgrade.compare.cases.domains import Choices, Constants, Domain, Numbers, Texts, domain_of
from playgrade.rubric.model import Input

MAX_ITEMS = 6
MAX_NESTING = 4
_TEXT = r"([A-Za-z]{1,7}( [A-Za-z]{1,7}){0,3})?"
_ITEM_TEXT = r"[A-Za-z]{1,6}"
_LISTS = {"list", "sequence", "iterable", "collection", "mutablesequence"}
_SETS = {"set", "abstractset"}
_DICTS = {"dict", "mapping", "mutablemapping"}
_UNKNOWN = ast.Name("int")


class Collections(Domain):
    """Lists, sets, tuples of any length or dictionaries, of up to `MAX_ITEMS` items. A dictionary's items are pairs."""

    def __init__(self, make: Callable[[list[Any]], Any], items: Domain) -> None:
        self._make = make
        self._items = items

    def admits(self, value: Any) -> bool:
        is_right_type = type(value) is type(self._make([]))
        return is_right_type and len(value) <= MAX_ITEMS and all(map(self._items.admits, _items_of(value)))

    def notable(self) -> list[Any]:
        random = Random(0)
        one, other, third = (self._items.draw(random) for _ in range(3))
        lists = [[], [one], [one, one], [one, other], [other, one], [one, other, one], [one, one, other, third]]
        return [self._make(items) for items in (*lists, *([item] for item in self._items.notable()[:4]))]

    def draw(self, random: Random) -> Any:
        items = [self._items.draw(random) for _ in range(random.randint(0, MAX_ITEMS - 1))]
        return self._make(items + random.sample(items, min(len(items), random.randint(0, 1))))

    def near(self, value: Any, random: Random) -> Any:
        items = _items_of(value)
        if not items:
            return self._make([self._items.draw(random)])
        at = random.randrange(len(items))
        before, item, after = items[:at], items[at], items[at + 1 :]
        ascending = sorted(items, key=lambda each: (each, "") if type(each) in (int, float) else (0, repr(each)))
        choices = (
            [*before, *after],
            [*before, item, item, *after],
            [*items, item],
            [*before, self._items.near(item, random), *after],
            [*before, random.choice(self._items.notable()), *after],
            [*before, self._items.draw(random), item, *after],
            [self._items.near(item, random) for _ in items],
            items[::-1],
            [*before, item, *before[::-1]],
            ascending,
        )
        return self._make(random.choice(choices))


class Tuples(Domain):
    """Tuples of a fixed length, with a domain for each position."""

    def __init__(self, parts: Sequence[Domain]) -> None:
        self._parts = parts

    def admits(self, value: Any) -> bool:
        fits = type(value) is tuple and len(value) == len(self._parts)
        return fits and all(part.admits(item) for part, item in zip(self._parts, value, strict=True))

    def notable(self) -> list[Any]:
        return list(zip(*(part.notable() for part in self._parts), strict=False)) or [()]

    def draw(self, random: Random) -> Any:
        return tuple(part.draw(random) for part in self._parts)

    def near(self, value: Any, random: Random) -> Any:
        at = random.randrange(len(value) or 1)
        return tuple(self._parts[at].near(item, random) if index == at else item for index, item in enumerate(value))


class Unions(Domain):
    def __init__(self, members: Sequence[Domain]) -> None:
        self._members = members

    def admits(self, value: Any) -> bool:
        return any(member.admits(value) for member in self._members)

    def notable(self) -> list[Any]:
        return [value for member in self._members for value in member.notable()[:8]]

    def draw(self, random: Random) -> Any:
        return random.choice(self._members).draw(random)

    def near(self, value: Any, random: Random) -> Any:
        return next((each.near(value, random) for each in self._members if each.admits(value)), value)


def parameters_of(tree: ast.Module, function: str) -> list[ast.arg]:
    """Return a top-level function's positional parameters."""
    definitions = [node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == function]
    if not definitions:
        raise Unusable(f"it defines no function `{function}` at its top level, which `compare` names.")
    return [*definitions[-1].args.posonlyargs, *definitions[-1].args.args]


def argument_domains(parameters: Sequence[ast.arg], entries: Sequence[Input], constants: Constants) -> list[Domain]:
    """Return a domain for each parameter. An entry for a list or the like says what its items may be."""
    if len(entries) > len(parameters):
        raise Unusable(f"`inputs` has {len(entries)} entries, and the function takes only {len(parameters)}.")
    if entries and entries[-1].repeat:
        entries = [*entries, *[entries[-1]] * (len(parameters) - len(entries))]
    domains = []
    for index, parameter in enumerate(parameters):
        entry = entries[index] if index < len(entries) else None
        if entry and (
            parameter.annotation is None or any(isinstance(each, list | dict) for each in entry.one_of or ())
        ):
            domains.append(domain_of(entry, constants))
        elif parameter.annotation is None:
            raise Unusable(f"the parameter `{parameter.arg}` has no annotation. Annotate it, or give `inputs`.")
        else:
            domains.append(_Annotations(parameter.arg, entry, constants).domain(parameter.annotation, 0))
    return domains


class _Annotations:
    """Reads one parameter's annotation."""

    def __init__(self, name: str, entry: Input | None, constants: Constants) -> None:
        self._name = name
        self._entry = entry
        self._constants = constants

    def domain(self, node: ast.expr, depth: int) -> Domain:
        if depth > MAX_NESTING:
            raise Unusable(f"the annotation of `{self._name}` is nested more than {MAX_NESTING} deep.")
        match node:
            case ast.Constant(value=None):
                return Choices([None])
            case ast.Constant(value=str(text)):
                try:
                    return self.domain(ast.parse(text, mode="eval").body, depth)
                except SyntaxError:
                    pass
            case ast.BinOp(op=ast.BitOr()):
                return Unions([self.domain(node.left, depth), self.domain(node.right, depth)])
            case ast.Subscript(slice=inner):
                parts = inner.elts if isinstance(inner, ast.Tuple) else [inner]
                if domain := self._generic(_last_name(node.value), parts, depth):
                    return domain
        name = _last_name(node)
        if domain := self._scalar(name, depth) or self._generic(name, [], depth):
            return domain
        raise Unusable(
            f"no values can be made for `{self._name}: {ast.unparse(node)}`. Give it a `one_of` entry in `inputs`."
        )

    def _scalar(self, name: str, depth: int) -> Domain | None:
        if self._entry and (self._entry.one_of or name in (("str",) if self._entry.matches else ("int", "float"))):
            return domain_of(self._entry, self._constants) if name in ("int", "float", "str", "bool") else None
        # Far enough to pass every number that the function compares with.
        reach = max([20, *(round(2.5 * each) for each in self._constants.numbers if each <= 10_000)])
        match name:
            case "int":
                return Numbers(-reach // 2 if depth else 0, reach, None, self._constants)
            case "float":
                return Numbers(-reach if depth else 0, reach, 2, self._constants)
            case "str":
                return Texts(_ITEM_TEXT if depth else _TEXT, self._constants)
            case "bool":
                return Choices([False, True])
        return None

    def _generic(self, name: str, parts: list[ast.expr], depth: int) -> Domain | None:
        if name == "literal" and all(isinstance(part, ast.Constant) for part in parts):
            return Choices([ast.literal_eval(part) for part in parts]) if parts else None
        if name in ("optional", "union") and parts:
            members = [self.domain(part, depth) for part in parts]
            return Unions([*members, *[Choices([None])] * (name == "optional")])
        if name not in {*_LISTS, *_SETS, *_DICTS, "tuple"}:
            return None
        is_open = not parts or ast.unparse(parts[-1]) == "..."
        parts = parts or ([ast.Name("str"), _UNKNOWN] if name in _DICTS else [_UNKNOWN])
        inner = [self.domain(part, depth + 1) for part in parts if ast.unparse(part) != "..."]
        if name in _DICTS:
            return Collections(dict, Tuples(inner)) if len(inner) == 2 else None
        if name == "tuple" and not is_open:
            return Tuples(inner)
        return Collections(list if name in _LISTS else set if name in _SETS else tuple, inner[0])


def _last_name(node: ast.expr) -> str:
    return ast.unparse(node).rpartition(".")[2].lower()


def _items_of(collection: Any) -> list[Any]:
    """A set's items are sorted, since the order of text in a set changes from one process to the next."""
    if isinstance(collection, dict):
        return list(collection.items())
    return sorted(collection, key=repr) if isinstance(collection, set) else list(collection)

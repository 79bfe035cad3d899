"""Infers the types of a function's parameters where it has no annotations, and the values of simple ones."""

import ast
import re
from collections.abc import Sequence
from itertools import product
from typing import Any

from playgrade.compare.cases.arguments import parameters_of
from playgrade.compare.cases.batch import Batch, Trace
from playgrade.compare.inference.questions import Inferred, explore, infer_questions
from playgrade.compare.inference.survey import open_survey

# In the order of preference, with values to try.
_SAMPLES: dict[str, list[Any]] = {
    "int": [7, 2, 12],
    "str": ["Hello world", "a", "level"],
    "list[int]": [[4, 9, 2], [1, 2, 2, 3], [7, 3, 5]],
    "list[str]": [["pear", "a", "pear"], ["Fig", "kiwi"], ["level", "b"]],
    "dict[str, int]": [{"a": 2, "level": 5}, {"a": 1}, {"level": 3, "Hello world": 4}],
    "list[list[int]]": [[[1, 2], [3, 4]], [[5, 1], [0, 2]], [[2, 2], [7, 1]]],
}
_SIMPLE = ("int", "float", "str")
_NAMED = {
    "str": r"s|s\d|(.*_)?(str|string|text|word|sentence|name|line|phrase|char|letter)\d?",
    "list[str]": r"(.*_)?(strings|words|names|lines)",
    "dict[str, int]": r"d|d\d|.*(dict|mapping).*",
    "list[int]": r".*(list|lst|arr|seq|data).*|.+s\d?",
}


def typed_parameters(batch: Batch, examples: Sequence[Sequence[Any]], skip: int = 0) -> list[ast.arg]:
    """Return the function's parameters, each after the first `skip` with an annotation, its own or an inferred one."""
    parameters = parameters_of(batch.program.source.tree or ast.Module([], []), batch.function)
    if all(each.annotation for each in parameters[skip:]):
        return parameters
    shown = [list(map(_type_of, example)) for example in examples]
    types = _from_calls(shown, len(parameters)) or _from_calls(_calls_in_play(batch), len(parameters))
    types = types or _by_trial(batch, parameters)
    return [
        each if each.annotation or at < skip else ast.arg(each.arg, ast.parse(types[at], mode="eval").body)
        for at, each in enumerate(parameters)
    ]


def infer_arguments(batch: Batch, examples: Sequence[Sequence[Any]]) -> Inferred:
    """Return an entry for each parameter if all are numbers or text. Otherwise their types say enough."""
    parameters = typed_parameters(batch, examples)
    names = [each.arg for each in parameters]
    types = [ast.unparse(each.annotation) if each.annotation else "" for each in parameters]
    if not all(each in _SIMPLE for each in types):
        return Inferred([], [(name, f"any {each}") for name, each in zip(names, types, strict=True)])
    with open_survey(batch, types) as survey:
        inferred = infer_questions(survey, [list(map(str, example)) for example in examples])
    assumptions = [(name, text) for name, (_, text) in zip(names, inferred.assumptions, strict=False)]
    return Inferred(inferred.inputs, assumptions)


def _calls_in_play(batch: Batch) -> list[list[str]]:
    with open_survey(batch) as survey:
        explore(survey)
    calls = (ast.literal_eval(call) for call, count in survey.calls.items() if call and count)
    return [list(map(_type_of, arguments)) for name, *arguments in calls if name == batch.function]


def _type_of(value: Any) -> str:
    """Write a value's type as an annotation, or as nothing if it cannot be told."""
    base = next((each for each in (bool, int, float, str, list, tuple, set, dict) if isinstance(value, each)), None)
    if base in (None, bool, int, float, str):
        return base.__name__ if base else ""
    items = next(iter(value.items()), ()) if base is dict else sorted(value, key=repr)[:1]
    inner = ", ".join([*map(_type_of, items), *["..."] * (base is tuple)])
    return f"{base.__name__}[{inner}]" if base and items and all(map(_type_of, items)) else ""


def _from_calls(calls: list[list[str]], count: int) -> list[str]:
    return next((types for types in calls if len(types) == count and all(types)), [])


def _by_trial(batch: Batch, parameters: Sequence[ast.arg]) -> list[str]:
    """Return the types that the function takes most readily. Its parameters' names decide between equals."""
    choices = [_choices(each) for each in parameters]
    if len(parameters) <= 3:
        combinations = list(product(*choices))
    else:
        firsts = [each[0] for each in choices]
        combinations = [(*firsts[:at], other, *firsts[at + 1 :]) for at, each in enumerate(choices) for other in each]

    def misfit(types: tuple[str, ...]) -> tuple[int, ...]:
        runs = [[repr(_SAMPLES[each][(row + at) % 3]) for at, each in enumerate(types)] for row in range(3)]
        traces = batch.run(runs)
        wrong = sum(_raises(each, "TypeError|AttributeError") for each in traces)
        rank = sum(some.index(each) for some, each in zip(choices, types, strict=True))
        return wrong, all(_raises(each, "KeyError|IndexError") for each in traces), rank

    return list(min(combinations, key=misfit))


def _raises(trace: Trace, errors: str) -> bool:
    return re.match(f"raises ({errors})", trace.result) is not None


def _choices(parameter: ast.arg) -> list[str]:
    if parameter.annotation and (own := ast.unparse(parameter.annotation).replace("float", "int")) in _SAMPLES:
        return [own]
    named = next((each for each, names in _NAMED.items() if re.fullmatch(names, parameter.arg.lower())), "int")
    return sorted(_SAMPLES, key=lambda each: each != named)

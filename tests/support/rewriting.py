"""Harmless changes to a program, for tests that such a change never costs a mark."""

import ast
import builtins
import random
import re


def rename_variables(source, seed, keep=()):
    """Give every variable and parameter a meaningless name. Functions, classes, imports and `keep` stay."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    names = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    names |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    names -= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    names -= {node.arg for node in nodes if isinstance(node, ast.keyword)}
    names -= {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    names = sorted(name for name in names - {*keep, *dir(builtins), "self"} if not name.startswith("__"))
    chance = random.Random(seed)
    renamed = {name: _made_up_word(chance, 4) + f"_{number}" for number, name in enumerate(names)}
    renamed |= {name: new.upper() for name, new in renamed.items() if name.isupper()}
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = renamed.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = renamed.get(node.arg, node.arg)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [renamed.get(name, name) for name in node.names]
    return ast.unparse(tree)


def scramble_messages(source, seed):
    """Translate what `print` and `input` show into a made-up language, word for word."""
    tree = ast.parse(source)

    def translate(word):
        return _made_up_word(random.Random(f"{seed} {word[0].lower()}"), 3)

    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("print", "input"):
            for text in (text for argument in call.args for text in _shown_texts(argument)):
                text.value = re.sub(r"(?<![%{:.\w])[A-Za-z]{2,}(?![\w}])", translate, text.value)
    return ast.unparse(tree)


def _shown_texts(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    elif isinstance(node, ast.JoinedStr):
        yield from (part for part in node.values if isinstance(part, ast.Constant))
    elif isinstance(node, ast.BinOp):
        yield from (*_shown_texts(node.left), *_shown_texts(node.right))
    elif isinstance(node, ast.IfExp):
        yield from (*_shown_texts(node.body), *_shown_texts(node.orelse))


def _made_up_word(chance, syllables):
    return "".join(chance.choice("bdfgkmpvz") + chance.choice("aeiou") for _ in range(syllables))

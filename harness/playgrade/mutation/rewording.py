"""Harmless changes to a program's words. Numbers, offered answers and all that the code compares stay."""

import ast
import re
from collections.abc import Callable, Iterator

from playgrade.analysis.scopes import module_scope
from playgrade.mutation.changes import Edit, EditableSource, called_name, is_string

READERS = frozenset({"input", "raw_input", "getpass.getpass"})
_SYNONYMS = {
    "enter": "type",
    "type": "enter",
    "input": "enter",
    "please": "kindly",
    "choose": "pick",
    "pick": "choose",
    "select": "choose",
    "chose": "picked",
    "what is": "what's",
    "it is": "it's",
    "you are": "you're",
    "i am": "I'm",
    "shall": "should",
    "try again": "have another go",
    "hello": "hi",
    "welcome to": "this is",
}
_SYNONYM = re.compile(rf"(?<![\w\\'])({'|'.join(_SYNONYMS)})(?![\w'])", re.IGNORECASE)
_LITERAL = re.compile(r"""(?P<open>[a-zA-Z]*(?P<quote>"{3}|'{3}|"|'))(?P<words>.*)(?P=quote)""")
_FIELD = re.compile(r"(\{[^{}]*\})")

Rewrite = Callable[[str], str]


def rewordings(text: EditableSource, *, keep_messages: bool = False) -> Iterator[tuple[str, list[Edit]]]:
    """Yield a summary and the edits for each way of rewording the prompts or the messages."""
    prompts, messages = list(_prompts(text)), list(_messages(text))
    compared = {word.lower() for node in _other_strings(text, {*prompts, *messages}) for word in node.split()}

    def in_other_words(words: str) -> str:
        return _with_synonyms(words, compared)

    yield "prompts with a word in front", _edits(text, prompts, lambda words: _with_lead_in(words, compared))
    yield "prompts in other words", _edits(text, prompts, lambda words: _with_arrow(in_other_words(words)))
    if not keep_messages:
        yield (
            "messages in other words",
            _edits(text, messages, lambda words: _with_other_punctuation(in_other_words(words))),
        )


def _prompts(text: EditableSource) -> Iterator[ast.expr]:
    """What is passed to `input` under any name, or to a function that passes its first parameter on to it."""
    scopes = list(module_scope(text.source).walk())
    calls = [(scope, node) for scope in scopes for node in scope.nodes if isinstance(node, ast.Call) and node.args]
    reads = [(scope, call) for scope, call in calls if scope.resolve(call.func) & READERS]
    askers = {
        scope.node.name
        for scope, call in reads
        if isinstance(scope.node, ast.FunctionDef) and scope.node.args.args
        if ast.unparse(call.args[0]) == scope.node.args.args[0].arg
    }
    for call in [*(call for _, call in reads), *(call for _, call in calls if called_name(call) in askers)]:
        yield from _literal(call.args[0])


def _messages(text: EditableSource) -> Iterator[ast.expr]:
    for node in ast.walk(text.tree):
        if isinstance(node, ast.Call) and called_name(node) == "print" and len(node.args) == 1:
            yield from _literal(node.args[0])


def _literal(node: ast.expr) -> Iterator[ast.expr]:
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "format":
        node = node.func.value
    if is_string(node):
        yield node


def _other_strings(text: EditableSource, reworded: set[ast.expr]) -> Iterator[str]:
    """Yield the single words that are neither prompt nor message.

    They may be answers, which a prompt must go on offering.
    """
    for node in ast.walk(text.tree):
        is_word = isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.isalpha()
        if is_word and reworded.isdisjoint([node, *text.ancestors(node)]):
            yield ast.literal_eval(ast.unparse(node))


def _edits(text: EditableSource, literals: list[ast.expr], rewrite: Rewrite) -> list[Edit]:
    edits = []
    for node in literals:
        if text.has_true_position(node) and (match := _LITERAL.fullmatch(text.of(node))):
            edit = text.swap(node, match["open"] + rewrite(match["words"]) + match["quote"])
            if edit.text != match[0] and text.keeps_layout([edit]) and text.edited([edit]).tree:
                edits.append(edit)
    return edits


def _with_lead_in(words: str, keep: set[str]) -> str:
    breaks, rest = re.findall(r"^((?:\\n|\s)*)(.*)", words)[0]
    if first := re.match(r"[A-Z][a-z]+", rest):
        return f"{breaks}Now, {rest if first[0].lower() in keep else rest[0].lower() + rest[1:]}"
    return f"{breaks}Now: {rest}" if rest.startswith("{") else words


def _with_synonyms(words: str, keep: set[str]) -> str:
    def other(match: re.Match[str]) -> str:
        new = _SYNONYMS[match[0].lower()]
        # "Press Enter" names a key, and "the type" is no verb.
        is_noun = re.search(r"(?i)\b(press|hit|the|an?|your|invalid|bad|wrong) $", match.string[: match.start()])
        if is_noun or match[0].lower() in keep:
            return match[0]
        return new[0].upper() + new[1:] if match[0][0].isupper() else new

    return "".join(part if _FIELD.fullmatch(part) else _SYNONYM.sub(other, part) for part in _FIELD.split(words))


def _with_arrow(words: str) -> str:
    return re.sub(r"(:|(?<=[?)])) ?$", " > ", words, count=1)


def _with_other_punctuation(words: str) -> str:
    return re.sub(r"(?<=[a-zA-Z])[.!]$", lambda stop: "!" if stop[0] == "." else ".", words)

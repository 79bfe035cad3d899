"""Source text as lines of coloured pieces. The page shows each piece as text, never as markup."""

from collections.abc import Container

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, Keyword, Name, Number, Operator, String
from pygments.util import ClassNotFound

from playgrade.review.masking import Mask
from playgrade.text.display import printable

Line = list[tuple[str, str]]  # each piece's colour and text

MAX_HIGHLIGHTED_LENGTH = 100_000  # characters; more takes the lexer over a second
MAX_CONTEXT_LENGTH = 30
COLOURS: tuple[tuple[Container[object], str], ...] = (
    (Comment, "remark"),
    (String, "string"),
    (Number, "number"),
    (Keyword, "keyword"),
    (Operator.Word, "keyword"),
    (Name.Function, "definition"),
    (Name.Class, "definition"),
    (Name.Builtin, "builtin"),
    (Name.Exception, "builtin"),
    (Name.Tag, "keyword"),
)


def highlight(text: str, file_name: str, mask: Mask) -> list[Line]:
    lexer = _lexer_for(file_name) if len(text) <= MAX_HIGHLIGHTED_LENGTH else None
    is_program = lexer is not None and lexer.name == "Python"
    lines: list[Line] = [[]]
    before = ""
    for colour, piece in _pieces(text, lexer) if lexer else [("words", text)]:
        is_words = not is_program or colour in ("remark", "string", "number")
        first, *rest = printable(mask.text(piece, after=before) if is_words else mask.code(piece)).split("\n")
        before = piece[-MAX_CONTEXT_LENGTH:] if colour == "" else ""
        lines[-1].append((colour, first))
        lines += [[(colour, part)] for part in rest]
    return lines[: text.removesuffix("\n").count("\n") + 1]


def _pieces(text: str, lexer: Lexer) -> list[tuple[str, str]]:
    pieces: list[tuple[str, list[str]]] = []
    for _, kind, piece in lexer.get_tokens_unprocessed(text + "\n"):
        colour = next((name for family, name in COLOURS if kind in family), "")
        if pieces and pieces[-1][0] == colour:
            pieces[-1][1].append(piece)
        else:
            pieces.append((colour, [piece]))
    return [(colour, "".join(parts)) for colour, parts in pieces]


def _lexer_for(file_name: str) -> Lexer | None:
    name = file_name.lower()
    if name.endswith((".py", ".py.txt", ".ipynb")):
        return get_lexer_by_name("python")
    try:
        return None if name.endswith(".txt") else get_lexer_for_filename(name)
    except ClassNotFound:
        return None

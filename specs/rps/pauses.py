"""Knows the questions that only hold up a round: a pause, or "are you sure?"."""

import ast

from playgrade.play import Program, Session, clauses, known_answers, likely_answers, once_per_program, read_question

from .announcements import read_announcement
from .words import WORDS, lists_the_moves

MAX_ANSWERS = 3


def answer_that_resumes(program: Program, session: Session) -> str | None:
    """None where the question is a real one."""
    if is_a_pause(program, session):
        return ""
    question = read_question(session.last)
    is_early = not read_announcement(clauses(session.last.said)).claims
    # "Make sure you spell it right" asks for the move again.
    asks_to_confirm = WORDS.says("confirm", question.text) and not WORDS.says("complaint", session.last.reply)
    if is_early and asks_to_confirm and not WORDS.says("over", question.text):
        return None if lists_the_moves(question.text) else next(iter(likely_answers(program, session)), "y")
    return None


def is_a_pause(program: Program, session: Session) -> bool:
    if not session.prompt:
        return False
    question, words = read_question(session.last), session.prompt.text
    is_unheard = session.prompt.site[:2] in _unheard(program)
    if question.is_pause and not lists_the_moves(question.text):
        return is_unheard or not _enter_leaves(program, session)
    # To ask again after a bad word, and drop the answer, is a fault and no pause.
    asks_again = WORDS.says("complaint", words) or WORDS.says("retry", words)
    return is_unheard and not asks_again


def _enter_leaves(program: Program, session: Session) -> bool:
    """As at "Type y and press Enter to go on"."""

    def ends(answer: str) -> bool:
        return program.replay(session, [*session.typed, answer]).ending is not None

    return ends("") and not all(map(ends, known_answers(program, session)[:MAX_ANSWERS]))


def is_input(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in ("input", "raw_input")


@once_per_program
def _unheard(program: Program) -> set[tuple[str, int]]:
    """The file and line of each `input` whose answer is never looked at."""
    places = set()
    for file, source in program.sources.items():
        nodes = list(ast.walk(source.tree)) if source.tree else []
        read = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
        for node in nodes:
            if isinstance(node, ast.Expr | ast.Assign) and is_input(node.value):
                targets = node.targets if isinstance(node, ast.Assign) else []
                if all(isinstance(each, ast.Name) and each.id not in read for each in targets):
                    places.add((file, node.value.lineno))
    return places

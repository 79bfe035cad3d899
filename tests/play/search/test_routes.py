from playgrade.play import NAME, find_routes
from support import program_of

MENU = """
    input("What is your name? ")
    while True:
        choice = input("1. Rules\\n2. Small board\\n3. Large board\\n4. Quit\\nChoose: ")
        if choice == "4":
            break
        if choice in ("2", "3"):
            input("Your move: ")
"""


def at_move(session):
    return session.last.reply.endswith("Your move: ")


def routes(source, **options):
    with program_of(source) as program:
        return [session.typed for session in find_routes(program, at_move, **options)]


def test_it_passes_a_name_and_finds_each_way_through_a_menu():
    assert routes(MENU)[:2] == [(NAME, "2"), (NAME, "3")]


def test_it_starts_from_the_lines_given():
    assert routes(MENU, start=["Bo"]) == [("Bo", "2"), ("Bo", "3")]


def test_it_keeps_to_its_budgets():
    assert routes(MENU, most_runs=2) == []
    assert routes(MENU, most_lines=1) == []


def test_a_question_that_comes_back_is_not_followed():
    assert routes(MENU, answers=lambda program, session: ["1", "2"]) == [("1", "2"), ("2", "2")]


def test_one_line_may_read_the_answers_to_several_questions():
    source = """
        def read():
            return input("> ")
        print("What is your name?")
        read()
        print("Which town are you from?")
        read()
        input("Your move: ")
    """
    assert routes(source, answers=lambda program, session: ["x"]) == [("x", "x")]


def test_a_program_that_ends_has_no_route():
    assert routes("input('Ready? ')") == []

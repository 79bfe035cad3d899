from playgrade.play import explore
from support import program_of

DEEP = """
    for word in range(1):
        if input("left or right? ") != "left": break
        if input("1) up 2) down ") != "2": break
        if input("Password: ") != "open sesame": break
        if int(input("Floor, 1 to 5: ")) != 5: break
        raise KeyError
"""


def test_it_finds_a_crash_behind_several_questions():
    with program_of(DEEP) as program:
        found = explore(program)
        assert found.broken()[0].typed == ("left", "2", "open sesame", "5")
        assert found.finished
        assert ("main.py", 6) in found.lines


def test_the_same_program_is_explored_the_same_way():
    with program_of(DEEP) as program:
        assert [run.typed for run in explore(program).runs] == [run.typed for run in explore(program).runs]


def test_it_guesses_a_secret_that_was_drawn_before_the_question():
    source = """
        import random
        secret = random.randint(1, 10000)
        while int(input("Well? ")) != secret: pass
    """
    with program_of(source) as program:
        assert explore(program).finished


def test_an_unoffered_answer_may_end_the_program_but_is_not_held_against_it():
    source = """
        while (key := int(input("1 or 2? "))) in (1, 2): pass
        assert key == 3
    """
    with program_of(source) as program:
        found = explore(program)
        assert found.finished[0].typed[-1] == "3"
        assert found.broken("unoffered")
        assert not found.broken()


def test_letters_are_not_held_against_a_question_that_turns_out_to_be_numeric():
    with program_of('said = [input("Well? ")]\nprint([int(each) for each in said])') as program:
        found = explore(program)
        assert found.finished
        assert not found.broken()


def test_it_gives_up_on_a_program_that_keeps_hanging():
    with program_of("input()\nwhile True: pass", seconds=0.05) as program:
        found = explore(program)
        assert (len(found.runs), found.was_cut_short) == (4, True)


def test_after_a_hang_it_tries_the_other_ways_first():
    source = """
        if input("a or b? ") == "a":
            input("1, 2, 3, 4 or 5? ") in "12345"
            while True: pass
    """
    with program_of(source, seconds=0.05) as program:
        assert explore(program).finished


def test_a_failing_dialogue_is_shortened():
    source = 'while True:\n    assert input("stay or go? ") != "go"'
    with program_of(source) as program:
        assert explore(program).shortest(program.play(["stay", "stay", "go"])).typed == ("go",)

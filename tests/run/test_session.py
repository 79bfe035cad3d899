import os
import resource

import pytest

from playgrade.play import Decided
from support import needs_python2, program_of

BOTH = ["3", pytest.param("2.7", marks=needs_python2)]


@pytest.mark.parametrize(
    "read",
    [
        "input('> ')",
        "sys.stdin.readline().strip()",
        "next(iter(sys.stdin)).strip()",
        "sys.stdin.buffer.readline().decode().strip()",
        "getpass.getpass('> ')",
    ],
)
def test_every_way_of_reading_is_a_wait(read):
    with program_of(f"import sys, getpass\nline = {read}\nprint('got', line)") as program:
        session = program.start()
        assert session.prompt.site == ("main.py", 2, "<module>")
        assert session.send("é").reply == "got é\n"
        assert session.ending.how == "exited"


def test_the_echo_is_not_output():
    with program_of("input('> ')") as program:
        assert program.play(["42"]).output == "> "


def test_a_long_line_arrives_whole():
    with program_of("print(len(input()))") as program:
        assert program.play(["x" * 100_000]).output == "100000\n"


def test_real_delays_before_prompts_change_nothing():
    source = """
        import os, select
        for turn in range(3):
            print("turn", turn)
            select.select([], [], [], os.urandom(1)[0] / 20000)
            input("> ")
    """
    with program_of(source) as program:
        assert len({program.play("abc").transcript() for _ in range(4)}) == 1


def test_colours_line_ends_and_bad_bytes_are_cleaned():
    source = r"""
        import sys
        print("\x1b[31mred\x1b[0m\r")
        print("to stderr", file=sys.stderr, flush=True)
        sys.stdout.buffer.write(b"\xff\n")
    """
    with program_of(source) as program:
        assert program.start().output == "red\nto stderr\n\ufffd\n"


def test_the_stack_tells_two_uses_of_one_prompt_apart():
    with program_of("def ask():\n    return input()\nask()\nask()") as program:
        first, second = (turn.prompt for turn in program.play([""]).turns)
        assert first.site == second.site
        assert [first.stack[0].line, second.stack[0].line] == [3, 4]


@pytest.mark.parametrize("python", BOTH)
@pytest.mark.parametrize(
    ("source", "how", "words"),
    [
        ("x = 0\nwhile True:\n    x += 1", "too-slow", "loops forever or is too slow at line 2"),
        ("while True:\n    try:\n        while 1: pass\n    except: pass", "too-slow", "0.2 seconds"),
        ("while True:\n    print('again' * 50)", "flooded", "prints without end"),
        ("x = []\nwhile True:\n    x.append(' ' * 10**7 + str(len(x)))", "out-of-memory", "ran out of memory"),
        ("x = 1\nx / 0", "crashed", "crashed at line 2 of main.py with ZeroDivisionError"),
        ("def f():\n    f()\nf()", "crashed", "maximum recursion depth"),
        ("import sys\nsys.exit(3)", "exited", "exit status 3"),
        ("import os\nos._exit(4)", "exited", "exit status 4"),
        ("import os\nos.abort()", "killed", "stopped by the system"),
    ],
)
def test_endings_are_told_apart(source, how, words, python):
    seconds = 0.2 if how == "too-slow" else 5
    with program_of(source, python=[python], seconds=seconds, memory_mb=64) as program:
        ending = program.start().ending
    assert ending.how == how
    assert words in ending.description


def test_a_program_that_waits_for_something_else_is_stopped():
    with program_of("import threading\nprint('hm', flush=True)\nthreading.Event().wait()", seconds=0.1) as program:
        session = program.start()
    assert (session.ending.how, session.output) == ("stalled", "hm\n")


def test_running_out_of_input_is_not_a_crash_even_under_a_bare_except():
    with program_of("while True:\n    try: int(input())\n    except: pass") as program:
        session = program.play(["x"])
    assert not session.broke
    assert session.transcript().ending == "is still waiting for input"


def test_sleeping_clearing_and_watching_the_clock_are_free():
    source = """
        import os, time, datetime
        from IPython.display import clear_output
        began = time.time()
        time.sleep(3600); os.system("cls"); os.system("clear"); clear_output(wait=True)
        while time.time() < began + 3605: pass
        print(round(time.time() - began), datetime.datetime.now().year)
    """
    with program_of(source) as program:
        assert program.start().output == "3605 2023\n"


def test_each_run_gets_a_fresh_copy_with_helpers_and_data():
    source = "from string import WORD\nprint(WORD, open('data/n.txt').read())\nopen('data/n.txt', 'w').write('2')"
    with program_of(source, files={"string.py": "WORD = 'own'", "data/n.txt": "1"}) as program:
        assert [program.start().output for _ in range(2)] == ["own 1\n"] * 2


def test_sets_keep_their_order_between_runs_and_machines():
    with program_of("print(hash('playgrade') == hash('playgrade'), __import__('sys').flags.hash_randomization)") as p:
        assert p.start().output == "True 0\n"


@pytest.mark.parametrize(("module", "words"), [("not_a_library", "`not_a_library`"), ("tkinter", "opens a window")])
def test_what_this_machine_lacks_goes_to_a_person(module, words):
    with program_of(f"import {module}\n{module}.Tk()") as program, pytest.raises(Decided) as caught:
        program.start()
    assert caught.value.verdict.status == "review"
    assert words in caught.value.verdict.message


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import locale\nlocale.setlocale(locale.LC_ALL, 'xx_XX')", "locale"),
        ("import locale\nlocale.setlocale(locale.LC_ALL, '')\nprint(locale.currency(118))", "locale"),
        ("print(open(0).readline())", "keyboard"),
    ],
)
def test_what_would_work_on_the_students_own_computer_goes_to_a_person(source, words):
    with program_of(source, seconds=0.5) as program, pytest.raises(Decided) as caught:
        program.start()
    assert (caught.value.verdict.status, words in caught.value.verdict.message) == ("review", True)


def test_lines_calls_and_variables_can_be_observed():
    source = """
        total = 1
        def double(n):
            note = "hi"
            input()
            return 2 * n
        if total:
            total = double(4)
        else:
            total = 0
    """
    with program_of(source) as program:
        waiting, ended = program.play([""], observe=["calls", "variables"]).turns
    assert {line for _, line in waiting.lines} == {1, 2, 3, 4, 6, 7}
    assert waiting.locals == {"double": {"n": 4, "note": "hi"}}
    assert [(call.function, call.arguments, call.returned, call.caller.line) for call in ended.calls] == [
        ("double", (4,), 8, 7)
    ]
    assert ended.globals == {"total": 8}


@pytest.mark.parametrize("python", ["3", pytest.param("2.7", marks=needs_python2)])
def test_lines_are_traced_after_a_question_or_a_draw_and_inside_what_is_drawn_from(python):
    source = """
        import random, sys
        class Deck(object):
            def __len__(self):
                return 3
        try:
            random.choice([])
        except IndexError:
            sys.stdin.readline()
        random.randint(1, 6)
        random.choice(Deck())
    """
    with program_of(source, python=[python]) as program:
        waiting, ended = program.play([""], observe=["lines"]).turns
    assert ("main.py", 8) in waiting.lines
    assert {line for _, line in ended.lines} == {4, 9, 10}


def test_a_player_that_changes_a_turns_values_changes_no_other_runs():
    with program_of("hand = [1]\nopen('saved', 'w').close()\ninput()") as program:
        for _ in range(2):
            with program.start(observe=["variables", "files"]) as session:
                assert (session.last.globals["hand"].pop(), session.last.files.pop("saved")) == (1, b"")


def test_the_innermost_call_of_a_function_gives_its_variables():
    with program_of("def ask(depth):\n    ask(depth + 1) if depth < 3 else input()\nask(1)") as program:
        assert program.play([], observe=["variables"]).last.locals == {"ask": {"depth": 3}}


def test_many_open_files_are_no_obstacle_and_none_leak():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2048)), hard))
    held = [os.open(os.devnull, os.O_RDONLY) for _ in range(1100)]
    try:
        with program_of("print(input())") as program:
            before = len(os.listdir("/dev/fd"))
            assert {program.play(["x"]).output for _ in range(20)} == {"x\n"}
            assert len(os.listdir("/dev/fd")) == before
    finally:
        for descriptor in held:
            os.close(descriptor)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def test_a_notebooks_tools_can_be_imported_and_only_using_them_needs_a_person():
    source = """
        from IPython.core.displayhook import DisplayHook
        from google.colab import drive
        input()
        drive.mount("/content")
    """
    with program_of(source) as program:
        session = program.start()
        with pytest.raises(Decided) as caught:
            session.send("")
    assert "`google.colab.drive.mount`" in caught.value.verdict.message

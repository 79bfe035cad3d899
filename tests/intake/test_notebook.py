import json

import pytest

from playgrade.intake.notebook import DamagedNotebook, read_notebook
from playgrade.intake.prepare import prepare
from playgrade.intake.submission import Submission
from playgrade.rubric.model import Rubric


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True), "outputs": []} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Title"}, *code]}).encode()


def prepared(*cells):
    return prepare(Submission("ada", "ada", {"x.ipynb": notebook(*cells)}), Rubric(1, ["x.ipynb"]))


@pytest.mark.parametrize(
    ("cell", "script"),
    [
        ("!pip install x\nx = 1", "pass\nx = 1"),
        ("if x:\n    !!ls\n    %cd it's\ny = 1 % 2", "if x:\n    pass\n    pass\ny = 1 % 2"),
        ("!echo a \\\n  b\nx = 1", "pass\n\nx = 1"),
        ("pip install x", "pass"),
        ("len?\nos.path??\n?len", "pass\npass\npass"),
        ("files = !ls\nhere = %pwd", "files = []\nhere = None"),
        ("%time play()\nx = %time play()", "play()\nx = play()"),
        ("%%time\nplay()", "\nplay()"),
        ("\n%%capture out\n!ls\nplay()", "\n\npass\nplay()"),
        ("%%bash\necho 'hi", "\n"),
        ("%%writefile a.py\nplay()", "\n"),
        ("  if x:\n      y()\n  z()", "if x:\n    y()\nz()"),
        (">>> if x:\n...     y()", "if x:\n    y()"),
        ("In [1]: x = 1", "x = 1"),
        ("x = 1\r\n!ls\r\n", "x = 1\npass"),
        ("x = 1  # it's (open\n!ls", "x = 1  # it's (open\npass"),
        ('x = """a\\""""\n!ls', 'x = """a\\""""\npass'),
    ],
)
def test_ipython_becomes_python_line_for_line(cell, script):
    assert read_notebook(notebook(cell)).script == script + "\n"


@pytest.mark.parametrize(
    "cell",
    [
        'x = """\n%d cards\n!wow\nwhy?\npip install x\n"""',
        "x = ('%d'\n     % 3)",
        "x = 7 \\\n    % 3",
        "if (a\n    != b): pass",
        "x = 1  # why?",
        "x = 'a\\\n!b'",
        "cat = 1\ncat -= 1\nls = [cat]\ncat if ls else pip",
        "x %= 2",
        "def f():\n    '''\n    >>> f()\n    '''\n    ...",
        "from IPython.display import clear_output",
    ],
)
def test_python_that_looks_like_ipython_is_left_alone(cell):
    assert read_notebook(notebook(cell)).script == cell + "\n"


def test_lines_are_placed_by_cell():
    hand_in = prepared("%%time\na = 1\n", "", "!ls\nb = 2")
    source = hand_in.sources["x.ipynb"]
    assert hand_in.folder["x.ipynb"] == source.text.encode()
    assert [source.place(source.lines.index(line) + 1) for line in ("a = 1", "b = 2")] == [
        "cell 1, line 2",
        "cell 3, line 2",
    ]


def test_written_files_are_there_to_import():
    hand_in = prepared(
        "%%writefile deck.py\na = 1", "%%writefile -a deck.py\nb = 2", "%%writefile ../x\n", "import deck"
    )
    assert hand_in.sources["deck.py"].text == "a = 1\nb = 2\n"
    assert set(hand_in.folder) == {"x.ipynb", "deck.py"}


@pytest.mark.parametrize("runner", ["%run game.py", "!python3 game.py"])
def test_a_written_file_that_the_notebook_runs_is_its_program(runner):
    assert read_notebook(notebook("%%writefile game.py\nplay()", runner)).script == "\nplay()\n\npass\n"


def test_a_future_import_in_a_later_cell_still_compiles():
    source = prepared("x = 1", "from __future__ import annotations\ndef f(a: Later): pass").sources["x.ipynb"]
    exec(compile(source.text, "x.ipynb", "exec", dont_inherit=True), {})
    assert source.place(source.lines.index("def f(a: Later): pass") + 1) == "cell 2, line 2"


@pytest.mark.parametrize(
    "document",
    [
        {"cells": [{"cell_type": "code", "source": "x = 'é'"}]},
        {"worksheets": [{"cells": [{"cell_type": "code", "input": ["x = ", "'é'"]}]}]},
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_form_of_notebook_is_read(document, encoding):
    assert read_notebook(json.dumps(document, ensure_ascii=False).encode(encoding)).script == "x = 'é'\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"<!DOCTYPE html>", "web page"),
        (b'{"cells": [', "cut short"),
        (b"[" * 200_000, "damaged"),
        (notebook("#" * 3_000_000), "more than 2 MB of code"),
        (b'{"cells": [{"source": "x = 1"}]}', "neither code nor text"),
        (notebook("\n" * 100_001), "100,000 lines"),
        (b'{"cells": 3}', "no list of cells"),
        (b'{"cells": [{"cell_type": "code", "source": [1]}]}', "does not hold text"),
    ],
    ids=range(9),
)
def test_damage_is_named(data, cause):
    with pytest.raises(DamagedNotebook, match=cause):
        read_notebook(data)

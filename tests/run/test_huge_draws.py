import pytest

from playgrade.run.draws import Draw
from playgrade.run.messages import DrawReport, Garbled


def draw(size, step):
    return Draw(DrawReport(0, "randrange", "pick", size - 1, [], size=size, step=step), 0)


def test_a_draw_that_no_report_could_print_is_garbled():
    with pytest.raises(Garbled):
        draw(10**4000, 10**4000)


def test_a_huge_draw_that_a_program_could_make_is_shown_briefly():
    shown = repr(draw(10**4000, 1))
    assert shown.startswith("randrange from 0 to 999") and len(shown) < 150

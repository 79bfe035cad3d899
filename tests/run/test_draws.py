import random

import pytest

from playgrade.errors import UsageError
from playgrade.play import Instance, rig_values
from playgrade.run.draws import LimitedRig
from playgrade.run.run_spec import RunSpec
from support import needs_python2, program_of


@pytest.mark.parametrize("python", ["3", pytest.param("2.7", marks=needs_python2)])
@pytest.mark.parametrize(
    "draw",
    [
        "random.randint(1, 100)",
        "roll(1, 100)",
        "random.randrange(100)",
        "random.randrange(1, 100, 2)",
        "random.choice(range(100))",
        "random.choice([5, 37, 80])",
        "random.sample(range(100), 2)[0]",
        "random.Random().randint(1, 100)",
        "random.SystemRandom().randint(1, 100)",
        "int(random.uniform(1, 100))",
        "random.getrandbits(8)",
    ],
)
def test_every_way_of_drawing_can_be_rigged(draw, python):
    with program_of(f"import random\nfrom random import randint as roll\nprint({draw})", python=[python]) as program:
        assert program.start(rig=rig_values([37])).output == "37\n"


@pytest.mark.parametrize("draw", ["secrets.randbelow(50)", "random.choices([1, 2, 37], [1, 0, 1])[0]"])
def test_python3_ways_of_drawing_can_be_rigged(draw):
    with program_of(f"import random, secrets\nprint({draw})") as program:
        assert program.start(rig=rig_values([37])).output == "37\n"


def test_past_a_limited_rig_the_draws_are_the_seeds_and_are_still_reported():
    with program_of("import random\nprint([random.randint(1, 999) for _ in range(4)])") as program:
        natural = [draw.result for draw in program.start().draws]
        session = program.start(rig=LimitedRig(lambda draw: 7, limit=2))
        assert [draw.result for draw in session.draws] == [7, 7, *natural[2:]]
        assert session.output == program.replay(session).output == f"{[7, 7, *natural[2:]]}\n"


def test_many_draws_from_a_long_list_in_one_turn_are_all_reported():
    source = "import random\nwords = ['%0200d' % n for n in range(100)]\nfor _ in range(950): random.choice(words)"
    with program_of(source, seconds=20) as program:
        session = program.start()
    assert session.ending.normal
    assert [draw.index for draw in session.last.draws] == list(range(950))


def test_rigging_a_draw_leaves_the_same_draw_of_another_run_alone():
    with program_of("import random\nrandom.randint(1, 999)") as program:
        before, rigged, after = (program.start(rig=rig_values(values)) for values in ([], [7], []))
    assert before.draws[0].result == after.draws[0].result != rigged.draws[0].result == 7


def test_a_value_waits_for_a_draw_that_could_give_it():
    source = "from random import *\nchoice('ab'); random(); shuffle([7, 8])\nprint(randint(1, 9), choice(['x', 'y']))"
    with program_of(source) as program:
        assert program.start(rig=rig_values([7, "y"])).output == "7 y\n"


def test_a_program_that_redraws_is_not_hung_by_its_rig():
    source = "from random import randint\na = b = randint(1, 6)\nwhile a == b:\n    b = randint(1, 6)\nprint(a)"
    with program_of(source) as program:
        assert program.start(rig=rig_values([3, 3, 3])).output == "3\n"


def test_the_seed_fixes_the_other_draws():
    with program_of("import random\nrandom.seed()\nprint(random.random())") as program:
        first, again, other = (program.start(seed=seed).output for seed in (1, 1, 2))
    assert first == again != other


def test_a_program_that_seeds_itself_gets_pythons_own_sequence():
    draws = "[r.randint(1, 99), r.choice('abcdef'), r.sample(range(30), 4), r.shuffle(x), x, r.choices('abc', k=3)]"
    with program_of(f"import random as r\nr.seed(5)\nx = list(range(9))\nprint({draws})") as program:
        assert program.start().output == f"{eval(draws, {'r': random.Random(5), 'x': list(range(9))})}\n"


def test_a_shuffle_of_objects_can_be_stacked_and_replayed():
    source = """
        import random
        class Tile:
            def __init__(self, n): self.n = n
        tiles = [Tile(n) for n in range(8)]
        random.shuffle(tiles)
        print(*(tile.n for tile in tiles))
    """
    with program_of(source) as program:
        session = program.start(rig=lambda draw: draw.population[::-1])
        assert session.draws[0].population[0] == Instance("Tile", (("n", 0),))
        assert session.output == program.replay(session).output == "7 6 5 4 3 2 1 0\n"


def test_a_rig_cannot_give_what_the_draw_could_not():
    with program_of("import random\nrandom.randint(1, 6)") as program, pytest.raises(ValueError, match="cannot give"):
        program.start(rig=lambda draw: 7)


def test_a_game_survives_its_trip_through_the_command_line():
    game = RunSpec("main.py", ("é", ""), {0: 3, 2: [1, 0], 5: 0.25}, seed=4)
    assert RunSpec.decode(game.encode()) == game
    with pytest.raises(UsageError, match="cut short"):
        RunSpec.decode(game.encode()[:-6])


def test_a_drawn_position_comes_with_the_list_that_it_may_index():
    source = """
        import random
        class Bag:
            spare = [1, 2]
            def __init__(self): self.tiles = list("abcde")
            def take(self): return self.tiles.pop(random.randrange(len(self.tiles)))
        Bag().take()
    """
    with program_of(source) as program:
        session = program.start(observe=["variables"])
    assert session.draws[0].indexed == (tuple("abcde"),)
    assert session.last.globals["Bag"] == Instance("Bag", (("spare", [1, 2]),))

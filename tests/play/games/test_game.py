"""The shared parts of playing, on a game that no built-in rubric has."""

import pytest

from playgrade.play import GAME_WORDS, JUNK, NAME, ChoiceGame, Vocabulary, find_routes, review, stopped_by, why_no_game
from support import program_of, with_edits

COIN = """\
import random
name = input("Name: ")
while True:
    for _ in range(2):
        call = input("2 for heads, 1 for tails: ")
        while call not in ("1", "2"):
            call = input("That is invalid. Heads or tails? ")
        if input("Are you sure? (y/n) ") != "y":
            continue
        print(random.choice(["Up it goes.", "Here we go."]))
        toss = random.randint(1, 2)
        input("Press Enter")
        print("You win!" if toss == int(call) else "You lose.")
    if input("Play again? (y/n) ") != "y":
        if input("Really quit? (y/n) ") == "y":
            break
print("Bye")
"""


class Coin(ChoiceGame):
    vocabulary = Vocabulary(GAME_WORDS.extended({"heads": ["heads"], "tails": ["tails"]}), ("heads", "tails"))


@pytest.fixture
def game():
    with program_of(COIN) as program:
        yield Coin.find(program)


def test_it_learns_the_keys_and_the_draw_that_matters(game):
    assert game.route == (NAME,)
    assert game.keys == {"heads": "2", "tails": "1"}
    assert game.deciding_draw.function == "randint"
    rigs = (game.dice_showing(face, game.deciding_draw) for face in (0, 1))
    assert [game.first_reply("1", rig).announcement.result for rig in rigs] == ["win", "loss"]


def test_play_stops_where_the_game_ends_and_go_on_starts_another(game):
    replies = game.play(game.start(game.dice), ["1"] * 5)
    assert [(reply.goes_on, reply.is_last) for reply in replies] == [(True, False), (False, True)]
    with game.start() as session:
        for _ in range(3):
            assert game.go_on(game.move(session, "1").session)
    assert session.output.count("Play again?") == 1


def test_a_question_in_other_words_still_takes_a_move(game):
    with game.start() as session:
        assert stopped_by(game.move(session, JUNK).session, JUNK) is None
        assert not game.is_move(session.last)
        assert game.wants_move(session)


def test_each_reply_has_its_result_for_news_and_nonsense_is_refused(game):
    assert [column.news for column in game.columns] == [
        {"heads": ["You lose."], "tails": ["You win!"]},
        {"heads": ["You win!"], "tails": ["You lose."]},
    ]
    assert game.judge_nonsense(game.start()) is None


def test_the_way_out_leads_through_a_confirmation(game):
    over = game.play(game.start(), ["1", "1"])[-1].session
    assert game.way_out(over).typed[-2:] == ("n", "y")
    assert game.way_out(over, further_questions=0) is None


@pytest.mark.parametrize(("seed", "is_fixed"), [("random.seed(4)", True), ("random.seed()", False)])
def test_a_fixed_seed_is_noticed(seed, is_fixed):
    edits = {
        "name = ": f"{seed}; name = ",
        '        if input("Are you sure? (y/n) ") != "y":\n            continue\n': "",
    }
    with program_of(with_edits(COIN, edits)) as program:
        game = Coin(program, program.play([NAME]))
        assert game.is_seed_fixed("1", game.deciding_draw) == is_fixed


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("print('Hello')", "fail"),
        ("print(undefined)", "fail"),
        ("name = input('Name: ')\n[][0]", "fail"),
        ("row, column = input('Where? ').split()", "review"),
        ("open('words.txt')", "review"),
        ("import time\ntime.clock()", "review"),
        ("while True: input('? ')", "review"),
    ],
)
def test_only_a_fault_that_no_answer_caused_fails_a_program_without_a_game(source, status):
    runs = []
    with program_of(source) as program:
        assert list(find_routes(program, runs.append)) == []
        assert why_no_game(program, runs, review("No game was found.")).status == status

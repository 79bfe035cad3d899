import pytest

from playgrade.play import find_secrets
from support import program_of

WORDS = "words = ['Apple', 'Sky', 'Level', 'Noon', 'Zebra']\n"


@pytest.mark.parametrize(
    ("form", "drawing"),
    [
        ("word", WORDS + "s = random.choice(words).upper()"),
        ("word", WORDS + "s = list(words[random.randint(0, 4)])"),
        ("word", WORDS + "random.shuffle(words)\ns = words.pop()"),
        ("number", "tries = 7\ns = random.randrange(100) + 1"),
        ("number", "s = [random.randint(0, 9) for _ in range(4)]"),
        ("number", "s = ''.join(random.sample('0123456789', 4))"),
    ],
)
def test_the_secret_is_found_however_it_was_drawn(form, drawing):
    shown = "print(''.join(map(str, s)) if isinstance(s, list) else s)"
    with program_of(f"import random\n{drawing}\ninput()\n{shown}") as program:
        likeliest = find_secrets(program, [], form, seeds=range(4))[0]
        assert likeliest == {seed: program.play([""], seed=seed).output.strip().lower() for seed in range(4)}
        assert len(set(likeliest.values())) > 1

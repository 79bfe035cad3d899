"""Plays hangman with the student's own words."""

from collections.abc import Iterator
from string import ascii_lowercase

from playgrade import play
from playgrade.play import Program, Reply, Verdict, failed, review, worst

FEWEST_LIVES, MOST_LIVES = 5, 12
SEEDS = range(32)  # enough to meet most words of a short list
FEW = 4  # words for the checks that play several games with each
WORDS = play.GAME_WORDS.extended({"pity": ["game over", "hanged", "hung"]})
FOUND, SPENT = "every letter is found", "the lives run out"


def hits(word: str) -> str:
    return "".join(dict.fromkeys(filter(str.isalpha, word)))


def misses(word: str) -> str:
    return "".join(letter for letter in reversed(ascii_lowercase) if letter not in word)


@play.once_per_program
def game_of(program: Program) -> play.Game:
    return play.find_game(program, list(ascii_lowercase))


@play.once_per_program
def guess(program: Program, seed: int, letters: str) -> list[Reply]:
    return game_of(program).play(game_of(program).start(seed=seed), letters)


def judge_win(program: Program, seed: int, letters: str) -> Verdict | None:
    return play.judge_end(guess(program, seed, letters), len(letters), FOUND)


def knows_letters(program: Program, seed: int, word: str) -> bool:
    """Whether the letters of this word, and no others, are answered otherwise than a wrong one."""
    said = {each: play.shape(guess(program, seed, each)[0].shown, *ascii_lowercase) for each in ascii_lowercase}
    return {each for each in said if said[each] != said[misses(word)[0]]} == set(word)


@play.once_per_program
def words_of(program: Program) -> dict[str, int]:
    """Each secret word, with a seed that draws it. Its letters must fill it in, end the game or be told apart."""
    for found in play.find_secrets(program, game_of(program).route, "word", seeds=SEEDS)[:8]:
        words = {word: seed for seed, word in found.items()}
        games = {word: guess(program, words[word], hits(word)) for word in list(words)[:FEW]}
        shown = [mask for word, game in games.items() for mask in play.read_masks(game[0].shown, word)]
        ended = {len(game) for word, game in games.items() if len(game) == len(hits(word)) and not game[-1].goes_on}
        is_filled_in = sum("_" in mask and bool(hits(mask)) for mask in shown) > len(games) / 2
        if is_filled_in or len(ended) > 1 or all(knows_letters(program, words[word], word) for word in games):
            return dict(sorted(words.items(), key=lambda each: len(hits(each[0])) == len(each[0])))  # repeats first
    raise play.Decided(review("The secret word was not found, so no game was judged.", game_of(program).opening))


def judge_masks(program: Program, word: str, letters: str) -> Iterator[Verdict]:
    """A fault needs a wrong mask, or else none in a place where the same one could be read a turn before."""
    before: list[str] = []
    for count, reply in enumerate(guess(program, words_of(program)[word], letters), start=1):
        tried = letters[:count]
        right = "".join(letter if letter in tried else "_" for letter in word)
        shown = [mask for mask in play.read_masks(reply.shown, word) if hits(mask)]
        if word.isalpha() and reply.goes_on and right not in shown and right != word:
            if shown or right in before:
                yield failed(f"After {', '.join(tried)}, the word should be shown as {right}.", reply.session)
            yield review(f"The word {right} could not be read in the reply.", reply.session)
        before = shown


def sound_words(program: Program) -> list[tuple[str, int]]:
    """The words and seeds, less those that are filled in wrongly: they have cost their points already."""
    words = list(words_of(program).items())
    return [each for each in words if worst(judge_masks(program, each[0], hits(each[0]))).status != "fail"] or words


def lives_for(program: Program, word: str) -> list[Reply]:
    """A game of nothing but wrong letters."""
    return guess(program, words_of(program)[word], misses(word)[: MOST_LIVES + 1])


def random_word(program: Program) -> Verdict:
    if len(words_of(program)) > 1:
        return play.passed()
    judge = review if play.has_unseen_chance(program) else failed
    return judge(f"The word was the same in {len(SEEDS)} games.", game_of(program).opening)


def shows_word(program: Program) -> Verdict:
    words = words_of(program)
    games = [guess(program, seed, hits(word)) for word, seed in words.items()]
    if len({play.shape(reply.shown, *ascii_lowercase) for game in games for reply in game if reply.goes_on}) == 1:
        return failed("The reply is the same whichever letters have been found.", games[0][0].session)
    tries = [(word, hits(word)[0] + misses(word)[0] + hits(word)[1:]) for word in list(words)[:FEW]]
    tries += [(word, hits(word)) for word in words]
    return worst(fault for word, letters in tries for fault in judge_masks(program, word, letters))


def lives(program: Program) -> Verdict:
    def faults(word: str, seed: int) -> Iterator[Verdict | None]:
        lost = lives_for(program, word)
        count = min(max(len(lost), FEWEST_LIVES), MOST_LIVES)
        yield play.judge_end(lost, count, f"{FEWEST_LIVES} to {MOST_LIVES} wrong letters have been guessed")
        wrong, right = misses(word)[:count], hits(word)
        nearly = guess(program, seed, right[:-1] + wrong)
        if len(nearly) >= len(right) or nearly[-1].announcement.result != "win":  # an early win is `win`'s to judge
            yield play.judge_end(nearly, len(right) - 1 + count, f"{count} letters were wrong, as in another game")
        if not guess(program, seed, wrong[:-1] + right)[-1].goes_on and not judge_win(program, seed, right):
            yield judge_win(program, seed, wrong[:-1] + right)

    words = [each for each in sound_words(program) if len(misses(each[0])) > MOST_LIVES]
    return worst(fault for word, seed in words[:FEW] for fault in faults(word, seed))


def win(program: Program) -> Verdict:
    def faults(word: str, seed: int) -> Iterator[Verdict | None]:
        lost = lives_for(program, word)
        for letters in (hits(word), misses(word)[: len(lost) - 1] + hits(word)):  # the second, on the last life
            won = guess(program, seed, letters)
            if len(letters) > len(won) >= len(lost) and won[-1].announcement.result != "win":
                return  # right letters cost lives, which `lives` charges for
            fault = judge_win(program, seed, letters)
            yield fault or play.judge_result(won, "win", [lost], words=WORDS, secrets=[word])

    return worst(fault for word, seed in sound_words(program) for fault in faults(word, seed))


def loss(program: Program) -> Verdict:
    def fault(word: str, seed: int) -> Verdict | None:
        lost, won = lives_for(program, word), guess(program, seed, hits(word))
        if lost[-1].goes_on or lost[-1].session.broke:
            return review("No game was seen to be lost.", lost[-1].session)
        return play.judge_result(lost, "loss", [won] * (len(won) == len(hits(word))), words=WORDS, secrets=[word])

    return worst(fault(word, seed) for word, seed in list(words_of(program).items())[:FEW])


def repeats(program: Program) -> Verdict:
    """Two repeats of the first guess may cost what two wrong letters cost in a twin game, and must find nothing."""
    games = [
        (seed, letters[0] * 2 + letters)
        for word, seed in sound_words(program)[:FEW]
        for letters in (hits(word), misses(word)[0] + hits(word))
        if letters[1:] and not judge_win(program, seed, misses(word)[1:3] + letters)
    ]
    if not games:
        return review("No game was won, so repeated letters were not tried.", game_of(program).opening)
    return worst(judge_win(program, seed, letters) for seed, letters in games)

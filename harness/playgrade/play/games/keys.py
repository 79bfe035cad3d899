"""Learns which spelling of each move a program accepts: one that fares otherwise than a nonsense word."""

from collections.abc import Callable, Mapping, Sequence

from playgrade.play.games.chance import Dice
from playgrade.play.games.reply import Reply
from playgrade.play.questions.answers import JUNK

TRIAL_DICE = (Dice(0), Dice(1), Dice(2))
MAX_UNKNOWN_KEYS = 8
_BEST = (True, len(TRIAL_DICE), len(TRIAL_DICE))


class KeyTrials:
    """Types keys at the first move, each under three kinds of luck."""

    def __init__(self, first_reply: Callable[[str, Dice], Reply]) -> None:
        self._first_reply = first_reply

    def learn(self, spellings: Mapping[str, Sequence[str]], others: Callable[[], Sequence[str]]) -> dict[str, str]:
        """The likeliest key for each move. `others` gives the answers to try where no known spelling is accepted."""
        keys = {
            move: next((key for key in tried if self._merit(key) == _BEST), None) or max(tried, key=self._merit)
            for move, tried in spellings.items()
        }
        if lost := [move for move, key in keys.items() if not self._is_accepted(key)]:
            unknown = [key for key in others() if key not in keys.values()][:MAX_UNKNOWN_KEYS]
            drawn = [key for key in unknown if self._first_reply(key, TRIAL_DICE[0]).session.draws]
            keys |= self._match([key for key in drawn if self._merit(key) == _BEST], lost, len(lost) < len(keys))
        # A move that only an `else` catches fares as nonsense does. It is spelled as the others are.
        if model := next(filter(self._is_accepted, keys.values()), None):
            for move in (move for move in keys if not self._is_accepted(keys[move])):
                keys[move] = next((key for key in spellings[move] if _style(key) == _style(model)), keys[move])
        return keys

    def replies(self, key: str) -> list[Reply]:
        """The reply to this key under each of the trial dice."""
        first = self._first_reply(key, TRIAL_DICE[0])
        hangs = first.session.ending is not None and first.session.ending.how in ("too-slow", "stalled")
        # Time-outs are rationed, so a word that hangs the program as nonsense does is tried once.
        if hangs and first.trace == self._first_reply(JUNK, TRIAL_DICE[0]).trace:
            return [first] * len(TRIAL_DICE)
        return [self._first_reply(key, dice) for dice in TRIAL_DICE]

    def _is_accepted(self, key: str) -> bool:
        return self._merit(key)[2] > 0

    def _merit(self, key: str) -> tuple[bool, int, int]:
        """Of the replies that differ from nonsense's: whether one is no crash, how many differ, and how many."""
        pairs = zip(self.replies(key), self.replies(JUNK), strict=True)
        taken = [own for own, junk in pairs if own.trace != junk.trace]
        return any(not each.session.broke for each in taken), len({each.trace for each in taken}), len(taken)

    def _match(self, unknown: list[str], lost: list[str], has_known_key: bool) -> dict[str, str]:
        """Take each unknown key for the move that it always brings up, or begins as, or the one left over."""
        matched: dict[str, str] = {}
        silent = []
        for key in unknown:
            echoes = set.intersection(*(set(each.gist[0]) for each in self.replies(key)))
            if len(echoes) == 1:
                matched.setdefault(echoes.pop(), key)
            else:
                silent.append(key)
        for move in lost if has_known_key else ():
            alike = [key for key in silent if key.lower().startswith(move[0])]
            if fitting := alike or (silent if len(lost) == len(silent) == 1 else []):
                matched.setdefault(move, fitting[0])
        return {move: key for move, key in matched.items() if move in lost}


def _style(key: str) -> tuple[bool, ...]:
    return key.isdigit(), len(key) <= 2, key.islower(), key.isupper()

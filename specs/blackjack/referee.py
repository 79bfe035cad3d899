"""Says what a program announced in a round, from its words and by contrast with rounds whose result is known."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from playgrade.play import Program, Result, Verdict, once_per_program

from .cards import LIMIT, as_played, notations, total
from .controls import asks, is_at
from .opening import table_of
from .table import LOSS, WIN, Deal, Round, Table
from .totals import printed
from .words import marks, names_a_side, read_result, sentences

# A dealer who draws when it should not still gets the same result from these, so that fault is not charged twice.
TIE = Deal((10, 9), (10, 9, 10))
DEALER_BUSTS = Deal((10, 8), (10, 2, 10))
DEALER_DRAWS_AND_WINS = Deal((8, 3), (10, 2, 7, 2))
PLAYER_BUSTS = Deal((10, 6, 9), (10, 8, 2))
HIT_AND_WIN = Deal((8, 3, 9), (10, 8, 10))
LOW_HITS = Deal((4, 3, 5, 6), (10, 7))
KNOWN_ROUNDS: Mapping[Deal, Result] = {
    WIN: "win",
    LOSS: "loss",
    TIE: "tie",
    DEALER_BUSTS: "win",
    DEALER_DRAWS_AND_WINS: "loss",
    PLAYER_BUSTS: "loss",
    HIT_AND_WIN: "win",
}

Announced = Result | Literal["mixed", "nothing"] | None
"""None stands for words that could not be understood."""


@dataclass(frozen=True)
class Referee:
    table: Table
    routine: frozenset[str]  # the sentences that come whoever wins: banners, scoreboards, prompts
    heard_with: Mapping[str, frozenset[Result]]  # each sentence of the known rounds -> their true results

    @property
    def tells_results_apart(self) -> bool:
        return self.table.play(WIN).said != self.table.play(LOSS).said

    @cached_property
    def is_plain_spoken(self) -> bool:
        """Whether it calls a plain win a win and a plain loss a loss, so that its word can be taken."""
        return all(self.announced(self.table.play(deal)) == KNOWN_ROUNDS[deal] for deal in (WIN, LOSS))

    def news(self, played: Round) -> list[str]:
        return [sentence for sentence in played.said if sentence not in self.routine]

    def announced(self, played: Round) -> Announced:
        """What a round announces, by the program's words alone."""
        news = self.news(played)
        if result := read_result(news):
            return result
        is_silent = all(len(self.heard_with.get(sentence, ())) > 1 for sentence in news)
        is_understood = self._speaks_of_results() or self._says_only_the_cards()
        if not (is_silent and is_understood):
            return None
        rounds = [played] if self.tells_results_apart else [played, self.table.play(WIN), self.table.play(LOSS)]
        return None if any(map(self._has_own_marks, rounds)) else "nothing"

    def treated_as(self, played: Round) -> Announced:
        """What a round announces by its words or, failing that, by the known rounds that end in the same way."""
        results = [self.heard_with.get(sentence, frozenset()) for sentence in self.news(played)]
        telling = {result for each in results if len(each) == 1 for result in each}
        return self.announced(played) or (telling.pop() if len(telling) == 1 else None)

    def is_borne_out(self, played: Round) -> bool:
        """Whether the words of this round's result are plain, or also end a known round that truly has that result."""
        announced = self.announced(played)
        # In "You win 0 chips", the result lies in the number.
        numbered = {each for each in self.table.play(WIN).said if "#" in each and each in self.table.play(LOSS).said}
        rightful = (self.table.play(deal).said for deal, result in KNOWN_ROUNDS.items() if result == announced)
        telling = {each for each in self.news(played) if read_result([each]) == announced} - numbered
        # Plain words are trusted where a plain win and loss are right. "You drew" may tell of a card, and of no tie.
        truth, is_plain = true_result(played.deal), self.table.controls.vocabulary.is_plain
        is_clear = self.announced(self.table.play(TIE)) == truth if announced == "tie" else self.is_plain_spoken
        is_stated = names_a_side(each for each in telling if "#" not in each and is_plain(each))
        return (is_stated and (is_clear or truth == "tie")) or any(telling.intersection(said) for said in rightful)

    def may_go_on(self, played: Round) -> bool:
        """Whether it waits at a question that is not known to follow a round, so that the result may be yet to come."""
        session = played.session
        if session.ending or (asks(session.last, "again") and not played.offers_card):
            return False
        told = [self.table.play(deal) for deal in (WIN, LOSS)]
        is_known = any(
            is_at(each.session.last, session.last) for each in told if self.announced(each) in ("win", "loss")
        )
        return not (is_known or self.table.controls.opening_answers(session.last))

    def under_any_notation(self, judge: Callable[["Referee"], Verdict]) -> Verdict:
        """Pass if the judge does for any way to read the cards. Among bare numbers, 1, 11, 13 or 14 may be the ace."""
        shoe, verdict = self.table.shoe, judge(self)
        others = [each for each in notations(shoe.deck) if each != shoe.notation and not each.is_guess]
        tables = (replace(self.table, shoe=replace(shoe, notation=each)) for each in others if verdict.status != "pass")
        verdicts = (judge(replace(self, table=table)) for table in tables)
        return next((each for each in verdicts if each.status == "pass"), verdict)

    def quote(self, played: Round) -> str:
        """The printed line that gives the result, for a message."""
        lines = [line.strip() for turn in played.last_turns for line in turn.reply.splitlines()]
        telling = [line for line in lines if read_result(set(sentences(line)) - self.routine)]
        return f' ("{telling[-1][:80]}")' if telling else ""

    def _speaks_of_results(self) -> bool:
        return any(read_result([sentence]) for sentence in self.heard_with if sentence not in self.routine)

    def _says_only_the_cards(self) -> bool:
        """Whether a win and a loss differ in no word, and no number but the hands'. That is silence in any language."""
        won, lost = self.table.play(WIN), self.table.play(LOSS)
        numbers = printed(won.last_turns) ^ printed(lost.last_turns)
        return won.said == lost.said and not read_result(won.said) and numbers <= {8, 9, 18, 19}

    def _has_own_marks(self, played: Round) -> bool:
        result = true_result(played.deal)
        others = (self.table.play(deal).marks for deal, other in KNOWN_ROUNDS.items() if other != result)
        earlier = marks("\n".join(turn.reply for turn in played.session.turns[: played.last_move]))
        return bool(played.marks.difference(earlier, *others))


def true_result(deal: Deal) -> Result:
    player, dealer = total(deal.player), total(as_played(deal.dealer))
    if player > LIMIT or player < dealer <= LIMIT:
        return "loss"
    return "tie" if player == dealer else "win"


@once_per_program
def referee_of(program: Program) -> Referee:
    table = table_of(program)
    said = {deal: set(table.play(deal).said) for deal in KNOWN_ROUNDS}
    heard_with = {
        sentence: frozenset(result for deal, result in KNOWN_ROUNDS.items() if sentence in said[deal])
        for sentence in set().union(*said.values())
    }
    # What tells a plain win from a plain loss keeps that meaning, even if a faulty tie or bust has it too.
    for deal, other in ((WIN, LOSS), (LOSS, WIN)):
        heard_with |= dict.fromkeys(said[deal] - said[other], frozenset({KNOWN_ROUNDS[deal]}))
    routine = said[WIN] & said[LOSS]
    if not read_result(said[WIN] ^ said[LOSS]):  # the two may share one wrong announcement
        routine &= said[DEALER_BUSTS] & said[PLAYER_BUSTS]
    # Rules that are printed first may use the very words of an announcement.
    hit = table.play(HIT_AND_WIN)
    earlier = sentences("\n".join(turn.reply for turn in hit.session.turns[: hit.last_move]))
    routine.update(sentence for sentence in earlier if sentence not in heard_with or not read_result([sentence]))
    return Referee(table, frozenset(routine), heard_with)

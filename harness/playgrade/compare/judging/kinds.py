"""Judges answers in words: each of the reference's kinds needs wordings of its own, which do not deny it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations

from playgrade.compare.expected import ENDED, Solution
from playgrade.compare.judging.findings import Answer, Finding, listed, quoted
from playgrade.compare.judging.wordings import ECHO, Worded, Wording, split_wordings
from playgrade.compare.judging.words import Claims, Reading, claims_of, content_words, plain_words, read, read_result
from playgrade.play.games.winner import Result, read_winner

MAX_KINDS_IN_A_GAME = 6
MIN_REMARK_WORDS = 3  # a line with this many other words may mention another answer without giving it


def kind_findings(solution: Solution, answers: Sequence[Answer], vocabulary: Collection[str]) -> Iterator[Finding]:
    """Answers are set against those to the same question after which the reference goes the same way."""
    groups: dict[tuple[int, int], list[Answer]] = defaultdict(list)
    for answer in answers:
        if answer.position:
            asked = answer.played.case.replies[answer.position - 1].next_question
            groups[asked, answer.due.next_question].append(answer)
    known = {*vocabulary, *(word.casefold() for kind in solution.kinds for word in plain_words(kind))}
    for (_, following), group in groups.items():
        if solution.is_game and following != ENDED:
            group = _only_in_words(group)
        kinds = list(solution.kinds)
        if solution.is_game and following == ENDED:
            kinds = _less_hints(solution)
        count = len({kinds[answer.due.kind] for answer in group})
        if solution.is_game and count > MAX_KINDS_IN_A_GAME:
            yield group[0].doubt("The game's replies, such as its board, were not read.")
        elif count > 1:
            yield from _Group(kinds, split_wordings(group, known)).findings()


def _less_hints(solution: Solution) -> list[str]:
    """Word each ending without the lines that also come in mid-game: a hint after the last move is not owed."""
    replies = [reply for case in solution.cases for reply in case.replies[1:] if reply.next_question != ENDED]
    hints = {line for reply in replies for line in solution.kinds[reply.kind].splitlines()}
    return ["\n".join(line for line in kind.splitlines() if line not in hints) or kind for kind in solution.kinds]


def _only_in_words(answers: Sequence[Answer]) -> list[Answer]:
    """Leave out the replies in mid-game whose words are free: those beside a value, and those to a repeated move."""
    with_values = {answer.due.kind for answer in answers if answer.due.values}
    fresh = (each for each in answers if each.due.typed not in each.played.case.typed[: each.position - 1])
    return [answer for answer in fresh if answer.due.kind not in with_values]


class _Group:
    def __init__(self, kinds: Sequence[str], answers: Sequence[Worded]) -> None:
        self._kinds = kinds
        self._by_kind: dict[int, list[Worded]] = defaultdict(list)
        self._by_wording: dict[Wording, dict[int, list[Worded]]] = defaultdict(dict)
        for each in answers:
            kind = kinds.index(kinds[each.answer.due.kind])
            self._by_kind[kind].append(each)
            self._by_wording[each.wording].setdefault(kind, []).append(each)
        self._has_values = {
            kind for kind, members in self._by_kind.items() if any(each.answer.due.values for each in members)
        }
        self._endings = {kind: _ending(members) for kind, members in self._by_kind.items()}
        self._results = {kind: each or read_winner(kinds[kind]).result for kind, each in self._endings.items()}
        self._in_all = set.intersection(*map(set, self._by_wording))
        texts = [*(self._kinds[kind] for kind in self._by_kind), *map("\n".join, self._by_wording)]
        self._stems = frozenset(word for text in texts for word in plain_words(text))

    def findings(self) -> Iterator[Finding]:
        wrong: set[Answer] = set()
        for finding, answer in (*self._silences(), *self._shared_wordings()):
            if answer not in wrong:
                yield finding
            wrong |= {answer} if finding.is_proven else set()
        sound = {
            kind: [each for each in members if each.answer not in wrong] for kind, members in self._by_kind.items()
        }
        for one, other in combinations((kind for kind in sound if sound[kind]), 2):
            yield from self._misreadings({one: sound[one], other: sound[other]})

    def _silences(self) -> Iterator[tuple[Finding, Answer]]:
        """Find the cases that get no answer at all, where the reference gives one in words."""
        for kind, members in self._by_kind.items():
            # Asking again is an answer in itself, where the others are all values.
            is_refusal = members[0].answer.due.next_question >= 0 and self._has_values >= self._by_kind.keys() - {kind}
            for each in members if self._kinds[kind] and kind not in self._has_values and not is_refusal else ():
                is_empty = self._in_all >= set(each.wording) and not each.unexplained
                if not each.answer.text.strip() or (is_empty and len(self._by_wording) > 1):
                    yield each.answer.fault(f"the program gives no answer. {_right_answer(each)}"), each.answer

    def _shared_wordings(self) -> Iterator[tuple[Finding, Answer]]:
        """Find each wording that serves two kinds. That is proof in any language, unless only a label is missing."""
        for wording, uses in self._by_wording.items():
            owner = max(
                uses,
                key=lambda kind: (self._support(wording, kind), Fraction(len(uses[kind]), len(self._by_kind[kind]))),
            )
            twin = uses[owner][0]
            for kind in (kind for kind in uses if kind != owner and not self._may_be_alike(kind, owner, wording)):
                is_never_told = all(len(uses[each]) == len(self._by_kind[each]) for each in (kind, owner))
                for each in uses[kind]:
                    if is_never_told and {kind, owner} <= self._has_values:
                        both = f"{quoted(twin.answer.due.said)} from {quoted(each.answer.due.said)}"
                        why = f"The program's words do not tell {both}."
                        yield each.answer.doubt(why), each.answer
                    elif not self._told_by_a_number(kind, owner, wording):
                        yield self._said_alike(each, twin, owner), each.answer

    def _may_be_alike(self, kind: int, other: int, wording: Wording) -> bool:
        """Whether the two kinds differ only in having values, or in the label that a menu choice gives them."""
        with_values = {kind, other} & self._has_values
        if len(with_values) == 1:
            (without,) = {kind, other} - with_values
            is_refusal = self._by_kind[without][0].answer.due.next_question >= 0 and self._in_all >= set(wording)
            return not self._kinds[without] or is_refusal
        if not with_values:
            return False
        choices = [[each.answer.played.case.typed for each in self._by_kind[at]] for at in (kind, other)]
        columns = [[{line.casefold() for line in column} for column in zip(*rows, strict=False)] for rows in choices]
        return any(len(one) <= 2 and len(two) <= 2 and not one & two for one, two in zip(*columns, strict=False))

    def _told_by_a_number(self, kind: int, other: int, wording: Wording) -> bool:
        """Whether something blanked, such as a 1 or a 0, always comes with one kind and never with the other."""
        for one, two in permutations((kind, other)):
            members = self._by_kind[one]
            always = frozenset.intersection(*(each.unexplained for each in members))
            if all(each.wording == wording for each in members) and always.difference(
                *(each.unexplained for each in self._by_wording[wording][two])
            ):
                return True
        return False

    def _said_alike(self, wrong: Worded, right: Worded, kind: int) -> Finding:
        other = listed(right.answer.played.case.typed[: right.answer.position])
        what = (
            f"the program says {quoted(wrong.answer.said)}, just as it does with {other}. The right answers differ: "
            f"{quoted(wrong.answer.due.said)} here, and {quoted(right.answer.due.said)} there."
        )
        # A wording that the other kind seldom gets may be no answer at all, but a complaint.
        is_usual = 2 * len(self._by_wording[wrong.wording][kind]) > len(self._by_kind[kind])
        return wrong.answer.fault(what, self._sites(wrong), contrast=right.answer, gave=self._kinds[kind] * is_usual)

    def _support(self, wording: Wording, kind: int) -> int:
        """Count the other kinds against which this wording reads as this kind."""
        rivals = (other for other in self._by_kind if other != kind)
        return sum(self._read(wording, kind, other, [*self._by_wording]) == "for" for other in rivals)

    def _misreadings(self, pair: dict[int, list[Worded]]) -> Iterator[Finding]:
        """Rule out that two kinds are swapped, or both given. It is enough that the words of one of them are known."""
        wordings = {kind: list(dict.fromkeys(each.wording for each in members)) for kind, members in pair.items()}
        both = [wording for each in wordings.values() for wording in each]
        readings: dict[int, dict[Wording, Reading]] = {}
        for kind, other in permutations(pair):
            readings[kind] = {each: self._settled(each, kind, other, both, wordings[other]) for each in wordings[kind]}
        has_values = self._has_values & pair.keys()
        counts = [{len(each.answer.due.values) for each in members} for members in pair.values()]
        is_told_by_values = counts[0].isdisjoint(counts[1]) and all(map(any, counts))
        for kind, other in permutations(pair):
            is_other_known = set(readings[other].values()) == {"for"} or other in has_values or not self._kinds[other]
            is_known = is_other_known and self._is_one_phrase(readings[kind], both)
            for each in pair[kind]:
                reading = readings[kind][each.wording]
                if reading == "against":
                    what = f"the program says {quoted(each.answer.said)}. {_right_answer(each)}"
                    yield each.answer.fault(what, self._sites(each), gave=self._kinds[other])
                elif is_told_by_values or self._adds_lines(wordings):
                    continue
                elif reading in ("both", "unclear"):
                    yield each.answer.doubt("The program's words may give another answer than the right one.")
                elif reading == "none" and not (is_known or kind in has_values or not self._kinds[kind]):
                    yield each.answer.doubt("The program tells the cases apart, but its words were not understood.")

    def _adds_lines(self, wordings: dict[int, list[Wording]]) -> bool:
        """Whether one kind is the other with further messages, and the program's wordings are so too."""
        return any(
            set() < set(self._kinds[one].splitlines()) < set(self._kinds[other].splitlines())
            and all(set(short) < set(long) for short in wordings[one] for long in wordings[other])
            for one, other in permutations(wordings)
        )

    def _is_one_phrase(self, readings: dict[Wording, Reading], among: Sequence[Wording]) -> bool:
        """Whether a kind's wordings all share a word, so that none may be a refusal or a third answer."""
        static = frozenset.intersection(*(content_words("\n".join(each)) for each in among))
        return len(readings) == 1 or bool(
            frozenset.intersection(*(content_words("\n".join(each)) for each in readings)) - static
        )

    def _settled(
        self, wording: Wording, kind: int, other: int, among: Sequence[Wording], rival: Sequence[Wording]
    ) -> Reading:
        """Read a wording. Where it names both answers, tell a second verdict from a remark."""
        reading = self._read(wording, kind, other, among)
        if reading == "against" and sum(line.count(ECHO) for line in wording) > 1:
            return "unclear"  # it may turn a comparison round
        if reading not in ("for", "both"):
            return reading
        lines = {
            line: self._read((line,), kind, other, among) for line in wording if not all(line in each for each in among)
        }
        denying = [line for line, each in lines.items() if each == "against"]
        if any(line in each for line in denying for each in rival):
            return "against"
        if reading == "for":
            return reading
        clauses = [clause for line in lines for clause in _sentences(line)]
        told = [(each, clause) for clause in clauses if (each := self._read((clause,), kind, other, among)) != "none"]
        known = content_words(self._kinds[kind]) | content_words(self._kinds[other])
        remarks = all(
            each == "for" or len(set(plain_words(clause)) - known) >= MIN_REMARK_WORDS for each, clause in told
        )
        return "for" if told and told[0][0] == "for" and remarks else "both"

    def _read(self, wording: Wording, kind: int, other: int, among: Sequence[Wording]) -> Reading:
        """Read a wording without the lines and words that are in all of `among`, since those tell nothing."""
        right, wrong = (claims_of(self._kinds[each], self._stems) for each in (kind, other))
        common_lines = set.intersection(*map(set, among)) if len(among) > 1 else set()
        texts = {each: "\n".join(line for line in each if line not in common_lines) for each in (*among, wording)}
        counts = [Counter(plain_words(texts[each])) for each in among]
        everywhere = {
            word for word in counts[0] if len(among) > 1 and all(each[word] == counts[0][word] for each in counts)
        }
        # The "no" of "the no. is prime" is in every reply, and denies nothing.
        ignored = frozenset(word for word in everywhere if not content_words(word))
        claims = {each: claims_of(text, self._stems, ignored) for each, text in texts.items()}
        said, topic = claims[wording], right.names & wrong.names
        static = frozenset.intersection(*(claims[each].words for each in among)) if len(among) > 1 else frozenset()
        if reading := read_result(texts[wording], self._results[kind], self._results[other]):
            return reading
        has_twin = any(_negates(claims[each], said, topic) for each in among if each != wording)
        reading = read(said, right, wrong, static, has_negative_twin=has_twin)
        # A game's last words are free, so one that the other ending also has says little.
        is_free = {self._endings[kind], self._endings[other]} == {"win", "loss"} and not said.names <= wrong.names
        return "none" if is_free and reading != "for" else reading

    def _sites(self, worded: Worded) -> list[object]:
        """Return what printed the lines that tell this answer from the others, or else its last line."""
        telling = [site for line, site in worded.sites.items() if line not in self._in_all]
        said = [line.site for line in worded.answer.lines() if line.text.strip() in worded.answer.said]
        return telling or said[-1:]


def _ending(members: Sequence[Worded]) -> Result | None:
    """Say whether these replies all end a game with its secret found, or all with it missed."""
    answers = [each.answer for each in members]
    if not all(each.played.case.luck.secret and each.due.next_question == ENDED for each in answers):
        return None
    found = {each.played.case.is_found(each.position) for each in answers}
    return None if len(found) > 1 else "win" if True in found else "loss"


def _negates(other: Claims, said: Claims, topic: Collection[str]) -> bool:
    """Whether one wording is the other with a "not" in it, as far as the topic goes."""
    denied = {word for word, is_affirmed in other.words if not is_affirmed}
    return other.is_negative and not said.is_negative and (denied & set(topic) or denied) <= said.names


def _sentences(line: str) -> list[str]:
    return [part for part in re.split(r"[.,;!?()]", line) if part.strip()]


def _right_answer(worded: Worded) -> str:
    return f"The right answer is {quoted(worded.answer.due.said)}, in any words."

"""Judges the numbers, lists, text and drawings that are due: one place must hold each of them in every case."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

from msgspec.structs import replace

from playgrade.compare.expected import Field, Solution
from playgrade.compare.judging.agreement import Agreement, Comparer, drawings
from playgrade.compare.judging.findings import Answer, Finding, on_one_line, quoted
from playgrade.compare.judging.labels import label_findings, with_names_as_numbers
from playgrade.compare.judging.layout import layout_findings
from playgrade.compare.judging.places import WHOLE, Places, Row, less_working, list_places, number_places
from playgrade.compare.judging.symbols import symbol_agreements
from playgrade.compare.judging.words import content_words, shared_words
from playgrade.compare.tokens import NOTATIONS, Notation, Token, computed_tokens, read_tokens
from playgrade.play.games.masks import HIDDEN, read_masks
from playgrade.rubric.model import Check

MAX_TURNS_SEARCHED = 6
MAX_BOARDS_TRIED = 8
LONG_LIST = 20
MIN_READ = 3  # in a game, one in this many of a field's values must be found before any can be called wrong
UNREAD = "What the reference shows was not found in the program's replies, which may show it in another way."


@dataclass(frozen=True)
class Match:
    """How well one answer shows one field, and where."""

    agreement: Agreement
    tokens: Sequence[Token] = ()


def value_findings(
    check: Check, solution: Solution, answers: Sequence[Answer], vocabulary: Collection[Hashable]
) -> Iterator[Finding]:
    found: dict[int, dict[Answer, Match]] = {}
    for at, field in enumerate(solution.fields):
        due = {answer: answer.due.values[at] for answer in answers if at in answer.due.values}
        if solution.is_game:
            due = {answer: values for answer, values in due.items() if _is_news(answer, at) or field.form == "mask"}
            if field.form in ("text", "drawing") and due and not _is_ever_shown(check, field, due, vocabulary):
                yield next(iter(due)).doubt(UNREAD)
                continue
        kinds = {answer.due.kind for answer in due}
        # Where the reference words a reply in the same way and shows no list, the list is empty.
        may_be_empty = field.form == "numbers" and len(solution.fields) == 1
        empty = [each for each in answers if may_be_empty and each not in due and _is_like(each, due, kinds)]
        found[at] = _Search(check, field, due | {answer: [] for answer in empty}, vocabulary).best()
    if check.any_order:
        found = _in_any_order(check, solution, found, vocabulary)
    for at, matches in found.items():
        field, right = solution.fields[at], sum(match.agreement > 0 for match in matches.values())
        news = [answer for answer in matches if _is_news(answer, at)]
        is_unread = solution.is_game and MIN_READ * sum(matches[each].agreement > 0 for each in news) < len(news)
        has_own_words = field.is_spelled_out and len({answer.text for answer in matches}) > 1
        excuse = _excuse(check, field, at, matches, vocabulary)
        for answer, match in matches.items():
            if match.agreement == Agreement.SAME:
                continue
            if is_unread or (has_own_words and _is_put_otherwise(answer, match, is_ever_right=bool(right))):
                yield answer.doubt(UNREAD)
            elif excuse:
                yield answer.doubt(excuse)
            else:
                gave = _value_given(field, answer, match, vocabulary, is_ever_right=bool(right))
                yield _finding(field, at, answer, match, matches, gave)
        yield from layout_findings(field, {answer: each.tokens for answer, each in matches.items() if each.agreement})
    if all(match.agreement for matches in found.values() for match in matches.values()):
        shown = {at: {answer: match.tokens for answer, match in matches.items()} for at, matches in found.items()}
        yield from label_findings(solution, shown, any_order=check.any_order)


def _is_put_otherwise(answer: Answer, match: Match, *, is_ever_right: bool) -> bool:
    """Whether a number that only names something, as in "Player 2 wins", may be said in another way."""
    if not match.tokens:
        return True
    due = content_words(answer.due.said)
    return not is_ever_right and shared_words(content_words(answer.said), due) != due


def _excuse(check: Check, field: Field, at: int, matches: dict[Answer, Match], vocabulary: Collection[Hashable]) -> str:
    """Say why a field that is often missing may be right all the same, if it is missing by a rule."""
    wrong = [answer for answer, match in matches.items() if not match.agreement]
    if not wrong or not all(answer.due.values.get(at) for answer in matches):
        return ""
    due = {answer: answer.due.values[at] for answer in matches}
    if field.form == "number" and all(len(each.due.values) > 1 and _omits_a_zero(each, at) for each in wrong):
        return "The program leaves out the parts that are 0." if len(wrong) < len(matches) else ""
    if field.form == "numbers" and all(_repeats_the_input(answer, values[0]) for answer, values in due.items()):
        rest = _Search(check, field, {answer: each[1:] for answer, each in due.items() if each[1:]}, vocabulary).best()
        if rest and all(match.agreement for match in rest.values()):
            return "The program shows the typed number apart from the list, which the reference starts with it."
    return ""


def _omits_a_zero(answer: Answer, at: int) -> bool:
    """Whether 0 is due, and every number shown is another value or an echo."""
    explained = _keys([answer.due.said, *answer.played.case.typed])
    return _keys(answer.due.values[at]) == {0} and _numbers_in(answer) <= explained


def _repeats_the_input(answer: Answer, value: str) -> bool:
    return _keys([value]) <= _keys(answer.played.case.typed) & _numbers_in(answer)


def _numbers_in(answer: Answer) -> set[Hashable]:
    return {token.key for token in read_tokens(answer.said) if token.number is not None}


def _keys(texts: Iterable[str]) -> set[Hashable]:
    return {token.key for text in texts for token in read_tokens(text)}


def _is_ever_shown(check: Check, field: Field, due: dict[Answer, list[str]], vocabulary: Collection[Hashable]) -> bool:
    """Whether the first few boards are drawn as the reference's are. Most never are, and the search is costly."""
    matches = _Search(check, field, dict(islice(due.items(), MAX_BOARDS_TRIED)), vocabulary).best()
    return any(match.agreement for match in matches.values())


def _is_news(answer: Answer, at: int) -> bool:
    """Whether a move has changed this field. A game need not show what it showed before, or what it starts with."""
    earlier = [each.values[at] for each in answer.played.case.replies[: answer.position] if at in each.values]
    value = answer.due.values.get(at, [])
    return answer.position > 0 and earlier[-1:] != [value] and bool("".join(value).strip(HIDDEN))


def _is_like(answer: Answer, others: Collection[Answer], kinds: Collection[int]) -> bool:
    is_last = answer.due.next_question < 0 and all(each.due.next_question < 0 for each in others)
    return is_last and answer.due.kind in kinds


def _in_any_order(
    check: Check, solution: Solution, found: dict[int, dict[Answer, Match]], vocabulary: Collection[Hashable]
) -> dict[int, dict[Answer, Match]]:
    """Return the fields that are left to judge, after taking the separate numbers of each reply as one list."""
    numbers = [at for at, field in enumerate(solution.fields) if field.form == "number"]
    due: dict[Answer, list[str]] = defaultdict(list)
    for at in numbers:
        for answer in found[at]:
            due[answer] += answer.due.values[at]
    if len(numbers) < 2:
        return found
    field = replace(solution.fields[numbers[0]], form="numbers")
    matches = _Search(check, field, due, vocabulary).best()
    is_whole = all(match.agreement == Agreement.SAME for match in matches.values())
    return {at: each for at, each in found.items() if at not in numbers} if is_whole else found


class _Search:
    """Looks for one field in all the answers that owe it."""

    def __init__(
        self, check: Check, field: Field, due: dict[Answer, list[str]], vocabulary: Collection[Hashable]
    ) -> None:
        self._field = field
        self._due = due
        self._vocabulary = vocabulary
        self._comparer = Comparer(field, check.tolerance, check.any_order, vocabulary)
        self._is_due_once = len({answer.played for answer in due}) == len(due)

    def best(self) -> dict[Answer, Match]:
        """Return the matches under the way of writing numbers that suits the program best."""
        if self._field.form == "drawing":
            return self._drawings()
        if self._field.form == "mask":
            return {answer: Match(_mask(answer, due[0])) for answer, due in self._due.items()}
        if self._field.form == "symbols":
            agreements = symbol_agreements({answer: due[0] for answer, due in self._due.items()})
            return {answer: Match(agreement) for answer, agreement in agreements.items()}
        if self._field.form == "verbatim":
            return {answer: Match(_verbatim(answer, due)) for answer, due in self._due.items()}
        best: dict[Answer, Match] = {}
        text = "".join(answer.text for answer in self._due)
        for notation in NOTATIONS:
            if not best or (":-" if notation == "dashed" else ",") in text:
                matches = self._matches(notation)
                best = max(best, matches, key=_quality) if best else matches
            if all(match.agreement == Agreement.SAME for match in best.values()):
                break
        return best

    def _matches(self, notation: Notation) -> dict[Answer, Match]:
        """Match each answer by a place that is right whenever it is there, or else by its most often right one."""
        seen: dict[Answer, dict[Hashable, Match]] = {}
        for answer, values in self._due.items():
            due = [token for value in values for token in read_tokens(value)]
            typed = {token.text.casefold() for tokens in answer.typed for token in tokens}
            places = self._places(answer, notation, due)
            seen[answer] = {key: Match(self._comparer.lists(each, due, typed), each) for key, each in places.items()}
        hits, misses, longest = Counter[Hashable](), Counter[Hashable](), Counter[Hashable]()
        for answer in (answer for answer in seen if self._due[answer]):
            for key, match in seen[answer].items():
                (hits if match.agreement else misses)[key] += 1
                longest[key] = max(longest[key], len(match.tokens))
        results = {}
        runs = [key for key in hits if not (_is_of(key, WHOLE) or _is_of(key, "column"))]
        most = max(map(hits.__getitem__, runs), default=0)
        surest = [key for key in runs if hits[key] == most]
        for answer, matches in seen.items():
            # A table of one row proves nothing: it would be any one item of a longer list.
            usable = [key for key in matches if longest[key] > 1 or not _is_of(key, "column")]
            if not self._due[answer]:
                is_shown = bool(surest) and all(key in matches for key in surest)
                results[answer] = matches[surest[0]] if is_shown else Match(Agreement.SAME)
                continue
            reliable = [matches[key] for key in usable if not misses[key]]
            usual = max(usable, key=lambda key: (hits[key], -misses[key], not _is_of(key, WHOLE)), default=None)
            choices = [*([matches[usual]] if usual else []), *reliable]
            results[answer] = max(choices, key=lambda match: match.agreement, default=Match(Agreement.DIFFERENT))
        return results

    def _places(self, answer: Answer, notation: Notation, due: Sequence[Token]) -> Places:
        keys = {token.key for token in due} if self._field.form == "text" else None
        lines = with_names_as_numbers(answer, notation) if self._field.is_spelled_out else answer.lines(notation)
        rows = [Row.of(line, self._vocabulary, keys) for line in lines]
        if self._field.form != "number":
            return list_places(rows, answer.typed, is_text=keys is not None)
        places = number_places(rows if answer.played.case.typed else less_working(rows))
        others = answer.played.answers[1:]
        # A program may ask all its questions before it shows what the reference shows between them.
        for other in others if self._is_due_once and len(others) <= MAX_TURNS_SEARCHED else ():
            if other.position > answer.position:
                later = number_places([Row.of(line, self._vocabulary, None) for line in other.lines(notation)])
                places |= {("later", key): tokens for key, tokens in later.items()}
        digits = [token for row in rows for token in row.values]
        if len(digits) > 1 and all(len(token.text) == 1 for token in digits):
            places[WHOLE, "digits"] = digits
        return places

    def _drawings(self) -> dict[Answer, Match]:
        """Rows that a line prints alike in every case may be decoration, or part of the drawing."""
        drawn = {
            answer: [line for line in answer.lines() if not line.tokens or len(set("".join(line.text.split()))) == 1]
            for answer in self._due
        }
        by_site: dict[Hashable, set[tuple[str, ...]]] = defaultdict(set)
        for site in {line.site for lines in drawn.values() for line in lines}:
            by_site[site] = {tuple(line.text for line in lines if line.site == site) for lines in drawn.values()}
        views = []
        for kept in (by_site.keys(), {site for site, each in by_site.items() if len(each) > 1}):
            rows = {answer: [line for line in lines if line.site in kept] for answer, lines in drawn.items()}
            views.append(
                {
                    answer: Match(drawings([line.text for line in rows[answer]], due))
                    for answer, due in self._due.items()
                }
            )
        return max(views, key=_quality)


def _is_of(key: Hashable, sort: str) -> bool:
    return isinstance(key, tuple) and key[0] == sort


def _quality(matches: dict[Answer, Match]) -> int:
    return sum(match.agreement for match in matches.values())


def _mask(answer: Answer, due: str) -> Agreement:
    """The word must be shown when a letter is found. It is always wrong to show it with other letters."""
    at = next(at for at, values in answer.due.values.items() if values == [due])
    shown = [each for each in read_masks(answer.text, answer.played.case.luck.secret) if each.strip(HIDDEN)]
    is_right = due in shown or not (_is_news(answer, at) or any(HIDDEN in each for each in shown))
    return Agreement.SAME if is_right else Agreement.DIFFERENT


def _verbatim(answer: Answer, due: Sequence[str]) -> Agreement:
    """Text whose words are only the input's must be there character for character, apart from any echo."""
    text = answer.text
    for line in answer.played.case.typed[: answer.position]:
        if line.strip() and not any(line.strip() in each for each in due):
            text = text.replace(line.strip(), "\n", 1)
    return Agreement.SAME if all(each in text for each in due) else Agreement.DIFFERENT


def _value_given(
    field: Field, answer: Answer, match: Match, vocabulary: Collection[Hashable], *, is_ever_right: bool
) -> str:
    """Return the value without the words round it. A place that is never right may not be that of the answer."""
    if field.form == "drawing":
        return ""
    if is_ever_right and match.tokens:
        gaps = field.form not in ("number", "numbers")
        return " ".join((token.gap * bool(gaps and at)) + token.text for at, token in enumerate(match.tokens))
    return " ".join(computed_tokens(answer.said, answer.played.case.typed[: answer.position], vocabulary))


def _finding(field: Field, at: int, answer: Answer, match: Match, matches: dict[Answer, Match], gave: str) -> Finding:
    due = answer.due.values.get(at, [])
    if match.agreement == Agreement.NEAR:
        return answer.doubt(
            "The program's answers differ from the reference's only in rounding, letter case or layout.", gave=gave
        )
    if _may_be_in_words(field, at, answer, match, matches):
        return answer.doubt(f"Where {quoted(' '.join(due))} is due, the program may say so in words.")
    sites = [token.site for token in match.tokens[:1]] or [
        line.site for line in answer.lines() if line.text in answer.said
    ][-1:]
    if field.form == "drawing":
        return answer.fault("the program draws something else. The right drawing is:\n" + "\n".join(due[:12]), sites)
    is_bare = field.form in ("number", "numbers", "mask") and not field.is_spelled_out
    right = (", ".join(due) or "none") if is_bare else quoted(answer.due.said)
    label = f" for {quoted(' '.join(field.label))}" if len(answer.due.values) > 1 and field.label else ""
    what = f"the program says {quoted(answer.said)}. The right answer{label} is {on_one_line(right)}."
    return answer.fault(what + (_first_difference(match.tokens, due) if len(due) > LONG_LIST else ""), sites, gave=gave)


def _first_difference(shown: Sequence[Token], due: Sequence[str]) -> str:
    """Point into a list that is too long to be quoted whole."""
    for at, (got, wanted) in enumerate(zip_longest(shown, read_tokens(" ".join(due))), start=1):
        if shown and not (got and wanted and got.key == wanted.key):
            names = [quoted(each.text) if each else "absent" for each in (wanted, got)]
            return f" Item {at} should be {names[0]}, but is {names[1]}."
    return ""


def _may_be_in_words(field: Field, at: int, answer: Answer, match: Match, matches: dict[Answer, Match]) -> bool:
    """Whether a line that shows no value is kept for this very answer, as "no vowels" is for 0."""
    due = answer.due.values.get(at)
    echoes = {token.key for tokens in answer.typed for token in tokens}
    is_right_elsewhere = any(each.agreement for each in matches.values())
    if field.form != "number" or not is_right_elsewhere or any(token.key not in echoes for token in match.tokens):
        return False
    elsewhere = {line.site for other in matches if other.due.values.get(at) != due for line in other.lines()}
    own = [line for line in answer.lines() if line.site not in elsewhere]
    return (
        due in (["0"], ["1"], ["0.0"])
        and bool(own)
        and all(each.number is None or each.key in echoes for line in own for each in line.tokens)
    )

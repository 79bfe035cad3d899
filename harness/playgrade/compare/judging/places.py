"""Lists the places in a student's reply where a value or a list may stand.

A place has a key that is the same from one case to the next: the line that printed it or the words around it, and a
position there. The judge then looks for places that hold the right value every time.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass

from playgrade.compare.tokens import Line, Token

WHOLE = "whole"
MAX_PLACES = 400  # of each sort in one reply, half from each end
MAX_ROWS_A_SITE = 20
_LIST_WORDS = frozenset({"and"})
_BREAKS_A_LIST = re.compile(r"[:=\[\]{}()]")

Places = dict[Hashable, Sequence[Token]]


@dataclass(frozen=True)
class Row:
    """One printed line, and those of its tokens that may be values."""

    line: Line
    values: tuple[Token, ...]
    words: tuple[Hashable, ...]  # the rest

    @classmethod
    def of(cls, line: Line, vocabulary: Collection[Hashable], due: Collection[Hashable] | None) -> "Row":
        """With `due` None only numbers are values. Otherwise so is any word that is due, or not the program's own."""
        values = tuple(
            token
            for token in line.tokens
            if token.number is not None or (due is not None and (token.key in due or token.key not in vocabulary))
        )
        kept = set(map(id, values))
        return cls(
            line, values, tuple(each.key for each in line.tokens if id(each) not in kept and each.key in vocabulary)
        )


def number_places(rows: Sequence[Row]) -> Places:
    """Key each number by its site and by its line's words, counting from the first there and from the last."""
    groups: dict[Hashable, list[Token]] = defaultdict(list)
    for row in rows:
        for token in row.values:
            groups["site", token.site].append(token)
            groups["words", row.words].append(token)
    return {(key, at): [tokens[at]] for key, tokens in groups.items() for at in _from_both_ends(len(tokens))}


def less_working(rows: Sequence[Row]) -> list[Row]:
    """Of the many rows that a loop prints, keep the last. With one case, any other may be right by chance."""
    counts, last = Counter(row.line.site for row in rows), {row.line.site: row for row in rows}
    return [row for row in rows if counts[row.line.site] <= MAX_ROWS_A_SITE or row is last[row.line.site]]


def list_places(rows: Sequence[Row], typed: Sequence[Sequence[Token]], *, is_text: bool) -> Places:
    """Key each unbroken run of values, each column of a table, and all the values together."""
    groups: dict[Hashable, list[Sequence[Token]]] = defaultdict(list)
    for view, runs in _runs(rows, is_text=is_text):
        for run in runs:
            groups[view, run[0].site].append(run)
            if rest := _after_echo(run, typed, is_text=is_text):
                groups[view, "after echo", rest[0].site].append(rest)
    places: Places = {(key, at): runs[at] for key, runs in groups.items() for at in _from_both_ends(len(runs))}
    echoes = {token.key for tokens in typed for token in tokens}
    body = [row for row in rows if not row.words or any(token.key not in echoes for token in row.values)]
    places[WHOLE, "all"] = [token for row in rows for token in row.values]
    places[WHOLE, "less headings"] = [token for row in body for token in row.values]
    if is_text:  # the count may stand before a word, as in "3 Fizz"
        items = (row.values for row in rows if row.values and not row.words)
        places[WHOLE, "less counts"] = [token for each in items for token in each[each[0].number is not None :] or each]
    return places | _columns(rows)


def _from_both_ends(count: int) -> list[int]:
    reach = min(count, MAX_PLACES // 2)
    return [*range(reach), *range(-reach, 0)]


def _runs(rows: Sequence[Row], *, is_text: bool) -> Iterator[tuple[str, list[list[Token]]]]:
    """Yield the runs within each line, and those that go on from line to line. A run is never cut short at will."""
    within = [_runs_in(row, is_text=is_text) for row in rows]
    is_lone = [len(row.values) == 1 and not row.words for row in rows]
    in_a_column = [
        is_lone[at] and not is_text and any(is_lone[max(at - 1, 0) : at] + is_lone[at + 1 : at + 2])
        for at in range(len(rows))
    ]
    yield "line", [run for runs, skipped in zip(within, in_a_column, strict=True) if not skipped for run in runs]
    for view in ("lines", "like lines"):
        joined: list[list[Token]] = []
        for at, runs in enumerate(within):
            before = rows[at - 1] if at else None
            goes_on = bool(runs and before and before.values and not rows[at].words)
            if before and view == "like lines":
                goes_on = goes_on and not before.words and is_lone[at] == is_lone[at - 1]
            if goes_on:
                joined[-1] += runs[0]
            joined += [list(run) for run in runs[goes_on:]]
        yield view, joined


def _runs_in(row: Row, *, is_text: bool) -> list[list[Token]]:
    runs: list[list[Token]] = []
    values, is_open = set(map(id, row.values)), False
    for token in row.line.tokens:
        if id(token) not in values:
            is_open = is_open and token.key in _LIST_WORDS
        elif is_open and (is_text or not _BREAKS_A_LIST.search(token.gap)):
            runs[-1].append(token)
        else:
            runs.append([token])
            is_open = True
    return runs


def _after_echo(run: Sequence[Token], typed: Sequence[Sequence[Token]], *, is_text: bool) -> Sequence[Token]:
    """Return a run without the typed line that heads it. A number must be set apart, or it is one term too many."""
    for tokens in typed:
        count = len(tokens)
        if 0 < count < len(run) and [each.key for each in run[:count]] == [each.key for each in tokens]:
            gaps = Counter(each.gap for each in run[count + 1 :])
            is_set_apart = run[count].site != run[0].site or run[count].gap not in (gaps or (" ", ", ", ""))
            if is_text or is_set_apart:
                return run[count:]
    return ()


def _columns(rows: Sequence[Row]) -> Places:
    """Key the values at one position of like lines, such as the products of a times table."""
    columns: dict[Hashable, list[Token]] = defaultdict(list)
    for row in rows:
        if (row.words and row.values) or len(row.values) > 1:
            for at in range(min(len(row.values), 8)):
                columns["column", row.words, len(row.values), at].append(row.values[at])
            columns["column", "last", row.words].append(row.values[-1])
    return dict(columns)

"""Judges replies whose wording the handout sets: `fixed`, where more may be printed, and `exact`."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest

from playgrade.compare.expected import ENDED, HOLE, Solution
from playgrade.compare.judging.findings import Answer, Finding, listed, quoted
from playgrade.compare.tokens import Line
from playgrade.run.run_spec import END_OF_INPUT


def exact_findings(answers: Sequence[Answer], *, any_order: bool) -> Iterator[Finding]:
    """Each reply has the reference's lines and no others. A prompt is free, even one that was printed first."""
    for answer in answers:
        due, said = _stripped(answer.due.said), _stripped(answer.said)
        prompt = answer.turns[-1].prompt
        is_printed_prompt = (
            prompt and not re.search(r"\w", prompt.text) and answer.turns[-1].reply.endswith(f"\n{prompt.text}")
        )
        if is_printed_prompt and len(said) > len(due):
            said = _stripped("\n".join(said[:-1]))
        pairs = zip_longest(*(map(sorted, (due, said)) if any_order else (due, said)))
        for number, (wanted, got) in enumerate(pairs, start=1):
            if wanted != got:
                sites = [line.site for line in answer.lines() if line.text.rstrip() == got][:1]
                yield answer.fault(f"line {number} should be {_shown(wanted)}, but is {_shown(got)}.", sites)
                break


def fixed_findings(solution: Solution, answers: Sequence[Answer], *, any_order: bool) -> Iterator[Finding]:
    """Each reply holds the reference's lines, and none of its other answers."""
    known = {
        _squeezed(line): line for case in solution.cases for each in case.replies[1:] for line in _lines(each.said)
    }
    found = {answer: _find(answer, known, any_order=any_order) for answer in answers}
    # How this program words each of the reference's lines, with whatever label it adds.
    own = {_squeezed(line.text): due for each in found.values() for due, line in each.items() if line}
    after_input = [{_squeezed(line.text) for line in answer.lines()} for answer in answers if answer.position]
    labels = {
        line.text.partition(due)[0]
        for each in found.values()
        for due, line in each.items()
        if line and due in line.text
    }
    by_text: dict[str, Answer] = {}
    standing = set.intersection(*after_input) - own.keys() if after_input else set()
    for answer, lines in found.items():
        missing = [due for due, line in lines.items() if line is None]
        twin = by_text.setdefault(answer.text, answer) if lines and answer.position and not missing else answer
        gave = _without_labels(answer, labels, standing)
        if missing:
            sites = [line.site for line in answer.lines() if line.text in answer.said][-1:]
            what = f"the program says {quoted(answer.said)}. It must say {quoted(missing[0])}, in these very words."
            yield answer.fault(what, sites, gave=gave)
        elif rival := _contradiction(answer, lines, known | own, standing):
            due = f"The right answer is {quoted(answer.due.said)}." if lines else "Here it should give no answer."
            what = f"the program says {quoted(rival.text)}, which answers another input. {due}"
            yield answer.fault(what, [rival.site], gave=gave)
        elif extra := _unasked(solution, answer, standing):
            yield answer.fault(f"the program says {quoted(extra.text)}. Here it should give no answer.", [extra.site])
        elif not (set(lines) <= set(found[twin]) or set(found[twin]) <= set(lines)):
            other = listed(twin.played.case.typed[: twin.position])
            what = f"the program says {quoted(answer.said)}, just as it does with {other}, whose answer is another."
            yield answer.fault(what, contrast=twin, gave=gave)


def _without_labels(answer: Answer, labels: set[str], standing: set[str]) -> str:
    """Return what was said, less the lines that every reply has, and any label that comes before right answers."""
    said = (line.text for line in answer.lines() if line.text in answer.said and _squeezed(line.text) not in standing)
    return "\n".join(min(map(text.removeprefix, labels or {""}), key=len).strip() for text in said)


def _find(answer: Answer, known: dict[str, str], *, any_order: bool) -> dict[str, Line | None]:
    """Return the line that holds each line that is due. Those that are due twice are numbered by trailing blanks."""
    lines = answer.lines()
    text = "\n".join(line.text for line in lines)
    due = _lines(answer.due.said)
    others = [line for key, line in known.items() if key not in map(_squeezed, due)]
    found: dict[str, Line | None] = {}
    position, taken = 0, set()
    for wanted in due:
        # "valid" is not said by "not valid", if the reference says that too.
        longer = [
            each
            for each in others
            if _squeezed(wanted) in _squeezed(each) and re.search(r"[^\W\d]", each.replace(wanted, ""))
        ]
        covered = [match.span() for each in longer for match in _pattern(each).finditer(text)]
        matches = (each for each in _pattern(wanted).finditer(text, position) if each.start() not in taken)
        match = next(
            (each for each in matches if not any(a <= each.start() and each.end() <= b for a, b in covered)), None
        )
        while wanted in found:
            wanted += " "
        found[wanted] = lines[text.count("\n", 0, match.end() - 1)] if match else None
        if match:
            position = 0 if any_order else match.end()
            taken.add(match.start())
    return found


def _contradiction(
    answer: Answer, found: dict[str, Line | None], known: dict[str, str], standing: set[str]
) -> Line | None:
    """Return a line that is, whole, one of the reference's other answers. Repeating an earlier one is no fault."""
    replies = answer.played.case.replies[: answer.position + 1]
    due = {_squeezed(line) for line in found}
    allowed = {_squeezed(line) for reply in replies for line in _lines(reply.said)}
    allowed |= {_squeezed(reply.typed or "") for reply in replies}
    for line in answer.lines() if answer.position else ():
        key = _squeezed(line.text)
        if key not in known or key in standing | allowed or (said := _squeezed(known[key])) in allowed:
            continue
        holds_what_is_due = any(line is each for each in found.values())
        if not holds_what_is_due or any(each in said for each in due):
            return line
    return None


def _unasked(solution: Solution, answer: Answer, standing: set[str]) -> Line | None:
    """Return a line that gives a value under the reference's label, where the reference ends without a word."""
    replies = answer.played.case.replies
    if (
        answer.due.next_question != ENDED
        or answer.due.typed == END_OF_INPUT
        or any(each.said.strip() for each in replies)
    ):
        return None
    labels = [
        label for kind in solution.kinds for line in _lines(kind) if (label := line.partition(f" {HOLE}")[0]) != line
    ]
    said = (line for line in answer.lines() if line.text in answer.said and _squeezed(line.text) not in standing)
    return next(
        (line for line in said if any(re.fullmatch(rf"{re.escape(each)}\s*\S+", line.text.strip()) for each in labels)),
        None,
    )


@lru_cache(maxsize=4096)
def _pattern(line: str) -> re.Pattern[str]:
    """Match a line as whole words and whole numbers, whatever the spacing. A row of marks allows no more of them."""
    parts = re.findall(r"\d+(?:[.,]\d+)*(?!\w)|\w+|\S", line)
    body = re.escape(parts[0])
    for before, part in pairwise(parts):
        body += (
            r"\s+"
            if (before[-1].isalpha() and part[0].isalpha()) or (before[-1].isdigit() and part[0].isdigit())
            else r"\s*"
        ) + re.escape(part)
    if not re.search(r"[^\W_]", line):
        rest = rf"[^\n{re.escape(''.join(parts))}]*"
        return re.compile("^" + rest + r"[ \t]*".join(map(re.escape, parts)) + rest + "$", re.MULTILINE)
    start = r"(?<!\w)(?<!\d[.,])(?<!(?<![\w:-])-)" if line[0].isdigit() else r"(?<!\w)" if re.match(r"\w", line) else ""
    end = r"(?!\w|[.,]\d)" if line[-1].isdigit() else r"(?!\w)" if re.match(r"\w", line[-1]) else ""
    return re.compile(start + body + end)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _stripped(text: str) -> list[str]:
    return [line.rstrip() for line in text.rstrip().splitlines()]


def _squeezed(line: str) -> str:
    return "".join(line.split())


def _shown(line: str | None) -> str:
    return "absent" if line is None else f'"{line[:120]}"' if line else "blank"

"""Writes down what a solution does in the chosen cases, in the form that the judge reads."""

import ast
import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence

from msgspec.structs import replace

from playgrade.compare.cases.batch import Batch, Unusable
from playgrade.compare.cases.candidates import Candidate
from playgrade.compare.cases.splitting import Splitting
from playgrade.compare.expected import ENDED, Call, Case, File, Reply, Solution
from playgrade.compare.tokens import literal_words, read_tokens
from playgrade.play.questions.answering import entries_at
from playgrade.play.written_files import file_text, report_values
from playgrade.rubric.tagged_json import tagged
from playgrade.run.messages import Observations
from playgrade.run.records import Prompt
from playgrade.run.turn import Turn
from playgrade.run.values import rebuild
from playgrade.source import Frame
from playgrade.text.encoding import to_text

MIN_MOVES = 4
MAX_PLAIN_KINDS = 12


def cases_of(batch: Batch, chosen: Sequence[Candidate], sample: Sequence[Candidate]) -> Solution:
    """Return a script's right answers. Values are told from wording by the wider `sample`."""
    splitting, printed_prompts = Splitting(sample, batch.wording), _printed_prompts(batch, sample)
    prompts: dict[Hashable, str] = {}
    kinds: dict[Hashable, str] = {}
    cases = []
    for candidate in chosen:
        trace, replies = candidate.trace, []
        for turn, (wording, values) in enumerate(splitting.read(candidate)):
            said, following = trace.said(turn), ENDED
            if turn < len(trace.questions):
                question = batch.question(trace, turn)
                printed = printed_prompts.get(question, "")
                said = said.removesuffix(printed)
                prompts.setdefault(question, (trace.questions[turn][0].strip() or printed.strip()))
                following = list(prompts).index(question)
            kinds.setdefault(key := _kind_key(wording), wording)
            typed, choice = (candidate.lines[turn - 1], _choice(batch, candidate, turn - 1)) if turn else (None, "")
            rolls = [(roll.size, roll.position) for roll in trace.rolls if roll.turn == turn]
            replies.append(Reply(typed, said, following, list(kinds).index(key), values, choice, rolls))
        written = {name: None if text is None else text.encode("latin-1") for name, text in trace.files.items()}
        files = _files_of(batch, written, candidate.lines) if trace.ending == "ended" else []
        cases.append(Case(replies, trace.luck, files))
    solution = Solution(cases, list(prompts.values()), list(kinds.values()), splitting.fields)
    return replace(solution, is_game=_is_game(solution))


def _files_of(batch: Batch, written: Mapping[str, bytes | None], lines: Sequence[str]) -> list[File]:
    files, program = [], batch.program
    for name, data in sorted(written.items()):
        if data is None or b"\0" in data:
            files.append(File(name, None, None))
        else:
            given = " ".join([*program.arguments, *map(to_text, program.runner.provided.values()), *lines])
            text = file_text(data)
            files.append(File(name, text, report_values(name, text, literal_words(batch.sources), given)))
    return files


def _is_game(solution: Solution) -> bool:
    """Whether it has chance, or runs for many turns and shows a board, which no two programs draw alike."""
    if any(case.luck.secret or any(reply.rolls for reply in case.replies) for case in solution.cases):
        return True
    pictures = {at for at, field in enumerate(solution.fields) if field.form in ("text", "drawing")}
    long = [case for case in solution.cases if len(case.replies) > MIN_MOVES]
    shows_boards = any(sum(not pictures.isdisjoint(each.values) for each in case.replies) > 2 for case in long)
    return 2 * len(long) > len(solution.cases) and (shows_boards or len(solution.kinds) > MAX_PLAIN_KINDS)


def calls_of(batch: Batch, chosen: Sequence[Candidate]) -> Solution:
    """Return a function's right answers, each from a run of its own, as a student's function would give them."""
    calls = []
    for candidate in chosen:
        arguments = [tagged(_frozen_sets(ast.literal_eval(line))) for line in candidate.lines]
        with batch.program.call_each(batch.function, [arguments], observe=["files"]) as session:
            if not session.results:
                raise Unusable(f"{session.spec.call} {session.transcript().ending}.")
        (result,) = session.results
        is_changed = list(map(rebuild, result.arguments)) != list(map(rebuild, arguments))
        if not (result.error and "AssertionError" in result.error.kinds):
            raises = result.error.kinds[0] if result.error else ""
            files = [] if raises else _files_of(batch, session.last.files, candidate.lines)
            calls.append(Call(arguments, result.value, raises, result.arguments if is_changed else None, files))
    return Solution(calls=calls)


def _frozen_sets(value: object) -> object:
    if isinstance(value, dict):
        return {key: _frozen_sets(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(_frozen_sets, value))
    return frozenset(value) if isinstance(value, set) else value


def _kind_key(wording: str) -> Hashable:
    """Wordings that differ only in a plural, a capital or their marks are one kind. A sign after a letter counts."""
    words = [
        each.text if len(each.text) < 3 else each.text.casefold().removesuffix("s") for each in read_tokens(wording)
    ]
    plain = [{"is": "be", "are": "be", "an": "a"}.get(word, word) for word in words]
    return tuple(plain), tuple(re.findall(r"(?<=[^\W\d_])[+-](?!\w)", wording))


def _printed_prompts(batch: Batch, sample: Sequence[Candidate]) -> dict[Hashable, str]:
    """Find the questions that are printed and then read with a bare `input()`: the last line is always the same."""
    last_lines = defaultdict(set)
    for trace in (candidate.trace for candidate in sample):
        for turn, (prompt, _) in enumerate(trace.questions):
            if not any(map(str.isalpha, prompt)):
                last_lines[batch.question(trace, turn)].update(trace.said(turn).splitlines(keepends=True)[-1:] or [""])
    return {question: min(lines) for question, lines in last_lines.items() if len(lines) == 1}


def _choice(batch: Batch, candidate: Candidate, read: int) -> str:
    """Return the label of the menu entry that a line picks. A menu that was shown once holds when it is asked again."""
    trace, question = candidate.trace, batch.question(candidate.trace, read)
    first = next(at for at in range(read + 1) if batch.question(trace, at) == question)
    text, stack = trace.questions[first]
    prompt = Prompt(text, tuple(Frame(file, line, "") for file, line in stack))
    entries = entries_at(batch.program, Turn(None, trace.said(first) + text, prompt, (), Observations()))
    line = candidate.lines[read].strip().lower()
    label = next((label for key, label in entries.items() if key.lower() == line), "")
    return label if len(entries) > 1 and (label.lower() != line or label in ("yes", "no")) else ""

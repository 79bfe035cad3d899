"""Each function yields the lines that bear on one kind of complaint, or nothing where the game shows none.

A note says only what the line did in this game. It never claims that the mistake is there.
"""

import re
from collections.abc import Iterator
from itertools import product

from playgrade.grading.locating.code import Code, Place, Site
from playgrade.grading.locating.trace import Printed, Trace
from playgrade.run.records import Prompt
from playgrade.text.display import typed_line
from playgrade.verdict import SourceLine

Lines = Iterator[SourceLine]

MAX_QUOTE_LENGTH = 60
_WAYS_OUT = frozenset({"break", "return", "exit", "quit", "_exit"})


def quoted_reply(trace: Trace) -> Lines:
    """The line behind output that the message quotes, and the test that chose it."""
    # Where a message quotes both, what was due comes before what was given.
    quotes = [quote for quote in reversed(trace.complaint.quotes) if quote not in trace.session.typed]
    for turn, quote in product((trace.turn, *reversed(trace.session.turns)), quotes):
        part = re.escape(" ".join(quote.split(" / ")[-1].split()))
        for line in reversed(trace.printed(turn, with_prompt=True)):
            if found := re.search(rf"(?i)(?<!\w){part}(?!\w)", " ".join(line.text.split())):
                yield from _reply_and_test(trace, line._replace(text=found[0]))
                return


def reply(trace: Trace) -> Lines:
    """The line that printed the reply in question: the one most like the complaint, or else the last."""
    if lines := trace.printed(trace.turn):
        line = max(reversed(lines), key=lambda line: (not trace.is_routine(line), _likeness(trace, line)))
        yield from _reply(trace, line)


def only_reply(trace: Trace) -> Lines:
    """The line that printed the reply, if one line printed all of it."""
    if len({piece[:2] for piece in trace.turn.prints if piece.text.strip()}) == 1:
        yield from reply(trace)


def earlier_reply(trace: Trace) -> Lines:
    """The first line of the whole game that shows something worked out, and is most like the complaint."""
    printed = (line for turn in trace.session.turns for line in trace.printed(turn))
    lines = [line for line in printed if line.text.strip() not in trace.code.text_at(line.site)]
    if lines and _likeness(trace, line := max(lines, key=lambda line: _likeness(trace, line))):
        yield from _reply(trace, line)


def question(trace: Trace) -> Lines:
    """The line that read what was typed."""
    if trace.question and trace.turn.typed is not None:
        typed = typed_line(trace.turn.typed[:MAX_QUOTE_LENGTH])
        yield from trace.code.quote(_asked_at(trace, trace.question), f"This read {typed}.")


def first_question(trace: Trace) -> Lines:
    if prompt := trace.session.turns[0].prompt:
        yield from trace.code.quote(_asked_at(trace, prompt), "This is the first question that is asked.")


def going_on(trace: Trace) -> Lines:
    """The loop that went round again."""
    last = trace.session.last
    loops = trace.loops_around(last.prompt, last)
    for loop in [loop for loop, stayed in loops if stayed][:1] or [loop for loop, _ in loops[-1:]]:
        yield from trace.code.quote(loop.site, "This loop kept going.")


def main_loop(trace: Trace) -> Lines:
    """The outermost loop around the question at which the game was left waiting."""
    last = trace.session.last
    for loop, _ in trace.loops_around(last.prompt, last)[-1:]:
        yield from trace.code.quote(loop.site, "This loop kept going.")


def way_out(trace: Trace) -> Lines:
    """Where the loop around the question was left. Without one, the question that is asked only once."""
    left = [loop for loop, stayed in trace.loops_around(trace.question, trace.turn) if not stayed]
    if not left:
        yield from question(trace)
        return
    ran, loop = trace.ran(trace.turn), left[-1]
    exits = [place for place in ran if _is_way_out(place, loop)]
    handlers = [place for place in ran if place.keyword == "except" and place.function == loop.function]
    if exits:
        yield from trace.code.quote(exits[-1].site, "The loop was left here.")
        yield from _test_above(trace.code, exits[-1].site)
    elif outside := [handler for handler in handlers if handler not in loop.block]:
        yield from trace.code.quote(outside[0].site, "An error jumped out of the loop to here.")
    else:
        yield from trace.code.quote(loop.site, "This loop stopped.")


def last_words(trace: Trace) -> Lines:
    """The last line that printed anything, in a program that ended."""
    for line in trace.printed(trace.session.last)[-1:] if trace.session.ending else ():
        yield from trace.code.quote(trace.origin(line), "This is the last thing that was printed before the end.")


def own_test(trace: Trace) -> Lines:
    """The test that ran in this turn and best echoes the complaint's words and numbers. It asks nothing."""

    def likeness(place: Place) -> int:
        text, complaint = " ".join(place.statement.words), trace.complaint
        return (
            (place.keyword == "while") + bool(complaint.shares_words_with(text)) + complaint.shares_a_number_with(text)
        )

    tests = [place for place in trace.ran(trace.turn) if place.keyword in ("while", "if", "elif") and not place.asks]
    if tests and likeness(best := max(tests, key=likeness)) > 1:
        yield from trace.code.quote(best.site, "This test decided what happened next.")


def chance(trace: Trace) -> Lines:
    """The first random draw and what it draws from. Without one, the variable that the complaint names."""
    ran = trace.code.among(site for turn in trace.session.turns for site in turn.lines)
    settings = [place for place in ran if place.statement.target]
    for frame in [draw.stack[-1] for draw in trace.session.draws if draw.stack][:1]:
        yield from trace.code.quote(frame[:2], "This is the random draw.")
        pool = re.search(r"\b(?:choices?|shuffle|sample|len)\((?:\w+\.)*(\w+)", trace.code.text_at(frame[:2]))
        for place in [place for place in settings if pool and place.statement.target == pool[1]][:1]:
            yield from trace.code.quote(place.site, "What it draws from is set here.")
        return
    for place in [place for place in settings if trace.complaint.shares_words_with(place.statement.target or "")][-1:]:
        yield from trace.code.quote(place.site, "This sets it, and nothing random was drawn.")


def named_function(trace: Trace) -> Lines:
    """The definition of a function that the message names."""
    for name in trace.complaint.names:
        if definition := _definition(trace.code, name):
            yield from trace.code.quote(definition.site, f"`{name}` is defined here.")
            return


def returned(trace: Trace) -> Lines:
    """The `return` that ended the call under test, or else its function."""
    call, last = trace.session.spec.call, trace.session.last
    names = [call.function.rpartition(".")[2]] if call else [each.function for each in last.calls[-1:]]
    ran = trace.ran(last)
    running = [place.function for place in ran if place.function and place.function.statement.words[1] in names]
    definition = running[0] if running else next(filter(None, (_definition(trace.code, name) for name in names)), None)
    returns = [place for place in ran if "return" in place.statement.words and place.function == definition]
    if definition and len(returns) == 1:
        yield from trace.code.quote(returns[0].site, "The call returned here.")
        yield from _test_above(trace.code, returns[0].site)
    elif definition:
        yield from trace.code.quote(definition.site, "This is the function that was called.")


def endless_printing(code: Code, output: str) -> Lines:
    """The loop that printed this. A flooded run reports nothing, so it is found by the words alone."""
    text = "".join(output.splitlines()[-2:-1]) or output[-MAX_QUOTE_LENGTH:]
    printers = [place for place in code.places if "print" in place.statement.words or "write" in place.statement.words]
    repeating = [place for place in printers if any(loop.keyword == "while" for loop in place.loops)]
    spelt = code.at(code.origin(text, ("", 0), (place.site for place in (*repeating, *printers))))
    for place in [spelt] if spelt else repeating if len({each.loops[-1] for each in repeating}) == 1 else ():
        for loop in [loop for loop in place.loops if loop.keyword == "while"][:1]:
            yield from code.quote(loop.site, "This loop never ended.")
        if spelt:
            yield from code.quote(place.site, "This was printed again and again.")
        return


def _likeness(trace: Trace, line: Printed) -> int:
    return trace.complaint.shares_words_with(f"{line.text} {trace.code.text_at(line.site)}")


def _reply(trace: Trace, line: Printed) -> Lines:
    text = " ".join(line.text.split())
    shown = text if len(text) <= MAX_QUOTE_LENGTH else f"{text[:MAX_QUOTE_LENGTH]}..."
    site = trace.origin(line)
    is_printer = trace.code.at(site) == trace.code.at(line.site)
    return trace.code.quote(site, f'This printed "{shown}".' if is_printer else f'The words "{shown}" come from here.')


def _reply_and_test(trace: Trace, line: Printed) -> Lines:
    yield from _reply(trace, line)
    yield from _test_above(trace.code, trace.origin(line))


def _test_above(code: Code, site: Site) -> Lines:
    place = code.at(site)
    for header in place.headers[:1] if place else ():
        if header.keyword in ("if", "elif"):
            yield from code.quote(header.site, "It was reached through this test.")


def _asked_at(trace: Trace, prompt: Prompt) -> Site:
    """Return the line of a question: the one that words it, where a helper does the reading."""
    return trace.code.origin(prompt.text, prompt.site[:2], (frame[:2] for frame in prompt.stack))


def _is_way_out(place: Place, loop: Place) -> bool:
    words = _WAYS_OUT.intersection(place.statement.words)
    if "break" in words:
        return place.loops[:1] == [loop]
    return loop in place.loops if "return" in words else bool(words)


def _definition(code: Code, name: str) -> Place | None:
    return next((place for place in reversed(code.places) if place.statement.words[:2] == ("def", name)), None)

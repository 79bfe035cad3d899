"""A program can send the grader any bytes as the probe's. None may break the grader."""

import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from playgrade.play import Decided, failed
from support import program_of

FORGER = """
    import os, sys
    channel = sys.stdin.buffer.raw._ask.__self__._channel
    data = channel.marker + bytes.fromhex(input()) + b"\\n"
    while data:
        data = data[os.write(channel.descriptor, data):]
"""
numbers = st.sampled_from([0, 1, -1, 2, 3, 10**6, 2**63, -(2**63), 10**30, 10**400])
texts = st.sampled_from(["main.py", "", "list", "dict", "set", "object", "MemoryError", "\ud800", "\x00", "../x"])
values = st.recursive(
    st.none() | st.booleans() | numbers | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.tuples(texts, st.lists(inner, max_size=3)),
    max_leaves=6,
)
stacks = st.lists(st.tuples(st.just("main.py") | texts, numbers, texts), max_size=2)
namespaces = st.dictionaries(texts, values, max_size=2)
draws = st.fixed_dictionaries(
    {
        "index": numbers,
        "function": texts,
        "kind": st.sampled_from(["pick", "shuffle", "real"]),
        "outcome": numbers | st.floats() | st.lists(numbers, max_size=2),
        "size": numbers,
        "stack": stacks,
    },
    optional={"items": st.lists(values, max_size=3), "start": numbers, "step": numbers, "low": numbers | st.floats()},
)
errors = st.fixed_dictionaries({"kinds": st.lists(texts, max_size=2), "message": texts, "stack": stacks})
calls = st.fixed_dictionaries({"stack": stacks, "arguments": st.lists(values, max_size=2), "returned": values})
observed = {"draws": st.lists(draws, max_size=1), "calls": st.lists(calls, max_size=1), "globals": namespaces}
endings = st.sampled_from(["exited", "returned", "crashed", "too-slow"])


def event(name, optional=None, **required):
    return st.fixed_dictionaries({"event": st.just(name), **required}, optional=optional or {})


plausible = st.one_of(
    event("wait", observed, prompt=texts, stack=stacks),
    event("end", {**observed, "status": numbers, "value": values, "error": errors, "stack": stacks}, how=endings),
    event("draw", draw=draws),
    event("loaded", observed, found=st.booleans(), error=st.none() | errors),
    event("statement", line=values),
    values,
).map(lambda message: json.dumps(message).encode())
cut_short = st.tuples(plausible, st.integers(0, 80)).map(lambda pair: pair[0][: pair[1]])


@pytest.fixture(scope="module")
def forger():
    with program_of(FORGER, seconds=10) as program:
        yield program


def test_the_forger_gets_through(forger):
    assert forger.play([b'{"event":"wait","prompt":"forged","stack":[]}'.hex()]).prompt.text == "forged"


@settings(max_examples=300, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.one_of(plausible, plausible, plausible, cut_short, st.binary(max_size=40)))
@example(data=b'{"event":"end","how":"exited","status":' + b"9" * 5000 + b"}")
def test_any_message_gives_a_wait_or_an_ending_that_can_be_reported(forger, data):
    with suppress(Decided), forger.play([data.hex()]) as session:
        assert (session.prompt is None) != (session.ending is None)
        assert isinstance(session.last.calls, tuple) and isinstance(session.last.globals, dict)
        verdict = failed("Wrong.", session)
        assert verdict.transcript.ending.encode()

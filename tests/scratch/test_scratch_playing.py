"""A project, played as any other program is."""

import io
import json
import zipfile

import pytest

from playgrade.play import Decided, likely_answers, rig_values
from playgrade.scratch.listing import read_listing
from support.projects import ANSWER, FLAG, ask, join, needs_engine, opened, pick, project_of, put, read, say

pytestmark = needs_engine

GREETER = project_of(
    [("scratchComment", "Be polite.", True, 100)],
    [
        FLAG,
        put("secret", pick(1, 1000)),
        ("think:duration:elapsed:from:", "Hmm", 1),
        ask("Name?"),
        say(join("Hello ", ANSWER)),
        ask("Name?"),
        ("doIfElse", ("=", ANSWER, "xyzzy"), [say(read("secret"))], [("nextCostume",)]),
    ],
    notes="First line\nSecond line",
)


@pytest.fixture(scope="module")
def greeter():
    with opened(GREETER) as program:
        yield program


def test_asking_and_saying_are_the_dialogue(greeter):
    session = greeter.play(["Zoë", "no"])
    assert [turn.said for turn in session.turns] == ["Hmm\n", "Hello Zoë\n", ""]
    assert session.ending.normal
    assert session.transcript().title == "green flag in main.sb"


def test_each_ask_block_is_its_own_place(greeter):
    first, second = (turn.prompt.site for turn in greeter.play(["Ada"]).turns)
    assert first != second
    assert {greeter.source.lines[site.line - 1].strip() for site in (first, second)} == {'ask "Name?" and wait'}


def test_pick_random_is_seeded_rigged_and_replayed(greeter):
    results = [greeter.play([], seed=seed).draws[0].result for seed in (0, 1, 2, 0)]
    assert len(set(results)) == 3 and results[0] == results[3]
    rigged = greeter.play(["Ada", "xyzzy"], rig=rig_values([777]), observe=["variables"])
    assert [draw.population for draw in rigged.draws] == [range(1, 1001)]
    assert rigged.turns[0].globals["secret"] == 777
    assert rigged.last.reply == greeter.replay(rigged).last.reply == "777\n"


def test_runs_that_are_open_together_share_nothing(greeter):
    one, other = (greeter.start(rig=rig_values([value])) for value in (5, 6))
    assert [each.send(name).said for each, name in ((one, "A"), (other, "B"))] == ["Hello A\n", "Hello B\n"]
    assert [each.send("xyzzy").reply for each in (other, one)] == ["6\n", "5\n"]


def test_a_rig_that_breaks_spoils_no_later_run(greeter):
    with pytest.raises(ZeroDivisionError):
        greeter.start(rig=lambda draw: 1 / 0)
    assert greeter.play(["Ada"]).last.said == "Hello Ada\n"


def test_answers_that_the_scripts_compare_with_are_found(greeter):
    assert "xyzzy" in likely_answers(greeter, greeter.play(["Ada"]))


def test_the_listing_has_the_notes_comments_and_scripts(greeter):
    assert greeter.project.notes == "First line\nSecond line"
    text = read_listing(GREETER).text
    assert text.startswith("Project notes\n\n    First line\n    Second line\n")
    assert "    // Be polite.\n\n    when green flag clicked\n    set secret to (pick random 1 to 1000)\n" in text
    assert '    if ((answer) = "xyzzy")\n        say (secret) for 2 secs\n    else\n        next costume\n' in text


def test_waits_and_glides_move_a_clock_of_the_runs_own():
    waits = [("wait:elapsed:from:", 300), ("glideSecs:toX:y:elapsed:from:", 60, 9, 9), say("Done")]
    with opened(project_of([FLAG, *waits, say(("rounded", ("timer",)))])) as program:
        assert program.play([]).output == "Done\n362\n"


def test_another_script_may_reply_while_one_asks():
    replier = [("EventHatMorph", "reply"), ("wait:elapsed:from:", 3), say(join("Got ", ANSWER))]
    with opened(project_of([FLAG, ("doForever", [ask(), ("broadcast:", "reply")])], replier)) as program:
        assert [turn.said for turn in program.play([1, 2]).turns] == ["", "Got 1\n", "Got 2\n"]


def test_an_endless_loop_ends_at_the_same_step_every_time():
    loop = ("doForever", [put("other", ("+", read("other"), pick(1, 9))), ("say:", "Round and round")])
    with opened(project_of([FLAG, loop])) as program:
        one, again = (program.play([], observe=["variables"]) for _ in range(2))
    assert one.ending.normal and one.output == "Round and round\n"
    assert one.last.globals["other"] == again.last.globals["other"] > 100


def zipped(document):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("project.json", json.dumps(document))
    return data.getvalue()


def scratch_2():
    scripts = [[0, 0, [["whenGreenFlag"], ["doAsk", "Name?"]]]]
    stage = {"objName": "Stage", "costumes": [], "currentCostumeIndex": 0, "penLayerMD5": "", "tempoBPM": 60}
    return zipped({**stage, "videoAlpha": 0.5, "children": [], "info": {}, "scripts": scripts})


def scratch_3():
    blocks = {
        "a": {"opcode": "event_whenflagclicked", "next": "b", "topLevel": True, "x": 0, "y": 0},
        "b": {"opcode": "sensing_askandwait", "parent": "a", "inputs": {"QUESTION": [1, [10, "Name?"]]}},
    }
    blocks = {id: {"next": None, "inputs": {}, "fields": {}, "shadow": False, **each} for id, each in blocks.items()}
    costumes = [{"assetId": "0" * 32, "dataFormat": "png", "name": "plain"}]
    stage = {"isStage": True, "name": "Stage", "variables": {}, "blocks": blocks, "costumes": costumes, "sounds": []}
    return zipped({"targets": [stage], "meta": {"semver": "3.0.0"}})


@pytest.mark.parametrize(("data", "format"), [(scratch_2(), "sb2"), (scratch_3(), "sb3")], ids=["sb2", "sb3"])
def test_later_versions_are_known_by_their_content_and_played(data, format):
    with opened(data) as program:
        assert (program.project.format, program.play([]).prompt.text) == (format, "Name? ")


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        (b"", "fail", "is empty"),
        (b"require('fs').writeSync(1, 'ran')", "fail", "is not a Scratch project"),
        (GREETER[:30], "fail", "is cut short"),
        (GREETER[: len(GREETER) // 2], "fail", "is cut short"),
        (GREETER[:-1], "fail", "is cut short"),
        (GREETER.replace(b"Stch", b"????"), "review", "may be damaged"),
        (b"PK\3\4 and no more", "review", "may be damaged"),
    ],
    ids=["empty", "script", "start", "half", "last-byte", "garbled", "zip"],
)
def test_a_damaged_file_gets_a_clear_message(data, status, words):
    with pytest.raises(Decided) as decided, opened(data):
        pass
    assert decided.value.verdict.status == status
    assert decided.value.verdict.message.startswith(f"main.sb {words}")

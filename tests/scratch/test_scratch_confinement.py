"""The engine's process is confined. A script that misbehaves takes the place of playgrade's own."""

import json
import os
import socket

import pytest

from playgrade.play import Decided
from playgrade.process.confinement import Confinement, missing_protection
from playgrade.scratch import host
from playgrade.scratch.installation import find_engine
from support.projects import needs_engine

pytestmark = [needs_engine, pytest.mark.skipif(bool(missing_protection()), reason="nothing is confined here")]

SCRIPT = """
const fs = require("fs");
const reply = (value) => fs.writeSync(1, "\\x1e" + JSON.stringify(value) + "\\n");
reply({ ready: true });
(async () => {
  const outcomes = {};
  for (const [name, attempt] of Object.entries({ %s })) {
    outcomes[name] = await (async () => attempt())().then(() => "allowed", (error) => error.code ?? error.name);
  }
  const lines = { asks: [], controls: [], wordless: [], unsteady: [], compared: [] };
  reply({ project: { format: "sb", notes: "", text: JSON.stringify(outcomes), ...lines } });
})();
"""


@pytest.fixture
def attempt(tmp_path, monkeypatch):
    def outcomes(**attempts):
        (tmp_path / "main.js").write_text(SCRIPT % ", ".join(f"{name}: () => {js}" for name, js in attempts.items()))
        monkeypatch.setattr(host, "SCRIPTS", tmp_path)
        process = host.Host(find_engine(), "main.sb", b"", Confinement.REQUIRED)
        process.close()
        return json.loads(process.project.text)

    return outcomes


def test_it_reaches_only_its_own_folder(attempt, tmp_path, monkeypatch):
    monkeypatch.setenv("GRADERS_SETTING", "private")
    (tmp_path / "marks.txt").write_text("private")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connect = f"require('net').connect({listener.getsockname()[1]}, '127.0.0.1', done).on('error', fail)"
        outcomes = attempt(
            own="fs.writeFileSync('own.txt', 'x')",
            read=f"fs.readFileSync('{tmp_path}/marks.txt')",
            write=f"fs.writeFileSync('{tmp_path}/new.txt', 'x')",
            engine="fs.openSync(process.env.PLAYGRADE_ENGINE + '/package.json', 'r+')",
            network=f"new Promise((done, fail) => {connect})",
            process="require('child_process').execFileSync(process.execPath, ['--version'])",
            signal=f"process.kill({os.getpid()}, 0)",
            environment="process.env.GRADERS_SETTING.length",
            memory="Buffer.allocUnsafe(2 ** 31 - 1)",
        )
    assert [name for name, outcome in outcomes.items() if outcome == "allowed"] == ["own"]
    assert {outcomes[name] for name in ("read", "write", "engine", "network", "signal")} <= {"EACCES", "EPERM"}
    assert not (tmp_path / "new.txt").exists()


@pytest.mark.parametrize(
    "endless",
    ["{ for (const all = []; ; ) all.push(new Array(1e5).fill(0.5)) }", "{ for (;;); }"],
    ids=["heap", "time"],
)
def test_a_process_that_passes_a_limit_goes_to_a_person(attempt, monkeypatch, endless):
    monkeypatch.setattr(host, "HEAP_MB", 32)
    monkeypatch.setattr(host, "LIMITS", host.Limits(seconds=0.9, memory_mb=host.LIMITS.memory_mb))
    with pytest.raises(Decided) as decided:
        attempt(endless=endless)
    assert decided.value.verdict.status == "review"
    assert "ran out of memory or time" in decided.value.verdict.message

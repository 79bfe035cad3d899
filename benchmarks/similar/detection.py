"""How many planted copies each tool ranks above every independent pair of the same class."""

import json
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from pathlib import Path

from playgrade.intake.notebook import read_notebook

from ..speed.bench import PLAYGRADE
from .classes import file_name, write_graded
from .disguises import Disguise
from .planting import Scores, best_independent, found_copies, planted_classes

PEER = Path(__file__).with_name("peer.py")


def detection(
    programs: dict[str, str],
    disguises: Mapping[str, Disguise],
    seeds: Sequence[int],
    peers: Mapping[str, Path],
    related: Sequence[Set[str]],
) -> Iterator[str]:
    planted: Counter[str] = Counter()
    found: dict[str, Counter[str]] = defaultdict(Counter)
    found_if_unrelated: Counter[str] = Counter()
    highest = 0.0
    for each in (each for seed in seeds for each in planted_classes(programs, disguises, seed)):
        planted.update(each.disguises.values())
        measures = _measures(each.programs, peers)
        highest = max(highest, best_independent(measures["playgrade"], related))
        for measure, scores in measures.items():
            found[measure].update(each.disguises[name] for name in found_copies(each, scores, related))
            found_if_unrelated[measure] += len(found_copies(each, scores, ()))
    rows = [["disguise", "copies", *found]]
    rows += [[kind, str(planted[kind]), *(str(counts[kind]) for counts in found.values())] for kind in disguises]
    rows.append(["all", str(planted.total()), *(str(counts.total()) for counts in found.values())])
    if related:
        rows.append(["without --related", str(planted.total()), *map(str, found_if_unrelated.values())])
    for row in rows:
        yield f"{row[0]:22}" + "  ".join(cell.rjust(len(head)) for cell, head in zip(row[1:], rows[0][1:], strict=True))
    yield f"playgrade lists an independent pair, at {highest}." if highest else "playgrade lists no independent pair."


def scores_in(listing: str | bytes) -> Scores:
    """Read what `playgrade similar --format json` printed."""
    return {(pair["a"], pair["b"]): pair["score"] for pair in json.loads(listing)["pairs"]}


def _measures(programs: dict[str, str], peers: Mapping[str, Path]) -> dict[str, Scores]:
    with tempfile.TemporaryDirectory() as folder:
        graded = write_graded(Path(folder, "graded"), programs.items())
        measures = {"playgrade": scores_in(_output(PLAYGRADE, "similar", graded, "--format", "json"))}
        scripts = Path(folder, "scripts")
        scripts.mkdir()
        for name, text in programs.items():
            # The peers do not read notebooks, so they get the script back.
            script = read_notebook(text.encode()).script if file_name(text).endswith(".ipynb") else text
            (scripts / f"{name}.py").write_text(script, encoding="utf-8")
        for tool, python in peers.items():
            for measure, pairs in json.loads(_output(python, PEER, tool, scripts)).items():
                measures[f"{tool}: {measure}"] = {(a, b): score for a, b, score in pairs}
    return measures


def _output(*words: str | Path) -> str:
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{words} gave exit status {done.returncode}:\n{done.stderr}")
    return done.stdout

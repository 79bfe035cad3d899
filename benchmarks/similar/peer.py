"""Scores every pair of a class with another tool, at its default settings. It runs under that tool's Python.

python peer.py TOOL FOLDER, where FOLDER holds NAME.py for each student. It prints each of the tool's measures, as JSON.
"""

import json
import sys
from itertools import combinations
from pathlib import Path

Measures = dict[str, list[tuple[str, str, float]]]


def copydetect(folder: Path) -> Measures:
    from copydetect import CopyDetector

    detector = CopyDetector(test_dirs=[str(folder)], extensions=["py"], silent=True)
    detector.run()
    rows = {Path(file).stem: row for row, file in enumerate(detector.test_files)}
    columns = {Path(file).stem: column for column, file in enumerate(detector.ref_files)}
    shares = {(a, b): detector.similarity_matrix[rows[a], columns[b]] for a, b in combinations(rows, 2)}
    return {
        "larger share": [(a, b, float(max(both))) for (a, b), both in shares.items()],
        "smaller share": [(a, b, float(min(both))) for (a, b), both in shares.items()],
        "tokens": [(a, b, float(detector.token_overlap_matrix[rows[a], columns[b]])) for a, b in shares],
    }


def compare50(folder: Path) -> Measures:
    from compare50 import _api as api
    from compare50.__main__ import SubmissionFactory
    from compare50._data import Preprocessor
    from compare50.passes import structure  # the pass that its command ranks by

    api.Executor = api.FauxExecutor  # one process, as with its --debug
    with api.progress_bar(disable=True):
        files = list(folder.iterdir())
        submissions = SubmissionFactory().get_all(files, Preprocessor(structure.preprocessors))
        scores = api.rank(submissions, [], set(), structure, n=len(files) ** 2)
    return {"structure": [(_name(each.sub_a), _name(each.sub_b), float(each.score)) for each in scores]}


def _name(submission: object) -> str:
    return Path(submission.files[0].name).stem  # type: ignore[attr-defined]


if __name__ == "__main__":
    print(json.dumps({"copydetect": copydetect, "compare50": compare50}[sys.argv[1]](Path(sys.argv[2]))))

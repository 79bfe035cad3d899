"""Measures `playgrade similar` on a folder of independent programs, with a subfolder for each author. Needs Linux.

python -m benchmarks.similar detection FOLDER [--held-out] [--seeds N ...] [--copydetect PYTHON] [--compare50 PYTHON]
python -m benchmarks.similar scale FOLDER ASSIGNMENT
"""

import argparse
from pathlib import Path

from .classes import read_programs
from .detection import detection
from .disguises import HELD_OUT, TUNED_ON
from .scale import scale

PEERS = ("copydetect", "compare50")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parts = parser.add_subparsers(dest="part", required=True)
    finding = parts.add_parser("detection", help="plant disguised copies, and count those ranked above all else")
    finding.add_argument("folder", type=Path)
    finding.add_argument("--held-out", action="store_true", help="use the disguises kept back for a first try")
    finding.add_argument("--seeds", type=int, nargs="+", default=[200, 201, 202], metavar="N")
    finding.add_argument(
        "--related", action="append", default=[], metavar="A,B", help="programs that are known to have one source"
    )
    for tool in PEERS:
        finding.add_argument(f"--{tool}", type=Path, metavar="PYTHON", help=f"a Python that has {tool}")
    timing = parts.add_parser("scale", help="measure time and memory at 600 and 6,000 hand-ins")
    timing.add_argument("folder", type=Path)
    timing.add_argument("assignment", help="that the programs were written for, to time their grading")
    return parser


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    try:
        programs = read_programs(options.folder)
        if len(programs) < 3:
            parser.error(f"{options.folder} needs at least three subfolders, each with a program")
        if options.part == "scale":
            lines = scale(programs, options.assignment, options.folder)
        else:
            peers = {tool: python for tool in PEERS if (python := getattr(options, tool))}
            related = [set(names.split(",")) for names in options.related]
            lines = detection(programs, HELD_OUT if options.held_out else TUNED_ON, options.seeds, peers, related)
        for line in lines:
            print(line, flush=True)
    except (RuntimeError, OSError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()

"""Measures how fast playgrade grades, confined, on Linux with two free cores.

python -m benchmarks.speed [--check50 COMMAND --checks FOLDER] [--programs FOLDER] [PART ...]
"""

import argparse
import tempfile
from pathlib import Path

from .bench import Bench, Peer
from .parts import NEED_PEER, PARTS

SAMPLES = Path(__file__).resolve().parents[2] / "submissions"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", metavar="PART", nargs="*", help=f"of {', '.join(PARTS)} (default: all that can run)")
    parser.add_argument("--check50", default="check50", metavar="COMMAND", help="the peer (default: check50)")
    parser.add_argument("--checks", type=Path, metavar="FOLDER", help="check50's checks for the guessing game")
    parser.add_argument(
        "--programs", type=Path, default=SAMPLES, metavar="FOLDER", help="laid out as submissions/ is (the default)"
    )
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}; there are {', '.join(PARTS)}")
    peer = Peer(options.check50, options.checks.resolve()) if options.checks else None
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.programs, peer)
        try:
            for name in options.parts or [name for name in PARTS if peer or name not in NEED_PEER]:
                for line in PARTS[name](bench):
                    print(line, flush=True)
        except (RuntimeError, OSError) as error:
            parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()

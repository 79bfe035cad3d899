"""A scratch course that is graded by `compare` checks, and hand-ins for it."""

import json

from support import write_files
from support.pipeline import playgrade

RUBRIC = """
format = 1
files = ["post.py"]
optional_files = ["stamps.py"]
python = ["3", "2.7"]

[[check]]
id = "price"
points = 4
compare = "post.py"
inputs = [{ integer = [1, 12] }]
also = ["in_pence.py"]

[[check]]
id = "stamps"
points = 2
hidden = true
compare = "stamps.py:label"
inputs = [{ integer = [1, 5] }]
"""
POST = """\
kilos = int(input("Weight? "))
if kilos > 5:
    print("That costs", 31 + kilos * 7)
else:
    print("That costs", 20 + kilos * 3)
"""
STAMPS = 'def label(count):\n    return "QUOKKA" * count\n'
# Each comment and name in capitals is in one place only, so a test can look for it.
REFERENCE = {
    "post.py": POST + "# WOMBAT\n",
    "in_pence.py": POST.replace("31 + kilos * 7", "3100 + kilos * 700").replace("20 + kilos * 3", "2000 + kilos * 300")
    + "# NUMBAT\n",
    "stamps.py": STAMPS + "# WOMBAT\n",
}
REWORDED = POST.replace("Weight? ", "How heavy is it? ").replace("That costs", "Please pay")
OFF_BY_ONE = POST.replace("> 5", ">= 5")


def write_course(folder, rubric=RUBRIC, reference=REFERENCE):
    """Return the rubric's folder."""
    write_files(folder, {"specs/post/rubric.toml": rubric})
    write_files(folder / "reference/post", reference)
    return folder / "specs/post"


def one_check(target, *keys):
    """A rubric with a single `compare` check."""
    head = f'format = 1\nfiles = ["{target.partition(":")[0]}"]\npython = ["3", "2.7"]\n'
    return "\n".join([head, "[[check]]", 'id = "answers"', "points = 10", f'compare = "{target}"', *keys, ""])


def checked(assignment, hand_in, *options):
    """Each check's result from `playgrade check`, by its id."""
    done = playgrade("check", assignment, hand_in, "--format", "json", *options)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return {check["id"]: check for check in json.loads(done.stdout)["submissions"][0]["checks"]}

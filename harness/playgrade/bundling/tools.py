"""The scripts that install Python 2.7 and Scratch's engine on another machine, where the rubric needs them."""

from playgrade.bundling.archive import template
from playgrade.rubric.model import Rubric
from playgrade.scratch.installation import MIN_NODE_VERSION
from playgrade.scratch_project import is_project

RATTLER_VERSION = "0.30.0"  # conda's own library, which installs from conda-forge on any image that has pip


def tool_scripts(rubric: Rubric) -> dict[str, bytes]:
    """Return the scripts, or none for a rubric that needs only Python 3."""
    needs = {
        "python2": "2.7" in rubric.python,
        "scratch": any(is_project(name) for entry in rubric.entries for name in entry),
    }
    if not any(needs.values()):
        return {}
    answers = {name: "yes" if is_needed else "no" for name, is_needed in needs.items()}
    return {
        "tools.sh": template("tools.sh", **answers, rattler=RATTLER_VERSION, node=str(MIN_NODE_VERSION)),
        "install_tools.py": template("install_tools.py.txt"),
    }

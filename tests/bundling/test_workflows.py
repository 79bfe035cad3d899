"""The jobs for GitHub and GitLab."""

import io
import os
import shutil
import sysconfig
import venv
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from support import write_files
from support.pipeline import CORRECT, CRASHES, MARKER, playgrade, run, write_course

WORKFLOW = ".github/workflows/playgrade-tip.yml"


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(write_course(tmp_path))


@pytest.fixture
def runner(tmp_path):
    """A runner's Python that has every library already, so that only playgrade is installed and no index is needed."""
    home = tmp_path / "runner"
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    for library in Path(sysconfig.get_path("purelib")).iterdir():
        if "playgrade" not in library.name:
            (packages / library.name).symlink_to(library)
    return {"PATH": f"{home / 'bin'}:{os.defpath}", "PIP_NO_INDEX": "1", "PIP_COMPILE": "no", "PYTHONPATH": ""}


def bundle(service, assignment="tip"):
    done = playgrade("bundle", assignment, "--for", service, "--out", "repository")
    assert done.returncode == 0, done.stderr
    return " ".join(done.stdout.split())


def contents():
    return {str(path): path.read_bytes() for path in Path("repository").rglob("*") if path.is_file()}


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint was not found. conda-forge has it.")
def test_actionlint_accepts_the_workflow_whatever_the_assignment_is_called():
    odd = "lab 1: it's $5"
    for folder in ("specs", "reference"):
        shutil.copytree(f"{folder}/tip", f"{folder}/{odd}")
    bundle("github")
    bundle("github", odd)
    workflows = list(Path("repository/.github/workflows").iterdir())
    linted = run("actionlint", *workflows)
    assert len(workflows) == 2 and linted.returncode == 0, linted.stdout


def test_the_commands_of_the_github_workflow(runner, tmp_path):
    repository = write_files(tmp_path / "repository", {"tip.py": CRASHES, "argparse.py": "raise SystemExit(9)"})
    bundle("github")
    steps = yaml.safe_load((repository / WORKFLOW).read_text())["jobs"]["check"]["steps"]
    runner |= {"GITHUB_WORKSPACE": repository, "GITHUB_STEP_SUMMARY": tmp_path / "summary.md"}

    install, check = [
        run("bash", "-e", "-c", step["run"], cwd=repository / step.get("working-directory", ""), **runner)
        for step in steps
        if "run" in step
    ]

    assert (install.returncode, check.returncode) == (0, 1), install.stderr + check.stderr
    assert "\n::error file=tip.py,line=2," in check.stdout
    assert "4.1 earned" in (tmp_path / "summary.md").read_text()


def test_the_commands_of_the_gitlab_job(runner, tmp_path):
    repository = write_files(tmp_path / "repository", {"tip.py": CORRECT, "argparse.py": "raise SystemExit(9)"})
    bundle("gitlab")
    (included,) = yaml.safe_load((repository / ".gitlab-ci.yml").read_text())["include"]
    (file,) = repository.glob(included["local"])
    (job,) = yaml.safe_load(file.read_text()).values()

    done = run("sh", "-e", "-c", "\n".join(job["script"]), cwd=repository, **runner)

    assert done.returncode == 0 and "6.3 earned" in done.stderr, done.stderr
    report = ElementTree.parse(repository / job["artifacts"]["reports"]["junit"]).getroot()
    assert (report.get("tests"), report.get("failures")) == ("4", "0")


def test_nothing_secret_reaches_the_repository():
    def unpacked(data):
        if not data.startswith(b"PK"):
            return data
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return b"".join(map(archive.read, archive.namelist()))

    bundle("github")
    bundle("gitlab")
    everything = b"".join(map(unpacked, contents().values()))
    assert b"Adds the tip" in everything
    assert MARKER.encode() not in everything and b"# The model solution" not in everything


def test_nothing_of_the_students_is_overwritten():
    own = {".gitlab-ci.yml": "mine: {script: [ls]}\n", WORKFLOW: "name: mine\n", "requirements.txt": "dice\n"}
    write_files("repository", own | {".playgrade/tip/playgrade-0.0.1-py3-none-any.whl": "old"})
    assert f"{WORKFLOW} was there already" in bundle("github")
    assert "include: - local: .playgrade/tip.gitlab-ci.yml" in bundle("gitlab")
    assert {name: Path("repository", name).read_text() for name in own} == own
    assert len(list(Path("repository").rglob("*.whl"))) == 1


def test_bundling_again_changes_nothing():
    bundle("gitlab")
    before = contents()
    assert "already" not in bundle("gitlab")
    assert contents() == before


def test_nothing_is_written_through_a_link_or_in_place_of_a_file():
    Path("repository").mkdir()
    Path("repository/.github").symlink_to("../specs")
    done = playgrade("bundle", "tip", "--for", "github", "--out", "repository")
    assert done.returncode == 2 and "must be a folder" in done.stderr
    assert os.listdir("repository") == [".github"] and os.listdir("specs") == ["tip"]
    done = playgrade("bundle", "tip", "--for", "github", "--out", "workflow.yml")
    assert done.returncode == 2 and "repository's folder" in done.stderr


@pytest.mark.parametrize(
    ("needs", "installs"),
    [
        ('python = ["3", "2.7"]\nfiles = [', ["python=2.7"]),
        ('optional_files = ["game.sb3"]\nfiles = [', ["nodejs=22", "scratch install"]),
    ],
)
def test_the_job_installs_what_the_rubric_needs_and_the_image_lacks(tmp_path, needs, installs):
    bundle("gitlab")
    home = Path("repository/.playgrade/tip")
    assert not (home / "tools.sh").exists()
    rubric = Path("specs/tip/rubric.toml")
    rubric.write_text(rubric.read_text().replace("files = [", needs, 1))
    bundle("gitlab")
    logs = '#!/bin/sh\ncase "$*" in *find_python2*) exit 1;; esac\necho "$*"\n'
    for tool in write_files(tmp_path / "image", {"python": logs, "node": "#!/bin/sh\nexit 1\n"}).iterdir():
        tool.chmod(0o755)
    done = run("sh", home / "tools.sh", tmp_path / "tools", PATH=f"{tmp_path}/image:{os.defpath}")
    assert done.returncode == 0, done.stderr
    assert [each for each in ("python=2.7", "nodejs=22", "scratch install") if each in done.stdout] == installs

"""Invented downloads, laid out as each LMS lays out its own.

`students` is {student: {file name: text or bytes}}. A student is a `Student`, or a name such as "Jane Doe".
"""

import io
import re
import unicodedata
import zipfile
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from support import as_bytes, write_files

ON_TIME = datetime(2026, 10, 1, 13, 15)


@dataclass(frozen=True)
class Student:
    first: str
    last: str
    number: int  # the LMS's own: Canvas's and Brightspace's user id, Moodle's participant number
    at: datetime = ON_TIME  # UTC in Sakai and Gradescope, and with no zone elsewhere
    late: bool = False  # Canvas's marker

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def username(self):
        return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", self.first[0] + self.last).lower())

    @property
    def student_id(self):
        return f"S{self.number:05}"

    @property
    def email(self):
        return f"{self.username}@example.edu"


def people(students):
    """The `Student` for each key. Names are numbered from 101."""
    return [
        student if isinstance(student, Student) else Student(*student.split(" ", 1), number)
        for number, student in enumerate(students, 101)
    ]


def canvas(student, files):
    prefix = re.sub(r"\W", "", student.last + student.first).lower() + "_LATE" * student.late
    return {
        f"{prefix}_{student.number}_{student.number}{index:03}_{name}": data
        for index, (name, data) in enumerate(files.items())
    }


def moodle(student, files):
    return {f"{student.name}_{student.number}_assignsubmission_file/{name}": data for name, data in files.items()}


def blackboard(student, files):
    prefix = f"Lab 1_{student.username}_attempt_{student.at:%Y-%m-%d-%H-%M-%S}"
    receipt = f"Name: {student.name} ({student.username})\nAssignment: Lab 1\nDate Submitted: {student.at:%c}\n\n"
    receipt += "Submission Field:\nThere is no student submission text data for this assignment.\n\n"
    receipt += "Comments:\nThere are no student comments for this assignment.\n\nFiles:\n"
    receipt += "".join(f"\tOriginal filename: {name}\n\tFilename: {prefix}_{name}\n\n" for name in files)
    return {f"{prefix}.txt": receipt} | {f"{prefix}_{name}": data for name, data in files.items()}


def brightspace(student, files):
    at = student.at
    time = f"{at:%b} {at.day}, {at.year} {at.hour % 12 or 12}{at:%M} {'PM' if at.hour >= 12 else 'AM'}"
    return {f"{student.number}-555 - {student.name} - {time}/{name}": data for name, data in files.items()}


def sakai(student, files):
    folder = f"Lab 1/{student.last}, {student.first}({student.username})"
    stamp = {f"{folder}/timestamp.txt": f"{student.at.isoformat()}Z"} if files else {}
    attachments = {f"{folder}/Submission attachment(s)/{name}": data for name, data in files.items()}
    return {f"{folder}/comments.txt": "", **stamp, **attachments}


def gradescope(student, files):
    return {f"assignment_555_export/submission_{9000 + student.number}/{name}": data for name, data in files.items()}


def git(student, files):
    files = {".git/HEAD": "ref: refs/heads/main\n", **files}
    return {f"lab-1-submissions/lab-1-{student.username}/{name}": data for name, data in files.items()}


def plain(student, files):
    return {f"{student.username}/{name}": data for name, data in files.items()}


LAYOUTS = {each.__name__: each for each in (canvas, moodle, blackboard, brightspace, sakai, gradescope, git, plain)}


def _sakai_grades(everyone):
    rows = [["Lab 1", "SCORE_GRADE_TYPE"], [""]]
    rows.append(["Display ID", "ID", "Last Name", "First Name", "grade", "Submission date", "Late submission"])
    rows += [[s.username, s.username, s.last, s.first, "", f"{s.at.isoformat()}Z", "On time"] for s in everyone]
    return "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in rows)


def _gradescope_metadata(everyone):
    return "---\n" + "".join(
        f"submission_{9000 + s.number}:\n  :submitters:\n  - :name: {s.name}\n    :sid: '{s.student_id}'\n"
        f"    :email: {s.email}\n  :created_at: {s.at}.000000000 Z\n  :score: 0.0\n"
        for s in everyone
    )


def entries(layout, students):
    """{path in the download: bytes}"""
    everyone = people(students)
    files = {}
    for student, handed_in in zip(everyone, students.values(), strict=True):
        files |= LAYOUTS[layout](student, handed_in)
    if layout == "sakai":
        files["Lab 1/grades.csv"] = _sakai_grades(everyone)
    elif layout == "gradescope":
        files["assignment_555_export/submission_metadata.yml"] = _gradescope_metadata(everyone)
    elif layout == "brightspace":
        files["index.html"] = "<html><body><table></table></body></html>"
    return {name: as_bytes(content) for name, content in files.items()}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


def save(path, files):
    """Write the files as a zip if `path` ends in .zip, and otherwise as a folder."""
    path = Path(path)
    if path.suffix != ".zip":
        return write_files(path, files)
    write_files(path.parent, {path.name: zipped(files)})
    return path


def download(path, layout, students):
    return save(path, entries(layout, students))


def id_in(layout, student):
    """The id that this `Student`'s hand-in gets."""
    if layout in ("canvas", "moodle", "brightspace"):
        return str(student.number)
    return {"gradescope": student.student_id, "git": f"lab-1-{student.username}"}.get(layout, student.username)

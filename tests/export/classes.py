"""Invented graded classes and gradebooks, and `export` run on them in this process."""

import contextlib
import csv
import io
from decimal import Decimal

from msgspec.structs import replace

from playgrade.cli.export import export
from playgrade.results.model import FORMAT, CheckResult, Results, SectionResult, SubmissionResult
from playgrade.results.scoring import ZERO, retotal
from playgrade.rubric.model import Rubric
from playgrade.store.snapshot import SnapshotWriter
from playgrade.student import Person

TEMPLATES = {
    "canvas": """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 10 (554),Lab 1 (555),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,20.00,10.00,(read only)
"Doe, Jane",101,S00101,jdoe,A,17.50,{},87.50
"Núñez, José",102,S00102,jnunez,A,EX,{},
"Young, Cy",103,S00103,cyoung,B,12.00,6.00,60.00
"Student, Test",999,,0a1b2c,A,,,
""",
    "moodle": """\
Identifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed","Last modified (grade)"
"Participant 101","Jane Doe",jdoe@example.edu,"Submitted for grading",{},10.00,Yes,-
"Participant 102","José Núñez",jnunez@example.edu,"Submitted for grading",{},10.00,Yes,-
"Participant 103","Cy Young",cyoung@example.edu,"No submission",6.00,10.00,Yes,"Friday, 2 October 2026, 9:00 AM"
""",
    "blackboard": """\
"Last Name","First Name","Username","Student ID","Sum [Total Pts: up to 30] |1","Lab 1 [Total Pts: 10 Score] |555"
"Doe","Jane","jdoe","S00101","17.50","{}"
"Núñez","José","jnunez","S00102","","{}"
"Young","Cy","cyoung","S00103","18.00","6.00"
""",
    "brightspace": """\
OrgDefinedId,Username,Last Name,First Name,Lab 1 Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator
#S00101,#jdoe,Doe,Jane,{},#
#S00102,#jnunez,Núñez,José,{},#
#S00103,#cyoung,Young,Cy,6.00,#
""",
    "sakai": """\
"Lab 1","SCORE_GRADE_TYPE"
""
"Display ID","ID","Last Name","First Name","grade","Submission date","Late submission"
"jdoe","jdoe","Doe","Jane","{}","2026-10-01T13:15:00Z","On time"
"jnunez","jnunez","Núñez","José","{}","2026-10-01T13:15:00Z","On time"
"cyoung","cyoung","Young","Cy","6.00","",""
""",
}


def template(lms, jane="", jose=""):
    return TEMPLATES[lms].format(jane, jose)


def check(points, most=10, id="work", **fields):
    """Points of None wait for a person."""
    status = "review" if points is None else "pass" if Decimal(str(points)) >= most else "partial"
    return CheckResult(id, status, Decimal(str(points or 0)), Decimal(str(most)), "", **fields)


def result(id, name, *checks, **fields):
    """A check may be given as its points out of 10."""
    checks = tuple(each if isinstance(each, CheckResult) else check(each) for each in checks)
    sections = (SectionResult("", "", ZERO, ZERO, ZERO),)
    return retotal(SubmissionResult(id, name, ZERO, ZERO, ZERO, checks, sections, **fields))


def absent(id, name, **identifiers):
    return replace(result(id, name, 0), missing=True, members=(Person(name, id, **identifiers),))


def pair(lms, jane=9.75, jose=8):
    """Jane's and José's results, known as this LMS's download knows them."""
    if lms in ("blackboard", "sakai"):
        members = [Person("Jane Doe", "jdoe", "jdoe"), Person("José Núñez", "jnunez", "jnunez")]
    elif lms == "canvas":
        members = [Person("doejane", "101"), Person("núñezjosé", "102")]
    else:
        members = [Person("Jane Doe", "101"), Person("José Núñez", "102")]
    return [result(one.id, one.name, points, members=(one,)) for one, points in zip(members, (jane, jose), strict=True)]


class JobResult:
    def __init__(self, folder, layout, results):
        self.folder = folder
        self.out = folder / "upload.csv"
        self.said = ""
        (folder / "graded").mkdir(exist_ok=True)
        record = SnapshotWriter(folder / "graded", Rubric(format=1, files=["lab.py"]))
        record.save(Results(FORMAT, "lab1", (), "Lab 1", layout=layout), results)

    def export(self, to, *options, out="upload.csv", **files):
        """`files` gives the content of the `template` and the `roster`. Returns what was written."""
        self.out = self.folder / out
        arguments = [self.folder / "graded", "--to", to, "--out", self.out, *options]
        for option, content in files.items():
            path = self.folder / f"{option}.csv"
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
            arguments += [f"--{option}", path]
        with contextlib.redirect_stdout(io.StringIO()) as output:
            export.main(list(map(str, arguments)), standalone_mode=False)
        self.said = " ".join(output.getvalue().split())
        return self.out.read_bytes()

    def text(self, *arguments, **options):
        return self.export(*arguments, **options).decode("utf-8-sig")

    def rows(self, *arguments, **options):
        return list(csv.reader(io.StringIO(self.text(*arguments, **options))))

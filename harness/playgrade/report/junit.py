"""One hand-in as JUnit XML, with a test case for each check."""

import re
from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from playgrade.report.feedback import points_text
from playgrade.report.plain import evidence, headline
from playgrade.results.model import CheckResult, SubmissionResult
from playgrade.text.display import one_line

_ELEMENTS = {"fail": "failure", "partial": "failure", "blocked": "failure", "error": "error", "review": "skipped"}
# The XML may be printed to a CI log, where a runner obeys `##[name]`.
_INLINE_COMMAND = re.compile(r"#(?=#\w*\[)")


def junit_xml(assignment: str, result: SubmissionResult, replay: Sequence[str]) -> str:
    """Return the JUnit XML for one hand-in, in ASCII.

    Readers demand a `time`. It is always 0, so that equal work gives equal reports.
    """
    name = one_line(assignment)
    counts = Counter(_ELEMENTS.get(check.status) for check in result.checks)
    tally = {
        "name": name,
        "tests": str(len(result.checks)),
        "failures": str(counts["failure"]),
        "errors": str(counts["error"]),
        "skipped": str(counts["skipped"]),
        "time": "0",
    }
    root = Element("testsuites", tally)
    suite = SubElement(root, "testsuite", tally)
    properties = SubElement(suite, "properties")
    for key, points in (("score", result.score), ("pending", result.pending), ("max", result.max)):
        SubElement(properties, "property", name=key, value=str(points))
    suite.extend([_test_case(name, check, replay) for check in result.checks])
    indent(root)
    document = _INLINE_COMMAND.sub("&#35;", tostring(root, encoding="us-ascii").decode())
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{document}\n'


def _test_case(assignment: str, check: CheckResult, replay: Sequence[str]) -> Element:
    # The id keeps names distinct: GitLab drops a case whose name it has seen.
    name = check.id if check.title in ("", check.id) else f"{check.id}: {check.title}"
    case = Element("testcase", classname=assignment, name=one_line(name), time="0")
    if tag := _ELEMENTS.get(check.status):
        outcome = SubElement(case, tag, message=headline(check), type=check.status)
        outcome.text = f"Points: {points_text(check)}\n{evidence(check, replay)}".rstrip()
    return case

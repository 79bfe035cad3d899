"""One class for each LMS's gradebook format."""

from playgrade.export.lms.base import Lms
from playgrade.export.lms.blackboard import Blackboard
from playgrade.export.lms.brightspace import Brightspace
from playgrade.export.lms.canvas import Canvas
from playgrade.export.lms.moodle import Moodle
from playgrade.export.lms.plain import PlainCsv
from playgrade.export.lms.sakai import Sakai

LMSS: dict[str, Lms] = {lms.key: lms for lms in (Canvas(), Moodle(), Blackboard(), Brightspace(), Sakai(), PlainCsv())}

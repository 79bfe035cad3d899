"""The number that goes in a student's cell."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from playgrade.errors import UsageError
from playgrade.export.numbers import format_points
from playgrade.export.students import Student
from playgrade.export.summary import ExportSummary
from playgrade.results.scoring import rounded


@dataclass(frozen=True)
class Scale:
    """Converts the rubric's points to the gradebook's."""

    rubric_max: Decimal
    out_of: Decimal
    skips_above_maximum: Decimal | None = None  # the LMS would silently drop a higher mark
    may_skip_zero: bool = False

    def grade(self, student: Student, summary: ExportSummary) -> Decimal:
        points = student.result.score
        if self.out_of != self.rubric_max:
            points = rounded(Fraction(points) * Fraction(self.out_of) / Fraction(self.rubric_max))
        limit = self.skips_above_maximum
        who = f"{student.label}: {format_points(points)}"
        if limit is not None and points > limit:
            summary.add_name(f"Lowered to {format_points(limit)}, since the LMS skips a mark above the maximum", who)
            return limit
        if points > self.out_of:
            summary.add_name("Above the maximum, which the LMS may not allow", who)
        if self.may_skip_zero and not points:
            summary.add_name("Given 0, which some releases of the LMS skip: check these there", student.label)
        if student.is_absent:
            summary.add_name("Handed in nothing, and given 0", student.label)
        return points


def choose_out_of(
    rubric_max: Decimal, asked: Decimal | None, column: str, column_max: Decimal | None, summary: ExportSummary
) -> Decimal:
    """Return the maximum that the marks are written out of.

    Marks are scaled only when asked, and never go unasked into a column with another maximum.
    """
    out_of = rubric_max if asked is None else asked
    if not rubric_max and out_of:
        raise UsageError("The rubric's maximum is 0, so its marks cannot be scaled. Leave out --out-of.")
    if column_max is None or column_max == out_of:
        return out_of
    theirs, ours = format_points(column_max), format_points(rubric_max)
    # A column worth 0 is how an LMS holds extra credit.
    if asked is not None and (asked == rubric_max or not column_max):
        summary.notes.append(
            f'The marks are out of {format_points(out_of)}, as asked, though "{column}" is out of {theirs}.'
        )
        return out_of
    lines = [f'"{column}" is out of {theirs}, but the rubric is out of {ours}. Say which you mean:']
    if asked is not None:
        lines = [
            f'"{column}" is out of {theirs}, but --out-of is {format_points(asked)}. Change it in the LMS, or give:'
        ]
    lines += [f"  --out-of {theirs} to scale the marks to the column"] * bool(column_max)
    lines += [f"  --out-of {ours} to write the rubric's points as they are"]
    raise UsageError("\n".join(lines))

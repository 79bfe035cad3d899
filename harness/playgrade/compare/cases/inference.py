"""Infers what may be typed from the reference solution alone."""

from collections.abc import Sequence
from typing import Any

from playgrade.compare.cases.batch import Batch, Unusable
from playgrade.rubric.model import Input


def infer_inputs(batch: Batch, examples: Sequence[Sequence[Any]], *, end_input: bool) -> list[Input]:
    """Return an entry for each question. A function's annotations need none."""
    if batch.function or batch.run([[]])[0].ending == "ended":
        return []
    raise Unusable("it asks for input, and the check has no `inputs`.")

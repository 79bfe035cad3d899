"""What one run may use."""

from typing import Annotated

from msgspec import Meta, Struct


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    """The rubric's [limits] table."""

    seconds: Annotated[float, Meta(gt=0, le=600)] = 2  # of CPU time
    memory_mb: Annotated[int, Meta(ge=16, le=65_536)] = 256
    output_kb: Annotated[int, Meta(ge=1, le=65_536)] = 512

    @property
    def idle_seconds(self) -> float:
        """The wall-clock limit for a program that neither computes nor asks."""
        return self.seconds + 1

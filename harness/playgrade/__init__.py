"""Grades interactive console programs by playing them.

The public surface is the `playgrade` command, the file formats and `playgrade.play`.
Every other module is internal and may change in any release.
"""

__all__: list[str] = []

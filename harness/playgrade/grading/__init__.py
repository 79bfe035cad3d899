"""Grades one hand-in, or a whole class, against a rubric."""

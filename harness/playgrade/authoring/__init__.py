"""Helps an instructor to write a rubric from a reference solution, and to test it."""

"""Finds the source lines behind a played failure that names none."""

"""Tests a rubric against its reference solution and its sample class."""

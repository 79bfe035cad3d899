"""Runs a student's program in a confined child, and talks to it."""

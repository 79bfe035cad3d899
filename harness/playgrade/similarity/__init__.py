"""Finds the hand-ins of a graded class that are unusually alike."""

"""Turns a graded class into the file that an LMS takes back."""

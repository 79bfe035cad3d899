"""Finds each student's hand-in in an LMS download or a folder, and matches it with the roster."""

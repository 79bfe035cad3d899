"""Judges a program against cases and right answers that are already worked out."""

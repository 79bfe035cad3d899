"""Reads and writes text: encodings, dates, CSV, safe display and atomic files."""

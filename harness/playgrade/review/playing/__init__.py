"""Lets a marker play a student's program in a terminal on the page."""

"""Reads one hand-in's files, and matches them with those that the rubric asks for."""

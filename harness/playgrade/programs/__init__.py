"""Turns a hand-in's files into programs that can be played."""

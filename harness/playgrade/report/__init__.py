"""Renders results: for the terminal, as web pages, and as files for other programs."""

"""Turns each kind of file that is not plain text into something that the page can show."""

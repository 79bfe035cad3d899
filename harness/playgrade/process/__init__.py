"""Starts a confined child process, and carries bytes to and from it."""

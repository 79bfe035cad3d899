"""Scores, the batch and the store."""

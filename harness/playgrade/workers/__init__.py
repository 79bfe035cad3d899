"""Runs tasks in other processes, here or on a cluster. It knows nothing of grading."""

"""Reads what a program asks, and chooses what to type."""

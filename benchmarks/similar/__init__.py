"""Measures `playgrade similar`."""

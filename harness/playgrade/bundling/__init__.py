"""Packs an assignment for students and for CI."""

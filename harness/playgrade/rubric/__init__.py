"""Reads rubric.toml into typed objects."""

"""Installs Scratch's own engine, and runs a project on it in a confined Node process."""

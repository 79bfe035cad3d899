"""Turns folders of students' files into submissions."""

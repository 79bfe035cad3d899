"""The student's own tests, judged by the faulty versions of the reference that they catch."""

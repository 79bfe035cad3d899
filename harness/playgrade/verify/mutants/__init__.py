"""Tests a rubric on changed copies of its reference: planted bugs, and changes that do no harm."""

"""Infers what may be typed at a reference solution, or given to its functions, from what it does with a line."""

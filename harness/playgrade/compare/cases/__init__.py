"""Chooses the cases of a `compare` check, and works out their right answers. Only this runs the reference."""

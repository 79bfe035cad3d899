"""The `compare` kind of check: plays a program beside the reference solution, and knows no exercise."""

"""The databases in an output folder: saved results, the class as last graded, and people's marks."""

"""The types of a graded hand-in, their score arithmetic and their JSON."""
